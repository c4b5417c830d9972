"""What a scope captured."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import Error
from ._record import Floats, Record, Recorded


@dataclass(frozen=True, eq=False)
class Waveform:
    """One channel. Times are seconds from the trigger."""

    channel: int
    codes: NDArray[np.uint8] = field(repr=False)
    """As the scope's converter gave them: volts = codes * gain + offset."""
    gain: float
    offset: float
    start: float
    interval: float

    @property
    def times(self) -> Floats:
        return self._part(0, len(self.codes))[0]

    @property
    def volts(self) -> Floats:
        """Each sample, including any that were off the screen and so are too small."""
        return self.codes * self.gain + self.offset

    def _part(self, first: int, count: int) -> tuple[Floats, Floats]:
        volts = self.codes[first : first + count] * self.gain + self.offset
        return self.start + (first + np.arange(len(volts))) * self.interval, volts

    @property
    def least(self) -> float:
        """The lowest voltage. Raises Error if the trace left the converter's range there."""
        return self._unclipped(int(self.codes.min()), "below")

    @property
    def most(self) -> float:
        """The highest voltage. Raises Error if the trace left the converter's range there."""
        return self._unclipped(int(self.codes.max()), "above")

    def _unclipped(self, code: int, side: str) -> float:
        volts = code * self.gain + self.offset
        if not 1 < code < 255:  # Keysight keeps 0 for a hole, and 1 for clipped low
            raise Error(
                f"channel {self.channel} is clipped: it went {side} {volts:.4g} V; "
                "widen its range of volts to see how far"
            )
        return volts


class Shot(Recorded):
    """The channels of one trigger: `shot[1]` is the first."""

    def __init__(
        self, waveforms: list[Waveform], settings: dict[str, Any], record: Record, at: float
    ) -> None:
        self._record = record
        self.waveforms = {one.channel: one for one in waveforms}
        self.settings = settings
        """`identity`, what was `requested`, and what was `read_back` from the scope."""
        self.path = record.new_file(".npz")
        """The raw codes with their scales, for numpy.load()."""
        arrays: dict[str, Any] = {"format": 1}
        for one in waveforms:
            arrays[f"codes{one.channel}"] = one.codes
            arrays[f"scale{one.channel}"] = [one.gain, one.offset, one.start, one.interval]
            for first in range(0, len(one.codes), 1 << 18):
                record.plot(f"channel {one.channel}", "V", *one._part(first, 1 << 18))
        np.savez(self.path, **arrays)
        record.attach(self.path, settings)
        record.place(0, at)

    def __getitem__(self, channel: int) -> Waveform:
        return self.waveforms[channel]
