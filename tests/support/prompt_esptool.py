"""Runs esptool without the waits that pyserial's RFC 2217 client adds and a local tty lacks.

That client polls for each acknowledgement every 50 ms, renegotiates the port whenever a timeout is
set, and sleeps when it opens and closes. Here it still waits for every acknowledgement, but polls
every 0.1 ms. esptool's own sleeps are untouched.
"""

import sys
import time
import types

import esptool
import serial.rfc2217


def main():
    clock = types.SimpleNamespace(**vars(time))
    clock.sleep = lambda seconds: time.sleep(0.0001)
    serial.rfc2217.time = clock
    port = serial.rfc2217.Serial
    for name in ("timeout", "write_timeout"):
        setattr(port, name, local_setting(name))
    sys.exit(esptool._main())


def local_setting(name):
    def store(port, value):
        # The client refuses any write timeout, and its socket has one of its own.
        setattr(port, f"_{name}", value if name == "timeout" else None)

    return property(lambda port: getattr(port, f"_{name}"), store)


if __name__ == "__main__":
    main()
