import sys

import pytest

import hil
from support.tools import run

from .devices import power


@pytest.fixture
def script(tmp_path):
    def write(text):
        path = tmp_path / "switch"
        path.write_text(f"#!/bin/sh\ncd {tmp_path}\n{text}\n")
        path.chmod(0o755)
        return f"command:{path}"

    return write


def test_a_commands_arguments_reach_it_as_typed(script, tmp_path):
    rail = script("printf '%s|' \"$@\" >seen")
    power("on", rail, "--", "a b", "$(x); *", "")
    assert (tmp_path / "seen").read_text() == "a b|$(x); *||on|"
    power("off", rail, "--", "--turn={action}", "4")
    assert (tmp_path / "seen").read_text() == "--turn=off|4|"


def test_status_runs_a_command_only_if_it_has_one(script, tmp_path):
    rail = script('if [ $1 = status ]; then cat state; else echo " $1" >state; fi')
    assert power("status", rail).data["on"] is None
    power("off", f"{rail}?status=yes")
    assert power("status", f"{rail}?status=yes").data["on"] is False
    (tmp_path / "state").write_text("maybe")
    assert "'maybe'" in power("status", f"{rail}?status=yes", status=75).summary


def test_a_command_that_fails_hangs_or_is_missing_is_a_rig_error(script, tmp_path):
    failed = power("on", script("seq 100000; echo fuse blown >&2; exit 3"), status=75)
    assert "status 3: fuse blown" in failed.summary
    assert "timed out" in power("on", script("sleep 100"), "--timeout=500ms", status=75).summary
    assert "cannot run" in power("on", f"command:{tmp_path}/none", status=75).summary


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "expected on, off"),
        ("shelly://a:s3cret@127.0.0.1 on", "expected on, off"),
        ("on", "give a rail"),
        ("on command:true --volts 3.3", "on takes no --volts"),
        ("on command:true --board a", "not both"),
        ("set command:true", "needs --volts or --amps"),
        ("set command:true --volts 3,3", "not '3,3'"),
        ("set command:true --volts 3", "needs a supply"),
        ("dip command:true --volts 2", "needs --volts and --duration"),
        ("cycle command:true --banner x", "need --port or --board"),
        ("hold command:true", "only GPIO lines"),
        ("on command:true --max-volts 0", "positive"),
    ],
)
def test_wrong_usage_names_its_cause(arguments, words):
    result = power(*arguments.split(), status=2)
    assert words in result.summary
    assert "s3cret" not in result.stdout + result.stderr


def test_while_a_job_has_a_board_others_may_only_read_its_rail(sim):
    board = sim()
    others = ["env", "-u", "HIL_BOARD", "-u", "HIL_LEASE", "hil-power"]
    commands = [
        [*others, "off", board.rail],
        [*others, "off", "--rig", board.rig, "--board=sim"],
        [*others, "status", "--rig", board.rig, "--board=sim"],
        ["hil-power", "off", board.rail],
        ["hil-power", "cycle"],
    ]
    code = f"import subprocess as s; print([s.run(c, stdout=2).returncode for c in {commands}])"
    job = run("hil-rig", "run", "--rig", board.rig, "--board=sim", "--", sys.executable, "-c", code)
    assert "[75, 75, 0, 0, 0]" in job.stdout, job
    assert "cycled, confirmed" in job.stderr


def test_a_board_that_is_offline_can_be_switched_off_but_not_on(sim):
    board = sim()
    hil.Rig(board.rig).offline("sim", "it smells hot")
    assert power("off", "--rig", board.rig, "--board=sim").data["on"] is False
    assert "smells hot" in power("on", "--rig", board.rig, "--board=sim", status=75).summary
