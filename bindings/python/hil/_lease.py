"""A lease in C, which closes what was opened under it when it reaches its limit."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Iterable
from typing import Any

from . import _hil
from ._handle import Handle, Wait, log


def acquire(
    *,
    rig: Handle | None = None,
    selectors: Iterable[str] = (),
    ports: Iterable[str | os.PathLike[str]] = (),
    wait: float = 0,
    label: str | None = None,
    limit: float | None = None,
    even_offline: bool = False,
) -> Handle:
    """Leases boards of `rig` and bare ports, all or none."""
    parents = [rig] if rig else []
    with Handle(_hil.hil_claim_new(), _hil.hil_claim_free, *parents) as claim:
        if rig:
            with rig as pointer:
                for selector in selectors:
                    _hil.hil_claim_add(claim, pointer, selector)
        for port in ports:
            _hil.hil_claim_add_port(claim, port)
        _hil.hil_claim_set_label(claim, label or _program())
        _hil.hil_claim_set_log(claim, log)
        _hil.hil_claim_set_even_offline(claim, even_offline)
        if limit is not None:
            _hil.hil_claim_set_limit(claim, limit)
        with Wait(wait, *parents) as deadline:
            return _with_backstop(_hil.hil_lease_acquire(claim, deadline), parents)


def _program() -> str:
    script = sys.argv[0] if sys.argv else ""
    return "python" if script in ("", "-", "-c") else script.rpartition("/")[2]


def _with_backstop(pointer: Any, parents: list[Handle]) -> Handle:
    released = threading.Event()

    def free(pointer: Any) -> None:
        _hil.hil_lease_release(pointer)
        released.set()

    expiry = _hil.hil_lease_expiry(pointer)
    lease = Handle(pointer, free, *parents)
    # Not the Handle, which must stay collectable.
    target = lease._object

    def backstop() -> None:
        if not released.wait(expiry - time.monotonic()):
            target.close(children=True)

    threading.Thread(target=backstop, name="hil-backstop", daemon=True).start()
    return lease
