"""Each kind of wait in the `hil` package, set up so that it never ends by itself."""

import contextlib
import functools
import os
import signal
import socket
import threading
import time

import hil

from .boards import Sim, make_build
from .ptys import Pty

HOUR = 3600


class Stage:
    """Makes what a wait needs, and closes it afterwards."""

    def __init__(self, folder):
        self.folder = folder
        self.stack = contextlib.ExitStack()

    def keep(self, thing):
        return self.stack.enter_context(contextlib.closing(thing))

    def pty(self):
        return self.keep(Pty()).path

    def console(self):
        return self.keep(hil.Console(self.pty(), timeout=HOUR))

    def sim(self, *options):
        return self.stack.enter_context(Sim(self.folder / "flash.bin", *options))

    def mute_server(self):
        return "{}:{}".format(*self.keep(socket.create_server(("127.0.0.1", 0))).getsockname())

    def rail(self):
        return self.keep(hil.Rail(self.sim().rail))

    def busy_port(self):
        return self.console().port.name

    def proxy(self):
        return self.keep(hil.net.Proxy(self.mute_server()))


def later(function, *arguments, **options):
    return functools.partial(function, *arguments, **options)


WAITS = {
    "console expect": lambda s: later(s.console().expect, "never"),
    "console settle": lambda s: later(s.console().settle, HOUR),
    "console write": lambda s: later(s.console().write, bytes(1 << 20)),
    "unity": lambda s: hil.Unity(s.console(), timeout=HOUR).collect,
    "cursor": lambda s: later(s.console().port.cursor().read, timeout=HOUR),
    "lease": lambda s: later(hil.Console, s.busy_port(), wait=HOUR),
    "port open": lambda s: later(hil.Port, f"rfc2217://{s.mute_server()}?timeout=1h", timeout=HOUR),
    "usb": lambda s: later(hil.wait_for_port, "usb:99-9", timeout=HOUR),
    "loader": lambda s: s.keep(hil.Flasher(s.pty(), connect_attempts=10_000)).connect,
    "several loaders": lambda s: later(
        hil.flash_many,
        [s.pty(), s.pty()],
        make_build(s.folder / "build"),
        connect_attempts=10_000,
        check_boot=False,
    ),
    "supply": lambda s: s.keep(hil.Rail(f"scpi://{s.mute_server()}/1")).status,
    "dip": lambda s: later(s.rail().dip, 2.0, 600),
    "ramp": lambda s: later(s.rail().ramp, 2.0, 600),
    "power cycle": lambda s: later(s.rail().cycle, off_time=600),
    "modbus master": lambda s: later(
        s.keep(hil.modbus.Master(s.pty(), timeout=HOUR)).read, 1, "holding", 0
    ),
    "modbus record": lambda s: later(s.keep(hil.modbus.Bus(s.pty())).wait, timeout=HOUR),
    "proxy": lambda s: later(s.proxy().event, 0, timeout=HOUR),
}


def interrupt(name, folder, after=0.1):
    """Presses Ctrl-C during a wait, and gives the seconds that it then took to end."""
    stage, pressed = Stage(folder), []

    def press():
        pressed.append(time.monotonic())
        os.kill(os.getpid(), signal.SIGINT)

    with stage.stack:
        wait, timer = WAITS[name](stage), threading.Timer(after, press)
        try:
            timer.start()
            wait()
        except KeyboardInterrupt:
            return time.monotonic() - pressed[0]
        finally:
            timer.cancel()
    raise AssertionError(f"{name} ended by itself")
