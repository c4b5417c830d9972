"""Devices, byte for byte."""

import ctypes
import gc
import subprocess
import sys
import threading
import time

import pytest

import hil
from hil import modbus
from support.rs485 import frame

READ = frame("01 03 0000 0001")
ANSWER = frame("01 03 02 002a")
WRITE = frame("01 06 0001 002a")


@pytest.fixture
def device(bus):
    made = bus.add_device(1)
    made.holding[0] = 42
    return made


def ask(pty, request, reply):
    pty.write(request)
    assert pty.read(len(reply)).hex(" ") == reply.hex(" ")


def assert_nothing_was_sent(pty):
    """Replies keep their order, so the next bytes are this reply only if there was no other."""
    ask(pty, READ, ANSWER)


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("01 07", "01 87 01"),
        ("01 42 0000", "01 c2 01"),
        ("01 2b 0e 01 00", "01 ab 01"),
        ("01 03 0000 0000", "01 83 03"),
        ("01 03 0000 007e", "01 83 03"),
        ("01 03 0000 0001 55", "01 83 03"),
        ("01 01 0000 07d1", "01 81 03"),
        ("01 03 ffff 0002", "01 83 02"),
        ("01 05 0000 1234", "01 85 03"),
        ("01 0f 0000 0008 02 ffff", "01 8f 03"),
        ("01 10 0000 0002 02 0001", "01 90 03"),
        ("01 10 ffff 0002 04 00010002", "01 90 02"),
        ("01 17 0000 007e 0000 0001 02 0001", "01 97 03"),
        ("01 17 0000 0001 ffff 0002 04 00010002", "01 97 02"),
        ("01 03 ffff 0001", "01 03 02 0000"),
        ("01 10 0001 007b f6" + "1234" * 123, "01 10 0001 007b"),
        ("01 0f 0000 07b0 f6" + "ff" * 246, "01 0f 0000 07b0"),
        ("01 04 0000 007d", "01 04 fa" + "00" * 250),
        ("01 11", "01 11 08 01ff" + b"libhil".hex()),
    ],
    ids=lambda text: text[:24],
)
def test_a_request_draws_the_reply_that_the_standard_gives(device, pty_pair, request_, reply):
    ask(pty_pair, frame(request_), frame(reply))
    assert_nothing_was_sent(pty_pair)


def test_frames_of_256_bytes_pass_both_ways(device, pty_pair):
    device.set_identity(bytes(range(251)))
    ask(pty_pair, frame("01 11"), frame("01 11 fb" + bytes(range(251)).hex()))
    ask(pty_pair, frame("01 41" + "a5" * 252), frame("01 c1 01"))


def test_each_of_247_devices_has_its_own_values(open_bus, pty_pair):
    bus = open_bus(turnaround=0)
    for address in range(1, 248):
        bus.add_device(address).input[7] = address * 3
    for address in range(1, 248):
        reply = frame(f"{address:02x} 04 02 {address * 3:04x}")
        ask(pty_pair, frame(f"{address:02x} 04 0007 0001"), reply)


def test_a_broadcast_is_applied_everywhere_and_never_answered(bus, device, pty_pair):
    other = bus.add_device(2)
    pty_pair.write(bytes.fromhex("00 06 00 01 00 2a 58 04"))
    assert_nothing_was_sent(pty_pair)
    assert (device.holding[1], other.holding[1]) == (42, 42)


@pytest.mark.parametrize("bad", ["00 42 0000", "00 03 0000 0001", "00 05 0000 1234", "00 11"])
def test_a_bad_broadcast_draws_no_exception(bus, device, pty_pair, bad):
    requests = bus.cursor("request", device=0)
    pty_pair.write(frame(bad))
    assert requests.wait().data == frame(bad)
    assert_nothing_was_sent(pty_pair)


def test_another_devices_exchange_in_the_same_read_is_stepped_over(bus, device, pty_pair):
    heard = "09 03 00 00 00 01 85 42  09 03 02 12 34 54 f2  01 03 00 00 00 01 84 0a"
    ask(pty_pair, bytes.fromhex(heard), bytes.fromhex("01 03 02 00 2a 39 9b"))
    assert_nothing_was_sent(pty_pair)
    seen = [(event.kind, event.address) for event in bus.events()[:4]]
    assert seen == [("request", 9), ("reply", 9), ("request", 1), ("reply", 1)]
    bus.check()


