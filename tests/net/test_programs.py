"""Mosquitto and dnsmasq on loopback, as real clients see them, and what a killed job leaves."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import hil
from hil import net
from support.tools import run, tool

from .servers import wait_for

pytestmark = pytest.mark.usefixtures("programs")


class Subscriber(subprocess.Popen):
    def __init__(self, port, *options):
        command = ["stdbuf", "-oL", "mosquitto_sub", "-h", "127.0.0.1", "-p", str(port), "-d"]
        super().__init__([*command, "-t", "news", *options], stdout=subprocess.PIPE, text=True)

    def expect(self, text):
        assert any(text in line for line in self.stdout)

    def __exit__(self, *exception):
        self.kill()
        super().__exit__(*exception)


def publish(broker, text):
    words = ["-h", broker.host, "-p", broker.port, "-t", "news", "-q", 1, "-m", text]
    assert run("mosquitto_pub", *words).status == 0


def sockets(name, port):
    lines = run("ss", "-Hlntup").stdout.splitlines()
    pid = re.search(r"pid=\d+,", next(x for x in lines if f":{port} " in x and name in x))[0]
    return {line.split()[4] for line in lines if pid in line}


@pytest.fixture
def broker():
    with net.Mosquitto() as started:
        yield started


def test_the_broker_listens_on_loopback_alone_and_keeps_its_port_over_a_restart(broker):
    assert sockets("mosquitto", broker.port) == {broker.address} == {f"127.0.0.1:{broker.port}"}
    broker.stop()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((broker.host, broker.port))
    broker.start()
    publish(broker, "back")


def test_a_kicked_client_reconnects_with_its_session_and_others_are_left_alone(broker):
    name = "board (1)" + "x" * 200
    with Subscriber(broker.port, "-i", name, "-c", "-q", "1") as client:
        client.expect("SUBACK")
        with Subscriber(broker.port, "-i", "other") as other:
            other.expect("SUBACK")
            since = broker.kick(name)
            publish(broker, "while you were out")
            assert broker.expect_client(name, within=60, since=since) > 0
            client.expect("sending CONNECT")
            client.expect("while you were out")
            with pytest.raises(hil.FirmwareError, match="no connection from 'other'"):
                broker.expect_client("other", within=0.01, since=since)


def test_kicking_nobody_is_no_pass_and_the_kick_is_no_reconnection(broker):
    since = time.monotonic()
    with pytest.raises(hil.Error, match="nothing was kicked"):
        broker.kick("absent")
    with pytest.raises(hil.FirmwareError):
        broker.expect_client(within=time.monotonic() - since, since=since)


@pytest.mark.parametrize(
    "fault", ["reset", "close", pytest.param("half-open", marks=pytest.mark.slow)]
)
def test_mosquitto_sub_sees_a_broken_connection_and_comes_back(broker, fault):
    with net.Proxy(broker.address) as proxy, Subscriber(proxy.port, "-k", "5") as client:
        client.expect("SUBACK")
        taken = proxy.expect_reconnect(fault, within=60)
        client.expect("SUBACK")
        assert taken > (5 if fault == "half-open" else 0)


def test_mosquitto_sub_gets_a_message_late_under_latency_and_after_a_stall(broker):
    with net.Proxy(broker.address) as proxy, Subscriber(proxy.port) as client:
        client.expect("SUBACK")
        for fault in ("latency=200ms", "stall,for=200ms", "bandwidth=100"):
            began = time.monotonic()
            with proxy.fault(fault):
                publish(broker, "twenty bytes of news")
                client.expect("twenty bytes of news")
            assert time.monotonic() - began >= 0.2


def test_a_program_that_cannot_start_is_the_rigs_fault_and_leaves_nothing(broker, state_dir):
    before = set(state_dir.iterdir())
    with pytest.raises(hil.RigError, match=r"did not start: .*Address already in use"):
        net.Mosquitto(port=broker.port)
    assert set(state_dir.iterdir()) == before


def test_a_program_that_is_not_installed_is_named(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    with pytest.raises(hil.RigError, match="dnsmasq is not installed"):
        net.Dnsmasq()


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


def ask(server, name="broker.test", patience=60):
    """The RCODE and last four bytes of the answer to an A query, by RFC 1035 section 4.1."""
    labels = b"".join(bytes([len(part)]) + part.encode() for part in name.split("."))
    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.settimeout(patience)
        client.connect(("127.0.0.1", server.port))
        client.send(b"id\1\0\0\1" + bytes(6) + labels + b"\0\0\1\0\1")
        answer = client.recv(512)
    return answer[3] & 15, socket.inet_ntoa(answer[-4:]) if answer[7] else None


def test_dns_fails_in_each_way_and_recovers():
    with net.Dnsmasq({"broker.test": "127.0.0.9"}) as server:
        assert sockets("dnsmasq", server.port) == {f"127.0.0.1:{server.port}"}
        assert ask(server) == (0, "127.0.0.9")
        assert ask(server, "other.test") == (3, None)
        server.fail_dns()
        assert ask(server) == (3, None)
        server.fail_dns("refused")
        assert ask(server) == (5, None)
        since = server.fail_dns("silent")
        with pytest.raises(TimeoutError):
            ask(server, patience=0.3)
        assert len(wait_for(lambda: server.queries("Broker.test", since))) == 1
        assert all(s.startswith("127.0.0.1:") for s in sockets("dnsmasq", server.port))
        server.restore()
        assert ask(server) == (0, "127.0.0.9")


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (lambda: net.Dnsmasq(dhcp=("127.0.0.5", "127.0.0.9")), "needs the name of the interface"),
        (lambda: net.Dnsmasq({"a,b": "127.0.0.1"}), "not a host name"),
        (lambda: net.Dnsmasq({"a": "127.0.0.1,x"}), "IPv4 or IPv6 address"),
        (lambda: net.Dnsmasq(interface="absent*"), "no network interface"),
        (lambda: net.Mosquitto(port=70000), "a port is"),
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
