"""A job that is killed leaves evidence that can be read, and a board that the next job can use."""

import os
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import hil
from support.boards import Sim, make_build
from support.polling import wait_until
from support.rigs import entry, status, write
from support.tools import tool

LANES = 4
JOB = """
import sys, hil
with hil.Rig(sys.argv[1]).claim(check="quick") as board:
    board.flash(sys.argv[2], until="ready", settle=0)
    with board.console.expecting("brownout"):
        board.power.dip(volts=2.2, seconds=0.1)
    board.console.expect_exact("ready")
    board.power.cycle()
    board.console.expect_exact("ready")
"""


class Lane:
    """One paced board, on which jobs are killed in turn."""

    def __init__(self, folder, board, images):
        self.folder, self.board, self.images = folder, board, images
        self.rig = write(folder / "hil.yaml", a=entry(board, erase=["nvs"]))

    def start(self, name, image):
        """Gives the job once it has its evidence, which is when it has its lease."""
        runs = self.folder / name
        command = [sys.executable, "-c", JOB, self.rig, image]
        job = subprocess.Popen(command, env={**os.environ, "HIL_EVIDENCE_DIR": str(runs)})

        def begun():  # the journal exists before its first event does
            return any(journal.stat().st_size for journal in runs.glob("*/events.jsonl"))

        wait_until(lambda: begun() or job.poll() is not None)
        return job, runs

    def length(self):
        job, _ = self.start("whole", self.images[1])
        began = time.monotonic()
        assert job.wait() == 0
        return time.monotonic() - began

    def kill_at(self, seed, length):
        job, runs = self.start(f"seed{seed}", self.images[0])
        time.sleep(random.Random(seed).uniform(0, 0.9) * length)
        job.send_signal(signal.SIGKILL)
        killed = job.wait() != 0
        left = self.board.control("SIM:STATE?")
        with hil.Report(runs) as report:
            assert report.state in ("killed", "finished"), seed
            assert report.state == "finished" or not report.passed, seed
            assert report.write_html().stat().st_size, seed
        result = tool(
            *("hil-flash", "--rig", self.rig, "--board", "a", self.images[1]),
            *("--until", "ready", "--settle", 0, "--retries", 0),
        )
        assert result.status == 0, (seed, result)
        assert float(self.board.control("MEAS:VOLT?")) == pytest.approx(3.3), seed
        return left if killed else "finished"


def run_lane(folder, seeds, images):
    folder.mkdir()
    with Sim(folder / "flash.bin", paced=True) as board:
        lane = Lane(folder, board, images)
        length = lane.length()
        states = [lane.kill_at(seed, length) for seed in seeds]
    assert status(lane.rig)["a"]["rig_errors"] == 0
    return states


@pytest.mark.parametrize("points", [12, pytest.param(100, marks=pytest.mark.slow)])
def test_a_job_killed_at_any_point_needs_no_help_afterwards(tmp_path, points):
    images = [
        make_build(
            tmp_path / f"build{seed}", "--seed", seed, "--size", "16K", script="print ready\n"
        )
        for seed in (1, 2)
    ]
    with ThreadPoolExecutor(LANES) as pool:
        lanes = [
            pool.submit(run_lane, tmp_path / f"lane{n}", range(n, points, LANES), images)
            for n in range(LANES)
        ]
    states = [state for lane in lanes for state in lane.result()]
    print({state: states.count(state) for state in set(states)})
    assert len(states) == points and set(states) - {"finished"}
