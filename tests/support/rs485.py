"""Modbus frames built by pymodbus, a cable between two ptys, and pymodbus's server."""

import os
import select
import sys
import threading

from pymodbus.framer import FramerRTU

from .ptys import Pty

PYMODBUS_SERVER = """
import asyncio, sys
from pymodbus.server import ModbusSerialServer
from pymodbus.simulator import DataType, SimData, SimDevice

async def main():
    bits = [[SimData(0, values=[i % n == 0 for i in range(2000)], datatype=DataType.BITS)]
            for n in (2, 3)]
    registers = [[SimData(0, values=list(range(n, n + 200)), datatype=DataType.REGISTERS)]
                 for n in (1000, 2000)]
    device = SimDevice(1, (*bits, *registers))
    server = ModbusSerialServer(device, port=sys.argv[1], baudrate=115200)
    await server.serve_forever(background=True)
    print('{"data": {}}', flush=True)
    await asyncio.Event().wait()

asyncio.run(main())
"""


def pymodbus_server(port):
    """The command for device 1, whose holding register N is 1000 + N, and input 2000 + N."""
    return [sys.executable, "-c", PYMODBUS_SERVER, port]


def frame(text):
    """The bytes that `text` spells in hex, and their CRC."""
    data = bytes.fromhex(text)
    return data + FramerRTU.compute_CRC(data).to_bytes(2, "big")


class Cable:
    """Ports that each hear what the others send, and those in `echoing` themselves too."""

    def __init__(self, ends=2, echoing=()):
        self._ptys = [Pty() for _ in range(ends)]
        self.ports = [pty.path for pty in self._ptys]
        self._echoing = [self._ptys[index] for index in echoing]
        self._stop = os.eventfd(0)
        self._thread = threading.Thread(target=self._carry)
        self._thread.start()

    def _carry(self):
        by_fd = {pty.fd: pty for pty in self._ptys}
        while self._stop not in (ready := select.select([self._stop, *by_fd], [], [])[0]):
            for sender in map(by_fd.get, ready):
                data = os.read(sender.fd, 4096)
                if sender in self._echoing:
                    sender.write(data)
                for pty in self._ptys:
                    if pty is not sender:
                        pty.write(data)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        os.eventfd_write(self._stop, 1)
        self._thread.join()
        os.close(self._stop)
        for pty in self._ptys:
            pty.close()
