"""Faults, the record, and the checks on the master."""

import time

import pytest

import hil
from hil import modbus
from support.rs485 import frame

READ = frame("01 03 0000 0001")
ANSWER = frame("01 03 02 0000")


@pytest.fixture
def bus(open_bus):
    made = open_bus(turnaround=0)
    made.add_device(1)
    made.add_device(2)
    return made


@pytest.mark.parametrize(
    ("fault", "reply"),
    [
        ("crc", ANSWER[:-2] + bytes(byte ^ 0xFF for byte in ANSWER[-2:])),
        ("drop", b""),
        ("exception=6", frame("01 83 06")),
        ("exception=200", frame("01 83 c8")),
        ("address=9", frame("09 03 02 0000")),
        ("truncate", ANSWER[:-1]),
        ("truncate=4", ANSWER[:3]),
        ("Exception = 2 , truncate", frame("01 83 02")[:-1]),
    ],
)
def test_a_fault_changes_one_reply(bus, pty_pair, fault, reply):
    armed = bus.fault(fault, count=1)
    pty_pair.write(READ)
    assert pty_pair.read(len(reply)) == reply
    pty_pair.write(frame("02 04 0000 0001"))
    assert pty_pair.read(7) == frame("02 04 02 0000")
    assert armed.fired == 1
    assert [event.data for event in bus.events("reply", device=1)] == [reply] * bool(reply)
    assert bus.events("fault")[0].data == f"{fault},count=1".encode()
    bus.check()


def test_noise_comes_first_and_follows_its_seed(bus, pty_pair):
    noises = []
    for seed in (1, 2, 1):
        with bus.fault(noise=5, seed=seed):
            pty_pair.write(READ)
            noises.append(pty_pair.read(5))
            assert pty_pair.read(7) == ANSWER
    assert noises[0] == noises[2] != noises[1]


def test_a_delay_and_a_gap_are_never_short(bus, pty_pair):
    bus.fault(delay=0.02)
    bus.fault(split=0.01, at=2)
    started = time.monotonic()
    pty_pair.write(READ)
    assert pty_pair.read(2) == ANSWER[:2]
    assert time.monotonic() - started >= 0.02
    assert pty_pair.read(5) == ANSWER[2:]
    assert time.monotonic() - started >= 0.03
    request, reply = bus.events("request", "reply")
    assert 0.02 <= reply.time - request.time <= 0.02 + reply.late + 1e-6
    assert 0.01 <= reply.span <= 0.01 + reply.late + 1e-6


def test_a_delayed_device_holds_up_no_other(bus, pty_pair):
    bus.fault(delay=600, device=1)
    pty_pair.write(READ + frame("02 03 0000 0001"))
    assert pty_pair.read(7) == frame("02 03 02 0000")
    bus.check()


def test_more_delayed_replies_than_the_queue_holds_all_come(bus, pty_pair):
    bus.fault(delay=0.02)
    pty_pair.write(READ * 300)
    assert pty_pair.read(7 * 300) == ANSWER * 300


def test_an_exception_stops_a_write_and_a_drop_does_not(open_bus, pty_pair):
    bus = open_bus()
    device = bus.add_device(1)
    bus.fault("drop", register=1)
    bus.fault(exception=4, register=2)
    pty_pair.write(frame("01 06 0001 0007") + frame("01 06 0002 0007"))
    assert pty_pair.read(5) == frame("01 86 04")
    assert device.holding[1:3] == [7, 0]


def hits(bus, pty, requests):
    start = bus.cursor().position
    replies = bus.cursor("reply")
    for request in requests:
        pty.write(frame(request))
        pty.read(len(replies.wait().data))
    return [i for i, event in enumerate(bus.events("request", since=start)) if event.fault]


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({"device": 2}, [1]),
        ({"device": range(1, 3)}, [0, 1, 2, 3, 4, 5]),
        ({"function": 4}, [2]),
        ({"table": "coil"}, [5]),
        ({"register": range(11, 20)}, [3, 4]),
        ({"register": 12}, [4]),
        ({"nth": 3}, [2]),
        ({"count": 2}, [0, 1]),
        ({"nth": 2, "count": 3}, [1, 2, 3]),
        ({"function": 3, "nth": 3}, [3]),
    ],
)
def test_limits_choose_the_requests(bus, pty_pair, limits, expected):
    bus.fault("crc", **limits)
    requests = ["01 03 0000 0001", "02 03 0000 0001", "01 04 0000 000b", "01 03 000a 0002"]
    requests += ["01 17 0000 0001 000c 0001 02 0001", "01 01 0014 0001"]
    assert hits(bus, pty_pair, requests) == expected


def test_a_probability_follows_its_seed(bus, pty_pair):
    runs = []
    for seed in (7, 8, 7):
        with bus.fault("crc", probability=0.25, seed=seed):
            runs.append(hits(bus, pty_pair, ["01 03 0000 0001"] * 200))
    assert runs[0] == runs[2] != runs[1]
    assert all(30 <= len(run) <= 70 for run in runs)


def test_a_fault_that_never_fired_fails_unless_it_is_optional(pty_pair):
    with modbus.Bus(pty_pair.path) as bus, bus.fault("crc", optional=True):
        pass
    with pytest.raises(hil.Error, match="'crc' never fired"), modbus.Bus(pty_pair.path) as bus:
        bus.fault("crc")
    bus = modbus.Bus(pty_pair.path)
    with pytest.raises(hil.Error, match="'drop' never fired"), bus.fault("drop"):
        pass
    bus.close()


