"""One pytest-embedded suite, as it is and with `--hil-rig`, on the same simulated board.

Each test writes a line and awaits the answer. Times are of the whole pytest process.

- Resets off: the `serial` service on an instant board. Both sides use the same pty, which socat
  joins to the board, so pyserial's network clients play no part.
- Defaults: the `esp,idf` services on a paced board that starts blank, with a 1 MiB app. Each test
  first awaits the app's ready line. A reset needs RFC 2217, whose pyserial client adds waits that a
  local tty lacks, so pytest-embedded is timed with and without them. The goal is judged without.

The paced goal is for 200 tests, which take minutes: `--full` runs them. By default that row has 20,
where the one flash weighs more, and the row with pyserial's waits is left out.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import duration, process_cost, ratio, table
from support.boards import Sim, make_build
from support.peers import PROMPT_PYTEST

# pytest-embedded misses what a board prints right after it was flashed.
APP = """
if $nvs.booted == "" sleep 500ms
if $nvs.booted == "" set nvs.booted yes
print ready
prompt:
read line
print pong $line
goto prompt
"""
SUITE = """
import pytest

@pytest.mark.parametrize("number", range({count}))
def test_answer(dut, number):
    {start}
    dut.write(str(number))
    assert int(dut.expect(r"pong (\\d+)\\r\\n").group(1)) == number
"""
HEADER = ["Tests", "pytest-embedded's port", "pytest-embedded", "libhil", "Ratio", "Goal"]


def run(folder, count, start, *options):
    (folder / "test_it.py").write_text(SUITE.format(count=count, start=start))
    logs = [f"--root-logdir={folder}", f"--cache-dir={folder}"]
    cost = process_cost("pytest", "-q", "-pno:cacheprovider", *logs, *options, cwd=folder)
    assert f"{count} passed" in cost.stdout, cost.stdout
    return cost.seconds


def row(count, port, theirs, ours, goal):
    times = [duration(theirs), duration(ours), ratio(theirs, ours)]
    return [count, port, *times, goal if count == 200 else ""]


def without_resets(folder):
    pty = folder / "pty"
    with Sim(folder / "instant.bin", "--build", folder / "build") as board:
        address = board.data["socket"].removeprefix("socket://")
        with subprocess.Popen(
            ["socat", f"pty,rawer,link={pty}", f"tcp:{address},nodelay"]
        ) as socat:
            try:
                time.sleep(1)
                rig = {"version": 1, "boards": {"sim": {"port": str(pty)}}}
                (folder / "pty.yaml").write_text(json.dumps(rig))
                options = ["--embedded-services=serial", f"--port={pty}"]
                ours = run(folder, 200, "", *options, "--hil-rig=pty.yaml")
                theirs = run(folder, 200, "", *options)
            finally:
                socat.terminate()
    table("Resets off, instant board", HEADER, [row(200, "pty", theirs, ours, "20x")])


def with_defaults(folder, counts):
    def timed(count, side):
        (folder / "paced.bin").unlink(missing_ok=True)
        with Sim(folder / "paced.bin", paced=True) as board:
            options = ["--embedded-services=esp,idf", f"--port={board.port}", *side(board)]
            return run(folder, count, "dut.expect('ready')", *options)

    rows = []
    peers = (("RFC 2217 without pyserial's waits", PROMPT_PYTEST, "2x"), ("RFC 2217", [], ""))
    for count, (port, options, goal) in zip(counts, peers, strict=False):
        ours = timed(count, lambda board: [f"--hil-rig={board.rig}"])
        rows.append(row(count, port, timed(count, lambda _, given=options: given), ours, goal))
    table("Defaults, paced board, flashing included", HEADER, rows)


def main():
    os.environ.pop("ESPPORT", None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_build(folder / "build", "--size", "1M", script=APP)
        (folder / "pytest.ini").write_text("[pytest]\n")
        run(folder, 1, "return", "--embedded-services=esp,idf", "--hil-sim")  # compiles the modules
        without_resets(folder)
        with_defaults(folder, (200, 200) if "--full" in sys.argv else (20,))


if __name__ == "__main__":
    main()
