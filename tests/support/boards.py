"""Boards to test against: our simulator, and the emulator that runs Espressif's ROMs."""

import json
import socket
from pathlib import Path
from urllib.parse import urlsplit

from . import outside
from .tools import Server, run


class Board(Server):
    def __init__(self, flash, *command):
        super().__init__(*command, "--flash", flash)
        self.flash = Path(flash)
        self.port = self.data["port"]


class Oracle(Board):
    def __init__(self, flash, chip="esp32c3", *options, paced=False):
        program, roms = outside.oracle_program(), outside.roms()
        pace = ["--paced"] if paced else []
        super().__init__(flash, program, "--chip", chip, "--roms", roms, *pace, *options)


class Sim(Board):
    def __init__(self, flash, *options, chip="esp32c3", paced=False):
        super().__init__(
            flash, "hil-sim", "--chip", chip, *([] if paced else ["--instant"]), *options
        )
        self.rail, self.rig = self.data["rail"], self.data["rig"]

    def control(self, command):
        """Sends a SCPI or SIM: command, and gives the answer of a query."""
        address = urlsplit(self.rail)
        with socket.create_connection((address.hostname, address.port), timeout=30) as link:
            link.sendall(f"{command}\nSYST:ERR?\n".encode())
            with link.makefile() as replies:
                answer = replies.readline().strip() if "?" in command else None
                error = replies.readline()
        assert int(error.split(",")[0]) == 0, error
        return answer

    def counters(self):
        return json.loads(self.control("SIM:COUNTERS?"))


def make_build(folder, *options, chip="esp32c3", script=None):
    """An ESP-IDF build folder for the simulator. `script` is the app's behaviour, as text."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if script is not None:
        (folder / "app.script").write_text(script)
        options = (*options, "--script", folder / "app.script")
    result = run("hil-sim", "make-build", folder, "--chip", chip, *options)
    assert result.status == 0, result
    return folder
