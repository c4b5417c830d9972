"""repeat.py COUNT RIG BUILD: claims, flashes, boots and releases, and prints what it then holds."""

import ctypes
import gc
import os
import sys

import hil

IN_USE, MAPPED = 7, 4


class Heap(ctypes.Structure):
    _fields_ = (("sizes", ctypes.c_size_t * 10),)


def main(count, rig, build):
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Heap
    for _ in range(int(count)):
        with hil.Rig(rig).claim("sim", prepare=False) as board:
            board.flash(build, until="ready", settle=0, write_all=True)
            board.console.expect("ready")
        # These must not wait for the collector.
        tasks = [len(os.listdir(f"/proc/self/{name}")) for name in ("fd", "task")]  # noqa: PTH208
        gc.collect()
        sizes = mallinfo().sizes
        print(*tasks, len(gc.get_objects()), sizes[IN_USE] + sizes[MAPPED])


if __name__ == "__main__":
    main(*sys.argv[1:])
