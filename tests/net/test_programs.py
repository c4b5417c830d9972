"""Starting and stopping the programs, and what a killed job leaves."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import hil
from hil import net
from support.polling import wait_until
from support.tools import run, tool

from .clients import publish

pytestmark = pytest.mark.usefixtures("programs")


def test_a_program_that_cannot_start_is_the_rigs_fault_and_leaves_nothing(broker, state_dir):
    before = set(state_dir.iterdir())
    with pytest.raises(hil.RigError, match=r"did not start: .*Address already in use"):
        net.Mosquitto(port=broker.port)
    assert set(state_dir.iterdir()) == before


def test_a_program_that_is_not_installed_is_named(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    with pytest.raises(hil.RigError, match="dnsmasq is not installed"):
        net.Dnsmasq()


def test_a_program_behind_a_wrapper_script_is_stopped_too(tmp_path, monkeypatch):
    wrapper = tmp_path / "mosquitto"
    wrapper.write_text(f'#!/bin/sh\n{shutil.which("mosquitto")} "$@"\nexit\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with net.Mosquitto() as broker:
        publish(broker, "wrapped")
    wait_until(lambda: not run("ss", "-Hltn", f"sport = {broker.port}").stdout)


def test_a_closed_fixture_starts_nothing(state_dir):
    with net.Dnsmasq() as server:
        pass
    with pytest.raises(hil.UsageError, match="has been closed"):
        server.restore()
    assert list(state_dir.glob("hil-net-*")) == []


def test_an_alias_does_not_stand_for_its_whole_interface():
    with pytest.raises(hil.RigError, match="no network interface"):
        hil._hil.hil_leftover_new_netem("lo:1")


def test_netem_without_root_says_so_and_leaves_no_note_to_fail_every_sweep(state_dir):
    powerless = ["unshare", "--user", "--net"]
    if run(*powerless, "true").status:
        pytest.skip("this host allows no user namespaces")
    result = run(*powerless, sys.executable, "-c", "import hil; hil.net.Netem('lo', loss=1)")
    assert "it takes root" in result.stderr.splitlines()[-1]
    assert list(state_dir.glob("hil-net-*")) == []


def labelled(state_dir):
    """The processes that carry the name of a note in this test's state folder."""
    notes = [note.name.encode() for note in state_dir.glob("hil-net-*")]
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            if path.read_bytes().split(b"\0")[0].endswith(tuple(notes)):
                found.append(int(path.parent.name))
    return found


def is_running(pid):
    with contextlib.suppress(OSError):
        return ") Z" not in Path(f"/proc/{pid}/stat").read_text()
    return False


def test_a_broker_that_dies_is_the_rigs_fault_not_the_firmwares(state_dir):
    with pytest.raises(hil.RigError, match="ended by itself"), net.Mosquitto() as broker:
        os.kill(*labelled(state_dir), signal.SIGKILL)
        with pytest.raises(hil.RigError, match="ended by itself"):
            broker.expect_client(within=60)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (lambda: net.Dnsmasq(dhcp=("127.0.0.5", "127.0.0.9")), "needs the name of the interface"),
        (lambda: net.Dnsmasq({"a,b": "127.0.0.1"}), "not a host name"),
        (lambda: net.Dnsmasq({"a": "127.0.0.1,x"}), "IPv4 or IPv6 address"),
        (lambda: net.Dnsmasq(interface="absent*"), "no network interface"),
        (lambda: net.Dnsmasq({"a": "::1%x,b"}), "IPv4 or IPv6 address"),
        (lambda: net.Dnsmasq({"300": "127.0.0.1"}), "not a host name"),
        (lambda: net.Mosquitto(port=70000), "a port is"),
        (lambda: net.Mosquitto(listen="127.0.0.1:1", port=2), "has a port already"),
        (lambda: net.Mosquitto(users={"a\nb": "c"}), "cannot hold the user name"),
        (lambda: net.Mosquitto(users={"a:b": "c"}), "cannot hold the user name"),
        (lambda: net.Mosquitto(certificate="/absent"), "cannot read /absent"),
        (lambda: net.Mosquitto(key="/absent"), "own certificate"),
        (lambda: net.Mosquitto(config="port 70000"), "its port as port="),
        (lambda: net.Netem("absent", bandwidth=0.01), "from 1"),
        (lambda: net.Netem("absent", delay=9, jitter=3), "at most 2 s"),
        (lambda: net.AccessPoint("absent", ssid="a", passphrase="12345678\nx=1"), "printable"),
        (
            lambda: net.AccessPoint("absent", ssid="a", passphrase="12345678"),
            "no network interface",
        ),
        (lambda: net.Netem("absent", loss=30), "30% is 0.3"),
        (lambda: net.Netem("absent"), "nothing to do"),
        (lambda: net.Netem("absent", loss=1), "no network interface"),
    ],
)
def test_bad_arguments_start_nothing(start, cause, state_dir):
    with pytest.raises(hil.Error, match=cause):
        start()
    assert list(state_dir.iterdir()) == []


JOB = """
import os, sys
from hil import net
held = net.Mosquitto(), net.Dnsmasq()
if os.fork():
    print("ready", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def job(state_dir):
    """A job with two programs, and a forked child that outlives it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", JOB], **pipes) as process:
        assert process.stdout.readline() == b"ready\n"
        process.programs = labelled(state_dir)
        assert len(process.programs) == 2
        yield process
    net.sweep()


def kill(job):
    job.kill()
    job.wait()
    assert all(map(is_running, job.programs))


def test_the_next_claim_ends_a_killed_jobs_programs_and_no_others(job, broker, sim, state_dir):
    rig = hil.Rig(sim().rig)
    with rig.claim("sim"):
        pass
    kill(job)
    os.kill(job.programs[0], signal.SIGSTOP)
    note = next(state_dir.glob("hil-net-*"))
    with subprocess.Popen(["cat", "-", note], stdin=subprocess.PIPE) as bystander:
        with rig.claim("sim"):
            assert not any(map(is_running, job.programs))
        assert bystander.poll() is None
    assert len(list(state_dir.glob("hil-net-*"))) == 1
    publish(broker, "still here")


def test_the_tool_sweeps_too(job):
    assert tool("hil-net", "sweep").data["removed"] == 0
    kill(job)
    assert tool("hil-net", "sweep").data["removed"] == 2
    assert not any(map(is_running, job.programs))


def test_a_note_that_others_could_have_written_is_not_believed(job, state_dir):
    kill(job)
    for mode, removed in ((0o666, 0), (0o600, 2)):
        for note in state_dir.glob("hil-net-*"):
            note.chmod(mode)
        assert net.sweep() == removed


def test_a_job_that_forgets_to_close_leaves_nothing_either(job, state_dir):
    job.communicate()
    assert not any(map(is_running, job.programs))
    assert list(state_dir.glob("hil-net-*")) == []
