"""What tools and claims leave behind with no option given."""

import hashlib
import os
import random
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import hil
from support.evidence import events, everything_in, runs_in
from support.polling import wait_until
from support.tools import Server, run, tool

CRASH = "print Hello world!\npanic\n"
QUICK = ("--until", "Hello world!", "--settle", "0")


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def test_the_main_job_records_what_ran_on_what(sim, make_build, runs):
    board, build = sim(), make_build()
    result = tool("hil-flash", "--rig", board.rig, "--board", "sim", build, *QUICK)
    (folder,) = runs_in(runs)
    assert (result.status, result.json["metadata"]["evidence"]) == (0, str(folder))
    assert str(build) in events(folder, "start")[0]["data"]["command"]
    (claim,) = events(folder, "claim")
    assert (claim["board"], claim["data"]["chip"]) == ("sim", "esp32c3")
    image = events(folder, "image")[-1]["data"]
    assert image["elf_sha256"] == sha256(next(build.glob("*.elf")))
    assert len(image["regions"]) == 3
    assert all(region["sha256"] == sha256(Path(region["name"])) for region in image["regions"])
    assert events(folder, "flash")[-1]["data"]["mac"] == result.data["flash"]["mac"]
    assert events(folder, "boot")[-1]["data"]["elf"] == "match"
    log = b"".join(path.read_bytes() for path in folder.glob("*.log"))
    assert b"waiting for download" in log and b"Hello world!\r\n" in log and b"\xc0" not in log
    rows = [(row.kind, row.text) for row in hil.Report().timeline()]
    order = [kind for kind, text in rows if kind != "line" or "Hello world!" in text]
    wanted = ["image", "loader", "flash", "reset", "line", "boot", "verdict"]
    assert [kind for kind in order if kind in wanted][-7:] == wanted


def test_a_crash_is_recorded_decoded_and_the_message_says_where(sim, make_build, runs):
    result = run("hil-flash", "--port", sim().port, make_build(script=CRASH), "--until", "never")
    (folder,) = runs_in(runs)
    assert result.status == 1 and f"evidence: {folder}\n" in result.stderr
    fault = events(folder, "fault")[0]
    assert (fault["blame"], fault["data"]["elf"]) == ("firmware", "match")
    assert fault["data"]["frames"][0]["function"] == "app_main"
    assert (hil.Report().blame, hil.Report().state) == ("firmware", "finished")


def test_commands_that_get_no_board_leave_nothing(rig, hold, make_build, runs, tmp_path):
    (tmp_path / "boot.log").write_text("Hello\n")
    for command in (
        ("hil-flash", "image-info", make_build() / "hello_world.bin"),
        ("hil-console", "scan", tmp_path / "boot.log"),
        ("hil-rig", "status"),
        ("hil-flash", "--board", "a", tmp_path / "missing"),
        ("hil-power", "on", "nonsense:1"),
    ):
        assert "evidence" not in tool(*command).json["metadata"]
    assert list(runs.iterdir()) == []
    hold("--board", "a")
    assert tool("hil-console", "--board", "a", "--until", "x").status == 75
    assert len(runs_in(runs)) == 1


def test_a_command_and_its_children_share_one_run(sim, make_build, runs):
    board = sim()
    script = f"""hil-flash {make_build()} --until Hello --settle 0 && hil-power cycle &&
        {sys.executable} -c 'import hil; hil.Evidence().add("note", "from Python")' &&
        hil-console --until never --timeout 50ms; exit 3"""
    result = tool("hil-rig", "run", "--rig", board.rig, "--board", "sim", "--", "sh", "-c", script)
    (folder,) = runs_in(runs)
    assert result.json["metadata"]["evidence"] == str(folder)
    labels = [event["text"] for event in events(folder, "start")]
    assert labels[:3] + labels[4:] == ["hil-rig run sh", "hil-flash", "hil-power", "hil-console"]
    assert [event["text"] for event in events(folder, "power")][-2:] == ["power off", "power on"]
    assert events(folder, "cycle")[-1]["data"]["proof"] == "confirmed"
    assert "from Python" in [event["text"] for event in events(folder, "note")]
    assert hil.Report().summary == "sh exited with status 3"


def test_a_bare_rail_and_a_bus_are_recorded(sim, pty_pair):
    dip = tool("hil-power", "dip", sim().rail, "--volts", "3", "--duration", "1ms")
    assert "3 V" in events(dip.json["metadata"]["evidence"], "power")[0]["text"]
    assert events(dip.json["metadata"]["evidence"], "result")[0]["data"].keys() == dip.data.keys()
    request = bytes.fromhex("010300000001840a")
    with Server("hil-modbus", "--json", "--port", pty_pair.path, "--address", "1"):
        pty_pair.write(request)
        reply = pty_pair.read(7)
    frames = [event["data"]["bytes"] for event in events(hil.Report().path, "modbus")]
    assert frames == [request.hex(), reply.hex()]


