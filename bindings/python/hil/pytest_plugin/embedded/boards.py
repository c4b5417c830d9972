"""Gets a test's boards, in the state that pytest-embedded's options ask for."""

from __future__ import annotations

import contextlib
import dataclasses
import errno
import os
import time
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from ... import _hil
from ...console import Console
from ...errors import Error, RigError, UsageError
from ...esp import Flasher, FlashJob
from ...formats import Plan
from ...port import Port
from ...rig import Rig
from ..needs import Needs, Want, read_marked
from ..sources import RigFile
from . import wishes

if TYPE_CHECKING:
    from ..attempt import Attempt
    from ..run import Run
    from ..seat import Seat

_SERVER_SECONDS = 2
_USED: weakref.WeakSet[Console] = weakref.WeakSet()
_MACS: pytest.StashKey[dict[tuple[str, str | None], str | None]] = pytest.StashKey()


def rig_of(run: Run) -> Rig | None:
    """None if the boards do not come from a rig file."""
    return run._source.rig if isinstance(run._source, RigFile) else None


class Line:
    """A port that is no board of the rig."""

    def __init__(self, attempt: Attempt, options: wishes.Options) -> None:
        self.attempt, self.options = attempt, options
        self.port: str = options["port"]
        self.chip: str | None = None
        self.flashed = 0
        """How many files were put in flash for this test."""

    def open(self) -> Console:
        console = self._connect(int(self.options["baud"] or 115200))
        console._cases = self.attempt.cases
        self.attempt._scopes.enter_context(console)
        if faults := self.attempt.needs.faults:
            self.attempt._scopes.enter_context(console.allowing(*faults, since=0))
        return console

    def _connect(self, baud: int) -> Console:
        """Suites start a server just before, and rely on pytest-embedded being slower than it."""
        end = time.monotonic() + _SERVER_SECONDS
        while True:
            try:
                return Console(self.port, baud=baud)
            except RigError as error:
                if error.errno != errno.ECONNREFUSED or time.monotonic() > end:
                    raise
            time.sleep(0.05)

    def shut(self, console: Console) -> None:
        console.close()


class BoardLine(Line):
    def __init__(self, attempt: Attempt, options: wishes.Options, seat: Seat) -> None:
        super().__init__(attempt, options)
        self.seat, self.board = seat, seat.board
        self.port, self.chip = self.board._console_port, self.board.chip

    def open(self) -> Console:
        console = self.seat.console = self.board.console
        console._cases = self.attempt.cases
        if console in _USED:
            console.seek()  # what came in an earlier test satisfies no wait of this one
        _USED.add(console)
        return console

    def shut(self, console: Console) -> None:
        for _, link in self.board._links.values():
            link.close()
        self.board._let_go()

    @contextlib.contextmanager
    def flasher(self, *, force: bool = False) -> Iterator[Flasher]:
        """It leaves the chip in its loader."""
        settings = self.board.settings
        flasher = Flasher(
            self.board._link(self.board.port),
            chip=self.chip,
            baud=self._flash_baud or settings.flash_baud,
            sacrificial=settings.sacrificial,
            force=force or bool(self.options["esp_flash_force"]),
            after="no-reset",
        )
        self.seat.build, self.seat._stale = None, True
        with flasher:
            yield flasher

    @property
    def _flash_baud(self) -> int:
        return int(os.environ.get("ESPBAUD") or self.options["esptool_baud"] or 0)

    def _set_baud(self) -> None:
        baud = int(self.options["baud"] or self.board.settings.baud)
        with self.board._board() as board:
            _hil.hil_board_set_baud(board, baud)  # for when the port is opened again
        port = Port._over(self.board._link(self.port))
        if port.settings.baud != baud:
            port.set_baud(baud)

    def _take_as_it_is(self) -> None:
        """The `serial` service asks for no reset, so it needs no means of one."""
        if self.seat._stale and not (self.board.console.can_reset or self.board.settings.rail):
            self.board.console.dismiss()
            self.seat.console, self.seat._stale = self.board.console, False

    def write(self, flasher: Flasher, job: FlashJob) -> None:
        if self.options["erase_nvs"]:
            if not job.plan.table:
                raise UsageError("--erase-nvs needs a build that has a partition table")
            nvs = job.plan.table["nvs"]
            flasher.erase(nvs.offset, nvs.size)
        self.flashed = len(flasher.write(job).regions)

    def prepare(self, want: Want) -> None:
        """Does what a plain flash does not."""
        options, build = self.options, want.build
        is_new = build and build != self.seat.build
        if options["port_mac"]:
            self._check_mac(str(options["port_mac"]))
        self._set_baud()
        if "esp" not in wishes.services(options):
            self._take_as_it_is()
        forced = is_new and (options["esp_flash_force"] or self._flash_baud)
        if options["erase_all"] or (build and options["erase_nvs"]) or forced:
            with self.flasher() as flasher:
                job = build and FlashJob(build, **flasher._options)  # refused before any erase
                if options["erase_all"]:
                    flasher.erase_chip()
                if job:
                    self.write(flasher, job)
            self.seat.build = build
        elif build and is_new:
            self.flashed = len(Plan(build).regions())

    def mac(self) -> str | None:
        """It is read once in a run, for that takes the loader."""
        known = self.attempt.item.config.stash.setdefault(_MACS, {})
        key = self.board.name, self.chip
        if key not in known:
            held = self.seat.build
            with self.flasher() as flasher:
                known[key] = flasher.connect().mac
            self.seat.build = held
        return known[key]

    def _check_mac(self, wanted: str) -> None:
        if (found := self.mac()) != wanted.lower():
            raise UsageError(f"{self.board.name} has the MAC address {found}, not {wanted}")


