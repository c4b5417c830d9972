"""Boards by name: the rig file that describes them, and the leases that share them out.

```python
with hil.Rig("hil.yaml").claim(chip="esp32s3", wait=600) as board:
    board.flash("build")
    board.console.expect("ready")
```
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _hil
from ._handle import Handle, Wait
from ._lease import acquire
from ._link import Link, StrPath
from ._settings import BoardSettings, BusSettings, InstrumentSettings, RailSettings, read_settings
from ._status import PATIENCE, BoardStatus, Job, Offline, RigStatus, read_status
from .errors import Error

if TYPE_CHECKING:
    import subprocess

    from .console import Console
    from .power import Rail

__all__ = [
    "Board",
    "BoardSettings",
    "BoardStatus",
    "BusSettings",
    "InstrumentSettings",
    "Job",
    "Lease",
    "Offline",
    "RailSettings",
    "Rig",
    "RigStatus",
]

_PREPARE_PATIENCE = 30


class Rig:
    """A rig file: `path`, or else $HIL_RIG, or else hil.yaml. Loading it touches no device."""

    def __init__(self, path: StrPath | None = None) -> None:
        self._handle = Handle(_hil.hil_rig_load(path), _hil.hil_rig_free)
        with self._handle as rig:
            self.path = Path(_hil.hil_rig_path(rig))
            entries = (_hil.hil_rig_board_at(rig, i) for i in range(_hil.hil_rig_board_count(rig)))
            self.boards = {entry.name: read_settings(entry) for entry in entries}
            """The boards' settings by name, in the file's order."""

    def __repr__(self) -> str:
        return f"hil.Rig({str(self.path)!r})"

    @staticmethod
    def draft() -> str:
        """The text of a rig file with a board for each USB serial port that is plugged in."""
        return str(_hil.hil_rig_draft())

    def select(self, selector: str) -> list[BoardSettings]:
        """The boards that a selector such as "chip=esp32c3,tag=rs485" picks."""
        with self._handle as rig:
            return [
                board
                for index, board in enumerate(self.boards.values())
                if _hil.hil_rig_board_matches(_hil.hil_rig_board_at(rig, index), selector)
            ]

    def claim(
        self,
        name: str | None = None,
        *,
        chip: str | None = None,
        tag: str | Iterable[str] = (),
        wait: float = 0,
        log: StrPath | None = None,
        label: str | None = None,
        limit: float | None = None,
        even_offline: bool = False,
        prepare: bool = True,
    ) -> Board:
        """Leases one board that has this name, this chip and every tag given.

        `name` may be a whole selector. The board's output is appended to `log`. For the rest, see
        claim_all().
        """
        terms = [] if name is None else [name or "name="]
        terms += [] if chip is None else [f"chip={chip}"]
        terms += [f"tag={one}" for one in ([tag] if isinstance(tag, str) else tag)]
        (board,) = self.claim_all(
            ",".join(terms),
            wait=wait,
            label=label,
            limit=limit,
            even_offline=even_offline,
            prepare=prepare,
        )
        board.log = log
        return board

    def claim_all(
        self,
        *selectors: str,
        wait: float = 0,
        label: str | None = None,
        limit: float | None = None,
        even_offline: bool = False,
        prepare: bool = True,
    ) -> Lease:
        """Leases a board for each selector, all or none, queueing for up to `wait` seconds.

        `label` names the job to others. `limit` shortens the 24 hours after which everything is
        closed. A job that only observes passes `prepare=False`, which leaves supplies as they are.
        Raises RigError if the boards are busy or offline, and UsageError if there are none such.
        """
        handle = acquire(
            rig=self._handle,
            selectors=selectors,
            wait=wait,
            label=label,
            limit=limit,
            even_offline=even_offline,
        )
        try:
            if prepare:
                with handle as lease, Wait(_PREPARE_PATIENCE, handle) as deadline:
                    _hil.hil_lease_prepare(lease, deadline)
            return Lease(self, handle)
        except BaseException:
            handle.close()
            raise

    def status(self) -> RigStatus:
        """Who holds what, since when, and who waits."""
        return read_status(self._handle)

    def offline(self, name: str, reason: str | None = None) -> None:
        """Keeps new jobs off a board. A job that holds it goes on."""
        with self._handle as rig, Wait(PATIENCE) as deadline:
            _hil.hil_rig_set_offline(_hil.hil_rig_find_board(rig, name), reason, deadline)

    def online(self, name: str) -> bool:
        """Brings a board back, and says whether it was offline."""
        with self._handle as rig, Wait(PATIENCE) as deadline:
            return bool(_hil.hil_rig_set_online(_hil.hil_rig_find_board(rig, name), deadline))


class _Held:
    """What a lease and each of its boards can do with the whole lease."""

    def __init__(self, rig: Rig, handle: Handle) -> None:
        self._rig = rig
        self._handle = handle
        with handle as lease:
            self.expiry = float(_hil.hil_lease_expiry(lease))
            """When the lease reaches its limit, as time.monotonic() counts."""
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

        return subprocess.run(command, env={**self.environment, **options.pop("env", {})}, **options)

    def release(self) -> None:
        """Closes the ports and ends the lease."""
        self._released = self._released or time.monotonic() < self.expiry
        self._handle.close()

    def __exit__(self, kind: object, raised: BaseException | None, traceback: object) -> None:
        self.release()
        if not self._released and (raised is None or isinstance(raised, Error)):
            error = Error("the lease reached its limit, and the job was cancelled")
            error.code = "cancelled"
            raise error from raised


class Lease(_Held):
    """Boards that were claimed together, in the order in which they were asked for."""

    def __init__(self, rig: Rig, handle: Handle) -> None:
        super().__init__(rig, handle)
        with handle as lease:
            self.boards = [Board(rig, handle, i) for i in range(_hil.hil_lease_count(lease))]

    def __enter__(self) -> Lease:
        return self

    def __iter__(self) -> Iterator[Board]:
        return iter(self.boards)

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, index: int) -> Board:
        return self.boards[index]


class Board(_Held):
    """A leased board. Its ports open when first used, so it can be claimed while it is off."""

    def __init__(self, rig: Rig, handle: Handle, index: int) -> None:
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

    def bus(self, name: str | None = None) -> BusSettings:
        """One of its buses, or its only one. This process may open that port."""
        with self._handle as lease:
            entry = _hil.hil_lease_board(lease, self._index)
            return self.settings.buses[_hil.hil_rig_find_bus(entry, name).name]

    @property
    def _console_port(self) -> str:
        return self.settings.console or self.port

    def _link(self, port: str) -> Link:
        if port not in self._links or self._links[port].stream.closed:
            is_console = port == self._console_port
            self._links[port] = Link(
                port,
                baud=self.settings.baud if is_console else 115200,
                log=self.log if is_console else None,
                idle_lines=self._idle_lines if port == self.port else 0,
                lease=self._handle,
            )
        return self._links[port]
