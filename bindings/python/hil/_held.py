"""What a claim gives: leased boards, with their consoles and rails."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from . import _hil
from ._handle import Handle, log
from ._lease import LeaseHandle
from ._link import Link, StrPath
from ._settings import BoardSettings, BusSettings
from .errors import Error, RigError

if TYPE_CHECKING:
    import subprocess

    from typing_extensions import Unpack

    from ._job import FlashResult, JobOptions
    from .console import Console
    from .esp import FlashJob, Images
    from .power import Rail
    from .rig import Rig

_ABSENT_PATIENCE = 1


class _Held:
    """What a lease and each of its boards can do with the whole lease."""

    def __init__(self, rig: Rig, handle: LeaseHandle) -> None:
        self._rig = rig
        self._handle = handle
        with handle as lease:
            self.expiry = float(_hil.hil_lease_expiry(lease))
            """When the lease reaches its limit, as time.monotonic() counts."""
        self.evidence = handle.evidence
        """The run that it records into. How its `with` block ends is the verdict."""
        self._released = False

    @property
    def environment(self) -> dict[str, str]:
        """This process's environment, with what lets another one use the boards."""
        with self._handle as lease:
            lines = _hil.hil_lease_environment(lease).split("\n")[:-1]
        added = dict(line.split("=", 1) for line in lines)
        merged = {**os.environ, **added, "HIL_RIG": str(self._rig.path)}
        return {name: value for name, value in merged.items() if value or name not in added}

    def run(self, command: Sequence[StrPath], **options: Any) -> subprocess.CompletedProcess[Any]:
        """subprocess.run() under the lease, with HIL_BOARD, HIL_PORT and ESPPORT set.

        Call it before using a board's console or flash(), which keep its port open.
        """
        import subprocess

        return subprocess.run(
            command, env={**self.environment, **options.pop("env", {})}, **options
        )

    def release(self) -> None:
        """Closes the ports and ends the lease."""
        self._released = self._in_time()
        self._handle.close()

    def _in_time(self) -> bool:
        return self._released or time.monotonic() < self.expiry

    def _check(self) -> None:
        """Raises what has gone wrong unnoticed."""
        raise NotImplementedError

    def __exit__(self, kind: object, raised: BaseException | None, traceback: object) -> None:
        with self._handle.concluding(raised):
            if raised is None:
                self._check()
            self._released = self._in_time()
            if not self._released and (raised is None or isinstance(raised, Error)):
                error = Error("the lease reached its limit, and the job was cancelled")
                error.code = "cancelled"
                raise error from raised


class Lease(_Held):
    """Boards that were claimed together, in the order in which they were asked for."""

    def __init__(self, rig: Rig, handle: LeaseHandle) -> None:
        super().__init__(rig, handle)
        with handle as lease:
            self.boards = [Board(rig, handle, i) for i in range(_hil.hil_lease_count(lease))]

    def __enter__(self) -> Lease:
        return self

    def _check(self) -> None:
        for board in self.boards:
            board._check()

    def __iter__(self) -> Iterator[Board]:
        return iter(self.boards)

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, index: int) -> Board:
        return self.boards[index]


class Board(_Held):
    """A leased board. Its ports open when first used, so it can be claimed while it is off."""

    def __init__(self, rig: Rig, handle: LeaseHandle, index: int) -> None:
        super().__init__(rig, handle)
        with handle as lease:
            entry = _hil.hil_lease_board(lease, index)
            self.settings: BoardSettings = rig.boards[entry.name]
            self._idle_lines = entry.idle_lines
        self.name, self.chip, self.port = self.settings.name, self.settings.chip, self.settings.port
        self.log: StrPath | None = None
        """Where its output is appended, if set before a port is opened."""
        self._index = index
        self._links: dict[str, Link] = {}
        self._console: Console | None = None
        self._power: Rail | None = None

    def __enter__(self) -> Board:
        return self

    def __repr__(self) -> str:
        return f"<hil.Board {self.name} on {self.port}>"

    def flash(self, images: Images | FlashJob, **options: Unpack[JobOptions]) -> FlashResult:
        """As `hil.flash`, with the rig file's settings. `console` then stands at the new boot.

        The boot is checked here only if asked, with `until` for example.
        """
        return self._restart(images, options)

    def reset(self, **options: Unpack[JobOptions]) -> FlashResult:
        """As `flash`, but only restarts the board, by its EN line."""
        return self._restart(None, options)

    def _restart(self, images: Images | FlashJob | None, options: JobOptions) -> FlashResult:
        from ._job import FlashResult, Job, Target

        usual: JobOptions = {
            "chip": self.chip,
            "baud": self.settings.flash_baud,
            "sacrificial": self.settings.sacrificial,
            "check_boot": False,
        }
        job = Job(images, {**usual, **options})
        tap = self._link(self._console_port) if self.settings.console else None
        try:
            result = job.run_one(Target(self.name, self._link(self.port), tap))
        except Error as error:
            if isinstance(error.result, FlashResult):
                self._follow(error.result, job.elf)
            raise
        self._follow(result, job.elf)
        return result

    def _follow(self, result: FlashResult, elf: StrPath | None) -> None:
        if result.boot_offset is None:
            return
        # What the last job's firmware printed before the first flash is not this job's concern.
        console = self._watch_from(result.boot_offset)
        if elf:
            with contextlib.suppress(Error):  # faults are found without it too
                console.add_elf(elf)
        if result.error:
            console.dismiss()  # it is being raised

    def _watch_from(self, offset: int) -> Console:
        from .console import Console

        if self._console is None or (self._console._handle.closed and not self._handle.closed):
            self._console = Console(self._link(self._console_port), since=offset)
            if self.settings.console:
                self._console._flash_link = lambda: self._link(self.port)
        return self._console

    @property
    def console(self) -> Console:
        """Its console, or its tap. Leaving the `with` block raises a fault that no wait has met."""
        return self._watch_from(0)

    @property
    def power(self) -> Rail:
        """Its rail. The console proves a cycle, and does not take a power-on for a fault."""
        from .power import Rail

        if self._power is None or self._power._handle.closed:
            with self._handle as lease:
                rail = Handle(_hil.hil_lease_rail(lease, self._index), None, self._handle)
            settings = self.settings.rail
            assert settings
            self._power = Rail._over(
                rail, self._stream_if_there, settings.off_time, settings.banner
            )
        return self._power

    def _stream_if_there(self) -> Handle | None:
        """A board that is off may have no port, and must be switched on all the same."""
        try:
            return self._link(self._console_port, _ABSENT_PATIENCE).stream
        except RigError as error:
            log(_hil.HIL_LOG_INFO, f"{self.name}: switching with no console: {error}")
            return None

    def _check(self) -> None:
        if self._console and not self._console._handle.closed:
            self._console.check(unreported=True)

    def bus(self, name: str | None = None) -> BusSettings:
        """One of its buses, or its only one. This process may open that port."""
        with self._handle as lease:
            entry = _hil.hil_lease_board(lease, self._index)
            return self.settings.buses[_hil.hil_rig_find_bus(entry, name).name]

    @property
    def _console_port(self) -> str:
        return self.settings.console or self.port

    def _link(self, port: str, timeout: float = 10) -> Link:
        if port not in self._links or self._links[port].stream.closed:
            is_console = port == self._console_port
            self._links[port] = Link(
                port,
                baud=self.settings.baud if is_console else 115200,
                log=self.log if is_console else None,
                timeout=timeout,
                idle_lines=self._idle_lines if port == self.port else 0,
                lease=self._handle,
                board=self.name,
            )
        return self._links[port]
