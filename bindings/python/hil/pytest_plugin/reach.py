"""Which tests a change reaches, and why. When in doubt, it reaches them all."""

from __future__ import annotations

import fnmatch
import functools
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pytest

from ..errors import UsageError
from . import markers
from .imports import Imports, UnsureError
from .needs import Needs

_SETTINGS = {"pytest.ini", "pytest.toml", "pyproject.toml", "setup.cfg", "tox.ini"}


def explain(
    changes: dict[str, Any], needs: Mapping[pytest.Item, Needs]
) -> dict[pytest.Item, tuple[bool, str]]:
    """For each test, whether it is to run, and why."""
    unsure = changes["unsure"]
    if needs and not unsure:
        reach = _Reach(changes, needs)
        reasons = {item: reach.reason(item) for item in needs}
        unsure = reach.doubt()
    if unsure or not needs:
        return dict.fromkeys(needs, (True, f"everything runs: {unsure}"))
    untouched = f"no change since {changes['since']} is in its folder, its imports or its links"
    return {item: (bool(why), why or untouched) for item, why in reasons.items()}


def _matches(file: Path, pattern: Path) -> bool:
    if file.is_relative_to(pattern):
        return True
    globs = {str(pattern), str(pattern).replace("/**/", "/")}
    return any(fnmatch.fnmatchcase(f"{file}/", f"{glob}/*") for glob in globs)


class _Reach:
    def __init__(self, changes: dict[str, Any], needs: Mapping[pytest.Item, Needs]) -> None:
        self._needs = needs
        self._config = next(iter(needs)).config
        self._top = top = Path(changes["top"])
        ignored = self._config.getini("hil_changes_ignore")
        base = (self._config.inipath or top / "ini").parent.resolve()
        self._changed = [
            top / name
            for name in changes["files"]
            if not any(_matches(top / name, base / glob) for glob in ignored)
        ]
        self._modules = {item.path.resolve() for item in needs}
        self._folders = {module.parent for module in self._modules}
        self._imports = Imports(top)
        self._explained: set[Path] = set()
        self._by_module = functools.cache(self._module_reason)
        self._by_link = functools.cache(self._link_reason)

    def _name(self, file: Path) -> str:
        return os.path.relpath(file, self._top)

    def reason(self, item: pytest.Item) -> str | None:
        with markers.refusing(item):
            declared = markers.words(item, "hil_depends")
            linked = [self._by_link(item.path.parent, link) for link in declared]
        reasons = [self._by_module(item.path.resolve()), *linked, *self._by_firmware(item)]
        return next(filter(None, reasons), None)

    def doubt(self) -> str | None:
        """Call it once every test has its reason."""
        rig = self._config.option.hil_rig or os.environ.get("HIL_RIG") or "hil.yaml"
        shared = {(self._config.invocation_params.dir / rig).resolve(), self._config.inipath}
        for file in self._changed:
            if file in shared or file.name in _SETTINGS:
                return f"{self._name(file)} has changed, and holds settings"
            if file not in self._explained:
                return f"{self._name(file)} has changed, and no test is known to depend on it"
        return None

    def _hit(self, files: list[Path], how: str) -> str | None:
        self._explained.update(files)
        return f"{self._name(files[0])} has changed, {how}" if files else None

    def _module_reason(self, module: Path) -> str | None:
        if not module.is_relative_to(self._top):
            return f"it is outside the repository {self._top}"
        near = self._hit([f for f in self._changed if self._is_near(f, module)], "in its folder")
        folders = [folder for folder in module.parents if folder.is_relative_to(self._top)]
        loaded = [folder / name for folder in folders for name in ("conftest.py", "__init__.py")]
        try:
            imported = self._imports.closure([module, *loaded])
        except UnsureError as unsure:
            return near or (f"unsure: {unsure}" if self._changed else None)
        used = self._hit([f for f in self._changed if f in imported], "and it imports that")
        return near or used

    def _is_near(self, file: Path, module: Path) -> bool:
        """A file belongs to the nearest folder of tests above it, and may serve those below too."""
        if file in self._modules:
            return file.parent == module.parent
        home = next((folder for folder in file.parents if folder in self._folders), None)
        return home is not None and module.is_relative_to(home)

    def _link_reason(self, folder: Path, link: str) -> str | None:
        pattern = (folder / link).resolve()
        # A changed submodule is one name, for all that is under it.
        found = [f for f in self._changed if _matches(f, pattern) or pattern.is_relative_to(f)]
        glob = os.path.relpath(pattern, self._top)
        if not (found or pattern.exists() or any(self._top.glob(glob))):
            raise UsageError(f"hil_depends names {link!r}, and there is no {pattern}")
        return self._hit(found, f"and it depends on {link}")

    def _by_firmware(self, item: pytest.Item) -> Iterator[str]:
        """Other firmware may share these files, so this does not count as explaining them."""
        for want in self._needs[item].boards:
            project = want.build and want.build.resolve().parent
            for source in filter(None, (project, want.simulation.script, want.simulation.log)):
                for file in self._changed:
                    if file.is_relative_to(source):
                        yield f"{self._name(file)} has changed, and is part of its firmware"
