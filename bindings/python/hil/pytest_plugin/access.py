"""The way from the parts that are always loaded to those that are not."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

from .options import MARKERS

if TYPE_CHECKING:
    from .attempt import Attempt
    from .run import Run

_RUN: pytest.StashKey[Run] = pytest.StashKey()
ATTEMPT: pytest.StashKey[Attempt] = pytest.StashKey()
ROOT_FIXTURE = "hil_test"
"""Every fixture of ours depends on this one."""


def uses_us(item: pytest.Item) -> bool:
    """Whether a test has a fixture or a marker of ours."""
    return ROOT_FIXTURE in getattr(item, "fixturenames", ()) or any(
        marker.name in MARKERS for marker in item.iter_markers()
    )


def activate(config: pytest.Config, missed: pytest.TestReport | None = None) -> Run:
    """This process's run, which starts now if it has not. `missed` is a report being logged."""
    if _RUN not in config.stash:
        from .run import Run

        config.stash[_RUN] = Run(config, missed)
    return config.stash[_RUN]
