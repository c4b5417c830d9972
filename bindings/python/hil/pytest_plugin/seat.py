"""One leased board between tests: what it holds, and how it gets a fresh boot."""

from __future__ import annotations

import contextlib
import itertools
from pathlib import Path
from typing import TYPE_CHECKING

from .._job import FlashResult
from ..errors import Error
from .needs import Needs, Simulation, Want

if TYPE_CHECKING:
    from ..board import JobOptions
    from ..console import Console
    from ..rig import Board
    from .images import Images

# Long enough for an app to go on from its first line to the one with its ELF hash.
_IDENTITY_SECONDS = 0.1


def _slot(result: FlashResult) -> int | None:
    return result.boot.boots[0].partition_offset if result.boot and result.boot.boots else None


class Seat:
    def __init__(self, board: Board, simulation: Simulation, images: Images) -> None:
        self.board = board
        self.build: Path | None = None
        """What its flash is known to hold."""
        self.console: Console | None = None
        self.start = 0
        """Where the present test's output starts."""
        self.first_fault = 0
        self._simulation, self._images = simulation, images
        self._slot: int | None = None
        self._stale = True

    def serves(self, want: Want) -> bool:
        return want.simulation == self._simulation and not self.board._handle.closed

    def keeps_running(self, want: Want, needs: Needs) -> bool:
        """Whether such a test would take the board as it is."""
        return not (needs.reset or self._stale) and want.build in (None, self.build)

    def prepare(self, want: Want, needs: Needs) -> None:
        """Leaves `console` at the start of a boot of the wanted build."""
        if self.keeps_running(want, needs):
            return
        self._stale = True
        self._restore_power()
        if want.build in (None, self.build):
            slot = _slot(self._boot(None, needs))
            if slot != self._slot and None not in (slot, self._slot):
                self.build = None  # an update has moved the app
        if want.build and want.build != self.build:
            self.build = None
            self._slot = _slot(self._boot(want.build, needs))
            self.build = want.build
        self._stale = False

    def _restore_power(self) -> None:
        if self.board._power:
            self.board.power.restore()
            if self.board.power.status().on is not True:
                self.board.power.on()
            self.board._power = None

    def _boot(self, build: Path | None, needs: Needs) -> FlashResult:
        """Each boot gets a new console, so no test inherits another's signatures or faults."""
        board = self.board
        if self.console:
            self.console.close()
        self.console, self.first_fault = None, 0
        image = build or self.build
        job = image and self._images.job(image, sacrificial=board.settings.sacrificial)
        options: JobOptions = {"settle": _IDENTITY_SECONDS * bool(build)}
        options = options if needs.check_boot else {}
        try:
            result = board.flash(job, **options) if job and build else board.reset(**options)
        except Error as error:
            if not isinstance(error.result, FlashResult) or error.result.boot_offset is None:
                raise
            result = error.result
            # A crash is the test's to meet, which may expect it.
            board.console.close()
            self._watch(result, job.plan.elf_path if job else None)
            if error.code != "fault":
                raise
        else:
            self._watch(result, job.plan.elf_path if job and not build else None)
        return result

    def _watch(self, result: FlashResult, elf: Path | None) -> None:
        self.start = result.boot_offset or 0
        self.console = self.board.console
        if elf:
            with contextlib.suppress(Error):  # faults are found without it too
                self.console.add_elf(elf)

    def leave(self, *, failed: bool) -> None:
        """Notes what a test has done to the board."""
        console = self.console
        if console is None or console._handle.closed:
            self.build, self._stale = None, True
            return
        marks = itertools.takewhile(
            lambda mark: mark.offset > self.start, console.port._newest_marks()
        )
        if any(mark.kind == "loader" for mark in marks):
            self.build = None
        self._stale |= failed or self.board._power is not None
        self.start, self.first_fault = console.position, console.fault_count