@pytest.mark.parametrize(
    ("fault", "text"),
    [
        ("", "names no fault"),
        ("nth=2", "names no fault"),
        ("crk", "'crk' is unknown"),
        ("crc=1", "takes no value"),
        ("delay", "takes a time"),
        ("delay=soon", "not a duration"),
        ("exception=0", "from 1 to 255"),
        ("crc,address=2", "write device="),
        ("crc,register=5-1", "from 5 to 65535"),
        ("crc,probability=2", "at most 1"),
        ("crc,at=2", "belongs with split"),
    ],
)
def test_a_malformed_fault_is_refused(bus, fault, text):
    with pytest.raises(hil.UsageError, match=text):
        bus.fault(fault)


def test_waits_see_what_comes_and_say_when_nothing_can(bus, pty_pair):
    writes = bus.cursor("request", function=6)
    pty_pair.write(READ)
    assert pty_pair.read(7) == ANSWER
    writes.expect_none(0.01)
    with pytest.raises(hil.Error, match="timed out"):
        writes.wait(0.01)
    pty_pair.write(frame("02 06 0005 0001"))
    with pytest.raises(hil.FirmwareError, match="device 2, function 6, write holding 5"):
        writes.expect_none(10)
    bus.close()
    with pytest.raises(hil.UsageError, match="not listening"):
        writes.expect_none(0.01)
    assert len(bus.events("request")) == 2


def test_events_that_were_dropped_unread_are_not_passed_over_in_silence(open_bus, pty_pair):
    bus = open_bus(record_size=64, turnaround=0)
    bus.add_device(1)
    everything, writes = bus.cursor(), bus.cursor(function=6)
    pty_pair.write(READ * 50)
    pty_pair.read(7 * 50)
    writes.expect_none()
    with pytest.raises(hil.UsageError, match="36 events left the record"):
        everything.expect_none()
    assert len(bus.events(since=bus.first_kept)) == 64


def test_retries_are_counted_and_timed(bus, pty_pair):
    with bus.fault("drop", count=3) as fault:
        for _ in range(4):
            pty_pair.write(READ)
            time.sleep(0.01)
        fault.requests.expect_retries(3, interval=5, tolerance=5)
    with pytest.raises(hil.FirmwareError, match=r"retry 1 to device 1 came after .* not 60000\.0"):
        bus.cursor(since=0).expect_retries(3, interval=60)


@pytest.mark.parametrize("sent", [READ[:-1], READ[:-1] + bytes([READ[-1] | 0xC0])])
def test_a_truncated_last_byte_points_at_de(bus, pty_pair, sent):
    cursor = bus.cursor()
    pty_pair.write(sent)
    assert cursor.wait().kind == "truncated"
    pty_pair.write(READ)
    assert pty_pair.read(7) == ANSWER
    with pytest.raises(hil.FirmwareError, match="DE released before the last stop bit"):
        bus.check()


def test_noise_and_bad_crcs_are_recorded_and_blamed_on_no_one(bus, pty_pair):
    pty_pair.write(b"\xff\xfe" + READ)
    assert pty_pair.read(7) == ANSWER
    pty_pair.write(READ[:-2] + b"\x12\x34" + READ)
    assert pty_pair.read(7) == ANSWER
    assert [event.kind for event in bus.events("noise", "bad_crc")] == ["noise", "bad_crc"]
    bus.check()


def test_a_request_in_our_replys_time_is_a_collision(open_bus, pty_pair):
    bus = open_bus(turnaround=30)
    bus.add_device(1)
    requests = bus.cursor("request")
    for _ in range(2):
        pty_pair.write(READ)
        requests.wait()
    with pytest.raises(hil.FirmwareError, match=r"collision: .* DE released late"):
        bus.check()


def test_a_damaged_echo_is_a_collision(open_bus, pty_pair):
    bus = open_bus(echo=True)
    bus.add_device(1)
    collisions = bus.cursor("collision")
    pty_pair.write(READ)
    pty_pair.write(b"\xff\xff" + pty_pair.read(7)[2:])
    collisions.wait()
    with pytest.raises(hil.Error, match=r"echo was damaged .* DE released late"):
        bus.check()


@pytest.mark.parametrize("gaps", [None, "t1.5"])
def test_a_pause_inside_a_request_fails_only_on_request(open_bus, pty_pair, gaps):
    bus = open_bus(gaps=gaps, baud=50, turnaround=0)
    bus.add_device(1)
    requests = bus.cursor("request")
    pty_pair.write(READ[:3])
    time.sleep((modbus.t15(50) + modbus.t35(50)) / 2)
    pty_pair.write(READ[3:])
    assert requests.wait().data == READ
    assert [event.blame for event in bus.events("t1.5")] == ["firmware"] * bool(gaps)


def test_too_little_silence_after_our_reply_breaks_t35(open_bus, pty_pair):
    bus = open_bus(gaps="all", baud=50, turnaround=0)
    bus.add_device(1)
    for _ in range(2):
        bus.check()
        pty_pair.write(READ)
        assert pty_pair.read(7) == ANSWER
    with pytest.raises(hil.FirmwareError, match=r"t3\.5: .* of silence before the request"):
        bus.check()


def test_a_master_that_keeps_the_gaps_passes(open_bus, pty_pair):
    bus = open_bus(gaps="all")
    bus.add_device(1)
    for _ in range(5):
        pty_pair.write(READ)
        assert pty_pair.read(7) == ANSWER
        time.sleep(modbus.t35(115200))
    bus.check()


def test_a_coarse_adapter_cannot_pass_a_gap_check(open_bus):
    with pytest.raises(hil.RigError, match=r"1\.00 ms is too coarse to judge t1\.5"):
        open_bus(gaps="all", latency=0.001).check()


def test_a_driver_without_rs485_is_refused_only_when_it_was_asked_for(open_bus):
    with pytest.raises(hil.UsageError, match="cannot drive DE"):
        open_bus(rs485=True)
    assert open_bus().status()["adapter"]["rs485"] is False
