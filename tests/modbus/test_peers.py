"""Against pymodbus, mbpoll and tshark."""

import contextlib
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from pymodbus.client import ModbusSerialClient
from pymodbus.exceptions import ModbusIOException

import hil
from hil import modbus
from support.rs485 import Cable, frame, pymodbus_server
from support.tools import Server, run


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture
def bus(cable):
    with contextlib.closing(modbus.Bus(cable.ports[0])) as made:
        yield made


@pytest.fixture
def device(bus):
    made = bus.add_device(1)
    made.discrete[3:6] = [1, 0, 1]
    made.input[3:5] = [7, 8]
    return made


def client_of(cable, timeout=10):
    return ModbusSerialClient(cable.ports[1], baudrate=115200, timeout=timeout, retries=0)


def mbpoll(cable, *options, values=(), timeout=10):
    line = ["-m", "rtu", "-b", 115200, "-P", "none", "-a", 1, "-0", "-1", "-o", timeout]
    return run("mbpoll", *line, *options, cable.ports[1], *values)


def test_pymodbus_uses_every_function(bus, device, cable):
    with client_of(cable) as client:
        assert client.read_discrete_inputs(3, count=3).bits[:3] == [True, False, True]
        assert client.read_input_registers(3, count=2).registers == [7, 8]
        assert not client.write_coil(0, True).isError()
        assert not client.write_coils(9, [True, False, True]).isError()
        assert client.read_coils(0, count=12).bits[:12] == [i in (0, 9, 11) for i in range(12)]
        assert not client.write_register(0, 0x12).isError()
        assert not client.write_registers(1, [2, 3]).isError()
        assert not client.mask_write_register(address=0, and_mask=0xF2, or_mask=0x25).isError()
        both = client.readwrite_registers(read_address=2, read_count=2, write_address=3, values=[4])
        assert both.registers == [3, 4]
        assert client.read_holding_registers(0, count=4).registers == [0x17, 2, 3, 4]
        assert client.report_device_id().identifier.startswith(b"\x01\xfflib")
    assert {event.function for event in bus.events()} == {1, 2, 3, 4, 5, 6, 15, 16, 17, 22, 23}
    bus.check()


@pytest.mark.parametrize("fault", ["crc", "drop", "delay=1m", "address=9", "truncate", "split=1m"])
def test_pymodbus_takes_no_reply_from_a_faulty_device(bus, device, cable, fault):
    with client_of(cable, timeout=0.15) as client, pytest.raises(ModbusIOException):
        armed = bus.fault(fault)
        client.read_input_registers(3)
    assert armed.requests.wait().fault == armed.number


def test_pymodbus_sees_exceptions_and_rides_out_what_is_harmless(bus, device, cable):
    with client_of(cable) as client:
        with bus.fault(exception=6):
            assert client.read_input_registers(3).exception_code == 6
        for fault in ("delay=20ms", "split=2ms", "noise"):
            with bus.fault(fault):
                assert client.read_input_registers(3).registers == [7]


@needs("mbpoll")
def test_mbpoll_reads_and_writes_every_table(bus, device, cable):
    def read(table, start, count):
        result = mbpoll(cable, "-t", table, "-r", start, "-c", count)
        assert result.status == 0, result
        return [int(value) for value in re.findall(r"^\[\d+\]:\s+(\d+)", result.stdout, re.M)]

    for table, start, values in [(0, 0, [1]), (0, 2, [1, 1]), (4, 0, [5]), (4, 1, [6, 7])]:
        assert mbpoll(cable, "-t", table, "-r", start, values=values).status == 0
    assert read(0, 0, 4) == device.coils[0:4] == [1, 0, 1, 1]
    assert read(4, 0, 3) == device.holding[0:3] == [5, 6, 7]
    assert (read(1, 3, 3), read(3, 3, 2)) == ([1, 0, 1], [7, 8])
    bus.check()


@needs("mbpoll")
@pytest.mark.parametrize(
    ("fault", "timeout", "failure"),
    [
        ("crc", 10, "Invalid CRC"),
        ("exception=2", 10, "Illegal data address"),
        ("exception=6", 10, "busy"),
        ("drop", 0.1, "timed out"),
        ("delay=1m", 0.1, "timed out"),
        ("truncate", 0.1, "timed out"),
        ("split=1m", 0.1, "timed out"),
        ("address=9", 10, "Response not from requested slave"),
        ("noise", 10, "Invalid CRC"),
    ],
)
def test_mbpoll_names_each_fault(bus, device, cable, fault, timeout, failure):
    bus.fault(fault)
    result = mbpoll(cable, "-t", 3, timeout=timeout)
    assert result.status != 0
    assert failure in result.stderr


