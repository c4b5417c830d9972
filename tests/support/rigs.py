"""Rig files for simulated boards, and what the health tests ask about them."""

import hashlib
import json

import hil
from support.tools import tool

QUICK = ("--settle", "20ms")


def entry(board, **keys):
    """A simulator's entry. With `off_time`, a cycle that fails is not tried for longer."""
    rail = {"uri": board.rail, "off_time": "50ms"}
    usual = {"chip": "esp32c3", "port": board.port, "rail": rail}
    return {key: value for key, value in {**usual, **keys}.items() if value is not None}


def write(path, **boards):
    path.write_text(json.dumps({"version": 1, "boards": boards}, default=str))
    return path


def status(rig):
    return {
        board["name"]: board for board in tool("hil-rig", "status", "--rig", rig).data["boards"]
    }


def events(run, kind):
    with hil.Report(run) as report:
        return [event for event in report.timeline() if event.kind == kind]


def store_dump(dump):
    """The statement with which a script writes a core dump to flash."""
    return "store coredump " + "".join(f"\\x{byte:02x}" for byte in dump) + "\n"


SILENT = "hang\nprint abort() was called\n"


def silence(build):
    """Makes an app with the SILENT script look like one that was built with logging off."""
    app = build / "hello_world.bin"
    body = app.read_bytes()[:-32]
    start = body.index(b"ELF file SHA256:  ")
    # Swapping two bytes keeps the checksum.
    body = body[:start] + b"LE" + body[start + 2 :]
    app.write_bytes(body + hashlib.sha256(body).digest())
    return build
