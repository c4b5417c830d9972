"""Boards from labgrid places. The coordinator does the queueing."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from .._places import acquiring, list_places, read_place, rig_of
from ..errors import RigError, UsageError
from ..rig import Rig
from .needs import Want, chip_name

_WAIT_SECONDS = 600


def _is_held(given: str) -> bool:
    """labgrid's two ways to say which place the job around us has acquired."""
    return given.startswith("+") or given == os.environ.get("LG_PLACE")


def _tags(given: str, want: Want) -> dict[str, str]:
    terms = (term.strip().rpartition("=") for term in given.split(","))
    tags = {key or "name": value for key, _, value in terms}
    chip = {"chip": want.chip} if want.chip and "name" not in tags else {}
    return {**chip, **dict.fromkeys(want.tags, "yes"), **tags}


class Places:
    def __init__(self, given: Sequence[str], wait: float | None) -> None:
        self._given, self._wait = given, _WAIT_SECONDS if wait is None else wait

    @functools.cached_property
    def _known(self) -> dict[str, dict[str, str]] | None:
        """None if the coordinator is away, which each test then reports as the rig's failure."""
        with contextlib.suppress(RigError):
            return list_places()
        return None

    def _each(self, wants: Sequence[Want]) -> list[tuple[str, Want]]:
        return [(self._given[min(i, len(self._given) - 1)], want) for i, want in enumerate(wants)]

    def check(self, wants: Sequence[Want]) -> None:
        asked = self._each(wants)
        for given, want in asked:
            tags = _tags(given, want)
            found = 1 if _is_held(given) else self._count(tags, want.chip)
            needed = sum(_tags(*other) == tags for other in asked)
            if found is not None and found < needed:
                terms = [*(f"{key}={value}" for key, value in tags.items())]
                raise UsageError(
                    f"it needs {needed} of '{','.join(terms)}' for {want.chip or 'any chip'}, and "
                    f"labgrid has {found}; see labgrid-client -v places"
                )

    def _count(self, tags: dict[str, str], chip: str | None) -> int | None:
        if self._known is None:
            return None
        return sum(
            tags.items() <= {**own, "name": name}.items()
            and (not chip or chip_name(own.get("chip", chip)) == chip)
            for name, own in self._known.items()
        )

    def restate(self, wants: Sequence[Want]) -> Sequence[Want]:
        """A tag of our own ties each board to the option that it came from."""
        return [
            dataclasses.replace(want, selectors=(*want.selectors, f"tag=board{index}"))
            for index, want in enumerate(wants)
        ]

    @contextlib.contextmanager
    def open(self, wants: Sequence[Want]) -> Iterator[Rig]:
        with contextlib.ExitStack() as held:
            boards = {}
            for index, (given, want) in enumerate(self._each(wants)):
                if _is_held(given):
                    place = read_place(given)
                else:
                    place = held.enter_context(acquiring(_tags(given, want), self._wait))
                entry = {**({"chip": want.chip} if want.chip else {}), **place.entry()}
                boards[place.name] = {**entry, "tags": [*entry.get("tags", ()), f"board{index}"]}
            yield rig_of(boards, Path(held.enter_context(tempfile.TemporaryDirectory())))
