"""labgrid's places, through its client program, which may be in another Python environment."""

from __future__ import annotations

import ast
import contextlib
import getpass
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _hil
from ._handle import log
from .errors import RigError, UsageError
from .rig import Rig

_CALL_SECONDS = 60
_TAGS = re.compile(
    r"^Place '(.*)':\n(?:  (?:aliases|comment): .*\n)*(?:  tags: (.*)\n)?", re.MULTILINE
)
_RESOURCE = re.compile(r"^Acquired resource .*:\n((?:  .*\n)+)", re.MULTILINE)
# Those that `labgrid-client power` can switch with no environment file.
_SWITCHES = re.compile(r"PowerPort$|^PDUDaemonPort$|^NetworkSysfsGPIO$")
_NO_FILE = ("LG_ENV", "LG_STATE", "LG_INITIAL_STATE")


def rig_of(boards: Mapping[str, Mapping[str, Any]], folder: Path) -> Rig:
    """A rig of these entries, whose file is written to `folder`."""
    (folder / "hil.yaml").write_text(json.dumps({"version": 1, "boards": boards}))
    return Rig(folder / "hil.yaml")


def port_uri(host: str, port: int, protocol: str) -> str:
    """As labgrid's own driver does, it waits for no reply to DTR and RTS."""
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    if protocol not in ("raw", "rfc2217"):
        raise UsageError(f"a serial port's protocol is rfc2217 or raw, not {protocol!r}")
    return f"socket://{address}" if protocol == "raw" else f"rfc2217://{address}?ign_set_control"


def exported_rail(uri: str) -> str:
    """A hub, a GPIO line or a program of the exporter's would be looked for on this host."""
    if not re.match(r"(?!command:)\w+://[^/]", uri):
        raise UsageError(
            f"an exported HilRail must be on the network, and a '{uri.partition(':')[0]}:' rail is "
            "not; export it as one of labgrid's own power resources"
        )
    return uri


def _program() -> str:
    places = [str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)]
    found = shutil.which("labgrid-client", path=os.pathsep.join(places))
    if found is None:
        raise UsageError("a labgrid place needs the program labgrid-client on the PATH")
    return found


def _client(*words: str, seconds: float = _CALL_SECONDS) -> str:
    # An environment file would make it act on all of that file's places.
    environment = {name: value for name, value in os.environ.items() if name not in _NO_FILE}
    try:
        done = subprocess.run(
            [_program(), *words], capture_output=True, text=True, timeout=seconds, env=environment
        )
    except subprocess.TimeoutExpired:
        error = RigError(f"labgrid-client {' '.join(words)} took over {seconds:g} s")
        error.code = "timeout"
        raise error from None
    if done.returncode:
        said = (done.stderr or done.stdout).strip().rpartition("\n")[2]
        raise RigError(f"labgrid-client {' '.join(words)}: {said}; check $LG_COORDINATOR")
    return done.stdout


def _tags_in(text: str) -> dict[str, dict[str, str]]:
    return {
        name: {key: value for key, _, value in (t.partition("=") for t in tags.split(", ") if t)}
        for name, tags in _TAGS.findall(text)
    }


def list_places() -> dict[str, dict[str, str]]:
    """The tags of each place."""
    return _tags_in(_client("-v", "places"))


@dataclass(frozen=True)
class Place:
    name: str
    tags: dict[str, str]
    resources: list[dict[str, Any]]

    def _params(self, kind: str) -> list[dict[str, Any]]:
        return [one["params"] for one in self.resources if one["cls"] == kind and one["avail"]]

    def entry(self) -> dict[str, Any]:
        """It as a board of a rig file."""
        ports = self._params("NetworkSerialPort")
        if not ports or not ports[0].get("port"):
            raise RigError(f"place {self.name} has no serial port now; check its exporter")
        if len(ports) > 1:
            raise UsageError(f"place {self.name} has {len(ports)} serial ports; match only one")
        if ports[0].get("extra", {}).get("proxy_required") or os.environ.get("LG_PROXY"):
            raise UsageError(f"place {self.name} is behind an SSH proxy; use HilConsoleDriver")
        (port,) = ports
        entry = {
            "port": port_uri(port["host"], port["port"], port.get("protocol", "rfc2217")),
            "baud": port.get("speed", 115200),
            "chip": self.tags.get("chip"),
            "tags": [key for key, value in self.tags.items() if value == "yes"],
            "rail": self._rail(),
        }
        return {key: value for key, value in entry.items() if value}

    def _rail(self) -> dict[str, Any] | None:
        for rail in self._params("HilRail"):
            limit = {"max_volts": rail["max_volts"]} if rail.get("max_volts") else {}
            return {"uri": exported_rail(rail["uri"]), **limit}
        if any(_SWITCHES.search(one["cls"]) for one in self.resources):
            return {"uri": f"command:{_program()}", "arguments": ["-p", self.name, "power"]}
        return None


def read_place(name: str) -> Place:
    """One that this user has acquired on this host."""
    text = _client("-p", name, "show")
    ((name, tags),) = _tags_in(text).items()
    me = (
        os.environ.get("LG_HOSTNAME", os.uname().nodename),
        os.environ.get("LG_USERNAME") or getpass.getuser(),
    )
    allowed = re.findall(r"^  (?:acquired|allowed): (.*)$", text, re.MULTILINE)
    if "/".join(me) not in ", ".join(allowed).split(", "):
        raise UsageError(f"place {name} is not acquired by {'/'.join(me)}; acquire it first")
    return Place(name, tags, [ast.literal_eval(one.strip()) for one in _RESOURCE.findall(text)])


def _await_turn(token: str, wanted: str, wait: float) -> None:
    began = time.monotonic()
    while "state: waiting" in _client("reservations").partition(token)[2].split("Reservation")[0]:
        left = began + wait - time.monotonic()
        if left <= 0:
            error = RigError(
                f"no place with {wanted} came free in {wait:g} s; see labgrid-client who"
            )
            error.code = "timeout"
            raise error
        try:
            _client("wait", token, seconds=max(left, 1))
        except RigError as failure:
            if failure.code != "timeout":
                raise


@contextlib.contextmanager
def acquiring(tags: Mapping[str, str], wait: float) -> Iterator[Place]:
    """Queues at the coordinator for a place with these tags, and holds it for the block."""
    wanted = [f"{key}={value}" for key, value in tags.items()]
    token = _client("reserve", "--shell", *wanted).strip().rpartition("=")[2]
    with contextlib.ExitStack() as undo:
        undo.callback(_tidy, "cancel-reservation", token)
        _await_turn(token, " ".join(wanted), wait)
        name = _client("-p", f"+{token}", "acquire").strip().removeprefix("acquired place ")
        undo.callback(_tidy, "-p", name, "release")
        yield read_place(name)


def _tidy(*words: str) -> None:
    """A coordinator that has gone away must not change the verdict of tests that have run."""
    try:
        _client(*words)
    except RigError as error:
        log(_hil.HIL_LOG_WARNING, str(error))