def test_a_claimed_board_gathers_its_console_rail_and_bus(sim, make_build, pty_pair, runs):
    build = make_build(script="print Hello world!\nread line\npanic\n")
    with pytest.raises(hil.FirmwareError) as raised, hil.Rig(sim().rig).claim("sim") as board:
        board.flash(build, until="Hello", settle=0)
        with hil.modbus.Monitor(pty_pair.path) as monitor:
            heard = monitor.cursor("request")
            pty_pair.write(bytes.fromhex("010300000001840a"))
            heard.wait(30)
        board.power.dip(volts=3.2, seconds=0.001)
        trace = board.evidence.attach("trace.bin", b"\0\1")
        board.console.write("go\n")
        board.console.expect("never")
    (folder,) = runs_in(runs)
    assert raised.value.evidence == folder and str(raised.value).endswith(f"evidence: {folder}")
    assert trace.read_bytes() == b"\0\1"
    assert events(folder, "file")[0]["data"]["elf_sha256"] == sha256(next(build.glob("*.elf")))
    assert len(events(folder, "modbus")) == len(events(folder, "verdict")) == 1
    assert len([event for event in events(folder, "power") if "dip" in event["text"]]) == 1
    assert (hil.Report().blame, hil.Report().faults) == ("firmware", 1)


def test_only_a_block_that_ends_well_is_a_pass(pty_pair):
    with hil.Console(pty_pair.path):
        assert (hil.Report().state, hil.Report().passed) == ("running", False)
    assert hil.Report().passed
    hil.Console(pty_pair.path).close()
    assert (hil.Report().state, hil.Report().blame) == ("ended", "unknown")
    with pytest.raises(KeyError), hil.Evidence() as evidence:
        evidence.finish(summary="too early")
        with hil.Console(pty_pair.path):
            pass
        raise KeyError("oops")
    assert (hil.Report().blame, hil.Report().summary) == ("unknown", "KeyError: 'oops'")
    with hil.Evidence.join(evidence.path):
        pass
    assert not hil.Report().passed


def test_a_job_killed_at_any_point_leaves_a_readable_run(sim, make_build, runs):
    board, dice = sim(), random.Random(8)
    builds = [make_build(script=f"print {number} Hello world!\n") for number in range(2)]
    command = ("hil-flash", "-q", "--port", board.port, *QUICK)
    whole = run(*command, builds[1]).seconds
    for point in range(100):
        job = subprocess.Popen([*command, builds[point % 2]], stdout=subprocess.DEVNULL)
        time.sleep(dice.uniform(0, min(whole, 0.15)))
        job.kill()
        job.wait()
    states = []
    for journal in runs.glob("*/events.jsonl"):
        if journal.stat().st_size:
            with hil.Report(journal) as report:
                states.append(report.state)
                assert report.passed == (b'"kind":"verdict","text"' in journal.read_bytes())
                assert "</html>" in report.write_html().read_text()
    assert "killed" in states and "running" not in states


def test_a_kill_loses_no_line_that_the_job_had_seen(pty_pair, start, runs):
    job = start("hil-console", "--port", pty_pair.path, "--until", "never", "--timeout", "60s")
    wait_until(lambda: any(runs.glob("*/*.times")))
    pty_pair.write(b"last words\n")
    assert job.stdout.readline().strip().endswith("last words")
    os.kill(job.pid, signal.SIGKILL)
    job.wait()
    report = hil.Report()
    # A line bears the time of its arrival, which can be before that of the `capture` event.
    lines = [row.text for row in report.timeline() if row.kind == "line"]
    assert (report.state, lines) == ("killed", ["last words"])


def on_small_disk(runs, script):
    if run("unshare", "-rm", "mount", "-t", "tmpfs", "none", runs).status:
        pytest.skip("needs a mount namespace of its own")
    mount = f"mount -t tmpfs -o size=256k none {runs}"
    return run("unshare", "-rm", "sh", "-c", f"{mount} && {script}")


def test_a_disk_that_fills_up_is_a_rig_error_and_says_so_in_the_run(sim, make_build, runs):
    build = make_build(script=f"again:\nprint {'x' * 900}\nsleep 1ms\ngoto again\n")
    job = f"hil-flash --port {sim().port} {build} --until never --timeout 100s"
    result = on_small_disk(runs, f"{job}; echo status $?; hil-rig report -o /dev/null --json")
    assert "status 75" in result.stdout and "No space left on device" in result.stderr
    assert result.data["blame"] == "rig" and "cannot keep evidence" in result.data["summary"]


