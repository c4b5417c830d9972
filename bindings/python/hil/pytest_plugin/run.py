"""One process's part of a pytest run, which exists only once the plugin is in use."""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from ..errors import Error
from ..evidence import Evidence
from . import stopping
from .bench import Bench
from .images import Images
from .markers import refusing
from .needs import Needs, Want, read_needs
from .protocol import Protocol
from .quarantine import Quarantine, read_quarantine
from .results import Results
from .selection import Selection, group_by_image
from .sources import RigFile, find_source


class Run:
    def __init__(self, config: pytest.Config, missed: pytest.TestReport | None = None) -> None:
        self.config = config
        self.needs: dict[pytest.Item, Needs] = {}
        self.quarantines: dict[pytest.Item, Quarantine | None] = {}
        self._told: dict[str, Any] = getattr(config, "workerinput", {})
        self._open = contextlib.ExitStack()
        with refusing():
            self.images = Images(config.option.hil_chip, self._by_command)
            self._source = find_source(config)
            self.selection = Selection(config, self._told.get("hil_changes"))
        if config.option.hil_rig and isinstance(self._source, RigFile):
            self._source.rig  # noqa: B018 (a bad file is refused even if no test needs a board)
        label = f"pytest {self._told.get('testrunuid', str(os.getpid()))[:8]}"
        self.bench = Bench(self._source, self.images, label, config.option)
        self.stopping = stopping.Stopping()
        self.troubles: list[str] = []
        """What went wrong in clearing up after a run that ended early."""
        config.add_cleanup(stopping.release)
        config.add_cleanup(self.close)
        config.pluginmanager.register(self, "hil-run")
        config.pluginmanager.register(Protocol(self), "hil-protocol")
        if config.option.hil_backtrace:
            config.pluginmanager.import_plugin(f"{__package__}.backtrace")
        if not self._told:
            results = Results(self)
            config.pluginmanager.register(results, "hil-results")
            if missed:
                results.pytest_runtest_logreport(missed)

    def _by_command(self, want: Want) -> bool:
        source = self._source
        return isinstance(source, RigFile) and source.rig.flashes_by_command(want.selector)

    @functools.cached_property
    def evidence(self) -> Evidence:
        """One folder for the whole run, made when it is first needed."""
        shared, root = self._told.get("hil_evidence"), self.config.option.hil_evidence
        root = root and self.config.invocation_params.dir / root
        try:
            evidence = Evidence.join(shared, "pytest") if shared else Evidence("pytest", root=root)
        except Error as error:
            pytest.exit(str(error), error.exit_status)
        return self._open.enter_context(evidence)

    @property
    def evidence_path(self) -> Path | None:
        return self.evidence.path if "evidence" in vars(self) else None

    def choose(self, items: list[pytest.Item], collected: list[pytest.Item]) -> None:
        """Leaves in `items` the tests to run, in order, having refused what could never run."""
        for item in collected:
            with refusing(item):
                self.needs[item] = read_needs(item)
                self.quarantines[item] = read_quarantine(item)
        chosen = self.selection.apply(items, self.needs)
        chosen = [item for item in chosen if self._admit(item)]
        if left_out := set(items).difference(chosen):
            self.config.hook.pytest_deselected(items=[item for item in items if item in left_out])
        keep = self.config.option.hil_keep_order
        items[:] = chosen if keep else group_by_image(chosen, self.needs)

    def excuses(self, item: pytest.Item) -> bool:
        """Whether a failure of this test might not count."""
        quarantine = self.quarantines.get(item)
        return bool((quarantine and not quarantine.expired) or item.get_closest_marker("xfail"))

    def _admit(self, item: pytest.Item) -> bool:
        if _is_skipped(item):
            self.needs[item] = Needs()
            return True
        if not self._has_chips(item):
            return False
        with refusing(item):
            self.needs[item] = self.images.complete(self.needs[item])
            if not self._has_chips(item):
                return False
            if self.needs[item].boards:
                self._source.check(self.needs[item].boards)
        return True

    def _has_chips(self, item: pytest.Item) -> bool:
        chips = self.images.chips
        return not chips or all(want.chip in (None, *chips) for want in self.needs[item].boards)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        """Workers record into the controller's run, and must agree on what has changed."""
        node.workerinput["hil_evidence"] = str(self.evidence.path)
        node.workerinput["hil_changes"] = self.selection.changes

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        # pytest would tear down an interrupted test's fixtures later, when their boards are gone.
        while session._setupstate.stack:
            with self._clearing("a fixture's teardown failed"):
                session._setupstate.teardown_exact(None)
        if session.exitstatus == pytest.ExitCode.INTERRUPTED or self.stopping.reason:
            for seat in self.bench.held:
                with self._clearing(f"{seat.board.name}'s supply is not restored"):
                    seat.restore_power()
        self.stopping.hush()
        self.bench.release()
        if self._told:
            self.config.workeroutput["hil_troubles"] = self.troubles  # type: ignore[attr-defined]
            self.config.workeroutput["hil_reasons"] = self.selection.reasons  # type: ignore[attr-defined]

    @contextlib.contextmanager
    def _clearing(self, what: str) -> Iterator[None]:
        """Not even another Ctrl-C keeps the reports from being written."""
        try:
            yield
        except BaseException as error:
            self.troubles.append(f"{what}: {type(error).__name__}: {error}")

    def close(self) -> None:
        self.bench.release()
        with contextlib.suppress(Error):  # lost evidence has been reported with the exit status
            self._open.close()


def _is_skipped(item: pytest.Item) -> bool:
    """A test that will be skipped may need what the rig lacks."""
    conditions = (c for marker in item.iter_markers("skipif") for c in marker.args)
    return bool(item.get_closest_marker("skip")) or any(
        not isinstance(condition, str) and condition for condition in conditions
    )
