"""What git says has changed."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path
from typing import Any

import pytest

_PATIENCE = 60


def _git(folder: Path, *arguments: str) -> str:
    command = ["git", "-C", os.fspath(folder), *arguments]
    done = subprocess.run(command, capture_output=True, timeout=_PATIENCE, check=True)
    return os.fsdecode(done.stdout)


def find_changes(config: pytest.Config, reference: str) -> dict[str, Any]:
    """The files that differ from where HEAD left `reference`, committed or not.

    They are in `files`, relative to `top`. If they cannot be known, `unsure` says why.
    """
    found: dict[str, Any] = {"since": reference, "top": None, "files": [], "unsure": None}
    try:
        top = Path(_git(config.invocation_params.dir, "rev-parse", "--show-toplevel")[:-1])
        base = _git(top, "merge-base", "--", reference, "HEAD").strip()
        # Both names of a moved file count.
        names = _git(top, "diff", "--name-only", "--no-renames", "--no-relative", "-z", base, "--")
        new = _git(top, "ls-files", "-z", "--others", "--exclude-standard", "-x", "__pycache__")
    except subprocess.CalledProcessError as error:
        said = os.fsdecode(error.stderr).strip() or "no common commit, as in a shallow clone"
        return {**found, "unsure": f"git cannot compare with {reference!r}: {said}"}
    except (OSError, subprocess.TimeoutExpired) as error:
        return {**found, "unsure": f"git did not run: {error}"}
    outputs = [config.getoption("xmlpath", None), config.option.hil_evidence]
    own = [(config.invocation_params.dir / path).resolve() for path in outputs if path]
    added = [n for n in new.split("\0") if not any(map((top / n).is_relative_to, own))]
    return {**found, "top": str(top), "files": sorted({*names.split("\0"), *added} - {""})}