def _with_mac(attempt: Attempt, options: wishes.Options, want: Want, rig: Rig) -> Want:
    """Narrows it to the board with that address, leasing in turn those that are not known yet."""
    wanted, known = str(options["port_mac"]).lower(), attempt.item.config.stash.get(_MACS, {})
    macs = {board.name: known.get((board.name, board.chip)) for board in rig.select(want.selector)}
    absent: RigError | None = None
    for name in sorted(macs, key=lambda name: macs[name] != wanted):
        narrowed = dataclasses.replace(want, selectors=(name,))
        try:
            if macs[name] is None:
                [(seat, _)] = attempt._run.bench.seats(Needs((narrowed,)))
                macs[name] = BoardLine(attempt, options, seat).mac()
        except RigError as error:
            absent = error  # it matters only if no other board is the one
        if macs[name] == wanted:
            return narrowed
    listed = "; ".join(f"{name} has the MAC address {mac}" for name, mac in macs.items())
    raise absent or UsageError(f"no board that fits is {wanted}: {listed}")


def _build_of(options: wishes.Options, app: Any) -> str | None:
    if not wishes.flashes(options):
        return None
    if not app.binary_path:
        raise UsageError(
            f"there is no build folder '{options['build_dir']}' in {app.app_path}; build the app, "
            "or give --app-path and --build-dir"
        )
    if getattr(app, "is_loadable_elf", False):
        raise UsageError("libhil does not load apps into RAM; run this without --hil- options")
    return str(app.binary_path)


def _completed(options: wishes.Options, app: Any, simulated: bool) -> wishes.Options:
    """A blank board is flashed whatever it is told, as pytest-embedded does after --erase-all."""
    skip = options["skip_autoflash"] and not (options["erase_all"] or simulated)
    target = options["target"] if options["target"] != "auto" else None
    known = target or (app.target if wishes.flashes(options) else None)
    return {**options, "skip_autoflash": skip, "target": known}


def take_boards(
    attempt: Attempt, given: Sequence[wishes.Options], apps: Sequence[Any]
) -> list[Line]:
    run = attempt._run
    rig = rig_of(run)
    builds = [_build_of(options, app) for options, app in zip(given, apps, strict=True)]
    simulated = bool(run.config.option.hil_sim)
    every = [_completed(options, app, simulated) for options, app in zip(given, apps, strict=True)]
    lines = [Line(attempt, options) for options in every]
    ours = [i for i, options in enumerate(every) if not wishes.is_foreign(options, rig)]
    if not ours:
        return lines
    asked = wishes.needs_of(
        [every[i] for i in ours], [builds[i] for i in ours], read_marked(attempt.item), rig
    )
    needs = run.images.complete(asked)
    if rig and not attempt._started:
        wants = [
            _with_mac(attempt, every[i], want, rig) if every[i]["port_mac"] else want
            for i, want in zip(ours, needs.boards, strict=True)
        ]
        needs = dataclasses.replace(needs, boards=tuple(wants))
    for i, (seat, want) in zip(ours, run.bench.seats(needs), strict=True):
        line = lines[i] = BoardLine(attempt, every[i], seat)
        if not attempt._started:
            line.prepare(want)
    attempt.start(needs)
    for i in ours:
        _add_unflashed_elf(lines[i], apps[i])
    return lines


def _add_unflashed_elf(line: Line, app: Any) -> None:
    if (
        line.options["skip_autoflash"]
        and isinstance(line, BoardLine)
        and getattr(app, "elf_file", 0)
    ):
        with contextlib.suppress(Error):  # faults are found without it too
            line.board.console.add_elf(Path(app.elf_file))
