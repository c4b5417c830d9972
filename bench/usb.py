"""Listing USB serial ports, and working a port, beside pyserial.

Listing is timed as a whole command (`hil-rig list` and `python -m serial.tools.list_ports`) and as
a call (`hil.usb.list_ports()` and `comports()`): on this machine as it is, and then in the QEMU
guest of the tests with 4 and 24 ports on real drivers. The guest's CPU is emulated, so only its
ratios mean anything. Each figure is a median, after a run to warm the caches.

The second table opens a port, changes both modem lines and changes the baud rate, through
the C API and through pyserial: on a CP210x in the guest, and over RFC 2217 to hil-sim.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import serial
import serial.tools.list_ports

from common import duration, median_seconds, ratio, table
from hil import _hil, usb
from hil._handle import Wait
from support.boards import Sim
from vm.adapters import Bench
from vm.guest import Guest, unavailable


def warm(call, runs):
    call()
    return median_seconds(call, runs)


def command(*words):
    return lambda: subprocess.run(words, check=True, capture_output=True)


def time_listing():
    peer = command(sys.executable, "-m", "serial.tools.list_ports")
    return {
        "command": [warm(peer, 5), warm(command("hil-rig", "list"), 15)],
        "Python call": [warm(serial.tools.list_ports.comports, 15), warm(usb.list_ports, 15)],
    }


def time_port(uri):
    def flip(port):
        port.rts, port.dtr = not port.rts, not port.dtr

    def speed_up(port):
        port.baudrate = 576000 - port.baudrate

    theirs = [warm(lambda: serial.serial_for_url(uri, 115200, exclusive=True).close(), 3)]
    with serial.serial_for_url(uri, 115200) as port:
        theirs += [warm(lambda: flip(port), 9), warm(lambda: speed_up(port), 9)]

    with Wait(600) as deadline:

        def our_flip():
            _hil.hil_port_set_lines(port, _hil.hil_port_get_settings(port).lines ^ 3, deadline)

        def our_speed_up():
            _hil.hil_port_set_baud(port, 576000 - _hil.hil_port_get_settings(port).baud, deadline)

        ours = [warm(lambda: _hil.hil_port_close(_hil.hil_port_open(uri, None, deadline)), 9)]
        port = _hil.hil_port_open(uri, None, deadline)
        ours += [warm(our_flip, 9), warm(our_speed_up, 9)]
        _hil.hil_port_close(port)
    jobs = ("open and close", "change both lines", "change the rate")
    return dict(zip(jobs, zip(theirs, ours, strict=True), strict=True))


def rows(where, times):
    return [
        [where, job, duration(theirs), duration(ours), ratio(theirs, ours)]
        for job, (theirs, ours) in times.items()
    ]


def in_guest(guest, *arguments):
    result = guest.run(sys.executable, Path(__file__).resolve(), *arguments)
    assert result.status == 0, result
    return result.json


def main(folder):
    listing = rows(f"this machine, {len(usb.list_ports())} USB ports", time_listing())
    with Sim(folder / "flash.bin") as board:
        working = rows("RFC 2217", time_port(board.port))
    if reason := unavailable():
        print(f"Without the guest: {reason}")
    else:
        with Guest(folder) as guest:
            bench = Bench(guest, folder)
            first, *_ = bench.plug_each(("cp210x", "ch340", "ft232r", "acm"))
            listing += rows("guest, 4 ports", in_guest(guest, "list"))
            working += rows("guest, CP210x", in_guest(guest, "port", bench.tty(first)))
            for chip, path in zip(
                ("octal", "octal", "ft2232", "ft2232"),
                ("1-1.5", "1-1.6", "1-1.7", "1-2"),
                strict=True,
            ):
                bench.plug(chip, path)
            listing += rows("guest, 24 ports", in_guest(guest, "list"))
            bench.close()
    header = ["where", "job", "pyserial", "libhil", "faster by"]
    table("Listing serial ports (the command's goal is 5x)", header, listing)
    table("Working a port", header, working)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(time_listing() if sys.argv[1] == "list" else time_port(sys.argv[2])))
    else:
        with tempfile.TemporaryDirectory() as name:
            main(Path(name))
