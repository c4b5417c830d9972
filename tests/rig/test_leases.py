import fcntl
import os
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

import pytest

import hil
from support.tools import run, tool


def attempt(*options, **settings):
    return tool("hil-rig", "run", *options, "--", "true", **settings)


def queue(start, *options, script="echo $HIL_BOARD; cat"):
    job = start("hil-rig", "run", "--wait", "2m", *options, "--", "sh", "-c", script)
    assert job.stderr.readline().startswith("waiting: ")
    return job


def test_a_board_is_claimed_by_name_chip_or_tag(rig):
    boards = hil.Rig()
    for wanted, name in [
        ({"name": "B"}, "b"),
        ({"chip": "ESP32-S3"}, "c"),
        ({"tag": "rs485"}, "b"),
        ({"chip": "esp32c3", "tag": ["smoke", "rs485"]}, "b"),
    ]:
        with boards.claim(**wanted) as board:
            assert board.name == name
    assert [board.name for board in boards.select("tag=smoke")] == ["a", "b"]
    with boards.claim(chip="esp32c3") as first, boards.claim(chip="esp32c3") as second:
        assert (first.name, second.name) == ("a", "b")


def test_a_busy_board_is_a_rig_error_that_names_its_holder(rig, hold):
    holder = hold("--board", "a")
    result = attempt("--board", "a", "--wait", "50ms")
    assert (result.status, result.blame) == (75, "rig")
    assert f"a is busy: held by hil-rig run sh (pid {holder.pid}, " in result.summary
    with pytest.raises(hil.RigError, match=f"pid {holder.pid}") as raised:
        hil.Rig().claim("a")
    assert raised.value.code == "busy"


@pytest.mark.parametrize(
    ("selectors", "words"),
    [
        (["chip=esp32c6"], "it has esp32c3, esp32s3"),
        (["tag=smok"], "did you mean 'smoke'?"),
        (["chip=esp32s3,tag=smoke"], "no one board"),
        (["colour=red"], "write NAME, chip=CHIP or tag=TAG"),
        ([""], "is empty"),
        (["a", "a"], "can never be had together"),
        (["tag=smoke"] * 3, "can never be had together"),
    ],
)
def test_what_no_board_could_meet_fails_at_once(rig, selectors, words):
    result = attempt("--wait", "1h", *(f"--board={selector}" for selector in selectors))
    assert result.status == 2 and words in result.summary


def test_several_boards_come_all_or_none(rig):
    boards = hil.Rig()
    with boards.claim("b"):
        with pytest.raises(hil.RigError, match="b is busy"):
            boards.claim_all("a", "b")
        assert boards.status().boards["a"].state == "free"
    with boards.claim_all("tag=smoke", "a") as (loose, strict):
        assert (loose.name, strict.name) == ("b", "a")


def test_waiters_are_listed_and_served_in_order_of_arrival(rig, hold, start, tmp_path):
    before = time.time()
    holder = hold("--board", "a")
    order = tmp_path / "order"
    jobs = [queue(start, "--board", "a", script=f"echo {i} >> {order}") for i in range(5)]
    state = hil.Rig().status().boards["a"]
    assert (state.state, state.holder.pid) == ("busy", holder.pid)
    assert before - 1 <= state.holder.since <= time.time()
    assert [job.pid for job in state.queue] == [job.pid for job in jobs]
    text = run("hil-rig", "status").stdout
    assert f"held by hil-rig run sh (pid {holder.pid})" in text
    assert f"5. waiting: hil-rig run sh (pid {jobs[4].pid})" in text
    jobs[0].kill()
    jobs[2].terminate()
    assert jobs[2].wait() == 1
    holder.stdin.close()
    assert [jobs[i].wait() for i in (1, 3, 4)] == [0, 0, 0]
    assert order.read_text().split() == ["1", "3", "4"]


