"""Unity tests on a board, from ESP-IDF's menu or from plain and fixture output.

with hil.Console("/dev/ttyUSB0") as console:
    hil.Unity(console).run(group="modbus", junit="unity.xml")
"""

from __future__ import annotations

import contextlib
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _hil
from ._files import records
from ._handle import Handle, Wait, from_record, log
from ._link import StrPath
from .console import Console
from .errors import Error, UsageError
from .watch import kinds_of

__all__ = ["Unity", "UnityCase", "UnityResult"]

Texts = str | Sequence[str]


@dataclass(frozen=True)
class UnityCase:
    """An entry of the menu."""

    number: int
    name: str
    tags: str
    type: str
    """One of "normal", "multi_stage" and "multi_device"."""
    steps: tuple[str, ...]
    """The functions of its stages or devices."""


@dataclass(frozen=True)
class UnityResult:
    """How one case ended. A failure outside any case is a result too, named in brackets."""

    name: str
    group: str
    file: str
    line: int
    verdict: str
    """One of "pass", "fail" and "skip"."""
    blame: str | None
    message: str
    output: str = field(repr=False)
    duration: float


def _as_list(texts: Texts) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts


class Unity:
    """Runs tests on `consoles`: the first takes single-board cases, and board k takes function k
    of a multi-device case. One thread at a time may use it.

    After a crash or a hang a board is reset by its port's lines, or by its entry in `resets`.
    `timeout` is for a case or stage with no `[timeout=]` tag. `stage_faults` are kinds of fault
    that may end any stage but the last, for suites without `[reset=]` tags.
    """

    def __init__(
        self,
        *consoles: Console,
        timeout: float = 30,
        reset_each: bool = False,
        run_ignored: bool = False,
        stage_faults: Texts = (),
        resets: Sequence[Callable[[], object] | None] | None = None,
    ) -> None:
        if resets is None:
            resets = [console.reset if console.can_reset else None for console in consoles]
        if len(resets) != len(consoles):
            raise UsageError("give one entry in `resets` for each console")
        self._consoles, self._reset_each = consoles, reset_each
        self._boards = [console._handle for console in consoles]
        # It does not touch the consoles between calls, so its results outlive them.
        self._handle = Handle(_hil.hil_unity_new(), _hil.hil_unity_free)
        with self._handle as unity:
            _hil.hil_unity_set_timeout(unity, timeout)
            _hil.hil_unity_set_reset_each(unity, reset_each)
            _hil.hil_unity_set_run_ignored(unity, run_ignored)
            _hil.hil_unity_set_stage_faults(unity, kinds_of(*_as_list(stage_faults)))
            _hil.hil_unity_set_log(unity, log)
            for board, reset in zip(self._boards, resets, strict=True):
                with board as console:
                    _hil.unity_add_board(unity, console, self._handle.keep(reset))

    def _perform(self, function: Callable[..., None], timeout: float, *arguments: object) -> None:
        with contextlib.ExitStack() as held:
            for board in self._boards:
                held.enter_context(board)
            deadline = held.enter_context(Wait(timeout, *self._boards))
            function(held.enter_context(self._handle), *arguments, deadline)

    def _judge(
        self, junit: StrPath | None, function: Callable[..., None], *arguments: Any
    ) -> list[UnityResult]:
        with self._handle as unity:
            first = _hil.hil_unity_result_count(unity)
        try:
            self._perform(function, *arguments)
        except Error as error:
            error.result = self._results(first)
            raise
        finally:
            if self._consoles and (cases := self._consoles[0]._cases) is not None:
                cases += self._results(first)
            if junit is not None:
                self.write_junit(junit)
        return self._results(first)

    def menu(self) -> list[UnityCase]:
        """Reads the first board's menu. It is reset only if it does not answer."""
        self._perform(_hil.hil_unity_list, math.inf)
        entries = self.to_dict()["menu"]
        return [from_record(UnityCase, entry, steps=tuple(entry["steps"])) for entry in entries]

    def run(
        self,
        *,
        name: Texts = (),
        group: Texts = (),
        attribute: Texts = (),
        settle: float = 0.5,
        junit: StrPath | None = None,
        timeout: float = math.inf,
    ) -> list[UnityResult]:
        """Runs the cases that any of the selections match, or all, and watches for `settle` more.

        A group is "io", "io&fast" or "!slow", and an attribute "key=value". `timeout` is for the
        whole run. It raises if a case failed or none passed; the error's `result` is the list.
        """
        selections = (
            (_hil.HIL_SELECT_NAME, name),
            (_hil.HIL_SELECT_GROUP, group),
            (_hil.HIL_SELECT_ATTRIBUTE, attribute),
        )
        with self._handle as unity:
            _hil.hil_unity_clear_selection(unity)
            for by, texts in selections:
                for text in _as_list(texts):
                    _hil.hil_unity_select(unity, by, text)
        return self._judge(junit, _hil.hil_unity_run, timeout, settle)

    def run_case(
        self, number: int, *, timeout: float = 0, reset: bool = False
    ) -> list[UnityResult]:
        """Runs one case of the menu, even an ignored one, without listing the menu again.

        `timeout` replaces the case's own. A crash before the case is a result too.
        """
        with self._handle as unity:
            _hil.hil_unity_set_reset_each(unity, reset or self._reset_each)
        try:
            return self._judge(None, _hil.hil_unity_run_case, math.inf, number, timeout)
        finally:
            with self._handle as unity:
                _hil.hil_unity_set_reset_each(unity, self._reset_each)

    def collect(
        self, *, junit: StrPath | None = None, timeout: float = math.inf
    ) -> list[UnityResult]:
        """Judges the first board's output up to the next summary, as `run` does. Sends nothing."""
        return self._judge(junit, _hil.hil_unity_collect, timeout)

    def _results(self, first: int) -> list[UnityResult]:
        with self._handle as unity:
            return [
                from_record(
                    UnityResult,
                    result,
                    verdict=_hil.hil_verdict_name(result.verdict),
                    blame=_hil.hil_blame_name(result.blame) if result.blame else None,
                )
                for result in records(lambda i: _hil.hil_unity_get_result(unity, first + i))
            ]

    @property
    def results(self) -> list[UnityResult]:
        """Of all runs so far."""
        return self._results(0)

    def to_junit(self, suite: str = "unity") -> str:
        """The results so far, as JUnit XML."""
        with self._handle as unity:
            return str(_hil.hil_unity_to_junit(unity, suite))

    def write_junit(self, path: StrPath, suite: str = "unity") -> None:
        """Saves `to_junit` in a file."""
        with self._handle as unity:
            _hil.hil_unity_write_junit(unity, suite, path)

    def to_dict(self) -> dict[str, Any]:
        """What `hil-console unity --json` gives as its data."""
        with self._handle as unity:
            return dict(json.loads(_hil.hil_unity_to_json(unity)))
