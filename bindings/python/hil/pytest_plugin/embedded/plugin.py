"""Fixtures in place of those by which pytest-embedded reaches a port.

A test that has no board gets pytest-embedded's own, which a fixture finds under its own name.
"""

from __future__ import annotations

import contextlib
import functools
import os
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from pytest_embedded import App, dut_factory
from pytest_embedded import plugin as theirs
from pytest_embedded.log import MessageQueueManager

from ...errors import UsageError
from ..access import ATTEMPT, activate
from ..needs import Needs
from . import wishes
from .boards import rig_of, take_boards
from .dut import make_dut, take_over_case_tester
from .output import HostText, Output, Transcript
from .serial import make_serial

_DEFAULTS = {"build_dir": "build"}


def _each(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def _given(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else tuple(values)


def _options_of(item: pytest.Item) -> list[wishes.Options]:
    """As far as they can be told before its fixtures have run."""
    params = item.callspec.params if hasattr(item, "callspec") else {}
    count = int(params.get("count") or item.config.option.count)
    defaults = {**_DEFAULTS, "app_path": str(item.path.parent)}
    columns = {}
    for name in wishes.NAMES:
        value = params.get(name) or item.config.getoption(name) or defaults.get(name)
        columns[name] = _each(theirs.parse_multi_dut_args(count, value))
    return [{name: column[i] for name, column in columns.items()} for i in range(count)]


def _is_overridden(item: pytest.Item, *names: str) -> bool:
    definitions = item._fixtureinfo.name2fixturedefs  # type: ignore[attr-defined]
    modules = {definitions[name][-1].func.__module__ for name in names if name in definitions}
    return bool(modules - {theirs.__name__, "_pytest.python"})


def pytest_hil_needs(item: pytest.Item, marked: Needs) -> Needs | None:
    """A first answer, to check and to group by. What is wrong with a test fails only that test."""
    if not {"dut", "serial"} & set(getattr(item, "fixturenames", ())):
        return None
    with contextlib.suppress(ValueError, UsageError):
        every = _options_of(item)
        if not all(map(wishes.on_board, every)):
            return None
        rig = rig_of(activate(item.config))
        if any(wishes.is_foreign(options, rig) for options in every):
            return None
        unknown = _is_overridden(item, "app_path", "build_dir")
        builds = [App(str(one["app_path"]), str(one["build_dir"])).binary_path for one in every]
        known = [b if b and not unknown and _is_build(Path(b)) else None for b in builds]
        return wishes.needs_of(every, known, marked, rig)
    return None


def _is_build(folder: Path) -> bool:
    return (folder / "flasher_args.json").is_file()


def pytest_plugin_registered(plugin: object, manager: pytest.PytestPluginManager) -> None:
    """labgrid's plugin has a `target` too, which skips every test unless it has an environment."""
    if getattr(plugin, "__name__", None) == "labgrid.pytestplugin":
        given = manager.get_plugin("pytestconfig").known_args_namespace  # type: ignore[union-attr]
        if not (given.lg_env or os.environ.get("LG_ENV")):
            again = types.ModuleType("pytest-embedded-target")
            vars(again)["target"] = theirs.target
            manager.register(again)


def pytest_configure(config: pytest.Config) -> None:
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    take_over_case_tester(patch)
    patch.setattr(dut_factory, "serial_gn", functools.partial(_no_ports, dut_factory.serial_gn))


def pytest_sessionstart(session: pytest.Session) -> None:
    # Its xdist workers would die on the JUnit file, which only the controller writes.
    if hasattr(session.config, "workerinput"):
        session.config.stash[theirs._junit_report_path_key] = None
        session.config.stash[theirs._junit_merger_key].junit_path = None


def _no_ports(original: Callable[..., Any], chosen: Any, queue: Any, app: Any) -> Any:
    if "serial" in chosen.classes and getattr(app, "target", None) != "linux":
        raise UsageError("DutFactory would open a board without its lease; use `dut` with count")
    return original(chosen, queue, app)


class _LateManager:
    """The process behind pytest-embedded's queues, which no board needs."""

    def __init__(self, running: contextlib.ExitStack) -> None:
        self._running = running

    @functools.cached_property
    def _manager(self) -> Any:
        return self._running.enter_context(MessageQueueManager())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._manager, name)


@pytest.fixture(scope="session")
def _mp_manager() -> Iterator[_LateManager]:
    with contextlib.ExitStack() as running:
        theirs._MP_MANAGER = manager = _LateManager(running)
        yield manager


@pytest.fixture(scope="session")
def _stdout_lock() -> None:
    """Making the lock starts a process. Each write to stdout is whole lines without it too."""


@pytest.fixture
def _hil_options(request: pytest.FixtureRequest, parametrize_fixtures: Any) -> list[wishes.Options]:
    """Those of each board, or none if the test has no board."""
    named = _each(request.getfixturevalue("embedded_services"))
    pairs = zip(_each(parametrize_fixtures), named, strict=True)
    every: list[wishes.Options] = [{**one, "embedded_services": name} for one, name in pairs]
    return every if any(map(wishes.on_board, every)) else []


@pytest.fixture
def pexpect_proc(
    request: pytest.FixtureRequest,
    _hil_options: list[wishes.Options],
    _pexpect_logfile: Any,
    with_timestamp: Any,
) -> Any:
    """What `dut.expect` runs on."""
    if not _hil_options:
        return request.getfixturevalue("pexpect_proc")
    outputs = []
    for index, path in enumerate(_each(_pexpect_logfile)):
        prefix = f"[dut-{index}] " if len(_hil_options) > 1 else ""
        transcript = Transcript(path, prefix, timestamps=_each(with_timestamp)[index] is not False)
        request.addfinalizer(transcript.close)
        outputs.append(Output(transcript))
        request.addfinalizer(outputs[-1].close)
    return _given(outputs)


@pytest.fixture
def msg_queue(request: pytest.FixtureRequest, _hil_options: list[wishes.Options]) -> Any:
    """Takes text from the host into `dut`'s output."""
    if not _hil_options:
        return request.getfixturevalue("msg_queue")
    return _given([HostText(output) for output in _each(request.getfixturevalue("pexpect_proc"))])


@pytest.fixture
def serial(
    request: pytest.FixtureRequest,
    _hil_options: list[wishes.Options],
    _fixture_classes_and_options: Any,
    app: Any,
) -> Any:
    """The leased board's port and flasher."""
    if not _hil_options:
        return request.getfixturevalue("serial")
    wishes.check(_hil_options)
    lines = take_boards(request.node.stash[ATTEMPT], _hil_options, _each(app))
    made = []
    for line, chosen, own in zip(
        lines, _each(_fixture_classes_and_options), _each(app), strict=True
    ):
        made.append(make_serial(line, chosen, own))
        request.addfinalizer(made[-1]._leave)
    return _given(made)


@pytest.fixture
def dut(
    request: pytest.FixtureRequest,
    _hil_options: list[wishes.Options],
    _fixture_classes_and_options: Any,
    app: Any,
    serial: Any,
) -> Any:
    """pytest-embedded's `dut`, on a leased board."""
    if not _hil_options:
        return request.getfixturevalue("dut")
    made = []
    for chosen, own, port in zip(
        _each(_fixture_classes_and_options), _each(app), _each(serial), strict=True
    ):
        made.append(make_dut(request.node.stash[ATTEMPT], chosen, own, port))
        request.addfinalizer(made[-1].close)
    return _given(made)
