"""What the whole run comes to: the exit status, the summary, and the JUnit file to match."""

from __future__ import annotations

import json
import os
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from ..errors import Error, RigError
from ..report import Report
from . import verdict
from .selection import LEFT_OUT

if TYPE_CHECKING:
    from .run import Run


class Results:
    """Works from reports alone, so it serves an xdist controller too."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._records: dict[str, dict[str, Any]] = {}
        self._blames: list[str] = []
        self._late: list[dict[str, Any]] = []
        self._skipped: set[str] = set()
        self._trouble = ""

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        record = getattr(report, "hil", {})
        if record and report.failed:
            self._blames.append(record["blame"] or "unknown")
        if report.skipped and not hasattr(report, "wasxfail"):
            self._skipped.add(report.nodeid)
        if "last" in record:
            self._records[report.nodeid] = record
            self._late += record["late"]

    def pytest_runtest_logfinish(self) -> None:
        while self._late:
            self._overturn(**self._late.pop(0))

    def _overturn(self, test: str, location: Any, blame: str, summary: str) -> None:
        """Reports a test again, as failed: its board has crashed since it was first reported."""
        record = self._records[test]
        record.update(blame=blame, summary=summary, overturned=True)
        shared: dict[str, Any] = {
            "user_properties": verdict.properties(test, record),
            "hil": {"blame": blame, "quarantine": None},
        }
        evidence = [("evidence", record["evidence"])]
        for report in (
            pytest.TestReport(test, location, {}, "failed", summary, "call", evidence, **shared),
            pytest.TestReport(test, location, {}, "passed", None, "teardown", **shared),
        ):
            self._run.config.hook.pytest_runtest_logreport(report=report)

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        record = getattr(report, "hil", {})
        if report.failed and record.get("blame") == "rig":
            return "error", "E", "RIG ERROR"
        if record.get("quarantine") and getattr(report, "wasxfail", None) == record["quarantine"]:
            return "xfailed", "q", "QUARANTINED"
        return None

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        told = getattr(node, "workeroutput", {})
        self._run.selection.reasons.update(told.get("hil_reasons", {}))
        self._run.troubles += told.get("hil_troubles", [])

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None]:
        yield
        blame = self._settle_status(session)
        try:
            self._close_evidence(session, blame)
        except Error as error:
            self._trouble = str(error)
            session.exitstatus = session.exitstatus or error.exit_status
        if path := session.config.getoption("xmlpath", None):
            from .junit import amend

            written = Path(os.path.expandvars(path)).expanduser()
            why = self._trouble or f"pytest exited with {int(session.exitstatus)}"
            why = "; ".join([why, *self._run.troubles])
            where = session.config.invocation_params.dir / written
            amend(where, self._records, why if session.exitstatus else None)

    def _settle_status(self, session: pytest.Session) -> str | None:
        codes, reasons = pytest.ExitCode, self._run.selection.reasons
        if session.exitstatus == codes.NO_TESTS_COLLECTED and _unreached(reasons):
            session.exitstatus = codes.OK
        signalled = self._run.stopping.reason
        if signalled and session.exitstatus in (codes.OK, codes.TESTS_FAILED):
            session.exitstatus, self._trouble = codes.INTERRUPTED, f"interrupted by {signalled}"
        if self._run.troubles and not session.exitstatus:
            session.exitstatus = codes.TESTS_FAILED
        # A tier is a pipeline's gate, which must not open when nothing was tested.
        idle = self._records and self._skipped >= self._records.keys() and not _unreached(reasons)
        if idle and session.config.option.hil_tier and not session.exitstatus:
            session.exitstatus = codes.NO_TESTS_COLLECTED
            self._trouble = "every test of the tier was skipped, so nothing was tested"
        # Under xdist, a run that --maxfail has stopped counts as interrupted.
        stopped = 0 < (session.config.option.maxfail or 0) <= session.testsfailed
        ended = session.exitstatus == codes.TESTS_FAILED or (
            stopped and session.exitstatus == codes.INTERRUPTED
        )
        explained = ended and len(self._blames) == session.testsfailed > 0
        blame = verdict.gravest([*self._blames, *([] if explained else ["unknown"])])
        if blame == "rig":
            session.exitstatus = RigError().exit_status
        elif explained:
            session.exitstatus = codes.TESTS_FAILED
        return blame if session.exitstatus else None

    def _close_evidence(self, session: pytest.Session, blame: str | None) -> None:
        run = self._run
        if reasons := run.selection.reasons:
            tests = {test: {"chosen": yes, "why": why} for test, (yes, why) in reasons.items()}
            listed = {"version": 1, **(run.selection.changes or {}), "tests": tests}
            run.evidence.attach("selection.json", json.dumps(listed, indent=1).encode())
        if run.evidence_path:
            counts = f"{session.testsfailed} of {len(self._records)} tests failed"
            run.evidence.finish(blame, counts if blame else f"{len(self._records)} tests ran")
            Report(run.evidence_path).write_html()

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        lines = list(self._notes())
        if lines:
            terminalreporter.section("hil")
        for line in lines:
            terminalreporter.line(line)

    def _notes(self) -> Generator[str]:
        reasons = self._run.selection.reasons
        if self._run.config.get_verbosity() >= 0:
            for test, (chosen, why) in reasons.items():
                yield f"{'chosen' if chosen else 'not chosen'} {test}: {why}"
        for test, record in self._records.items():
            for rerun in record["reruns"]:
                yield f"rerun {test}: {_first_line(rerun)}"
            if record["quarantine"]:
                outcome = _first_line(record["summary"]) or "no failure"
                yield f"{test}: {record['quarantine']}: {outcome}"
        yield from self._run.troubles
        if self._trouble:
            yield self._trouble
        if path := self._run.evidence_path:
            yield f"evidence: {path}"


def _unreached(reasons: dict[str, tuple[bool, str]]) -> bool:
    """Whether a test would have run, had the changes reached it."""
    return any(not chosen and why != LEFT_OUT for chosen, why in reasons.values())


def _first_line(text: str) -> str:
    return text.partition("\n")[0]
