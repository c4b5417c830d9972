"""A small suite. Run it from this folder:

pytest --hil-sim
pytest --hil-rig hil.yaml --hil-build path/to/build
"""

import pytest

pytestmark = pytest.mark.hil_sim(script="app.script")


@pytest.fixture
def console(hil_board):
    hil_board.console.expect("ready")
    return hil_board.console


def test_there_is_heap_to_spare(console):
    console.write("heap\n")
    assert int(console.expect(r"heap=(\d+)").group(1)) > 100_000


def test_it_recovers_from_a_crash(console):
    with console.expecting("panic"):
        console.write("crash\n")
    console.expect("ready")


def test_its_unit_tests_pass(console, hil_unity):
    console.write("selftest\n")
    hil_unity.collect()


@pytest.mark.hil_tier("nightly")
@pytest.mark.hil_scenario("power")
def test_the_boot_count_survives_a_power_cut(hil_board, hil_power):
    before = int(hil_board.console.expect(r"boot (\d+)").group(1))
    hil_power.cycle()
    hil_board.console.expect(rf"boot {before + 1}\b")


@pytest.mark.hil(count=2)
def test_two_boards_run_the_same_version(hil_boards):
    for board in hil_boards:
        board.console.confirm("version\n", r"v1\.0\.0")
