"""Patterns on their way to C, and matches on their way back."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _hil
from ._handle import Handle
from .errors import UsageError

Pattern = str | bytes | re.Pattern[str] | re.Pattern[bytes]
Patterns = Pattern | Sequence[Pattern]

_FLAGS = {re.IGNORECASE: b"(?i)", re.DOTALL: b"(?s)", re.VERBOSE: b"(?x)"}


def as_tuple(patterns: Patterns) -> tuple[Pattern, ...]:
    return (patterns,) if isinstance(patterns, str | bytes | re.Pattern) else tuple(patterns)


def to_bytes(data: str | bytes) -> bytes:
    return data.encode(errors="surrogateescape") if isinstance(data, str) else data


def for_c(pattern: Pattern, *, exact: bool) -> tuple[int, bytes]:
    """The syntax and the bytes of a pattern. A compiled regex is a regex whatever `exact` says."""
    if isinstance(pattern, re.Pattern):
        flags = b"".join(text for flag, text in _FLAGS.items() if pattern.flags & flag)
        return _hil.HIL_REGEX, flags + to_bytes(pattern.pattern)
    if not isinstance(pattern, str | bytes):
        raise UsageError(f"a pattern is a str, bytes or a compiled regex, not {pattern!r}")
    return _hil.HIL_LITERAL if exact else _hil.HIL_REGEX, to_bytes(pattern)


@dataclass(slots=True)
class Match:
    """What a wait found. Groups are read as from `re.Match`: str, or bytes for a bytes pattern."""

    index: int
    """Of the pattern that matched, in the list that was given."""
    start: int
    """The console's offset of its first byte."""
    end: int
    origin: int
    """The offset at which the wait began to look: `history(origin, start)` is what came before."""
    gaps: int
    """How often the port was lost in between."""
    _groups: tuple[Any, ...]
    _names: dict[str, int] = field(init=False, repr=False)

    def __getitem__(self, group: int | str) -> Any:
        number = self._names.get(group, -1) if isinstance(group, str) else group
        if not 0 <= number < len(self._groups):
            raise IndexError(f"no such group: {group!r}")
        return self._groups[number]

    def group(self, *groups: int | str) -> Any:
        """One group, by default the whole match, or a tuple of several."""
        if len(groups) > 1:
            return tuple(self[group] for group in groups)
        return self[groups[0] if groups else 0]

    def groups(self) -> tuple[Any, ...]:
        """Every group but the whole match."""
        return self._groups[1:]

    def groupdict(self) -> dict[str, Any]:
        """The named groups."""
        return {name: self._groups[number] for name, number in self._names.items()}


class Search:
    """A compiled hil_expect. It serves one wait at a time."""

    def __init__(
        self, awaited: tuple[Pattern, ...], rejected: tuple[Pattern, ...], exact: bool, every: bool
    ) -> None:
        self.handle = Handle(_hil.hil_expect_new(), _hil.hil_expect_free)
        sources = (p.pattern if isinstance(p, re.Pattern) else p for p in awaited)
        self._is_text = [isinstance(source, str) for source in sources]
        self._names: dict[int, dict[str, int]] = {}
        with self.handle as expect:
            _hil.hil_expect_set_all(expect, every)
            for pattern in awaited:
                _hil.hil_expect_add(expect, *for_c(pattern, exact=exact))
            for pattern in rejected:
                _hil.hil_expect_reject(expect, *for_c(pattern, exact=exact))

    def match(self, expect: Any, index: int) -> Match:
        match = Match(*_hil.expect_result(expect, index, self._is_text[index]))
        if index not in self._names:
            numbers = range(len(match._groups))
            names = ((_hil.hil_expect_group_name(expect, index, n), n) for n in numbers)
            self._names[index] = {name: number for name, number in names if name}
        match._names = self._names[index]
        return match
