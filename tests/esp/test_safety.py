"""What is refused, always before anything is erased."""

import random

import pytest

from .helpers import SECTOR, assert_holds, assert_untouched, code, flash_tool, overlaid, soil


def assert_refused(board, words, *texts):
    result = flash_tool(board, *words)
    assert (result.status, result.blame) == (2, "usage"), result
    for text in texts:
        assert text in result.summary
    assert_untouched(board)


def test_a_build_for_another_chip_is_refused_and_the_old_app_restarted(sim, make_build):
    board = sim("--build", make_build())
    assert_refused(board, [make_build(chip="esp32s3")], "ESP32-S3", "ESP32-C3")
    assert_refused(board, ["--chip", "esp32", "erase-flash"], "ESP32-C3")
    assert_refused(board, ["--after", "soft-reset", "erase-flash"], "only the ESP8266")
    assert board.control("SIM:STATE?") in ("boot", "app")


def test_an_image_for_a_later_revision_needs_force(sim, data):
    line = ["write-flash", "0x10000", data / "esp/images/odd/esp32c3_header_min_rev.bin"]
    board = sim("--revision", "0.2")
    assert_refused(
        board,
        ["write-flash", "0x10000", data / "esp/images/esp32c3/hello_world.bin"],
        "this one is v0.2",
    )
    assert flash_tool(board, *line, "--force").status == 0


def test_an_image_beyond_the_real_flash_is_refused_with_both_sizes(sim, file_of):
    line = ["write-flash", "--flash-size", "4MB", "0x10000", file_of(code(3 << 20))]
    assert_refused(sim("--flash-size", "1MB"), line, "4MB", "1MB")


@pytest.mark.parametrize(
    "line", [["read-flash", "0x3ff000", "0x1001", "out"], ["erase-region", "0x400000", "0x1000"]]
)
def test_a_range_beyond_the_flash_is_refused(sim, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_refused(sim(), line, "beyond the flash")


@pytest.mark.parametrize("place", [("0x1001", "0x1000"), ("0x1000", "0x800"), ("0x1000", "0")])
def test_erasing_takes_whole_sectors_only(sim, place):
    assert_refused(sim(), ["erase-region", *place], "multiples of 0x1000")


def test_a_bootloader_at_another_chips_offset_is_refused(sim, make_build):
    bootloader = make_build(chip="esp32c5") / "bootloader/bootloader.bin"
    assert_refused(sim(chip="esp32c5"), ["write-flash", "0", bootloader], "belongs at 0x2000")


def test_bytes_that_only_start_like_a_bootloader_are_written_as_they_are(sim, file_of):
    board, data = sim(), b"\xe9" + random.Random(6).randbytes(2 * SECTOR)
    expected = overlaid(soil(board), {0: data})
    line = ["write-flash", "--flash-mode", "dout", "--flash-size", "detect", "0", file_of(data)]
    assert flash_tool(board, *line).status == 0
    assert_holds(board, expected)


def test_bad_files_are_refused(sim, make_build, file_of):
    board, app = sim(), make_build() / "hello_world.bin"
    assert_refused(board, ["write-flash", "0x10000", "missing.bin"], "missing.bin")
    assert_refused(board, ["write-flash", "0x10000", file_of(app.read_bytes()[:-100])], "truncated")
    assert_refused(board, ["write-flash", "0x10000", app, "0x11000", app], "overlaps")
    assert_refused(board, ["write-flash", "0x10000", file_of(b"")], "empty")


def test_a_boot_check_that_cannot_be_made_is_refused(sim, make_build):
    board, build = sim("--start", "download"), make_build()
    assert_refused(board, [build, "--after", "no-reset"], "boot cannot be checked")
    board.port = board.data["socket"]
    assert_refused(board, [build], "DTR and RTS")


def test_a_build_that_burns_efuses_needs_a_sacrificial_board(sim, data):
    board, build = sim(chip="esp32"), data / "esp/builds/flash_enc_esp32"
    assert_refused(board, [build, "--force"], "--sacrificial")
    assert flash_tool(board, build, "--sacrificial", "--no-boot-check").status == 0


def test_an_app_too_large_for_the_boards_own_table_is_refused(sim, make_build):
    app = make_build("--size", "1100K") / "hello_world.bin"
    assert_refused(sim("--build", make_build()), ["write-flash", "0x10000", app], "'factory'")


@pytest.mark.parametrize("fuse", ["--secure-boot", "--flash-encryption"])
@pytest.mark.parametrize("chip", ["esp32", "esp32s2", "esp32c6"])
def test_a_locked_board_is_changed_only_by_force(sim, file_of, chip, fuse):
    board, line = sim(fuse, chip=chip), ["write-flash", "0x20000", file_of(code(SECTOR))]
    for words in (line, ["erase-flash"]):
        assert_refused(board, words, fuse[2:].replace("-", " "))
    assert flash_tool(board, *line, "--force").status == 0


def test_secure_download_mode_says_what_it_cannot_do(sim, tmp_path):
    board = sim("--secure-download")
    assert flash_tool(board, "chip-id").data["secure_download"] is True
    assert_refused(board, ["read-flash", "0", "16", tmp_path / "out"], "secure download mode")
    assert_refused(board, ["erase-partition", "nvs"], "secure download mode")
