"""Rails and ports that are written in Python."""

import os
import socket
from pathlib import Path

import pytest

import hil


class Supply(hil.SupplyBackend):
    device = "bench supply"

    def __init__(self):
        self.on, self.volts, self.amps, self.closed = True, [3.3], 1.0, False

    def set(self, on, timeout):
        self.on = on

    def get(self, timeout):
        return self.on

    def get_volts(self, timeout):
        return self.volts[-1]

    def set_volts(self, volts, timeout):
        self.volts.append(volts)

    def get_amps(self, timeout):
        return self.amps

    def set_amps(self, amps, timeout):
        self.amps = amps

    def measure(self, timeout):
        return self.volts[-1] * self.on, 0.04

    def close(self):
        self.closed = True


def test_a_supply_of_ones_own_gets_the_limit_and_the_dips():
    supply = Supply()
    with hil.Rail("mine:1", backend=supply) as rail:
        rail.dip(2.4, 0.001)
        with pytest.raises(hil.UsageError, match="above"):
            rail.set(volts=5)
        rail.set(amps=0.5)
        assert rail.measure().volts == 3.3
        rail.off()
        assert rail.status() == hil.RailStatus(False, 3.3, 0.5, 3.3)
    assert (supply.volts, supply.closed) == ([3.3, 2.4, 3.3], True)


@pytest.mark.parametrize(
    ("raised", "seen"),
    [
        (OSError, hil.RigError),
        (hil.UsageError, hil.UsageError),
        (KeyboardInterrupt, KeyboardInterrupt),
    ],
)
def test_what_a_back_end_raises_comes_out_with_its_blame(raised, seen):
    class Broken(hil.RailBackend):
        device = "broken"

        def set(self, on, timeout):
            raise raised("no outlet")

    with hil.Rail("mine:1", backend=Broken()) as rail, pytest.raises(seen, match="no outlet"):
        rail.on()


def test_a_rail_connects_for_each_command_and_may_refuse_or_hold():
    calls = []

    class Outlet(hil.RailBackend):
        device = "outlet"

        def connect(self, timeout):
            calls.append("(")

        def disconnect(self):
            calls.append(")")

        def hold(self, timeout):
            calls.append("hold")

        def check(self, on, timeout):
            if "hold" not in calls:
                raise hil.UsageError("hold it first")

        def set(self, on, timeout):
            calls.append(str(on))

    with hil.Rail("mine:1", backend=Outlet()) as rail, hil.Rail("it:1", backend=Supply()) as other:
        assert (rail.info.holdable, other.info.holdable) == (True, False)
        with pytest.raises(hil.UsageError, match="hold it first"):
            rail.off()
        assert rail.changed_at is None
        rail.hold()
        with rail.locked():
            rail.off()
            rail.on()
    assert " ".join(calls) == "( ) ( hold ) ( False True )"


def test_a_state_that_is_no_bool_is_not_taken_for_off():
    supply = Supply()
    supply.on = "on"
    with hil.Rail("mine:1", backend=supply) as rail, pytest.raises(hil.UsageError, match="type"):
        rail.status()


class Loop(hil.PortBackend):
    has_baud = True

    def open(self, settings, timeout):
        self.baud = settings.baud
        self.near, self.far = socket.socketpair()
        self.near.setblocking(False)

    def close(self):
        self.near.close()
        self.far.close()

    def fileno(self):
        return self.near.fileno()

    def read(self, size):
        if data := self.near.recv(size):
            return data
        raise EOFError("unplugged")

    def write(self, data, timeout):
        self.far.sendall(data.upper())

    def set_baud(self, baud, timeout):
        self.baud = baud


def test_a_console_runs_on_a_port_of_ones_own_until_that_is_lost():
    loop = Loop()
    with hil.Port("loop:a", baud=9600, backend=loop) as port:
        console = hil.Console(port)
        console.write("ping\n")
        console.expect_exact("PING")
        assert loop.baud == 9600
        port.set_baud(57600)
        assert loop.baud == 57600
        loop.far.close()
        with pytest.raises(hil.Error, match="unplugged"):
            console.expect_exact("never", timeout=60)
        console.close()
    assert loop.fileno() == -1


def test_a_login_is_neither_in_the_lease_nor_a_way_round_it(state_dir):
    with hil.Port("loop://ana:SECRET@mux/1", backend=Loop()):
        tickets = [path.read_text() for path in Path(os.environ["HIL_STATE_DIR"]).glob("*.ticket")]
        assert tickets and "SECRET" not in "".join(tickets)
        with pytest.raises(hil.RigError, match="busy"):
            hil.Port("loop://bo:other@mux/1", backend=Loop())
