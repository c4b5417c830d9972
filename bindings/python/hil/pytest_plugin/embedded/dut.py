"""`dut`: pytest-embedded's own class, with our Unity runner under its Unity methods."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import inspect
import logging
import math
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import pexpect
import pytest
from pytest_embedded.unity import TestCase

from ...errors import Error, UsageError
from ...unity import Unity, UnityCase, UnityResult
from .classes import underlay

if TYPE_CHECKING:
    from ..attempt import Attempt

_WORDS = {"pass": "PASS", "fail": "FAIL", "skip": "IGNORE"}
_TOTALS = {"FAIL": "failures", "IGNORE": "skipped"}
_KEYWORDS = ("ignore", "disable")
_BETWEEN_RUNS = re.compile(
    rb"\d+ Tests \d+ Failures \d+ Ignored\s*\S*|list of tests|test for running|to see menu"
)


def _runner(*duts: Any, **options: Any) -> Unity:
    consoles = [dut.serial.console for dut in duts]
    resets = [
        getattr(dut.serial, "hard_reset", console.reset if console.can_reset else None)
        for dut, console in zip(duts, consoles, strict=True)
    ]
    return Unity(*consoles, resets=resets, **options)


class Dut:
    """Failed cases fail the test after its body, by pytest-embedded's own hook."""

    _attempt: Attempt
    app: Any
    serial: Any
    testsuite: Any
    logfile: str

    @contextlib.contextmanager
    def _recording(self) -> Iterator[list[UnityResult]]:
        """Gives the attempt's results. Only a run that cannot go on raises."""
        cases = self._attempt.cases
        first = len(cases)
        try:
            yield cases
        except Error as error:
            if error.code != "failed" or error.blame == "rig":
                raise
        finally:
            for result in cases[first:]:
                self._record(result)

    def _record(self, result: UnityResult) -> None:
        attributes = {name: getattr(result, name) for name in ("file", "group", "message")}
        attributes |= {"line": str(result.line), "stdout": result.output, "time": result.duration}
        case = TestCase(
            result.name, _WORDS[result.verdict], **attributes, app_path=self.app.app_path
        )
        case.is_reported = True
        self.testsuite.testcases.append(case)
        for total in {"tests", _TOTALS.get(case.result, "tests")}:
            self.testsuite.attrs[total] += 1
        if result.verdict == "fail":
            logging.error("%s: %s", result.name, result.message)

    def _start_of_run(self) -> int:
        """Waits in the middle of a run may have consumed results, which its summary counts."""
        console = self.serial.console
        position = console.position
        boots = (boot.offset for boot in reversed(console.boots) if boot.offset <= position)
        floor = min(max(self._began, next(boots, 0)), position)
        ends = [found.end() for found in _BETWEEN_RUNS.finditer(console.raw(floor, position))]
        return int(floor + max(ends, default=0))

    _began = 0

    def expect_unity_test_output(
        self,
        remove_asci_escape_code: bool = True,
        timeout: float | None = 60,
        extra_before: Any = None,
    ) -> None:
        """The whole run is read again from the stream, so it needs no `extra_before`."""
        console, patience = self.serial.console, math.inf if timeout is None else timeout
        position = console.position
        console.seek(self._start_of_run())
        with self._recording() as cases:
            first = len(cases)
            try:
                _runner(self, timeout=2 * patience + 1).collect(timeout=patience)
            except Error as error:
                *earlier, last = cases[first:]
                if error.code == "timeout" and error.blame != "rig":
                    del cases[first:]
                    console.seek(position)
                    raise pexpect.TIMEOUT(
                        f"no Unity summary came in {timeout} s; the log is {self.logfile}"
                    ) from None
                if last.name == "(run)" and {case.verdict for case in earlier} == {"skip"}:
                    del cases[-1]  # a suite may run its cases one at a time, ignored ones too
                raise
        self._began = console.position

    def close(self) -> None:
        """Reports the cases that the test has added itself. Crashes are decoded already."""
        verdicts = {word: verdict for verdict, word in _WORDS.items()}
        for case in self.testsuite.testcases:
            if not hasattr(case, "is_reported"):
                case.is_reported, said = True, functools.partial(_attribute, case)
                self._attempt.cases.append(
                    UnityResult(
                        name=case.name,
                        group=said("group"),
                        file=said("file"),
                        line=int(said("line") or 0),
                        verdict=verdicts[case.result],
                        blame="firmware" if case.result == "FAIL" else None,
                        message=said("message"),
                        output=said("stdout"),
                        duration=float(said("time") or 0),
                    )
                )


