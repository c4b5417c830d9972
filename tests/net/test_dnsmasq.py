"""dnsmasq on loopback. DHCP is tested in the VM."""

import socket

import pytest

import hil
from hil import net
from support.polling import wait_until

from .clients import sockets

pytestmark = pytest.mark.usefixtures("programs")


def query(name):
    """For an A record, by RFC 1035 section 4.1."""
    labels = b"".join(bytes([len(part)]) + part.encode() for part in name.split("."))
    return b"id\1\0\0\1" + bytes(6) + labels + b"\0\0\1\0\1"


def ask(server, name="broker.test", patience=60):
    """The RCODE and last four bytes of the answer."""
    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.settimeout(patience)
        client.connect(("127.0.0.1", server.port))
        client.send(query(name))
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
        assert len(wait_until(lambda: server.queries("Broker.test", since))) == 1
        assert all(s.startswith("127.0.0.1:") for s in sockets("dnsmasq", server.port))
        server.restore()
        assert ask(server) == (0, "127.0.0.9")


def test_silent_dns_stays_silent_however_often_it_is_asked():
    with net.Dnsmasq() as server, socket.socket(type=socket.SOCK_DGRAM) as client:
        server.fail_dns("silent")
        client.connect(("127.0.0.1", server.port))
        for batch in range(8):
            for number in range(50):
                client.send(query(f"n{batch}-{number}.test"))
            wait_until(lambda batch=batch: server.queries(f"n{batch}-49.test"))
        with pytest.raises(BlockingIOError):
            client.recv(512, socket.MSG_DONTWAIT)


def test_a_check_that_needs_lines_that_are_no_longer_kept_says_so(monkeypatch):
    monkeypatch.setattr("hil.net._program.KEPT_LINES", 20)
    with net.Dnsmasq() as server:
        for number in range(30):
            ask(server, f"n{number}.test")
        wait_until(lambda: "n29.test" in server.log[-1][1])
        assert len(server.log) == 20
        with pytest.raises(hil.Error, match="only the last 20 lines") as caught:
            server.queries("n0.test")
        assert caught.value.blame == "unknown"
