"""A CI system cancels a job with SIGTERM, which would end Python with a rail dipped or off."""

from __future__ import annotations

import os
import signal
import threading

_SIGNALS = (signal.SIGTERM, signal.SIGHUP)


def _interrupt(number: int, _frame: object) -> None:
    raise KeyboardInterrupt(signal.Signals(number).name)


def catch() -> None:
    """Makes them act as Ctrl-C does, unless somebody else handles or ignores them."""
    if threading.current_thread() is threading.main_thread():
        for number in _SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, _interrupt)


def release() -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) is _interrupt:
            signal.signal(number, signal.SIG_DFL)


# multiprocessing ends its children with SIGTERM, and they hold no board.
os.register_at_fork(after_in_child=release)
