"""Each of the proxy's faults, as curl sees it."""

import subprocess

import pytest

from hil import net
from support.polling import wait_until

from .servers import BODY, HEADER, Download, Server

PARTIAL_FILE, RECV_ERROR = 18, 56


class Curl(subprocess.Popen):
    def __init__(self, url, folder, *options):
        self.file = folder / "body"
        self.file.write_bytes(b"")
        command = ["curl", "-qsSN", "-m60", "-o", self.file, "-w%{time_total}", *options, url]
        super().__init__(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def result(self):
        self.seconds, self.complaint = self.communicate()
        return self.returncode, self.file.read_bytes()


@pytest.fixture
def site(web):
    with net.Proxy(web.address) as proxy:
        yield proxy


@pytest.fixture
def curl(site, tmp_path):
    return lambda *options: Curl(f"http://{site.address}/", tmp_path, *options)


def test_with_no_fault_every_byte_passes_and_is_recorded(site, curl):
    assert curl().result() == (0, BODY)
    (close,) = wait_until(lambda: site.events("close"))
    assert [event.kind for event in site.events()] == ["open", "connected", "answered", "close"]
    assert (close.down, close.connection) == (len(HEADER + BODY), 1)


@pytest.mark.parametrize(("fault", "least"), [("latency=60ms", 0.12), ("bandwidth=10000000", 0.3)])
def test_latency_and_bandwidth_slow_a_download_and_lose_nothing(site, curl, fault, least):
    with site.fault(fault):
        client = curl()
        assert client.result() == (0, BODY)
    assert float(client.seconds) >= least


@pytest.mark.parametrize("size", [1, 65_536, 2_999_999])
@pytest.mark.parametrize(("fault", "status"), [("reset", RECV_ERROR), ("close", PARTIAL_FILE)])
def test_a_cut_comes_after_exactly_that_byte(site, curl, fault, status, size):
    with site.fault(f"{fault}={len(HEADER) + size}", times=1):
        assert curl().result() == (status, BODY[:size])
        assert curl().result() == (0, BODY)


def test_a_stall_holds_at_its_byte_and_the_download_goes_on_once_it_is_cleared(site, curl):
    with site.fault(f"stall={len(HEADER) + 100_000}"):
        client = curl()
        wait_until(lambda: client.file.stat().st_size >= 100_000)
        with pytest.raises(subprocess.TimeoutExpired):
            client.wait(0.1)
        assert client.file.stat().st_size == 100_000
    assert client.result() == (0, BODY)


def test_a_half_open_download_hangs_even_after_the_fault_is_cleared(site, curl):
    with site.fault(f"half-open={len(HEADER) + 500}"):
        client = curl()
        wait_until(lambda: client.file.stat().st_size >= 500)
    with pytest.raises(subprocess.TimeoutExpired):
        client.wait(0.2)
    client.kill()
    assert client.result()[1] == BODY[:500]
    assert wait_until(lambda: site.events("close"))[0].detail == "closed by the client"


def test_a_refused_client_never_reaches_the_server(site, curl):
    with site.fault("refuse", times=1):
        status, body = curl().result()
        assert (bool(status), body, site.events("connected")) == (True, b"", [])
        assert curl().result() == (0, BODY)


def test_a_tls_stall_spares_plain_http(site, curl):
    fault = site.fault("tls-stall", optional=True)
    assert curl().result() == (0, BODY)
    assert fault.strikes == 0


@pytest.mark.parametrize("size", [0, 200])
def test_a_tls_stall_stops_the_handshake_after_the_clients_hello(tmp_path, pem, size):
    with Server(Download, pem) as server, net.Proxy(server.address) as proxy:
        with proxy.fault(f"tls-stall={size}"):
            client = Curl(
                f"https://{proxy.address}/", tmp_path, "--cacert", pem, "-w%{time_appconnect}"
            )
            (strike,) = wait_until(lambda: proxy.events("strike"))
            assert (strike.down, strike.up > 100) == (size, True)
            with pytest.raises(subprocess.TimeoutExpired):
                client.wait(0.2)
        assert client.result() == (0, BODY)
    assert float(client.seconds) >= 0.2