def test_a_request_in_two_usb_batches_is_one_request(open_bus, pty_pair):
    # The latency only stands for a host that oversleeps; test_framer.c has the exact times.
    bus = open_bus(latency=5)
    bus.add_device(1).holding[0] = 42
    pty_pair.write(READ[:3])
    time.sleep(0.016)
    ask(pty_pair, READ[3:], ANSWER)
    assert [event.kind for event in bus.events()] == ["request", "reply"]


def test_the_frame_gaps_stop_shrinking_above_19200_baud():
    assert (modbus.t15(38400), modbus.t35(38400)) == (750e-6, 1750e-6)
    assert (round(modbus.t15(9600) * 1e6), round(modbus.t35(9600) * 1e6)) == (1719, 4010)
    assert round(modbus.t35(19200) * 1e6) == 2005


@pytest.mark.parametrize("baud", [1200, 115200])
def test_a_reply_waits_for_t35(open_bus, pty_pair, baud):
    open_bus(baud=baud).add_device(1).holding[0] = 42
    started = time.monotonic()
    ask(pty_pair, READ, ANSWER)
    assert time.monotonic() - started >= modbus.t35(baud)


@pytest.mark.parametrize("echo", [None, True])
def test_a_device_does_not_answer_its_own_echo(open_bus, pty_pair, echo):
    bus = open_bus(echo=echo, latency=0.3)
    bus.add_device(1).holding[0] = 42
    for request, reply in [(WRITE, WRITE), (READ, ANSWER), (WRITE, WRITE), (READ, ANSWER)]:
        ask(pty_pair, request, reply)
        pty_pair.write(reply)
    bus.stop()
    assert len(bus.events("request")) == 4
    assert bus.status()["adapter"]["echo"] == "on"
    bus.check()


def test_repeated_writes_are_all_answered_once_there_is_known_to_be_no_echo(device, pty_pair):
    ask(pty_pair, READ, ANSWER)
    for _ in range(5):
        ask(pty_pair, WRITE, WRITE)


@pytest.mark.parametrize("echoes", [False, True])
def test_a_master_that_only_repeats_one_write_settles_the_echo(open_bus, pty_pair, echoes):
    bus = open_bus(latency=0.3)
    bus.add_device(1)
    guesses = bus.cursor("echo")
    ask(pty_pair, WRITE, WRITE)
    pty_pair.write(WRITE)
    guesses.wait()
    for _ in range(3):
        pty_pair.write(WRITE)
        for byte in WRITE:
            assert pty_pair.read(1) == bytes([byte])
            pty_pair.write(bytes([byte]) if echoes else b"")
    bus.stop()
    assert bus.status()["adapter"]["echo"] == ("on" if echoes else "off")
    assert len(bus.events("request")) == 4


def test_a_map_serves_its_rows_and_no_others(bus, meter, pty_pair):
    device = bus.add_device(1, meter)
    ask(pty_pair, frame("01 03 0000 0004"), frame("01 03 08 4366 8000 d687 0012"))
    ask(pty_pair, frame("01 03 0000 0005"), frame("01 83 02"))
    ask(pty_pair, frame("01 06 0000 0001"), frame("01 86 02"))
    device["temperature"] = 21.7
    ask(pty_pair, frame("01 04 0000 0001"), frame("01 04 02 00d9"))
    ask(pty_pair, frame("01 10 0002 0002 04 0001 0002"), frame("01 10 0002 0002"))
    values = [device[name] for name in ("Voltage", "Energy", "Temperature", "Relay", "Model")]
    assert values == [230.5, 0x20001, 21.7, True, "EM, 3"]


def test_no_reply_holds_half_of_a_change(open_bus, pty_pair):
    device = open_bus(turnaround=0).add_device(1)
    done = threading.Event()

    def change():
        while not done.is_set():
            for value in (0, 0xFFFF):
                device.holding[0:100] = [value] * 100

    thread = threading.Thread(target=change)
    thread.start()
    try:
        for _ in range(100):
            pty_pair.write(frame("01 03 0000 0064"))
            assert len(set(pty_pair.read(205)[3:-2])) == 1
    finally:
        done.set()
        thread.join()


def test_it_answers_while_python_holds_the_gil(device, pty_pair):
    libc, reply = ctypes.PyDLL(None), ctypes.create_string_buffer(7)
    poll = (ctypes.c_int * 2)(pty_pair.fd, 1)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        libc.write(pty_pair.fd, READ, len(READ))
        assert libc.poll(poll, 1, 10000) == 1
        libc.read(pty_pair.fd, reply, 7)
    finally:
        sys.setswitchinterval(interval)
    assert reply.raw == ANSWER