def test_a_disk_that_is_full_already_stops_the_job_before_it_touches_the_board(sim, runs):
    board = sim()
    result = on_small_disk(runs, f"cat /dev/zero >{runs}/fill; hil-power cycle {board.rail} --json")
    assert (result.status, result.blame) == (75, "rig") and "HIL_EVIDENCE_DIR" in result.summary
    assert board.counters()["power_cycles"] == 0


@pytest.mark.parametrize(
    "script",
    [
        "{fill}; hil-power off {rail} --json",
        "{fill}; hil-power off --rig {rig} --board sim --json",
        "hil-rig run --rig {rig} --board sim --no-clean -- sh -c '{fill}; hil-power off --json'",
    ],
    ids=["rail", "board", "within a job"],
)
def test_a_full_disk_does_not_keep_the_power_on(sim, runs, script):
    board, fill = sim(), f"cat /dev/zero >{runs}/fill"
    result = on_small_disk(runs, script.format(fill=fill, rail=board.rail, rig=board.rig))
    assert (result.data["on"], board.control("OUTP?")) == (False, "0")
    # A run that has begun may still have room in its last block.
    if "hil-rig run" not in script:
        assert result.status == 75 and "is off, but" in result.summary


def test_python_can_cut_the_power_though_no_evidence_can_be_kept(sim, tmp_path, monkeypatch):
    board = sim()
    (tmp_path / "file").touch()
    monkeypatch.setenv("HIL_EVIDENCE_DIR", str(tmp_path / "file" / "runs"))
    claim = hil.Rig(board.rig).claim(prepare=False, even_unrecorded=True)
    with pytest.raises(hil.RigError, match="evidence"), claim as held:
        held.power.off()
    assert board.control("OUTP?") == "0"


@pytest.fixture
def closed():
    """An address of our own at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def test_secrets_in_a_command_or_a_rig_file_reach_neither_log_nor_evidence(write_rig, closed, runs):
    rig = write_rig(
        f"a: {{port: 'usb:250-1', rail: 'shelly://admin:SECRET0@{closed}/0', instruments: {{",
        f"    scope: {{uri: 'scpi://{closed}', options: {{password: SECRET1}}}}}}}}",
    )
    words = [
        f"https://{closed}/services/T0/SECRET2",
        f"--url=http://{closed}/x?key=SECRET3",
        f'mqtt://me:SECRET4 "/@SECRET5@{closed}',
        "--password",
        "SECRET6",
        "API_TOKEN=SECRET7",
        f"curl -d x https://me:SECRET8@{closed}/SECRET9 && echo done",
    ]
    script = 'hil-power -v status; hil-power -v off "$3"; hil-rig "$1"; hil-console --port "$3"'
    result = tool(
        "hil-rig", "run", "--rig", rig, "--board", "a", "--", "sh", "-c", script, "sh", *words
    )
    hil.Report().write_html()
    assert b"SECRET" not in everything_in(runs) and b"&& echo done" in everything_in(runs)
    assert "SECRET" not in result.stdout + result.stderr


def test_secrets_that_a_board_prints_are_masked_however_they_arrive(pty_pair, runs):
    line = b"I mqtt://dev:SECRET@broker:1883/t then https://chat/hooks/SECRET ok\r\n"
    with pytest.raises(hil.Error) as raised, hil.Console(pty_pair.path) as console:
        for byte in line:
            pty_pair.write(bytes([byte]))
            time.sleep(0.001)
            assert b"SEC" not in (runs_in(runs)[0] / "console.log").read_bytes()
        assert console.expect(r"dev:(\w+)@").group(1) == "SECRET"
        console.expect_exact("ok")
        console.expect("never", timeout=0.01)
    assert "SECRET" not in str(raised.value) and b"SECRET" not in everything_in(runs)
    masked = b"I mqtt://**********@broker:1883/t then https://chat/************ ok\r\n"
    assert (runs_in(runs)[0] / "console.log").read_bytes() == masked


def test_what_is_read_from_the_flash_stays_out(sim, tmp_path, runs):
    board = sim()
    (tmp_path / "key.bin").write_bytes(b"SECRET-KEY" * 400)
    for operation in (
        ("write-flash", "0x9000", tmp_path / "key.bin"),
        ("read-flash", "0x9000", "4000", tmp_path / "out.bin"),
        ("erase-region", "0x9000", "0x1000"),
    ):
        assert tool("hil-flash", "--port", board.port, *operation).status == 0
    assert b"SECRET" in (tmp_path / "out.bin").read_bytes()
    assert b"SECRET" not in everything_in(runs)
    assert events(runs_in(runs)[1], "closed")[0]["data"]["loader_bytes"] > 4000
    assert events(runs_in(runs)[2], "erase")[0]["text"] == "erasing 0x1000 bytes at 0x9000"
