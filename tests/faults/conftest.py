import contextlib

import pytest

import hil


@pytest.fixture
def running(sim, make_build):
    """running(script, *build options) gives a leased simulated board at a boot of that script."""
    with contextlib.ExitStack() as leases:

        def start(script, *options, sim_options=(), paced=False):
            build = make_build("--size", "16K", *options, script=script)
            simulator = sim("--build", build, *sim_options, paced=paced)
            board = hil.Rig(simulator.rig).claim()
            leases.callback(board.release)
            board.sim, board.build = simulator, build
            board.reset()
            return board

        yield start
