"""What the clean-up, the health check and saving cost, on an instant simulated board.

The floor of a clean-up is its proven power cycle, which keeps the board off for 100 ms. It is timed
alone, under a lease and on an open port, so the rest of a claim is the difference.
Most of that is the rail staying off until 500 ms after the port was opened, so that a reset by its
lines cannot pass for a power-on.
"""

import subprocess
import tempfile
from pathlib import Path

import hil
from common import duration, median_seconds, table
from support.boards import Sim, make_build
from support.rigs import entry, write

RUNS = 15


def measure(path, build):
    rig = hil.Rig(path)

    def claim(**options):
        return median_seconds(lambda: rig.claim(**options).release(), RUNS)

    def command(*words):
        words = [*words[:2], "--rig", path, "--board", "a", *words[2:]]
        return median_seconds(lambda: subprocess.run(words, check=True, capture_output=True), RUNS)

    with rig.claim() as board:
        board.flash(build)
        cycle = median_seconds(board.power.cycle, RUNS)
        yield "The proven cycle alone", cycle
        yield "`board.reset()`, which saves first", median_seconds(board.reset, RUNS)
        yield "`board.save()` with nothing to save", median_seconds(board.save, RUNS)
    yield "`claim(prepare=False)`", claim(prepare=False)
    yield "`claim()`, beyond the cycle", claim() - cycle
    yield '`claim(check="quick")`, beyond the cycle', claim(check="quick") - cycle
    yield "`hil-rig run -- true`, beyond the cycle", command("hil-rig", "run", "--", "true") - cycle
    flash = ("hil-flash", build, "--settle", "0")
    yield "`hil-flash --no-clean`, unchanged image", command(*flash, "--no-clean")
    yield "`hil-flash`, beyond the cycle", command(*flash) - cycle
    yield "`hil-rig check`", command("hil-rig", "check")


def main():
    with tempfile.TemporaryDirectory() as name, Sim(Path(name, "flash.bin")) as board:
        build = make_build(Path(name, "build"))
        path = write(Path(name, "hil.yaml"), a=entry(board, rail=board.rail, known_good=build))
        rows = [(what, duration(seconds)) for what, seconds in measure(path, build)]
    table("Clean-up and health", ["Job", "Time"], rows)


if __name__ == "__main__":
    main()
