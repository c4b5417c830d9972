"""A UART's baud rate and framing."""

from __future__ import annotations

import re

from ..errors import UsageError


class Framing:
    def __init__(self, baud: int, framing: str) -> None:
        found = re.fullmatch(r"([5-9])([NEO])(1|1\.5|2)", framing.upper())
        if not found or not baud > 0:
            raise UsageError(f"{baud} baud {framing!r} is not a line setting such as 9600, '8E1'")
        self._baud = int(baud)
        self._data_bits = int(found[1])
        self._parity = {"N": "none", "E": "even", "O": "odd"}[found[2]]
        self.bit = 1 / baud
        self.character = (1 + self._data_bits + (found[2] != "N") + float(found[3])) / baud

    def require_rate(self, rate: int, per_bit: int) -> None:
        if rate < per_bit * self._baud:
            raise UsageError(
                f"{rate} samples a second are too few for {self._baud} baud; "
                f"capture at {per_bit * self._baud} or more"
            )

    def decoder_options(self, rate: int) -> dict[str, object]:
        """sigrok's decoder reads one stop bit, and takes a second for silence."""
        self.require_rate(rate, 4)
        return {"baudrate": self._baud, "data_bits": self._data_bits, "parity": self._parity}
