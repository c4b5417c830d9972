"""A board of no known make, whose firmware is the text that it prints when it starts."""

import contextlib
import os
import select
import socket
import threading


class Target(threading.Thread):
    """Its console is a TCP port, as RTT's is. `flash.txt` in `folder` is its flash, and a line on
    the FIFO `reset` there restarts it, after it has printed that line as its last words."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.flash = folder / "flash.txt"
        self.flash.write_text("factory 1.0\n")
        self._server = socket.create_server(("127.0.0.1", 0))
        self.uri = "socket://{}:{}".format(*self._server.getsockname())
        os.mkfifo(folder / "reset")
        self._reset = os.open(folder / "reset", os.O_RDWR)
        self._clients = []
        self.start()

    def run(self):
        while True:
            if self._server in select.select([self._server, self._reset], [], [])[0]:
                self._clients.append(self._server.accept()[0])
            elif (words := os.read(self._reset, 4096)) == b"end":
                return
            else:
                self.say(words.strip() + self.flash.read_bytes())

    def say(self, data):
        for client in self._clients:
            with contextlib.suppress(OSError):
                client.sendall(data)

    def close(self):
        os.write(self._reset, b"end")
        self.join()
        os.close(self._reset)
        for one in (self._server, *self._clients):
            one.close()
