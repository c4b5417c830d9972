"""Flash, watch and power boards from CI, and tell rig faults from firmware faults."""

from __future__ import annotations

import importlib

from .errors import Error, FirmwareError, RigError, UsageError

__all__ = ["Error", "FirmwareError", "RigError", "UsageError"]

_MODULES = ["console", "rig", "evidence", "power", "board", "esp", "unity", "formats", "decode", "usb", "modbus", "net"]


def __getattr__(name: str) -> object:
    for module in () if name.startswith('_') else _MODULES:
        try:
            found = importlib.import_module(f".{module}", __name__)
        except ModuleNotFoundError:
            continue
        if name == module:
            return found
        if name in found.__all__:
            return getattr(found, name)
    raise AttributeError(name)
