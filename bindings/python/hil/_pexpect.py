"""pexpect's waits, with Python's regexes on raw bytes, over a console and under its crash watch."""

from __future__ import annotations

import bisect
import collections
import io
import math
import re
import string
import time
from typing import Any

import pexpect
from pexpect.expect import Expecter, searcher_re, searcher_string
from pexpect.spawnbase import SpawnBase

from .console import Console
from .errors import Error

# How long the rest of a line may take, when it could change a match.
_LINE_SECONDS = 0.1
# Text from the host, and a port that is closed, wake no wait.
_WAKE_SECONDS = 0.1
_MAY_GROW = re.compile(rb"(?<!\\)(?:[)*+?}$]$|\||\.[*+])|\\[bBZ]$")
_LETTERS = string.ascii_letters.encode()
_SCRAMBLED = bytes.maketrans(_LETTERS, bytes(letter ^ 32 for letter in _LETTERS[1:] + b"a"))


class TIMEOUT(pexpect.TIMEOUT):  # type: ignore[misc]
    """It has a blame, so that the supply and the hub are asked whether the rig was at fault."""

    blame, code = "unknown", "timeout"


class _WholeLines(searcher_re):  # type: ignore[misc]
    """Keeps `heap=(\\d+)` from matching half a number."""

    def __init__(self, patterns: list[Any], end: float) -> None:
        super().__init__(patterns)
        self.due, self._end = math.inf, end

    def search(self, buffer: bytes, freshlen: int, searchwindowsize: int | None = None) -> int:
        index: int = super().search(buffer, freshlen, searchwindowsize)
        unfinished = index >= 0 and buffer.find(b"\n", max(self.end - 1, 0)) < 0
        if not (unfinished and _MAY_GROW.search(self.match.re.pattern)):
            self.due = math.inf
            return index
        self.due = min(self.due, time.monotonic() + _LINE_SECONDS, self._end)
        return index if time.monotonic() >= self.due else -1


