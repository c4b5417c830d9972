"""The proxy from Python, with bare sockets as clients."""

import contextlib
import json
import random
import resource
import select
import socket
import struct
import threading
import time

import pytest

import hil
from hil import net
from support.polling import wait_until
from support.tools import run

from .servers import BODY, HEADER, Server, Sink, connect


def greeted(proxy):
    client = connect(proxy)
    client.sendall(b"x")
    assert client.recv(1) == b"x"
    return client


def is_silent(client):
    return not select.select([client], [], [], 0.05)[0]


def read(client, size):
    with client.makefile("rb") as stream:
        return stream.read(size)


@contextlib.contextmanager
def both_ends():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        proxy = net.Proxy(f"127.0.0.1:{listener.getsockname()[1]}")
        with proxy, connect(proxy) as client, listener.accept()[0] as server:
            server.settimeout(60)
            yield proxy, client, server


def test_it_binds_loopback_unless_told_and_then_only_what_it_was_told(echo, proxy):
    with net.Proxy(echo.address, listen="127.0.0.2") as other:
        for one, host in ((proxy, "127.0.0.1"), (other, "127.0.0.2")):
            bound = run("ss", "-Hltn", f"sport = {one.port}").stdout.split()
            assert f"{host}:{one.port}" in bound
            assert not {f"0.0.0.0:{one.port}", f"*:{one.port}"} & set(bound)
        greeted(other).close()


def test_bad_addresses_are_refused_with_their_cause(echo, proxy):
    with pytest.raises(hil.UsageError, match="the server's address: expected host:port"):
        net.Proxy("127.0.0.1")
    with pytest.raises(hil.RigError, match="another program listens"):
        net.Proxy(echo.address, listen=proxy.address)
    proxy.close()
    for host in (proxy.host, "0.0.0.0"):
        with pytest.raises(hil.UsageError, match="forward to itself"):
            net.Proxy(proxy.address, listen=f"{host}:{proxy.port}")


@pytest.mark.parametrize("seed", range(4))
def test_faults_that_come_and_go_never_change_the_bytes(proxy, seed):
    chance = random.Random(seed)
    with connect(proxy) as client:
        sender = threading.Thread(target=client.sendall, args=[BODY])
        sender.start()
        got = bytearray()
        while len(got) < len(BODY):
            at = len(got) + chance.randrange(300_000)
            spec = chance.choice(["latency=1ms", "bandwidth=50M", f"stall={at}", "stall"])
            way = chance.choice(["up", "down", "both"])
            fault = proxy.fault(spec, direction=way, seconds=0.003, optional=True)
            got += client.recv(chance.randrange(1, 200_000))
            fault.clear()
        sender.join()
    assert got == BODY


def test_a_fault_holds_only_its_own_direction():
    with both_ends() as (proxy, client, server):
        with proxy.fault("stall", direction="up"):
            client.sendall(b"up")
            server.sendall(b"down")
            assert client.recv(9) == b"down"
            assert is_silent(server)
        assert server.recv(9) == b"up"


def test_an_upload_is_reset_after_exactly_that_byte():
    with both_ends() as (proxy, client, server), proxy.fault("reset=3", direction="up"):
        client.sendall(b"abcdef")
        assert server.recv(9) == b"abc"
        for end in (server, client):
            with pytest.raises(ConnectionResetError):
                end.recv(9)


def test_one_ends_shutdown_reaches_the_other_which_can_still_answer():
    with both_ends() as (_, client, server):
        client.shutdown(socket.SHUT_WR)
        assert server.recv(1) == b""
        server.sendall(b"late")
        server.close()
        assert read(client, 9) == b"late"


@pytest.mark.parametrize("who", ["client", "server"])
def test_a_reset_by_either_end_stays_a_reset(who):
    with both_ends() as (proxy, client, server):
        quitter, other = (client, server) if who == "client" else (server, client)
        wait_until(lambda: proxy.events("connected"))
        quitter.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        quitter.close()
        with pytest.raises(ConnectionResetError):
            other.recv(1)
        assert [event.detail for event in proxy.events("close")] == [f"reset by the {who}"]


def test_a_half_open_connection_acknowledges_nothing_so_tcps_own_timeout_fires():
    with both_ends() as (proxy, client, server):
        proxy.fault("half-open")
        with pytest.raises(ConnectionResetError):
            server.recv(1)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 100)
        client.sendall(b"anyone?")
        with pytest.raises(TimeoutError) as caught:
            client.recv(1)
        assert caught.value.errno


def test_a_fault_that_struck_nothing_is_no_pass(proxy):
    with pytest.raises(hil.Error, match="no connection through") as caught:
        proxy.fault("reset")
    assert caught.value.blame == "unknown"
    with pytest.raises(hil.Error, match="struck nothing"), proxy.fault("reset=2"):
        greeted(proxy).close()


