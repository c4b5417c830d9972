"""One guest for the whole run, and a bench of adapters for each test."""

from pathlib import Path

import pytest

from .adapters import Bench
from .guest import Guest, unavailable

HERE = Path(__file__).resolve().parent


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in the same hook.
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(HERE):
            item.add_marker(pytest.mark.xdist_group("vm"))
            item.add_marker(pytest.mark.timeout(900))


@pytest.fixture(scope="session")
def guest(tmp_path_factory):
    if reason := unavailable():
        pytest.skip(reason)
    with Guest(tmp_path_factory.getbasetemp()) as booted:
        yield booted


@pytest.fixture
def bench(guest, tmp_path):
    """Plugs adapters in, and afterwards pulls them out and ends the test's jobs."""
    adapters = Bench(guest, tmp_path)
    yield adapters
    adapters.close()
