"""Whether a test is run again. The policy for a board is the library's: see Board.recover()."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from ..errors import Error, RigError

if TYPE_CHECKING:
    from .attempt import Attempt
    from .run import Run

_WITHOUT_BOARDS = 2


class Reruns:
    """Of one test."""

    def __init__(self, run: Run) -> None:
        self._bench, self._given = run.bench, run.config.option.hil_retries
        self._failures = self._moves = 0

    def again(self, attempt: Attempt, blame: str | None, summary: str) -> bool:
        """Recovers from a rig error, and says whether another attempt should follow."""
        if blame is None or any(map(self._bench.refused, attempt.raised)):
            return False
        self._failures += 1
        again = blame == "rig" and not attempt.retried and self._recover(attempt, summary)
        others = self._bench.give_up_failed()
        if blame == "rig" and self._moves < others and self._given != 0:
            self._moves, self._failures, again = self._moves + 1, 0, True
        if again:
            with contextlib.suppress(Error):  # the next attempt meets it again
                attempt.evidence.add("retry", f"{attempt.item.nodeid}: {summary}", blame="rig")
        return again

    def _recover(self, attempt: Attempt, summary: str) -> bool:
        if not attempt.seats:
            return self._failures <= (_WITHOUT_BOARDS if self._given is None else self._given)
        error = RigError(summary)
        error._judged = True
        recovered = []
        for seat in attempt.seats:
            seat.build = None  # a check may write the known-good image
            held = not seat.board._handle.closed
            recovered.append(held and seat.board.recover(error, self._failures))
        return all(recovered)
