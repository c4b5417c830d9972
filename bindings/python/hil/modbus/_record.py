"""What happened on the wire, with waits and assertions."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .. import _hil
from .._handle import Handle, Wait, from_record
from ..evidence import Evidence

Term = int | float | str | range


def terms(*texts: str, **named: Term) -> str:
    """Keyword arguments as C's lists spell them. A range of one or more is its first and last."""

    def spell(name: str, value: Term) -> str:
        if isinstance(value, bool):
            return name if value else ""
        if isinstance(value, range):
            return (
                f"{name}={value.start}-{value.stop - 1}" if value.step == 1 else f"{name}={value}"
            )
        return f"{name}={value:.9f}" if isinstance(value, float) else f"{name}={value}"

    return ",".join(filter(None, [*texts, *(spell(*item) for item in named.items())]))


@dataclass(frozen=True)
class Event:
    """A frame, a fault, or a check that failed."""

    index: int
    time: float
    """When its last byte came, or when we began to send it. It compares with time.monotonic()."""
    span: float
    """A received frame's duration, or the gap that a check or a split measured."""
    late: float
    """How long after its planned time our write began."""
    kind: str
    """request, reply, fault, noise, bad_crc, truncated, collision, t1.5, t3.5, callback or echo."""
    blame: str | None
    """Set if the event fails the verdict."""
    fault: int
    address: int
    function: int
    exception: int
    start: int
    count: int
    write_start: int
    write_count: int
    answered: bool
    """A request that our device served with no fault and no exception."""
    data: bytes
    text: str

    def __str__(self) -> str:
        return self.text


def _event(pointer: Any) -> Event:
    fields = json.loads(_hil.hil_modbus_event_to_json(pointer))
    return from_record(Event, fields, time=pointer.time, data=bytes.fromhex(fields["bytes"]))


class Cursor:
    """A position among the events that match a filter. It belongs to one thread at a time.

    Iterating takes those that have come. It stays readable once its bus is closed.
    """

    def __init__(self, record: Any, filter: str, since: int) -> None:
        pointer = _hil.hil_modbus_cursor_new(record, filter, since)
        self._handle = Handle(pointer, _hil.hil_modbus_cursor_free)

    @property
    def position(self) -> int:
        """The index of the next event that it will look at."""
        with self._handle as cursor:
            return int(_hil.hil_modbus_cursor_position(cursor))

    def fileno(self) -> int:
        """Polls readable when iterating may give something."""
        with self._handle as cursor:
            return int(_hil.hil_modbus_cursor_fd(cursor))

    def __iter__(self) -> Iterator[Event]:
        with self._handle as cursor:
            while pointer := _hil.hil_modbus_cursor_poll(cursor):
                yield _event(pointer)

    def wait(self, timeout: float = 10) -> Event:
        """The next event."""
        with self._handle as cursor, Wait(timeout, self._handle) as deadline:
            return _event(_hil.hil_modbus_cursor_next(cursor, deadline))

    def expect_none(self, seconds: float = 0) -> None:
        """Raises FirmwareError if there is an event from here until `seconds` from now."""
        with self._handle as cursor, Wait(float("inf"), self._handle) as deadline:
            _hil.hil_modbus_cursor_expect_none(cursor, seconds, deadline)

    def expect_retries(
        self, retries: int, *, interval: float, tolerance: float | None = None, timeout: float = 10
    ) -> None:
        """Checks that the next request that gets no good answer is sent `retries` more times.

        Each must come `interval` after the last, give or take `tolerance` (a tenth of it).
        """
        tolerance = interval / 10 if tolerance is None else tolerance
        limit = timeout + (retries + 1) * (interval + tolerance)
        with self._handle as cursor, Wait(limit, self._handle) as deadline:
            _hil.hil_modbus_cursor_expect_retries(cursor, retries, interval, tolerance, deadline)

    def close(self) -> None:
        """Frees its descriptor."""
        self._handle.close()


class Recorded:
    """The record of a bus, a monitor or a master.

    A filter is kinds of event, such as "request" or "reply", and any of `device`, `function`,
    `register` (each a number or a range), `table` and `failed=True`.
    """

    def _keep_record(self, record: Any, evidence: Evidence) -> None:
        with evidence._handle as run:
            _hil.hil_evidence_add_modbus(run, record, None)
        # A cursor keeps its record alive, and so readable after the port is closed.
        anchor = _hil.hil_modbus_cursor_new(record, "failed", 0)
        self._record = Handle(record, lambda _: _hil.hil_modbus_cursor_free(anchor))

    def cursor(self, *kinds: str, since: int | None = None, **filter: Term) -> Cursor:
        """A cursor at index `since`, or by default after all that has happened so far."""
        with self._record as record:
            start = _hil.hil_modbus_record_end(record) if since is None else since
            return Cursor(record, terms(*kinds, **filter), start)

    def events(self, *kinds: str, since: int = 0, **filter: Term) -> list[Event]:
        """The events so far. If some have been dropped, give `since=first_kept`."""
        return list(self.cursor(*kinds, since=since, **filter))

    def wait(self, *kinds: str, timeout: float = 10, **filter: Term) -> Event:
        """The first event from now on."""
        return self.cursor(*kinds, since=None, **filter).wait(timeout)

    @property
    def first_kept(self) -> int:
        """The index of the oldest event that is still in the record."""
        with self._record as record:
            return int(_hil.hil_modbus_record_first(record))
