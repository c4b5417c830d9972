"""The TCP fault proxy beside socat and a plain asyncio proxy, and how exact its faults are.

This process is both the client and the server, on loopback, so the "none" row is the floor. The
proxy's thread is the same C code under Python and in hil-net. socat runs with nodelay, with its
default buffer and with one as large as ours. A mark's delay runs from just before the server sends
byte N to when a thread that waits on the mark's descriptor is running, so it includes the hop into
the proxy and Python's own return from select().
"""

import contextlib
import select
import socket
import statistics
import subprocess
import sys
import threading
import time

from common import duration, median_seconds, table
from hil import net
from support.tools import Server

MIB = 1 << 20
ASYNCIO = """
import asyncio, sys
async def pipe(source, sink):
    try:
        while data := await source.read(1 << 18):
            sink.write(data)
            await sink.drain()
    except OSError:
        pass
    sink.close()
async def serve(reader, writer):
    up = await asyncio.open_connection("127.0.0.1", int(sys.argv[2]))
    await asyncio.gather(pipe(reader, up[1]), pipe(up[0], writer))
async def main():
    await (await asyncio.start_server(serve, "127.0.0.1", int(sys.argv[1]))).serve_forever()
asyncio.run(main())
"""


@contextlib.contextmanager
def pair(listener, port):
    with socket.create_connection(("127.0.0.1", port)) as client, listener.accept()[0] as server:
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield client, server


def round_trip(client, server):
    client.send(b"x")
    server.send(server.recv(1))
    client.recv(1)


def download(client, server, size):
    block = bytes(min(size, MIB))
    sender = threading.Thread(target=lambda: [server.sendall(block) for _ in range(0, size, MIB)])
    sender.start()
    buffer = bytearray(MIB)
    while size:
        size -= client.recv_into(buffer)
    sender.join()


@contextlib.contextmanager
def peer(listener, command):
    """Runs `command(port, server_port)`, and gives the port once it forwards."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        with subprocess.Popen(command(port, listener.getsockname()[1])) as process:
            try:
                while process.poll() is None:
                    with contextlib.suppress(ConnectionRefusedError), pair(listener, port):
                        break
                    time.sleep(0.001)
                yield port
            finally:
                process.terminate()


def socat(*options):
    return lambda port, server: [
        "socat",
        *options,
        f"TCP-LISTEN:{port},bind=127.0.0.1,reuseaddr,fork,nodelay",
        f"TCP:127.0.0.1:{server},nodelay",
    ]


def forwarding(listener, address):
    @contextlib.contextmanager
    def in_python():
        with net.Proxy(address) as proxy:
            yield proxy.port

    @contextlib.contextmanager
    def in_tool():
        with Server("hil-net", "proxy", address, "--json", "--quiet") as tool:
            yield tool.data["port"]

    def call(port):
        with pair(listener, port) as ends:
            round_trip(*ends)

    def plain_python(*ports):
        return [sys.executable, "-c", ASYNCIO, *map(str, ports)]

    def row(name, proxy):
        began = time.perf_counter()
        with proxy as port:
            start = time.perf_counter() - began
            with pair(listener, port) as ends:
                trip = median_seconds(lambda: round_trip(*ends), 3000)
                small = median_seconds(lambda: download(*ends, MIB), 51)
                large = median_seconds(lambda: download(*ends, 512 * MIB), 3)
            connection = median_seconds(lambda: call(port), 300)
        return [name, *map(duration, (start, connection, trip, small, large))]

    proxies = {
        "none": contextlib.nullcontext(listener.getsockname()[1]),
        "hil.net.Proxy": in_python(),
        "hil-net proxy": in_tool(),
        "socat": peer(listener, socat()),
        "socat -b 262144": peer(listener, socat("-b", "262144")),
        "asyncio": peer(listener, plain_python),
    }
    header = ["Proxy", "Start", "New connection", "Round trip", "1 MiB", "512 MiB"]
    table("Forwarding", header, [row(*item) for item in proxies.items()])


def spread(name, values):
    cuts = statistics.quantiles(values, n=100, method="inclusive")
    return [name, *map(duration, (cuts[49], cuts[98], max(values)))]


def mark_delays(proxy, client, server):
    for count in range(1, 2001):
        with proxy.mark(count, hold=True) as mark:
            fd = mark.fileno()
            time.sleep(0.001)
            began = time.monotonic()
            server.send(b"x")
            select.select([fd], [], [])
            yield time.monotonic() - began
        client.recv(1)


def latency_errors(proxy, client, server):
    with proxy.fault("latency=5ms"):
        for _ in range(300):
            began = time.monotonic()
            server.send(b"x")
            client.recv(1)
            yield time.monotonic() - began - 0.005


def exactness(listener, address):
    with net.Proxy(address) as proxy, pair(listener, proxy.port) as ends:
        rows = [spread("byte N to a waiting trigger", list(mark_delays(proxy, *ends)))]
        rows.append(spread("latency=5ms: the excess", list(latency_errors(proxy, *ends))))
        table("Timing", ["", "Median", "99th percentile", "Worst"], rows)
        rows = []
        for rate in (1000, 100_000, 10 * MIB):
            with proxy.fault(f"bandwidth={rate}"):
                seconds = median_seconds(lambda rate=rate: download(*ends, rate), 1)
            rows.append([rate, f"{rate / seconds:.0f}"])
        table("Bandwidth, in bytes a second", ["Asked", "Measured"], rows)


def main():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        forwarding(listener, address)
        exactness(listener, address)
    sweep = duration(median_seconds(net.sweep, 1000))
    table("Cost to each claim", ["", "Time"], [["a sweep that finds nothing", sweep]])


if __name__ == "__main__":
    main()