def _attribute(case: Any, name: str) -> str:
    return str(case.attrs.get(name, ""))


def _menu_case(case: UnityCase) -> Any:
    from pytest_embedded_idf import UnittestMenuCase

    tags = [tag for tag in re.findall(r"\[(.+?)\]", case.tags) if tag != case.type]
    pairs = (tag.replace(" ", "").partition("=") for tag in tags if "=" in tag)
    return UnittestMenuCase(
        index=case.number,
        name=case.name,
        type=case.type,
        keywords=[tag for tag in tags if tag in _KEYWORDS],
        groups=[tag for tag in tags if "=" not in tag and tag not in _KEYWORDS],
        attributes={key: value for key, _, value in pairs},
        subcases=[{"index": index, "name": name} for index, name in enumerate(case.steps, 1)],
    )


class MenuDut(Dut):
    """With the `idf` service. Choosing cases stays pytest-embedded's, and running them is ours."""

    test_menu: Any

    @functools.cached_property
    def _unity(self) -> Unity:
        return _runner(self)

    def _parse_test_menu(self, *prompts: Any, **named: Any) -> list[Any]:
        if prompts or named:
            return list(super()._parse_test_menu(*prompts, **named))  # type: ignore[misc]
        return [_menu_case(case) for case in self._unity.menu()]

    def _run_case(self, unity: Unity, case: Any, kind: str, reset: bool, timeout: float) -> None:
        if case.type != kind:
            logging.warning("case %s is not a %s case", case.name, kind)
            return
        own = case.attributes.get("timeout", "")
        with self._recording():
            longest = max(timeout, float(own)) if own.isdecimal() else timeout
            unity.run_case(case.index, timeout=longest, reset=reset)

    def _run_normal_case(self, case: Any, *, reset: bool = False, timeout: float = 30) -> None:
        self._run_case(self._unity, case, "normal", reset, timeout)

    def _run_multi_stage_case(self, case: Any, *, reset: bool = False, timeout: float = 30) -> None:
        self._run_case(self._unity, case, "multi_stage", reset, timeout)

    def run_all_single_board_cases(self, *arguments: Any, **named: Any) -> None:
        run = super().run_all_single_board_cases  # type: ignore[misc]
        given = inspect.signature(run).bind(*arguments, **named).arguments
        before = len(self.testsuite.testcases)
        run(*arguments, **named)
        if len(self.testsuite.testcases) == before and not given.get("dry_run"):
            asked = [f"{k}={given[k]!r}" for k in ("group", "name", "attributes") if given.get(k)]
            groups = sorted({f"[{group}]" for case in self.test_menu for group in case.groups})
            raise UsageError(
                f"no case was run for {', '.join(asked) or 'this board'}; the firmware has "
                f"{len(self.test_menu)} cases, in the groups {' '.join(groups) or '(none)'}"
            )


def take_over_case_tester(patch: pytest.MonkeyPatch) -> None:
    """Suites make their own `CaseTester`, so no fixture could give them another class."""
    if not importlib.util.find_spec("pytest_embedded_idf"):
        return
    from pytest_embedded_idf import CaseTester

    original: Callable[..., None] = CaseTester.run_multi_dev_case

    def run_multi_dev_case(
        tester: Any, case: Any, reset: bool = False, timeout: float = 90, start_retry: int = 3
    ) -> None:
        if not isinstance(tester.first_dut, MenuDut) or not tester.is_multi_dut:
            return original(tester, case, reset, timeout, start_retry)
        if not hasattr(tester, "_unity"):
            tester._unity = _runner(*tester.dut)
        return tester.first_dut._run_case(tester._unity, case, "multi_device", reset, timeout)

    patch.setattr(CaseTester, "run_multi_dev_case", run_multi_dev_case)


def make_dut(attempt: Attempt, chosen: Any, app: Any, serial: Any) -> Any:
    kind, mixins = chosen.classes["dut"], chosen.mixins["dut"]
    has_menu = any(hasattr(one, "test_menu") for one in (kind, *mixins))
    given = {**chosen.kwargs["dut"], "app": app, "serial": serial}
    kind = underlay(kind, MenuDut if has_menu else Dut, *mixins)
    made = kind(**{name: value for name, value in given.items() if value is not None})
    made._attempt, made._began = attempt, serial.console.position
    attempt.replaced_by_cases = attempt.item.config.option.unity_test_report_mode == "replace"
    return made
