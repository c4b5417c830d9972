"""The main job, through hil.flash."""

import os
import re
import signal
import threading

import pytest

import hil

QUICK = {"timeout": 60, "settle": 0.05}


def test_a_pass_reports_both_halves(sim, make_build):
    build = make_build("--version", "2.5", script="print heap=123\n")
    result = hil.flash(sim().port, build, until=re.compile(r"heap=\d+"), **QUICK)
    assert result.error is None
    assert result.flash.verified
    assert result.flash.bytes_written > 0
    assert (result.boot.success, result.boot.elf, result.boot.faults) == (True, "match", ())
    assert result.boot.boots[0].version == "2.5"


def test_a_crash_raises_with_the_result_and_its_frames(sim, make_build):
    with pytest.raises(hil.FirmwareError) as raised:
        hil.flash(sim().port, make_build(script="panic\n"), until="Hello world!", **QUICK)
    result = raised.value.result
    assert result.flash.verified
    assert not result.boot.success
    assert result.boot.faults[0].frames[0].function == "app_main"


def test_a_broken_rig_raises_a_rig_error_and_no_boot_is_judged(sim, make_build):
    with pytest.raises(hil.RigError) as raised:
        hil.flash(sim("--fault", "stuck-boot-pin").port, make_build(), connect_attempts=2)
    assert (raised.value.result.flash.bytes_written, raised.value.result.boot) == (0, None)
    assert raised.value.exit_status == 75


def test_a_bad_build_or_option_is_refused_before_the_port_is_opened(make_build, tmp_path):
    with pytest.raises(hil.UsageError, match="missing"):
        hil.flash("/dev/ttyNone", tmp_path / "missing")
    with pytest.raises(TypeError, match="untill"):
        hil.flash("/dev/ttyNone", make_build(), untill="x")


def test_each_of_many_boards_has_its_own_result(sim, make_build):
    ports = [sim().port, "/dev/ttyNone", sim().port]
    with pytest.raises(hil.RigError, match="1 of 3 boards failed") as raised:
        hil.flash_many(ports, make_build(), until="Hello world!", **QUICK)
    first, missing, last = raised.value.result
    assert (first.boot.success, last.boot.success) == (True, True)
    assert (missing.name, missing.error.code, missing.flash) == ("/dev/ttyNone", "not_found", None)


@pytest.mark.parametrize("count", [1, 2])
def test_ctrl_c_ends_the_boot_check(sim, make_build, count):
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    once = threading.Lock()

    def progress(phase, done, total):
        if once.acquire(blocking=False):
            timer.start()

    ports = [sim().port for _ in range(count)]
    with pytest.raises(KeyboardInterrupt):
        hil.flash_many(ports, make_build(), until="never", timeout=3600, progress=progress)
