"""Boards between tests. A crash there is the failure of the test that last had the board."""

from __future__ import annotations

import contextlib
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pytest

from ..errors import Error

if TYPE_CHECKING:
    from .seat import Seat


@dataclass
class _Left:
    item: pytest.Item
    allowed: tuple[str, ...]
    due: float = 0
    """The board is neither restarted nor given up before this time."""


@dataclass(frozen=True)
class LateCrash:
    item: pytest.Item
    board: str
    error: Error


class Idle:
    def __init__(self) -> None:
        self._left: dict[Seat, _Left] = {}
        self._crashes: list[LateCrash] = []

    def add(self, seat: Seat, item: pytest.Item, allowed: tuple[str, ...]) -> None:
        self._left[seat] = _Left(item, allowed)

    def prolong(self, seconds: float, but: list[Seat]) -> None:
        """Any test's teardown may be a module's or the session's, and reach any board."""
        for seat, left in self._left.items():
            if seat not in but:
                left.due = time.monotonic() + seconds

    def end(self, seat: Seat, *, settle: bool) -> None:
        """Call it before the board is used again. One that stays watched need not `settle`."""
        left, console = self._left.pop(seat, None), seat.watching()
        if not (left and console):
            return
        try:
            with contextlib.ExitStack() as scope:
                if left.allowed:
                    scope.enter_context(console.allowing(*left.allowed, since=seat.first_fault))
                if settle and (rest := left.due - time.monotonic()) > 0:
                    console.settle(rest)
                console.check()
        except Error as error:
            if error.code == "fault":  # a lost port is for the next test to meet
                self._crashes.append(LateCrash(left.item, seat.board.name, seat.board.judge(error)))
                seat.leave(failed=True)

    def take(self) -> list[LateCrash]:
        """Those that have been found since the last call."""
        crashes, self._crashes = self._crashes, []
        return crashes
