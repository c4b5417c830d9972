"""hil-modbus."""

import json
import subprocess
from pathlib import Path

import pytest

import hil
from hil import modbus
from support.rs485 import frame
from support.tools import Server, run, tool

READ = frame("01 03 0000 0001")
ANSWER = frame("01 03 02 0000")


def serve(port, *options):
    return Server("hil-modbus", "--json", "--port", port, "--address", 1, *options)


def ask(pty, request, size):
    pty.write(request)
    return pty.read(size)


def test_without_a_map_every_address_of_every_table_is_zero(pty_pair):
    with serve(pty_pair.path, "--address", "3-4,9") as server:
        assert server.data["devices"] == [1, 3, 4, 9]
        for function, data in [(1, "01 00"), (2, "01 00"), (3, "02 0000"), (4, "02 0000")]:
            reply = frame(f"09 0{function} {data}")
            assert ask(pty_pair, frame(f"09 0{function} ffff 0001"), len(reply)) == reply
        assert server.stop()["events"]["reply"] == 4
        assert server.process.returncode == 0


@pytest.mark.parametrize(
    ("fault", "reply"),
    [
        ("crc", bytes.fromhex("01 03 02 0000 47bb")),
        ("drop", b""),
        ("delay=50ms", ANSWER),
        ("exception=2", frame("01 83 02")),
        ("address=9", frame("09 03 02 0000")),
        ("split=2ms", ANSWER),
    ],
)
def test_each_fault_reaches_the_wire_and_the_log(pty_pair, tmp_path, fault, reply):
    log = tmp_path / "events.jsonl"
    with serve(pty_pair.path, "--fault", fault, "--log", log, "--until", "fault") as server:
        assert ask(pty_pair, READ, len(reply)) == reply
        assert server.process.wait(30) == 0
        assert server.stop()["faults"][0]["fired"] == 1
    events = [json.loads(line) for line in log.read_text().splitlines()]
    assert [event["kind"] for event in events] == ["request", "fault", "reply"][: 2 + bool(reply)]


@pytest.mark.parametrize(
    ("options", "sent", "text"),
    [
        (["--fault", "crc", "--timeout", "0"], b"", "'crc' never fired"),
        (["--until", "request", "--timeout", "0"], b"", "nothing matched --until"),
        (["--fail-on", "function=3"], READ, "--fail-on matched request"),
        (["--until", "truncated"], READ[:-1], "DE released"),
        (["--fault", "drop", "--retries", "2", "--interval", "10ms"], READ, "0 times, not 2"),
    ],
)
def test_a_failed_check_fails_the_run(pty_pair, options, sent, text):
    pty_pair.write(sent)
    result = tool("hil-modbus", "--port", pty_pair.path, "--address", 1, *options)
    assert result.status == 1
    assert text in result.summary


def test_a_lost_port_ends_it_as_the_rigs_fault(pty_pair):
    with serve(pty_pair.path) as server:
        pty_pair.close()
        assert server.process.wait(30) == 75


def test_values_and_faults_change_through_stdin(pty_pair, meter):
    command = ["hil-modbus", "--port", pty_pair.path, "-a", "1", "--map", meter, "--control"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, **pipes) as process:

        def send(line):
            print(line, file=process.stdin)
            return json.loads(process.stdout.readline())

        assert "5 rows with modicon addresses" in process.stdout.readline()
        assert send("set 1 voltage 1.0")["success"]
        assert ask(pty_pair, READ, 7) == frame("01 03 02 3f80")
        assert send('set 1 model "a b"')["success"]
        assert send("get 1 holding 10 2")["data"] == {"values": [0x6120, 0x6200]}
        assert send("fault exception=6")["data"] == {"fault": 1}
        assert ask(pty_pair, READ, 5) == frame("01 83 06")
        assert send("clear 1")["success"]
        assert "the commands are" in send("dance")["summary"]
        assert send("status")["data"]["faults"][0]["armed"] is False
        assert process.communicate()[0] == "2 requests, 2 replies, 1 faults\n"
    assert process.returncode == 0


def test_a_command_computes_values(pty_pair):
    computes = ["--compute", "holding 0 2=echo $1 -2", "--compute", "input 0=exit 1"]
    with serve(pty_pair.path, *computes, "--compute-limit", "20s") as server:
        assert ask(pty_pair, frame("01 03 0000 0002"), 9) == frame("01 03 04 0001 fffe")
        assert ask(pty_pair, frame("01 04 0000 0001"), 5) == frame("01 84 04")
        assert server.stop()["events"]["callback"] == 1
        assert server.process.returncode == 2


