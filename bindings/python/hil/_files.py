"""What the modules that read files share."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterator
from typing import Any

from . import _hil

FilePath = str | os.PathLike[str]
Bytes = bytes | bytearray | memoryview


def read(source: FilePath | Bytes, parse: Any, load: Any, *arguments: object) -> Any:
    """Calls C's `parse` for bytes, or its `load` for a path."""
    is_path = isinstance(source, str | os.PathLike)
    return (load if is_path else parse)(source, *arguments)


def records(get: Callable[..., Any], *owner: object) -> Iterator[Any]:
    """What `get(*owner, index)` gives, up to the first NULL."""
    found = (get(*owner, index) for index in itertools.count())
    return itertools.takewhile(lambda record: record is not None, found)


def read_bytes(source: FilePath | Bytes) -> Bytes:
    """The bytes themselves, or those of a file that is to go into flash."""
    if isinstance(source, str | os.PathLike):
        return bytes(_hil.hil_file_read(source, _hil.HIL_FLASH_MAX))
    return source
