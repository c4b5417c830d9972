"""Fault injection: how late triggers fire, and what loops and damage cost.

A trigger's lateness is its own record: from the moment at which the reader thread or the proxy had
the event (or the seeded offset was over) to the moment at which the command is handed to the rail.
The same job done by hand is a console wait and then rail.off() in Python, on the same clock. The
power-cut loop is a user's whole test on the instant simulator: every cut is proven by a power-on
boot, and the two keys are compared after it. Damage is timed on the paced simulator beside esptool
reading the partition and writing it back. Most of the OTA matrix is its watch of 1 s after each bad
image.
"""

import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

import hil
from common import duration, median_seconds, process_cost, ratio, table
from hil import faults
from support import boards, peers

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/faults"))
import firmware

QUICK = {"seconds": 0.001}


@contextlib.contextmanager
def running(folder, script, *options):
    build = boards.make_build(tempfile.mkdtemp(dir=folder), *options, script=script)
    with boards.Sim(build / "flash", "--build", build) as sim, hil.Rig(sim.rig).claim() as board:
        board.reset()
        yield board


def spread(name, late):
    late = sorted(late)
    figures = statistics.median(late), late[int(len(late) * 0.99)], late[-1]
    return name, *map(duration, figures), f"{sum(one <= 1e-3 for one in late)} of {len(late)}"


def by_hand(board):
    board.console.write("x\n")
    seen = board.console.time_of(board.console.expect_exact("got").end - 1)
    board.power.off()
    late = board.power.changed_at - seen
    board.power.on()
    board.console.expect("up")
    return late


def triggers(folder, rounds=500):
    def fire(name, start, ready="up", **options):
        board.console.seek("boot")
        shots = faults.power_cuts(
            board, lambda: board.console.expect(ready), start=start, cuts=rounds, **options
        )
        return spread(name, [shot.late for shot in shots])

    def poke():
        board.console.write("x\n")

    with running(folder, "print up\nread line\nprint got") as board:
        board.console.expect("up")
        yield fire("cut at a pattern", poke, on="got", **QUICK)
        yield fire("cut at a seeded offset", None, delay=(0.001, 0.003), **QUICK)
        with board.console.allowing("brownout"):
            yield fire("dip at a pattern", poke, on="got", volts=1, **QUICK)
        yield spread("cut at a pattern, by hand", [by_hand(board) for _ in range(rounds)])
    image = (boards.make_build(folder / "new") / "hello_world.bin").read_bytes()
    with (
        running(folder, firmware.updater(), "--ota") as board,
        faults.ImageServer(image) as server,
        hil.net.Proxy(server.address) as proxy,
    ):
        board.console.expect("ready")
        yield fire(
            "cut at a seeded byte",
            lambda: board.console.write(f"http://{proxy.address}/\n"),
            "ready",
            proxy=proxy,
            byte=(1, len(image)),
            **QUICK,
        )


def loops(folder):
    def check():
        a, b = board.console.expect(r"a=(\d*) b=(\d*);").groups()
        return a == b

    with running(folder, firmware.ATOMIC) as board:
        check()
        began = time.perf_counter()
        options = {"on": "writing", "delay": (0, 0.005), "cuts": 1000, **QUICK}
        faults.power_cuts(board, check, start=lambda: board.console.write("\n"), **options)
        yield "1,000 power cuts in NVS writes (goal: 60 s)", duration(time.perf_counter() - began)

    scripts = firmware.updater(), firmware.PANIC, firmware.SELF_TEST, firmware.HANG
    images = {
        name: boards.make_build(folder / name, "--size", "900K", "--version", "2", script=script)
        for name, script in zip(faults.OTA_CASES, scripts, strict=False)
    }
    options = {"ready": "ready", "rejected": "update failed", "off_time": 0.001, **images}
    with (
        running(folder, firmware.updater(), "--rollback") as board,
        faults.OtaMatrix(board, lambda url: board.console.write(f"{url}\n"), **options) as matrix,
    ):
        seconds = median_seconds(lambda: [matrix.run(case) for case in faults.OTA_CASES], 1)
        yield "the OTA matrix, with 900 KiB images", duration(seconds)


def damage(folder):
    for size in (0x10000, 0xE0000):
        build = boards.make_build(folder / f"app{size}", "--size", str(size))
        app = build / "hello_world.bin"
        with boards.Sim(build / "flash", "--build", build, paced=True) as sim:
            words = ("corrupt", "--partition", "factory", "--mode", "flip")
            ours = process_cost("hil-flash", "--port", sim.port, *words).seconds
            esptool = (*peers.ESPTOOL, "--port", sim.port, "--baud", "921600")
            theirs = process_cost(*esptool, "read-flash", "0x10000", size, app).seconds
            theirs += process_cost(*esptool, "write-flash", "--force", "0x10000", app).seconds
        yield f"{size >> 10} KiB", duration(ours), duration(theirs), ratio(theirs, ours)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        header = ["Trigger", "Median", "99th percentile", "Worst", "Within 1 ms"]
        table("How late a trigger fires", header, list(triggers(work)))
        table("On the instant simulator", ["Job", "Time"], list(loops(work)))
        table(
            "Flipping a bit of an app", ["App", "hil-flash", "esptool", "Ratio"], list(damage(work))
        )
