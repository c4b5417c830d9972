"""An open port and its stream, which the flasher and the console share."""

from __future__ import annotations

import os

from . import _hil
from ._handle import Handle, Wait

StrPath = str | os.PathLike[str]


class Link:
    """Closing it closes everything that was made with `stream` as a parent."""

    def __init__(
        self,
        port: StrPath,
        *,
        baud: int = 115200,
        log: StrPath | None = None,
        timeout: float = 10,
    ) -> None:
        with Handle(_hil.hil_port_config_new(), _hil.hil_port_config_free) as config:
            _hil.hil_port_config_set_baud(config, baud)
            with Wait(timeout) as deadline:
                self.port = Handle(_hil.hil_port_open(port, config, deadline), _hil.hil_port_close)
        try:
            self.stream = self._read(log)
        except BaseException:
            self.port.close()
            raise

    def _read(self, log: StrPath | None) -> Handle:
        options = Handle(_hil.hil_stream_config_new(), _hil.hil_stream_config_free)
        with options as config, self.port as port:
            _hil.hil_stream_config_set_spool(config, log)
            return Handle(_hil.hil_stream_open(port, config), _hil.hil_stream_close, self.port)

    def close(self) -> None:
        self.port.close()
