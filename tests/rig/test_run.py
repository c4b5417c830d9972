import json
import os
import pty
import select
import signal
import sys

import pytest

import hil
from support.tools import run, tool

pytestmark = pytest.mark.usefixtures("rig")
RUN = ["hil-rig", "run", "--board", "a"]


def shell(script, *options):
    return tool(*RUN, *options, "--", "sh", "-c", script)


def is_free(wait=0):
    return tool(*RUN, "--wait", wait, "--", "true").status == 0


def test_the_command_is_told_its_boards(tree, write_rig):
    port = tree.add_port("1-1.3", "ttyUSB0")
    rig = write_rig("a: {chip: esp32, port: 'usb:1-1.3', console: /dev/tap}", "b: usb:1-1.4")
    lines = run(*RUN, "--board", "b", "--", "env", env={"HIL_CHIP_1": "old"}).stdout.splitlines()
    assert set(lines) >= {
        f"HIL_RIG={rig}",
        "HIL_BOARD=a",
        "HIL_CHIP=esp32",
        "HIL_PORT=usb:1-1.3",
        "HIL_CONSOLE=/dev/tap",
        f"ESPPORT={port.node}",
        f"ESPTOOL_PORT={port.node}",
        "HIL_BOARD_1=b",
    }
    assert "HIL_CHIP_1=old" not in lines


def test_input_and_output_pass_unchanged():
    text = "".join(f"line {i}\r\n" for i in range(100000)) + "no newline"
    assert run(*RUN, "--", "cat", input=text.encode()).stdout == text


def test_a_terminal_stays_a_terminal(start):
    ours, theirs = pty.openpty()
    job = start(*RUN, "--", "sh", "-c", "test -t 1 && echo yes", stdout=theirs)
    assert job.wait() == 0
    assert os.read(ours, 100) == b"yes\r\n"
    os.close(ours)
    os.close(theirs)


def test_a_closed_pipe_reaches_the_command_and_a_full_disk_is_a_rig_error():
    command = " ".join(RUN)
    assert run("sh", "-c", f"{command} -- yes | head -1").stdout == "y\n"
    assert run("sh", "-c", f"{command} -- echo lost > /dev/full").status == 75
    assert run("sh", "-c", f"{command} -- yes > /dev/full").status == 75
    assert run("sh", "-c", f"{command} -- sh -c 'echo lost; exit 1' > /dev/full").status == 1


def test_the_last_line_becomes_the_result():
    line = {"success": True, "summary": "fine", "data": {"n": 3}, "metadata": {"seed": 7}}
    result = shell(f"echo chatter; echo '{json.dumps(line)}'; echo")
    assert (result.summary, result.data) == ("fine", {"n": 3})
    assert (result.json["metadata"]["seed"], result.json["metadata"]["boards"]) == (7, ["a"])


@pytest.mark.parametrize(
    ("line", "code", "status", "blame"),
    [
        ("plain", 0, 0, None),
        ('{"other": 1}', 0, 0, None),
        ("plain", 1, 1, "unknown"),
        ("plain", 2, 2, "usage"),
        ("plain", 7, 7, "unknown"),
        ("plain", 75, 75, "rig"),
        ('{"success": true}', 1, 1, "unknown"),
        ('{"success": false}', 0, 1, "unknown"),
        ('{"success": false, "blame": "rig"}', 0, 75, "rig"),
        ('{"success": false, "blame": "rig"}', 1, 1, "unknown"),
        ('{"success": false, "blame": "firmware"}', 1, 1, "firmware"),
        ('{"success": false, "blame": "firmware"}', 75, 1, "firmware"),
        ('{"success": false, "blame": "unknown"}', 75, 1, "unknown"),
        ('{"success": false, "blame": "rig"}', 75, 75, "rig"),
        ('{"success": "false"}', 0, 1, "unknown"),
        ('{"success": false, "data": NaN}', 0, 1, "unknown"),
    ],
)
def test_it_passes_only_if_the_status_and_the_line_both_say_so(line, code, status, blame):
    result = shell(f"printf %s '{line}'; exit {code}")
    assert (result.status, result.blame) == (status, blame)


def test_a_result_too_long_to_read_is_no_pass():
    result = shell("printf '{'; head -c 5000000 /dev/zero | tr '\\0' x")
    assert result.status == 1 and "longer than 4 MiB" in result.summary


def test_a_command_that_cannot_start_is_a_usage_error():
    result = tool(*RUN, "--", "./not-there")
    assert result.status == 2 and "cannot run ./not-there" in result.summary
    assert is_free()


