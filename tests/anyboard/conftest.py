import json
import os
from pathlib import Path

import pytest


@pytest.fixture
def events():
    """events(*kinds) gives those of the test's evidence."""

    def read(*kinds):
        files = sorted(Path(os.environ["HIL_EVIDENCE_DIR"]).glob("*/*.jsonl"))
        found = (json.loads(line) for file in files for line in file.read_text().splitlines())
        return [event for event in found if event.get("kind") in kinds]

    return read
