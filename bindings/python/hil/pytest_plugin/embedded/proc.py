"""`dut.serial.proc`: pyserial's interface to a port whose bytes our stream reads."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

import serial

from ...errors import Error, UsageError
from ...port import Port


class Proc(serial.SerialBase):  # type: ignore[misc]
    """It has a reading position of its own, so the crash watch still sees all that it reads."""

    def __init__(
        self, name: str, port: Port, opening: Callable[[], None], closing: Callable[[], None]
    ) -> None:
        super().__init__(timeout=0.05)
        self.port = name
        self._opening, self._closing = opening, closing
        self.take(port)

    def take(self, port: Port) -> None:
        self._link, self.offset, settings = port, port.end, port.settings
        self._baudrate, self._dtr_state, self._rts_state = settings.baud, settings.dtr, settings.rts
        self._framing = (self.bytesize, self.parity, self.stopbits)
        self.is_open = True

    @property
    def _open_port(self) -> Port:
        if not self.is_open:
            raise serial.PortNotOpenError
        return self._link

    def open(self) -> None:
        if self.is_open:
            raise serial.SerialException("Port is already open.")
        self._opening()

    def close(self) -> None:
        if self.is_open:
            self._closing()

    def __del__(self) -> None:
        """The port outlives the test."""

    def _reconfigure_port(self) -> None:
        if (self.bytesize, self.parity, self.stopbits) != self._framing:
            raise UsageError("a console has 8 data bits, no parity and 1 stop bit")
        if self.baudrate != self._link.settings.baud:
            self._link.set_baud(self.baudrate)

    def _update_dtr_state(self) -> None:
        self._link.set_lines(dtr=self._dtr_state, rts=self._link.settings.rts)

    def _update_rts_state(self) -> None:
        self._link.set_lines(dtr=self._link.settings.dtr, rts=self._rts_state)

    @property
    def in_waiting(self) -> int:
        return self._open_port.end - self.offset

    def read(self, size: int = 1) -> bytes:
        end = time.monotonic() + (float("inf") if self.timeout is None else self.timeout)
        cursor = self._open_port.cursor(self.offset)
        data = b""
        try:
            while len(data) < size:
                data += cursor.read(size - len(data), max(end - time.monotonic(), 0))
        except Error as error:
            if error.code != "timeout":
                raise
        finally:
            cursor.close()
        self.offset += len(data)
        return data

    def write(self, data: Any) -> int:
        sent = serial.to_bytes(data)
        self._open_port.write(sent)
        return len(sent)

    def reset_input_buffer(self) -> None:
        self.offset = self._open_port.end

    def reset_output_buffer(self) -> None:
        """What was written is with the system already."""

    def fileno(self) -> int:
        descriptor = self._open_port.info.tty_fd
        return int(super().fileno()) if descriptor is None else descriptor