def test_it_is_a_master_too(cable, meter):
    def master(*words):
        line = ["--port", cable.ports[1], "--address", 1, "--timeout", 10]
        return tool("hil-modbus", *line, "--map", meter, *words)

    with serve(cable.ports[0], "--map", meter, "--identity", "AB"):
        assert master("write", "energy", 70000).status == 0
        assert master("read", "energy").data == {"values": [4464, 1], "value": 70000}
        assert master("write", "coil", 0, 0).status == 0
        assert master("read", "coils", 0).data == {"values": [0]}
        assert master("request", "11").data == {"reply": "11024142"}
        refused = master("read", "holding", 0, 9)
        assert (refused.status, refused.blame, refused.data) == (1, "firmware", {"exception": 2})


def test_the_monitor_prints_each_frame(pty_pair):
    pty_pair.write(READ + frame("01 83 02"))
    result = run("hil-modbus", "monitor", "--port", pty_pair.path, "--until", "reply")
    assert (
        "request: device 1, function 3, read holding 0 [01 03 00 00 00 01 84 0a]" in result.stdout
    )
    assert "exception 2 (illegal data address)" in result.stdout
    assert pty_pair.read(1, timeout=0) == b""


def test_map_shows_how_a_file_is_read(meter):
    data = tool("hil-modbus", "map", meter).data
    assert (data["addressing"], data["ignored_columns"]) == ("modicon", ["Unit"])
    assert [point["value"] for point in data["points"]] == [230.5, 1234567, -12.5, True, "EM, 3"]


def test_a_boards_bus_comes_from_the_rig_file(pty_pair, tmp_path):
    rig = tmp_path / "hil.yaml"
    rig.write_text(
        "version: 1\nboards:\n  a:\n    chip: esp32c3\n    port: usb:9-9\n"
        f"    buses:\n      rs485: {{port: {pty_pair.path}, baud: 9600}}\n"
    )
    with Server("hil-modbus", "--json", "--rig", rig, "--board", "a", "--address", 1) as server:
        assert round(server.data["timing"]["t35_us"]) == 4010
        assert ask(pty_pair, READ, 7) == ANSWER
    with hil.Rig(rig).claim("a") as board, modbus.Bus(board.bus()) as bus:
        assert round(bus.status()["timing"]["t35_us"]) == 4010


def test_the_self_test_passes_or_fails_by_its_tolerance(cable):
    ports = ["--port", cable.ports[0], "--port", cable.ports[1], "--rounds", 3, "--latency", 1]
    passed = tool("hil-modbus", "selftest", *ports, "--tolerance", "1s")
    assert (passed.status, passed.data["lost"]) == (0, 0)
    failed = tool("hil-modbus", "selftest", *ports, "--tolerance", "0")
    assert (failed.status, "is off by" in failed.summary) == (75, True)
    assert modbus.selftest(*cable.ports, rounds=2, tolerance=1, latency=1).delay.max > 0


def test_the_self_test_fails_on_ports_that_are_not_wired(cable, pty_pair):
    with pytest.raises(hil.RigError, match="replies were lost") as caught:
        modbus.selftest(cable.ports[0], pty_pair.path)
    assert caught.value.result.gap is None


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ([], "as in --address 1"),
        (["--address", "248"], "1 to 247"),
        (["--address", "0"], "1 to 247"),
        (["--address", "1,"], "1 to 247"),
        (["--address", "1", "--fault", "crk"], "'crk' is unknown"),
        (["--address", "1", "--map", "absent.csv"], "absent.csv"),
        (["--address", "1", "--parity", "mark"], "none, even or odd"),
        (["--address", "1", "--retries", "3"], "go together"),
        (["serv"], "not a command"),
        (["monitor", "--fault", "crc"], "do not apply"),
        (["read", "--address", "1", "holding", "0", "126"], "1 to 125"),
        (["write", "--address", "1", "input", "0", "1"], "cannot be written"),
        (["selftest"], "--port twice"),
    ],
)
def test_wrong_usage_is_named(pty_pair, words, text):
    result = tool("hil-modbus", "--port", pty_pair.path, *words)
    assert (result.status, text in result.summary) == (2, True), result


def test_a_server_does_not_load_the_large_libraries(pty_pair):
    if not Path(run("cc", "-print-file-name=libcrypto.a").stdout.strip()).is_absolute():
        pytest.skip("OpenSSL's static archive is not installed")
    with serve(pty_pair.path) as server:
        loaded = Path(f"/proc/{server.process.pid}/maps").read_text()
    assert ("libmodbus" in loaded, "libcrypto" in loaded) == (True, False)
