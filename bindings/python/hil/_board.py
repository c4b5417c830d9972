"""A leased board: its console and rail, and the steps that tell the rig from the firmware."""

from __future__ import annotations

import contextlib
import functools
import json
import math
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from . import _hil
from ._handle import Handle, Wait, log
from ._health import Check, Health, Setback, depth_for_c, failure_for_c
from ._held import _Held
from ._lease import LeaseHandle
from ._link import Link, StrPath
from ._settings import BoardSettings, BusSettings
from .errors import Error, RigError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._job import FlashResult, JobOptions
    from .console import Console
    from .esp import FlashJob, Images
    from .power import Rail
    from .rig import Rig

_ABSENT_PATIENCE = 1


class Board(_Held):
    """A leased board. `name`, `chip`, `port` and `settings` change if the lease moves."""

    def __init__(self, rig: Rig, handle: LeaseHandle, index: int) -> None:
        super().__init__(rig, handle)
        self._index = index
        self._lock = threading.RLock()
        self._retries: int | None = None
        self._links: dict[str, tuple[int, Link]] = {}
        """Each with its stream's address, to tell when C has opened the port again."""
        self._console: Console | None = None
        self._power: Rail | None = None
        self._elf: StrPath | None = None
        self._arrive()
        handle.boards.add(self)

    def _arrive(self) -> None:
        with self._handle as lease:
            entry = _hil.hil_lease_board(lease, self._index)
            self.settings: BoardSettings = self._rig.boards[entry.name]
        self.name, self.chip, self.port = self.settings.name, self.settings.chip, self.settings.port

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            self._links.clear()
            self._console = self._power = None
            try:
                yield
            finally:
                if not self._handle.closed:
                    self._arrive()

    def __enter__(self) -> Board:
        return self

    def __repr__(self) -> str:
        return f"<hil.Board {self.name} on {self.port}>"

    @contextlib.contextmanager
    def _board(self) -> Iterator[Any]:
        """The hil_board, which belongs to one thread at a time."""
        with self._lock, self._handle as lease:
            yield _hil.hil_lease_get(lease, self._index)

    def _call(self, function: Callable[..., Any], *values: object, limit: float = math.inf) -> Any:
        with self._board() as board, Wait(limit, self._handle) as deadline:
            return function(board, *values, deadline)

    def flash(self, images: Images | FlashJob, **options: Unpack[JobOptions]) -> FlashResult:
        """As `hil.flash`, with the rig file's settings. `console` then stands at the new boot.

        The boot is checked here only if asked, with `until` for example. A rig error is retried
        after a power cycle. If the board then goes offline, a lone claim whose console and rail
        have not been used moves to another. A board with a flash command takes any path.
        """
        return self._run(images, options)

    def reset(self, **options: Unpack[JobOptions]) -> FlashResult:
        """Saves, then gives a fresh boot. With options it is as `flash`, but writes nothing."""
        from ._job import FlashResult

        if options:
            return self._run(None, options)
        self._call(_hil.hil_board_reset)
        self._watch()
        return FlashResult(self.name, "restarted", None, None, None, self._boot_offset)

    def _run(self, images: Images | FlashJob | None, options: JobOptions) -> FlashResult:
        from ._job import CommandJob, FlashResult, Job

        options = {"check_boot": False, **options}
        path = None
        if images is not None and "flash" in self.settings.commands:
            job: Job = (by_command := CommandJob(images, options))
            path = by_command.path
            self._yield_port()
        else:
            job = Job(images, options, sacrificial=self.settings.sacrificial)
        retried = len(self.retried)
        try:
            with self._board() as board:
                result = job.run_leased(board, functools.partial(self._flash_or_move, path))
        except Error as error:
            error._judged = True
            if isinstance(error.result, FlashResult) and error.result.boot_offset is not None:
                with contextlib.suppress(Error):  # its port may be gone
                    self._watch(job.elf).dismiss()  # it is being raised
            raise
        if len(self.retried) > retried:
            self._forget_faults()
        if result.boot_offset is not None:
            self._watch(job.elf)
        return result

    def _yield_port(self) -> None:
        """Closes the ports, and so the console, if the flash command needs one of them."""
        command = self.settings.commands.get("flash")
        if not (command and command.uses_port and self.port in self._links):
            return
        if self._console and not self._console._handle.closed:
            self._console.check(unreported=True)
        with self._lock:
            while self._links:
                self._links.popitem()[1][1].close()
            self._let_go()

    def _flash_or_move(self, path: str | None, job: Any, check: Any) -> None:
        with self._handle as lease:
            alone = _hil.hil_lease_count(lease) == 1
        moves = alone and not self._links and not self._power
        if path is not None and moves:
            self._relocate(_hil.hil_lease_flash_file, path, check)
        elif path is not None:
            self._call(_hil.hil_board_flash_file, path, check)
        elif moves:
            self._relocate(_hil.hil_lease_flash, job, check)
        else:
            self._call(_hil.hil_board_flash, job, check)

    def holds(self, images: Images | FlashJob) -> bool:
        """Whether that is what libhil last wrote to it. An update by the app is not seen."""
        from .esp import plan_of

        with plan_of(images)._handle as plan, self._board() as board:
            return bool(_hil.hil_board_holds(board, plan))

    def version(self) -> str:
        """What its version command says; or else restarts it, for what its app announces."""
        return str(self._call(_hil.hil_board_version))

    def save(self) -> str | None:
        """Lets a core dump finish, and keeps the one in flash after a reset that nobody asked for.

        Gives that dump, decoded, if it is from this run. If the console showed no crash, it raises
        FirmwareError instead.
        """
        try:
            return self._call(_hil.hil_board_save) or None
        except Error as error:
            error._judged = True
            raise

    def judge(self, error: Error) -> Error:
        """Gives the failure with the blame that the supply, the hub and a core dump support.

        It saves too, and after a timeout restarts the board. Call it before anything is switched.
        """
        if error._judged:
            return error
        verdict = error
        try:
            self._call(_hil.hil_board_judge, *failure_for_c(error))
        except Error as judged:
            if failure_for_c(judged)[1:] != failure_for_c(error)[1:]:
                verdict = judged.with_traceback(error.__traceback__)
                verdict.result, verdict.errno = error.result, error.errno
        verdict._judged = True
        return verdict

    def recover(self, error: Error, attempt: int = 1) -> bool:
        """Whether to try again, now that try number `attempt` has failed.

        That is so only after a rig error, within `retries`, and after a power cycle, which this
        makes. When a rig error is not to be retried the board is checked, and may have `failed`.
        """
        _, blame, message = failure_for_c(self.judge(error))
        again = bool(self._call(_hil.hil_board_recover, blame, message, attempt))
        if again:
            self._forget_faults()
        return again

    def check(self, full: bool = True) -> Health:
        """Checks its health. One that fails goes offline; a full check replaces its firmware."""
        failure = None
        self._yield_port()
        try:
            self._call(_hil.hil_board_check, depth_for_c("full" if full else "quick"))
        except RigError as error:
            failure = error
        return Health(self.name, tuple(Check(**one) for one in self._story()["checks"]), failure)

    @property
    def failed(self) -> bool:
        """Whether this lease has taken it offline."""
        with self._board() as board:
            return bool(_hil.hil_board_failed(board))

    @property
    def retries(self) -> int:
        """How often a rig error is retried. It starts as the rig file says."""
        return self.settings.retries if self._retries is None else self._retries

    @retries.setter
    def retries(self, count: int) -> None:
        with self._board() as board:
            _hil.hil_board_set_retries(board, count)
        self._retries = count

    @property
    def retried(self) -> list[Setback]:
        """The rig errors that were retried under this lease."""
        return [Setback(**one) for one in self._story()["retries"]]

    @property
    def moves(self) -> list[Setback]:
        """The boards that it has moved on from."""
        return [Setback(**one) for one in self._story()["moves"]]

    def _story(self) -> Any:
        with self._board() as board:
            return json.loads(_hil.hil_board_to_json(board))

    def _forget_faults(self) -> None:
        if self._console and not self._console._handle.closed:
            self._console.dismiss()

    @property
    def _boot_offset(self) -> int:
        with self._board() as board:
            return int(_hil.hil_board_boot_offset(board))

    def _watch(self, elf: StrPath | None = None) -> Console:
        """The console, which is made afresh if its port has been opened again."""
        self._link(self._console_port)
        console = self.console
        if "reset" in self.settings.commands:  # its banner may come after the mark
            console.seek(max(console.position, self._boot_offset))
        self._elf = elf or self._elf
        if elf:
            with contextlib.suppress(Error):  # faults are found without it too
                console.add_elf(elf)
        return console

    @property
    def console(self) -> Console:
        """Its console, or its tap. Leaving the `with` block raises a fault that no wait has met.

        It starts at the last boot that was asked for. Take it afresh once a lost port is back.
        """
        from .console import Console

        with self._lock:
            if self._console is None or (self._console._handle.closed and not self._handle.closed):
                self._console = Console(self._link(self._console_port), since=self._boot_offset)
                if self.settings.console:
                    self._console._flash_link = lambda: self._link(self.port)
                if self._elf:
                    with contextlib.suppress(Error):
                        self._console.add_elf(self._elf)
            return self._console

    @property
    def power(self) -> Rail:
        """Its rail. The console proves a cycle, and does not take a power-on for a fault."""
        from .power import Rail

        if self._power is None or self._power._handle.closed:
            with self._lock, self._handle as lease:
                rail = Handle(_hil.hil_lease_rail(lease, self._index), None, self._handle)
            settings = self.settings.rail
            assert settings
            self._power = Rail._over(
                rail, self._stream_if_there, settings.off_time, settings.banner
            )
        return self._power

    def _stream_if_there(self) -> Handle | None:
        """A board that is off may have no port, and must be switched on all the same."""
        try:
            return self._link(self._console_port, _ABSENT_PATIENCE).stream
        except RigError as error:
            log(_hil.HIL_LOG_INFO, f"{self.name}: switching with no console: {error}")
            return None

    def _check(self, raised: BaseException | None, judge: bool = True) -> None:
        if raised is None:
            try:
                if self._console and not self._console._handle.closed:
                    self._console.check(unreported=True)
            except Error as error:
                raise self.judge(error) from None
            self.save()
        elif isinstance(raised, Error) and judge:
            if (verdict := self.judge(raised)) is not raised:
                raise verdict from None
        else:
            with contextlib.suppress(Error):  # the evidence has it, and the job has failed
                self.save()

    def bus(self, name: str | None = None) -> BusSettings:
        """One of its buses, or its only one. This process may open that port."""
        with self._handle as lease:
            entry = _hil.hil_lease_board(lease, self._index)
            return self.settings.buses[_hil.hil_rig_find_bus(entry, name).name]

    @property
    def _console_port(self) -> str:
        return self.settings.console or self.port

    def _link(self, port: str, timeout: float = 10) -> Link:
        with self._lock:
            opener = _hil.hil_board_console if port == self._console_port else _hil.hil_board_port
            stream = self._call(opener, limit=timeout)
            address, link = self._links.get(port, (0, None))
            if link and address == int(stream) and not link.stream.closed:
                return link
            if link:
                link.close()
            link = Link._borrow(stream, self._handle, self._index)
            self._links[port] = int(stream), link
            return link

    def _let_go(self) -> None:
        """Closes the ports if nothing here is using them, so that others can."""
        with self._board() as board:
            if not any(link.port._object.uses for _, link in self._links.values()):
                _hil.hil_board_disconnect(board)
