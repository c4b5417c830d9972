"""Reading markers, with messages for those that are mistyped."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

import pytest

from ..errors import UsageError


@contextlib.contextmanager
def refusing(item: pytest.Item | None = None) -> Iterator[None]:
    """Has a UsageError end the run, before any board is touched."""
    try:
        yield
    except UsageError as error:
        raise pytest.UsageError(f"{item.nodeid}: {error}" if item else str(error)) from None


def check_known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            choice = f"use {', '.join(sorted(known))}" if known else "there is none"
            raise UsageError(f"unknown {what} {name!r}; {choice}")


def keywords(item: pytest.Item, name: str, known: Collection[str]) -> dict[str, Any]:
    """Of every such marker on a test, its class and its module. The closest wins, key by key."""
    merged: dict[str, Any] = {}
    for marker in item.iter_markers(name):
        if marker.args:
            raise UsageError(f"the {name} marker takes only keywords: {', '.join(known)}")
        check_known(f"keyword of the {name} marker", marker.kwargs, known)
        merged = {**marker.kwargs, **merged}
    return merged


def words(item: pytest.Item, name: str, *, closest: bool = False) -> list[str]:
    """The arguments of every such marker, or of the closest."""
    markers = list(item.iter_markers(name))[: 1 if closest else None]
    if any(marker.kwargs or not marker.args for marker in markers):
        raise UsageError(f"the {name} marker takes one or more names, and no keywords")
    return [word for marker in markers for given in marker.args for word in texts(given)]


def texts(given: Any) -> list[str]:
    """A text or a path, or several."""
    several = given if isinstance(given, list | tuple | set | frozenset) else [given]
    if not all(isinstance(one, str | os.PathLike) for one in several):
        raise UsageError(f"expected a text or a list of them, not {given!r}")
    return [os.fspath(one) for one in several]


def path_of(item: pytest.Item, marked: object, option: str | None) -> Path | None:
    """A marker's path counts from the test's folder, and an option's from where pytest started."""
    if marked is not None:
        if not isinstance(marked, str | os.PathLike):
            raise UsageError(f"expected a path, not {marked!r}")
        return Path(os.path.normpath(item.path.parent / marked))
    return None if option is None else item.config.invocation_params.dir / option
