"""Whatever the system does to a job, at whatever point, the job ends well or with an error: no
crash, hang, leak, false pass, wrong blame or rail left dipped. sweep.c makes the checks."""

import contextlib
import os
import resource

import pytest

from modbus.test_maps import CLEAN
from reliability.test_tools import seed, strike
from support import unity_script
from support.fake_tree import FakeTree
from support.rs485 import Cable
from support.tools import ROOT, run

SWEEP = ROOT / "build/plain/tests/reliability/sweep"
INPUTS = ROOT / "tests/fuzz/inputs"
MEMORY = ["allocation", "memory"]
SYSTEM = ["descriptor", "descriptors", "interrupt", "short-write", "full-disk", "stall", "cancel"]
SIZES = [False, pytest.param(True, marks=[pytest.mark.slow, pytest.mark.timeout(7200)])]


def sweep(mishap, *job, step=1):
    result = run(SWEEP, mishap, (step + 1) // 2, step, *job, timeout=7200)
    assert result.status == 0, result.stderr
    assert result.json["wrong"] == 0, result.stderr
    return result.json


@pytest.fixture
def jobs(sim, make_build, tmp_path, monkeypatch):
    """jobs(name) gives a job's words."""

    def flash(script):
        return ["flash", sim().rig, make_build("--size", "4K", script=script)]

    def unity(last):
        script = unity_script.menu(("a", "[x]", unity_script.passes("a")), ("b", "[x]", last))
        return ["unity", sim("--build", make_build(script=script)).port]

    def cycle():
        board = sim("--build", make_build())
        return ["cycle", board.rail, board.port]

    def modbus():
        (tmp_path / "map.csv").write_text(CLEAN)
        return ["modbus", *stack.enter_context(Cable()).ports, tmp_path / "map.csv"]

    def report():
        build = make_build("--size", "4K", script="panic task_wdt")
        for command in (["true"], ["hil-flash", build, "--until", "never"]):
            run("hil-rig", "run", "--rig", sim().rig, "--board", "sim", "--", *command)
        return ["report", os.environ["HIL_EVIDENCE_DIR"], tmp_path / "page.html"]

    def usb(*words):
        tree = stack.enter_context(contextlib.closing(FakeTree(tmp_path / "root")))
        monkeypatch.setenv("HIL_USB_ROOT", str(tree.root))
        tree.add_hub("1-2")
        tree.add_port("1-2.1", "ttyUSB0", "0403:6001", "ftdi_sio", serial="A5")
        tree.add_port("1-2.2", "ttyUSB1")
        return words

    makers = {
        "report": report,
        "evidence": lambda: ["evidence", seed("hex")],
        "usb": lambda: usb("usb", "usb-serial:A5"),
        "usb-that-stays": lambda: usb("vanish", "usb-serial:A5", "1-2.1"),
        "check": lambda: ["check", sim("--build", make_build()).rig],
        "flash": lambda: flash("print ready"),
        "failing-flash": lambda: flash("panic task_wdt\nprint ready"),
        "lease": lambda: ["lease", sim("--build", make_build()).rig],
        "dip": lambda: ["dip", sim().rail],
        "cycle": cycle,
        "unity": lambda: unity(unity_script.passes("b")),
        "failing-unity": lambda: unity(unity_script.fails("b")),
        "modbus": modbus,
        "proxy": lambda: ["proxy", "-"],
        "leftovers": lambda: ["leftovers", "-"],
        "plan": lambda: ["plan", make_build("--ota")],
        "burning-plan": lambda: ["plan", make_build("--config", "SECURE_FLASH_ENC_ENABLED")],
    }
    with contextlib.ExitStack() as stack:
        yield lambda name: makers[name]()


@pytest.mark.parametrize("whole", SIZES, ids=["some", "all"])
@pytest.mark.parametrize("mishap", MEMORY)
@pytest.mark.parametrize("target", sorted(path.name for path in INPUTS.iterdir()))
def test_a_parser_that_runs_out_of_memory_says_so(target, mishap, whole):
    seeds = sorted((INPUTS / target).glob("seed-*"))
    for one in seeds if whole else seeds[:1]:
        ends = sweep(mishap, "parse", target, one, step=1 if whole else 5)
        assert ends["usual"] == "none" and ends["refused"] > 0


@pytest.mark.parametrize("mishap", MEMORY)
def test_an_error_that_cannot_be_allocated_keeps_its_blame(mishap):
    ends = sweep(mishap, "blame", "a crash")
    assert ends["unharmed"] == ends["points"] > 0


# A job's blame when undisturbed, and how far apart the points are that CI tries.
JOBS = {
    "flash": ("none", 97),
    "failing-flash": ("firmware", 197),
    "lease": ("none", 101),
    "report": ("none", 293),
    "evidence": ("none", 23),
    "usb": ("none", 7),
    "usb-that-stays": ("rig", 3),
    "dip": ("none", 3),
    "cycle": ("none", 61),
    "unity": ("none", 11),
    "failing-unity": ("firmware", 7),
    "modbus": ("none", 5),
    "proxy": ("none", 2),
    "leftovers": ("none", 13),
    "plan": ("none", 3),
    "burning-plan": ("usage", 1),
}


@pytest.mark.parametrize("whole", SIZES, ids=["some", "all"])
@pytest.mark.parametrize("name", JOBS)
def test_a_job_survives_every_mishap_or_gives_an_error(name, whole, jobs):
    job, (blame, step) = jobs(name), JOBS[name]
    sweeps = [sweep(mishap, *job, step=1 if whole else step) for mishap in MEMORY + SYSTEM]
    assert {ends["usual"] for ends in sweeps} == {blame}
    assert sum(ends["refused"] for ends in sweeps) > 0


@pytest.mark.parametrize("mishap", MEMORY)
@pytest.mark.parametrize("token", ['"{}"', "1{}"], ids=["string", "number"])
def test_json_is_read_safely_whatever_the_length_of_a_token(token, mishap):
    for length in (13, 14, 15, 16, 30):
        text = "[" + token.format("0" * length) + (".5]" if length > 16 and "1" in token else "]")
        ends = sweep(mishap, "json", text)
        assert ends["usual"] == "none" and ends["refused"] > 0


def test_letting_a_chip_out_of_reset_needs_no_memory(sim, make_build):
    board = sim("--build", make_build(script="sleep 1h"))
    ends = sweep("allocation", "lines", board.port)
    assert ends["usual"] == "none" and ends["refused"] > 0


@pytest.mark.parametrize("whole", SIZES, ids=["some", "all"])
def test_a_mishap_in_a_health_check_takes_no_board_offline(whole, jobs):
    job, mishaps = jobs("check"), MEMORY + SYSTEM if whole else ["descriptor"]
    assert sum(sweep(mishap, *job, step=1 if whole else 17)["refused"] for mishap in mishaps) > 0


@pytest.mark.parametrize(("descriptors", "state"), [(30, "free"), (1024, "offline")])
def test_a_hook_that_fails_takes_no_board_offline_on_a_host_that_is_short(
    descriptors, state, sim, make_build, tmp_path
):
    """Another program does not say why it failed, so only the host's own state can tell."""
    rig = tmp_path / "hil.yaml"
    port = sim("--build", make_build()).port
    rig.write_text(f"version: 1\nboards: {{a: {{port: '{port}', on_claim: ['false']}}}}\n")

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, descriptors))

    result = run("hil-rig", "check", "--rig", rig, preexec_fn=limit)
    assert result.status == 75 and "on_claim" in result.stdout, result
    assert f"  {state}\n" in run("hil-rig", "status", "--rig", rig).stdout


def test_a_board_stays_offline_if_the_host_is_short_after_a_reboot(sim, tmp_path, monkeypatch):
    """The note is then copied back from the lasting folder."""
    monkeypatch.setenv("HIL_RECORD_DIR", str(tmp_path / "lasting"))
    rig = ["--rig", sim().rig]
    assert run("hil-rig", "offline", "sim", *rig).status == 0
    for point in range(1, 13):
        monkeypatch.setenv("HIL_STATE_DIR", str(tmp_path / f"boot{point}"))
        strike(["hil-rig", "status", *rig], "descriptor", point)
        assert "offline" in run("hil-rig", "status", *rig).stdout, point


def test_a_rig_file_of_many_lists_leaks_nothing_when_memory_runs_out(tmp_path):
    """The list of nodes grows at the 17th, which is itself a list."""
    (tmp_path / "rig").write_text(f"x-a: [{'[], ' * 20}]\nversion: 1\nboards: {{a: /dev/none}}\n")
    ends = sweep("allocation", "parse", "rig", tmp_path / "rig")
    assert ends["usual"] == "none" and ends["refused"] > 0
