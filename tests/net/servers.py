"""Servers to put behind the proxy, on loopback."""

import contextlib
import random
import socket
import socketserver
import ssl
import threading

BODY = random.Random(1).randbytes(3_000_000)
HEADER = b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n" % len(BODY)


class Echo(socketserver.BaseRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError):
            while data := self.request.recv(65536):
                self.request.sendall(data)


class Sink(socketserver.BaseRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError):
            while self.request.recv(65536):
                pass


class Download(socketserver.BaseRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError), self.server.wrap(self.request) as link:
            link.recv(65536)
            link.sendall(HEADER + BODY)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 1024

    def __init__(self, handler, pem=None):
        super().__init__(("127.0.0.1", 0), handler)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.pem = pem
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def wrap(self, link):
        if not self.pem:
            return link
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.pem)
        return context.wrap_socket(link, server_side=True)

    def server_close(self):
        self.shutdown()
        super().server_close()


def connect(proxy):
    return socket.create_connection((proxy.host, proxy.port), timeout=60)