def test_a_callback_computes_reads_and_sees_or_refuses_writes(bus, device, pty_pair):
    seen = []

    def callback(access):
        seen.append((access.start, access.write, list(access.values)))
        if not access.write:
            access.values = [value + 1 for value in access.values]
        elif 99 in access.values:
            access.exception = 3

    device.holding.on_access(range(1, 3), callback, limit=10)
    ask(pty_pair, frame("01 03 0000 0002"), frame("01 03 04 002a 0001"))
    ask(pty_pair, frame("01 10 0000 0003 06 0005 0006 0007"), frame("01 10 0000 0003"))
    ask(pty_pair, frame("01 06 0002 0063"), frame("01 86 03"))
    ask(pty_pair, frame("01 16 0002 0003 0010"), frame("01 16 0002 0003 0010"))
    assert seen == [(1, False, [0]), (1, True, [6, 7]), (2, True, [99]), (2, True, [0x13])]
    assert device.holding[0:3] == [5, 6, 0x13]


def test_a_row_of_a_map_can_be_computed(bus, meter, pty_pair):
    bus.add_device(1, meter).compute("voltage", iter([1.0, 2.0]).__next__, limit=10)
    ask(pty_pair, frame("01 03 0000 0002"), frame("01 03 04 3f80 0000"))
    ask(pty_pair, frame("01 03 0000 0001"), frame("01 03 02 4000"))


def test_a_late_callback_gives_exception_4_and_fails_the_verdict(bus, device, pty_pair):
    release = threading.Event()
    device.holding.on_access(5, lambda _: release.wait(), limit=0.01)
    try:
        ask(pty_pair, frame("01 03 0005 0001"), frame("01 83 04"))
        ask(pty_pair, READ, ANSWER)
    finally:
        release.set()
    with pytest.raises(hil.Error, match="took more than 10 ms"):
        bus.check()


def test_a_callbacks_exception_is_the_cause_of_the_verdict(bus, device, pty_pair):
    device.holding.on_access(0, lambda _: 1 / 0, limit=10)
    ask(pty_pair, READ, frame("01 83 04"))
    with pytest.raises(hil.UsageError, match="the callback failed") as caught:
        bus.check()
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_callback_may_close_its_own_bus(bus, device, pty_pair):
    closed = threading.Event()
    device.holding.on_access(0, lambda _: (bus.close(), closed.set()), limit=10)
    pty_pair.write(READ)
    assert closed.wait(10)
    modbus.Bus(pty_pair.path).close()


def test_python_can_exit_with_a_bus_still_serving(pty_pair):
    script = f"import hil; hil.modbus.Bus({pty_pair.path!r}).add_device(1).coils.on_access(0, id)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_a_device_keeps_its_bus_alive(pty_pair):
    device = modbus.Bus(pty_pair.path).add_device(1)
    gc.collect()
    device.holding[0] = 42
    ask(pty_pair, READ, ANSWER)


def test_a_lost_port_is_the_rigs_fault(bus, pty_pair):
    cursor = bus.cursor()
    pty_pair.close()
    with pytest.raises(hil.RigError, match="lost"):
        cursor.wait()
    with pytest.raises(hil.RigError, match="lost"):
        bus.check()


@pytest.mark.parametrize(
    ("mistake", "text"),
    [
        (lambda bus, device: bus.add_device(248), "1 to 247"),
        (lambda bus, device: bus.add_device(1), "already has"),
        (lambda bus, device: device.holding[4], "no holding 4"),
        (lambda bus, device: device.holding[65535:65537], "past 65535"),
        (lambda bus, device: device.holding[-1], "a range with an end"),
        (lambda bus, device: device.holding.__setitem__(0, 65536), "-32768 to 65535"),
        (lambda bus, device: device.coils.__setitem__(0, 2), "0 or 1"),
        (lambda bus, device: device.__setitem__("energy", -1), "uint32 cannot hold -1"),
        (lambda bus, device: device.__setitem__("model", "far too long"), "room for 8"),
        (lambda bus, device: device["volts"], "no row called 'volts'"),
        (lambda bus, device: bus.cursor("requets"), "'requets' is unknown"),
    ],
)
def test_a_mistake_is_named(bus, meter, mistake, text):
    with pytest.raises(hil.UsageError, match=text):
        mistake(bus, bus.add_device(1, meter))
