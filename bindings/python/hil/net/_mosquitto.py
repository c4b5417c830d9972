"""An MQTT broker that can throw a client out."""

from __future__ import annotations

import contextlib
import re
import socket
import struct

from ..errors import Error, RigError, UsageError
from ..evidence import Evidence
from ._program import PATIENCE, Program

_KICKER = "libhil-kick"
"""The user name by which the log tells our connection from the client's."""


def _string(text: str) -> bytes:
    return struct.pack(">H", len(text.encode())) + text.encode()


def _connect_packet(client_id: str) -> bytes:
    """MQTT 3.1.1 section 3.1, with a user name. A clean session would wipe the client's."""
    body = _string("MQTT") + b"\x04\x80\x00\x3c" + _string(client_id) + _string(_KICKER)
    length, digits = len(body), bytearray()
    while length:
        length, digit = divmod(length, 128)
        digits.append(digit | (128 if length else 0))
    return b"\x10" + digits + body


class Mosquitto(Program):
    """Runs Mosquitto 2 on `listen`, at `port` or a free one, for anonymous clients without TLS.

    `config` is more lines for its configuration file.
    """

    def __init__(
        self,
        *,
        listen: str = "127.0.0.1",
        port: int = 0,
        config: str = "",
        evidence: Evidence | None = None,
    ) -> None:
        super().__init__("mosquitto", evidence)
        with self._setting_up():
            self.host, self.port = self._reserve(listen, port)
            self.address = f"[{self.host}]" if ":" in self.host else self.host
            """As "host:port", for a Proxy."""
            self.address += f":{self.port}"
            self._config = self._file(
                "log_dest stderr\nlog_timestamp false\nallow_anonymous true\n"
                f"listener {self.port} {self.host}\n{config}\n"
            )
            self.start()

    def start(self) -> float:
        """Starts it again on the same port, with no sessions. Returns the time for `since`."""
        self._note(f"starts on {self.address}")
        return self._start(["-c", self._config], r"^mosquitto version \S+ running")

    def stop(self) -> None:
        self._note("stops")
        self._process.close()

    def kick(self, client_id: str) -> float:
        """Has the broker drop a client, by borrowing its id. Returns the time for `since`.

        A persistent session survives. It raises Error if no such client was connected.
        """
        if not 0 < len(client_id.encode()) <= 0xFFFF:
            raise UsageError("a client id has from 1 to 65535 bytes")
        began = self._note(f"kicks {client_id}")
        try:
            with socket.create_connection((self.host, self.port), PATIENCE) as link:
                link.sendall(_connect_packet(client_id) + b"\xe0\x00")
                with contextlib.suppress(ConnectionResetError):
                    while link.recv(65536):
                        pass
        except OSError as error:
            self.check()
            raise RigError(f"cannot reach mosquitto at {self.address}: {error}") from None
        ours = rf"^New client .* u'{_KICKER}'\)\.$"
        if self._await(ours, began, PATIENCE) is None:
            raise RigError(f"mosquitto did not let us in to kick a client: {self._last_words()}")
        if not self._times(rf"^Client {re.escape(client_id)} already connected", began):
            raise Error(f"nothing was kicked: no client {client_id!r} is connected to mosquitto")
        # The line about the client's last connection may have been read after `began`.
        return self._times(ours, began)[0]

    def expect_client(
        self, client_id: str | None = None, *, within: float, since: float | None = None
    ) -> float:
        """Checks that this client, or any, connects `within` seconds of `since` (now).

        Returns what it took.
        """
        name = ".*" if client_id is None else re.escape(client_id)
        pattern = rf"^New client connected from \S+ as {name} \((?!.*u'{_KICKER}')p\d"
        what = "client" if client_id is None else f"connection from {client_id!r}"
        return self._expect(pattern, what, within, since)