def test_a_stopped_waiter_does_not_hold_up_the_queue(rig, hold, start, state_dir):
    holder = hold("--board", "a")
    stopped = queue(start, "--board", "a")
    folder = os.open(state_dir, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)  # so that it is not stopped while it has this lock
    stopped.send_signal(signal.SIGSTOP)
    os.waitpid(stopped.pid, os.WUNTRACED)
    os.close(folder)
    for ticket in state_dir.glob("*.ticket"):
        os.utime(ticket, (0, 0))
    holder.communicate()
    assert attempt("--board", "a").status == 0
    stopped.send_signal(signal.SIGCONT)
    assert stopped.stdout.readline() == "a\n"


def test_every_name_for_a_socket_shares_one_lease(tree, write_rig, hold):
    port = tree.add_port("1-1.3", "ttyUSB0", serial="A1")
    tree.add_port("1-1.5", "ttyUSB1", serial="B2")
    hold("--rig", write_rig("mine: usb:1-1.3"), "--board", "mine")
    for name in ["usb:1-1.3:1.0", "usb-serial:A1", port.node, port.by_path]:
        theirs = write_rig(f"theirs: '{name}'", "mine: usb:1-1.5", name="theirs.yaml")
        assert attempt("--rig", theirs, "--board", "theirs").status == 75, name
        assert attempt("--port", name).status == 75, name
    assert attempt("--rig", theirs, "--board", "mine").status == 0
    tree.remove("1-1.3")
    for name in ["usb:1-1.3", "usb-serial:A1", port.by_path]:
        assert attempt("--port", name).status == 75, name


def test_a_board_leased_while_off_stays_leased_when_it_appears(tree, hold):
    hold("--port", "usb-serial:A1")
    tree.add_port("1-1.3", "ttyUSB0", serial="A1")
    assert attempt("--port", "usb:1-1.3").status == 75


def test_twins_with_one_serial_number_are_leased_apart(tree, hold):
    for number in (3, 5):
        tree.add_port(f"1-1.{number}", f"ttyUSB{number}", serial="0001")
    hold("--port", "usb:1-1.3")
    assert attempt("--port", "usb:1-1.5").status == 0


def test_the_uarts_of_one_interface_are_leased_apart(tree, hold):
    ports = [tree.add_port("1-2", f"ttyUSB{i}", port_number=i) for i in range(8)]
    hold("--port", "usb:1-2:1.0-port5")
    assert [attempt("--port", ports[i].node).status for i in (4, 5)] == [0, 75]


def test_a_network_port_is_one_however_it_is_spelled(hold):
    hold("--port", "rfc2217://localhost:4000?ign_set_control")
    assert attempt("--port", "socket://127.0.0.1:4000").status == 75
    assert attempt("--port", "rfc2217://localhost:400").status == 0


def test_a_lease_covers_the_tap_and_the_buses_but_boards_may_share_a_bus(write_rig, hold):
    rig = write_rig(
        "a: {port: 'usb:250-1', console: 'usb:250-2', buses: {field: 'usb:250-4'}}",
        "b: {port: 'usb:250-3', buses: {field: 'usb:250-4'}}",
    )
    hold("--rig", rig, "--board", "a")
    assert [attempt("--port", f"usb:250-{i}").status for i in (1, 2, 3, 4)] == [75, 75, 0, 75]
    with hil.Rig(rig).claim("b") as board:
        assert board.bus() == board.bus("FIELD") == board.settings.buses["field"]


HOLDER = """
import hil, os, sys
board = hil.Rig().claim("a")
if os.fork() == 0:
    print("forked", flush=True)
sys.stdin.read()
"""


def test_a_killed_holders_fork_does_not_keep_the_lease(rig, start):
    holder = start(sys.executable, "-c", HOLDER)
    assert holder.stdout.readline() == "forked\n"
    assert attempt("--board", "a").status == 75
    waiter = queue(start, "--board", "a")
    holder.kill()
    assert waiter.stdout.readline() == "a\n"


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to act as another user")
def test_another_user_respects_a_holder_and_follows_a_killed_one(start, monkeypatch):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        monkeypatch.setenv("HIL_STATE_DIR", str(folder / "state"))
        (folder / "runs").mkdir()
        (folder / "runs").chmod(0o777)
        monkeypatch.setenv("HIL_EVIDENCE_DIR", str(folder / "runs"))
        program = shutil.copy(shutil.which("hil-rig"), folder)
        command = [program, "run", "--port", "usb:250-1", "--"]
        holder = start(*command, "sh", "-c", "echo held; cat", umask=0o077)
        assert holder.stdout.readline() == "held\n"
        nobody = {"user": 65534, "group": 65534, "extra_groups": [], "cwd": "/"}
        busy = run(*command, "/bin/true", **nobody)
        assert busy.status == 75 and f"pid {holder.pid}, root@" in busy.stderr
        os.killpg(holder.pid, signal.SIGKILL)
        holder.communicate()
        assert run(*command[:-1], "--wait=1m", "--", "/bin/true", **nobody).status == 0


