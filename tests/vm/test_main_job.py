"""hil-flash and hil-console by USB path, through a real tty."""

import pytest
from support.probe import PROBE, marks

CHIPS = ("cp210x", "ch340", "ft232r", "acm")
# As a CH9102 has them: with Espressif's, the flasher would take it for the chip's own USB.
BRIDGE_IDS = {"acm": {"vid": 0x1A86, "pid": 0x55D4}}


def main_job(bench, guest, chip, board, build, *options):
    adapter = bench.plug(chip, "1-1.2", to=board.port, **BRIDGE_IDS.get(chip, {}))
    return guest.run("hil-flash", "--json", "--port", adapter.uri, build, "--timeout=60s", *options)


def assert_flashed(board, build, offset=0x10000):
    (app,) = (file.read_bytes() for file in build.glob("*.bin"))
    assert board.flash.read_bytes()[offset : offset + len(app)] == app


@pytest.mark.parametrize("chip", CHIPS)
def test_a_real_build_is_flashed_through_a_real_rom_and_boots(bench, guest, oracle, data, chip):
    board, build = oracle("esp32"), data / "esp/builds/hello_world_esp32"
    result = main_job(bench, guest, chip, board, build, "--until", "Hello world!")
    assert result.status == 0, result
    assert_flashed(board, build)


@pytest.mark.parametrize("chip", CHIPS)
def test_a_simulated_board_is_flashed_and_boots(bench, guest, sim, make_build, chip):
    board, build = sim("--wiring", "strict"), make_build()
    result = main_job(bench, guest, chip, board, build, "--until", "Hello world!")
    assert result.status == 0, result
    assert_flashed(board, build)


def test_a_console_attaches_to_a_running_board_without_resetting_it(bench, guest, sim, make_build):
    board = sim("--build", make_build(script="again:\nprint tick\nsleep 50ms\ngoto again\n"))
    adapter = bench.plug("cp210x", "1-1.2", to=board.port)
    result = guest.run(
        "hil-console", "--json", "--port", adapter.uri, "--until=tick", "--timeout=60s"
    )
    assert result.status == 0, result
    assert board.counters()["resets"] == 0


def test_a_consoles_wait_survives_re_enumeration(bench, guest, tmp_path):
    before = bench.plug("acm", "1-1.2", pid=0x4001)
    log = tmp_path / "console.log"
    job = guest.start(
        "hil-console",
        "--json",
        "--port",
        before.uri,
        "--log",
        log,
        "--until=ready",
        "--timeout=100s",
    )
    before.wait_until_opened()
    before.send(b"restarting\nrea")
    guest.wait_for(lambda: log.exists() and log.read_bytes().endswith(b"rea"), "the first bytes")
    bench.unplug(before)
    after = bench.plug("acm", "1-1.2")
    after.wait_until_opened()
    after.send(b"dy\nready\n")
    result = job.wait()
    assert result.status == 0, result
    assert log.read_bytes() == b"restarting\nready\nready\n"


def test_a_cable_pulled_in_mid_write_is_a_rig_error(bench, guest, sim, make_build):
    board = sim(paced=True)
    adapter = bench.plug("cp210x", "1-1.2", to=board.port)
    job = guest.start("hil-flash", "--json", "--port", adapter.uri, make_build("--size=1M"))
    guest.wait_for(lambda: not job.running or board.counters()["pages_programmed"], "the first page")
    bench.unplug(adapter)
    result = job.wait()
    assert (result.status, result.blame) == (75, "rig"), result
    assert board.counters()["pages_programmed"], result


def test_a_board_wired_straight_to_the_lines_runs_after_a_recorded_reset(
    bench, guest, sim, make_build
):
    board = sim("--wiring", "direct", "--en-rise", "20ms", "--build", make_build())
    adapter = bench.plug("cp210x", "1-1.2", to=board.port)
    result = guest.run(PROBE, f"{adapter.uri}?open_resets", "expect=Hello world!")
    assert (result.status, marks(result)) == (0, ["reset"])
    assert board.counters()["resets"] == 1
