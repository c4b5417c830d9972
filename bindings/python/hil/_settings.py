"""What a rig file says about a board."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _hil
from ._handle import from_record


@dataclass(frozen=True)
class RailSettings:
    """A board's power switch. `uri` is without credentials."""

    uri: str
    volts: float | None
    max_volts: float | None
    off_time: float | None
    banner: str | None


@dataclass(frozen=True)
class AdapterSettings:
    """The USB adapter that a health check expects."""

    model: str
    latency: float | None


@dataclass(frozen=True)
class BusSettings:
    """A serial bus that a board is on, as the host reaches it."""

    port: str
    baud: int | None
    parity: str
    stop_bits: int
    echo: bool


@dataclass(frozen=True)
class InstrumentSettings:
    """A probe, analyser, scope or meter. `uri` is without credentials."""

    uri: str
    options: dict[str, str]


@dataclass(frozen=True)
class CommandSettings:
    """One of a board's own commands, without its arguments."""

    program: str
    timeout: float
    uses_port: bool


@dataclass(frozen=True)
class BoardSettings:
    """A board's entry in the rig file. What the file leaves out is None or empty."""

    name: str
    chip: str | None
    tags: tuple[str, ...]
    port: str
    console: str | None
    baud: int
    flash_baud: int | None
    idle: dict[str, bool]
    """Whether "dtr" and "rts" are asserted while the board just runs."""
    sacrificial: bool
    rail: RailSettings | None
    buses: dict[str, BusSettings]
    instruments: dict[str, InstrumentSettings]
    known_good: Path | None
    min_firmware: str | None
    adapter: AdapterSettings | None
    erase: tuple[str, ...]
    on_claim: str | None
    """The program, without its arguments."""
    retries: int
    commands: dict[str, CommandSettings]
    """By "flash", "reset" and "version"."""


def read_settings(board: Any) -> BoardSettings:
    """Copies a hil_rig_board."""
    fields = json.loads(_hil.hil_rig_board_to_json(board))
    return from_record(
        BoardSettings,
        fields,
        tags=tuple(fields["tags"]),
        rail=fields["rail"] and RailSettings(**fields["rail"]),
        buses={name: BusSettings(**bus) for name, bus in fields["buses"].items()},
        instruments={
            name: InstrumentSettings(**item) for name, item in fields["instruments"].items()
        },
        adapter=fields["adapter"] and AdapterSettings(**fields["adapter"]),
        commands={name: CommandSettings(**one) for name, one in fields["commands"].items()},
        erase=tuple(fields["erase"]),
        known_good=fields["known_good"] and Path(fields["known_good"]),
    )
