"""A bare RFC 2217 client, so that the simulator is tested without libhil and without waits."""

import functools
import operator
import re
import socket
import struct
import time
from urllib.parse import urlsplit

TELNET = re.compile(rb"\xff(?:\xfa((?:[^\xff]|\xff\xff)*)\xff\xf0|\xff)")
SYNC = bytes.fromhex("07071220") + b"\x55" * 32
PATIENCE = 60


def connect(uri):
    address = urlsplit(uri)
    link = socket.create_connection((address.hostname, address.port), timeout=PATIENCE)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return link


def frame(opcode, body=b"", checksum=0):
    packet = struct.pack("<BBHI", 0, opcode, len(body), checksum) + body
    return b"\xc0" + packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"


def data_frame(opcode, data, sequence=0):
    checksum = functools.reduce(operator.xor, data, 0xEF)
    return frame(opcode, words(len(data), sequence, 0, 0) + data, checksum)


def frames(data):
    parts = data.split(b"\xc0")
    return [p.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb") for p in parts if p]


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


class Wire:
    def __init__(self, board):
        self.link = connect(board.port)
        self.raw = self.unread = b""
        self.answers = 0
        self.request(0)

    def close(self):
        self.link.close()

    def receive(self):
        data = self.link.recv(1 << 16)
        if not data:
            raise ConnectionResetError
        self.raw += data
        while (at := self.raw.find(b"\xff")) >= 0 and (match := TELNET.match(self.raw, at)):
            self.unread += self.raw[:at] + (b"\xff" if match[1] is None else b"")
            self.answers += match[1] is not None
            self.raw = self.raw[match.end() :]
        if at < 0:
            self.unread, self.raw = self.unread + self.raw, b""

    def request(self, *requests):
        """Sends COM port requests, each a code or its bytes, and waits for their answers."""
        wanted = self.answers + len(requests)
        bodies = (bytes([r]) if isinstance(r, int) else r for r in requests)
        self.link.sendall(
            b"".join(
                b"\xff\xfa\x2c" + b.replace(b"\xff", b"\xff\xff") + b"\xff\xf0" for b in bodies
            )
        )
        while self.answers < wanted:
            self.receive()

    def baud(self, rate):
        self.request(b"\x01" + rate.to_bytes(4, "big"))

    def lines(self, *states):
        """Goes through states of (DTR, RTS), such as "01", with no time between them."""
        self.request(
            *(bytes([5, base - int(s[i])]) for s in states for i, base in enumerate((9, 12)))
        )

    def reset(self, download=False):
        self.lines("01")
        self.unread = b""
        self.lines(*(["10"] if download else []), "00")
        time.sleep(0.001)  # EN's rise: the simulator takes due timers before any further request

    def send(self, data):
        self.link.sendall(data.replace(b"\xff", b"\xff\xff"))

    def quiet(self):
        """All that an instant board says before it next waits, or writes to its flash."""
        self.request(0)
        size = -1
        while size != len(self.unread):
            size = len(self.unread)
            self.request(0)
        data, self.unread = self.unread, b""
        return data

    def until(self, pattern):
        """The text up to the end of the pattern's first match."""
        while not (match := re.search(pattern.encode(), self.unread)):
            self.receive()
        text, self.unread = self.unread[: match.end()], self.unread[match.end() :]
        return text.decode("latin-1")

    def ask(self, line, pattern):
        self.send(line.encode() + b"\n")
        return self.until(pattern)

    def command(self, opcode, body=b""):
        self.send(frame(opcode, body))
        return frames(self.quiet())

    def sync(self):
        """True if the ROM loader answers."""
        self.quiet()
        return any(self.command(8, SYNC) for _ in range(2))