def test_our_master_uses_every_function_of_pymodbus(cable):
    with Server(*pymodbus_server(cable.ports[0])), modbus.Master(cable.ports[1], timeout=10) as us:
        us.write(1, "holding", 0, 0x12)
        us.write(1, "holding", 1, [2, 3])
        us.mask_write(1, 0, and_mask=0xF2, or_mask=0x25)
        assert us.write_read(1, 3, [4], 2, 3) == [3, 4, 1004]
        assert us.read(1, "holding", 0, 125) == [0x17, 2, 3, 4, *range(1004, 1125)]
        assert us.read(1, "input", 5, 2) == [2005, 2006]
        us.write(1, "coil", 1, 1)
        us.write(1, "coil", 2, [0, 1, 0])
        assert us.read(1, "coil", 0, 9) == [1, 1, 0, 1, 0, 0, 1, 0, 1]
        assert us.read(1, "discrete", 0, 2000) == [i % 3 == 0 for i in range(2000)]
        assert us.request(1, b"\x11")[0] == 0x11
        assert us.request(1, bytes.fromhex("08 0000 a537")) == bytes.fromhex("08 0000 a537")
        with pytest.raises(hil.FirmwareError, match="illegal data address") as caught:
            us.read(1, "holding", 5000)
        assert caught.value.result == 2


@pytest.mark.parametrize(
    ("fault", "blame", "text"),
    [
        ("crc", "unknown", "has a bad CRC"),
        ("truncate", "unknown", "is cut short"),
        ("drop", "unknown", "no reply from device 1"),
        ("address=9", "firmware", "came from address 9"),
        ("exception=4", "firmware", "device failure"),
    ],
)
def test_our_master_names_each_fault_and_recovers(bus, device, cable, fault, blame, text):
    bus.fault(fault, count=1)
    timeout = {"drop": 0.05, "address=9": 1}.get(fault, 10)
    with modbus.Master(cable.ports[1], timeout=timeout) as master:
        with pytest.raises(hil.Error, match=text) as caught:
            master.read(1, "input", 3)
        assert caught.value.blame == blame
        master.timeout = 10
        with bus.fault("noise=9,delay=2ms"):
            assert master.read(1, "input", 4) == [8]


def test_our_master_does_not_take_its_echo_for_a_reply():
    with Cable(echoing=[1]) as cable, modbus.Bus(cable.ports[0]) as bus:
        device = bus.add_device(1)
        with modbus.Master(cable.ports[1], timeout=10) as master:
            master.write(1, "holding", 1, 42)
            assert device.holding[1] == 42
            master.timeout = 0.1
            with pytest.raises(hil.Error, match=r"no reply from device 2|silence"):
                master.write(2, "holding", 1, 42)


def test_our_master_refuses_a_reply_of_the_wrong_size(pty_pair):
    with modbus.Master(pty_pair.path, timeout=10) as master, contextlib.ExitStack() as stack:
        asked = stack.enter_context(ThreadPoolExecutor()).submit(master.read, 1, "holding", 0, 2)
        assert pty_pair.read(8) == frame("01 03 0000 0002")
        pty_pair.write(frame("01 03 02 0001"))
        with pytest.raises(hil.FirmwareError, match="do not fit"):
            asked.result()


def test_a_monitor_records_both_sides_and_sends_nothing():
    with Cable(3) as cable, modbus.Bus(cable.ports[0]) as bus:
        bus.add_device(1)
        with modbus.Monitor(cable.ports[2]) as monitor, client_of(cable) as client:
            seen = monitor.cursor()
            client.read_holding_registers(0, count=2)
            client.write_register(1, 2)
            client.write_registers(65535, [1, 2])
            heard = [seen.wait() for _ in range(6)]
        fields = ("kind", "data", "exception", "start", "count")
        for ours, theirs in zip(heard, bus.events(), strict=True):
            assert [getattr(ours, f) for f in fields] == [getattr(theirs, f) for f in fields]


@needs("tshark")
def test_tshark_decodes_the_capture(pty_pair, tmp_path):
    capture = tmp_path / "bus.pcapng"
    with modbus.Bus(pty_pair.path, capture=capture) as bus:
        bus.add_device(1).holding[4:6] = [42, 43]
        bus.fault(exception=2, nth=3)
        for request, size in [
            ("01 03 0004 0002", 9),
            ("01 06 0001 0007", 8),
            ("01 01 0000 0001", 5),
        ]:
            pty_pair.write(frame(request))
            pty_pair.read(size)
    names = ["_ws.col.Info", "modbus.regval_uint16", "modbus.exception_code", "frame.comment"]
    fields = [f"-e{name}" for name in [*names, "frame.time_epoch", "_ws.malformed"]]

    def decode(*settings):
        result = run(
            "tshark", "-r", capture, *settings, "-Tfields", *fields, env={"HOME": tmp_path}
        )
        return [line.split("\t") for line in result.stdout.splitlines()]

    directions = [row[0].split(":")[0].strip() for row in decode("-ombrtu.tcp.port:502")]
    assert directions == ["Query", "Response"] * 2 + ["Query", "", "Response"]
    rows = decode()
    assert "Write Single Register" in rows[2][0]
    assert "Read Holding Registers" in rows[0][0]
    assert (rows[1][1], rows[6][2]) == ("42,43", "2")
    assert rows[5][3].endswith("exception=2,nth=3")
    assert float(rows[6][4]) == pytest.approx(capture.stat().st_mtime, abs=60)
    assert not any(row[5] for row in rows)
