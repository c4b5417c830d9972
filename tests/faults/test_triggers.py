"""Triggers and power-cut loops."""

import re
import socket
import time

import pytest

import hil
from hil import faults
from support.evidence import events
from support.polling import wait_until

from .firmware import ATOMIC, NOT_ATOMIC, updater

ECHO = "print up\nagain:\nread line\nprint got $line\ngoto again"
QUICK = {"seconds": 0.001}


def test_a_pattern_cuts_the_power_and_the_time_is_recorded(running):
    board = running(ECHO)
    with faults.Trigger(board, on=re.compile(r"got b\d"), **QUICK) as trigger:
        board.console.write("a1\n")
        board.console.expect("got a1")
        cycles = board.sim.counters()["power_cycles"]
        sent = time.monotonic()
        board.console.write("b2\n")
    shot = trigger.shot
    assert board.sim.counters()["power_cycles"] == cycles + 1
    assert sent < shot.event_at < shot.fired_at
    assert shot.late == pytest.approx(shot.fired_at - shot.event_at, abs=1e-6)
    assert shot.confirmed
    board.console.expect("up")
    [event] = events(board.evidence.path, "trigger")
    assert event["data"]["late"] == pytest.approx(shot.late)


def test_a_trigger_that_never_fires_fails_and_cuts_nothing(running):
    board = running(ECHO)
    board.console.expect("up")
    cycles = board.sim.counters()["power_cycles"]
    with (
        pytest.raises(hil.Error, match="nothing was tested") as raised,
        faults.Trigger(board, on="up", timeout=0),
    ):
        pass
    assert raised.value.blame == "unknown"
    with pytest.raises(KeyError), faults.Trigger(board, delay=100):
        raise KeyError
    assert board.sim.counters()["power_cycles"] == cycles


def test_closing_a_trigger_in_mid_cut_brings_the_power_back(running):
    board = running(ECHO)
    trigger = faults.Trigger(board, seconds=100)
    trigger.arm()
    while board.sim.control("SIM:STATE?") != "off":
        time.sleep(0.005)
    trigger.close()
    assert board.power.status().on


@pytest.fixture
def on_a_pdu(pty_pair, tmp_path):
    """on_a_pdu(test) gives a board whose rail fails unless `test` holds, and the rail's orders."""
    pdu, log = tmp_path / "pdu", tmp_path / "log"

    def make(test):
        log.touch()
        pdu.write_text(f'#!/bin/sh\necho "$1" >>{log}\nseen=$(wc -l <{log})\n{test}\n')
        pdu.chmod(0o755)
        board = faults.Wiring(console, hil.Rail(f"command:{pdu}"))
        return board, lambda: log.read_text().split()

    with hil.Console(pty_pair.path) as console:
        yield make


def test_a_block_that_raises_waits_for_a_rail_that_is_away(on_a_pdu):
    board, orders = on_a_pdu("[ $1 = off ] || [ $seen -gt 4 ]")
    with pytest.raises(KeyError) as raised, faults.Trigger(board, seconds=100):
        wait_until(orders)
        raise KeyError
    assert orders() == ["off", "on", "on", "on", "on"]
    assert not hasattr(raised.value, "__notes__")


@pytest.mark.parametrize("loop", [False, True], ids=["block", "loop"])
def test_a_firing_that_fails_explains_a_silence_and_nothing_else(on_a_pdu, loop):
    board, orders = on_a_pdu("[ $1 = on ] || { echo fuse blown >&2; exit 3; }")

    def fail_after_the_firing(step):
        before = orders().count("on")

        def start():
            wait_until(lambda: orders().count("on") > before)
            step()

        if loop:
            faults.power_cuts(board, lambda: None, start=start)
        with faults.Trigger(board):
            start()

    with pytest.raises(hil.RigError, match="fuse blown"):
        fail_after_the_firing(lambda: board.console.expect("up", timeout=0))
    with pytest.raises((ZeroDivisionError, hil.Error), match="division") as raised:
        fail_after_the_firing(lambda: 1 / 0)
    assert "fuse blown" in (raised.value.__cause__ or raised.value).__notes__[0]


def test_a_cut_that_the_board_does_not_feel_is_the_rigs_failure(running):
    board = running("again:\nlog I app alive\nsleep 5ms\ngoto again")
    board.sim.control("SIM:FAULT back-power")
    with pytest.raises(hil.RigError, match="back-powered"):
        faults.power_cuts(board, lambda: None, cuts=1)


def test_a_dip_can_be_triggered(running):
    board = running(ECHO)
    board.console.expect("up")
    with (
        board.console.expecting("brownout"),
        faults.Trigger(board, on="got", volts=2.2, seconds=0.02) as trigger,
    ):
        board.console.write("x\n")
    assert trigger.shot.held >= 0.02
    assert board.power.status().volts == pytest.approx(3.3)


def test_no_byte_past_the_chosen_one_reaches_the_flash(running, make_build):
    board = running(updater(), "--rollback")
    image = (make_build("--version", "2") / "hello_world.bin").read_bytes()
    with faults.ImageServer(image) as server, hil.net.Proxy(server.address) as proxy:
        with faults.Trigger(board, proxy=proxy, byte=30000, hold=True, delay=0.3, **QUICK):
            board.console.expect("ready")
            board.console.write(f"http://{proxy.address}/\n")
        with socket.create_connection((proxy.host, proxy.port)) as link:
            link.sendall(b"HEAD / HTTP/1.0\r\n\r\n")
            head = len(link.makefile("rb").read())
    written = board.sim.flash.read_bytes()[0x110000:0x210000].rstrip(b"\xff")
    assert len(written) <= 30000 - head
    assert image.startswith(written[:-1])