COUNTER = """
import signal, sys
numbers = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2}
signal.pthread_sigmask(signal.SIG_BLOCK, numbers)
print("ready", flush=True)
while (number := signal.sigwait(numbers)) != signal.SIGUSR2:
    print(number.name, flush=True)
print("late:", len(signal.sigpending()))
"""


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_each_signal_reaches_the_command_once(start, send):
    job = start(*RUN, "--", sys.executable, "-c", COUNTER)
    assert job.stdout.readline() == "ready\n"
    job.send_signal(signal.SIGUSR1)  # once this has come through, hil-rig has settled
    assert job.stdout.readline() == "SIGUSR1\n"
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1):
        send(job.pid, number)
        assert job.stdout.readline() == f"{number.name}\n"
    job.send_signal(signal.SIGUSR2)
    assert job.stdout.read() == "late: 0\n"
    assert job.wait() == 0


def test_ending_a_shell_ends_what_it_was_running(start):
    job = start(*RUN, "--", "sh", "-c", "sh -c 'echo ready; exec sleep 600'; true")
    assert job.stdout.readline() == "ready\n"
    job.terminate()
    assert job.wait() == 128 + signal.SIGTERM
    assert is_free()


def test_children_share_the_lease_and_get_its_board_when_they_ask_for_any():
    inner = "hil-rig run --board {} -- printenv HIL_BOARD"
    script = "; ".join(inner.format(selector) for selector in ("b", "tag=smoke", "c"))
    assert run("hil-rig", "run", "--board=b", "--", "sh", "-c", script).stdout == "b\nb\nc\n"


def test_the_token_of_an_ended_lease_opens_nothing(hold):
    token = run(*RUN, "--", "printenv", "HIL_LEASE").stdout.strip()
    hold("--board", "a")
    assert tool(*RUN, "--", "true", env={"HIL_LEASE": token}).status == 75


# Its grandchild has a session of its own and none of the lease's descriptors.
DAEMON = """
import subprocess, sys, time
subprocess.Popen(["sh", "-c", "echo ready; cat"], start_new_session=True)
time.sleep(float(sys.argv[1]))
"""


@pytest.mark.parametrize("kill", [None, os.kill, os.killpg])
def test_the_board_is_not_handed_on_while_a_descendant_runs(start, kill):
    seconds = 600 if kill is os.killpg else 0.2 if kill else 0
    job = start(*RUN, "--", sys.executable, "-c", DAEMON, seconds)
    assert job.stdout.readline() == "ready\n"
    if kill:
        kill(job.pid, signal.SIGKILL)
    assert job.wait() == (-signal.SIGKILL if kill else 0)
    busy = tool(*RUN, "--", "true")
    assert busy.status == 75 and f"the children of pid {job.pid}" in busy.summary
    job.stdin.close()
    assert is_free(wait=60)


def test_at_its_limit_even_a_stubborn_command_is_stopped():
    result = shell("trap '' TERM; sleep 600 & sleep 600", "--limit", "300ms")
    assert (result.status, result.blame) == (1, "unknown")
    assert "reached its limit of 0.3 s" in result.summary
    assert shell("true", "--limit", "25h").status == 2
    assert is_free()


def test_a_background_run_returns_with_the_board_held_and_logs_its_result(tmp_path):
    log, gate = tmp_path / "soak.log", tmp_path / "gate"
    os.mkfifo(gate)
    started = shell(f"cat {gate}", "--background", "--log", log)
    assert hil.Rig().status().boards["a"].holder.pid == started.data["pid"]
    assert shell("true", "--background", "--log", log).status == 75
    ended = os.pidfd_open(started.data["pid"])
    gate.write_text('working\n{"success": false, "summary": "3 resets"}\n')
    assert select.select([ended], [], [], 60)[0]
    os.close(ended)
    assert is_free()
    lines = log.read_text().splitlines()
    assert lines[0] == "working"
    assert json.loads(lines[-1])["summary"] == "3 resets"
    assert json.loads(lines[-1])["metadata"]["tool"] == "hil-rig"


def test_children_that_outlive_the_job_keep_its_rail(sim, start):
    board = sim()
    named = ("--rig", board.rig, "--board", "sim", "--no-clean")
    job = start("hil-rig", "run", *named, "--", "sh", "-c", "exec 3<&0; cat <&3 >/dev/null &")
    assert job.wait() == 0
    with hil.Rail(board.rail, board="another"):
        pass  # It must not take over the slot.
    refused = tool("hil-power", "off", board.rail)
    assert refused.status == 75 and "'sim" in refused.summary
    job.stdin.close()
    hil.Rig(board.rig).claim(wait=60, prepare=False).release()
    assert tool("hil-power", "off", board.rail).status == 0
