"""Every kind of rail comes through a failing host or peer with an error at worst, and is on."""

import contextlib
import re
import socket

import pytest
from pymodbus import FramerType

import hil
from support.tools import ROOT, run

from .devices import Supply, plug, pumping
from .test_hub import hubs  # noqa: F401
from .test_relays import relay_board, serial_board  # noqa: F401

SWEEP = ROOT / "build/plain/tests/reliability/sweep-rails"
MISHAPS = [
    "allocation",
    "memory",
    "descriptor",
    "interrupt",
    "short-write",
    "full-disk",
    "stall",
    "cancel",
]
SIZES = [False, pytest.param(True, marks=[pytest.mark.slow, pytest.mark.timeout(7200)])]
ON_THE_NETWORK = ["scpi", "gen1", "gen2", "tasmota", "modbus"]
KINDS = [*ON_THE_NETWORK, "modbus-rtu", "hub", "ftdi", "cbus", "gpio", "command"]
# Linux neither interrupts nor splits the holder's packets, nor splits a Modbus request. The sweep
# cannot skip the waits of libcurl and libmodbus, so Outage stalls their peers instead. To libcurl,
# having no descriptors is a plug that is away, which takes 30 s to give up on.
LEFT_OUT = {
    "gpio": ("interrupt", "short-write"),
    "modbus": ("short-write", "stall"),
    "shelly": ("stall", "descriptors"),
    "tasmota": ("stall", "descriptors"),
}
# It can be killed at any point, so it never truncates its state.
PROGRAM = """#!/bin/sh
if [ "$1" = status ]; then read -r state <"$0.state"; echo $state; exit; fi
printf '%-3s\\n' "$1" 1<>"$0.state"
"""


@contextlib.contextmanager
def on_the_network(kind):
    """Gives the URI with {} for its host, that host, and a function that says if it is on."""
    if kind == "scpi":
        supply = Supply("rigol")
        with supply.on_tcp() as host:
            yield "scpi://{}/1", host, lambda: supply.on[1] and supply.volts[1] == 5
    elif kind == "modbus":
        with relay_board(FramerType.SOCKET) as (port, coils):
            yield "modbus://{}/0?address=7&active=low", f"127.0.0.1:{port}", lambda: not coils()
    else:
        with plug(kind, "p") as device:
            scheme = "tasmota" if kind == "tasmota" else "shelly"
            yield scheme + "://admin:p@{}", device.host, lambda: device.on[0]


@pytest.fixture(params=KINDS)
def uri(request, tmp_path):
    kind = request.param
    if kind in ON_THE_NETWORK:
        with on_the_network(kind) as (form, host, _):
            yield form.format(host)
    elif kind == "modbus-rtu":
        yield request.getfixturevalue("serial_board")[0] + "0&baud=115200"
    elif kind == "hub":
        tree = request.getfixturevalue("hubs")
        tree.add("1-3")
        tree.add("2-3", usb=3, peer="1-3")
        yield "hub:2-3:4"
    elif kind in ("ftdi", "cbus"):
        request.getfixturevalue("hubs").add_ftdi("1-2")
        yield "ftdi:1-2:cbus1" if kind == "cbus" else "ftdi:1-2:1"
    elif kind == "gpio":
        (request.getfixturevalue("hubs").root / "dev/gpiochip0").touch()
        yield "gpio:gpiochip0:0"
    else:
        (tmp_path / "pdu").write_text(PROGRAM)
        (tmp_path / "pdu").chmod(0o755)
        yield f"command:{tmp_path}/pdu?status=yes"


def not_ours(complaints):
    """If one of their own allocations fails, libftdi1 1.5 leaks as it starts, and libcurl 7.88's
    digest login crashes or stays broken, in OpenSSL."""
    leaks = min(complaints.count("a leak: of memory"), complaints.count("(ftdi_new+"))
    return leaks + len(re.findall(r"libcrypto\.so.*\n.*libcurl\.so", complaints))


