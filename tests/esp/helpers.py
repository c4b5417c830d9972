"""Flash contents to start from and to expect, and ways to reach the loader."""

import random
import sysconfig
from pathlib import Path

from support.tools import tool

SECTOR = 4096
STUBS = Path(sysconfig.get_path("purelib"), "esptool/targets/stub_flasher")
LOADERS = {
    "rom": {"stub": False},
    "legacy stub": {"stub_dir": STUBS / "1"},
    "stub": {"stub_dir": STUBS / "2"},
}
_SKEWED = bytes(value % 37 for value in range(256))


def code(size, seed=1):
    """Bytes that compress about as well as firmware."""
    return random.Random(seed).randbytes(size).translate(_SKEWED)


def overlaid(flash, regions):
    result = bytearray(flash)
    for offset, data in regions.items():
        result[offset : offset + len(data)] = data
    return bytes(result)


def soil(board, size=1 << 20, seed=0):
    """Fills the start of a running board's flash with old contents, and gives all of it."""
    with board.flash.open("r+b") as flash:
        flash.write(random.Random(f"old {seed}").randbytes(size))
    return board.flash.read_bytes()


def assert_holds(board, expected):
    """Names the sectors that differ, where pytest would compare megabytes byte by byte."""
    found = board.flash.read_bytes()
    places = () if found == expected else range(0, len(expected), SECTOR)
    assert [hex(at) for at in places if found[at : at + SECTOR] != expected[at : at + SECTOR]] == []


def assert_untouched(board):
    counters = board.counters()
    assert (counters["sectors_erased"], counters["pages_programmed"]) == (0, 0)


def flash_tool(board, *words, **options):
    return tool("hil-flash", "--port", board.port, *words, **options)
