"""One leased board between tests: what it holds, and how it gets a fresh boot."""

from __future__ import annotations

import itertools
from pathlib import Path
from typing import TYPE_CHECKING

from .._job import FlashResult
from ..errors import Error, FirmwareError, RigError
from ..port import Port
from .needs import Needs, Simulation, Want

if TYPE_CHECKING:
    from ..board import JobOptions
    from ..console import Console
    from ..rig import Board
    from ..watch import Fault
    from .images import Images

# Long enough for an app to go on from its first line to the one with its ELF hash.
_IDENTITY_SECONDS = 0.1
# A build that has stayed silent so often in a row is not waited for again.
_BOOTS_TRIED = 2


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
        self._unseen = 0
        self._failures: list[tuple[Path | None, Error]] = []
        self._closed_faults: list[Fault] = []

    def serves(self, want: Want) -> bool:
        return want.simulation == self._simulation and not self.board._handle.closed

    def keeps_running(self, want: Want, needs: Needs) -> bool:
        """Whether such a test would take the board as it is."""
        return not (needs.reset or self._stale) and want.build in (None, self.build)

    @property
    def undisturbed(self) -> bool:
        """Whether no test has failed on it, or has had its rail or its loader, since its boot."""
        return not self._stale and self.board._power is None

    def prepare(self, want: Want, needs: Needs) -> None:
        """Leaves `console` at the start of a boot of the wanted build."""
        if self.keeps_running(want, needs):
            return
        self._stale = True
        same = [error for build, error in self._failures if build == want.build]
        if len(same) >= _BOOTS_TRIED:
            raise same[-1].with_traceback(None)
        try:
            self.restore_power()
            self._renew(want, needs)
        except Error as error:
            self.build = None  # finding the blame may have taken the known-good image
            self._failures += [] if error.blame == "rig" else [(want.build, error)]
            raise
        self._stale, self._failures = False, []

    def _refuse_stand_in(self) -> None:
        """A test with no build must not pass on the image that a health check has put there."""
        board = self.board
        checks = board._story()["checks"] if board.settings.known_good else ()
        if any(check["name"] == "flash" and check["outcome"] == "passed" for check in checks):
            error = RigError(
                f"{board.name}: a health check has replaced its firmware with the known-good "
                "image; flash it again, or name the build with --hil-build"
            )
            error.result = checks
            raise error

    def _renew(self, want: Want, needs: Needs) -> None:
        if not (want.build or self.build):
            self._refuse_stand_in()
        if want.build in (None, self.build):
            slot = _slot(self._boot(None, needs))
            if slot != self._slot and None not in (slot, self._slot):
                self.build = None  # an update has moved the app
        if want.build and want.build != self.build:
            self.build = None
            self._slot = _slot(self._boot(want.build, needs))
            self.build = want.build

    def restore_power(self) -> None:
        if self.board._power:
            self.board.power.restore()
            if self.board.power.status().on is not True:
                self.board.power.on()
            self.board._power = None

    def _boot(self, build: Path | None, needs: Needs) -> FlashResult:
        """Each boot gets a new console, so no test inherits another's signatures or faults."""
        board = self.board
        if board._console:
            board._console.close()
        self.console = None
        options: JobOptions = {"settle": _IDENTITY_SECONDS * bool(build)}
        options = options if needs.check_boot and (build or self._tells_its_boot()) else {}
        try:
            if build and "flash" in board.settings.commands:
                result = board.flash(build, **options)
            elif build:
                job = self._images.job(build, sacrificial=board.settings.sacrificial)
                result = board.flash(job, **options)
            else:
                result = board.reset(**options)
        except Error as error:
            if error.code != "fault" or not isinstance(error.result, FlashResult):
                raise
            # A crash is for the test to meet, which may expect it.
            result = error.result
            board.console.close()
            if not _shows_fault(board.console):
                raise  # it left only a core dump
        self._follow()
        return result

    def _tells_its_boot(self) -> bool:
        """Only an ESP that is reset by its lines has a boot that can be checked."""
        board = self.board
        is_esp = board.chip.startswith("esp") if board.chip else self.build is not None
        is_esp &= not board.settings.commands.keys() & {"flash", "reset"}
        return is_esp and Port._over(board._link(board.port)).info.has_lines

    def _follow(self) -> None:
        self.console, self.first_fault = self.board.console, 0
        self.start = self._unseen = self.board._boot_offset

    def watching(self) -> Console | None:
        """The open console, which is a new one if the port has been opened again."""
        newest = None if self.board._handle.closed else self.board._console
        if self.console and newest and newest is not self.console and not newest._handle.closed:
            self._closed_faults += self._unexpected()
            self._follow()
        return self.console if self.console and not self.console._handle.closed else None

    def _unexpected(self) -> list[Fault]:
        faults = self.console.faults if self.console else ()
        return [one for one in faults if one.index >= self.first_fault and not one.expected]

    def has_faults(self) -> bool:
        """Whether the present test has seen any, expected or not."""
        return bool(self.console and self.console.fault_count > self.first_fault)

    def check_closed(self) -> None:
        """Raises a crash that a console saw before it was closed, as with its port."""
        last = [] if self.watching() else self._unexpected()
        for fault in self._closed_faults + last:
            error = FirmwareError(f"{self.board.name}: {fault}")
            error.code, error._judged = "fault", True
            raise error

    def note_writes(self) -> None:
        """Forgets what the flash holds if the test has been in the loader."""
        console = self.watching()
        marks = console.port._newest_marks() if console else ()
        recent = itertools.takewhile(lambda mark: mark.offset > self._unseen, marks)
        if not console or any(mark.kind == "loader" for mark in recent):
            self.build = None

    def leave(self, *, failed: bool) -> None:
        """Ends a test's stretch of the console."""
        console = self.watching()
        self._closed_faults = []
        self._stale |= failed or not console or self.board._power is not None
        if console:
            self.start, self.first_fault = console.position, console.fault_count
            self._unseen = console.port.end


def _shows_fault(console: Console) -> bool:
    try:
        console.check()
    except Error:
        return True
    return False
