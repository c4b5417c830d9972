"""Reads the levels in a sigrok session file: a zip of `metadata` and pieces of packed samples."""

from __future__ import annotations

import configparser
import contextlib
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..errors import UsageError
from ._instrument import quantity

_PIECE = 1 << 20
Samples = NDArray[np.int64]


class Session:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._opened() as archive:
            metadata = configparser.ConfigParser(interpolation=None, strict=False)
            metadata.read_string(archive.read("metadata").decode())
            device = metadata["device 1"]
            self.rate = round(quantity(device["samplerate"], "Hz"))
            self._width = int(device["unitsize"])
            self.bits = {
                name: int(key[5:]) - 1 for key, name in device.items() if key.startswith("probe")
            }
            name = re.compile(re.escape(device["capturefile"]) + r"(-\d+)?")
            pieces = [one for one in archive.infolist() if name.fullmatch(one.filename)]
            self._pieces = sorted(pieces, key=lambda one: (len(one.filename), one.filename))
            self.samples = sum(one.file_size for one in pieces) // self._width
            if not self.samples or not all(0 <= b < 8 * self._width for b in self.bits.values()):
                raise ValueError("it lacks its channels' samples")

    @contextlib.contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        malformed = (zipfile.BadZipFile, zlib.error, configparser.Error, ValueError)
        try:
            with zipfile.ZipFile(self.path) as archive:
                yield archive
        except OSError as error:
            raise UsageError(f"{self.path}: {error.strerror}") from None
        except (*malformed, KeyError, EOFError, ZeroDivisionError) as error:
            raise UsageError(
                f"{self.path} is not a sigrok session with logic samples ({error}); "
                "save it as .sr in PulseView, or with `sigrok-cli -i FILE -I FORMAT -o NEW.sr`"
            ) from None

    def bit(self, channel: str) -> int:
        if channel not in self.bits:
            raise UsageError(f"{self.path} has no channel {channel!r}, but {', '.join(self.bits)}")
        return self.bits[channel]

    def changes(self, channels: Sequence[str]) -> Iterator[tuple[str, Samples, NDArray[np.bool_]]]:
        """Piece by piece: a channel, the samples at which it changed, and its levels from there.
        Sample 0 counts as a change."""
        bits = {channel: self.bit(channel) for channel in channels}
        last: dict[str, bool] = {}
        done = 0
        for piece in self._samples():
            for channel, bit in bits.items():
                levels = (piece[:, bit // 8] & (1 << bit % 8)) != 0
                before = last.get(channel, not levels[0])
                where = np.flatnonzero(np.diff(levels, prepend=before))
                last[channel] = bool(levels[-1])
                if len(where):
                    yield channel, where + done, levels[where]
            done += len(piece)

    def _samples(self) -> Iterator[NDArray[np.uint8]]:
        with self._opened() as archive:
            for one in self._pieces:
                with archive.open(one) as file:
                    while data := file.read(_PIECE * self._width):
                        yield np.frombuffer(data, np.uint8).reshape(-1, self._width)
