"""The fixtures for boards, power, Modbus, Unity and evidence."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

from .access import ATTEMPT

if TYPE_CHECKING:
    from ..evidence import Evidence
    from ..modbus import Bus
    from ..power import Rail
    from ..rig import Board
    from ..unity import Unity
    from .attempt import Attempt


@pytest.fixture
def hil_test(request: pytest.FixtureRequest) -> Attempt:
    """This go at this test, on which other fixtures are built."""
    if ATTEMPT not in request.node.stash:
        pytest.fail("a test that asks for a hil_ fixture only as it runs needs @pytest.mark.hil")
    attempt: Attempt = request.node.stash[ATTEMPT]
    return attempt


@pytest.fixture
def hil_boards(hil_test: Attempt) -> list[Board]:
    """The boards that the `hil` marker asks for: leased, flashed and freshly booted."""
    return hil_test.start()


@pytest.fixture
def hil_board(hil_boards: list[Board]) -> Board:
    """The test's board, or the first of several."""
    return hil_boards[0]


@pytest.fixture
def hil_power(hil_board: Board) -> Rail:
    """The board's rail. It is on, at its usual voltage, for the next test."""
    return hil_board.power


@pytest.fixture
def hil_modbus(hil_test: Attempt, hil_board: Board) -> Iterator[Bus]:
    """The board's bus, to add devices to. A failed check, or an unfired fault, fails the test."""
    from ..modbus import Bus

    if hil_test.item.config.option.hil_sim:
        pytest.skip("a simulated board has no Modbus bus")
    with Bus(hil_board.bus(hil_test.needs.bus)) as bus:
        yield bus


@pytest.fixture
def hil_unity(hil_boards: list[Board]) -> Unity:
    """A Unity runner on the test's boards. Each case that it runs is a JUnit test case."""
    from ..unity import Unity

    return Unity(*(board.console for board in hil_boards))


@pytest.fixture
def hil_evidence(hil_test: Attempt) -> Evidence:
    """The run's evidence, for notes, measurements and attachments."""
    return hil_test.evidence