def test_an_unusable_state_folder_is_an_error_and_never_replaced(rig, tmp_path):
    (tmp_path / "file").touch()
    result = attempt("--board", "a", env={"HIL_STATE_DIR": tmp_path / "file/state"})
    assert result.status == 75 and "HIL_STATE_DIR" in result.summary


def test_what_a_kill_leaves_in_the_folder_means_nothing(rig, state_dir):
    (state_dir / "01-a.ticket").touch(0)
    (state_dir / "02-a.ticket").write_text("hil-lease 1\nplace a\nkey usb/250-1/\nwant 0\ntak")
    os.mkfifo(state_dir / "02-a.lock")
    with hil.Rig().claim("a"):
        pass
    assert not [path for path in state_dir.iterdir() if not path.name.startswith("board-")]


def test_an_offline_board_is_passed_over_until_it_is_online(rig, write_rig):
    assert tool("hil-rig", "offline", "a", "loose socket").status == 0
    assert tool("hil-rig", "status").data["boards"][0]["offline"]["reason"] == "loose socket"
    assert attempt("--board", "tag=smoke").data["board"] == "b"
    other = write_rig("z: usb:250-1", name="other.yaml")
    for options in (["--board=a"], ["--port=usb:250-1"], ["--rig", other, "--board=z"]):
        result = attempt("--wait", "1h", *options)
        assert result.status == 75 and "is offline (loose socket)" in result.summary
    nested = ["hil-rig", "run", "--", "true"]
    assert tool("hil-rig", "run", "--board=a", "--even-offline", "--", *nested).status == 0
    assert tool("hil-rig", "online", "--board", "a").data["changed"]
    assert attempt("--board", "a").status == 0


def test_a_waiter_gives_up_when_its_board_goes_offline(rig, start):
    boards = hil.Rig()
    with boards.claim("a"):
        waiter = queue(start, "--board", "a")
        boards.offline("a", "first")
        boards.offline("a", "second")
        assert waiter.wait() == 75
        state = boards.status().boards["a"]
        assert (state.state, state.offline.reason) == ("offline", "second")
        assert state.holder.pid == os.getpid()
    assert (boards.online("a"), boards.online("a")) == (True, False)


def test_a_python_holder_is_cancelled_at_its_limit(rig):
    board = hil.Rig().claim("a", limit=2)
    with pytest.raises(hil.Error, match="reached its limit") as raised, board:
        assert attempt("--board", "a", "--wait", "1m").status == 0
        board.bus()
    assert raised.value.blame == "unknown"


def test_python_lends_its_boards_to_a_command(rig):
    with hil.Rig().claim("b") as board:
        assert attempt("--board", "b").status == 75
        command = ["hil-rig", "run", "--", "printenv", "HIL_PORT"]
        assert board.run(command, capture_output=True).stdout == b"usb:250-2\n"


def test_a_process_that_keeps_the_queue_locked_is_named(rig, state_dir):
    hil.Rig().status()
    folder = os.open(os.environ["HIL_STATE_DIR"], os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        result = tool("hil-rig", "run", "--board", "a", "--", "true")
    finally:
        os.close(folder)
    assert result.status == 75 and f"(pid {os.getpid()})" in result.summary


def test_a_shared_lease_lasts_as_long_as_the_child(rig, start):
    with hil.Rig().claim("a", prepare=False) as board:
        child = start("cat", pass_fds=[board.share()])
    with pytest.raises(hil.RigError, match="busy"):
        hil.Rig().claim("a", prepare=False)
    child.stdin.close()
    hil.Rig().claim("a", prepare=False, wait=60).release()
