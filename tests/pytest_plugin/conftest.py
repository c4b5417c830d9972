"""Runs small suites under the plugin, each in a process of its own."""

import json
import textwrap
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.tools import run

APP = """
add nvs.boots 1
print ready $version boot $nvs.boots
prompt:
read line
if $line == ping print pong
if $line == crash panic
if $line == last goto last
goto prompt
last:
print bye
panic abort
"""


class Suite:
    def __init__(self, folder):
        self.folder = folder
        self.write("pytest.ini", "[pytest]\n")
        self.write("app.script", APP)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))

    def tests(self, text, name="test_it.py"):
        self.write(name, "import hil, pytest\n" + textwrap.dedent(text))

    def rig(self, *sims, **settings):
        """Writes hil.yaml, with boards b0, b1 and so on."""
        boards = {
            f"b{i}": {key: sim.data[key] for key in ("chip", "port", "rail")} | settings
            for i, sim in enumerate(sims)
        }
        self.write("hil.yaml", json.dumps({"version": 1, "boards": boards}))

    def run(self, *arguments, plugins=("hil",), **options):
        """The result also has `outcomes` and `cases`, by name, from a JUnit file that agrees."""
        xml = self.folder.parent / "junit.xml"
        xml.unlink(missing_ok=True)
        names = [*plugins, *(["xdist"] if "-n" in arguments else [])]
        chosen = [f"-p{name}" for name in (*names, "no:cacheprovider")]
        command = ["pytest", *chosen, "--strict-markers", f"--junitxml={xml}", *arguments]
        env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1, "PYTEST_XDIST_WORKER": "", "COLUMNS": 200}
        result = run(*command, cwd=self.folder, env=env, **options)
        result.text = result.stdout + result.stderr
        result.cases, result.outcomes = {}, {}
        if xml.exists():
            _read(result, ElementTree.parse(xml).find("testsuite"))
        return result


def _read(result, suite):
    counts = [len(suite.findall(f"testcase/{tag}")) for tag in ("failure", "error")]
    assert counts == [int(suite.get("failures")), int(suite.get("errors"))]
    assert int(suite.get("tests")) == len(suite.findall("testcase"))
    assert (sum(counts) > 0) == (result.status != 0), result.text
    result.every = list(suite.iter("testcase"))
    for case in result.every:
        tags = [child.tag for child in case if child.tag != "properties"]
        result.cases[case.get("name")] = case
        result.outcomes[case.get("name")] = tags[0] if tags else "passed"


def properties(case):
    return {one.get("name"): one.get("value") for one in case.iter("property")}


def evidence(result):
    """The run's folder, as the summary names it."""
    lines = (line for line in result.stdout.splitlines() if line.startswith("evidence: "))
    return Path(next(lines).removeprefix("evidence: "))


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path / "suite")
