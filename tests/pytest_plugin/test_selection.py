"""Tiers, scenarios and tags, and what is refused before a board is touched.

These only collect, so they run pytest in this process.
"""

import sys

import pytest

import hil.pytest_plugin.run  # noqa: F401 (a nested run must not be the first to import it)

TESTS = """
    mark = pytest.mark
    def test_quick(hil_board): pass
    @mark.hil_tier("nightly")
    @mark.hil_scenario("ota")
    def test_night(hil_board): pass
    @mark.hil_tier("soak")
    @mark.hil(tags=["RS485"])
    def test_soak(hil_board): pass
    @mark.skipif(True, reason="the rig has none")
    @mark.hil(chip="esp32h2")
    @mark.hil_tier("soak")
    def test_skipped(hil_board): pass
"""


@pytest.fixture
def collect(suite, monkeypatch, capsys, pty_pair):
    """Gives the exit status, the names of the chosen tests, and the output."""
    board = f"{{chip: esp32c3, port: {pty_pair.path}, tags: [rs485]}}"
    suite.write("hil.yaml", f"version: 1\nboards: {{a: {board}}}\n")
    monkeypatch.chdir(suite.folder)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(*arguments):
        usual = ["-phil", "-pno:cacheprovider", "--import-mode=importlib", "--collect-only", "-q"]
        status = pytest.main([*usual, *arguments])
        sys.modules.pop("test_it", None)
        text = "".join(capsys.readouterr())
        names = [line.partition("::test_")[2] for line in text.splitlines()]
        return status, [name for name in names if name], text

    return run


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ("--hil-rig=hil.yaml", "quick night soak skipped"),
        ("--hil-tier merge-request", "quick"),
        ("--hil-tier nightly", "quick night"),
        ("--hil-tier soak", "soak skipped"),
        ("--hil-tier soak,merge-request", "quick soak skipped"),
        ("--hil-scenario ota", "night"),
        ("--hil-tag rs485", "soak"),
        ("--hil-tier nightly -k night", "night"),
    ],
)
def test_options_choose_tests(suite, collect, options, chosen):
    suite.tests(TESTS)
    status, names, text = collect("--hil-keep-order", *options.split())
    assert (status, names) == (0, chosen.split()), text


def test_tests_for_other_chips_can_be_left_out(suite, collect, make_build):
    suite.tests(f"""
        def test_any(hil_board): pass
        @pytest.mark.hil(chip="esp32", build="not built in this job")
        def test_marked(hil_board): pass
        @pytest.mark.hil(build={str(make_build(chip="esp32s3"))!r})
        def test_built(hil_board): pass
    """)
    assert collect("--hil-chip", "ESP32-C3")[:2] == (0, ["any"])


@pytest.mark.parametrize(
    ("marker", "options", "message"),
    [
        ("hil", "--hil-tier nighty", "unknown tier 'nighty'; use merge-request, nightly, soak"),
        ("hil", "--hil-scenario otta", "unknown scenario 'otta'; use ota"),
        ("hil", "--hil-tag rs458", "unknown tag 'rs458'; use rs485"),
        ("hil", "--hil-sim --hil-rig=hil.yaml", "not both"),
        ("hil", "--hil-sim-paced", "need --hil-sim"),
        ("hil", "--hil-sim --hil-sim-script=none", "none: no such file"),
        ("hil", "--hil-rig=none.yaml", "none.yaml"),
        ("hil", "--hil-board=b", "'b'"),
        ("hil", "--hil-wait=soon", "soon"),
        ("hil_tier('nighty')", "-k quick", "test_bad: unknown tier"),
        ("hil_scenario('otta')", "-o hil_scenarios=ota", "unknown scenario 'otta'"),
        ("hil(tags='rs458')", "", "unknown tag 'rs458'"),
        ("hil(chips='esp32')", "", "unknown keyword"),
        ("hil('esp32')", "", "only keywords"),
        ("hil(chip='esp33')", "", "esp33"),
        ("hil(chip='esp32s3')", "", "has 0"),
        ("hil(count=2)", "", "needs 2"),
        ("hil(count=3, chip=['esp32', 'esp32'])", "", "2 values, for 3 boards"),
        ("hil(build='nowhere')", "", "nowhere"),
        ("hil_faults('panik')", "", "panik"),
        ("hil_quarantine(owner='ana')", "", "an owner and an expiry date"),
        ("hil_quarantine(until='2999-01-01')", "", "an owner and an expiry date"),
        ("hil_quarantine(owner='ana', until='01/02/2999')", "", "YYYY-MM-DD"),
    ],
)
def test_a_mistake_is_refused_at_collection(suite, collect, marker, options, message):
    suite.tests(f"{TESTS}\n    @mark.{marker}\n    def test_bad(hil_board): pass\n")
    status, _, text = collect(*options.split())
    assert (status, message in text) == (pytest.ExitCode.USAGE_ERROR, True), text


def test_a_refused_run_touches_no_board(suite, sim):
    board = sim()
    suite.rig(board)
    suite.tests(TESTS)
    result = suite.run("--hil-rig", "hil.yaml")
    assert (result.status, "unknown tag 'rs485'" in result.stderr) == (4, True), result.text
    assert board.counters()["connections"] == 0