def cut_two_keys(board, **options):
    def check():
        a, b = board.console.expect(r"a=(\d*) b=(\d*);").groups()
        seen.append(b)
        assert a == b

    seen = []
    check()
    options = {"on": "writing", "delay": (0, 0.002), "cuts": 100, **QUICK, **options}
    return faults.power_cuts(board, check, start=lambda: board.console.write("\n"), **options), seen


def test_a_journalled_update_of_two_keys_survives_every_cut(running):
    board = running(ATOMIC)
    cycles = board.sim.counters()["power_cycles"]
    shots, seen = cut_two_keys(board)
    assert board.sim.counters()["power_cycles"] - cycles == len(shots) == 100
    assert all(shot.confirmed and shot.late >= 0 for shot in shots)
    assert len({shot.delay for shot in shots}) > 90
    assert len(set(seen)) > 10


def test_two_keys_that_are_not_atomic_are_caught_with_a_seed_that_replays(running, monkeypatch):
    with pytest.raises(hil.FirmwareError) as raised:
        cut_two_keys(running(NOT_ATOMIC), cuts=1000)
    shot = raised.value.result
    assert f"cut {shot.delay * 1e3:.3f} ms after 'writing'" in str(raised.value)
    number, seed = re.search(r"round (\d+); replay with HIL_SEED=(\d+)", str(raised.value)).groups()
    monkeypatch.setenv("HIL_SEED", seed)
    [again], _ = cut_two_keys(running(ATOMIC), first=int(number), cuts=1)
    assert again.delay == shot.delay


def test_a_crash_after_a_cut_fails_its_round(running):
    board = running(
        "add nvs.n 1\nif $nvs.armed == 3 panic\nprint up\nread x\nadd nvs.armed 1\nprint go"
    )
    board.console.expect("up")
    with pytest.raises(hil.FirmwareError, match=r"(?s)round 3; replay.*panic"):
        faults.power_cuts(
            board,
            lambda: board.console.expect("up"),
            start=lambda: board.console.write("\n"),
            on="go",
            **QUICK,
        )


def test_a_check_that_returns_false_or_breaks_fails(running):
    board = running(ECHO)
    with pytest.raises(hil.FirmwareError, match=r"round 1.*returned False"):
        faults.power_cuts(board, lambda: False, **QUICK)
    with pytest.raises(hil.Error, match=r"round 1.*ZeroDivisionError") as raised:
        faults.power_cuts(board, lambda: 1 / 0, **QUICK)
    assert raised.value.blame == "unknown"


@pytest.mark.parametrize("answer", [0, "", []])
def test_any_false_answer_but_none_fails(answer, running):
    with pytest.raises(hil.FirmwareError, match="the check returned"):
        faults.power_cuts(running(ECHO), lambda: answer, cuts=1, **QUICK)


def test_a_check_that_fails_through_pytest_has_the_seed_too(running):
    with pytest.raises(pytest.fail.Exception) as raised:
        faults.power_cuts(running(ECHO), lambda: pytest.fail("lost"), seed=5, **QUICK)
    assert "round 1; replay with HIL_SEED=5" in str(raised.getrepr(style="no"))


SAVER = """
    print written at boot, up
    read x
    add nvs.n 1
    if $x == quick print writing written
    if $x != quick print writing
"""


def test_cuts_that_come_after_the_write_are_checked_but_do_not_count(running):
    board, orders = running(SAVER), iter(["quick", "slow", "quick", "quick", "slow"])
    board.console.expect("up")
    shots = faults.power_cuts(
        board,
        lambda: board.console.expect("up"),
        start=lambda: board.console.write(f"{next(orders)}\n"),
        **{"on": "writing", "until": "written", "cuts": 2, **QUICK},
    )
    assert [shot.missed for shot in shots] == [True, False, True, True, False]


def test_cuts_that_all_come_after_the_write_prove_nothing(running):
    def save():
        board.console.write("quick\n")

    board, options = running(SAVER), {"on": "writing", "until": "written", **QUICK}
    board.console.expect("up")
    with pytest.raises(hil.Error, match="50 in a row came after 'written'") as raised:
        faults.power_cuts(board, lambda: board.console.expect("up"), start=save, **options)
    assert raised.value.blame == "unknown"
    with pytest.raises(hil.Error, match="came after 'written'"), faults.Trigger(board, **options):
        save()


def test_wrong_options_are_refused(running, monkeypatch):
    board = running(ECHO)
    for options in ({"delay": (2, 1)}, {"delay": -1}, {"byte": 5}, {"seed": -1}, {"on": ""}):
        with pytest.raises(hil.UsageError):
            faults.Trigger(board, **options)
    with pytest.raises(TypeError):
        faults.Trigger(board, pattern="x")
    monkeypatch.setenv("HIL_SEED", "soon")
    with pytest.raises(hil.UsageError, match="HIL_SEED"):
        faults.Trigger(board)


def test_it_works_with_no_rig_file(sim, make_build):
    board = sim("--build", make_build(script=ECHO))
    with hil.Console(board.port) as console, hil.Rail(board.rail) as rail:
        wiring = faults.Wiring(console, rail)
        assert len(faults.power_cuts(wiring, lambda: console.expect("up"), cuts=2, **QUICK)) == 2
        assert faults.measure(wiring, 0.02).amps == pytest.approx(0.04)
        assert faults.read_nvs(wiring).entries == ()
