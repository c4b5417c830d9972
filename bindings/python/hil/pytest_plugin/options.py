"""The command line, the settings and the markers."""

from __future__ import annotations

import argparse
from typing import Any

import pytest

TIERS = {
    "merge-request": {"merge-request"},
    "nightly": {"merge-request", "nightly"},
    "soak": {"soak"},
}
"""The tiers of the tests that each `--hil-tier` runs."""

MARKERS = {
    line.partition("(")[0]: line
    for line in (
        "hil(chip, tags, board, count, build, bus, reset, check_boot): the boards that it needs",
        "hil_sim(script, log, options): how its boards behave under --hil-sim",
        "hil_faults(*kinds): faults of these kinds do not fail it",
        f"hil_tier(*tiers): any of {', '.join(TIERS)}",
        "hil_scenario(*names): what --hil-scenario selects it by",
        "hil_depends(*paths): files, folders or globs that --hil-changed-since ties to it",
        "hil_quarantine(owner, until, reason): its failure does not block, up to that date",
    )
}


def _duration(text: str) -> float:
    from ..errors import Error
    from ..text import parse_duration

    try:
        return parse_duration(text)
    except Error as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a count")
    return int(text)


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


_FLAG: dict[str, Any] = {"action": "store_true"}
_NAMES: dict[str, Any] = {"action": "extend", "type": _words, "metavar": "NAME"}
_TIME: dict[str, Any] = {"type": _duration, "metavar": "TIME"}
_FILE: dict[str, Any] = {"metavar": "FILE"}

_OPTIONS: list[tuple[str, dict[str, Any], str]] = [
    ("rig", _FILE, "the rig file ($HIL_RIG, else hil.yaml)"),
    ("sim", _FLAG, "run on simulated boards"),
    (
        "board",
        {"action": "append", "metavar": "SELECTOR"},
        "NAME, chip=CHIP or tag=TAG for a test's first board; again for its second",
    ),
    (
        "place",
        {"action": "append", "metavar": "PLACE"},
        "a labgrid place's NAME or KEY=VALUE tags for a test's first board; again for its second",
    ),
    ("build", {"metavar": "DIR"}, "what to flash for a test whose marker names no build"),
    ("wait", _TIME, "how long to queue for boards that other jobs hold (10m)"),
    ("retries", {"type": _count, "metavar": "N"}, "reruns after a rig error (the rig file's)"),
    ("no-reset", _FLAG, "do not restart the boards between tests"),
    ("settle", _TIME, "how long to watch for a crash after a test (100ms)"),
    ("warn-faults", _FLAG, "report crashes as warnings, while a suite is being moved over"),
    ("backtrace", _FLAG, "when a test times out, halt its boards through GDB for a backtrace"),
    ("keep-order", _FLAG, "do not group tests by their images"),
    ("evidence", {"metavar": "DIR"}, "where to make this run's folder of evidence"),
    ("tier", _NAMES, f"run a tier: {', '.join(TIERS)}"),
    ("scenario", _NAMES, "run the tests of a scenario"),
    ("tag", _NAMES, "run the tests that need a board with this tag"),
    ("chip", _NAMES, "leave out tests that need another chip, and run the rest on this one"),
    ("changed-since", {"metavar": "REF"}, "run the tests that the changes since REF reach"),
    ("sim-script", _FILE, "the simulated app's behaviour"),
    ("sim-log", _FILE, "a recorded log that the simulated board prints at each boot"),
    ("sim-paced", _FLAG, "give simulated boards the speed of real ones"),
]


def declare(parser: pytest.Parser) -> None:
    group = parser.getgroup("hil", "boards, through libhil")
    for name, settings, text in _OPTIONS:
        group.addoption(f"--hil-{name}", default=None, help=text, **settings)
    parser.addini("hil_scenarios", "the only names that hil_scenario may have", type="args")
    parser.addini(
        "hil_changes_ignore", "globs of files whose change reaches no test", type="linelist"
    )


def any_given(config: pytest.Config) -> bool:
    """Whether there is a `--hil-` option. Each of them is None unless it was given."""
    return any_in(config.option)


def any_in(option: argparse.Namespace) -> bool:
    given = vars(option).items()
    return any(name.startswith("hil_") and value is not None for name, value in given)
