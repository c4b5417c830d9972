"""The library's way with text, for programs that print or take what its tools do."""

from __future__ import annotations

from . import _hil

__all__ = ["parse_duration", "parse_number", "printable", "redact"]


def parse_duration(text: str) -> float:
    """The seconds in "250us", "250ms", "10s", "2m", "1h" or a bare number."""
    return float(_hil.hil_duration_parse(text))


def parse_number(text: str) -> int:
    """A decimal or 0x number, with an optional K, KB, M or MB, which are of 1024."""
    return int(_hil.hil_number_parse(text, 2**64 - 1))


def printable(data: bytes) -> str:
    """A board's bytes as text that is safe on a terminal."""
    return str(_hil.hil_text_printable(data))


def redact(text: str) -> str:
    """Masks what may be secret in the URIs within `text`."""
    return str(_hil.hil_text_redact(text))
