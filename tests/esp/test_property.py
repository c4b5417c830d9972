"""Whatever the old contents, images, offsets, noise and kills: the right flash, or an error.

HIL_FLASH_SEEDS=N runs more seeds.
"""

import os
import random
import re

import pytest

import hil

from .helpers import LOADERS, SECTOR, assert_holds, code, overlaid, soil

SPACE = 0x60000


def random_regions(rng, old):
    regions, offset = {}, 0x20000
    for _ in range(rng.randint(1, 3)):
        offset += rng.choice([0, rng.randrange(64), rng.randrange(20000)])
        offset += rng.choice([0, -offset % SECTOR])
        size = rng.choice([rng.randint(1, 64), SECTOR * rng.randint(1, 9), rng.randint(1, 50000)])
        edits = {rng.randrange(size): b"?" for _ in range(rng.randrange(4))}
        nearly_old = overlaid(old[offset : offset + size], edits)
        kinds = [nearly_old, nearly_old, rng.randbytes(size), code(size, offset), b"\xff" * size]
        regions[offset] = rng.choice(kinds)
        offset += size
    return regions


def random_fault(rng):
    return rng.choice(
        [
            f"noise={rng.choice([0.00002, 0.00005, 0.0002])}",
            f"noise={rng.choice([0.0001, 0.001])},dir=out",
            f"drop-reply={rng.randint(1, 60)}",
            f"stray-byte={rng.randint(1, 60)},byte={rng.choice([0x78, 0xC0, 0xDB])}",
            f"power-cut={rng.randint(1, 20000)}",
            f"lose-port={rng.randint(100, 20000)},for=0",  # to the board, the same as a kill
        ]
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("HIL_FLASH_SEEDS", "24"))))
def test_a_write_never_succeeds_falsely_and_the_next_one_mends_it(sim, seed):
    rng = random.Random(seed)
    chip = rng.choice(["esp32", "esp32c3", "esp32s3"])
    board = sim("--seed", seed + 1, "--flash-size", "512KB", chip=chip)
    options = {**LOADERS[rng.choice(list(LOADERS))], "compress": rng.random() < 0.8}
    old = soil(board, rng.choice([0, 0x28000, SPACE]), seed)
    regions = random_regions(rng, old)
    expected = overlaid(old, regions)
    for _ in range(rng.randint(1, 2)):
        board.control(f"SIM:FAULT {random_fault(rng)}")

    try:
        flasher = hil.Flasher(board.port, reply_timeout=0.1, **options)
        try:
            report = flasher.write(regions)
        finally:
            flasher.close()
    except hil.RigError as error:
        assert not (error.result and error.result.verified)
        board.control("SIM:CLEAR")
        left = board.flash.read_bytes()
        if claim := re.search(r"from (\w+) to (\w+) changed", str(error)):
            place = slice(int(claim[1], 16), int(claim[2], 16))
            assert left[place] != old[place]
        with hil.Flasher(board.port, **options) as flasher:
            report = flasher.write(regions)
        # Only noise can send an erase astray, and the error has said so.
        if "noise" in str(error):
            expected = overlaid(board.flash.read_bytes(), regions)
    assert report.verified
    assert report.bytes_written + report.bytes_skipped == sum(map(len, regions.values()))
    assert_holds(board, expected)