def sweep(mishap, job, uri, first, step):
    result = run(SWEEP, mishap, first, step, job, uri, timeout=7200)
    assert result.status == 0 and result.json["usual"] == "none", result
    theirs = not_ours(result.stderr) if mishap in ("allocation", "memory") else 0
    assert result.json["wrong"] <= theirs, f"{mishap}: {result.stderr}"
    return result.json


@pytest.mark.parametrize("whole", SIZES, ids=["some", "all"])
def test_a_cut_survives_every_mishap_or_gives_an_error(uri, whole):
    refused = 0
    for mishap in MISHAPS:
        if mishap in LEFT_OUT.get(uri.partition(":")[0], ()):
            continue
        step = 1 if whole else 397 if mishap in ("allocation", "memory") else 41
        refused += sweep(mishap, "cut", uri, min(step, 7), step)["refused"]
    assert refused
    sweep("cancel", "signalled", uri, 1, 1 if whole else 1000)


class Outage:
    """Stands before a device, and loses its replies from the one numbered `first`."""

    def __init__(self, host, mute):
        self.first = self.count = self.replies = 0
        self._mute, self._device = mute, ("127.0.0.1", int(host.partition(":")[2]))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.host = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.handlers = {self._listener: self._accept}
        self._sockets = [self._listener]

    def close(self):
        for one in self._sockets:
            one.close()

    def _accept(self):
        near, far = self._listener.accept()[0], socket.create_connection(self._device)
        far.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._sockets += [near, far]
        self.handlers[near] = lambda: self._carry(near, far, False)
        self.handlers[far] = lambda: self._carry(far, near, True)

    def _carry(self, source, sink, is_reply):
        with contextlib.suppress(OSError):
            data = source.recv(1 << 16)
            self.replies += bool(data and is_reply)
            lost = data and is_reply and self.first <= self.replies < self.first + self.count
            if lost and self._mute:
                return self.handlers.pop(source)
            if data and not lost:
                return sink.sendall(data)
        del self.handlers[source]
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_WR)


@pytest.mark.parametrize("mute", SIZES, ids=["hangs up", "stalls"])
@pytest.mark.parametrize("kind", [*ON_THE_NETWORK, "dip"])
def test_the_power_comes_back_with_a_peer_that_was_away(kind, mute):
    with (
        on_the_network("scpi" if kind == "dip" else kind) as (form, host, is_on),
        contextlib.closing(Outage(host, mute)) as link,
        pumping(link.handlers),
        hil.Rail(form.format(link.host)) as rail,
    ):
        act = (lambda: rail.dip(2, 0)) if kind == "dip" else lambda: rail.cycle(off_time=0.001)
        rail.status()
        link.replies = 0
        act()
        struck = 0
        for first in range(1, link.replies + 1, 1 if kind == "modbus" else 3):
            link.replies, link.first, link.count = 0, first, 3
            with contextlib.suppress(hil.RigError):
                act()
            struck += link.replies >= first
            link.count = 0
            assert is_on(), first
        assert struck


def test_a_dip_that_lost_its_supply_on_the_way_back_is_a_rig_error():
    with (
        on_the_network("scpi") as (form, host, is_on),
        contextlib.closing(Outage(host, mute=False)) as link,
        pumping(link.handlers),
        hil.Rail(form.format(link.host)) as rail,
    ):
        rail.status()
        link.replies = 0
        rail.dip(2, 0)
        link.replies, link.first, link.count = 0, link.replies, 1
        with pytest.raises(hil.RigError, match="back at 5 V, but was lost meanwhile"):
            rail.dip(2, 0)
        assert is_on()


def test_a_rail_that_cannot_be_read_is_switched_back_on(tmp_path):
    (tmp_path / "pdu").write_text(PROGRAM.replace("echo $state", "echo perhaps"))
    (tmp_path / "pdu").chmod(0o755)
    rail = hil.Rail(f"command:{tmp_path}/pdu?status=yes")
    with rail, pytest.raises(hil.RigError, match="not 'perhaps'"):
        rail.cycle(off_time=0.001)
    assert (tmp_path / "pdu.state").read_text() == "on \n"
