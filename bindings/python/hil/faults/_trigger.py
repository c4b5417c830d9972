"""Cuts and dips at a chosen moment, and loops of them."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

from .. import _hil
from .._expect import Pattern, for_c
from .._handle import Handle, Wait, from_record
from ..errors import Error, FirmwareError, UsageError
from ._wiring import Target, choose_seed

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ..net import Proxy

T = TypeVar("T", int, float)


class TriggerOptions(TypedDict, total=False):
    on: Pattern
    """The event is this text, or compiled regex, printed after the arming."""
    byte: int | tuple[int, int]
    """Or it is this count of bytes through `proxy`; a pair is a range to draw from."""
    proxy: Proxy
    direction: Literal["down", "up"]
    hold: bool
    """No later byte passes before the firing. That is the default unless there is a delay."""
    delay: float | tuple[float, float]
    """From the event, or with none from the arming; a pair is a range to draw from."""
    until: Pattern
    """What the board prints when its write is over. A firing after that has tested nothing."""
    seed: int | None
    """By default $HIL_SEED, or else a random one."""
    seconds: float | None
    """How long the power is off or down: by default the rig file's `off_time`, or 0.1."""
    volts: float
    """Dips to this voltage in place of a cut."""


@dataclass(frozen=True)
class Shot:
    """One firing. Times are as time.monotonic() counts."""

    seed: int
    round: int
    byte: int
    delay: float
    event_at: float
    fired_at: float
    late: float
    """How long after its time the command was handed to the rail."""
    held: float
    """How long the power was off or down."""
    confirmed: bool
    """The board was seen to lose power and boot."""
    missed: bool
    """It came after `until`."""


def _range(value: T | tuple[T, T]) -> tuple[T, T]:
    return (value, value) if isinstance(value, int | float) else value


def _set_event(trigger: Any, options: TriggerOptions) -> None:
    if "on" in options:
        _hil.hil_trigger_on_text(trigger, *for_c(options["on"], exact=True))
    if "until" in options:
        _hil.hil_trigger_set_until(trigger, *for_c(options["until"], exact=True))
    if ("byte" in options) != ("proxy" in options):
        raise UsageError("give `byte` and `proxy` together")
    if "byte" in options:
        counts, direction = _range(options["byte"]), options.get("direction", "down")
        if min(counts) < 0 or direction not in ("down", "up"):
            raise UsageError('a count of bytes is 0 or more, and its direction "down" or "up"')
        way = _hil.HIL_PROXY_UP if direction == "up" else _hil.HIL_PROXY_DOWN
        hold = options.get("hold", not options.get("delay"))
        with options["proxy"]._handle as proxy:
            _hil.hil_trigger_on_byte(trigger, proxy, way, *counts, bool(hold))


