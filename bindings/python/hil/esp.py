"""Espressif's serial loader: write, verify, read and erase a board's flash.

`hil.flash` is the whole job, boot check included. This module has the single operations::

    with hil.Flasher("/dev/ttyUSB0") as flasher:
        print(flasher.connect().mac)
        flasher.write({0x10000: "app.bin"})
        nvs = flasher.read_partition("nvs")
"""

from __future__ import annotations

import contextlib
import json
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from . import _hil
from ._files import Bytes, FilePath, read_bytes
from ._handle import Handle, Wait, from_record, log
from ._link import Link
from .errors import Error, UsageError
from .formats import PartitionTable, Plan, _offset

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

__all__ = ["ChipInfo", "FlashJob", "FlashOptions", "FlashReport", "Flasher", "RegionReport"]

Images = Plan | FilePath | Mapping[int, FilePath | Bytes]
"""A plan, or what `hil.Plan` takes: a build folder, a merged image, or files by their offsets."""

# Every step has a time limit of its own, so a whole operation needs none.
_PATIENT = 24 * 3600.0


class FlashOptions(TypedDict, total=False):
    """The loader's keyword options. Names take esptool's spellings, and None is the default."""

    chip: str | None
    """Refuse any other chip."""
    baud: int | None
    """The rate to work at (921600). A link that fails at it steps down."""
    before: str | None
    """default-reset, usb-reset, no-reset or no-reset-no-sync."""
    after: str | None
    """hard-reset, soft-reset, watchdog-reset, no-reset or no-reset-stub."""
    flash_size: str | None
    """Such as "4MB", for a board that cannot tell its own."""
    connect_attempts: int | None
    reply_timeout: float | None
    stub: bool | None
    """False uses the ROM loader alone."""
    stub_dir: FilePath | None
    table_offset: int | None
    sacrificial: bool | None
    """Allow a build that burns eFuses when it first boots."""
    force: bool | None
    """Skip the image and security checks, but not the eFuse one."""
    erase_all: bool | None
    write_all: bool | None
    """Write equal sectors too."""
    compress: bool | None
    progress: Callable[[str, int, int], object] | None
    """Called with the phase, the bytes done and the total."""


def _own_stubs() -> Path | None:
    """This interpreter's esptool, which C cannot find in an environment that was not activated."""
    places = [] if os.environ.get("HIL_STUB_DIR") else sys.path
    folders = (Path(place, "esptool/targets/stub_flasher") for place in places if place)
    return next(filter(os.path.isdir, folders), None)


def make_config(options: FlashOptions) -> Handle:
    """A hil_esp_config. Make it a parent of whatever is made from it: it keeps the callbacks."""
    handle = Handle(_hil.hil_esp_config_new(), _hil.hil_esp_config_free)
    with handle as config:
        _hil.hil_esp_config_set_log(config, log)
        _hil.hil_esp_config_set_stub_dir(config, _own_stubs())
        for name, value in options.items():
            if name not in FlashOptions.__annotations__:
                raise TypeError(f"unexpected keyword argument {name!r}")
            try:
                if value is not None:
                    getattr(_hil, f"hil_esp_config_set_{name}")(config, handle.keep(value))
            except OverflowError:
                raise UsageError(f"{name}={value!r} is out of range") from None
    return handle


@dataclass(frozen=True)
class ChipInfo:
    """What a chip has told of itself. What is not known is None."""

    chip: str | None
    revision: int | None
    """Major * 100 + minor."""
    crystal_mhz: int | None
    mac: str | None
    chip_id: int | None
    flash_id: int | None
    flash_size: int | None
    secure_boot: bool
    flash_encryption: bool
    secure_download: bool
    loader: str | None
    """rom or stub."""
    stub_path: str | None
    baud: int | None


@dataclass(frozen=True)
class RegionReport:
    """What became of one file of a write or a verify."""

    name: str
    offset: int
    size: int
    bytes_written: int
    bytes_skipped: int
    verified: bool


@dataclass(frozen=True)
class FlashReport(ChipInfo):
    """A write or a verify. When one fails, its report is the exception's `result`."""

    bytes_written: int
    bytes_skipped: int
    bytes_sent: int
    complete: bool
    verified: bool
    """The chip's digests covered every byte."""
    retries: tuple[str, ...]
    regions: tuple[RegionReport, ...]
    seconds: Mapping[str, float]
    """Of connect, digest, write and total."""
    written_slot: str | None
    boot_slot: str | None
    other_slot_boots: bool
    """The board will not run the app that was written."""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> FlashReport:
        """From `data.flash` of `hil-flash --json`."""
        regions = tuple(from_record(RegionReport, region) for region in data["regions"])
        return from_record(cls, data, regions=regions, retries=tuple(data["retries"]))


def _plan(images: Images) -> Plan:
    return images if isinstance(images, Plan) else Plan(images)


def plan_of(images: Images | FlashJob) -> Plan:
    return images.plan if isinstance(images, FlashJob) else _plan(images)


class FlashJob:
    """Images that are checked and compressed once, for any number of boards and threads."""

    def __init__(self, images: Images, **options: Unpack[FlashOptions]) -> None:
        self.plan = _plan(images)
        with make_config(options) as config, self.plan._handle as plan:
            job = _hil.hil_esp_job_new(plan, config)
            self._handle = Handle(job, _hil.hil_esp_job_free, self.plan._handle)


