"""Shows that `peek` and `accept` can carry pytest-embedded's `dut.expect`.

That call matches Python's own regexes on the raw bytes and gives an `re.Match`. The same script of
calls runs on this small `Dut` and on the real one, and the answers are compared.
"""

import re
import time

import pexpect
import pytest
from pytest_embedded.dut import Dut as RealDut
from pytest_embedded.log import PexpectProcess

import hil

OUTPUT = (
    b"\x1b[0;32mI (5) app: heap=1234\x1b[0m\r\nb=2\r\na=1\r\nfirst\r\nsecond\r\n"
    b"x.y\r\ntwo one\r\nnoise \xff\r\nend\r\noops\r\nlast\r\ntail"
)


class Dut:
    def __init__(self, console):
        self.console = console

    def expect(self, pattern, timeout=30, expect_all=False, not_matching=(), **options):
        patterns = [
            p if isinstance(p, re.Pattern) else re.compile(hil._expect.to_bytes(p), re.DOTALL)
            for p in (pattern if isinstance(pattern, list) else [pattern])
            if p is not pexpect.TIMEOUT
        ]
        found = []
        while True:
            before, match = self._next(patterns, timeout)
            if not match and pattern is pexpect.TIMEOUT:
                return before
            if not match:
                raise pexpect.TIMEOUT(pattern)
            if any(re.search(p.encode(), before) for p in not_matching):
                raise ValueError(not_matching)
            found.append(before if options.get("return_what_before_match") else match)
            patterns.remove(match.re)
            if not (expect_all and patterns):
                return found if len(found) > 1 else found[0]

    def expect_exact(self, text, **options):
        return self.expect(re.escape(text), **options).group()

    def _next(self, patterns, timeout):
        start, seen, end = self.console.position, b"", time.monotonic() + timeout
        while not (matches := [m for p in patterns if (m := p.search(seen))]):
            try:
                at, data = self.console.peek(start + len(seen), end - time.monotonic())
            except hil.Error as error:
                if error.code != "timeout":
                    raise
                return seen, None
            start, seen = (start, seen + data) if at == start + len(seen) else (at, data)
        match = min(matches, key=re.Match.start)
        self.console.accept(start + match.start(), start + match.end(), claim=True)
        return seen[: match.start()], match


def converse(dut):
    answers = [
        dut.expect(r"heap=(\d+)\x1b").groups(),
        [match.group() for match in dut.expect([r"a=\d", r"b=\d"], expect_all=True)],
        dut.expect("first.*second").group(),
        dut.expect_exact("x.y"),
        dut.expect(["one", re.compile(b"two")]).group(),
        dut.expect("end", return_what_before_match=True),
    ]
    with pytest.raises(ValueError, match="oops"):
        dut.expect("last", not_matching=["oops"])
    with pytest.raises(pexpect.TIMEOUT):
        dut.expect("never", timeout=0.2)
    return [*answers, dut.expect(pexpect.TIMEOUT, timeout=0.2)]


def test_it_answers_as_pytest_embedded_does(pty_pair, console, tmp_path):
    log = tmp_path / "dut.log"
    log.write_bytes(OUTPUT)
    with log.open("rb") as file:
        real = RealDut(PexpectProcess(file), None, None, str(log), "trial")
        expected = converse(real)
    pty_pair.write(OUTPUT)
    assert converse(Dut(console)) == expected


def test_a_panic_fails_the_wait_unless_a_pattern_consumed_its_signature(pty_pair, console):
    crash = (
        b"CORRUPT HEAP: Bad tail at 0x3ffb0000\r\n\r\nassert failed: free heap.c:3 (head)\r\n"
        b"Backtrace: 0x400d1234:0x3ffb0000\r\nRebooting...\r\nready\r\n"
    )
    dut = Dut(console)
    pty_pair.write(crash * 2)
    dut.expect_exact("assert failed")
    dut.expect("ready")
    with pytest.raises(hil.FirmwareError, match="heap_corruption at line 7"):
        dut.expect("ready")
