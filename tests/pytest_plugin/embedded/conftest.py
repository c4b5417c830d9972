import pytest

from support.boards import make_build

PEER = "pytest_embedded"


@pytest.fixture
def embedded(suite, tmp_path):
    """A suite with both plugins. `app(script)` gives it a build folder."""
    logs = tmp_path / "logs"
    suite.write(
        "pytest.ini",
        "[pytest]\njunit_family = xunit1\nfilterwarnings = ignore:record_xml_attribute\n"
        f"addopts = --embedded-services esp,idf --root-logdir {logs} --cache-dir {logs}"
        " --unity-test-report-mode merge\n",
    )
    run = suite.run
    suite.run = lambda *options, plugins=(PEER, "hil"), **more: run(
        *options, plugins=plugins, **more
    )
    suite.app = lambda script, folder="build", *options, **more: make_build(
        suite.folder / folder, *options, script=script, **more
    )
    return suite