class Spawn(SpawnBase):  # type: ignore[misc]
    """A fault raises `hil.FirmwareError`, unless a match has named its signature.

    The console's position follows the matches, and the other way round, so both can be used.
    """

    def __init__(self) -> None:
        super().__init__()
        self.closed = False
        self._buffer = io.BytesIO()
        self._before = io.BytesIO()
        self.console: Console | None = None
        self._told: collections.deque[bytes] = collections.deque()
        self._offset = self._position = self._count = 0
        self._pieces: list[tuple[int, int, int]] = []
        """For each read from the console: `_count` before it, its offset and its size."""

    def attach(self, console: Console, offset: int | None = None) -> None:
        """Reads on from `offset`, after what is in the buffer; or afresh from the position."""
        self.console, self._position = console, console.position
        if offset is None:
            self._start_over(self._position)
        else:
            self._offset = offset

    def detach(self) -> None:
        """Takes what has come into the buffer, and reads no more."""
        if self.console:
            self._follow()
            self._keep(self._note(self._offset, self.console.raw(self._offset)))
        self.console = None

    def tell(self, data: bytes) -> None:
        """Puts text from the host in the buffer. Any thread may."""
        self._told.append(data)

    def close(self) -> None:
        self.closed = True

    def _keep(self, data: bytes) -> None:
        self._before.write(data)
        self._buffer = io.BytesIO()
        self._buffer.write(self._before.getvalue())

    def _start_over(self, offset: int) -> None:
        self._buffer, self._before, self._pieces = io.BytesIO(), io.BytesIO(), []
        self._offset = offset

    def _follow(self) -> None:
        if self.console and self.console.position != self._position:
            self.attach(self.console)

    def _note(self, offset: int, data: bytes) -> bytes:
        self._pieces.append((self._count, offset, len(data)))
        self._count += len(data)
        self._offset = offset + len(data)
        return data

    def _read(self, seconds: float) -> bytes:
        if self._told:
            self._count += len(self._told[0])
            return self._told.popleft()
        if self.closed:
            raise pexpect.EOF("closed")
        seconds = min(max(seconds, 0), _WAKE_SECONDS)
        if not self.console:
            time.sleep(seconds)
            return b""
        try:
            offset, data = self.console.peek(self._offset, seconds)
        except Error as error:
            if error.code != "timeout":
                raise
            return b""
        if offset != self._offset:
            self._start_over(offset)  # the host has reset the board
        return self._note(offset, data)

    def take(self, least: int, most: int | None, timeout: float | None) -> bytes:
        """Waits for `least` bytes, and gives up to `most`; fewer if the time runs out on them."""
        for count, end in ((least, self._end(timeout)), (1, 0)):
            pattern = re.compile(rf".{{{count},{most or ''}}}".encode(), re.DOTALL)
            if self._wait(searcher_re([pattern, pexpect.TIMEOUT]), end, -1) == 0:
                return bytes(self.after)
        raise TIMEOUT(f"the board printed nothing in {timeout} s")

    def read_nonblocking(self, size: int = 1, timeout: float | None = -1) -> bytes:
        return self.take(1, size, timeout)

    def _end(self, timeout: float | None) -> float:
        timeout = self.timeout if timeout == -1 else timeout
        return time.monotonic() + (math.inf if timeout is None else timeout)

    def expect_list(
        self,
        pattern_list: list[Any],
        timeout: float | None = -1,
        searchwindowsize: int | None = -1,
        async_: bool = False,
    ) -> int:
        if async_:
            raise NotImplementedError("a board's waits are not asynchronous; use a thread")
        end = self._end(timeout)
        return self._wait(_WholeLines(pattern_list, end), end, searchwindowsize)

    def expect_exact(
        self, pattern_list: Any, timeout: float | None = -1, searchwindowsize: int | None = -1
    ) -> int:
        single = isinstance(pattern_list, str | bytes | type)
        texts = [
            text.encode() if isinstance(text, str) else text
            for text in ([pattern_list] if single else pattern_list)
        ]
        for text in texts:
            if not isinstance(text, bytes) and text not in (pexpect.TIMEOUT, pexpect.EOF):
                self._pattern_type_err(text)
        return self._wait(searcher_string(texts), self._end(timeout), searchwindowsize)

    def _wait(self, searcher: Any, end: float, window: int | None) -> int:
        self._follow()
        expecter = Expecter(self, searcher, window)
        try:
            index = self._search(expecter, end)
        except pexpect.EOF as closed:
            return int(expecter.eof(closed))
        except Error as error:
            # The rest of a crash's report may complete a pattern that names the crash.
            rest = self.console.raw(self._offset) if self.console and error.code == "fault" else b""
            searcher._end = 0
            if not rest or (index := expecter.new_data(self._note(self._offset, rest))) is None:
                expecter.errored()
                raise
        if index is None:
            return self._give_up(expecter)
        self._accept()
        return int(index)

    @staticmethod
    def _give_up(expecter: Any) -> int:
        try:
            return int(expecter.timeout())
        except pexpect.TIMEOUT as plain:
            raise TIMEOUT(plain.value) from None

    def _search(self, expecter: Any, end: float) -> int | None:
        index: int | None = expecter.existing_data()
        late = False
        while index is None and not late:
            now = time.monotonic()
            due = getattr(expecter.searcher, "due", math.inf)
            late = now >= end and not self._told
            data = self._read(min(due, end) - now)
            if data or due < math.inf:
                index = self._feed(expecter, data, end)
        return index

    @staticmethod
    def _feed(expecter: Any, data: bytes, end: float) -> int | None:
        """A regex scans the whole buffer each time, so a long one is given more at once."""
        began = time.thread_time()
        index: int | None = expecter.new_data(data)
        cost = time.thread_time() - began
        if index is None and cost > 0.001:
            time.sleep(max(min(4 * cost, _WAKE_SECONDS, end - time.monotonic()), 0))
        return index

    def _offset_of(self, count: int) -> int:
        found = bisect.bisect_right(self._pieces, count, key=lambda piece: piece[0])
        if not found:
            return self._position
        first, offset, size = self._pieces[found - 1]
        return offset + min(count - first, size)

    def _accept(self) -> None:
        count = self._count - self._before.tell()
        start, end = self._offset_of(count - len(self.after)), self._offset_of(count)
        del self._pieces[: max(bisect.bisect_right(self._pieces, (count,)) - 1, 0)]
        if self.console:
            claim = self._names_faults(self.console, start, end)
            try:
                self.console.accept(start, end, claim=claim)
            except Error:
                self._start_over(self._position)  # a wait that fails consumes nothing
                raise
            self._position = self.console.position

    def _names_faults(self, console: Console, start: int, end: int) -> bool:
        """A pattern such as `(.*)\\n`, which takes any text in a report's place, names nothing."""
        match = self.match
        if not isinstance(match, re.Match) or not console.fault_count:
            return True
        faults = [fault for fault in console.faults if not fault.expected and fault.offset < end]
        if not faults:
            return True
        first = max(match.start() + faults[0].offset - start, 0)
        lines = match.string[first:].split(b"\n")
        length = len(faults[0].report.splitlines())
        lines[:length] = [line.translate(_SCRAMBLED) for line in lines[:length]]
        other = match.re.match(match.string[:first] + b"\n".join(lines), match.start())
        return other is None or other.span() != match.span()
