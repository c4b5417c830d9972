"""Claim, flash, boot and release, over and over, hold no more at the end than at the start."""

import sys
from pathlib import Path

import pytest

from support.tools import ROOT, run

HERE = Path(__file__).parent
SIZES = [40, pytest.param(5000, marks=[pytest.mark.slow, pytest.mark.timeout(7200)])]


def held_after_each(count, sim, make_build, *command):
    """Columns of what the command prints after each cycle."""
    board, build = sim(), make_build("--size", "4K", script="print ready")
    result = run(*command, board.rig, build, timeout=7200)
    assert result.status == 0, result.stderr
    counters = board.counters()
    assert counters["app_starts"] >= count and counters["sectors_erased"] >= count
    rows = [list(map(int, line.split())) for line in result.stdout.splitlines()]
    assert len(rows) == count
    print("at a quarter:", rows[count // 4], "at the end:", rows[-1])
    return list(zip(*rows[count // 4 :], strict=True))


def growth(column):
    """Of its floor, from the first third to the last."""
    third = len(column) // 3
    return min(column[-third:]) - min(column[:third])


@pytest.mark.parametrize("count", SIZES)
def test_cycles_in_c_leave_descriptors_threads_and_memory_flat(count, sim, make_build):
    program = ROOT / "build/plain/tests/reliability/repeat"
    descriptors, threads, heap = held_after_each(count, sim, make_build, program, count, "flash")
    assert len(set(descriptors)) == 1 and set(threads) == {1}
    assert growth(heap) <= 400  # the C library's record of one more thread at once


@pytest.mark.parametrize("count", SIZES)
def test_cycles_in_python_leave_descriptors_threads_and_memory_flat(count, sim, make_build):
    command = [sys.executable, HERE / "repeat.py", count]
    descriptors, threads, objects, heap = held_after_each(count, sim, make_build, *command)
    assert len(set(descriptors)) == 1 and min(threads[-5:]) == 1
    assert growth(objects) <= 0
    assert growth(heap) < 256 << 10  # the allocator's caches count as in use
