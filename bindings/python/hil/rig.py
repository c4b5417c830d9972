"""Boards by name: the rig file that describes them, and the leases that share them out.

```python
with hil.Rig("hil.yaml").claim(chip="esp32s3", wait=600) as board:
    board.flash("build")
    board.console.expect("ready")
```
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from . import _hil
from ._board import Board
from ._handle import Handle, Wait
from ._health import Check, Depth, Health, Setback, depth_for_c
from ._held import Lease
from ._lease import acquire
from ._link import StrPath
from ._settings import (
    AdapterSettings,
    BoardSettings,
    BusSettings,
    CommandSettings,
    InstrumentSettings,
    RailSettings,
    read_settings,
)
from ._status import PATIENCE, BoardStatus, Job, Offline, RigStatus, read_status
from .errors import RigError

if TYPE_CHECKING:
    from .esp import FlashJob, Images

__all__ = [
    "AdapterSettings",
    "Board",
    "BoardSettings",
    "BoardStatus",
    "BusSettings",
    "Check",
    "CommandSettings",
    "Health",
    "InstrumentSettings",
    "Job",
    "Lease",
    "Offline",
    "RailSettings",
    "Rig",
    "RigStatus",
    "Setback",
]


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

    def flashes_by_command(self, selector: str) -> bool:
        """Whether a selector picks only boards with a flash command, which take any file."""
        with self._handle as rig:
            return bool(_hil.hil_rig_flashes_by_command(rig, selector))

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
        even_unrecorded: bool = False,
        prepare: bool = True,
        image: Images | FlashJob | None = None,
        check: Depth | None = None,
    ) -> Board:
        """Leases one board that has this name, this chip and every tag given.

        `name` may be a whole selector. For the rest, see claim_all().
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
            even_unrecorded=even_unrecorded,
            prepare=prepare,
            image=image,
            check=check,
            log=log,
        )
        return board

    def claim_all(
        self,
        *selectors: str,
        wait: float = 0,
        label: str | None = None,
        limit: float | None = None,
        even_offline: bool = False,
        even_unrecorded: bool = False,
        prepare: bool = True,
        image: Images | FlashJob | None = None,
        check: Depth | None = None,
        log: StrPath | None = None,
    ) -> Lease:
        """Leases a board for each selector, all or none, queueing for up to `wait` seconds.

        `label` names the job to others. `limit` shortens the 24 hours after which everything is
        closed. Output is appended to `log`. A free board that holds `image` already is preferred.

        Each board is cleaned up, and with `check` has its health checked; one that fails goes
        offline, and another is taken. A job that only observes passes `prepare=False`.
        With that and `even_unrecorded`, power can be cut though no evidence can be kept.
        Raises RigError if the boards are busy or offline, and UsageError if there are none such.
        """
        plan = None
        if image is not None and not any(map(self.flashes_by_command, selectors)):
            from .esp import plan_of

            plan = plan_of(image)
        handle = acquire(
            rig=self._handle,
            selectors=selectors,
            wait=wait,
            label=label,
            limit=limit,
            even_offline=even_offline,
            even_unrecorded=even_unrecorded,
            image=None if plan is None else plan._handle,
            check=depth_for_c(check),
        )
        try:
            lease = Lease(self, handle, [Board(self, handle, i) for i in range(len(selectors))])
            for board in lease:
                with board._board() as pointer:
                    _hil.hil_board_set_log(pointer, log)
            if prepare:
                lease._relocate(_hil.hil_lease_prepare)
            return lease
        except BaseException as error:
            handle.conclude(error)
            raise

    def check(self, selector: str = "", *, full: bool = True, wait: float = 0) -> dict[str, Health]:
        """Checks the boards that `selector` picks, one by one, as `hil-rig check` does.

        One that fails goes offline, and comes back when it passes. Those that stay busy for `wait`
        seconds are left out, as are those taken offline by hand, unless `selector` is their name.
        """
        found = {}
        states = self.status().boards
        for name in [board.name for board in self.select(selector)]:
            note = states[name].offline
            if note and not note.by_check and name.lower() != selector.lower():
                continue
            try:
                with self.claim(name, wait=wait, even_offline=True, prepare=False) as board:
                    found[name] = health = board.check(full)
                    if health.error:
                        raise health.error  # as the run's verdict
            except RigError as error:
                if name not in found and error.code != "busy":
                    raise
        return found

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