class Flasher:
    """A session with the loader of the board on `port`. Each operation connects if need be.

    Leaving the `with` block does what `after` says, which by default restarts the board. The port
    is leased, waiting up to `wait` seconds for it. Each `timeout` is in seconds.
    """

    def __init__(
        self, port: FilePath | Link, *, wait: float = 0, **options: Unpack[FlashOptions]
    ) -> None:
        config = make_config(options)
        self._options = options
        self._turn = threading.Lock()
        self._in_loader = False
        self._link = port if isinstance(port, Link) else Link(port, wait=wait)
        self._owns_link = self._link is not port
        with self._link.stream as stream, config as settings:
            esp = _hil.hil_esp_new(stream, settings)
            self._handle = Handle(esp, _hil.hil_esp_free, self._link.stream, config)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, raised: BaseException | None, traceback: object) -> None:
        ending = self._link.concluding(raised) if self._owns_link else contextlib.nullcontext()
        with contextlib.closing(self), ending, contextlib.suppress(*([Error] if kind else [])):
            if self._in_loader and not self._handle.closed:
                self.finish()

    def close(self) -> None:
        """Frees the port and leaves the chip as it is."""
        self._handle.close()
        if self._owns_link:
            self._link.close()

    @contextlib.contextmanager
    def _session(self) -> Iterator[Any]:
        if not self._turn.acquire(blocking=False):
            raise UsageError("this Flasher is in the middle of another operation")
        try:
            with self._handle as esp:
                yield esp
        finally:
            self._turn.release()

    def _call(self, function: Any, *arguments: object, timeout: float) -> Any:
        with self._session() as esp, Wait(timeout, self._handle) as deadline:
            self._in_loader = True
            return function(esp, *arguments, deadline)

    def _reported(self, function: Any, *arguments: object, timeout: float) -> FlashReport:
        try:
            self._call(function, *arguments, timeout=timeout)
        except Error as error:
            with contextlib.suppress(UsageError):  # closed, or in use
                error.result = self._report()
            raise
        return self._report()

    def _written(self, function: Any, *arguments: object, timeout: float) -> FlashReport:
        try:
            return self._reported(function, *arguments, timeout=timeout)
        finally:
            with contextlib.suppress(UsageError), self._session() as esp:  # closed, or in use
                if _hil.hil_esp_get_report(esp).bytes_sent:
                    self._link._note_erase()

    def _erase(self, function: Any, *arguments: object, timeout: float) -> None:
        self._link._note_erase()
        self._call(function, *arguments, timeout=timeout)

    def _report(self) -> FlashReport:
        with self._session() as esp:
            return FlashReport.from_json(json.loads(_hil.hil_esp_report_to_json(esp)))

    def connect(self, *, timeout: float = _PATIENT) -> ChipInfo:
        """Resets the chip into its loader, unless it is there, and tells what it is."""
        self._call(_hil.hil_esp_connect, timeout=timeout)
        with self._session() as esp:
            return from_record(ChipInfo, json.loads(_hil.hil_esp_info_to_json(esp)))

    def write(self, images: Images | FlashJob, *, timeout: float = _PATIENT) -> FlashReport:
        """Writes the sectors that differ, and proves every byte by the chip's digests."""
        prepared = images if isinstance(images, FlashJob) else FlashJob(images, **self._options)
        with prepared._handle as job:
            return self._written(_hil.hil_esp_write, job, timeout=timeout)

    def verify(self, images: Images, *, timeout: float = _PATIENT) -> FlashReport:
        """Raises `hil.Error` unless the flash holds every byte."""
        with _plan(images)._handle as plan:
            return self._reported(_hil.hil_esp_verify, plan, timeout=timeout)

    def read(self, offset: int, size: int, *, timeout: float = _PATIENT) -> bytes:
        """The bytes in flash at `offset`."""
        return bytes(self._call(_hil.hil_esp_read, _offset(offset), _offset(size), timeout=timeout))

    def erase(self, offset: int, size: int, *, timeout: float = _PATIENT) -> None:
        """Erases whole 4 KiB sectors."""
        self._erase(_hil.hil_esp_erase, _offset(offset), _offset(size), timeout=timeout)

    def erase_chip(self, *, timeout: float = _PATIENT) -> None:
        """Erases the whole flash."""
        self._erase(_hil.hil_esp_erase_chip, timeout=timeout)

    def read_table(self, *, timeout: float = _PATIENT) -> PartitionTable:
        """The partition table on the board."""
        table = self._call(_hil.hil_esp_read_table, timeout=timeout)
        return PartitionTable._of(Handle(table, _hil.hil_partitions_free))

    def read_partition(self, name: str, *, timeout: float = _PATIENT) -> bytes:
        """The bytes of a partition, by its name in the board's table."""
        return bytes(self._call(_hil.hil_esp_read_partition, name, timeout=timeout))

    def write_partition(
        self, name: str, data: FilePath | Bytes, *, timeout: float = _PATIENT
    ) -> FlashReport:
        """Writes to the start of a partition, and keeps the rest of it."""
        return self._written(_hil.hil_esp_write_partition, name, read_bytes(data), timeout=timeout)

    def erase_partition(self, name: str, *, timeout: float = _PATIENT) -> None:
        """Erases a partition, by its name in the board's table."""
        self._erase(_hil.hil_esp_erase_partition, name, timeout=timeout)

    def finish(self, *, timeout: float = _PATIENT) -> bool:
        """Leaves the loader as `after` says, and tells whether the chip was restarted."""
        try:
            return bool(self._call(_hil.hil_esp_finish, timeout=timeout)[1])
        finally:
            self._in_loader = False
