"""The pytest plugin, which docs/pytest.md describes.

Every pytest run in the environment imports this, so it only declares things. The rest, with the C
library, is loaded by the first option, marker or fixture of ours that is used.
"""

from __future__ import annotations

from collections.abc import Generator

import pytest

from . import fixtures, hooks, injection, instruments, network, options
from .access import activate, uses_us


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    options.declare(parser)
    pluginmanager.add_hookspecs(hooks)
    pluginmanager.register(fixtures)
    pluginmanager.register(instruments)
    pluginmanager.register(network)
    pluginmanager.register(injection)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    # Between the two, our fixtures replace pytest-embedded's, and a conftest.py's replace ours.
    given = early_config.known_args_namespace
    if hasattr(given, "embedded_services") and options.any_in(given):
        early_config.pluginmanager.import_plugin("hil.pytest_plugin.embedded.plugin")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config: pytest.Config) -> Generator[None, int, int]:
    # This mode deals each worker one stretch of the tests, which are in order of their images.
    if options.any_given(config) and config.getoption("numprocesses", None):
        config.option.dist = "worksteal" if config.option.dist == "no" else config.option.dist
    return (yield)


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> int | None:
    if not config.option.hil_rig:
        return None
    from .sources import RigFile

    return len(RigFile(config.option.hil_rig).rig.boards)


def pytest_configure(config: pytest.Config) -> None:
    for marker in options.MARKERS.values():
        config.addinivalue_line("markers", marker)
    if options.any_given(config):
        activate(config)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(
    config: pytest.Config, items: list[pytest.Item]
) -> Generator[None]:
    collected = list(items)
    yield
    if options.any_given(config) or any(map(uses_us, items)):
        activate(config).choose(items, collected)


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    # An xdist controller collects nothing, so this is how it learns that the plugin is in use.
    if hasattr(report, "hil") and (node := getattr(report, "node", None)):
        activate(node.config, missed=report)
