"""Plugs models of USB serial adapters into the guest."""

import socket
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from .guest import AWAIT_UDEV, MODEL, PATIENCE, SOCKETS, Guest, wait_for

DTR, RTS = 1, 2
"""The bits of an adapter's "lines"."""

_TTYS = {"ft2232": 2, "octal": 8}


@dataclass
class Adapter:
    """A plugged-in adapter, seen from its pins."""

    path: str
    wire: socket.socket | None
    """The far end of its UART, for a test that plays the board. None if it is wired elsewhere."""
    _process: subprocess.Popen[bytes]
    _log: Path

    @property
    def uri(self) -> str:
        """Its name for --port."""
        return f"usb:{self.path}"

    def history(self, name: str) -> list[int]:
        """Each value that the host has set, oldest first.

        `name` is "lines", "baud", "latency_ms", "configuration", "gpio" (the CP210x's latch or the
        CBUS levels), "gpio_outputs" (CBUS), "bit_mode", "pins" or "pin_outputs" (bit-bang).
        """
        rows = (row.split() for row in self._log.read_text().split("\n")[:-1])
        return [int(value) for key, value in rows if key == name]

    def __getitem__(self, name: str) -> int:
        """The latest value in `history`."""
        return self.history(name)[-1]

    def wait_until_opened(self) -> None:
        """Waits for the first open() of its tty, which asserts DTR and RTS."""
        wait_for(lambda: DTR | RTS in self.history("lines"), f"{self.uri} to be opened")

    def send(self, data: bytes) -> None:
        """Prints as the board. The adapter keeps the bytes until its tty is open."""
        assert self.wire
        self.wire.sendall(data)

    def receive(self, size: int) -> bytes:
        """The next `size` bytes that the guest writes."""
        assert self.wire
        data = b""
        while len(data) < size and (more := self.wire.recv(size - len(data))):
            data += more
        return data

    def close(self) -> None:
        """Pulls it out."""
        if self._process.returncode is None:
            self._process.communicate(timeout=PATIENCE)
        if self.wire:
            self.wire.close()


@dataclass
class Bench:
    """One test's adapters."""

    guest: Guest
    folder: Path
    _adapters: list[Adapter] = field(default_factory=list)

    def plug(
        self,
        chip: str,
        path: str,
        *,
        to: str | socket.socket | None = None,
        wait: bool = True,
        **options: str | int | bool,
    ) -> Adapter:
        """Plugs in a "cp210x", "ch340", "ft232r", "ft2232", "acm" or "octal" at one of `SOCKETS`.

        Its UART goes `to` an rfc2217:// server, or to a socket, which it takes over; by default,
        to `Adapter.wire`. With `wait`, this returns once udev has set up its ttys.

        Options: `serial`, `vid`, `pid`; `uart`, the one of several that is wired; `echo`, to hear
        itself as on two-wire RS-485; `refuse`, a request code to stall; `deaf`, to take no data;
        `overruns`, for an FTDI chip that reports lost bytes.
        """
        assert path in SOCKETS
        far = None
        if isinstance(to, str):
            near = socket.create_connection(("127.0.0.1", urlsplit(to).port or 0))
            near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            options["rfc2217"] = True
        elif to:
            near = to
        else:
            near, far = socket.socketpair()
            far.settimeout(PATIENCE)
        flags = [f"--{key}" if on is True else f"--{key}={on}" for key, on in options.items() if on]
        log = self.folder / f"adapter-{len(self._adapters)}.log"
        with near, self.guest.connect(path) as usb, log.open("w") as output:
            fds = (usb.fileno(), near.fileno())
            process = subprocess.Popen(
                [MODEL, chip, *map(str, fds), *flags],
                stdin=subprocess.PIPE,
                stdout=output,
                pass_fds=fds,
            )
        self._adapters.append(Adapter(path, far, process, log))
        if wait:
            self.settle(self._adapters[-1], ttys=_TTYS.get(chip, 1))
        return self._adapters[-1]

    def plug_each(self, chips: Iterable[str], **options: str | int | bool) -> list[Adapter]:
        """Plugs in one of each chip at once, from 1-1.1 on."""
        adapters = [
            self.plug(chip, f"1-1.{number}", wait=False, **options)
            for number, chip in enumerate(chips, 1)
        ]
        self.settle(*adapters)
        return adapters

    def plug_pair(self, chip: str, first: str, second: str) -> tuple[Adapter, Adapter]:
        """Plugs in two adapters, each one's TX wired to the other's RX."""
        left, right = socket.socketpair()
        pair = (
            self.plug(chip, first, to=left, wait=False),
            self.plug(chip, second, to=right, wait=False),
        )
        self.settle(*pair)
        return pair

    def settle(self, *adapters: Adapter, ttys: int = 1) -> None:
        """Waits until each adapter has its ttys and udev is done with them."""
        self.guest.sh(
            f"""for path in {" ".join(adapter.path for adapter in adapters)}; do
                until set -- /sys/bus/usb/devices/$path:*/ttyUSB*/tty/*/dev; [ -e "$1" ] &&
                    [ $# = {ttys} ] || [ -e /sys/bus/usb/devices/$path:1.0/tty ]
                do /run/busybox usleep 50000; done
            done
            {AWAIT_UDEV}"""
        )

    def tty(self, adapter: Adapter) -> str:
        """Its first node, such as /dev/ttyUSB0."""
        found = self.guest.sh(
            f"find /sys/bus/usb/devices/{adapter.path}/ -path '*/tty/*' -prune -printf '%f\\n'"
        )
        return f"/dev/{min(found.split())}"

    def unplug(self, *adapters: Adapter) -> None:
        """Pulls adapters out, and waits until the guest has noticed."""
        for adapter in adapters:
            adapter.close()
        self.guest.sh(
            f"""for path in {" ".join(adapter.path for adapter in adapters)}; do
                while [ -e /sys/bus/usb/devices/$path ]; do /run/busybox usleep 50000; done
            done"""
        )

    def close(self) -> None:
        """Leaves the guest as it was after booting, with every hub port on."""
        for job in [job for job in self.guest.jobs if job.running]:
            job.stop(9)
        self.guest.jobs.clear()
        for adapter in self._adapters:
            adapter.close()
        self.guest.sh(
            """for port in /sys/bus/usb/devices/[13]-1:1.0/*-port*/disable; do
                read -r off <$port; [ $off = 0 ] || echo 0 >$port
            done
            /run/busybox rm -rf /run/lock/hil"""
        )
        self.unplug(*self._adapters)
