"""The tests that owners run on real boards pass on a sound one, and fail on a broken one."""

import pytest

from support.tools import ROOT, run


def conformance(build, *board):
    return run(ROOT / "ci/conformance.sh", build, *board, env={"HIL_BUILT": "plain"}, timeout=280)


def test_real_firmware_on_the_real_rom_conforms(oracle, data):
    port = oracle("esp32").port
    result = conformance(data / "esp/builds/hello_world_esp32", "--port", port)
    assert (result.status, "6 passed, 1 skipped" in result.stdout) == (0, True), result.stdout


@pytest.mark.parametrize(
    ("chip", "options", "outcome"),
    [("esp8266", [], "2 passed, 1 skipped"), ("esp32s3", ["--wiring", "usb-jtag"], "3 passed")],
)
def test_what_is_odd_about_a_sound_board_is_no_failure(
    chip, options, outcome, sim, make_build, monkeypatch
):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k 'written_and_boots or ten_resets'")
    result = conformance(make_build(chip=chip), "--port", sim(*options, chip=chip).port)
    assert (result.status, outcome in result.stdout) == (0, True), result.stdout


def test_the_rom_does_not_pass_for_a_missing_stub(sim, make_build, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k 'written_and_boots and stub'")
    monkeypatch.setenv("HIL_STUB_DIR", str(tmp_path))
    result = conformance(make_build(), "--port", sim().port)
    assert (result.status, "'rom' != 'stub'" in result.stdout) == (1, True), result.stdout


def test_a_board_that_drops_writes_does_not(sim, make_build, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k 'written_and_boots and stub or power_cycle'")
    rig = sim("--fault", "ignore-writes").rig
    result = conformance(make_build(), "--rig", rig, "--board", "sim")
    assert (result.status, "1 failed, 1 passed" in result.stdout) == (1, True), result.stdout


def test_a_wrong_build_is_refused_before_the_board_is_touched(sim, tmp_path):
    board = sim()
    result = conformance(tmp_path / "absent", "--port", board.port)
    assert (result.status, "absent" in result.stderr) == (2, True), result
    assert board.counters()["connections"] == 0
