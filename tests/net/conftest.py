import os

import pytest

from hil import net
from support import daemons

from . import servers


@pytest.fixture(autouse=True)
def no_web_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def programs(monkeypatch):
    monkeypatch.setenv("PATH", f"{daemons.path()}:{os.environ['PATH']}")


@pytest.fixture
def echo():
    with servers.Server(servers.Echo) as server:
        yield server


@pytest.fixture
def proxy(echo):
    """In front of `echo`."""
    with net.Proxy(echo.address) as started:
        yield started


@pytest.fixture
def web():
    with servers.Server(servers.Download) as server:
        yield server
