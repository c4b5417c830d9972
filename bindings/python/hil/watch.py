"""The crash watch: the faults and boots in a board's output."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass, field
from typing import Any

from . import _hil
from ._expect import Pattern, for_c
from ._handle import Handle, Wait, from_record
from ._link import StrPath
from .decode import Frame, frames_of
from .errors import UsageError

__all__ = ["Boot", "Fault", "Watch", "scan_log"]


def kinds_of(*names: str) -> int:
    kinds = 0
    for name in names:
        kinds |= _hil.hil_fault_kind_parse(name)
    return kinds


@dataclass(frozen=True)
class Fault:
    """One incident, however many lines report it. `str()` gives it for people."""

    index: int
    kind: str
    """Such as "panic", "assert", "task_wdt" or "brownout"."""
    blame: str
    line: int
    offset: int
    text: str
    """The line of its first signature."""
    before: str = field(repr=False)
    report: str = field(repr=False)
    expected: bool
    elf_sha256: str
    elf: str
    """Whether the ELF file is the app's: "match", "mismatch" or "unknown"."""
    frames: tuple[Frame, ...]
    coredump: bytes | None = field(repr=False)
    """What the board dumped on the UART, for `hil.read_coredump`."""
    _description: str = field(repr=False)

    def __str__(self) -> str:
        return self._description


@dataclass(frozen=True)
class Boot:
    """One start of the chip. What it has not printed is None."""

    index: int
    offset: int
    line: int
    requested: bool
    """The host reset or powered the board."""
    download: bool
    app_started: bool
    fell_back: bool
    """The bootloader passed over a slot that it could not boot."""
    reset_code: int | None
    reset_name: str | None
    reset_reason: str
    """The same on all chips: "power_on", "software", "deep_sleep", "watchdog" and so on."""
    chip: str | None
    partition_offset: int | None
    partition: str | None
    project: str | None
    version: str | None
    elf_sha256: str | None


class Watcher:
    """What a `Watch` and a `Console` share: signatures, ELF files, faults and boots."""

    def __init__(self, *, elf: StrPath | None = None) -> None:
        self._watch = Handle(_hil.hil_watch_new(), _hil.hil_watch_free)
        if elf is not None:
            self.add_elf(elf)

    def add_elf(self, path: StrPath) -> None:
        """Decodes frames with this file, unless the board prints another app's hash."""
        with self._watch as watch:
            _hil.hil_watch_add_elf(watch, path)

    def add_signature(self, pattern: Pattern, kind: str = "custom", *, exact: bool = False) -> None:
        """From now on, a line that holds this regex, or `exact` text, is a fault."""
        with self._watch as watch:
            _hil.hil_watch_add_signature(watch, kinds_of(kind), *for_c(pattern, exact=exact))

    def allow(self, pattern: Pattern, *, exact: bool = False) -> None:
        """From now on, a line that holds this regex, or `exact` text, starts no fault."""
        with self._watch as watch:
            _hil.hil_watch_allow(watch, *for_c(pattern, exact=exact))

    def annotate(self, line: bytes) -> str:
        """The functions and source lines of the code addresses in `line`."""
        with self._watch as watch:
            return str(_hil.hil_watch_annotate(watch, line))

    def _fault(self, index: int) -> Fault:
        with (
            self._watch as watch,
            Handle(_hil.hil_watch_get_fault(watch, index), _hil.hil_fault_free) as fault,
        ):
            try:
                dump = _hil.hil_watch_get_coredump(watch, fault.index)
            except UsageError:
                dump = None
            return from_record(
                Fault,
                fault,
                kind=_hil.hil_fault_kind_name(fault.kind),
                blame=_hil.hil_blame_name(fault.blame),
                elf=_hil.hil_elf_match_name(fault.elf),
                frames=frames_of(fault.backtrace),
                coredump=dump,
                _description=_hil.hil_fault_to_text(fault),
            )

    def _count(self, counter: Any) -> int:
        with self._watch as watch:
            return int(counter(watch))

    @property
    def fault_count(self) -> int:
        """How many there have been, expected ones included."""
        return self._count(_hil.hil_watch_fault_count)

    @property
    def faults(self) -> list[Fault]:
        """Expected ones included. Of over 1,024, the first 64 and the newest are kept."""
        found: list[Fault] = []
        count, index = self.fault_count, 0
        while index < count:
            found.append(self._fault(index))
            index = found[-1].index + 1
        return found

    def _boots(self, newest: int) -> list[Boot]:
        count = self._count(_hil.hil_watch_boot_count)
        with self._watch as watch:
            boots = [_hil.hil_watch_get_boot(watch, i) for i in range(count)[-newest:]]
        return [from_record(Boot, json.loads(_hil.hil_boot_to_json(boot))) for boot in boots]

    @property
    def boots(self) -> list[Boot]:
        """The newest 1,000."""
        return self._boots(1000)

    @property
    def boot(self) -> Boot | None:
        """The newest boot, if one has been seen."""
        return next(iter(self._boots(1)), None)

    @property
    def reboots(self) -> int:
        """How many boots the host did not ask for."""
        return self._count(_hil.hil_watch_reboot_count)

    def to_dict(self) -> dict[str, Any]:
        """What `hil-console scan --json` gives as its data."""
        with self._watch as watch:
            return dict(json.loads(_hil.hil_watch_to_json(watch)))


class Watch(Watcher):
    """Finds faults and boots in the bytes that it is fed."""

    def feed(self, data: bytes) -> None:
        """Gives it the next bytes of the log."""
        with self._watch as watch:
            _hil.hil_watch_feed(watch, data)

    def finish(self) -> None:
        """Ends the log: judges a last line that has no newline, and verdicts that were held."""
        with self._watch as watch:
            _hil.hil_watch_finish(watch)

    def scan(self, path: StrPath) -> None:
        """Feeds a whole file, and ends the log."""
        with self._watch as watch, Wait(math.inf, self._watch) as deadline:
            _hil.hil_watch_scan(watch, path, deadline)

    def check(self) -> None:
        """Raises the first fault that is not expected."""
        with self._watch as watch:
            _hil.hil_watch_check(watch)


def scan_log(path: StrPath, *, elf: StrPath | None = None) -> Watch:
    """Reads a saved log. The result has its `faults` and `boots`; `check()` raises a fault."""
    watch = Watch(elf=elf)
    watch.scan(path)
    return watch
