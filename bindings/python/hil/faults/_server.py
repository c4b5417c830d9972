"""A web server for one image at a time, on the standard library's."""

from __future__ import annotations

import contextlib
import http.server
import socket
import ssl
import threading

from .._files import FilePath
from ..errors import UsageError

_PATIENCE = 600


class _Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = _PATIENCE
    server: _Server

    def do_HEAD(self) -> None:
        self._announce(self.server.owner.image)

    def do_GET(self) -> None:
        image = self.server.owner.image
        self.server.owner.asked.set()
        self._announce(image)
        self.wfile.write(image)
        # The board hangs up first, so that the proxy sees when it has finished.
        self.rfile.read(1)

    def _announce(self, image: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "application/octet-stream")
        self.send_header("Content-Length", str(len(image)))
        self.send_header("Connection", "close")
        self.end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        """The proxy has the record."""


class _Server(http.server.ThreadingHTTPServer):
    owner: ImageServer
    tls: ssl.SSLContext | None

    def finish_request(self, request: socket.socket, address: tuple[str, int]) -> None:  # type: ignore[override]
        request.settimeout(_PATIENCE)
        with contextlib.suppress(OSError):  # a board that loses power drops its download
            try:
                request = self.tls.wrap_socket(request, server_side=True) if self.tls else request
            except ssl.SSLError as error:
                self.owner.tls_failure = error.reason or str(error)
                raise
            with request:
                super().finish_request(request, address)


def _tls(certificate: FilePath, key: FilePath | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise UsageError(
            f"cannot serve HTTPS with {certificate} and {key or 'the key in it'}: {error}; "
            "both must be PEM, and the key must be the certificate's and have no password"
        ) from None
    return context


class ImageServer:
    """Answers every path with `image`, on loopback. With a `certificate` it speaks HTTPS.

    Put a `hil.net.Proxy` before its `address` for a board to reach it.
    """

    def __init__(
        self,
        image: bytes = b"",
        *,
        certificate: FilePath | None = None,
        key: FilePath | None = None,
    ) -> None:
        if key and not certificate:
            raise UsageError("HTTPS needs the key's certificate too")
        tls = _tls(certificate, key) if certificate else None
        self.image = image
        self.asked = threading.Event()
        """Set by each GET."""
        self.tls_failure: str | None = None
        """Why the last handshake that failed did so."""
        self.scheme = "https" if tls else "http"
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.owner, self._server.tls = self, tls
        self.address = f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def __enter__(self) -> ImageServer:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
