"""A logic analyser that sigrok drives."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from ..errors import Error, UsageError
from . import _sigrok
from ._capture import Capture
from ._instrument import Armed, Instrument, Use, coded, quantity

_SETTLE = 0.02
"""Drivers announce a capture just before they tell the device to begin it."""


class Analyser(Instrument):
    """`sigrok:DRIVER[:conn=...]`, with the options `rate`, `channels` ("D0=TX,D1=DE") and `config`
    (as `sigrok-cli -c` takes it). A board's is called "logic"."""

    _USUAL_NAME = "logic"
    _OPTIONS: ClassVar = {"sigrok": ("rate", "channels", "config")}

    def capture(self, seconds: float, *, trigger: str | None = None) -> Capture:
        """Captures signals that need no stimulus."""
        with self.arm(seconds, trigger=trigger) as armed:
            pass
        return armed.result

    @contextlib.contextmanager
    def arm(
        self, seconds: float | None = None, *, trigger: str | None = None
    ) -> Iterator[Armed[Capture]]:
        """Enters the block once the analyser is sampling, and captures all of the block.

        With `seconds` it captures that long instead, from a `trigger` such as "DE=r" if one is
        given. The capture goes into the evidence even if the block fails.
        """
        if seconds is not None:
            seconds = quantity(seconds, "s")
        elif trigger:
            raise UsageError(f"{self.name}: a capture with a trigger needs its length in seconds")
        requested = self._number("rate", "Hz")
        if not requested:
            raise UsageError(f"{self.name}: give it a `rate`, such as 4MHz")
        arguments = _sigrok.device(self._address, requested, self._options.get("config"))
        with self._use() as use:
            rate = _sigrok.sample_rate(use, arguments, self.timeout) or requested
            settings = {"uri": self.uri, **self._options, "requested_rate": requested}
            settings |= {"seconds": seconds, "trigger": trigger}
            path = use.record.new_file(".sr")
            arguments += self._capturing(path, seconds and math.ceil(seconds * rate), trigger)
            with _sigrok.running(use, arguments) as process:
                run = _Run(use, process, path, rate, settings, self.timeout)
                run.wait_until_armed()
                armed: Armed[Capture] = Armed(use.record)
                armed.marker(f"{self.name}: armed")
                try:
                    yield armed
                except Exception:
                    with contextlib.suppress(Error):  # the block's own failure is the verdict
                        run.complete(patient=False)
                    raise
                armed._result = run.complete(patient=True)

    def _capturing(self, path: Path, samples: float | None, trigger: str | None) -> list[str]:
        channels = self._options.get("channels")
        return [
            *(["-C", "".join(str(channels).split())] if channels else []),
            *(["-t", trigger] if trigger else []),
            *(["--samples", str(samples)] if samples else ["--continuous"]),
            *("-O", "srzip", "-o", str(path)),
        ]


class _Run:
    """One capture in progress."""

    def __init__(
        self,
        use: Use,
        process: _sigrok.Process,
        path: Path,
        rate: float,
        settings: dict[str, Any],
        timeout: float,
    ) -> None:
        self._use = use
        self._process = process
        self._path = path
        self._rate = rate
        self._settings = settings
        self._seconds: float | None = settings["seconds"]
        self._timeout = timeout

    def wait_until_armed(self) -> None:
        process = self._process
        process.wait_for(lambda: process.started, self._timeout, "it did not start")
        if self._seconds:  # one with a memory of its own says nothing more until it is full
            time.sleep(_SETTLE)
        else:
            process.wait_for(lambda: process.samples, self._timeout, "it sent no samples")

    def complete(self, *, patient: bool) -> Capture:
        process = self._process
        assert process.started
        seconds = self._seconds or time.monotonic() - process.started
        wanted = math.floor(seconds * self._rate)
        patience = self._timeout + seconds if patient else 0.5
        full = self._use.poll(lambda: process.ended or process.samples >= wanted, patience)
        trigger = self._settings["trigger"]
        if trigger and not process.samples and not (full and process.complained):
            message = f"{self._use.label}: the trigger {trigger} did not come"
            raise coded(Error(f"{message}; the signal or its probe is at fault"), "timeout")
        if patient and not full:
            raise process.failure("it stopped sending samples; check its cable", "timeout")
        process.finish(self._timeout)
        capture = self._keep()
        if capture.samples < wanted:
            raise process.failure(
                f"it captured only {capture.seconds:.6g} s of {seconds:.6g} s; lower `rate`, "
                "or give it a USB controller of its own"
            )
        return capture

    def _keep(self) -> Capture:
        process = self._process
        assert process.started
        try:
            capture = Capture._taken(self._path, self._use.record, self._settings)
        except UsageError as error:
            raise process.failure(f"it left no capture: {error}") from None
        sample, at = process.triggered or (0, process.started)
        capture.trigger = sample / capture.rate if process.triggered else None
        self._use.record.place(sample / capture.rate, at)
        return capture
