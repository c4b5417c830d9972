"""Each check passes sound simulated firmware, and fails the one bug that it is for."""

import contextlib
import socket

import pytest

import hil
from hil import net
from support.tools import Server as Tool
from support.tools import tool

from .servers import Server, Sink, connect

APP = """
set heap 200000
read server
set pause {first}
retry:
connect $server
if $result != ok goto wait
send ping\\n
receive answer 60s
if $result != ok goto wait
add heap -{leak}
print heap=$heap
listen:
send ping\\n
receive answer {patience}
sleep 10ms
if $result == ok goto listen
{after_loss}
set pause {first}
wait:
sleep ${{pause}}ms
multiply pause {factor}
if $pause > {cap} set pause {cap}
goto retry
"""
SOUND = {"leak": 0, "first": 25, "factor": 3, "cap": 600, "patience": "2s", "after_loss": ""}
BACKOFF = {"outage": 2.5, "shortest": 0.02, "longest": 1.5}
BUGS = {
    "leak": {"leak": 24},
    "no back-off": {"first": 150, "factor": 1},
    "no cap": {"factor": 8, "cap": 60_000},
    "no keep-alive": {"patience": "1h"},
    "gives up": {"after_loss": "hang"},
}


@pytest.fixture
def firmware(sim, make_build):
    with contextlib.ExitStack() as consoles:

        def start(address, bug=None):
            script = APP.format(**{**SOUND, **BUGS.get(bug, {})})
            board = sim("--build", make_build(script=script))
            console = consoles.enter_context(hil.Console(board.port))
            console.write(f"{address}\n")
            return console

        yield start


def leak_check(proxy, console):
    def free_heap():
        return console.expect(r"heap=(\d+)\r", timeout=60).group(1)

    def cycle():
        proxy.expect_reconnect(within=60)

    free_heap()
    return net.expect_no_leak(cycle, free_heap, cycles=6, warm_up=0)


def test_sound_firmware_passes_every_check(proxy, firmware):
    console = firmware(proxy.address)
    assert leak_check(proxy, console) == 0
    for fault in ("reset", "close", "half-open", "outage,for=100ms"):
        assert 0 < proxy.expect_reconnect(fault, within=60) < 60
    proxy.expect_backoff(**BACKOFF)


def test_a_leak_per_reconnect_fails_the_leak_check_alone(proxy, firmware):
    console = firmware(proxy.address, "leak")
    with pytest.raises(hil.FirmwareError, match="leaks 24 bytes a cycle"):
        leak_check(proxy, console)
    proxy.expect_backoff(**BACKOFF)


def test_retries_without_back_off_fail_the_back_off_check_alone(proxy, firmware):
    assert leak_check(proxy, firmware(proxy.address, "no back-off")) == 0
    with pytest.raises(hil.FirmwareError, match="retries do not back off"):
        proxy.expect_backoff(**BACKOFF)


def test_a_back_off_without_a_cap_fails(proxy, firmware):
    firmware(proxy.address, "no cap")
    with pytest.raises(hil.FirmwareError, match="has no cap"):
        proxy.expect_backoff(**BACKOFF)


def test_firmware_with_no_keep_alive_survives_a_reset_but_not_a_half_open_link(proxy, firmware):
    firmware(proxy.address, "no keep-alive")
    proxy.expect_reconnect(within=60)
    with pytest.raises(hil.FirmwareError, match=r"after half-open: no attempt .* within 1 s"):
        proxy.expect_reconnect("half-open", within=1)


def attempt(proxy):
    with contextlib.suppress(ConnectionResetError), connect(proxy) as client:
        client.sendall(b"x")
        return client.recv(1)


def test_a_connection_is_judged_by_when_it_came_not_by_when_we_look(proxy):
    since = proxy.clear()
    assert attempt(proxy) == b"x"
    taken = proxy.expect_connection(within=60, since=since)
    assert taken == pytest.approx(proxy.events("answered")[0].time - since, abs=1e-5)
    with pytest.raises(hil.FirmwareError):
        proxy.expect_connection(within=1e-6, since=since)
    with pytest.raises(hil.FirmwareError):
        proxy.expect_connection(within=0.01)


def test_a_server_that_is_down_is_the_rigs_fault():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with net.Proxy(f"127.0.0.1:{deaf.getsockname()[1]}") as proxy:
            since = proxy.clear()
            attempt(proxy)
            within = proxy.clear() - since
            with pytest.raises(hil.RigError, match="out of reach: Connection refused"):
                proxy.expect_connection(within=within, since=since)


def test_a_fault_left_in_force_is_not_the_firmwares(proxy):
    since = proxy.clear()
    proxy.fault("refuse")
    attempt(proxy)
    with pytest.raises(hil.Error, match='"refuse" in force') as caught:
        proxy.expect_connection(within=proxy.clear() - since, since=since)
    assert caught.value.blame == "unknown"


def test_a_silent_server_counts_only_on_a_one_way_proxy():
    with Server(Sink) as server:
        unanswered = pytest.raises(hil.Error, match="and be answered")
        with net.Proxy(server.address) as proxy, connect(proxy), unanswered:
            proxy.wait_connected(0.1)
        with net.Proxy(server.address, one_way=True) as proxy, connect(proxy):
            proxy.wait_connected()


def run_tool(firmware, bug, *arguments):
    with Tool("hil-net", "--json", *arguments) as running:
        firmware(running.data["address"], bug)
        running.process.wait(60)
    return running.process.returncode, running.stop()


@pytest.mark.parametrize(("bug", "within", "status"), [(None, 60, 0), ("gives up", 0.3, 1)])
def test_the_tool_checks_reconnection(echo, firmware, bug, within, status):
    arguments = ["reconnect", echo.address, "--within", within, "--cycles", 3]
    got, data = run_tool(firmware, bug, *arguments)
    assert (got, len(data["seconds"])) == (status, 0 if bug else 3)


@pytest.mark.parametrize(("bug", "status"), [(None, 0), ("no back-off", 1)])
def test_the_tool_checks_back_off(echo, firmware, bug, status):
    arguments = ["backoff", echo.address, "--duration", "2.5s", "--longest", "1.5s"]
    assert run_tool(firmware, bug, *arguments)[0] == status


def test_the_tool_serves_faults_and_fails_if_one_never_struck(echo):
    running = Tool("hil-net", "--json", "proxy", echo.address, "--fault", "close=2")
    with running, socket.create_connection(("127.0.0.1", running.data["port"])) as client:
        client.sendall(b"abcd")
        assert client.recv(9, socket.MSG_WAITALL) == b"ab"
    assert running.process.returncode == 0
    assert running.stop()["faults"] == [{"fault": "close=2", "strikes": 1}]
    assert running.stop()["events"][-1]["down"] == 2

    idle = tool("hil-net", "proxy", echo.address, "--fault", "close=2", "--duration", "1ms")
    assert (idle.status, idle.blame, "struck nothing" in idle.summary) == (1, "unknown", True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("proxy --fault reset", "needs a byte count"),
        ("proxy --fault rest=5", "must start with latency"),
        ("proxy --within 5s", "proxy takes no --within"),
        ("reconnect", "needs --within"),
        ("reconnect --within 1 --fault stall", "forced by reset"),
        ("backoff --duration 1s --longest 2s", "a longer --duration"),
        ("backoff --duration 3s --longest 2s --growth 1", "tight loop would pass"),
        ("sweep", "takes no server"),
    ],
)
def test_the_tool_refuses_bad_usage_before_it_waits(echo, words, cause):
    result = tool("hil-net", *words.split(), echo.address)
    assert (result.status, cause in result.summary) == (2, True), result
