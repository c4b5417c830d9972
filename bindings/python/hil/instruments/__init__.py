"""Bench instruments, through sigrok-cli and PyVISA. docs/instruments.md is the manual.

```python
with Analyser(board).arm() as armed:
    board.console.write("poll\\n")
    board.console.expect("done")
armed.result.driver_enable(tx="TX", de="DE", baud=19200).check()
```
"""

from ..errors import UsageError

try:
    from ._analyser import Analyser
    from ._capture import Capture
    from ._decoded import Annotation, I2cMessage, ModbusFrame, SpiTransfer, UartLine
    from ._driver_enable import DriverEnable, Transmission
    from ._export import read_export
    from ._instrument import Armed
    from ._meter import Meter
    from ._profile import Profile
    from ._scope import Scope
    from ._waveform import Shot, Waveform
except ModuleNotFoundError as missing:
    raise UsageError(
        f"hil.instruments needs {missing.name}: pip install 'libhil[instruments]'"
    ) from missing

__all__ = [
    "Analyser",
    "Annotation",
    "Armed",
    "Capture",
    "DriverEnable",
    "I2cMessage",
    "Meter",
    "ModbusFrame",
    "Profile",
    "Scope",
    "Shot",
    "SpiTransfer",
    "Transmission",
    "UartLine",
    "Waveform",
    "read_export",
]
