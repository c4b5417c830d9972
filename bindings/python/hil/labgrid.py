"""labgrid drivers for flashing, a console with a crash watch, and power. See docs/labgrid.md.

```yaml
imports: [hil.labgrid]
targets:
  main:
    resources: {RemotePlace: {name: c3-a}}
    drivers: {HilConsoleDriver: {}, HilFlashDriver: {image: app}, HilPowerDriver: {}}
images: {app: build}
```
"""

# mypy: allow-untyped-decorators

from __future__ import annotations

import contextlib
import tempfile
from pathlib import Path
from typing import Any

import attr
from labgrid.binding import BindingState
from labgrid.driver.common import Driver
from labgrid.driver.consoleexpectmixin import ConsoleExpectMixin
from labgrid.driver.powerdriver import PowerResetMixin
from labgrid.factory import target_factory
from labgrid.protocol import BootstrapProtocol, ConsoleProtocol, PowerProtocol
from labgrid.resource import Resource, SerialPort
from labgrid.step import step
from labgrid.util import PtxExpect
from labgrid.util.proxy import proxymanager

from ._job import FlashResult
from ._link import StrPath
from ._pexpect import Spawn
from ._places import exported_rail, port_uri, rig_of
from .console import Console
from .errors import UsageError
from .power import Rail
from .rig import Board

__all__ = ["HilConsoleDriver", "HilFlashDriver", "HilPowerDriver", "HilRail"]


class _Expect(Spawn):
    def __init__(self, driver: HilConsoleDriver) -> None:
        super().__init__()
        self._driver, sender = driver, PtxExpect(driver)
        self.sendline, self.sendcontrol = sender.sendline, sender.sendcontrol

    def _follow(self) -> None:
        if (console := self._driver.console) is not self.console:
            self.attach(console)
        super()._follow()

    def _note(self, offset: int, data: bytes) -> bytes:
        self._driver._log_read(data)
        return super()._note(offset, data)


@target_factory.reg_driver
@attr.s(eq=False)
class HilConsoleDriver(ConsoleExpectMixin, Driver, ConsoleProtocol):  # type: ignore[misc]
    """In place of `SerialDriver`. A crash fails a wait, or else the deactivation."""

    bindings = {"port": {"SerialPort", "NetworkSerialPort"}}  # noqa: RUF012

    chip: str | None = attr.ib(default=None)
    txdelay: float = attr.ib(default=0.0)
    txchunk: int = attr.ib(default=1)
    wait: float = attr.ib(default=0.0)

    board: Board
    """While it is active."""

    def _uri(self) -> str:
        if isinstance(self.port, SerialPort):
            return str(self.port.port)
        host, port = proxymanager.get_host_and_port(self.port)
        return port_uri(host, port, self.port.protocol)

    def on_activate(self) -> None:
        entry = {"port": self._uri(), "baud": self.port.speed}
        entry |= {"chip": self.chip} if self.chip else {}
        with contextlib.ExitStack() as held:
            folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
            rig = rig_of({self.target.name: entry}, folder)
            self.board = held.enter_context(rig.claim(wait=self.wait))
            self.board._link(self.board.port)  # from now on no byte is lost
            self._held = held.pop_all()
        self._expect = _Expect(self)

    def on_deactivate(self) -> None:
        self.state = BindingState.bound  # even if a crash is raised
        self._held.close()

    def resolve_conflicts(self, client: Any) -> None:
        """Our drivers share the port's stream. Any two others take turns."""
        for other in [] if isinstance(client, _SHARING) else list(self.clients):
            if other is not client and not isinstance(other, _SHARING):
                self.target.deactivate(other)

    @property
    def console(self) -> Console:
        """For `check`, `expecting`, `faults` and `hil.Unity`."""
        return self.board.console

    @step(title="read", result=True, tag="console")
    def _log_read(self, data: bytes) -> bytes:
        """What `--lg-log` and the step log listen for."""
        return data

    @Driver.check_active
    def read(self, size: int = 1, timeout: float = 0.0, max_size: int | None = None) -> bytes:
        """Waits for `size` bytes, and gives all that there are, up to `max_size`."""
        return self._expect.take(max(min(size, max_size or size), 1), max_size, timeout)

    def _write(self, data: bytes) -> int:
        self.console.write(data)
        return len(data)


@target_factory.reg_driver
@attr.s(eq=False)
class HilFlashDriver(Driver, BootstrapProtocol):  # type: ignore[misc]
    """The main job, on the console's open port. `image` is a key of the file's `images`."""

    bindings = {"console": HilConsoleDriver}  # noqa: RUF012

    image: str | None = attr.ib(default=None)
    options: dict[str, Any] = attr.ib(factory=dict)

    @Driver.check_active
    @step(args=["filename"])
    def load(self, filename: StrPath | None = None, **options: Any) -> FlashResult:
        """Flashes a build folder or a merged image. The options are those of `hil.flash`."""
        if filename is None and self.image is None:
            raise UsageError("give HilFlashDriver an `image`, or load() a build folder")
        images = filename or self.target.env.config.get_image_path(self.image)
        board: Board = self.console.board
        return board.flash(images, **{**self.options, **options})

    @Driver.check_active
    @step()
    def reset(self) -> None:
        """Restarts the board by its EN line."""
        self.console.board.reset()


@target_factory.reg_resource
@attr.s(eq=False)
class HilRail(Resource):  # type: ignore[misc]
    """Any of libhil's rails. One that an exporter lists must be on the network."""

    uri: str = attr.ib()
    max_volts: float | None = attr.ib(default=None)


@target_factory.reg_driver
@attr.s(eq=False)
class HilPowerDriver(Driver, PowerResetMixin, PowerProtocol):  # type: ignore[misc]
    """With a `HilConsoleDriver` before it, a cycle is proven by the board's cold boot."""

    bindings = {"port": HilRail, "console": {HilConsoleDriver, None}}  # noqa: RUF012

    delay: float | None = attr.ib(default=None)

    rail: Rail
    """While it is active: for voltages, dips and measurements."""

    def on_activate(self) -> None:
        uri = exported_rail(self.port.uri) if self.port.parent else self.port.uri
        self.rail = Rail(uri, max_volts=self.port.max_volts)
        self.rail._find_stream = self.console.board._stream_if_there if self.console else None

    def on_deactivate(self) -> None:
        self.rail.close()

    @Driver.check_active
    @step()
    def on(self) -> None:
        self.rail.on()

    @Driver.check_active
    @step()
    def off(self) -> None:
        self.rail.off()

    @Driver.check_active
    @step()
    def cycle(self) -> None:
        self.rail.cycle(off_time=self.delay)

    @Driver.check_active
    @step(result=True)
    def get(self) -> bool | None:
        """None if the rail cannot tell."""
        return self.rail.status().on


_SHARING = (HilFlashDriver, HilPowerDriver)
