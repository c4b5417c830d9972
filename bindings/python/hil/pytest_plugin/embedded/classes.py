"""Puts our methods between pytest-embedded's classes and a suite's subclasses of them."""

from __future__ import annotations

import functools
from typing import Any


@functools.cache
def underlay(chosen: type, *mixins: type) -> Any:
    """A class that is `chosen`, with `mixins` over just those of its bases that are the peer's."""
    theirs = next(base for base in chosen.__mro__ if base.__module__.startswith("pytest_embedded"))
    ours = type(theirs.__name__, (*mixins, theirs), {})
    return ours if theirs is chosen else type(chosen.__name__, (chosen, ours), {})
