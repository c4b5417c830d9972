"""What the checks need of a board, whether or not it is from a rig file."""

from __future__ import annotations

from dataclasses import dataclass

from .. import _hil
from .._board import Board
from .._handle import Handle
from .._lease import surrounding_evidence
from ..console import Console
from ..errors import UsageError
from ..evidence import Series
from ..power import Rail


@dataclass(frozen=True)
class Wiring:
    """A console and the rail of its board, for use with no rig file."""

    console: Console
    rail: Rail | None = None

    @property
    def power(self) -> Rail:
        if self.rail is None:
            raise UsageError("this needs the board's rail: give it as Wiring(console, rail)")
        return self.rail


Target = Board | Wiring


def choose_seed(seed: int | None) -> int:
    if seed is not None and not 0 <= seed < 2**32:
        raise UsageError(f"a seed is from 0 to {2**32 - 1}, not {seed}")
    return int(_hil.hil_seed_choose()) if seed is None else seed


def open_series(board: Target, name: str, unit: str | None) -> Series:
    """A series in the board's evidence. With no evidence, it stands for no sink."""
    if isinstance(board, Board):
        return board.evidence.series(name, unit, board=board.name)
    evidence = surrounding_evidence() or getattr(board.console._link._owned, "evidence", None)
    return evidence.series(name, unit) if evidence else Series(Handle(None, None))
