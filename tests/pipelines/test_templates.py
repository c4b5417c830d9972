"""The pipeline templates are valid, and their steps do on a simulated rig what they promise."""

import http.server
import json
import shutil
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from faults.firmware import HANG, PANIC, SELF_TEST, updater
from support import boards
from support.rs485 import frame
from support.tools import ROOT, run

TEMPLATES = ROOT / "ci/templates"
GITLAB = yaml.safe_load((TEMPLATES / "gitlab.yml").read_text())
GITHUB = yaml.safe_load((TEMPLATES / "github.yml").read_text())
APP = updater()
STEADY = "again:\nprint heap=100000\nsleep 10ms\ngoto again"


def test_gitlabs_schema_accepts_its_template():
    result = run("check-jsonschema", "--builtin-schema", "gitlab-ci", TEMPLATES / "gitlab.yml")
    assert result.status == 0, result.stdout


def test_actionlint_accepts_the_github_template():
    folder = ROOT / "build/actionlint"
    program = shutil.which("actionlint") or folder / "bin/actionlint"
    if not Path(program).exists():
        if not shutil.which("micromamba"):
            pytest.skip("install actionlint, or micromamba to fetch it from conda-forge")
        source = ("--override-channels", "-c", "conda-forge", "actionlint")
        made = run("micromamba", "create", "-yq", "-r", f"{folder}-root", "-p", folder, *source)
        assert made.status == 0, made.stderr
    result = run(program, TEMPLATES / "github.yml")
    assert result.status == 0, result.stdout


def test_only_a_merge_requests_rig_error_is_let_through_on_gitlab():
    assert GITLAB[".hil:test"]["retry"]["exit_codes"] == 75
    assert GITLAB[".hil:test"]["interruptible"] is False
    assert GITLAB["hil:merge-request"]["allow_failure"] == {"exit_codes": 75}
    assert "allow_failure" not in {**GITLAB[".hil:test"], **GITLAB["hil:main"]}


@pytest.fixture
def webhook():
    posts = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield f"http://127.0.0.1:{server.server_port}/hook", posts
        server.shutdown()


@pytest.fixture
def polled_bus(pty_pair):
    """A bus on which the firmware's master asks device 1 again and again."""
    done = threading.Event()

    def poll():
        while not done.wait(0.05):
            pty_pair.write(frame("01 03 00 00 00 01"))

    thread = threading.Thread(target=poll)
    thread.start()
    yield pty_pair.path
    done.set()
    thread.join()


@pytest.fixture
def job(sim, tmp_path, webhook, polled_bus):
    """Runs a template's test job in a project that has been built. Gives its exit status."""

    def start(system, event, tier, *faults, app=APP, options=""):
        scripts = {
            "default": app,
            "next": APP,
            "panic": PANIC,
            "self_test": SELF_TEST,
            "hang": HANG,
        }
        for name, script in scripts.items():
            settings = ("--rollback", "--size", "16K", "--version", name)
            boards.make_build(tmp_path / f"build_{name}", *settings, script=script)
        shutil.copytree(TEMPLATES / "tests", tmp_path / "tests")
        rig = yaml.safe_load(Path(sim(*faults).rig).read_text())
        rig["boards"]["sim"]["buses"] = {"field": polled_bus}
        (tmp_path / "hil.yaml").write_text(yaml.safe_dump(rig))
        env = {"HIL_TESTS": "tests", "HIL_OPTIONS": options, "HIL_TIER": tier, "HIL_EVENT": event}
        env |= {"HIL_WEBHOOK_URL": webhook[0], "HIL_SOAK_SECONDS": 2}
        env["HIL_NOTIFY"] = {"pull_request": "never", "push": "failure"}.get(event, "always")
        if system == "gitlab":
            steps, last = GITLAB[".hil:test"]["script"], GITLAB[".hil:test"]["after_script"][0]
        else:
            *steps, last = (
                step["run"] for step in GITHUB["jobs"]["test"]["steps"] if "run" in step
            )
            last = "" if event == "pull_request" else last

        def shell(script):
            result = run(
                "bash", "-eo", "pipefail", "-c", script, cwd=tmp_path, env=env, timeout=280
            )
            print(result.stdout, result.stderr)
            return result.status

        status = next((status for status in map(shell, steps) if status), 0)
        assert shell(last) == 0
        return status

    return start


def cases(folder):
    return [case.get("name") for case in ElementTree.parse(folder / "junit.xml").iter("testcase")]


def test_a_merge_request_runs_the_smoke_core_ota_and_modbus_tests(job, tmp_path, webhook):
    assert job("gitlab", "pull_request", "merge-request") == 0
    assert cases(tmp_path) == [
        "test_it_boots",
        *(f"test_update[{case}]" for case in ("good", "panic", "damaged")),
        "test_it_asks_again_when_a_modbus_reply_is_lost",
    ]
    assert (tmp_path / "evidence/report.html").exists()
    assert webhook[1] == []


@pytest.mark.parametrize(
    ("system", "tier", "count"),
    [("gitlab", "soak", 1), pytest.param("github", "nightly", 9, marks=pytest.mark.slow)],
)
def test_a_scheduled_run_reports_even_a_pass(job, tmp_path, webhook, system, tier, count):
    assert job(system, "schedule", tier, app=STEADY if tier == "soak" else APP) == 0
    assert len(cases(tmp_path)) == count
    assert [tier in post for post in webhook[1]] == [True]


@pytest.mark.parametrize("system", ["gitlab", "github"])
def test_a_crash_on_main_blocks_and_is_reported_with_its_blame(job, webhook, system):
    assert job(system, "push", "merge-request", app="panic", options="-k boots") == 1
    assert ["firmware" in post for post in webhook[1]] == [True]


@pytest.mark.parametrize(("event", "status"), [("pull_request", 0), ("push", 75)])
def test_a_broken_rig_only_warns_on_a_pull_request(job, capsys, event, status):
    fault = ("--fault", "no-answer")
    assert job("github", event, "merge-request", *fault, options="-k boots") == status
    assert ("::warning::" in capsys.readouterr().out) == (status == 0)
