"""A GDB process, and requests to its machine interface that end by a deadline."""

from __future__ import annotations

import collections
import contextlib
import os
import select
import signal
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .errors import Error, RigError, UsageError

Record = dict[str, Any]

# GDB is to run no script that it finds, fetch nothing, and run no code on the target by accident.
_OPTIONS = ("--nx", "--quiet", "--interpreter=mi2")
_SETTINGS = ("auto-load off", "debuginfod enabled off", "may-call-functions off", "mi-async on")


def quote(text: object) -> str:
    """As one argument of a request, whatever it holds."""
    plain = range(ord(" "), ord("~") + 1)
    data = os.fsencode(str(text))
    return (
        '"'
        + "".join(chr(b) if b in plain and b not in b'"\\' else f"\\{b:03o}" for b in data)
        + '"'
    )


class Refused(UsageError):
    """GDB answered a request with an error."""


class Gdb:
    """Everything that is said either way is appended to `transcript`."""

    def __init__(self, program: Sequence[str], transcript: Path) -> None:
        try:
            from pygdbmi.gdbmiparser import parse_response
        except ImportError:
            raise UsageError("the debugger needs pygdbmi: pip install 'libhil[gdb]'") from None
        self._parse = parse_response
        settings = [f"--init-eval-command=set {setting}" for setting in _SETTINGS]
        try:
            # In a session of its own, so that Ctrl-C at the terminal does not halt the target.
            self._process = subprocess.Popen(
                [*program, *_OPTIONS, *settings],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            raise RigError(f"cannot run {program[0]}: {error.strerror}; install it") from None
        self._transcript = transcript.open("ab", buffering=0)
        self._lines: collections.deque[bytes] = collections.deque()
        self._rest = b""
        self._token = 0
        self.stop: Record | None = None
        """Why the target is halted, or None while it runs."""
        self.gone = False
        """The target has exited, or the connection to it has."""
        self.printed = ""
        """What the last request printed for people."""

    def request(self, text: str, deadline: float) -> Record:
        """Gives the result's fields."""
        assert self._process.stdin
        self._token += 1
        self.printed = ""
        line = f"{self._token}{text}\n".encode()
        self._transcript.write(line)
        with contextlib.suppress(BrokenPipeError):  # reading says so
            self._process.stdin.write(line)
        while record := self.read(deadline):
            if record["type"] == "result" and record.get("token") == self._token:
                if record["message"] == "error":
                    raise Refused(record["payload"]["msg"])
                return record["payload"] or {}
        raise timed_out(f"GDB did not answer {text} in time")

    def read(self, deadline: float) -> Record | None:
        """Gives the next record, or None at the deadline."""
        assert self._process.stdout
        while not self._lines:
            left = min(max(0, deadline - time.monotonic()), 86400)
            if not select.select([self._process.stdout], [], [], left)[0]:
                return None
            data = self._process.stdout.read(1 << 16)
            if not data:
                self.gone = True
                raise RigError(f"GDB has exited; see {self._transcript.name}")
            self._transcript.write(data)
            *lines, self._rest = (self._rest + data).split(b"\n")
            self._lines.extend(lines)
        record: Record = self._parse(self._lines.popleft().decode(errors="backslashreplace"))
        self._note(record)
        return record

    def _note(self, record: Record) -> None:
        if record["type"] in ("console", "target"):
            self.printed += record["payload"]
        elif record["message"] == "running":
            self.stop = None
        elif record["message"] == "stopped":
            self.stop = record["payload"] or {}
        elif record["message"] == "thread-group-exited":
            self.gone = True

    def close(self) -> None:
        with self._process, self._transcript:
            os.killpg(self._process.pid, signal.SIGKILL)


def timed_out(message: str) -> Error:
    error = Error(message)
    error.code = "timeout"
    return error
