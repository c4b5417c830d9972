"""Signals. A CI system cancels a job with SIGTERM, which would end Python with a rail dipped."""

from __future__ import annotations

import _thread
import math
import os
import signal
import threading
import time
import traceback
from types import FrameType
from typing import Any

_DEFAULTS: dict[int, Any] = {
    signal.SIGTERM: signal.SIG_DFL,
    signal.SIGHUP: signal.SIG_DFL,
    signal.SIGINT: signal.default_int_handler,
}
# One cancel often comes twice: sent to the process group, and passed on by a parent.
_ECHO_SECONDS = 1


class Stopping:
    """Makes SIGTERM and SIGHUP act as Ctrl-C does, unless somebody else handles or ignores them."""

    def __init__(self) -> None:
        self.reason = ""
        """The signal that has come. A test may swallow the exception, but the run is over."""
        self._raised_at = -math.inf
        self._quiet = False
        self._catch(signal.SIGTERM, signal.SIGHUP)

    def check(self) -> None:
        if self.reason:
            raise KeyboardInterrupt(self.reason)

    def hush(self) -> None:
        """From now on no signal raises, so that the reports are written whole."""
        self._quiet = True
        self._catch(signal.SIGINT)

    def _catch(self, *numbers: int) -> None:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) == _DEFAULTS[number]:
                signal.signal(number, self)

    def __call__(self, number: int, frame: FrameType | None) -> None:
        self.reason = signal.Signals(number).name
        if self._quiet or time.monotonic() < self._raised_at + _ECHO_SECONDS:
            return
        if any(caller.f_code.co_name == "__del__" for caller, _ in traceback.walk_stack(frame)):
            # Python drops what a finalizer raises. Unlike a Thread, this takes no lock.
            _thread.start_new_thread(signal.pthread_kill, (threading.get_ident(), number))
            return
        self._raised_at = time.monotonic()
        self.check()


def release() -> None:
    for number, default in _DEFAULTS.items():
        if isinstance(signal.getsignal(number), Stopping):
            signal.signal(number, default)


# multiprocessing ends its children with SIGTERM, and they hold no board.
os.register_at_fork(after_in_child=release)
