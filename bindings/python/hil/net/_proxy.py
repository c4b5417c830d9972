"""The TCP fault proxy."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Literal

from .. import _hil
from .._handle import Handle, Wait, from_record
from ..errors import UsageError

Direction = Literal["down", "up", "both"]


@dataclass(frozen=True)
class Event:
    """Something that the proxy saw or did."""

    index: int
    time: float
    """It compares with time.monotonic()."""
    kind: str
    """open, connected, answered, close, unreachable, fault, strike, clear or mark."""
    fault: int
    connection: int
    """Counts from 1; 0 if the event is about none."""
    opened: float
    """When that connection was opened."""
    down: int
    """Its bytes so far, towards the client."""
    up: int
    detail: str
    text: str

    def __str__(self) -> str:
        return self.text


class Fault:
    """A fault in force. A `with` block clears it at its end."""

    def __init__(self, handle: Handle, number: int) -> None:
        self._handle = handle
        self.number = number

    def __enter__(self) -> Fault:
        return self

    def __exit__(self, kind: object, *exception: object) -> None:
        if not self._handle.closed:
            self.clear()

    @property
    def strikes(self) -> int:
        """How many connections it has struck."""
        with self._handle as proxy:
            return int(_hil.hil_proxy_fault_strikes(proxy, self.number))

    def clear(self) -> None:
        with self._handle as proxy:
            _hil.hil_proxy_clear_fault(proxy, self.number)


class Mark:
    """The moment at which a byte passes. If it holds the flow there, closing it lets go."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def __enter__(self) -> Mark:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._handle.close()

    @property
    def time(self) -> float | None:
        with self._handle as mark:
            return float(_hil.hil_proxy_mark_time(mark)) or None

    def fileno(self) -> int:
        """Polls readable once it has fired."""
        with self._handle as mark:
            return int(_hil.hil_proxy_mark_fd(mark))

    def wait(self, timeout: float = 10) -> float:
        """The time at which it fired."""
        with self._handle as mark, Wait(timeout, self._handle) as deadline:
            return float(_hil.hil_proxy_mark_wait(mark, deadline))


class Proxy:
    """Forwards from `listen` ("host" or "host:port") to `server` ("host:port")."""

    def __init__(self, server: str, *, listen: str = "127.0.0.1", timeout: float = 10) -> None:
        with Wait(timeout) as deadline:
            pointer = _hil.hil_proxy_open(server, listen, deadline)
        self._handle = Handle(pointer, _hil.hil_proxy_close)
        self.address = str(_hil.hil_proxy_address(pointer))
        """Where clients connect, as "host:port"."""
        self.host = self.address.rpartition(":")[0].strip("[]")
        self.port = int(_hil.hil_proxy_port(pointer))

    def __enter__(self) -> Proxy:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Resets every connection and stops."""
        self._handle.close()

    def fault(
        self,
        spec: str,
        *,
        direction: Direction | None = None,
        times: int | None = None,
        seconds: float | None = None,
    ) -> Fault:
        """Puts a fault in force, for at most `times` connections or `seconds`."""
        span = None if seconds is None else f"{seconds:.9f}"
        options = {"dir": direction, "times": times, "for": span}
        spec += "".join(f",{name}={value}" for name, value in options.items() if value is not None)
        with self._handle as proxy:
            return Fault(self._handle, _hil.hil_proxy_add_fault(proxy, spec))

    def clear(self) -> None:
        """Ends every fault."""
        Fault(self._handle, 0).clear()

    def mark(
        self, count: int, *, direction: Literal["down", "up"] = "down", hold: bool = False
    ) -> Mark:
        """Marks the first connection on which `count` bytes pass."""
        if direction not in ("down", "up") or count < 0:
            raise UsageError('a mark takes a count of 0 or more, and the direction "down" or "up"')
        way = _hil.HIL_PROXY_UP if direction == "up" else _hil.HIL_PROXY_DOWN
        with self._handle as proxy:
            pointer = _hil.hil_proxy_mark_new(proxy, way, count, bool(hold))
            return Mark(Handle(pointer, _hil.hil_proxy_mark_free, self._handle))

    def event(self, index: int, timeout: float = 10) -> Event:
        """Event number `index`, which may be yet to come."""
        with self._handle as proxy, Wait(timeout, self._handle) as deadline:
            record = _hil.hil_proxy_read_event(proxy, index, deadline)
        return from_record(Event, json.loads(_hil.hil_proxy_event_to_json(record)))

    def events(self, *kinds: str) -> list[Event]:
        """The events that are kept: all, or those of these kinds."""
        with self._handle as proxy:
            kept = range(_hil.hil_proxy_first_event(proxy), _hil.hil_proxy_next_event(proxy))
        return [event for event in map(self.event, kept) if not kinds or event.kind in kinds]
