"""rfc2217:// and socket://, against servers that we did not write."""

import contextlib
import shutil
import socket
import subprocess
import termios
import threading
import time
from pathlib import Path

import pytest
import serial
import serial.rfc2217

from support.probe import DTR, RTS, Probe, marks, probe


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(number):
    return f"0100007F:{number:04X} 00000000:0000 0A" in Path("/proc/net/tcp").read_text()


@pytest.fixture
def ser2net(tmp_path):
    """ser2net(accepter, connector) gives its process and its "host:port"."""
    program = shutil.which("ser2net") or shutil.which("/usr/sbin/ser2net")
    if not program:
        pytest.skip("needs ser2net, which ./dev.sh test installs")
    try:
        socket.getaddrinfo("127.0.0.1", 0, socket.AF_INET, flags=socket.AI_ADDRCONFIG)
    except socket.gaierror:
        pytest.skip("ser2net does not listen on a machine whose only address is 127.0.0.1")
    servers = []

    def start(accepter, connector, number=None):
        number = number or free_port()
        config = tmp_path / "ser2net.yaml"
        config.write_text(
            f"connection: &board\n  accepter: {accepter},127.0.0.1,{number}\n"
            f"  connector: {connector}\n"
        )
        servers.append(subprocess.Popen([program, "-n", "-u", "-c", config]))
        while not is_listening(number):
            assert servers[-1].poll() is None
            time.sleep(0.01)
        return servers[-1], f"127.0.0.1:{number}"

    yield start
    for server in servers:
        server.kill()
        server.wait()


RFC2217 = "telnet(rfc2217),tcp"


def on_pty(pty):
    return f"serialdev,{pty.path},9600n81,local"


@pytest.mark.parametrize(
    ("accepter", "uri"),
    [(RFC2217, "rfc2217://{}?ign_set_control&timeout=30"), ("tcp", "socket://{}?logging=debug")],
)
def test_every_byte_value_crosses_ser2net_unchanged(ser2net, pty_pair, accepter, uri):
    _, address = ser2net(accepter, on_pty(pty_pair))
    with Probe(uri.format(address), "echo=16384") as client:
        for _ in range(16):
            block = pty_pair.read(1024, timeout=60)
            assert set(block) == set(range(256))
            pty_pair.write(block)
        assert client.wait().status == 0


def test_the_baud_rate_reaches_the_terminal_behind_ser2net(ser2net, pty_pair):
    _, address = ser2net(RFC2217, on_pty(pty_pair))
    with Probe(f"rfc2217://{address}?ign_set_control", "baud=921600", "write=?", "expect=!"):
        assert pty_pair.read(1, timeout=60) == b"?"
        assert termios.tcgetattr(pty_pair.fd)[5] == termios.B921600


def test_a_second_client_of_ser2net_is_a_rig_error(ser2net, pty_pair):
    _, address = ser2net(RFC2217, on_pty(pty_pair))
    uri = f"rfc2217://{address}?ign_set_control"
    with Probe(uri, "expect=!") as first:
        first.expect("opened")
        second = probe(uri)
        assert second.status == 75
        assert "another client" in second.summary
        pty_pair.write(b"!")
        assert first.wait().status == 0


def test_rfc2217_to_a_raw_server_suggests_socket(ser2net, pty_pair):
    _, address = ser2net("tcp", on_pty(pty_pair))
    result = probe(f"rfc2217://{address}?timeout=200ms")
    assert result.status == 75
    assert "socket://" in result.summary


def test_a_server_that_dies_ends_the_wait_as_a_rig_error(ser2net, pty_pair):
    server, address = ser2net(RFC2217, on_pty(pty_pair))
    with Probe(f"rfc2217://{address}?ign_set_control", "expect=ready") as client:
        client.expect("opened")
        server.kill()
        result = client.wait()
    assert (result.status, result.json["code"]) == (75, "disconnected")


def test_with_reconnect_a_wait_outlives_a_restart_of_the_server(ser2net, pty_pair):
    server, address = ser2net(RFC2217, on_pty(pty_pair))
    uri = f"rfc2217://{address}?ign_set_control&reconnect"
    with Probe(uri, "await=lost", "await=back", "expect=ready") as client:
        client.expect("opened")
        server.kill()
        client.expect("port lost")
        ser2net(RFC2217, on_pty(pty_pair), int(address.split(":")[1]))
        client.expect("port back")
        pty_pair.write(b"ready")
        assert marks(client.wait()) == ["lost", "back"]


@contextlib.contextmanager
def pyserial_server():
    """pyserial's RFC 2217 server. Gives its URI, its port and each state of the lines in turn."""
    port = serial.serial_for_url("loop://")
    port.dtr = port.rts = True
    states = []
    port._update_dtr_state = port._update_rts_state = lambda: states.append(
        port.dtr * DTR | port.rts * RTS
    )

    def serve():
        with listener.accept()[0] as link, link.makefile("wb", buffering=0) as writer:
            manager = serial.rfc2217.PortManager(port, writer)
            while data := link.recv(4096):
                list(manager.filter(data))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        thread = threading.Thread(target=serve)
        thread.start()
        yield f"rfc2217://127.0.0.1:{listener.getsockname()[1]}", port, states
        thread.join()


def test_settings_reach_pyserials_server():
    with pyserial_server() as (uri, port, _):
        # 65535 has the bytes that Telnet must escape.
        assert probe(uri, "rate=9600", "parity=1", "stop=2", "baud=65535").status == 0
    assert (port.baudrate, port.parity, port.stopbits, port.bytesize) == (65535, "E", 2, 8)


def test_no_change_of_lines_passes_through_rts_alone():
    wanted = [3, 1, 3, 0, 1, 0, 3, 0]
    with pyserial_server() as (uri, _, states):
        assert probe(uri, *(f"lines={lines}" for lines in wanted)).status == 0
    assert states[1::2] == [0, *wanted]
    assert RTS not in states


def test_the_lines_reset_a_real_rom_into_its_loader(oracle):
    board = oracle("esp32c3")
    result = probe(board.port, f"lines={RTS}", f"lines={DTR}", "expect=waiting for download")
    assert result.status == 0, result
    assert board.stop()["resets"] == 1


def test_attaching_does_not_reset_a_real_rom(oracle):
    board = oracle("esp32c3")
    assert probe(board.port).status == 0
    assert board.stop()["resets"] == 0


def test_a_refused_connection_is_a_rig_error():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = probe(f"socket://127.0.0.1:{closed.getsockname()[1]}")
    assert result.status == 75
    assert "refused" in result.summary
