import contextlib

import pytest

import hil


@pytest.fixture
def console(pty_pair):
    with contextlib.closing(hil.Console(pty_pair.path, timeout=20)) as opened:
        yield opened
