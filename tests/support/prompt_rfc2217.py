"""Importing this takes away the waits that pyserial's RFC 2217 client adds and a local tty lacks.

That client polls for each acknowledgement every 50 ms, renegotiates the port whenever a timeout is
set, and sleeps when it opens and closes. Here it still waits for every acknowledgement, but polls
every 0.1 ms. The sleeps of the program that uses it are untouched.
"""

import time
import types

import serial.rfc2217


def local_setting(name):
    def store(port, value):
        # The client refuses any write timeout, and its socket has one of its own.
        setattr(port, f"_{name}", value if name == "timeout" else None)

    return property(lambda port: getattr(port, f"_{name}"), store)


clock = types.SimpleNamespace(**vars(time))
clock.sleep = lambda seconds: time.sleep(0.0001)
serial.rfc2217.time = clock
for name in ("timeout", "write_timeout"):
    setattr(serial.rfc2217.Serial, name, local_setting(name))
