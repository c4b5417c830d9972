"""What a test needs, from its markers and the command line."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from .. import _hil
from ..errors import UsageError
from ..watch import kinds_of
from . import markers

_KEYWORDS = ("chip", "tags", "board", "count", "build", "bus", "reset", "check_boot")


@dataclass(frozen=True)
class Simulation:
    """How a simulated board behaves."""

    script: Path | None = None
    log: Path | None = None
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Want:
    """One board, and what it is to run."""

    chip: str | None = None
    tags: tuple[str, ...] = ()
    selectors: tuple[str, ...] = ()
    """Further conditions, such as a name."""
    build: Path | None = None
    """None leaves its flash as it is."""
    simulation: Simulation = Simulation()

    @property
    def selector(self) -> str:
        chip = [f"chip={self.chip}"] if self.chip else []
        return ",".join([*self.selectors, *chip, *(f"tag={tag}" for tag in self.tags)])


@dataclass(frozen=True)
class Needs:
    """A test's boards, and how they are to be treated."""

    boards: tuple[Want, ...] = ()
    bus: str | None = None
    reset: bool = True
    check_boot: bool = True
    """Before the test starts, the app must have printed something, and be the one flashed."""
    faults: tuple[str, ...] = ()
    """The kinds that do not fail it."""


def chip_name(text: str) -> str:
    """The rig file's spelling of a chip."""
    return str(_hil.hil_chip_parse(text).name) if text.lower().startswith("esp") else text.lower()


def _per_board(marked: dict[str, Any]) -> list[dict[str, Any]]:
    """A list gives each board its own value. For tags, that takes a list of lists."""
    lists = {
        key: value
        for key, value in marked.items()
        if isinstance(value, list | tuple)
        and (key != "tags" or any(isinstance(one, list | tuple) for one in value))
    }
    count = marked.get("count", max(map(len, lists.values()), default=1))
    if not isinstance(count, int) or count < 1:
        raise UsageError(f"count is a number of boards, not {count!r}")
    for key, values in lists.items():
        if len(values) != count:
            raise UsageError(f"{key} has {len(values)} values, for {count} boards")
    return [{**marked, **{key: values[i] for key, values in lists.items()}} for i in range(count)]


def _want(item: pytest.Item, index: int, marked: dict[str, Any], simulation: Simulation) -> Want:
    option = item.config.option
    chips = markers.texts(marked.get("chip") or ())
    named = markers.texts(marked.get("board") or ())
    return Want(
        chip=chip_name(chips[0]) if chips else None,
        tags=tuple(sorted(tag.lower() for tag in markers.texts(marked.get("tags", ())))),
        selectors=(*named, *(option.hil_board or ())[index : index + 1]),
        build=markers.path_of(item, marked.get("build"), option.hil_build),
        simulation=simulation,
    )


def _simulation(item: pytest.Item) -> Simulation:
    option = item.config.option
    marked = markers.keywords(item, "hil_sim", ("script", "log", "options"))
    own = "script" in marked or "log" in marked
    simulation = Simulation(
        markers.path_of(item, marked.get("script"), None if own else option.hil_sim_script),
        markers.path_of(item, marked.get("log"), None if own else option.hil_sim_log),
        tuple(markers.texts(marked.get("options", ()))),
    )
    return simulation if option.hil_sim else Simulation()


def read_marked(item: pytest.Item) -> Needs:
    """What a test needs if it asks for boards at all."""
    marked = markers.keywords(item, "hil", _KEYWORDS)
    faults = markers.words(item, "hil_faults")
    kinds_of(*faults)
    faults = ["any"] if item.config.option.hil_warn_faults else faults
    simulation = _simulation(item)
    return Needs(
        tuple(_want(item, i, one, simulation) for i, one in enumerate(_per_board(marked))),
        bus=marked.get("bus"),
        reset=marked.get("reset", not item.config.option.hil_no_reset),
        check_boot=marked.get("check_boot", simulation.log is None),
        faults=tuple(faults),
    )


def read_needs(item: pytest.Item) -> Needs:
    """What a test is seen to need at collection: no boards, unless it has a fixture for them."""
    marked = read_marked(item)
    told: Needs | None = item.ihook.pytest_hil_needs(item=item, marked=marked)
    if told or "hil_boards" in getattr(item, "fixturenames", ()):
        return told or marked
    return dataclasses.replace(marked, boards=())
