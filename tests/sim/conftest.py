import contextlib

import pytest

from sim.wire import Wire


@pytest.fixture
def wire():
    """wire(board) connects to a board's serial port."""
    with contextlib.ExitStack() as links:
        yield lambda board: links.enter_context(contextlib.closing(Wire(board)))


@pytest.fixture
def app(sim, make_build, wire):
    """app(script, *options, build=(), chip=…) gives a board just switched on, and a wire."""

    def start(script, *options, build=(), chip="esp32c3", paced=False):
        folder = make_build(*build, chip=chip, script=script)
        board = sim("--build", folder, "--start", "off", *options, chip=chip, paced=paced)
        link = wire(board)
        board.control("OUTP ON")
        return board, link

    return start
