"""What evidence costs a job, and how long a report takes.

Recording is timed from C and from Python; a run is its opening, verdict and closing. The peer for
the source revision alone is `git rev-parse HEAD`.

Reports are whole `hil-rig report` processes, with the run in the page cache. Each run is all of one
sort, at 100 MB and at 1 GB: console lines with a time for each millisecond at 921600 baud, Modbus
events, or samples. It has a failure in its middle. The floor is `wc -l` on the same files.
"""

import array
import json
import shutil
import struct
import subprocess

import hil
from common import PROGRAMS, ROOT, duration, median_seconds, process_cost, table

BLOCK = 10_000


def recording():
    def one_run():
        with hil.Evidence():
            pass

    in_c = map(float, process_cost(PROGRAMS / "evidence").stdout.split())
    with hil.Evidence() as evidence, evidence.series("heap") as series:
        calls = (one_run, lambda: evidence.add("note", "the broker is back"), lambda: series.add(1))
        in_python = [median_seconds(call, 300) for call in calls]
    git = median_seconds(
        lambda: subprocess.run(["git", "rev-parse", "HEAD"], cwd=ROOT, capture_output=True), 20
    )
    names, peers = ("A run", "An event", "A sample"), (f"git rev-parse: {duration(git)}", "", "")
    rows = zip(names, map(duration, in_c), map(duration, in_python), peers, strict=True)
    table("Recording", ["", "C", "Python", "Peer"], rows)


def append(folder, t, kind, **members):
    event = {"t": t, "by": 1, "kind": kind, **members}
    with (folder / "events.jsonl").open("a") as journal:
        journal.write(json.dumps(event, separators=(",", ":")) + "\n")


def console(folder, size):
    line = b"\x1b[0;32mI (123456) sensor: t=21.5 rh=40.2 heap=182400 rssi=-61 queue=3"
    line += b" state=idle ok\x1b[0m\r\n"
    append(folder, 0, "capture", text="usb:1-2", data={"file": "a.log"})
    count = size // (len(line) + 16)
    with (folder / "a.log").open("wb") as log, (folder / "a.log.times").open("wb") as times:
        for first in range(0, count, BLOCK):
            log.write(line * BLOCK)
            index = array.array("q", bytes(16 * BLOCK))
            lines = range(first, first + BLOCK)
            index[::2] = array.array("q", (i * len(line) for i in lines))
            index[1::2] = array.array("q", (i * 1_000_000 for i in lines))
            times.write(index)
    append(folder, count / 2000, "fault", blame="firmware", text="panic")


def modbus(folder, size):
    line = (
        '{"t":%d.000000,"by":1,"kind":"modbus","text":"request to 1: read 2 registers at 0",'
        '"data":{"bytes":"010300000002c40b"}}\n'
    )
    blocks = size // (len(line) * BLOCK)
    for block in range(blocks):
        with (folder / "events.jsonl").open("a") as journal:
            journal.write(line % block * BLOCK)
        if block == blocks // 2:
            append(folder, block, "modbus", blame="firmware", text="bad CRC")


def samples(folder, size):
    append(folder, 0, "series", text="current", data={"file": "a.series", "unit": "A"})
    with (folder / "a.series").open("wb") as series:
        for block in range(size // (16 * BLOCK)):
            series.write((struct.pack("<dd", block, 0.04) + struct.pack("<dd", block, 0.3)) * 5000)


def reports():
    rows = []
    for fill in (console, modbus, samples):
        for size, name in ((10**8, "100 MB"), (10**9, "1 GB")):
            with hil.Evidence() as evidence:
                fill(evidence.path, size)
            floor = process_cost("wc", "-l", *evidence.path.iterdir())
            cost = process_cost("hil-rig", "report", evidence.path)
            page = (evidence.path / "report.html").stat().st_size
            shutil.rmtree(evidence.path)
            sizes = (f"{number / 1e6:.2f} MB" for number in (cost.memory, page))
            rows.append(
                [fill.__name__, name, duration(cost.seconds), *sizes, duration(floor.seconds)]
            )
    table("hil-rig report", ["Run", "Size", "Time", "Peak memory", "Page", "wc -l"], rows)


recording()
reports()
