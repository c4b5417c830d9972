"""The main job: flash a board, watch it boot on the same open port, and give a verdict.

result = hil.flash("/dev/ttyUSB0", "build", until="Hello world!")
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._job import BootReport, FlashResult, Job, JobOptions, Target
from ._lease import surrounding_evidence
from ._link import Link, StrPath
from .errors import Error
from .esp import FlashJob, Images
from .evidence import Evidence

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["BootReport", "FlashResult", "JobOptions", "flash", "flash_many"]


def flash(
    port: StrPath,
    images: Images | FlashJob,
    *,
    console_baud: int = 115200,
    log: StrPath | None = None,
    wait: float = 0,
    **options: Unpack[JobOptions],
) -> FlashResult:
    """Writes the sectors that differ, verifies every byte, restarts the board and checks its boot.

    `log` gets the port's raw bytes, and `wait` is how long to queue for a port that another job
    holds. A failure raises `hil.Error` by its blame.
    """
    job = Job(images, options)
    link = Link(port, baud=console_baud, log=log, wait=wait)
    with link.concluding():
        return job.run_one(Target(os.fspath(port), link))


def flash_many(
    ports: Iterable[StrPath],
    images: Images | FlashJob,
    *,
    console_baud: int = 115200,
    wait: float = 0,
    **options: Unpack[JobOptions],
) -> list[FlashResult]:
    """As `flash`, on several boards at once, compressing once.

    One board's failure does not stop the others. At the end the gravest is raised, with the list
    of every board's result as its `result`.
    """
    job = Job(images, options)
    with contextlib.ExitStack() as links:
        if not surrounding_evidence():
            links.enter_context(Evidence())

        def attach(port: StrPath) -> Link | Error:
            try:
                return links.enter_context(
                    contextlib.closing(
                        Link(port, baud=console_baud, wait=wait, board=os.fspath(port))
                    )
                )
            except Error as error:
                return error

        return job.run([Target(os.fspath(port), attach(port)) for port in ports])
