import contextlib
import os
import signal
import subprocess
from pathlib import Path

import pytest

from support.fake_tree import FakeTree


@pytest.fixture
def write_rig(tmp_path):
    """write_rig(boards, name="hil.yaml") writes a rig file from the lines under `boards:`."""

    def write(*boards, name="hil.yaml"):
        path = tmp_path / name
        path.write_text("version: 1\nboards:\n" + "".join(f"  {line}\n" for line in boards))
        return path

    return write


@pytest.fixture
def rig(write_rig, monkeypatch):
    """$HIL_RIG, with three boards that are not plugged in."""
    path = write_rig(
        "a: {chip: esp32c3, port: 'usb:250-1', tags: [smoke]}",
        "b: {chip: esp32c3, port: 'usb:250-2', tags: [smoke, rs485]}",
        "c: {chip: esp32s3, port: 'usb:250-3'}",
    )
    monkeypatch.setenv("HIL_RIG", str(path))
    return path


@pytest.fixture
def tree(tmp_path, monkeypatch):
    with contextlib.closing(FakeTree(tmp_path / "root")) as fake:
        monkeypatch.setenv("HIL_USB_ROOT", str(fake.root))
        fake.add_hub("1-1", ports=7)
        yield fake


@pytest.fixture
def start():
    """start(*command) gives a process in a group of its own, with text pipes."""
    started = []

    def launch(*command, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        words = [str(word) for word in command]
        started.append(
            subprocess.Popen(words, text=True, start_new_session=True, **{**pipes, **options})
        )
        return started[-1]

    yield launch
    for process in started:
        with process:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def hold(start):
    """hold(*options) gives a `hil-rig run` that has its boards, and ends when its stdin does."""

    def launch(*options):
        job = start("hil-rig", "run", *options, "--", "sh", "-c", "echo held; cat")
        assert job.stdout.readline() == "held\n", job.stderr.read()
        return job

    return launch


@pytest.fixture
def runs(state_dir):
    """The folder that this test's runs go to."""
    return Path(os.environ["HIL_EVIDENCE_DIR"])
