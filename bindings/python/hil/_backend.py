"""What the ops tables of swig/backends.c call."""

from __future__ import annotations

import logging
import weakref
from typing import Any

from . import _hil
from .errors import Error

_adapters: weakref.WeakValueDictionary[str, Adapter] = weakref.WeakValueDictionary()


def find(key: str) -> Adapter:
    return _adapters[key]


def _failure(error: Exception) -> tuple[int, int, str]:
    if isinstance(error, Error):
        code = getattr(_hil, f"HIL_ERR_{error.code.upper()}", _hil.HIL_ERR_IO)
        return code, getattr(_hil, f"HIL_BLAME_{error.blame.upper()}"), str(error)
    if isinstance(error, TimeoutError):
        return _hil.HIL_ERR_TIMEOUT, _hil.HIL_BLAME_RIG, str(error) or "timed out"
    if isinstance(error, EOFError | ConnectionError):
        return _hil.HIL_ERR_DISCONNECTED, _hil.HIL_BLAME_RIG, str(error) or "it is gone"
    logging.getLogger("hil").debug("a back end failed", exc_info=error)
    return _hil.HIL_ERR_IO, _hil.HIL_BLAME_RIG, f"{type(error).__name__}: {error}"


class Adapter:
    """Has its own method called, or else the back end's. C finds it by `key` while it lives."""

    def __init__(self, backend: Any, key: str | None = None) -> None:
        self.backend = backend
        self.key = key or str(id(self))
        self.table: object = None
        _adapters[self.key] = self

    def __call__(self, name: str, *arguments: object) -> tuple[int, int, str, object]:
        try:
            value = (getattr(self, name, None) or getattr(self.backend, name))(*arguments)
        except Exception as error:
            return *_failure(error), None
        return _hil.HIL_OK, _hil.HIL_BLAME_NONE, "", value

    def describe(self) -> tuple[str, int]:
        return self.backend.device, self.backend.channel

    def start(
        self, baud: int, parity: int, stop_bits: int, lines: int, timeout: float
    ) -> tuple[bool, bool, bool]:
        from .port import _settings

        self.backend.open(_settings(baud, parity, stop_bits, lines), timeout)
        return self.backend.has_lines, self.backend.has_baud, self.backend.may_return

    def receive(self, size: int) -> bytes:
        try:
            return bytes(self.backend.read(size))
        except BlockingIOError:
            return b""
