"""Whatever the system does to a job, at whatever point, the job ends well or with an error: no
crash, hang, leak, false pass, wrong blame or rail left dipped. sweep.c makes the checks."""

import contextlib

import pytest

from modbus.test_maps import CLEAN
from support import unity_script
from support.rs485 import Cable
from support.tools import ROOT, run

SWEEP = ROOT / "build/plain/tests/reliability/sweep"
INPUTS = ROOT / "tests/fuzz/inputs"
MEMORY = ["allocation", "memory"]
SYSTEM = ["descriptor", "interrupt", "short-write", "full-disk", "stall", "cancel"]
SIZES = [False, pytest.param(True, marks=[pytest.mark.slow, pytest.mark.timeout(7200)])]


def not_ours(complaints):
    """libyaml 0.2.5 leaks at one of its own allocations, and jansson 2.14 crashes if it cannot grow
    its buffer for the quote that ends a string."""
    leaks = "a leak: of memory" in complaints and "libyaml" in complaints
    return leaks + min(complaints.count("a crash"), complaints.count("(json_load_callback+"))


def sweep(mishap, *job, step=1):
    result = run(SWEEP, mishap, (step + 1) // 2, step, *job, timeout=7200)
    assert result.status == 0, result.stderr
    assert result.json["wrong"] <= not_ours(result.stderr), result.stderr
    return result.json


@pytest.fixture
def jobs(sim, make_build, tmp_path):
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

    makers = {
        "flash": lambda: flash("print ready"),
        "failing-flash": lambda: flash("panic task_wdt\nprint ready"),
        "lease": lambda: ["lease", sim("--build", make_build()).rig],
        "dip": lambda: ["dip", sim().rail],
        "cycle": cycle,
        "unity": lambda: unity(unity_script.passes("b")),
        "failing-unity": lambda: unity(unity_script.fails("b")),
        "modbus": modbus,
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
    for seed in seeds if whole else seeds[:1]:
        ends = sweep(mishap, "parse", target, seed, step=1 if whole else 5)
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
    "dip": ("none", 3),
    "cycle": ("none", 61),
    "unity": ("none", 11),
    "failing-unity": ("firmware", 7),
    "modbus": ("none", 5),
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
