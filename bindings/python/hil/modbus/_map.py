"""Register maps from CSV."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from .. import _hil
from .._handle import Handle, from_record
from .._link import StrPath
from ._line import Table, room, words

Value = bool | int | float | str


@dataclass(frozen=True)
class Point:
    """One row of a map."""

    name: str
    line: int
    address: int
    """The device that has it, or 0 for all."""
    table: Table
    start: int
    """Counted from 0, as on the wire."""
    count: int
    type: str
    order: str
    scale: float
    read_only: bool
    registers: list[int]
    """As the device starts."""
    _map: Handle = field(repr=False, compare=False)
    _pointer: Any = field(repr=False, compare=False)

    @property
    def value(self) -> Value:
        """As the device starts."""
        return self.decode(self.registers)

    def encode(self, value: Value) -> list[int]:
        """The registers that hold `value`."""
        out = room(self.count)
        with self._map:
            if isinstance(value, float):
                _hil.hil_modbus_point_encode(self._pointer, value, out)
            else:
                _hil.hil_modbus_point_encode_text(self._pointer, str(value), out)
        return out.tolist()

    def decode(self, registers: Iterable[int]) -> Value:
        """The value that `registers` hold."""
        with self._map:
            value: Value = json.loads(
                _hil.hil_modbus_point_to_json(self._pointer, words(registers))
            )
        if isinstance(value, str) and self.type != "string":
            return int(value) if value.isdigit() else float(value)
        return value


class Map:
    """A register map. The two options settle what the file leaves open."""

    def __init__(
        self,
        path: StrPath,
        *,
        addressing: Literal["zero-based", "one-based", "modicon"] | None = None,
        word_order: Literal["ABCD", "CDAB", "BADC", "DCBA"] | None = None,
    ) -> None:
        counting = _hil.hil_modbus_addressing_parse(addressing) if addressing else 0
        order = _hil.hil_modbus_order_parse(word_order) if word_order else 0
        loaded = _hil.hil_modbus_map_load(path, counting, order)
        self._handle = Handle(loaded, _hil.hil_modbus_map_free)
        self.summary: str = _hil.hil_modbus_map_summary(loaded)
        """How the file was read: its rows, its addressing and the columns that were ignored."""

    @cached_property
    def points(self) -> list[Point]:
        """The rows, in the file's order."""
        with self._handle as loaded:
            rows = json.loads(_hil.hil_modbus_map_to_json(loaded))["points"]
            return [
                from_record(
                    Point, row, _map=self._handle, _pointer=_hil.hil_modbus_map_point(loaded, i)
                )
                for i, row in enumerate(rows)
            ]

    @cached_property
    def _by_line(self) -> dict[int, Point]:
        return {point.line: point for point in self.points if point.name}

    def find(self, name: str, address: int = 0) -> Point:
        """A device's row by name, in any letter case."""
        with self._handle as loaded:
            return self._by_line[_hil.hil_modbus_map_find(loaded, address, name).line]

    def __getitem__(self, name: str) -> Point:
        return self.find(name)
