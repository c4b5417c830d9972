"""Gathers what sigrok's decoders say, bit by bit, into bytes, transfers and frames."""

from __future__ import annotations

import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Annotation:
    """A decoder's word on a stretch of a capture. All times are seconds from its first sample."""

    start: float
    end: float
    decoder: str
    kind: str
    """sigrok's annotation class, such as "tx-data"."""
    text: str


@dataclass
class UartLine:
    """What one UART line carried."""

    values: list[int] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    """Of each value's start bit."""
    errors: list[Annotation] = field(default_factory=list)
    """Frame errors, parity errors and breaks."""

    @property
    def data(self) -> bytes:
        """The values, if they have at most eight bits."""
        return bytes(self.values)


@dataclass
class SpiTransfer:
    """The words of one chip select or, with none probed, of the whole capture."""

    start: float
    end: float
    mosi: list[int] = field(default_factory=list)
    miso: list[int] = field(default_factory=list)


@dataclass
class I2cMessage:
    """From a start, or a repeated one, to the next or to a stop. `address` has 7 bits."""

    start: float
    end: float
    address: int
    read: bool
    data: bytes = b""
    acks: list[bool] = field(default_factory=list)
    """For the address, and then for each byte."""


@dataclass
class ModbusFrame:
    """An RTU frame, with its CRC."""

    start: float
    end: float
    request: bool
    data: bytes
    fields: list[str]
    """As sigrok describes them."""
    errors: list[str]
    """Empty only if sigrok found it whole, with the right CRC."""


def uart_line(notes: Iterable[Annotation], side: str) -> UartLine:
    line, start = UartLine(), 0.0
    for note in notes:
        kind = note.kind.removeprefix(f"{side}-") if note.decoder == "uart" else ""
        if kind == "start":
            start = note.start
        elif kind == "data":
            line.values.append(int(note.text, 16))
            line.times.append(start)
        elif kind in ("warnings", "warning", "parity-err", "break"):
            line.errors.append(note)
    return line


def spi_transfers(notes: Iterable[Annotation]) -> list[SpiTransfer]:
    transfers: list[SpiTransfer] = []
    selected = False
    for note in notes:
        side, _, kind = note.kind.partition("-")
        if kind == "data":
            if not selected:
                transfers.append(SpiTransfer(note.start, note.end))
            selected = True
            transfers[-1].end = note.end
            getattr(transfers[-1], side).append(int(note.text, 16))
        elif kind == "transfer" and selected:
            transfers[-1].start, transfers[-1].end = note.start, note.end
            selected = False
    return transfers


def i2c_messages(notes: Iterable[Annotation]) -> list[I2cMessage]:
    messages: list[I2cMessage] = []
    start = 0.0
    for note in notes:
        _, colon, value = note.text.partition(": ")
        if note.kind in ("start", "repeat-start"):
            start = note.start
        elif note.kind.startswith("address-") and colon:
            read = note.kind == "address-read"
            messages.append(I2cMessage(start, note.end, int(value, 16), read))
        elif messages and note.kind.startswith("data-"):
            messages[-1].data += bytes.fromhex(value)
        elif messages and note.kind in ("ack", "nack"):
            messages[-1].acks.append(note.kind == "ack")
            messages[-1].end = note.end
    return messages


class _Reading:
    """sigrok's reading of a line as requests ("cs") or as responses ("sc")."""

    def __init__(self, notes: Sequence[Annotation], way: str) -> None:
        self._way = way
        mine = (n for n in notes if n.decoder == "modbus" and n.kind.startswith(f"{way}-"))
        self._notes = sorted(mine, key=lambda note: note.start)

    def frame(self, start: float, end: float, data: bytes, faults: list[str]) -> ModbusFrame:
        first, last = (
            bisect.bisect_left(self._notes, time, key=lambda note: note.start)
            for time in (start, end)
        )
        notes = self._notes[first:last]
        fields = [note.text for note in notes if not note.kind.endswith("-error")]
        errors = faults + [note.text for note in notes if note.kind.endswith("-error")]
        if not errors and not any(note.kind.endswith("-crc") for note in notes):
            errors = ["Message too short or not finished"]  # which sigrok says at the next frame
        return ModbusFrame(start, end, self._way == "cs", data, fields, errors)


def modbus_frames(
    notes: Sequence[Annotation], ways: dict[str, tuple[str, ...]], character: float, gap: float
) -> list[ModbusFrame]:
    """`ways` has, for each UART side, what may be on it. `gap` is the silence that ends a frame."""
    frames: list[ModbusFrame] = []
    for side, possible in ways.items():
        line, readings = uart_line(notes, side), [_Reading(notes, way) for way in possible]
        faults_at = [note.start for note in line.errors]
        first, asked = 0, None
        for index, time in enumerate(line.times, 1):
            if index < len(line.times) and line.times[index] - time - character <= gap:
                continue
            start, end, data = line.times[first], time + character, bytes(line.values[first:index])
            faults = line.errors[bisect.bisect(faults_at, start) : bisect.bisect(faults_at, end)]
            options = [one.frame(start, end, data, [f.text for f in faults]) for one in readings]
            # On a shared line, a write's echo reads well both ways and a broken frame neither.
            answers = asked is not None and asked.data[0] == data[0] != 0
            frame = min(options, key=lambda one: (bool(one.errors), one.request == answers))
            frames.append(frame)
            first, asked = index, frame if frame.request else None
    return sorted(frames, key=lambda frame: frame.start)
