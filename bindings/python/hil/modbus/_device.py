"""A simulated device's values."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import overload

from .. import _hil
from .._handle import Handle
from ..errors import UsageError
from ._line import Table, room, words
from ._map import Map, Point, Value


@dataclass
class Access:
    """The part of a request that falls in a callback's range."""

    start: int
    write: bool
    values: list[int]
    """What is about to be stored, or to be served. For a read, the callback may change it."""
    exception: int = 0
    """Set it to answer with that exception instead."""


class Registers:
    """One of a device's tables. Index it from 0, as on the wire; a slice changes in one step."""

    def __init__(self, device: Device, table: Table) -> None:
        self._bus = device._bus
        self._errors = device._errors
        self._place = (device.address, _hil.hil_modbus_table_parse(table))

    @staticmethod
    def _span(index: int | slice | range) -> tuple[int, int]:
        start, stop, step = (
            (index, index + 1, 1)
            if isinstance(index, int)
            else (index.start, index.stop, index.step)
        )
        if (start or 0) < 0 or stop is None or stop < 0 or step not in (None, 1):
            raise UsageError(f"registers are a number or a range with an end, not {index!r}")
        return start or 0, stop - (start or 0)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> list[int]: ...
    def __getitem__(self, index: int | slice) -> int | list[int]:
        start, count = self._span(index)
        out = room(count)
        with self._bus as bus:
            _hil.hil_modbus_bus_get(bus, *self._place, start, out)
        return out.tolist() if isinstance(index, slice) else out[0]

    def __setitem__(self, index: int | slice, value: int | Iterable[int]) -> None:
        values = words(value if isinstance(value, Iterable) else [value])
        start, count = self._span(index)
        if isinstance(index, slice) and count != len(values):
            raise UsageError(f"{len(values)} values do not fit {count} registers")
        with self._bus as bus:
            _hil.hil_modbus_bus_set(bus, *self._place, start, values)

    def on_access(
        self, where: int | range, callback: Callable[[Access], object], *, limit: float = 0.1
    ) -> None:
        """Runs `callback`, on a thread of its own, before each request that touches `where`.

        If it raises or takes more than `limit` seconds, the master gets exception 4, and the bus's
        verdict fails.
        """
        errors = self._errors

        def call(start: int, write: int, view: memoryview) -> int:
            with view, view.cast("H") as values:
                try:
                    access = Access(start, bool(write), values.tolist())
                    callback(access)
                    values[:] = words(access.values)
                    return int(access.exception)
                except BaseException as error:
                    if not errors:
                        errors.append(error)
                    return -1

        with self._bus as bus:
            kept = self._bus.keep(call)
            _hil.hil_modbus_bus_add_callback(bus, *self._place, *self._span(where), limit, kept)


class Device:
    """A device on a `Bus`. `device[name]` is the value of a row of its map."""

    def __init__(
        self, bus: Handle, address: int, map: Map | None, errors: list[BaseException]
    ) -> None:
        self._bus = bus
        self._errors = errors
        self.address = address
        self.map = map
        self.coils = Registers(self, "coil")
        self.discrete = Registers(self, "discrete")
        self.holding = Registers(self, "holding")
        self.input = Registers(self, "input")

    def _find(self, name: str) -> tuple[Point, Registers, slice]:
        if not self.map:
            raise UsageError(f"device {self.address} has no map, so nothing is called {name!r}")
        point = self.map.find(name, self.address)
        return point, Registers(self, point.table), slice(point.start, point.start + point.count)

    def __getitem__(self, name: str) -> Value:
        point, table, span = self._find(name)
        return point.decode(table[span])

    def __setitem__(self, name: str, value: Value) -> None:
        point, table, span = self._find(name)
        table[span] = point.encode(value)

    def compute(self, name: str, function: Callable[[], Value], *, limit: float = 0.1) -> None:
        """Serves what `function` returns each time that a row is read. See `on_access`."""
        point, table, span = self._find(name)

        def serve(access: Access) -> None:
            if not access.write:
                skipped = access.start - point.start
                access.values = point.encode(function())[skipped : skipped + len(access.values)]

        table.on_access(range(span.start, span.stop), serve, limit=limit)

    def set_identity(self, data: bytes) -> None:
        """Sets what function 17 reports after its byte count."""
        with self._bus as bus:
            _hil.hil_modbus_bus_set_identity(bus, self.address, data)
