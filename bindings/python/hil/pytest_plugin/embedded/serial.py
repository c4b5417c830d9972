"""`dut.serial`: resets and flash operations on the port that the console keeps open."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from ...console import Console
from ...errors import UsageError
from ...esp import Flasher, FlashJob
from ...formats import Plan
from . import wishes
from .boards import BoardLine, Line
from .classes import underlay
from .output import HostText, Output
from .proc import Proc

# esptool's words, which suites wait for. They are said only of what the chip's digest has proven.
_VERIFIED = "Hash of data verified.\n"
_NO_APP = ("boot_failure", "boot_loop", "wdt_reset")


class Serial:
    def __init__(self, line: Line, output: Output, app: Any) -> None:
        self._line, self._output, self._q, self.app = line, output, HostText(output), app
        self._q.put(_VERIFIED * line.flashed)
        self.console: Console = line.open()
        """libhil's own, for what pytest-embedded has no name for."""
        descriptor = self.console.port.info.tty_fd
        by_usb = descriptor is not None and not line.port.startswith("/")
        self.port = os.ttyname(descriptor or 0) if by_usb else line.port
        self.proc = Proc(self.port, self.console.port, self._reopen, self.close)
        self.baud = self.proc.baudrate
        self._listen()

    def _listen(self) -> None:
        self._output.attach(self.console)
        self._output.transcript.follow(self.console, self.console.position)

    def _reopen(self) -> None:
        self.console = self._line.open()
        self.proc.take(self.console.port)

    def stop_redirect_thread(self) -> bool:
        """Leaves what comes from now on to `proc`, and says whether `expect` was getting it."""
        listening = self._output.console is not None
        if listening:
            self._output.detach()
            self.proc.offset = self._output._offset
        return listening

    def start_redirect_thread(self) -> None:
        if self._output.console or not self.proc.is_open:
            return
        if self._output.transcript.is_following:
            self._output.attach(self.console, self.proc.offset)
        else:
            self._listen()

    @contextlib.contextmanager
    def disable_redirect_thread(self, kill_port: bool = False) -> Iterator[bool]:
        listening = self.stop_redirect_thread()
        if kill_port:
            self.close()
        yield listening
        if listening:
            if not self.proc.is_open:
                self.proc.open()
            self.start_redirect_thread()

    def close(self) -> None:
        """Frees the port for another program. The lease goes on, and the crash watch does not."""
        if not self.proc.is_open:
            return
        self.stop_redirect_thread()
        self._output.transcript.stop()
        self.console.check()
        self.proc.is_open = False
        self._line.shut(self.console)

    def _leave(self) -> None:
        self._output.transcript.stop()
        if self.proc.is_open and self.proc.baudrate != self.baud:
            self.proc.baudrate = self.baud


class EspSerial(Serial):
    _line: BoardLine

    def __init__(self, line: BoardLine, output: Output, app: Any) -> None:
        super().__init__(line, output, app)
        self.target = line.options["target"] or line.chip
        for name in ("skip_autoflash", "erase_all", "erase_nvs", "esp_flash_force", "esptool_baud"):
            setattr(self, name, line.options[name] or False)
        self._blank = line.attempt._scopes.enter_context(contextlib.ExitStack())
        if line.options["erase_all"] and not line.flashed:
            self._blank.enter_context(self.console.allowing(*_NO_APP, since=0))

    @property
    def esp(self) -> Any:
        raise UsageError(
            "there is no esptool session under libhil; use dut.serial's own methods, or call "
            "dut.serial.close() and run esptool on dut.serial.port"
        )

    def hard_reset(self) -> None:
        """What the board printed before satisfies no later wait."""
        if not self.proc.is_open:
            self.proc.open()
            self.start_redirect_thread()
        self._restart()

    def _restart(self) -> None:
        if self.console.can_reset:
            self.console.reset()
        else:
            self._line.board.reset()

    @contextlib.contextmanager
    def _loader(self, *, force: bool = False) -> Iterator[Flasher]:
        if not self.proc.is_open:
            self.proc.open()
        self._output.transcript.stop()
        try:
            with self._line.flasher(force=force) as flasher:
                yield flasher
        finally:
            self._restart()
            self._listen()

    def _allow_blank(self) -> None:
        self._blank.enter_context(self.console.allowing(*_NO_APP))

    def flash(self, app: Any = None) -> None:
        with self._loader() as flasher:
            job = FlashJob(Path((app or self.app).binary_path), **flasher._options)
            self._line.write(flasher, job)
            self._blank.close()
            self._q.put(_VERIFIED * self._line.flashed)
            if job.plan.elf_path:
                self.console.add_elf(job.plan.elf_path)

    def erase_flash(self, force: bool = False) -> None:
        """Until the next `flash`, a failure to boot is no fault."""
        with self._loader(force=force) as flasher:
            flasher.erase_chip()
            self._allow_blank()

    def erase_partition(self, partition_name: str) -> None:
        if partition_name not in self.app.partition_table:
            raise ValueError(f'partition name "{partition_name}" not found in app partition table')
        partition = self.app.partition_table[partition_name]
        with self._loader() as flasher:
            flasher.erase(partition["offset"], partition["size"])
            if partition["type"] == "app":
                self._allow_blank()

    def dump_flash(
        self,
        partition: str | None = None,
        address: str | int | None = None,
        size: str | int | None = None,
        output: str | os.PathLike[str] | IO[bytes] | None = None,
    ) -> bytes | None:
        if partition:
            address, size = (self.app.partition_table[partition][k] for k in ("offset", "size"))
        if address is None or not size:
            raise ValueError("give a partition, or an address and a size")
        with self._loader() as flasher:
            data = flasher.read(int(str(address), 0), int(str(size), 0))
        if isinstance(output, str | os.PathLike):
            Path(output).write_bytes(data)
        elif output:
            output.write(data)
        return None if output else data

    def read_flash_elf_sha256(self) -> bytes | None:
        files = self.app.flash_files
        start = next(one.offset for one in files if Path(one.file_path).samefile(self.app.bin_file))
        return self.dump_flash(address=start + self.DEFAULT_SHA256_OFFSET, size=32)  # type: ignore[attr-defined]


def _fill_partition_table(app: Any) -> None:
    """pytest-embedded needs a tool of ESP-IDF's for it, which a test host need not have."""
    kind: type = type(app)
    app.__class__ = underlay(kind, _OwnTable)


class _OwnTable:
    binary_path: str

    @property
    def partition_table(self) -> dict[str, dict[str, Any]]:
        return {
            one.name: {
                **{name: getattr(one, name) for name in ("type", "subtype", "offset", "size")},
                "flags": ":".join(name for name in ("encrypted", "readonly") if getattr(one, name)),
            }
            for one in Plan(self.binary_path).table or ()
        }


def make_serial(line: Line, chosen: Any, app: Any) -> Any:
    """The peer's constructors open ports, and a subclass's would call them, so only ours runs."""
    ours = EspSerial if "esp" in wishes.services(line.options) else Serial
    if "idf" in wishes.services(line.options):
        _fill_partition_table(app)
    kind = underlay(chosen.classes["serial"], ours)
    made = kind.__new__(kind)
    ours.__init__(made, line, chosen.kwargs["dut"]["pexpect_proc"], app)  # type: ignore[arg-type]
    return made
