"""QEMU machines whose console and GDB server are on loopback."""

import contextlib
import platform
import shutil
import socket
import subprocess

import pytest


def require(system):
    program = f"qemu-system-{system}"
    if platform.machine() != "x86_64" or not shutil.which(program):
        pytest.skip("needs an x86-64 host with the packages in ci/packages/anyboard.txt")
    return program


@contextlib.contextmanager
def machine(*options, system="x86_64"):
    """Gives the console's URI and the GDB server's. It starts when the console is opened."""
    program = require(system)
    with (
        socket.create_server(("127.0.0.1", 0)) as uart,
        socket.create_server(("127.0.0.1", 0)) as gdb,
    ):
        command = ["setpriv", "--pdeathsig", "KILL", program, "-accel", "tcg", "-nodefaults"]
        command += ["-display", "none", "-serial", "chardev:uart", "-gdb", "chardev:gdb"]
        for name, server, wait in (("uart", uart, "on"), ("gdb", gdb, "off")):
            device = f"socket,id={name},fd={server.fileno()},server=on,wait={wait},nodelay=on"
            command += ["-chardev", device]
        process = subprocess.Popen(
            [*command, *map(str, options)],
            stdin=subprocess.DEVNULL,
            pass_fds=(uart.fileno(), gdb.fileno()),
        )
        process.console = "socket://{}:{}".format(*uart.getsockname())
        process.gdb = "gdb://{}:{}".format(*gdb.getsockname())
    with process:
        try:
            yield process
        finally:
            process.kill()