class Trigger:
    """Cuts or dips a board's power from a C thread, and brings it back.

    Entering its `with` block arms it. Leaving waits up to `timeout` for the firing, and fails if
    there is none. After a cut the console stands at the new boot.
    """

    def __init__(
        self, board: Target, *, timeout: float = 30, **options: Unpack[TriggerOptions]
    ) -> None:
        for name in options.keys() - TriggerOptions.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {name!r}")
        self.timeout = timeout
        self.shot: Shot | None = None
        """The last firing."""
        self._round, self._rail_timeout = 0, board.power.timeout
        power, parents = board.power, [options["proxy"]._handle] if "proxy" in options else []
        with power._handle as rail, board.console._handle as console:
            made = _hil.hil_trigger_new(rail, console)
            parents += [power._handle, board.console._handle]
            self._handle = Handle(made, _hil.hil_trigger_free, *parents)
        with self._handle as trigger:
            _set_event(trigger, options)
            _hil.hil_trigger_set_delay(trigger, *_range(options.get("delay", 0.0)))
            _hil.hil_trigger_set_seed(trigger, choose_seed(options.get("seed")))
            seconds = options.get("seconds")
            if "volts" in options:
                _hil.hil_trigger_set_dip(trigger, options["volts"], seconds or 0.1)
            else:
                _hil.hil_trigger_set_cut(trigger, seconds or power._off_time or 0, power._banner)

    def __enter__(self) -> Trigger:
        self.arm()
        return self

    def __exit__(self, kind: object, raised: BaseException | None, *rest: object) -> None:
        if raised is None:
            self.wait()
        elif not self._handle.closed and (failure := self._explain(raised)) is not raised:
            raise failure from raised

    def _explain(self, raised: BaseException) -> BaseException:
        """Disarms it. A board that has no power is silent; any other failure stands."""
        try:
            self.disarm()
        except Error as failure:
            if getattr(raised, "code", None) == "timeout":
                return failure
            vars(raised).setdefault("__notes__", []).append(f"the trigger failed too: {failure}")
        return raised

    def arm(self, round: int | None = None) -> None:
        """Each round has offsets of its own. By default it is the next, from 1."""
        self._round, self.shot = self._round + 1 if round is None else round, None
        with self._handle as trigger, Wait(self._rail_timeout, self._handle) as deadline:
            _hil.hil_trigger_arm(trigger, self._round, deadline)

    def wait(self) -> Shot:
        """Waits until it has fired and the power is back."""
        with self._handle as trigger, Wait(self.timeout, self._handle) as deadline:
            _hil.hil_trigger_wait(trigger, deadline)
        return self._note()

    def _note(self) -> Shot:
        with self._handle as trigger:
            self.shot = from_record(Shot, _hil.hil_trigger_get_shot(trigger))
        return self.shot

    def disarm(self) -> None:
        """Cuts a firing short and brings the power back. Raises the firing's own failure."""
        with self._handle as trigger, Wait(math.inf, self._handle) as deadline:
            _hil.hil_trigger_disarm(trigger, deadline)

    def close(self) -> None:
        self._handle.close()

    def repeat(
        self,
        check: Callable[[], object],
        count: int,
        *,
        start: Callable[[], object] | None = None,
        first: int = 1,
    ) -> list[Shot]:
        """As `power_cuts`."""
        if count < 1 or not 0 <= first < 2**32 - count:
            raise UsageError("a loop has 1 round or more, numbered from 0 or more")
        shots: list[Shot] = []
        raised: list[Exception] = []

        def step(call: Callable[[], object], is_check: bool) -> Callable[[], None]:
            def run() -> None:
                try:
                    shots.extend([self._note()] if is_check else [])
                    answer = call()
                    if is_check and answer is not None and not answer:
                        raise FirmwareError(f"the check returned {answer!r}")
                except Exception as error:
                    raised.append(error)
                    raise

            return run

        steps = step(start, False) if start else None, step(check, True)
        with self._handle as trigger:
            try:
                with Wait(math.inf, self._handle) as deadline:
                    _hil.trigger_repeat(trigger, first, count, self.timeout, *steps, deadline)
            except Exception as error:
                replay = _hil.hil_trigger_to_text(trigger)
                failure = _told(self._explain(error), replay) if raised else error
                if isinstance(failure, Error):
                    failure.result = self._note()
                if failure is error:
                    raise
                raise failure from error
            except BaseException as error:  # such as pytest.fail()'s, which must keep its type
                vars(error).setdefault("__notes__", []).append(_hil.hil_trigger_to_text(trigger))
                raise
        return shots


def _told(error: BaseException, replay: str) -> Error:
    """A failure of the caller's own step, with what replays it."""
    if isinstance(error, Error):
        error.args = (f"{replay}: {error.args[0] if error.args else ''}",)
        return error
    if isinstance(error, AssertionError):
        return FirmwareError(f"{replay}: {str(error) or 'an assertion failed'}")
    return Error(f"{replay}: {type(error).__name__}: {error}")


def power_cuts(
    board: Target,
    check: Callable[[], object],
    *,
    cuts: int = 100,
    start: Callable[[], object] | None = None,
    first: int = 1,
    timeout: float = 30,
    **options: Unpack[TriggerOptions],
) -> list[Shot]:
    """Cuts the power `cuts` times, and calls `check` with the console at each new boot.

    `start` sets the board writing once each round is armed. `check` fails by raising or by
    returning a false value other than None. The failure says which seed and round replay it, and
    its `result` is the Shot. With `until`, a cut that missed the write is checked but not counted.
    """
    with contextlib.closing(Trigger(board, timeout=timeout, **options)) as trigger:
        return trigger.repeat(check, cuts, start=start, first=first)
