"""The boards that this process holds. A lease lasts until a test needs other boards."""

from __future__ import annotations

import contextlib
import functools
import itertools
from argparse import Namespace
from collections.abc import Iterator, Sequence

from ..errors import Error, RigError
from ..rig import Lease, Rig
from .idle import Idle
from .images import Images
from .needs import Needs, Want
from .seat import Seat
from .sources import Source

_WAIT_SECONDS = 600


class Bench:
    """`label` is the same in every process of a run."""

    def __init__(self, source: Source, images: Images, label: str, option: Namespace) -> None:
        self._source, self._images, self._label = source, images, label
        self._wait: float = _WAIT_SECONDS if option.hil_wait is None else option.hil_wait
        self._retries: int | None = option.hil_retries
        self._fresh = bool(option.hil_sim)  # no earlier job has left anything on those boards
        self.idle = Idle()
        self._held = contextlib.ExitStack()
        self._rig: Rig | None = None
        self._seats: list[Seat] = []
        self._refusals: dict[tuple[Want, ...], Error] = {}

    @property
    def held(self) -> list[Seat]:
        return [seat for seat in self._seats if not seat.board._handle.closed]

    def refused(self, error: BaseException | None) -> bool:
        """Whether this is a failure to get boards, which another try would only repeat."""
        return error in self._refusals.values()

    def give_up_failed(self) -> int:
        """Ends the lease if one of its boards has gone offline. Gives how many others there are."""
        boards = [seat.board for seat in self._seats]
        if not (self._rig and any(b._handle.closed or b.failed for b in boards)):
            return 0
        others = len(self._rig.boards) - len(boards)
        self.release()
        return others

    def seats(self, needs: Needs) -> list[tuple[Seat, Want]]:
        """A board for each, from the lease that is held if that will do."""
        wants = tuple(self._source.restate(needs.boards))
        seats = next(self._choices(wants), None) or self._claim(wants)
        chosen = list(zip(seats, wants, strict=True))
        for seat, want in chosen:
            self.idle.end(seat, settle=not seat.keeps_running(want, needs))
        return chosen

    def _choices(self, wants: Sequence[Want]) -> Iterator[Sequence[Seat]]:
        fitting = [self._fitting(want) for want in wants]
        return (seats for seats in itertools.product(*fitting) if len(set(seats)) == len(seats))

    def _fitting(self, want: Want) -> list[Seat]:
        names = [board.name for board in self._rig.select(want.selector)] if self._rig else []
        seats = [s for s in self._seats if s.board.name in names and s.serves(want)]
        return sorted(seats, key=lambda seat: seat.build != want.build)

    def _claim(self, wants: tuple[Want, ...]) -> Sequence[Seat]:
        key = tuple(Want(w.chip, w.tags, w.selectors, None, w.simulation) for w in wants)
        if key in self._refusals:
            raise self._refusals[key].with_traceback(None)
        # Nobody waits while holding boards, so workers cannot wait for each other in a circle.
        self.release()
        with contextlib.ExitStack() as held:
            try:
                rig = held.enter_context(self._source.open(wants))
                lease = self._queue(rig, wants)
            except Error as error:
                self._refusals[key] = error
                raise
            held.callback(lease.release)
            self._held = held.pop_all()
        self._rig = rig
        for board in lease if self._retries is not None else ():
            board.retries = self._retries or 0
        pairs = zip(lease, wants, strict=True)
        self._seats = [Seat(board, want.simulation, self._images) for board, want in pairs]
        return self._seats

    def _queue(self, rig: Rig, wants: Sequence[Want]) -> Lease:
        """Time spent behind another worker of this run does not count against the wait."""
        selectors = [want.selector for want in wants]
        wait = self._wait
        claim = functools.partial(
            rig.claim_all,
            *selectors,
            label=self._label,
            prepare=not self._fresh,
            check="quick",
            image=wants[0].build if len({want.build for want in wants}) == 1 else None,
        )
        while True:
            try:
                return claim(wait=wait)
            except RigError as error:
                if error.code != "busy" or not self._sibling_holds(rig, selectors):
                    raise
            wait = max(wait, 1)

    def _sibling_holds(self, rig: Rig, selectors: Sequence[str]) -> bool:
        states = rig.status().boards
        holders = (states[b.name].holder for selector in selectors for b in rig.select(selector))
        return any(holder and holder.label == self._label for holder in holders)

    def release(self) -> None:
        seats, self._rig, self._seats = self._seats, None, []
        with self._held:
            for seat in seats:
                self.idle.end(seat, settle=True)
