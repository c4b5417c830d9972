"""Power rails beside PyVISA, curl, pymodbus and uhubctl.

The supply is hil-sim, and the plug and the relay board are the tests' stand-ins, all on loopback,
so these are the host's costs; a real device adds its own. Every peer switches and reads back.
PyVISA also reads the error queue. libhil besides locks the device, identifies it, selects the
channel, and measures the output after an off. The hub is QEMU's, under an emulated CPU, so only
its ratio means anything. Figures are medians, or for calls the mean of a run.
"""

import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import pyvisa
from pymodbus import FramerType

import hil
from common import PROGRAMS, ROOT, duration, median_seconds, process_cost, ratio, table
from support.boards import Sim, make_build

sys.path.insert(0, str(ROOT))  # this script's name hides tests/power
from tests.power.devices import plug
from tests.power.test_relays import relay_board
from tests.vm.guest import Guest, unavailable

VISA = """import pyvisa, sys
supply = pyvisa.ResourceManager("@py").open_resource(
    sys.argv[1], read_termination="\\n", write_termination="\\n")
assert supply.query("OUTP ON;:SYST:ERR?")[0] in "+0" and supply.query("OUTP?") == "1"
"""
PYMODBUS = """import sys
from pymodbus.client import ModbusTcpClient
with ModbusTcpClient("127.0.0.1", port=int(sys.argv[1])) as client:
    client.write_coil(0, True, device_id=7)
    assert client.read_coils(0, device_id=7).bits[0]
"""


def seconds(*command):
    return statistics.median(process_cost(*command).seconds for _ in range(9))


def row(name, ours, peer, theirs):
    return [name, duration(ours), peer, duration(theirs), ratio(theirs, ours)]


def commands(board, resource):
    ours = seconds("hil-power", "on", board.rail)
    yield row("SCPI supply", ours, "PyVISA", seconds(sys.executable, "-c", VISA, resource))
    with plug("tasmota", "p") as device:
        ours = seconds("hil-power", "on", f"tasmota://admin:p@{device.host}/1")
        url = f"http://{device.host}/cm?user=admin&password=p&cmnd=Power1"
        theirs = seconds("curl", "-sf", "--noproxy", "*", f"{url}%20On", url)
        yield row("Tasmota plug", ours, "curl", theirs)
    with relay_board(FramerType.SOCKET) as (port, _):
        ours = seconds("hil-power", "on", f"modbus://127.0.0.1:{port}/0?address=7")
        yield row("Modbus relay", ours, "pymodbus", seconds(sys.executable, "-c", PYMODBUS, port))


def hub(folder):
    with Guest(folder) as guest:

        def each(off, on):
            guest.sh(f"{off}; {on}")
            return median_seconds(lambda: guest.sh(f"{off}; {on}; " * 3), 3) / 6

        ours = each("hil-power off hub:1-1:2", "hil-power on hub:1-1:2")
        theirs = each("uhubctl -l 1-1 -p 2 -a off", "uhubctl -l 1-1 -p 2 -a on")
        disable = "/sys/bus/usb/devices/1-1:1.0/1-1-port2/disable"
        floor = each(f"echo 1 >{disable}", f"echo 0 >{disable}")
    yield row("Hub port, emulated", ours, "uhubctl", theirs)
    yield row("Hub port, emulated", ours, "the kernel's own time", floor)


def calls(board, resource, count=1000):
    def each(switch):
        states = itertools.cycle([False, True])
        return median_seconds(lambda: [switch(next(states)) for _ in range(count)], 1) / count

    def visa_switch(on):
        supply.query(f"OUTP {on:d};:SYST:ERR?")
        assert int(supply.query("OUTP?")) == on

    manager = pyvisa.ResourceManager("@py")
    with manager.open_resource(resource, read_termination="\n", write_termination="\n") as supply:
        theirs = each(visa_switch)
    in_c = map(float, process_cost(PROGRAMS / "power", board.rail).stdout.split())
    with hil.Rail(board.rail) as rail:
        in_python = [each(lambda on: rail.on() if on else rail.off())]
        with rail.locked():
            in_python.append(each(lambda on: rail.on() if on else rail.off()))
    names = ["C", "C, locked", "Python", "Python, locked"]
    for name, ours in zip(names, [*in_c, *in_python], strict=True):
        yield row(name, ours, "PyVISA, connected", theirs)


def timing(board):
    cycle = seconds("hil-power", "cycle", board.rail, "--port", board.port)
    yield ["Proven cycle, whole command: off for 500 ms after opening the port", duration(cycle)]
    with hil.Console(board.port) as console, hil.Rail(board.rail, console=console) as rail:
        time.sleep(0.5)
        yield [
            "Proven cycle on an open console: off for 100 ms",
            duration(median_seconds(rail.cycle)),
        ]
    with hil.Rail(board.rail) as rail:
        for span in (0.001, 0.05):
            over = statistics.median(rail.dip(3, span) - span for _ in range(15))
            yield [f"A dip of {duration(span)} is longer by", duration(over)]


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Sim(Path(folder) / "flash.bin", "--build", make_build(Path(folder) / "build")) as board,
    ):
        resource = f"TCPIP::127.0.0.1::{urlsplit(board.rail).port}::SOCKET"
        header = ["", "libhil", "Peer", "Peer's time", "Speed-up"]
        rows = [*commands(board, resource), *([] if unavailable() else hub(Path(folder)))]
        table("Switching a rail, whole command", header, rows)
        table("Switching a supply, per call", header, list(calls(board, resource)))
        table("Cycles and dips", ["", "Time"], list(timing(board)))


if __name__ == "__main__":
    main()
