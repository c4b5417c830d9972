"""The fixtures for a board's bench instruments."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from ..instruments import Analyser, Meter, Scope
    from ..rig import Board


def _having(request: pytest.FixtureRequest, board: Board, name: str) -> Board:
    """On a real rig a missing instrument is an error, lest its tests never run."""
    if request.config.option.hil_sim:
        pytest.skip(f"a simulated board has no instrument '{name}'")
    return board


@pytest.fixture
def hil_logic(request: pytest.FixtureRequest, hil_board: Board) -> Analyser:
    """The board's logic analyser: its instrument called "logic"."""
    board = _having(request, hil_board, "logic")
    from ..instruments import Analyser

    return Analyser(board)


@pytest.fixture
def hil_scope(request: pytest.FixtureRequest, hil_board: Board) -> Scope:
    """The board's oscilloscope: its instrument called "scope"."""
    board = _having(request, hil_board, "scope")
    from ..instruments import Scope

    return Scope(board)


@pytest.fixture
def hil_meter(request: pytest.FixtureRequest, hil_board: Board) -> Meter:
    """The board's current meter: its instrument called "meter"."""
    board = _having(request, hil_board, "meter")
    from ..instruments import Meter

    return Meter(board)
