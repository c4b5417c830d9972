"""What a health check found, and what a board has been through under its lease."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from . import _hil
from .errors import Error, UsageError

Depth = Literal["quick", "full"]


@dataclass(frozen=True)
class Check:
    """One thing that a health check proves."""

    name: str
    """rail, port, adapter, flash, supply, firmware or hook."""
    outcome: str
    """passed, failed or skipped."""
    summary: str


@dataclass(frozen=True)
class Health:
    """A board's health check. It ends at the first failure, which is `error`."""

    name: str
    checks: tuple[Check, ...]
    error: Error | None

    @property
    def passed(self) -> bool:
        return self.error is None


@dataclass(frozen=True)
class Setback:
    """A rig error that led to a retry, or to a move from that board."""

    board: str
    reason: str


def depth_for_c(depth: Depth | None) -> int:
    if depth not in (None, "quick", "full"):
        raise UsageError(f'check is "quick", "full" or None, not {depth!r}')
    return int(getattr(_hil, f"HIL_CHECK_{str(depth).upper()}"))


def failure_for_c(error: Error) -> tuple[int, int, str]:
    """Its code, blame and message."""
    code = getattr(_hil, f"HIL_ERR_{error.code.upper()}", _hil.HIL_ERR_FAILED)
    return code, getattr(_hil, f"HIL_BLAME_{error.blame.upper()}"), Exception.__str__(error)
