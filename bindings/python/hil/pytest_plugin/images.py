"""The builds of a run, each read and compressed once."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from pathlib import Path

from ..errors import UsageError
from ..esp import FlashJob
from ..formats import Plan
from .needs import Needs, Want, chip_name


class Images:
    """`chips` are those of `--hil-chip`. `by_command` says if a board takes files of any format."""

    def __init__(self, chips: list[str] | None, by_command: Callable[[Want], bool]) -> None:
        self._by_command = by_command
        self.chips = [chip_name(chip) for chip in chips or ()]
        self._built_for: dict[Path, str | None] = {}
        self._jobs: dict[tuple[Path, bool], FlashJob] = {}

    def complete(self, needs: Needs) -> Needs:
        """Gives each board its build's chip, or else the run's. A bad build raises UsageError."""
        return dataclasses.replace(needs, boards=tuple(map(self._complete, needs.boards)))

    def _complete(self, want: Want) -> Want:
        narrowed = dataclasses.replace(want, chip=want.chip or next(iter(self.chips), None))
        if want.build and self._by_command(narrowed):
            if not want.build.exists():
                raise UsageError(f"there is no build {want.build}")
            return narrowed
        if want.build and want.build not in self._built_for:
            self._built_for[want.build] = Plan(want.build).chip
        built = self._built_for[want.build] if want.build else None
        if built and want.chip and built != want.chip:
            raise UsageError(f"it needs an {want.chip}, but {want.build} was built for an {built}")
        return dataclasses.replace(want, chip=want.chip or built or next(iter(self.chips), None))

    def job(self, build: Path, *, sacrificial: bool) -> FlashJob:
        key = (build, sacrificial)
        if key not in self._jobs:
            # Tests come in order of their images, so an old one is not worth its memory.
            self._jobs = dict(list(self._jobs.items())[-3:])
            self._jobs[key] = FlashJob(build, sacrificial=sacrificial)
        return self._jobs[key]
