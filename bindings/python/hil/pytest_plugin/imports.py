"""The files of a repository that a Python file imports, directly or not."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

_COMPUTED = {"import_module", "__import__", "spec_from_file_location", "run_path", "run_module"}


class UnsureError(Exception):
    """What a file imports cannot be told from its text."""


class Imports:
    """Every file that an import could mean counts, also one that has been deleted."""

    def __init__(self, top: Path) -> None:
        self._top = top
        places = {Path(place).resolve() for place in sys.path}
        self._places = {top, *filter(self._is_ours, places)}
        self._direct: dict[Path, set[Path]] = {}

    def _is_ours(self, path: Path) -> bool:
        return path.is_relative_to(self._top) and "site-packages" not in path.parts

    def closure(self, files: Iterable[Path]) -> set[Path]:
        found = set(files)
        pending = list(found)
        while pending:
            file = pending.pop()
            if file not in self._direct:
                self._direct[file] = set(self._read(file)) if file.is_file() else set()
            pending += self._direct[file] - found
            found |= self._direct[file]
        return found

    def _read(self, file: Path) -> Iterator[Path]:
        name = file.relative_to(self._top) if self._is_ours(file) else file
        try:
            tree = ast.parse(file.read_bytes())
        except (OSError, SyntaxError, ValueError):
            raise UnsureError(f"{name} cannot be read as Python") from None
        for node in ast.walk(tree):
            called = getattr(node, "func", None)
            if getattr(called, "attr", getattr(called, "id", None)) in _COMPUTED:
                raise UnsureError(f"{name} works out an import as it runs")
            level = node.level if isinstance(node, ast.ImportFrom) else 0
            places = file.parents[level - 1 : level] if level else {file.parent, *self._places}
            for module in _modules(node):
                yield from self._files(module, places)

    def _files(self, module: str, places: Iterable[Path]) -> Iterator[Path]:
        parts = [part for part in module.split(".") if part]
        for place in places:
            for stem in (place.joinpath(*parts[: i + 1]) for i in range(len(parts))):
                for file in (stem.with_name(f"{stem.name}.py"), stem / "__init__.py"):
                    yield from filter(self._is_ours, {file, file.resolve()})


def _modules(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        package = ["__init__"] if node.level else []
        return [*package, *(f"{node.module or ''}.{alias.name}" for alias in node.names)]
    if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "pytest_plugins":
        return [str(n.value) for n in ast.walk(node.value) if isinstance(n, ast.Constant)]
    return []
