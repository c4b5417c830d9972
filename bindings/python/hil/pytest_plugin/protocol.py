"""Running one test: its attempts, of which only the last is reported."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any

import pytest
from _pytest.runner import runtestprotocol

from ..errors import Error
from . import verdict
from .access import ATTEMPT
from .attempt import Attempt
from .reruns import Reruns

if TYPE_CHECKING:
    from ..evidence import Step
    from .idle import LateCrash
    from .run import Run


@contextlib.contextmanager
def _step(item: pytest.Item, attempt: Attempt) -> Iterator[Step]:
    """A run that can keep no evidence stops. The block ends the step, unless it is interrupted."""
    try:
        step = attempt.evidence.step(item.nodeid, kind="test")
    except Error as error:
        pytest.exit(str(error), 1 if item.session.testsfailed else error.exit_status)
    with contextlib.ExitStack() as interrupted:
        interrupted.push(step)
        interrupted.callback(setattr, attempt, "cut_short", True)
        yield step
        interrupted.pop_all()


class Protocol:
    """Being first keeps other plugins from rerunning what is not the rig's failure."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._in_body = False
        """A report that is made meanwhile is a subtest's, and is published at once."""

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item, nextitem: pytest.Item | None) -> bool:
        item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
        reruns: list[str] = []
        properties, failures = list(item.user_properties), item.session.testsfailed
        policy = Reruns(self._run)
        while True:
            reports, record = self._attempt(item, nextitem)
            # A subtest's failure is reported at once, and is not the rig's.
            blame = record["blame"] if item.session.testsfailed == failures else "unknown"
            if not policy.again(item.stash[ATTEMPT], blame, record["summary"]):
                break
            reruns.append(record["summary"])
            item.user_properties[:] = properties
        del item.stash[ATTEMPT]
        if nextitem is None and not self._run.stopping.reason:  # else the supply comes back first
            self._run.bench.release()
        late = [self._late(crash) for crash in self._run.bench.idle.take()]
        self._publish(item, reports, {**record, "reruns": reruns, "late": late})
        item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
        return True

    def _attempt(
        self, item: pytest.Item, nextitem: pytest.Item | None
    ) -> tuple[list[pytest.TestReport], dict[str, Any]]:
        self._run.stopping.check()
        attempt = item.stash[ATTEMPT] = Attempt(self._run, item)
        with _step(item, attempt) as step:
            reports = runtestprotocol(item, log=False, nextitem=nextitem)
            blame = verdict.conclude(reports)
            summary = "\n".join(verdict.summary(report) for report in reports if report.failed)
            skipped = not blame and any(report.skipped for report in reports)
            with contextlib.suppress(Error):  # the next step, or the run's end, meets it again
                step.end(blame, summary, "skipped" if skipped else None)
        return reports, {
            "blame": blame,
            "summary": summary,
            "by_board": any(getattr(report, "hil_by_board", False) for report in reports),
            "boards": [seat.board.name for seat in attempt.seats],
            "evidence": f"{attempt.evidence.path / 'report.html'}#{step.anchor}",
            "cases": [dataclasses.asdict(case) for case in attempt.cases],
            "replaced": attempt.replaced_by_cases,
        }

    def _late(self, crash: LateCrash) -> dict[str, Any]:
        """An xdist worker may report only on its present test, so `Results` reports these."""
        test, blame = crash.item.nodeid, crash.error.blame
        summary = f"{crash.board} crashed after this test had ended: {crash.error}"
        with contextlib.suppress(Error):  # the next step, or the run's end, meets it again
            self._run.evidence.add("note", f"{test}: {summary}", board=crash.board, blame=blame)
        return {"test": test, "location": crash.item.location, "blame": blame, "summary": summary}

    def _publish(
        self, item: pytest.Item, reports: list[pytest.TestReport], record: dict[str, Any]
    ) -> None:
        """`report.hil` reaches an xdist controller too, so it holds only plain values."""
        quarantine = self._run.quarantines.get(item)
        if quarantine:
            quarantine.excuse(reports)
        record["quarantine"] = quarantine and str(quarantine)
        brief = {key: record[key] for key in ("blame", "quarantine")}
        for report in reports:
            report.user_properties += verdict.properties(item.nodeid, record)
            if report.failed:
                report.sections.append(("evidence", record["evidence"]))
            vars(report)["hil"] = {**record, "last": True} if report is reports[-1] else brief
            item.ihook.pytest_runtest_logreport(report=report)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None]:
        self._in_body = True
        try:
            yield
        finally:
            self._in_body = False

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield  # first, as that is when a unittest case's exception is filled in
        raised = call.excinfo.value if call.excinfo else None
        if raised and not isinstance(raised, pytest.skip.Exception) and ATTEMPT in item.stash:
            # Now, before a fixture's teardown can switch anything.
            judged = item.stash[ATTEMPT].judge(raised)
            if judged is not raised:
                raised, call.excinfo = judged, pytest.ExceptionInfo.from_exception(judged)
            item.stash[ATTEMPT].raised.append(raised)
        if raised and ATTEMPT in item.stash:
            item.stash[ATTEMPT].cut_short = True
        verdict.note(report, raised)
        if isinstance(raised, Error) and report.failed:
            report.longrepr = verdict.describe(item, call)
        if self._in_body and (quarantine := self._run.quarantines.get(item)):
            quarantine.excuse([report])
        return report

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_teardown(
        self, item: pytest.Item, nextitem: pytest.Item | None
    ) -> Generator[None]:
        """The boards are judged after every fixture, since a crash in any teardown counts."""
        attempt = item.stash[ATTEMPT]
        try:
            yield
        except BaseException as raised:
            attempt.raised.append(raised)
            raise
        finally:
            if not any(isinstance(raised, KeyboardInterrupt) for raised in attempt.raised):
                attempt.finish(nextitem)
