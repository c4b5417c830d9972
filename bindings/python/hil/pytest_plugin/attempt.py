"""One go at one test: its boards, and what they have to say when it is over."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pytest

from ..errors import Error, FirmwareError, RigError
from .needs import Needs, read_marked
from .verdict import blame_of, gravest

if TYPE_CHECKING:
    from ..console import Console
    from ..rig import Board
    from ..unity import UnityResult
    from .run import Run
    from .seat import Seat

_SETTLE_SECONDS = 0.1
_LINES_SHOWN = 200


class Attempt:
    """What the fixture `hil_test` gives."""

    def __init__(self, run: Run, item: pytest.Item) -> None:
        self.item = item
        self.needs = run.needs.get(item) or Needs()
        self.evidence = run.evidence
        self.cases: list[UnityResult] = []
        """For JUnit. Those run on the test's consoles are added by themselves."""
        self.raised: list[BaseException] = []
        """By its setup, its body and its teardown."""
        self.cut_short = False
        """Whether it has failed, skipped itself or been interrupted."""
        self.seats: list[Seat] = []
        self.retried = False
        """Whether it failed in a flash or a boot, whose rig errors the library has retried."""
        self.replaced_by_cases = False
        """Whether JUnit shows only its Unity cases, if it has some and passes."""
        self._run = run
        self._started = False
        self._scopes = contextlib.ExitStack()

    def start(self, needs: Needs | None = None) -> list[Board]:
        """Gives the test's boards. The first call leases, flashes and boots them as need be."""
        if not self._started:
            self._start(needs or (self.needs if self.needs.boards else read_marked(self.item)))
            self._started = True
        return [seat.board for seat in self.seats]

    def _start(self, needs: Needs) -> None:
        self.needs = self._run.images.complete(needs)
        chosen = self._run.bench.seats(self.needs)
        self.seats = [seat for seat, _ in chosen]
        try:
            for seat, want in chosen:
                seat.prepare(want, self.needs)
        except Error as error:
            self.retried = error.result is not None
            raise
        for seat, console in self._consoles():
            console._cases = self.cases
            if needs.faults:
                self._scopes.enter_context(console.allowing(*needs.faults, since=seat.first_fault))

    def _consoles(self) -> Sequence[tuple[Seat, Console]]:
        return [(seat, console) for seat in self.seats if (console := seat.watching())]

    def judge(self, raised: BaseException) -> BaseException:
        """The failure with the blame that the boards' supplies, hubs and core dumps support.

        Nothing says which of several boards it came from, so the gravest finding counts.
        """
        if not hasattr(raised, "blame") or getattr(raised, "_judged", False):
            return raised
        if self.item.config.getoption("usepdb", False) and getattr(raised, "code", "") == "timeout":
            return raised  # judging would restart the board that the user wants to look at
        findings = []
        for seat in (seat for seat in self.seats if not seat.board._handle.closed):
            asked = Error(str(raised)).with_traceback(raised.__traceback__)
            asked.blame, asked.code = blame_of(raised), getattr(raised, "code", asked.code)
            found = seat.board.judge(asked)
            findings.append(raised if found is asked else found)
        blame = gravest(map(blame_of, findings))
        return next((found for found in findings if blame_of(found) == blame), raised)

    def finish(self, following: pytest.Item | None) -> None:
        """Raises a crash that has not failed the test yet, or else a failed Unity case."""
        failed, settle = True, 0.0
        try:
            with self._scopes:
                for seat in self.seats:
                    seat.note_writes()
                if self._started:
                    settle = 0 if self._hands_over(following) else self._settle_time
                    self._judge(settle)
            failed = bool(self.raised)
        finally:
            for seat, console in self._consoles():
                lines = console.history(seat.start).splitlines()[-_LINES_SHOWN:] if failed else []
                self.item.add_report_section("teardown", seat.board.name, "\n".join(lines))
                console._cases = None
            self._leave(failed=failed, settled=bool(settle))

    def _leave(self, *, failed: bool, settled: bool) -> None:
        idle = self._run.bench.idle
        for seat in self.seats:
            # A board that was crashed on purpose may well go on crashing.
            calm = not seat.has_faults()
            seat.leave(failed=failed)
            if calm and seat.undisturbed and not self._run.excuses(self.item):
                idle.add(seat, self.item, self.needs.faults)
        idle.prolong(self._settle_time, but=self.seats if settled else [])

    @property
    def _settle_time(self) -> float:
        given: float | None = self.item.config.option.hil_settle
        return _SETTLE_SECONDS if given is None else given

    def _hands_over(self, following: pytest.Item | None) -> bool:
        """Boards that the next test takes as they are stay watched, so there is no need to wait."""
        if not following or self.raised or self.item.config.option.hil_settle is not None:
            return False
        needs = self._run.needs.get(following)
        if not needs or needs.reset or needs.faults or self._run.excuses(following):
            return False
        return needs.boards == self.needs.boards and all(seat.undisturbed for seat in self.seats)

    def _judge(self, settle: float) -> None:
        # A crash that the test caught and ignored is still a crash.
        met = any(getattr(raised, "code", None) == "fault" for raised in self.raised)
        for _, console in self._consoles()[:1] if settle else ():
            with contextlib.suppress(Error):  # the checks say it, for every board
                console.settle(settle)
        for seat, console in self._consoles():
            console.check(unreported=met)
            for fault in console.faults if self.item.config.option.hil_warn_faults else ():
                if fault.index >= seat.first_fault:
                    self.item.warn(pytest.PytestWarning(f"{seat.board.name}: {fault}"))
        for seat in () if met else self.seats:
            seat.check_closed()
        self._judge_cases()
        for seat, _ in self._consoles():
            # A crash that printed nothing may have left a dump.
            self.item.add_report_section("teardown", "core dump", seat.board.save() or "")

    def _judge_cases(self) -> None:
        failures = [case for case in self.cases if case.verdict == "fail"]
        blame = gravest(case.blame or "unknown" for case in failures)
        # A rig error of the test's own must not get a failed case run again.
        if blame and gravest(map(blame_of, self.raised)) in (None, "rig"):
            listed = "".join(f"\n  {case.name}: {case.message}" for case in failures)
            kind = {"firmware": FirmwareError, "rig": RigError}.get(blame, Error)
            raise kind(f"Unity test failed{listed}")
