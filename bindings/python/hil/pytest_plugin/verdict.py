"""From the reports of an attempt's three phases to one outcome, with its blame."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pytest

_GRAVEST_FIRST = ("firmware", "unknown", "usage", "rig")


def gravest(blames: Iterable[str]) -> str | None:
    """The rig is blamed only if nothing else is."""
    return min(blames, key=_GRAVEST_FIRST.index, default=None)


def blame_of(raised: BaseException) -> str:
    if members := getattr(raised, "exceptions", None):
        return gravest(map(blame_of, members)) or "unknown"
    if getattr(raised, "blame", None) in _GRAVEST_FIRST:
        return str(raised.blame)  # type: ignore[attr-defined]
    return "firmware" if isinstance(raised, AssertionError) else "unknown"


def note(report: pytest.TestReport, raised: BaseException | None) -> None:
    """Keeps what the exception says, which a report forgets."""
    blame = blame_of(raised) if raised else "unknown"
    if blame == "rig" and hasattr(report, "wasxfail"):
        del report.wasxfail  # the failure that was expected is the firmware's
        report.outcome = "failed"
    vars(report).update(hil_blame=blame, hil_by_board=hasattr(raised, "blame"))


def describe(item: pytest.Item, call: pytest.CallInfo[None]) -> Any:
    """A board's failure, with only the user's own frames of the Python traceback."""
    info = call.excinfo
    assert info
    if item.config.getoption("fulltrace"):
        return info.getrepr()
    own = info.traceback.filter(lambda entry: not _is_machinery(entry.frame.f_globals))
    # With no frame at all, pytest would leave the message out of its summary.
    info.traceback = own or info.traceback[-1:]
    asked = item.config.getoption("tbstyle")
    style: Any = "no" if not own else "short" if asked == "auto" else asked
    return info.getrepr(style=style, tbfilter=False)


def _is_machinery(names: dict[str, Any]) -> bool:
    return names.get("__name__", "").partition(".")[0] in ("hil", "_pytest", "pluggy", "contextlib")


def summary(report: pytest.TestReport) -> str:
    crash = getattr(report.longrepr, "reprcrash", None)
    return str(crash.message) if crash else report.longreprtext


def properties(test: str, record: dict[str, Any]) -> list[tuple[str, object]]:
    """Those of its JUnit case."""
    named = {
        "hil_test": test,
        "hil_evidence": record["evidence"],
        "hil_boards": ",".join(record["boards"]),
        "hil_blame": record["blame"],
        "hil_reruns": len(record["reruns"]),
        "hil_quarantine": record["quarantine"],
    }
    return [(name, value) for name, value in named.items() if value]


def conclude(reports: list[pytest.TestReport]) -> str | None:
    """Gives the blame if it failed, and leaves one failed report in place of several.

    What a board did wrong is the test's failure, in whichever phase it was seen.
    """
    failed = [report for report in reports if report.failed]
    blame = gravest(report.hil_blame for report in failed)
    if not any(report.hil_by_board for report in failed):
        return blame
    worst = max(failed, key=lambda report: (report.hil_blame == blame, report.hil_by_board))
    teardown = reports[-1]
    if len(reports) == 2 and blame not in ("rig", "usage"):
        call = pytest.TestReport(**_fields(reports[0]), outcome="passed", when="call")
        reports.insert(1, call)
    keeper = reports[-2]
    longrepr: Any = worst.longrepr
    for other in (report for report in failed if report is not worst):
        if isinstance(longrepr, str):
            longrepr += f"\n{other.longreprtext}"
        else:
            longrepr.addsection(f"also, in {other.when}", other.longreprtext)
    for report in reports:
        vars(report).pop("wasxfail", None)
        report.outcome, report.longrepr = "passed", None
    keeper.outcome, keeper.longrepr = "failed", longrepr
    keeper.sections = list(teardown.sections)
    # pytest prints a teardown's output after the failure, and would do so twice.
    teardown.sections = [section for section in teardown.sections if "teardown" not in section[0]]
    return blame


def _fields(report: pytest.TestReport) -> dict[str, Any]:
    names = ("nodeid", "location", "keywords", "user_properties")
    return {"longrepr": None, **{name: getattr(report, name) for name in names}}
