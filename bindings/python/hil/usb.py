"""What is plugged in where: USB serial ports and hubs, and waiting for them to come and go.

A selector is `usb:1-2.3`, `usb-serial:A50285BI`, `usb:id=303a:1001`, `usb:driver=ch341`, several
such terms joined by commas, or a file in /dev.
"""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _hil
from ._handle import Handle, Wait, from_record

__all__ = [
    "HubPort",
    "SerialPort",
    "UsbDevice",
    "UsbLocation",
    "UsbWatch",
    "explain_access",
    "find_port",
    "get_latency",
    "list_devices",
    "list_hub_ports",
    "list_ports",
    "locate",
    "set_latency",
    "wait_for_device",
    "wait_for_port",
]

Selector = str | os.PathLike[str]


@dataclass(frozen=True)
class UsbDevice:
    """A USB device or hub."""

    path: str
    """Its socket, such as "1-2.3"; a root hub's is its bus number."""
    parent: str | None
    """Its hub's path."""
    port: int
    """Its port on that hub, from 1."""
    bus: int
    address: int
    """It changes each time the device enumerates."""
    vid: int
    pid: int
    serial: str | None
    manufacturer: str | None
    product: str | None
    speed: int
    """Mbit/s, rounded down."""
    hub_ports: int
    """0 unless it is a hub."""
    sysfs: Path

    def within(self, path: str) -> bool:
        """Whether it is at `path`, or behind the hub there."""
        return bool(_hil.hil_usb_path_within(self.path, path))


@dataclass(frozen=True)
class SerialPort:
    """A serial port of a USB device."""

    uri: str
    """The shortest selector by path that picks it alone: give this to `hil.Console`."""
    tty: Path
    device: UsbDevice
    interface: int
    port_number: int
    """Which UART of the interface; nearly always 0."""
    driver: str
    by_path: Path | None
    sysfs: Path


@dataclass(frozen=True)
class HubPort:
    """A hub's port, whether or not anything is plugged into it."""

    hub: UsbDevice
    number: int
    path: str
    """The path that a device on this port has."""
    peer: str | None
    """That of the same socket on a USB 3 hub's other half."""
    sysfs: Path | None


@dataclass(frozen=True)
class UsbLocation:
    """Where a port is plugged in. None stands for the whole device or interface."""

    path: str
    interface: int | None
    port_number: int | None


class UsbWatch:
    """Hotplug events, for waits of your own. Make it before the first look, so none is missed."""

    def __init__(self) -> None:
        self._handle = Handle(_hil.hil_usb_watch_new(), _hil.hil_usb_watch_free)

    def wait(self, timeout: float = 10) -> bool:
        """True when it is worth looking again, which it is after 100 ms; False on a timeout."""
        with self._handle as watch, Wait(timeout, self._handle) as deadline:
            return bool(_hil.hil_usb_watch_look(watch, deadline))

    def close(self) -> None:
        """Ends a wait that is under way, too."""
        self._handle.close()

    def __enter__(self) -> UsbWatch:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _scan() -> Handle:
    return Handle(_hil.hil_usb_scan(), _hil.hil_usb_free)


def _path(text: str | None) -> Path | None:
    return None if text is None else Path(text)


def _device(record: Any) -> UsbDevice:
    return from_record(UsbDevice, record, sysfs=Path(record.sysfs))


def _port(record: Any) -> SerialPort:
    files = {name: _path(getattr(record, name)) for name in ("tty", "by_path", "sysfs")}
    return from_record(SerialPort, record, device=_device(record.device), **files)


def list_ports(selector: Selector | None = None) -> list[SerialPort]:
    """Every USB serial port, or those that `selector` picks, in order of path."""
    with _scan() as usb:
        found = [_hil.hil_usb_serial_at(usb, i) for i in range(_hil.hil_usb_serial_count(usb))]
        if selector is None:
            return [_port(port) for port in found]
        if not _hil.hil_usb_count_matches(usb, selector):
            return []
        return [_port(port) for port in found if _hil.hil_usb_matches(port, selector)]


def find_port(selector: Selector) -> SerialPort:
    """The one port that `selector` picks.

    Raises `UsageError`, listing them, if it picks several, and `RigError` if it picks none.
    """
    with _scan() as usb:
        return _port(_hil.hil_usb_select(usb, selector))


def list_devices() -> list[UsbDevice]:
    """Every device and hub, each hub followed by what is behind it."""
    with _scan() as usb:
        count = _hil.hil_usb_device_count(usb)
        return [_device(_hil.hil_usb_device_at(usb, i)) for i in range(count)]


def list_hub_ports() -> list[HubPort]:
    """Every port of every hub."""
    with _scan() as usb:
        found = [_hil.hil_usb_hub_port_at(usb, i) for i in range(_hil.hil_usb_hub_port_count(usb))]
        return [
            from_record(HubPort, port, hub=_device(port.hub), sysfs=_path(port.sysfs))
            for port in found
        ]


def locate(port: Selector) -> UsbLocation | None:
    """The socket behind any port name, or None if it is not on this machine's USB.

    A `usb:` path or a by-path link needs no device there.
    """
    at = _hil.hil_usb_locate(port)
    numbers = (None if number < 0 else number for number in (at.interface, at.port_number))
    return UsbLocation(at.path, *numbers) if at.path else None


def wait_for_port(selector: Selector, *, present: bool = True, timeout: float = 10) -> None:
    """Waits until `selector` picks a port, or picks none. A timeout is a `RigError`."""
    with Wait(timeout) as deadline:
        _hil.hil_usb_wait_serial(selector, present, deadline)


def wait_for_device(path: str, *, present: bool = True, timeout: float = 10) -> None:
    """The same for any device at a path such as "1-2.3"."""
    with Wait(timeout) as deadline:
        _hil.hil_usb_wait_device(path, present, deadline)


def get_latency(selector: Selector) -> float:
    """The seconds for which an FTDI adapter holds back a short packet."""
    with _scan() as usb:
        return int(_hil.hil_usb_get_latency(_hil.hil_usb_select(usb, selector))) / 1000


def set_latency(selector: Selector, seconds: float) -> None:
    """Sets that time, from 0.001 to 0.255, until the adapter is unplugged."""
    with _scan() as usb:
        _hil.hil_usb_set_latency(_hil.hil_usb_select(usb, selector), max(round(seconds * 1000), 0))


def explain_access(file: str | os.PathLike[str]) -> str:
    """Why a device node or sysfs setting is closed to this process: the missing group or rule."""
    return str(_hil.hil_usb_explain_access(file))
