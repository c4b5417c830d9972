"""Running a network program such that no kill leaves it behind for long."""

from __future__ import annotations

import collections
import contextlib
import os
import re
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from typing import IO, Any, TypeVar

from .. import _hil
from .._handle import Handle, Wait, log
from .._lease import surrounding_evidence
from ..errors import Error, FirmwareError, RigError, UsageError
from ..evidence import Evidence

PATIENCE = 30.0
"""Seconds that a program may take to start or stop."""
KEPT_LINES = 100_000

_in_force: set[Fixture] = set()
"""Were one collected, its fault would end at some random moment of the test."""

F = TypeVar("F", bound="Fixture")


def sweep(timeout: float = PATIENCE) -> int:
    """Removes the programs and qdiscs that killed jobs left, as each claim does. Says how many."""
    with Wait(timeout) as deadline:
        return int(_hil.hil_leftovers_sweep(log, deadline))


def find(program: str) -> str:
    path = shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin", "/sbin"]))
    if not path:
        raise RigError(f"{program} is not installed, or not on the PATH")
    return path


def run(program: str, *arguments: str) -> None:
    """Runs a short command that must succeed."""
    command = [find(program), *arguments]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=PATIENCE)
    except subprocess.TimeoutExpired as late:
        raise RigError(str(late)) from None
    if done.returncode:
        raise RigError(f"{program} {' '.join(arguments)}: {done.stderr.strip()}")


def check_interface(name: str) -> str:
    """Only an exact name will do: to dnsmasq, "eth*" or "" would mean several."""
    if name not in (known for _, known in socket.if_nameindex()):
        raise RigError(f"there is no network interface {name!r}; `ip link` lists them")
    return name


class Leftover:
    """A note that has the next claim remove a program or qdisc, should this process be killed."""

    def __init__(self, pointer: Any) -> None:
        self.label = str(_hil.hil_leftover_label(pointer))
        self._handle = Handle(pointer, self._remove)

    @staticmethod
    def _remove(pointer: Any) -> None:
        try:
            with Wait(PATIENCE) as deadline:
                _hil.hil_leftover_remove(pointer, deadline)
        finally:
            _hil.hil_leftover_free(pointer)

    def close(self) -> None:
        self._handle.close()


class Fixture:
    """Something that is set up on creation, and undone by close() or the end of a `with` block."""

    def __init__(self, name: str, evidence: Evidence | None) -> None:
        self._name = name
        self._evidence = evidence or surrounding_evidence()
        self._undo = contextlib.ExitStack()

    def __enter__(self: F) -> F:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._undo.close()

    @contextlib.contextmanager
    def _setting_up(self) -> Iterator[None]:
        with contextlib.suppress(RigError):  # If what stays is in our way, the start will say so.
            sweep()
        try:
            yield
        except BaseException:
            self._undo.close()
            raise
        _in_force.add(self)
        self._undo.callback(_in_force.discard, self)

    def _note(self, text: str) -> float:
        """Puts what is about to happen on the timeline, and returns the time."""
        now = time.monotonic()
        if self._evidence:
            with contextlib.suppress(Error):  # The evidence keeps a failed write for its verdict.
                self._evidence.add("network", f"{self._name}: {text}", time=now)
        return now


