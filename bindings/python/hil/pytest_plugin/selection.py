"""Which tests run, by tier, scenario, tag and change, and in what order."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pytest

from . import markers
from .needs import Needs, Want
from .options import TIERS

_USUAL_TIER = "merge-request"
LEFT_OUT = "another option leaves it out"


class Selection:
    """`changes` is what an xdist controller has found, if this is one of its workers."""

    def __init__(self, config: pytest.Config, changes: dict[str, Any] | None) -> None:
        self._config = config
        option = config.option
        markers.check_known("tier", option.hil_tier or (), TIERS)
        self.changes = changes
        if option.hil_changed_since is not None and changes is None:
            from .changes import find_changes

            self.changes = find_changes(config, option.hil_changed_since)
        self.reasons: dict[str, tuple[bool, str]] = {}
        """By test: whether the changes chose it, and why."""

    def apply(
        self, items: list[pytest.Item], needs: Mapping[pytest.Item, Needs]
    ) -> list[pytest.Item]:
        """`needs` has every test that was collected, also those that -k or -m has left out."""
        option = self._config.option
        names = {item: self._names(item, needs[item]) for item in needs}
        wanted = {
            "tier": {tier for name in option.hil_tier or () for tier in TIERS[name]},
            "scenario": set(option.hil_scenario or ()),
            "tag": {tag.lower() for tag in option.hil_tag or ()},
        }
        with markers.refusing():
            for kind in ("scenario", "tag"):
                known = {name for found in names.values() for name in found[kind]}
                markers.check_known(kind, sorted(wanted[kind]), known)
        chosen = [
            item
            for item in items
            if all(not asked or asked & names[item][kind] for kind, asked in wanted.items())
        ]
        if self.changes is None:
            return chosen
        from .reach import explain

        reached = explain(self.changes, needs)
        self.reasons = {item.nodeid: (False, LEFT_OUT) for item in needs}
        self.reasons.update((item.nodeid, reached[item]) for item in chosen)
        return [item for item in chosen if reached[item][0]]

    def _names(self, item: pytest.Item, needs: Needs) -> dict[str, set[str]]:
        with markers.refusing(item):
            tiers = markers.words(item, "hil_tier", closest=True) or [_USUAL_TIER]
            markers.check_known("tier", tiers, TIERS)
            scenarios = markers.words(item, "hil_scenario")
            if declared := self._config.getini("hil_scenarios"):
                markers.check_known("scenario", scenarios, declared)
        tags = {tag for want in needs.boards for tag in want.tags}
        return {"tier": set(tiers), "scenario": set(scenarios), "tag": tags}


def group_by_image(
    items: list[pytest.Item], needs: Mapping[pytest.Item, Needs]
) -> list[pytest.Item]:
    """Brings together the tests of each chip, and among those the tests of each image.

    The order is kept otherwise, and a test without boards stays where it is.
    """
    ranks: dict[object, int] = {}

    def key(wants: tuple[Want, ...]) -> list[int]:
        levels = (
            tuple(want.chip for want in wants),
            tuple((want.chip, want.build, want.simulation) for want in wants),
            wants,
        )
        return [ranks.setdefault(level, len(ranks)) for level in levels]

    on_boards = [item for item in items if needs[item].boards]
    grouped = iter(sorted(on_boards, key=lambda item: key(needs[item].boards)))
    return [next(grouped) if needs[item].boards else item for item in items]
