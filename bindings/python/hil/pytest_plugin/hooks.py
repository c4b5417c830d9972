"""Hooks that other plugins and conftest.py files may implement."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from .needs import Needs
    from .sources import Source


@pytest.hookspec(firstresult=True)
def pytest_hil_needs(item: pytest.Item, marked: Needs) -> Needs | None:
    """Says at collection which boards a test needs, in place of what its markers say."""


@pytest.hookspec(firstresult=True)
def pytest_hil_source(config: pytest.Config) -> Source | None:
    """Says where boards come from, in place of the rig file or the simulator."""