class Program(Fixture):
    """A server in the foreground, whose log is kept with its times."""

    _TROUBLE = "(?!)"
    """Matches a line by which it says that it cannot serve, whatever the firmware does."""

    def __init__(self, name: str, evidence: Evidence | None) -> None:
        super().__init__(name, evidence)
        self._lines: collections.deque[tuple[float, str]] = collections.deque(maxlen=KEPT_LINES)
        self._changed = threading.Condition()
        self._running = False
        self._died = False
        self._started = 0.0
        self._process = contextlib.ExitStack()
        self._undo.callback(self._process.close)

    def __exit__(self, kind: object = None, *exception: object) -> None:
        try:
            if kind is None:
                self.check()
        finally:
            self.close()

    def close(self) -> None:
        self._process.close()
        super().close()

    @property
    def log(self) -> list[tuple[float, str]]:
        """What it has printed, with times that compare with time.monotonic()."""
        with self._changed:
            return list(self._lines)

    def check(self) -> None:
        """Raises RigError if it has ended by itself."""
        if self._died:
            raise RigError(f"{self._name} ended by itself: {self._last_words()}")

    def _last_words(self) -> str:
        return "; ".join(line for _, line in self.log[-5:]) or "it printed nothing"

    def _file(self, text: str) -> str:
        """A file that goes with this process, so that a kill leaves no passphrase on disk."""
        fd = os.memfd_create(self._name)
        self._undo.callback(os.close, fd)
        os.write(fd, text.encode())
        return f"/proc/{os.getpid()}/fd/{fd}"

    def _reserve(self, host: str, port: int) -> tuple[str, int]:
        """Keeps a TCP port from going to someone else, also while the program is stopped."""
        if not 0 <= port <= 0xFFFF:
            raise UsageError(f"a port is from 0 to 65535, not {port}")
        try:
            family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
            if port:
                return str(address[0]), port
            holder = self._undo.enter_context(socket.socket(family))
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(address)
        except (OSError, UnicodeError) as error:
            raise UsageError(f"{self._name} cannot listen on {host!r}: {error}") from None
        return str(address[0]), int(holder.getsockname()[1])

    def _start(self, arguments: Sequence[str], ready: str) -> float:
        """Replaces the running program, if there is one, and waits for a line like `ready`.

        Returns a time that is after all of the old one's log and before all of the new one's.
        """
        path = find(self._name)
        self._process.close()
        began = self._started = time.monotonic()
        leftover = Leftover(_hil.hil_leftover_new_program())
        self._process.callback(leftover.close)
        # In a session of its own, Ctrl-C does not end it before the test has finished with it.
        child = subprocess.Popen(
            [f"{self._name} {leftover.label}", *arguments],
            executable=path,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self._running = True
        reader = threading.Thread(target=self._read, args=[child.stdout], daemon=True)
        reader.start()
        self._process.callback(self._end, child, leftover, reader)
        if self._await(ready, began, PATIENCE) is None:
            self._process.close()
            raise RigError(f"{self._name} did not start: {self._last_words()}")
        return began

    def _end(
        self, child: subprocess.Popen[bytes], leftover: Leftover, reader: threading.Thread
    ) -> None:
        self._running = False
        leftover.close()
        child.wait()
        reader.join()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                with self._changed:
                    self._lines.append((time.monotonic(), _hil.hil_text_printable(line.rstrip())))
                    self._changed.notify_all()
        with self._changed:
            self._died |= self._running
            self._running = False
            self._changed.notify_all()

    def _times(self, pattern: str, since: float) -> list[float]:
        times = []
        with self._changed:
            for when, line in reversed(self._lines):
                if when < since:
                    break
                if re.search(pattern, line):
                    times.append(when)
        return times[::-1]

    def _await(self, pattern: str, since: float, within: float) -> float | None:
        """How long after `since` a line matched, if it did in time."""
        end = since + within
        with self._changed:
            while not (times := self._times(pattern, since)):
                since = max(since, self._lines[-1][0]) if self._lines else since
                if not self._running or not self._changed.wait(min(end - time.monotonic(), 1e6)):
                    return None
        return times[0] - (end - within) if times[0] <= end else None

    def _expect(self, pattern: str, what: str, within: float, since: float | None) -> float:
        since = time.monotonic() if since is None else since
        taken = self._await(pattern, since, within)
        self.check()
        if taken is not None:
            return taken
        if not self._running:
            raise UsageError(f"{self._name} is stopped, so it can see no {what}")
        for when, line in self.log:
            if when >= max(since, self._started) and re.search(self._TROUBLE, line):
                raise RigError(f"{self._name} could not serve: {line}")
        raise FirmwareError(f"{self._name} saw no {what} within {within:g} s")
