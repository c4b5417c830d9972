"""One run of the main job, over links that are open already."""

from __future__ import annotations

import contextlib
import json
import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, cast

from . import _hil
from ._expect import Patterns, as_tuple, for_c
from ._handle import Handle, Wait
from ._health import failure_for_c
from ._link import Link, StrPath
from .errors import Error, UsageError
from .esp import FlashJob, FlashOptions, FlashReport, Images, make_config
from .watch import Boot, Fault, Watch


class _BootOptions(TypedDict, total=False):
    until: Patterns | None
    """Text that must come; all of several, in any order. A compiled `re` pattern is a regex."""
    fail_on: Patterns | None
    """Text that must not come."""
    allow: Patterns | None
    """Text whose lines start no fault."""
    timeout: float | None
    """From the reset to the last awaited text (10 s)."""
    settle: float | None
    """How long to go on watching after it (0.5 s)."""
    elf: StrPath | None
    """Decode a crash with this file, in place of the build folder's."""


class JobOptions(FlashOptions, _BootOptions, total=False):
    """The keyword options of the main job: the loader's, and what a good boot looks like."""

    check_boot: bool
    """False only flashes, unless an option of the boot check is given."""


@dataclass(frozen=True)
class BootReport:
    """What the boot check saw."""

    success: bool
    seconds: float | None
    """From the reset to the last awaited text."""
    elf: str
    """The hash that the app printed, against the one flashed: match, mismatch or unknown."""
    faults: tuple[Fault, ...]
    boots: tuple[Boot, ...]


@dataclass(frozen=True)
class FlashResult:
    """One board's run. When it fails, this is the exception's `result`."""

    name: str
    summary: str
    error: Error | None
    flash: FlashReport | None
    """None if the board could not be opened, or was flashed by a command."""
    boot: BootReport | None
    """None if the boot was not looked at."""
    boot_offset: int | None
    """Where the new boot starts in the console's stream; None if the chip was not restarted."""


@dataclass(frozen=True)
class Target:
    name: str
    link: Link | Error


class Job:
    """All that can be refused with no board is refused in making one."""

    def __init__(
        self, images: Images | FlashJob | None, options: JobOptions, sacrificial: bool = False
    ) -> None:
        rest: dict[str, Any] = dict(options)
        boot = {name: rest.pop(name, None) for name in _BootOptions.__annotations__}
        asked = any(value is not None for value in boot.values())
        self._check = _make_check(**boot) if rest.pop("check_boot", True) or asked else None
        loader = cast(FlashOptions, rest)
        self._config = make_config(loader)
        if sacrificial:  # the board's own setting, which must not follow the job to another
            loader = {**loader, "sacrificial": True}
        self._images = images if isinstance(images, FlashJob | None) else FlashJob(images, **loader)
        built = self._images.plan.elf_path if self._images else None
        self.elf: StrPath | None = boot["elf"] or built

    def run_one(self, target: Target) -> FlashResult:
        try:
            return self.run([target])[0]
        except Error as error:
            if isinstance(error.result, list):
                (error.result,) = error.result
            raise

    def run(self, targets: Sequence[Target]) -> list[FlashResult]:
        with contextlib.ExitStack() as using:
            handles = [using.enter_context(contextlib.closing(self._start(t))) for t in targets]
            runs = tuple(using.enter_context(handle) for handle in handles)
            job = self._images and using.enter_context(self._images._handle)
            check = self._check and using.enter_context(self._check)
            try:
                with Wait(math.inf, *handles) as deadline:
                    _hil.hil_flash_run_all(runs, job, check, deadline)
            except Error as error:
                error.result = [_result(run) for run in runs]
                raise
            finally:
                for target, run in zip(targets, runs, strict=True):
                    esp = _hil.hil_flash_esp(run)
                    if (
                        isinstance(target.link, Link)
                        and esp
                        and _hil.hil_esp_get_report(esp).bytes_sent
                    ):
                        target.link._note_erase()
            return [_result(run) for run in runs]

    def run_leased(self, board: Any, run: Callable[[Any, Any], None]) -> FlashResult:
        """Has `run` do it with the job and the check, on a hil_board."""
        with contextlib.ExitStack() as using:
            _hil.hil_board_set_config(board, using.enter_context(self._config))
            using.callback(_hil.hil_board_set_config, board, None)
            job = self._images and using.enter_context(self._images._handle)
            try:
                run(job, self._check and using.enter_context(self._check))
            except Error as error:
                last = _hil.hil_board_last_flash(board)
                error.result = last and _result(last)
                raise
            return _result(_hil.hil_board_last_flash(board))

    def _start(self, target: Target) -> Handle:
        streams = [target.link.stream] if isinstance(target.link, Link) else []
        with self._config as config:
            made = _hil.hil_flash_new(target.name, config)
        handle = Handle(made, _hil.hil_flash_free, self._config, *streams)
        with handle as run:
            if isinstance(target.link, Error):
                _hil.hil_flash_abandon(run, *failure_for_c(target.link))
            else:
                with target.link.stream as stream:
                    _hil.hil_flash_attach(run, stream, None)
        return handle


class CommandJob(Job):
    """The same for a board with a flash command, which is given `path`."""

    def __init__(self, path: object, options: JobOptions) -> None:
        if not isinstance(path, str | os.PathLike):
            raise UsageError("a board with a flash command takes the path of one file or folder")
        if unused := options.keys() & FlashOptions.__annotations__.keys():
            raise UsageError(
                f"`{min(unused)}` is an option of the ESP loader, not of a flash command"
            )
        super().__init__(None, options)
        self.path = os.fspath(path)
        self.elf = self.elf or (self.path if self.path.endswith(".elf") else None)


def _make_check(
    timeout: float | None, settle: float | None, elf: StrPath | None, **patterns: Patterns | None
) -> Handle:
    handle = Handle(_hil.hil_boot_check_new(), _hil.hil_boot_check_free)
    with handle as check:
        for role, given in patterns.items():
            for pattern in () if given is None else as_tuple(given):
                getattr(_hil, f"hil_boot_check_{role}")(check, *for_c(pattern, exact=True))
        if timeout is not None:
            _hil.hil_boot_check_set_timeout(check, timeout)
        if settle is not None:
            _hil.hil_boot_check_set_settle(check, settle)
        _hil.hil_boot_check_set_elf(check, elf)
    return handle


def _result(run: Any) -> FlashResult:
    record = _hil.hil_flash_get_result(run)
    esp = _hil.hil_flash_esp(run)
    report = esp and FlashReport.from_json(json.loads(_hil.hil_esp_report_to_json(esp)))
    error = record.flash_error or record.boot_error
    offset = record.boot_offset if record.restarted else None
    return FlashResult(
        record.name, record.summary, error, report, _boot_report(run, record), offset
    )


def _boot_report(run: Any, record: Any) -> BootReport | None:
    seen = _hil.hil_flash_watch(run)
    if seen is None:
        return None
    watch = Watch.__new__(Watch)
    with contextlib.closing(Handle(seen, None)) as watch._watch:
        elf = _hil.hil_elf_match_name(record.elf)
        seconds = record.boot_time or None
        return BootReport(record.booted, seconds, elf, tuple(watch.faults), tuple(watch.boots))
