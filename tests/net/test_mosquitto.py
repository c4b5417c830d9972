"""Mosquitto on loopback, as its own clients see it."""

import socket
import time

import pytest

import hil
from hil import net
from support.polling import wait_until
from support.tools import run

from .clients import Subscriber, publish, sockets

pytestmark = pytest.mark.usefixtures("programs")


def hosts(broker):
    return sorted(each.rpartition(":")[0] for each in sockets("mosquitto", broker.port))


def test_the_broker_listens_on_loopback_alone_and_keeps_its_port_over_a_restart(broker):
    assert broker.address == f"127.0.0.1:{broker.port}"
    assert hosts(broker) == ["127.0.0.1"] * 2
    broker.stop()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((broker.host, broker.port))
    broker.start()
    publish(broker, "back")


def test_a_kicked_client_reconnects_with_its_session_and_others_are_left_alone(broker):
    name = "bôard\\ (1)" + "x" * 200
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


def test_a_listener_with_no_address_gets_the_brokers_and_not_every_interface():
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        with net.Mosquitto(config=f"  listener {port}\r\n") as broker:
            assert hosts(broker) == ["127.0.0.1"] * 3
            publish(broker, "on the second", "-p", port)


@pytest.mark.parametrize("mutual", [False, True])
def test_a_client_with_tls_and_a_password_is_kicked_and_keeps_its_session(pem, mutual):
    login = ["--cafile", str(pem), "-u", "sensor one", "-P", "p:ss\nword"]
    login += ["--cert", str(pem), "--key", str(pem)] if mutual else []
    options = {"certificate": pem, "client_ca": pem if mutual else None}
    with (
        net.Mosquitto(users={"sensor one": "p:ss\nword"}, **options) as broker,
        Subscriber(broker.port, "-i", "board", "-c", "-q", "1", *login) as client,
    ):
        client.expect("SUBACK")
        since = broker.kick("board")
        publish(broker, "while you were out", *login)
        broker.expect_client("board", within=60, since=since)
        client.expect("while you were out")
        for wrong in (login[:2], [*login, "-P", "x"], *([login[:6]] if mutual else [])):
            words = ["-h", broker.host, "-p", broker.port, "-t", "news", "-q", 1, "-n", *wrong]
            assert run("mosquitto_pub", *words).status != 0


def test_the_listener_for_kicks_lets_nobody_else_in(broker):
    (other,) = sockets("mosquitto", broker.port) - {broker.address}
    words = ["-h", "127.0.0.1", "-p", other.split(":")[1], "-t", "news", "-n"]
    for login in ([], ["-u", "libhil-kick", "-P", "x"]):
        assert "not authorised" in run("mosquitto_pub", *words, *login).stderr


def test_a_client_that_was_turned_away_is_not_said_to_have_stayed_away():
    with net.Mosquitto(users={"board": "right"}) as broker:
        since = time.monotonic()
        run("mosquitto_pub", "-h", broker.host, "-p", broker.port, "-t", "a", "-n", "-u", "board")
        wait_until(lambda: "not authorised" in broker.log[-1][1])
        with pytest.raises(hil.Error, match="check the credentials") as caught:
            broker.expect_client(within=0.01, since=since)
        assert caught.value.blame == "unknown"


def test_a_bad_configuration_or_certificate_is_not_the_rigs_fault():
    for wrong in ({"config": "bogus 1"}, {"certificate": __file__}):
        with pytest.raises(hil.UsageError, match="did not start"):
            net.Mosquitto(**wrong)


def test_no_configuration_hides_a_client_from_the_checks():
    quiet = "log_type error\nconnection_messages false\nlog_timestamp true\nlog_dest none"
    with net.Mosquitto(config=quiet) as broker:
        since = time.monotonic()
        publish(broker, "seen", "-i", "board")
        assert broker.expect_client("board", within=60, since=since) > 0


def test_a_limit_that_makes_no_sense_is_no_verdict_on_the_firmware(broker, proxy):
    for check in (broker.expect_client, proxy.expect_connection):
        for window in ({"within": 0}, {"within": 0.01, "since": time.monotonic() + 600}):
            with pytest.raises(hil.UsageError):
                check(**window)


def test_the_time_before_there_was_a_server_is_not_held_against_the_board(broker):
    with net.Proxy(broker.address) as proxy:
        publish(proxy, "at once")
        assert broker.expect_client(within=60, since=0) < 60
        assert proxy.expect_connection(within=60, since=0) < 60


def test_a_client_reaches_it_through_the_proxy_over_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this host has no IPv6 loopback")
    with (
        net.Mosquitto(listen="[::1]") as broker,
        net.Proxy(broker.address, listen="[::1]") as proxy,
    ):
        with Subscriber(proxy.port, "-h", proxy.host, "-i", "board") as client:
            client.expect("SUBACK")
            proxy.expect_connection(within=60, since=broker.kick("board"))
        assert proxy.events("open")[0].detail.startswith("[::1]:")
