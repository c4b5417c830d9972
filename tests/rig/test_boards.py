"""The tools and Python on a rig file's boards."""

import fcntl
import os
import shlex

import pytest

import hil
from support.peers import ESPTOOL
from support.tools import run, tool

ECHO = "print ready\nprompt:\nread line\nif $line == crash panic\nprint got $line\ngoto prompt\n"


def test_every_way_to_a_board_respects_its_lease(sim, hold, make_build):
    board, build = sim(), make_build()
    holder = hold("--rig", board.rig, "--board", "sim", "--no-clean")
    named, bare = ["--rig", board.rig, "--board", "sim"], ["--port", board.port]
    commands = [["hil-power", "off", *named]]
    for target in (named, bare):
        commands += [
            ["hil-flash", *target, build],
            ["hil-flash", *target, "erase-flash"],
            ["hil-console", *target, "--until", "x", "--timeout", "1s"],
            ["hil-console", "unity", *target],
            ["hil-modbus", *target, "--address", "1"],
        ]
    for command in commands:
        result = tool(*command)
        assert result.status == 75 and f"pid {holder.pid}" in result.summary, command
    assert tool("hil-power", "off", board.rail).status == 75
    for call in (lambda: hil.Console(board.port), lambda: hil.flash(board.port, build)):
        with pytest.raises(hil.RigError, match=f"pid {holder.pid}"):
            call()
    counters = board.counters()
    assert (counters["connections"], counters["power_cycles"]) == (0, 0)


def test_a_python_console_keeps_tools_off_until_it_is_closed(sim):
    board = sim()
    attempt = ["hil-rig", "run", "--rig", board.rig, "--board", "sim", "--", "true"]
    with hil.Console(board.port):
        assert f"pid {os.getpid()}" in tool(*attempt).summary
    assert tool(*attempt).status == 0


def test_only_the_holders_process_may_open_a_boards_bus(write_rig, pty_pair, hold):
    rig = write_rig(f"a: {{port: 'usb:250-1', buses: {{field: {pty_pair.path}}}}}")
    with hil.Rig(rig).claim("a") as board, hil.Console(board.bus().port) as bus:
        bus.write("x")
        assert pty_pair.read(1) == b"x"
    hold("--rig", rig, "--board", "a")
    for opener in (hil.Console, hil.modbus.Bus, hil.modbus.Master):
        with pytest.raises(hil.RigError, match="held by"):
            opener(pty_pair.path)


def test_a_port_that_fails_to_open_is_not_left_leased(tmp_path):
    with pytest.raises(hil.RigError):
        hil.Console(tmp_path / "absent")
    assert tool("hil-rig", "status", cwd=tmp_path).data["jobs"] == []


def test_tools_and_esptool_work_under_run(sim, make_build):
    board = sim()
    script = f"""set -e
        hil-flash {make_build()} --until 'Hello world' --timeout 30s
        hil-power cycle
        hil-power off {board.rail}
        hil-power on --board sim
        hil-flash --port $HIL_PORT --until 'Hello world' --timeout 30s {make_build()}
        test "$ESPTOOL_PORT" = {board.port}  # or esptool would try this host's own ports
        {shlex.join(map(str, ESPTOOL))} --no-stub read-mac"""
    result = run("hil-rig", "run", "--rig", board.rig, "--board=sim", "--", "sh", "-c", script)
    assert result.status == 0 and "24:0a:c4:00:00:01" in result.stdout, result


def test_a_claimed_board_is_flashed_watched_and_cycled_over_one_connection(
    sim, make_build, tmp_path
):
    simulated, log = sim(), tmp_path / "board.log"
    with hil.Rig(simulated.rig).claim(chip="esp32c3", log=log) as board:
        board.flash(make_build(script=ECHO))
        board.console.expect_exact("ready")
        board.console.write("one\n")
        assert board.console.expect(r"got (\w+)\r").group(1) == "one"
        assert board.power.cycle().confirmed
        board.flash(make_build(script="print second\n"))
        assert board.console.expect("ready|second").group(0) == "second"
    assert simulated.counters()["connections"] == 1
    assert b"got one" in log.read_bytes()
    with pytest.raises(hil.UsageError, match="closed"):
        board.console.write("late")


def test_a_crash_that_no_wait_met_fails_the_claims_block(sim, make_build):
    rig = hil.Rig(sim().rig)
    with pytest.raises(hil.FirmwareError), rig.claim("sim") as board:
        board.flash(make_build(script=ECHO))
        board.console.expect_exact("ready")
        board.console.write("crash\n")
        while not board.console.faults:
            hil.Rig(rig.path).status()
    assert rig.status().jobs == []


