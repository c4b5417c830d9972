"""--hil-changed-since."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from hil.pytest_plugin.changes import find_changes
from support.tools import run

from .conftest import evidence

FILES = {
    "pytest.ini": "[pytest]\npythonpath = lib\nhil_changes_ignore =\n  docs\n  *.md\n",
    "docs/guide.txt": "",
    "lib/frames.py": "from codec import crc",
    "lib/codec/__init__.py": "",
    "lib/codec/crc.py": "from . import table",
    "lib/codec/table.py": "",
    "components/wifi/src/wifi.c": "",
    "components/other.c": "",
    "apps/meter/main/main.c": "",
    "apps/meter/test_meter.py": "import frames\ndef test_meter(): pass",
    "apps/meter/deep/test_deep.py": "def test_deep(): pass",
    "apps/radio/test_radio.py": (
        "import pytest\n@pytest.mark.hil_depends('../../components/wifi/**/*.c')\n"
        "def test_radio(): pass"
    ),
    "tools/conftest.py": "",
    "tools/cli/test_cli.py": "def test_cli(): pass",
}
EVERYTHING = "meter deep radio cli"


def git(suite, *words):
    result = run("git", "-c", "user.name=t", "-c", "user.email=t@t", *words, cwd=suite.folder)
    assert result.status == 0, result


@pytest.fixture
def repository(suite):
    for name, text in FILES.items():
        suite.write(name, text)
    git(suite, "init", "-qb", "main")
    git(suite, "add", ".")
    git(suite, "commit", "-qm", "base")
    git(suite, "checkout", "-qb", "topic")
    return suite


def change(suite, name):
    suite.write(name, FILES.get(name, "") + "\n# changed\n")


@pytest.mark.parametrize(
    ("name", "chosen", "why"),
    [
        ("apps/meter/main/main.c", "meter deep", "main.c has changed, in its folder"),
        ("lib/codec/table.py", "meter", "table.py has changed, and it imports that"),
        ("components/wifi/src/new file.c", "radio", "and it depends on ../../components/wifi"),
        ("tools/conftest.py", "cli", "conftest.py has changed"),
        ("components/other.c", EVERYTHING, "no test is known to depend on it"),
        ("docs/guide.txt", "", "no change since main is in its folder"),
    ],
)
def test_a_change_runs_the_tests_that_it_reaches(repository, name, chosen, why):
    change(repository, name)
    result = repository.run("--hil-changed-since", "main")
    assert result.status == 0, result.text
    assert {test[5:] for test in result.outcomes} == set(chosen.split())
    assert why in result.stdout
    written = json.loads(next(evidence(result).rglob("*selection.json")).read_text())["tests"]
    assert len(written) == 4
    assert {test.split("::")[1] for test in written if written[test]["chosen"]} == {
        *result.outcomes
    }


def test_an_unknown_reference_runs_everything_and_workers_agree(repository):
    result = repository.run("--hil-changed-since", "nowhere", "-n", "2")
    assert (result.status, len(result.outcomes)) == (0, 4), result.text
    assert result.stdout.count("everything runs: git cannot compare with 'nowhere'") == 4


def test_a_test_whose_imports_are_computed_always_runs(repository):
    repository.write("odd/test_odd.py", "__import__('frames')\ndef test_odd(): pass")
    git(repository, "add", ".")
    git(repository, "commit", "-qm", "odd")
    change(repository, "apps/radio/test_radio.py")
    result = repository.run("--hil-changed-since", "HEAD")
    assert {*result.outcomes} == {"test_odd", "test_radio"}, result.text


def test_the_diff_is_the_branchs_own_with_both_names_of_a_moved_file(repository):
    git(repository, "checkout", "-q", "main")
    change(repository, "components/other.c")
    git(repository, "commit", "-qam", "somebody else's")
    git(repository, "checkout", "-q", "topic")
    git(repository, "mv", "lib/frames.py", "lib/främes.py")
    git(repository, "commit", "-qm", "move")
    config = SimpleNamespace(
        invocation_params=SimpleNamespace(dir=Path(repository.folder, "apps")),
        getoption=lambda *_: None,
        option=SimpleNamespace(hil_evidence=None),
    )
    assert find_changes(config, "main")["files"] == ["lib/frames.py", "lib/främes.py"]
