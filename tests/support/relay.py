"""A relay in front of an RFC 2217 board, for what the emulator cannot do to its own wire."""

import contextlib
import selectors
import socket
import threading
from urllib.parse import urlsplit


class Relay:
    """Serves one client. Override `to_board` and `to_host` to change or delay what passes."""

    def __init__(self, port):
        address = urlsplit(port)
        self._board = address.hostname, address.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = f"rfc2217://127.0.0.1:{self._listener.getsockname()[1]}"
        self.thread = threading.Thread(target=self._serve, daemon=True)
        self.thread.start()

    def to_board(self, data):
        return data

    def to_host(self, data):
        return data

    def _serve(self):
        with (
            self._listener,
            self._listener.accept()[0] as host,
            socket.create_connection(self._board) as board,
            selectors.DefaultSelector() as ready,
            contextlib.suppress(OSError),
        ):
            for end, other, change in ((host, board, self.to_board), (board, host, self.to_host)):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                ready.register(end, selectors.EVENT_READ, (other, change))
            while True:
                for key, _ in ready.select():
                    if not (data := key.fileobj.recv(1 << 16)):
                        return
                    other, change = key.data
                    other.sendall(change(data))