def test_the_rig_files_chip_is_checked_before_writing(sim, make_build, write_rig):
    simulated, build = sim(), make_build()
    rig = write_rig(f"a: {{chip: esp32s3, port: '{simulated.port}'}}")
    assert tool("hil-flash", "--rig", rig, "--board", "a", build).status != 0
    with hil.Rig(rig).claim("a") as board, pytest.raises(hil.Error, match=r"(?i)esp32-?s3"):
        board.flash(build)
    assert simulated.counters()["sectors_erased"] == 0


def test_a_board_with_no_port_until_it_has_power_is_leased_and_switched_on(
    tree, write_rig, tmp_path
):
    switched = tmp_path / "switched"
    rail = f"{{uri: 'command:touch', arguments: ['{switched}-{{action}}']}}"
    with hil.Rig(write_rig(f"a: {{port: 'usb:1-1.3', rail: {rail}}}")).claim("a") as board:
        board.power.on()
        assert (tmp_path / "switched-on").exists()
        port = tree.add_port("1-1.3", "ttyUSB0")
        assert tool("hil-console", "--port", port.node).status == 75
        console = board.console
        os.write(port.board, b"up\n")
        console.expect_exact("up")


def test_the_tap_is_the_console(sim, make_build, write_rig, pty_pair, start):
    simulated, build = sim(), make_build()
    rig = write_rig(f"a: {{port: '{simulated.port}', console: {pty_pair.path}}}")
    with hil.Rig(rig).claim("a") as board:
        board.flash(build)
        pty_pair.write(b"on the tap\n")
        assert board.console.expect("Hello|tap").group(0) == "tap"
    for command in (["hil-console"], ["hil-flash", build]):
        job = start(*command, "--rig", rig, "--board=a", "--until=on the tap", "--timeout=1m")
        while job.poll() is None:
            pty_pair.write(b"on the tap\n")
            pty_pair.read(1, timeout=0.05)
        assert job.returncode == 0, job.stderr.read()


@pytest.mark.parametrize(("idle", "lines"), [("{}", "00"), ("{dtr: asserted}", "10")])
def test_idle_lines_are_set_per_board(sim, write_rig, idle, lines):
    simulated = sim()
    rig = write_rig(f"a: {{port: '{simulated.port}', idle: {idle}}}")
    with hil.Rig(rig).claim("a") as board:
        board.console.check()
        assert (simulated.control("SIM:LINES?") or "00").split(",")[-1] == lines
    before = simulated.control("SIM:LINES?")
    tool("hil-console", "--rig", rig, "--board", "a", "--until", "never", "--timeout", "100ms")
    assert lines in (simulated.control("SIM:LINES?").removeprefix(before) or "00")


def test_a_console_that_knows_no_leases_makes_the_board_busy(write_rig, pty_pair, make_build):
    rig = write_rig(f"a: {pty_pair.path}")
    with open(pty_pair.path, "rb", buffering=0, opener=no_terminal) as forgotten:
        fcntl.flock(forgotten, fcntl.LOCK_EX)
        result = tool("hil-flash", "--rig", rig, "--board", "a", make_build())
    assert result.status == 75 and str(os.getpid()) in result.summary
    assert pty_pair.read(1, timeout=0) == b""


def no_terminal(path, flags):
    return os.open(path, flags | os.O_NOCTTY)


def test_several_boards_get_a_log_each(sim, make_build, write_rig, tmp_path):
    rig = write_rig(*(f"{name}: {{chip: esp32c3, port: '{sim().port}'}}" for name in "ab"))
    boards = ["--rig", rig, "--board=chip=esp32c3", "--board=a"]
    result = tool(
        "hil-flash", *boards, make_build(), "--until=Hello", "--log", tmp_path / "boot.log"
    )
    assert result.status == 0, result
    assert all(b"Hello" in (tmp_path / f"boot-{name}.log").read_bytes() for name in "ab")


def test_the_last_jobs_crashes_are_not_charged_to_the_next(sim, make_build):
    simulated = sim("--build", make_build(script="sleep 20ms\npanic\n"))
    with hil.Rig(simulated.rig).claim("sim") as board:
        assert board.power.cycle().confirmed
        while simulated.counters()["resets"] < 3:
            pass
        board.flash(make_build(script=ECHO))
        board.console.expect_exact("ready")
        with board.console.expecting("panic") as crash:
            board.console.write("crash\n")
        assert crash.fault.frames[0].function == "app_main"
