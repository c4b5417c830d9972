"""Tests whose failure does not block, for a time."""

from __future__ import annotations

import datetime
from dataclasses import dataclass

import pytest

from ..errors import UsageError
from . import markers


@dataclass(frozen=True)
class Quarantine:
    owner: str
    until: datetime.date
    """Its last day, in UTC."""
    reason: str

    @property
    def expired(self) -> bool:
        return datetime.datetime.now(datetime.timezone.utc).date() > self.until

    def __str__(self) -> str:
        state = "quarantine expired after" if self.expired else "quarantined until"
        return f"{state} {self.until} ({self.owner}){self.reason and ': '}{self.reason}"

    def excuse(self, reports: list[pytest.TestReport]) -> None:
        """Turns failures into expected ones, which pytest and JUnit show and do not count."""
        for report in reports:
            if report.failed and not self.expired:
                report.outcome, report.wasxfail = "skipped", str(self)


def read_quarantine(item: pytest.Item) -> Quarantine | None:
    if not item.get_closest_marker("hil_quarantine"):
        return None
    marked = markers.keywords(item, "hil_quarantine", ("owner", "until", "reason"))
    owner, until = marked.get("owner"), marked.get("until")
    if not (isinstance(owner, str) and owner.strip() and until):
        raise UsageError(
            'a quarantine needs an owner and an expiry date, as in hil_quarantine(owner="ana", '
            'until="2030-01-31")'
        )
    try:
        return Quarantine(owner, datetime.date.fromisoformat(str(until)), marked.get("reason", ""))
    except ValueError:
        raise UsageError(f"a quarantine's date is YYYY-MM-DD, not {until!r}") from None
