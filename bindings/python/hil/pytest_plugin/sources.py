"""Where boards come from."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import Protocol

import pytest

from ..errors import UsageError
from ..rig import Rig
from .markers import check_known, refusing
from .needs import Want


class Source(Protocol):
    """Something that can put boards in a rig file."""

    def check(self, wants: Sequence[Want]) -> None:
        """Raises UsageError if it could never give these boards. It touches none."""

    def restate(self, wants: Sequence[Want]) -> Sequence[Want]:
        """The same boards as its rig file knows them, with a build if one is called for."""

    def open(self, wants: Sequence[Want]) -> contextlib.AbstractContextManager[Rig]:
        """A rig that has these restated boards, for as long as they are leased."""


class RigFile:
    """The boards of a rig file, which is read when it is first needed."""

    def __init__(self, path: str | None) -> None:
        self._path = path

    @functools.cached_property
    def rig(self) -> Rig:
        with refusing():
            return Rig(self._path)

    def check(self, wants: Sequence[Want]) -> None:
        tags = {tag.lower() for board in self.rig.boards.values() for tag in board.tags}
        for want in wants:
            check_known("tag", want.tags, tags)
            found = len(self.rig.select(want.selector))
            needed = sum(other.selector == want.selector for other in wants)
            if found < needed:
                raise UsageError(
                    f"it needs {needed} of '{want.selector or 'any board'}', and {self.rig.path} "
                    f"has {found}; add one, or leave the test out, as with --hil-chip"
                )

    def restate(self, wants: Sequence[Want]) -> Sequence[Want]:
        return wants

    @contextlib.contextmanager
    def open(self, wants: Sequence[Want]) -> Iterator[Rig]:
        yield self.rig


def find_source(config: pytest.Config) -> Source:
    option = config.option
    if not option.hil_sim and (option.hil_sim_script or option.hil_sim_log or option.hil_sim_paced):
        raise UsageError("the --hil-sim- options need --hil-sim")
    if option.hil_sim and option.hil_rig:
        raise UsageError("give --hil-rig or --hil-sim, not both")
    if option.hil_place:
        from .places import Places

        if option.hil_sim or option.hil_rig:
            raise UsageError("--hil-place goes with neither --hil-rig nor --hil-sim")
        return Places(option.hil_place, option.hil_wait)
    if option.hil_sim:
        from .simulator import Simulator

        return Simulator(config)
    told: Source | None = config.hook.pytest_hil_source(config=config)
    return told or RigFile(option.hil_rig)
