"""What a `dut` has said: its buffer for `expect`, its log file, and its copy on stdout."""

from __future__ import annotations

import contextlib
import os
import select
import threading
import time
from pathlib import Path
from typing import Any

from pytest_embedded.log import PexpectProcess

from ..._expect import to_bytes
from ..._pexpect import Spawn
from ...console import Console
from ...errors import Error
from ...port import Cursor

_LONGEST_LINE = 65536


class Transcript:
    """Copies a console to a file and to stdout as it comes, whether or not the test waits."""

    def __init__(self, path: str, prefix: str, *, timestamps: bool) -> None:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        self._file = Path(path).open("ab", buffering=0)  # noqa: SIM115
        # pytest lends descriptor 1 to the terminal between a test's phases.
        self._screen = os.fdopen(os.dup(1), "wb")
        self._prefix, self._timestamps, self._line = prefix, timestamps, b""
        self._lock = threading.RLock()
        self._cursor: Cursor | None = None
        self._following = contextlib.ExitStack()

    def follow(self, console: Console, offset: int) -> None:
        self.stop()
        cursor = self._cursor = console.port.cursor(offset)
        self._following.callback(cursor.close)
        stop = os.eventfd(0)
        self._following.callback(os.close, stop)
        # Its own descriptor stays valid if the port is closed under it.
        news = os.dup(cursor.fileno())
        self._following.callback(os.close, news)
        thread = threading.Thread(target=self._copy, args=(news, stop), daemon=True)
        thread.start()
        self._following.callback(thread.join)
        self._following.callback(os.eventfd_write, stop, 1)

    @property
    def is_following(self) -> bool:
        return self._cursor is not None

    def _copy(self, news: int, stop: int) -> None:
        events = select.poll()
        events.register(news, select.POLLIN)
        events.register(stop, select.POLLIN)
        while stop not in dict(events.poll()) and self.catch_up():
            select.select([stop], [], [], 0.02)  # one write for many lines

    def catch_up(self) -> bool:
        """Copies what has come, and says whether more may."""
        with self._lock, contextlib.suppress(Error):  # the test's own waits report a lost port
            while self._cursor and (data := self._cursor.take()):
                self.add(data)
            return True
        return False

    def add(self, data: bytes) -> None:
        with self._lock:
            self._file.write(data)
            *lines, self._line = (self._line + data).split(b"\n")
            if len(self._line) > _LONGEST_LINE:
                lines, self._line = [*lines, self._line], b""
            self._show(lines)

    def _show(self, lines: list[bytes]) -> None:
        prefix = time.strftime("%Y-%m-%d %H:%M:%S ") * self._timestamps + self._prefix
        texts = (line.decode(errors="replace").rstrip("\r") for line in lines)
        self._screen.write("".join(f"{prefix}{text}\n" for text in texts).encode())
        self._screen.flush()

    def stop(self) -> None:
        self.catch_up()
        with self._lock:
            self._cursor = None
        self._following.close()

    def close(self) -> None:
        self.stop()
        self._show([self._line] if self._line else [])
        self._file.close()
        self._screen.close()


class Output(Spawn):
    """The fixture `pexpect_proc`."""

    buffer_debug_str = PexpectProcess.buffer_debug_str

    def __init__(self, transcript: Transcript) -> None:
        super().__init__()
        self.transcript = transcript

    def _wait(self, searcher: Any, end: float, window: int | None) -> int:
        try:
            return super()._wait(searcher, end, window)
        finally:
            self.transcript.catch_up()  # tests read `dut.logfile` for what they have just awaited


class HostText:
    """The fixture `msg_queue`: what is put here can be awaited, as if the board had said it."""

    def __init__(self, output: Output) -> None:
        self._output = output

    def put(self, text: str | bytes) -> None:
        self._output.transcript.add(to_bytes(text))
        self._output.tell(to_bytes(text))

    write = put

    def flush(self) -> None:
        """It keeps nothing back."""

    def isatty(self) -> bool:
        return False
