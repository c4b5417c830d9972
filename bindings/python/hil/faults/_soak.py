"""Numbers from the console over hours, and their trends."""

from __future__ import annotations

import math

from .. import _hil
from .._expect import Pattern, for_c
from .._handle import Handle, Wait, from_record
from ..evidence import Trend
from ._wiring import Target, open_series


class Soak:
    """Follows numbers that the board prints from now on: `Soak(board, heap=r"heap=(\\d+)")`.

    Each regex has its number in its first group, and gets a plot in the report. A number that does
    not come for `silence` seconds fails the soak, as do a crash and, unless allowed, a reboot.
    """

    def __init__(
        self, board: Target, /, *, silence: float = 60, reboots: bool = False, **numbers: Pattern
    ) -> None:
        self._board = board
        with board.console._handle as console:
            made = _hil.hil_soak_new(console)
            self._handle = Handle(made, _hil.hil_soak_free, board.console._handle)
        with self._handle as soak:
            _hil.hil_soak_set_silence(soak, silence)
            _hil.hil_soak_allow_reboots(soak, bool(reboots))
        for name, pattern in numbers.items():
            self.add(name, pattern)

    def __enter__(self) -> Soak:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._handle.close()

    def add(self, name: str, pattern: Pattern, unit: str | None = None) -> None:
        with self._handle as soak:
            series = self._handle.keep(open_series(self._board, name, unit))
            with series._handle as sink:
                _hil.hil_soak_add(soak, name, for_c(pattern, exact=False)[1], sink)

    def run(self, seconds: float) -> None:
        """Takes in what has been printed, and goes on. Work the board between calls if you like."""
        with self._handle as soak, Wait(math.inf, self._handle) as deadline:
            _hil.hil_soak_run(soak, seconds, deadline)

    def trend(self, name: str) -> Trend:
        with self._handle as soak:
            return from_record(Trend, _hil.hil_soak_get_trend(soak, name))

    def check(self, name: str, *, fall: float = math.inf, rise: float = math.inf) -> None:
        """Fails unless the number is shown to fall, or rise, by no more than that in an hour."""
        with self._handle as soak:
            _hil.hil_soak_check(soak, name, fall, rise)
