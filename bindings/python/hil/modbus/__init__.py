"""Modbus RTU: devices that misbehave on cue, a master, and a listen-only monitor.

with hil.modbus.Bus("/dev/ttyUSB0", baud=9600) as bus:
    meter = bus.add_device(1, "meter.csv")
    meter["voltage"] = 231.5
    with bus.fault("drop", device=1) as fault:
        fault.requests.expect_retries(3, interval=0.2)
"""

from ._bus import Bus, Fault, Monitor
from ._device import Access, Device, Registers
from ._line import LineOptions, Table, exception_name, t15, t35
from ._map import Map, Point, Value
from ._master import Master, SelfTest, Timing, selftest
from ._record import Cursor, Event

__all__ = [
    "Access",
    "Bus",
    "Cursor",
    "Device",
    "Event",
    "Fault",
    "LineOptions",
    "Map",
    "Master",
    "Monitor",
    "Point",
    "Registers",
    "SelfTest",
    "Table",
    "Timing",
    "Value",
    "exception_name",
    "selftest",
    "t15",
    "t35",
]
