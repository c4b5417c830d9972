"""Each chip's row in the table, and its quirks, against the simulator."""

import pytest

import hil

from .helpers import SECTOR, assert_holds, assert_untouched, code, flash_tool, overlaid, soil

REVISIONS = {
    "esp8266": None,
    "esp32": "3.1",
    "esp32s2": "1.9",
    "esp32s3": "1.10",
    "esp32c2": "2.1",
    "esp32c3": "1.9",
    "esp32c5": "1.2",
    "esp32c6": "1.11",
    "esp32c61": "1.1",
    "esp32h2": "1.2",
    "esp32p4": "3.1",
}


def test_every_chip_has_a_case():
    assert {chip.name for chip in hil.chips()} == set(REVISIONS)


@pytest.mark.parametrize(("chip", "revision"), REVISIONS.items())
def test_a_build_is_flashed_and_the_chip_identified(sim, make_build, chip, revision):
    fuses = ["--revision", revision] if revision else []
    board = sim("--mac", "18:fe:34:a1:b2:c3", *fuses, chip=chip)
    old, plan = soil(board), hil.Plan(make_build(chip=chip))
    expected = overlaid(old, {region.offset: region.data for region in plan.regions()})
    for stub in (True, False)[: 1 if chip == "esp8266" else 2]:
        soil(board)
        with hil.Flasher(board.port, stub=stub, after="no-reset-stub") as flasher:
            report = flasher.write(plan)
        assert_holds(board, expected)
        assert (report.chip, report.mac, report.baud) == (chip, "18:fe:34:a1:b2:c3", 921600)
        assert report.loader == ("stub" if stub else "rom")
        if revision:
            assert "{}.{}".format(*divmod(report.revision, 100)) == revision


@pytest.mark.parametrize("stub", [True, False])
@pytest.mark.parametrize("chip", ["esp32", "esp32c2"])
def test_a_26_mhz_crystal_reaches_the_full_rate(sim, chip, stub):
    board = sim("--crystal", "26", chip=chip)
    with hil.Flasher(board.port, stub=stub) as flasher:
        report = flasher.write({0x20000: code(SECTOR)})
    assert (report.crystal_mhz, report.baud, report.verified) == (26, 921600, True)


def test_the_first_esp32c2_works_without_the_stub_that_it_cannot_run(sim):
    with hil.Flasher(sim("--revision", "0.0", chip="esp32c2").port) as flasher:
        assert flasher.connect().loader == "rom"


@pytest.mark.parametrize(("revision", "name"), [("1.0", "esp32p4-rev1"), ("3.0", "esp32p4")])
def test_each_esp32p4_generation_gets_its_own_stub(sim, revision, name):
    with hil.Flasher(sim("--revision", revision, chip="esp32p4").port) as flasher:
        assert flasher.connect().stub_path.endswith(f"/{name}.json")


def test_the_esp8266_rom_erases_exactly_what_is_written_and_cannot_verify(sim):
    board = sim(chip="esp8266")
    with hil.Flasher(board.port, stub=False) as flasher:
        for first, count in [(0, 2), (3, 3), (15, 2), (15, 3), (12, 7), (12, 8), (0, 17), (9, 40)]:
            regions = {0x20000 + first * SECTOR: code(count * SECTOR)}
            expected = overlaid(soil(board), regions)
            with pytest.raises(hil.Error, match="unverified") as failure:
                flasher.write(regions)
            assert (failure.value.blame, failure.value.result.complete) == ("unknown", True)
            assert_holds(board, expected)


@pytest.mark.parametrize(
    ("offset", "size"), [(0x20004, 3 * SECTOR), (0x20000, 2 * SECTOR + 4), (0x20000, SECTOR)]
)
def test_a_loader_that_cannot_read_refuses_to_lose_neighbours(sim, file_of, offset, size):
    board = sim(chip="esp8266")
    result = flash_tool(board, "--no-stub", "write-flash", offset, file_of(code(size)))
    assert result.status == 2
    assert_untouched(board)


@pytest.mark.parametrize("chip", ["esp32s3", "esp32c3", "esp32c6", "esp32h2", "esp32p4"])
def test_usb_serial_jtag_is_reset_and_its_watchdogs_stopped(sim, make_build, chip):
    board = sim("--wiring", "usb-jtag", "--usb-watchdog", "1s", chip=chip, paced=True)
    with hil.Flasher(board.port, before="usb-reset") as flasher:
        flasher.connect()
        resets = board.counters()["resets"]
        flasher.erase(0, 0x60000)  # takes more than the watchdog's second
        assert board.counters()["resets"] == resets
        flasher.write(make_build("--size", "4K", chip=chip))
    assert board.control("SIM:STATE?") in ("boot", "app")


def test_usb_serial_jtag_behind_a_network_needs_no_option(sim, make_build):
    board = sim("--wiring", "usb-jtag")
    for words in ([make_build()], ["reset"]):
        result = flash_tool(board, *words, "--until", "Hello world!", "--settle", "0")
        assert result.status == 0, result


@pytest.mark.parametrize("stub", [True, False])
def test_usb_otg_behind_a_network_gets_small_blocks(sim, stub):
    board = sim("--wiring", "usb-otg", chip="esp32s2")
    regions = {0x20000: code(10 * SECTOR)}
    expected = overlaid(soil(board), regions)
    with hil.Flasher(board.port, stub=stub) as flasher:
        flasher.write(regions)
    assert_holds(board, expected)


@pytest.mark.parametrize(
    ("chip", "stub", "reaches"),
    [("esp32s3", True, True), ("esp32s3", False, False), ("esp32c3", True, False)],
)
def test_flash_beyond_16_mb_is_written_only_where_addresses_do_not_wrap(sim, chip, stub, reaches):
    board = sim("--flash-size", "32MB", chip=chip)
    with hil.Flasher(board.port, stub=stub) as flasher:
        if reaches:
            flasher.write({17 << 20: b"high"})
            assert flasher.read(17 << 20, 5) == b"high\xff"
        else:
            with pytest.raises(hil.UsageError, match="beyond 16 MB"):
                flasher.write({17 << 20: b"high"})
