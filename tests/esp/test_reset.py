"""Getting into the loader and out of it."""

import pytest

import hil
from support.relay import Relay

from .helpers import SECTOR, code, flash_tool

HELLO = ["--until", "Hello world!", "--settle", "0"]


def line_changes(board):
    """Each is DTR then RTS."""
    return board.control("SIM:LINES?").split(",")


def test_each_wiring_fault_has_its_own_message(sim, make_build):
    chatter = make_build(script="again:\nprint tick\nsleep 20ms\ngoto again")
    causes = {
        "no-answer": "no bytes at all",
        "stuck-boot-pin": "booted from flash, so DTR is not pulling down the boot pin (GPIO9)",
        "no-reset": "RTS is not reaching EN",
        "dead-rx": "does not hear us",
    }
    for fault, cause in causes.items():
        board = sim("--build", chatter, "--fault", fault)
        result = flash_tool(board, chatter, "--connect-attempts", "2")
        assert (result.status, result.blame) == (75, "rig")
        assert cause in result.summary


@pytest.mark.parametrize("chip", ["esp8266", "esp32c2"])
def test_a_stuck_boot_pin_is_read_from_a_banner_at_74880_baud(sim, chip):
    board = sim("--crystal", "26", "--fault", "stuck-boot-pin", chip=chip)
    assert "boot pin" in flash_tool(board, "--connect-attempts", "1", "chip-id").summary


def test_a_port_lost_in_mid_write_is_the_rigs_fault(sim, make_build):
    result = flash_tool(sim("--fault", "lose-port-writing=30000"), make_build())
    assert (result.status, result.blame) == (75, "rig")
    assert "the port was lost" in result.summary
    assert result.data["flash"]["verified"] is False


@pytest.mark.slow
def test_a_port_that_stays_away_is_waited_for_once(sim):
    board = sim()
    with hil.Flasher(f"{board.port}?reconnect") as flasher:
        board.stop()
        with pytest.raises(hil.RigError, match="did not come back"):
            flasher.connect(timeout=9)


def test_a_deadline_ends_endless_attempts_with_what_they_showed(sim):
    board = sim("--fault", "stuck-boot-pin")
    with hil.Flasher(board.port, connect_attempts=0) as flasher:
        with pytest.raises(hil.RigError, match="boot pin"):
            flasher.connect(timeout=1)
        assert flasher.finish() is False


def test_both_lines_change_at_once_for_a_circuit_that_allows_no_gap(sim):
    board = sim("--wiring", "strict")
    assert flash_tool(board, "chip-id").status == 0
    assert line_changes(board)[-1] == "00"


def test_a_slow_reset_circuit_gets_the_long_timing(sim, make_build):
    result = flash_tool(sim("--en-rise", "350ms"), make_build(), *HELLO)
    assert result.status == 0, result
    assert "a long one" in result.data["flash"]["retries"][0]


def test_lines_wired_straight_to_the_chip_are_left_released(sim, make_build):
    board = sim("--wiring", "direct")
    assert flash_tool(board, make_build(), *HELLO).status == 0
    assert line_changes(board)[-1] == "00"


def test_opening_and_closing_a_flasher_does_not_reset_a_running_board(sim, make_build):
    board = sim("--build", make_build())
    with hil.Flasher(board.port):
        pass
    assert board.counters()["resets"] == 0
    assert "01" not in line_changes(board)


def test_a_chip_that_returns_to_download_mode_is_reset_by_its_watchdog(sim, make_build):
    board = sim("--fault", "stay-in-download", chip="esp32s3")
    result = flash_tool(board, make_build(chip="esp32s3"), *HELLO)
    assert result.status == 0, result
    assert "came up in download mode" in result.data["flash"]["retries"][-1]


@pytest.mark.parametrize("chip", ["esp32", "esp32s3"])
def test_a_chip_that_cannot_leave_download_mode_is_not_said_to_run(sim, file_of, chip):
    board = sim("--fault", "stuck-boot-pin=low", chip=chip)
    result = flash_tool(board, "write-flash", "0x20000", file_of(code(SECTOR)))
    assert result.status == 75
    assert "keeps coming up in download mode" in result.summary
    assert result.data["flash"]["verified"] is True


