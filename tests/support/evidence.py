"""A run's folder, read without libhil."""

import json
from pathlib import Path


def runs_in(root):
    return sorted(path for path in Path(root).iterdir() if path.is_dir())


def events(run, *kinds):
    """The events of these kinds, or all."""
    found = map(json.loads, (Path(run) / "events.jsonl").read_text().splitlines())
    return [event for event in found if not kinds or event["kind"] in kinds]


def everything_in(root):
    """The names and contents of all files, to look for what must not be there."""
    files = [path for path in Path(root).rglob("*") if path.is_file()]
    assert files
    return b"\n".join(bytes(path) + path.read_bytes() for path in files)
