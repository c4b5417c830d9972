"""From pytest-embedded's options to the boards that they ask for."""

from __future__ import annotations

import dataclasses
import fnmatch
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ... import usb
from ...errors import UsageError
from ...rig import BoardSettings, Rig
from ..needs import Needs, Want, chip_name

Options = Mapping[str, Any]
"""One board's values, by the names of their fixtures."""

NAMES = (
    "embedded_services",
    "target",
    "app_path",
    "build_dir",
    "skip_autoflash",
    "port",
    "flash_port",
    "port_location",
    "port_serial_number",
)
_EMULATORS = {"qemu", "espemu", "wokwi"}
_UNSUPPORTED = {"jtag", "nuttx"}


def services(options: Options) -> set[str]:
    return {name.strip() for name in (options["embedded_services"] or "").split(",")}


def on_board(options: Options) -> bool:
    """Emulators, host builds and tests with no service are left to pytest-embedded."""
    named = services(options)
    has_port = bool(named & {"serial", "esp", "jtag"})
    return has_port and not named & _EMULATORS and options["target"] != "linux"


def flashes(options: Options) -> bool:
    return "esp" in services(options) and bool(services(options) & {"idf", "arduino"})


def check(every: Sequence[Options]) -> None:
    for options in every:
        if not on_board(options):
            raise UsageError("this test mixes boards and emulators; run it without --hil- options")
        for name in services(options) & _UNSUPPORTED:
            raise UsageError(f"libhil has no '{name}' service; run it without --hil- options")


def _devices(port: str) -> set[str]:
    """The names by which a port may be known."""
    found = usb.list_ports(port) if port.startswith(("usb:", "usb-serial:")) else []
    plain = os.path.realpath(port) if port.startswith("/") else port.partition("?")[0]
    return {plain, *(str(one.tty) for one in found)}


def _has_port(board: BoardSettings, port: str) -> bool:
    own = _devices(board.port) | _devices(board.console or board.port)
    if port.endswith("*"):
        return any(fnmatch.fnmatch(name, f"*{port}") for name in own)
    return bool(own & _devices(port))


def _ports(options: Options) -> list[str]:
    """Each names the board. pytest-embedded lets ESPPORT win over --port."""
    port = ("esp" in services(options) and os.environ.get("ESPPORT")) or options["port"]
    location, number = options["port_location"], options["port_serial_number"]
    given = [port, options["flash_port"], location and f"usb:{location}"]
    return [str(one) for one in (*given, number and f"usb-serial:{number}") if one]


def _boards_at(rig: Rig, ports: Sequence[str]) -> list[str]:
    return [name for name, b in rig.boards.items() if all(_has_port(b, port) for port in ports)]


def is_foreign(options: Options, rig: Rig | None) -> bool:
    """Whether its port is no board's, but a plain serial device or a server of the suite's own."""
    port = options["port"]
    if "esp" in services(options) or not port:
        return False
    return not _boards_at(rig, [port]) if rig else str(port).startswith("socket://")


def _selectors(options: Options, rig: Rig | None, taken: Sequence[Want]) -> tuple[str, ...]:
    ports = _ports(options)
    if not rig or not ports:
        return ()
    used = {selector for want in taken for selector in want.selectors}
    free = [name for name in _boards_at(rig, ports) if name not in used]
    if not free:
        raise UsageError(
            f"no board of {rig.path} is left at {' and '.join(ports)}; add it there, or leave out "
            "the port options and ESPPORT to take any board that fits"
        )
    return (free[0],)


def needs_of(
    every: Sequence[Options], builds: Sequence[str | None], marked: Needs, rig: Rig | None
) -> Needs:
    """Without a `rig`, the boards stand in for any port."""
    wants: list[Want] = []
    for index, (options, build) in enumerate(zip(every, builds, strict=True)):
        want = marked.boards[index] if index < len(marked.boards) else marked.boards[0]
        shared = index >= len(marked.boards)
        target = options["target"]
        kept = options["skip_autoflash"]
        wants.append(
            dataclasses.replace(
                want,
                chip=chip_name(target) if target and target != "auto" else want.chip,
                selectors=(*(() if shared else want.selectors), *_selectors(options, rig, wants)),
                build=None if kept else Path(build) if build and flashes(options) else want.build,
            )
        )
    resets = any("esp" in services(options) for options in every)
    return dataclasses.replace(
        marked,
        boards=tuple(wants),
        reset=marked.reset and resets,
        # Firmware need not print before it is spoken to, and a board need not hold any.
        check_boot=False,
    )