@pytest.mark.parametrize("pause", ["1ms", "700ms"])
def test_a_board_that_ignores_the_reset_cannot_pass_on_its_old_output(sim, make_build, pause):
    chatter = make_build(script=f"again:\nprint Hello world!\nsleep {pause}\ngoto again")
    result = flash_tool(sim("--build", chatter, "--fault", "no-reset"), "reset", *HELLO)
    assert result.status == 75, result


@pytest.mark.parametrize("circuit", [(), ("--en-rise", "300ms")])
def test_later_resets_boot_once_each_and_are_still_confirmed(sim, make_build, circuit):
    chatter = make_build(script="again:\nprint tick\nsleep 50ms\ngoto again")
    board = sim("--build", chatter, *circuit)
    with hil.Console(board.port) as console:
        for _ in range(3):
            console.reset()
            console.expect("tick")
        assert board.counters()["resets"] == 3
        board.control("SIM:FAULT no-reset")
        with pytest.raises(hil.RigError):
            console.reset()


def test_a_reset_with_no_banner_is_confirmed_through_the_loader(sim, make_build):
    class NoBanner(Relay):
        def to_host(self, data):
            return data.replace(b"boot:0x", b"       ")

    result = flash_tool(NoBanner(sim("--build", make_build()).port), "reset", *HELLO)
    assert result.status == 0, result


def test_a_chip_that_stays_in_its_loader_for_want_of_a_wire_is_not_the_firmwares_fault(
    sim, make_build
):
    board, build = sim("--start", "download", "--fault", "no-reset"), make_build()
    result = flash_tool(board, build, *HELLO)
    assert (result.status, result.data["flash"]["verified"]) == (75, True), result
    result = flash_tool(board, build, "--no-boot-check")
    assert result.status == 0, result
    assert "reset it by hand" in result.stderr


@pytest.mark.parametrize("after", ["no-reset-stub", "no-reset"])
def test_no_sync_is_sent_when_that_is_ruled_out(oracle, file_of, after):
    class Recorder(Relay):
        sent = b""

        def to_board(self, data):
            self.sent += data
            return data

    board = oracle("esp32c3")
    loader = ["--no-stub"] if after == "no-reset" else []
    assert flash_tool(board, *loader, "--after", after, "chip-id").status == 0
    relay = Recorder(board.port)
    line = ["--before", "no-reset-no-sync", "write-flash", "0x20000", file_of(b"data")]
    assert flash_tool(relay, *line).data["flash"]["verified"] is True
    assert b"\x07\x07\x12\x20" not in relay.sent


@pytest.mark.parametrize(
    ("chip", "after"),
    [
        ("esp32c3", "watchdog-reset"),
        ("esp32c6", "watchdog-reset"),
        ("esp8266", "soft-reset"),
    ],
)
def test_other_ways_out_of_the_loader_start_the_app(sim, make_build, chip, after):
    board = sim(chip=chip)
    result = flash_tool(board, "--after", after, make_build(chip=chip), *HELLO)
    assert result.status == 0, result


@pytest.mark.parametrize("after", ["no-reset", "no-reset-stub"])
def test_a_loader_that_was_left_running_is_used_without_a_reset(sim, file_of, after):
    board = sim()
    assert flash_tool(board, "--after", after, "chip-id").status == 0
    assert board.control("SIM:STATE?") in ("download", "stub")
    changes = line_changes(board).count("01")
    line = ["--before", "no-reset", "--after", after, "write-flash", "0x20000", file_of(b"data")]
    assert flash_tool(board, *line).data["flash"]["verified"] is True
    assert line_changes(board).count("01") == changes


def test_a_loader_left_at_the_raised_rate_is_found_without_a_reset(sim):
    board = sim()
    flasher = hil.Flasher(board.port)
    flasher.connect()
    flasher.close()
    with hil.Flasher(board.port, before="no-reset") as flasher:
        assert flasher.write({0x20000: b"data"}).baud == 921600


def test_a_port_without_lines_needs_the_chip_in_download_mode(sim):
    board = sim()
    with hil.Flasher(board.data["socket"], connect_attempts=1) as flasher:
        with pytest.raises(hil.RigError, match="no DTR or RTS"):
            flasher.connect()
        board.control("SIM:RESET DOWNLOAD")
        assert flasher.write({0x20000: b"data"}).verified
        assert flasher.finish() is False