def test_leaving_the_proxy_fails_for_a_fault_that_struck_nothing_unless_it_is_optional(echo):
    with net.Proxy(echo.address) as proxy, proxy.fault("reset=9", optional=True):
        greeted(proxy).close()
    with pytest.raises(hil.Error, match="struck nothing"), net.Proxy(echo.address) as proxy:
        proxy.fault("reset=9")
        greeted(proxy).close()


def test_a_connection_that_never_reached_the_server_is_no_strike():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with net.Proxy(f"127.0.0.1:{deaf.getsockname()[1]}") as proxy:
            missed = pytest.raises(hil.Error, match="struck nothing")
            with (
                missed,
                proxy.fault("stall"),
                contextlib.suppress(OSError),
                connect(proxy) as client,
            ):
                client.recv(1)


def test_a_half_open_connection_does_not_keep_resending_what_the_client_already_has():
    """Each segment would restart the client's keep-alive timer."""

    def unacknowledged():
        return int(
            run("ss", "-Htn", "state", "established", f"sport = {proxy.port}").stdout.split()[1]
        )

    with both_ends() as (proxy, client, server), proxy.fault("half-open=3"):
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 0)
        server.sendall(b"abc")
        assert client.recv(9) == b"abc"
        wait_until(lambda: proxy.events("strike") and not unacknowledged())
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 100)
        client.sendall(b"anyone?")
        with pytest.raises(TimeoutError) as caught:
            client.recv(1)
        assert caught.value.errno


def test_a_timed_fault_ends_by_itself(proxy):
    with greeted(proxy) as client:
        began = time.monotonic()
        proxy.fault("stall", seconds=0.1)
        client.sendall(b"y")
        assert client.recv(1) == b"y"
    assert proxy.events("clear")[0].time - began >= 0.1


def test_a_holding_mark_lets_no_further_byte_pass_until_it_is_closed(proxy):
    with connect(proxy) as client:
        with proxy.mark(4, hold=True) as mark:
            client.sendall(b"abc")
            assert read(client, 3) == b"abc"
            assert mark.time is None
            before = time.monotonic()
            client.sendall(b"defg")
            assert before <= mark.wait() == mark.time
            assert select.select([mark], [], [], 0)[0]
            assert client.recv(9) == b"d"
            assert is_silent(client)
        assert read(client, 3) == b"efg"


def test_a_mark_waits_for_a_slow_client_rather_than_for_our_own_send_buffer(web):
    with net.Proxy(web.address) as proxy, proxy.mark(100_000) as mark, socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.connect((proxy.host, proxy.port))
        client.sendall(b"GET /\r\n\r\n")
        for _ in range(80):
            client.recv(1000, socket.MSG_WAITALL)
        with pytest.raises(hil.Error, match="timed out waiting for 100000 bytes to pass to a"):
            mark.wait(0.1)
        assert read(client, None) == (HEADER + BODY)[80_000:]
        assert mark.time


def test_past_the_limit_a_dead_connection_gives_way_before_a_live_one():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with Server(Sink) as server, net.Proxy(server.address) as proxy, contextlib.ExitStack() as all:
        all.enter_context(connect(proxy))
        wait_until(lambda: proxy.events("connected"))
        second = all.enter_context(connect(proxy))
        with proxy.fault("half-open=1", direction="up") as fault:
            second.sendall(b"x")
            wait_until(lambda: fault.strikes)
        for _ in range(255):
            all.enter_context(connect(proxy))
        (closed,) = wait_until(lambda: proxy.events("close"))
        assert (closed.connection, "make room" in closed.detail) == (2, True)


def test_closing_the_proxy_cancels_a_wait_and_closes_its_marks(proxy):
    mark = proxy.mark(1)
    closer = threading.Timer(0.05, proxy.close)
    closer.start()
    with pytest.raises(hil.Error, match=r"cancelled|closed"):
        proxy.expect_connection(within=600)
    closer.join()
    with pytest.raises(hil.UsageError, match="closed"):
        mark.wait()


def network_lines(evidence):
    lines = (evidence.path / "events.jsonl").read_text().splitlines()
    return [event["text"] for event in map(json.loads, lines) if event["kind"] == "network"]


def test_events_go_on_the_timeline_but_a_flood_does_not(echo):
    with hil.Evidence() as evidence, net.Proxy(echo.address) as proxy:
        with greeted(proxy):
            proxy.fault("outage")
        assert "connection 1 struck by outage (1 bytes down, 1 up)" in network_lines(evidence)
        began = time.monotonic()
        while "flood" not in network_lines(evidence)[-1]:
            for _ in range(100):
                with contextlib.suppress(ConnectionResetError), connect(proxy) as client:
                    client.recv(1)
        proxy.clear()
    assert len(network_lines(evidence)) <= 210 * (time.monotonic() - began + 2)
    assert network_lines(evidence)[-1] == "fault over: outage"
