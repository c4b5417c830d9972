"""Command lines that were written for esptool, with only the program's name changed."""

import shlex

import pytest

from support.peers import ESPTOOL
from support.tools import run, tool

from .helpers import assert_holds, assert_untouched, flash_tool

FILES = (
    "0x0 bootloader/bootloader.bin 0x8000 partition_table/partition-table.bin "
    "0x10000 hello_world.bin"
)
LINES = {
    "ESP-IDF 4": "-p {port} -b 460800 --before default_reset --after hard_reset --chip esp32c3 "
    "write_flash --flash_mode dout --flash_size detect --flash_freq 40m " + FILES,
    "ESP-IDF 5": "--chip esp32c3 -p {port} -b 460800 --before=default_reset --after=hard_reset "
    "write_flash @flash_args",
    "ESP-IDF 6": "--chip esp32c3 -p {port} -b 460800 --before default-reset --after hard-reset "
    "--no-stub write-flash --flash-mode qio --flash-size 8MB --flash-freq 80m " + FILES,
    "Arduino": "--chip esp32c3 --port {port} --baud 921600 --before default-reset --after "
    "hard-reset write-flash -e -z --flash-mode keep --flash-freq keep --flash-size keep " + FILES,
    "PlatformIO": "--chip esp32c3 --port {port} --baud 460800 --before default_reset --after "
    "hard_reset write_flash -z -fm dio -ff 20m -fs 2MB " + FILES,
}


@pytest.mark.parametrize("origin", LINES)
def test_a_printed_command_line_leaves_the_flash_as_esptool_does(sim, make_build, origin):
    build = make_build("--size", "16K")
    ours, theirs = (sim("--flash-size", "8MB") for _ in range(2))
    for program, board in ((["hil-flash"], ours), (ESPTOOL, theirs)):
        result = run(*program, *shlex.split(LINES[origin].format(port=board.port)), cwd=build)
        assert result.status == 0, result
    assert_holds(ours, theirs.flash.read_bytes())


def test_a_rebuild_with_the_old_files_named_is_still_judged_by_the_chip(sim, make_build):
    """Arduino and ESP-IDF name the files of the last upload, which the board may not hold."""
    build, board = make_build("--size", "16K"), sim()
    old = [word for word in FILES.split() if word.endswith(".bin")]
    result = flash_tool(board, "write-flash", *FILES.split(), "--diff-with", *old, "-z", cwd=build)
    assert result.status == 0, result
    assert result.data["flash"]["bytes_skipped"] < result.data["flash"]["bytes_written"]
    assert flash_tool(board, "verify-flash", *FILES.split(), cwd=build).status == 0


@pytest.mark.parametrize(
    "names", [("ESPPORT", "ESPBAUD"), ("ESPTOOL_PORT", "ESPTOOL_BAUD")], ids=lambda names: names[0]
)
def test_the_port_and_rate_come_from_the_environment(sim, names):
    result = tool("hil-flash", "read_mac", env=dict(zip(names, (sim().port, 230400), strict=True)))
    assert result.data["baud"] == 230400


@pytest.mark.parametrize(
    "words",
    [
        "write-flash --encrypt 0x20000 {file}",
        "write-flash --spi-connection HSPI 0x20000 {file}",
        "--override-vddsdio 1.9V write-flash 0x20000 {file}",
        "--trace write-flash 0x20000 {file}",
        "--port-filter vid=0x303a write-flash 0x20000 {file}",
    ],
)
def test_an_option_that_is_not_implemented_is_refused_by_name(sim, file_of, words):
    board = sim()
    result = flash_tool(board, *words.format(file=file_of(b"data")).split())
    assert result.status == 2
    assert next(word for word in words.split() if word.startswith("--")) in result.summary
    assert_untouched(board)


def test_the_other_commands_take_both_spellings(sim, tmp_path):
    board, out = sim(), tmp_path / "out.bin"
    for words in (
        f"read_flash --no-progress 0 4k {out}",
        f"read-flash --flash-size detect 0x0 0x1000 {out}",
        f"verify_flash 0 {out}",
        "erase_region --force 0x1000 8k",
        "erase-region 0x3f0000 ALL",
        "-c ESP32-C3 flash_id",
        "--chip auto chip_id",
        "run",
    ):
        result = flash_tool(board, *words.split())
        assert result.status == 0, result
