"""What a claim gives: a lease, and what it shares with each of its boards."""

from __future__ import annotations

import contextlib
import math
import os
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from . import _hil
from ._handle import Wait
from ._lease import LeaseHandle
from ._link import StrPath
from .errors import Error

if TYPE_CHECKING:
    import subprocess

    from ._board import Board
    from .rig import Rig


class _Held:
    """What a lease and each of its boards can do with the whole lease."""

    def __init__(self, rig: Rig, handle: LeaseHandle) -> None:
        self._rig = rig
        self._handle = handle
        with handle as lease:
            self.expiry = float(_hil.hil_lease_expiry(lease))
            """When the lease reaches its limit, as time.monotonic() counts."""
        self.evidence = handle.evidence
        """The run that it records into. How its `with` block ends is the verdict."""
        self._released = False

    @property
    def environment(self) -> dict[str, str]:
        """This process's environment, with what lets another one use the boards."""
        for board in self._handle.boards:
            board._let_go()
        with self._handle as lease:
            lines = _hil.hil_lease_environment(lease).split("\n")[:-1]
        added = dict(line.split("=", 1) for line in lines)
        merged = {**os.environ, **added}
        return {name: value for name, value in merged.items() if value or name not in added}

    def run(self, command: Sequence[StrPath], **options: Any) -> subprocess.CompletedProcess[Any]:
        """subprocess.run() under the lease, with HIL_BOARD, HIL_PORT and ESPPORT set.

        Call it before using a board's console or flash(), which keep its port open.
        """
        import subprocess

        return subprocess.run(
            command, env={**self.environment, **options.pop("env", {})}, **options
        )

    def share(self) -> int:
        """Makes the lease last, past its release, while any process has the descriptor this gives.

        Put it in a child's `pass_fds`, with `environment`. Do not close it here.
        """
        with self._handle as lease:
            return int(_hil.hil_lease_share(lease))

    def release(self) -> None:
        """Closes the ports and ends the lease."""
        self._released = self._in_time()
        self._handle.close()

    def move(self) -> None:
        """Once a board has `failed`, claims the same again, and cleans up what it gets.

        The Board objects stay, but their consoles and rails are closed. Raises RigError if no other
        board is to be had.
        """
        self._relocate(_hil.hil_lease_move)

    def _relocate(self, call: Callable[..., None], *arguments: object) -> None:
        """Makes a call that may close every port and rail, and change the boards."""
        with contextlib.ExitStack() as after:
            for board in list(self._handle.boards):
                after.enter_context(board._changing())
            self._handle.close_children()
            with self._handle as lease, Wait(math.inf, self._handle) as deadline:
                call(lease, *arguments, deadline)

    def _in_time(self) -> bool:
        return self._released or time.monotonic() < self.expiry

    def _check(self, raised: BaseException | None) -> None:
        """Saves, and raises what has gone wrong unnoticed or has been blamed wrongly."""
        raise NotImplementedError

    def __exit__(self, kind: object, raised: BaseException | None, traceback: object) -> None:
        with self._handle.concluding(raised):
            if not self._handle.closed and isinstance(raised, Exception | None):
                self._check(raised)
            self._released = self._in_time()
            if not self._released and (raised is None or isinstance(raised, Error)):
                error = Error("the lease reached its limit, and the job was cancelled")
                error.code = "cancelled"
                raise error from raised


class Lease(_Held):
    """Boards that were claimed together, in the order in which they were asked for."""

    def __init__(self, rig: Rig, handle: LeaseHandle, boards: list[Board]) -> None:
        super().__init__(rig, handle)
        self.boards = boards

    def __enter__(self) -> Lease:
        return self

    def _check(self, raised: BaseException | None) -> None:
        # Among several boards, nothing says which one an error came from.
        for board in self.boards:
            board._check(raised, judge=len(self.boards) == 1)

    def __iter__(self) -> Iterator[Board]:
        return iter(self.boards)

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, index: int) -> Board:
        return self.boards[index]
