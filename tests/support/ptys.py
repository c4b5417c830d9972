"""A pty whose far end a test plays by hand."""

import os
import select
import time
import tty


class Pty:
    """Give `path` to the code under test. The other members are the board's end."""

    def __init__(self):
        self.fd, self._near = os.openpty()
        tty.setraw(self._near)
        self.path = os.ttyname(self._near)

    def write(self, data):
        view = memoryview(data)
        while view:
            view = view[os.write(self.fd, view) :]

    def read(self, size, timeout=10):
        """Gives `size` bytes, or what came in time."""
        data, end = b"", time.monotonic() + timeout
        while (
            len(data) < size and select.select([self.fd], [], [], max(0, end - time.monotonic()))[0]
        ):
            data += os.read(self.fd, size - len(data))
        return data

    def close(self):
        if self.fd >= 0:
            os.close(self.fd)
            os.close(self._near)
            self.fd = -1
