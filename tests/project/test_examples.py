import sys

import pytest

from support.tools import ROOT, run

MAIN_JOBS = {
    "c": [ROOT / "build/plain/examples/main_job"],
    "python": [sys.executable, ROOT / "examples/main_job.py"],
}


@pytest.mark.parametrize("language", MAIN_JOBS)
@pytest.mark.parametrize(
    ("script", "faults", "status", "text"),
    [
        (None, [], 0, "ELF hash matches"),
        ("panic\n", [], 1, "firmware: "),
        (None, ["--fault", "stuck-boot-pin"], 75, "rig: "),
    ],
)
def test_the_main_job_gives_each_verdict(sim, make_build, language, script, faults, status, text):
    result = run(*MAIN_JOBS[language], sim(*faults).port, make_build(script=script), "Hello world!")
    assert result.status == status, result
    assert text in result.stdout + result.stderr
