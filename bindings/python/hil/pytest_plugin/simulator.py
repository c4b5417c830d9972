"""Simulated boards, made to order."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import os
import shutil
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

from ..errors import UsageError
from ..rig import Rig
from .needs import Simulation, Want

_USUAL_CHIP = "esp32c3"


def _program() -> str:
    # A wheel puts it beside this Python, whose environment need not have been activated.
    places = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    found = shutil.which("hil-sim", path=os.pathsep.join(places))
    if found is None:
        raise UsageError("--hil-sim needs the program hil-sim, which is not on the PATH")
    return found


@contextlib.contextmanager
def _running(*arguments: object) -> Iterator[dict[str, Any]]:
    """Runs hil-sim for the block, and gives the data of its first line."""
    command = [_program(), *map(str, arguments)]
    pipe = subprocess.PIPE
    # In a session of its own, it is spared the Ctrl-C that is meant for a test.
    with subprocess.Popen(
        command, stdout=pipe, stderr=pipe, text=True, start_new_session=True
    ) as process:
        try:
            line = process.stdout.readline() if process.stdout else ""
            if not (line and json.loads(line)["success"]):
                raise UsageError(process.communicate()[1].strip() or line or "hil-sim has died")
            yield json.loads(line)["data"]
        finally:
            process.kill()


class Simulator:
    """Has any chip and any tag. Each process of a parallel run has boards of its own."""

    def __init__(self, config: pytest.Config) -> None:
        self._pace = [] if config.option.hil_sim_paced else ["--instant"]
        self._folder = Path(tempfile.mkdtemp(prefix="hil-sim-"))
        config.add_cleanup(lambda: shutil.rmtree(self._folder))
        self._builds: dict[tuple[str, Path | None], Path] = {}

    def check(self, wants: Sequence[Want]) -> None:
        for simulation in (want.simulation for want in wants):
            if simulation.script and simulation.log:
                raise UsageError("give the simulator a script or a log, not both")
            given = simulation.script or simulation.log
            if given and not given.is_file():
                raise UsageError(f"{given}: no such file")

    def restate(self, wants: Sequence[Want]) -> Sequence[Want]:
        return [self._restate(want) for want in wants]

    def _restate(self, want: Want) -> Want:
        chip, build, simulation = want.chip or _USUAL_CHIP, want.build, want.simulation
        if not build and not simulation.log:
            # In an app, a script is just another image, and its crashes decode to its lines.
            build = self._build(chip, simulation.script)
            simulation = dataclasses.replace(simulation, script=None)
        return Want(chip=chip, build=build, simulation=simulation)

    def _build(self, chip: str, script: Path | None) -> Path:
        if (chip, script) not in self._builds:
            folder = self._folder / f"build{len(self._builds)}"
            behaviour = ["--script", script] if script else []
            with _running("make-build", folder, "--chip", chip, *behaviour):
                self._builds[chip, script] = folder
        return self._builds[chip, script]

    def _arguments(self, simulation: Simulation) -> Iterator[object]:
        yield from (*self._pace, "--max-seconds", 0, "--end-with-parent")
        yield from ("--script", simulation.script) if simulation.script else ()
        yield from ("--play", simulation.log) if simulation.log else ()
        yield from simulation.options

    @contextlib.contextmanager
    def open(self, wants: Sequence[Want]) -> Iterator[Rig]:
        with contextlib.ExitStack() as running:
            folder = Path(running.enter_context(tempfile.TemporaryDirectory(dir=self._folder)))
            worker = os.environ.get("PYTEST_XDIST_WORKER")
            boards = {}
            for index, want in enumerate(wants):
                name = "-".join(filter(None, ("sim", worker, str(index + 1) if index else None)))
                board = ["--chip", want.chip, "--flash", folder / f"{name}.bin"]
                data = running.enter_context(_running(*board, *self._arguments(want.simulation)))
                boards[name] = {key: data[key] for key in ("chip", "port", "rail")}
            (folder / "hil.yaml").write_text(json.dumps({"version": 1, "boards": boards}))
            rig = Rig(folder / "hil.yaml")
            for name in boards:
                # The mark of a board that goes offline would stay on its TCP port.
                rig.online(name)
                running.callback(rig.online, name)
            yield rig
