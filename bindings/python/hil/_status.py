"""Who holds what, since when, and who waits."""

from __future__ import annotations

import json
from dataclasses import dataclass

from . import _hil
from ._handle import Handle, Wait, from_record

PATIENCE = 10
"""Seconds to wait for the state folder's lock."""


@dataclass(frozen=True)
class Job:
    """A job that holds a lease or waits for one."""

    label: str
    user: str
    host: str
    pid: int
    holding: bool
    orphaned: bool
    """That process is gone, and its children keep the lease."""
    nested: bool
    """It was started under another lease."""
    since: float
    """As time.time() counts."""
    what: str


@dataclass(frozen=True)
class Offline:
    """Why a board is out of service, and who said so."""

    reason: str
    user: str
    host: str
    since: float
    by_check: bool
    """A health check did, so one that passes brings it back."""


@dataclass(frozen=True)
class BoardStatus:
    """One board's state: "free", "busy" or "offline"."""

    state: str
    holder: Job | None
    queue: list[Job]
    offline: Offline | None
    jobs: int
    """That have cleaned, checked or flashed it."""
    rig_errors: int
    """Those of them that met a rig error."""
    rig_error_rate: float
    erase_count: int


@dataclass(frozen=True)
class RigStatus:
    """A rig's boards by name, and every job on this host in order of arrival."""

    boards: dict[str, BoardStatus]
    jobs: list[Job]


def read_status(rig: Handle) -> RigStatus:
    """Looks at the state folder."""
    with rig as pointer, Wait(PATIENCE) as deadline:
        made = _hil.hil_rig_status_read(pointer, deadline)
        with Handle(made, _hil.hil_rig_status_free) as status:
            fields = json.loads(_hil.hil_rig_status_to_json(status))
    boards = {
        board["name"]: from_record(
            BoardStatus,
            board,
            holder=board["holder"] and from_record(Job, board["holder"]),
            queue=[from_record(Job, job) for job in board["queue"]],
            offline=board["offline"] and from_record(Offline, board["offline"]),
        )
        for board in fields["boards"]
    }
    return RigStatus(boards, [from_record(Job, job) for job in fields["jobs"]])
