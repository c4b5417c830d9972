"""Claims, hand-overs and rig files, beside the lock files that they replace.

A free claim is timed from the call to the grant. A hand-over is timed from just before the holder,
another process, releases its board or kills itself, to the grant in a waiter that was asleep.
Boards are USB ports in a made-up sysfs. The peers are filelock with its defaults, flock(1) and
PyYAML; none of them queues fairly or knows which names are one port. Goals: 5 ms to claim, 10 ms
to hand over.
"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import filelock
import yaml

import hil
from common import PROGRAMS, duration, median_seconds, process_cost, ratio, table
from support.fake_tree import FakeTree

HOLDER = """
import sys, time, filelock, hil
rig, lock = hil.Rig(sys.argv[2]), filelock.FileLock(sys.argv[2] + ".lock")
for number, _ in enumerate(sys.stdin):
    with rig.claim("b0") if sys.argv[1] == "hil" else lock:
        print(flush=True)
        time.sleep(0.01 + number * 0.007 % 0.05)
        released = time.monotonic()
    print(released, flush=True)
"""


def write_rig(folder, count):
    path = folder / f"{count}.yaml"
    lines = (
        f"  b{i}: {{chip: esp32c3, port: 'usb:1-1.{i // 7 + 1}.{i % 7 + 1}'}}" for i in range(count)
    )
    path.write_text("\n".join(["version: 1", "boards:", *lines]))
    return path


def claims(take):
    times = []
    for _ in range(200):
        began = time.perf_counter()
        with take():
            times.append(time.perf_counter() - began)
    return times


def hand_overs(kind, path, take):
    times = []
    command = [sys.executable, "-c", HOLDER, kind, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        for _ in range(50):
            os.write(holder.stdin.fileno(), b"\n")
            holder.stdout.readline()
            with take():
                granted = time.monotonic()
            times.append(granted - float(holder.stdout.readline()))
    return times


def row(name, times):
    slowest = statistics.quantiles(times, n=100, method="inclusive")[98]
    return name, duration(statistics.median(times)), duration(slowest)


def leases(small, large):
    def in_c(path, selector):
        lines = process_cost(PROGRAMS / "rig_lease", path, selector).stdout.splitlines()
        return [[float(word) for word in line.split()] for line in lines]

    rig, farm, lock = hil.Rig(small), hil.Rig(large), filelock.FileLock(f"{small}.lock")
    free, released, killed = in_c(small, "b0")
    rows = [
        row("Free board, C", free),
        row("Free board, Python", claims(lambda: rig.claim("b0"))),
        row("Any of 49 free boards, Python", claims(lambda: farm.claim(chip="esp32c3"))),
    ]
    with contextlib.ExitStack() as held:
        for number in range(48):
            held.enter_context(farm.claim(f"b{number}"))
        rows.append(row("The last free one of 49, C", in_c(large, "chip=esp32c3")[0]))
    rows += [
        row("Free lock, filelock", claims(lambda: lock)),
        row("Hand-over, C", released),
        row("Hand-over after SIGKILL, C", killed),
        row("Hand-over, Python", hand_overs("hil", small, lambda: rig.claim("b0", wait=10))),
        row("Hand-over, filelock", hand_overs("filelock", small, lambda: lock)),
    ]
    table("Leases", ["Step", "Median", "99th percentile"], rows)


def whole_jobs(small, huge):
    def command(*words):
        return median_seconds(lambda: subprocess.run(words, check=True), 50)

    pairs = [
        (
            "`hil-rig run -- true`; `flock FILE true`",
            command("hil-rig", "run", "--rig", small, "--board", "b0", "--", "true"),
            command("flock", f"{small}.lock", "true"),
        )
    ]
    for name, path in (("4", small), ("1,000", huge)):
        ours = median_seconds(lambda path=path: hil.Rig(path), 9)
        theirs = median_seconds(lambda path=path: yaml.safe_load(path.read_text()), 9)
        pairs.append((f"`hil.Rig`; `yaml.safe_load`, {name} boards", ours, theirs))
    rows = [(name, duration(a), duration(b), ratio(b, a)) for name, a, b in pairs]
    table("Commands and rig files", ["Job", "libhil", "Peer", "Speed-up"], rows)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with contextlib.closing(FakeTree(folder / "root")) as tree:
            os.environ.update(tree.env)
            tree.add_hub("1-1", ports=7)
            for number in range(49):
                hub = f"1-1.{number // 7 + 1}"
                if number % 7 == 0:
                    tree.add_hub(hub, ports=7)
                tree.add_port(f"{hub}.{number % 7 + 1}", f"ttyUSB{number}", serial=f"S{number}")
            leases(write_rig(folder, 4), write_rig(folder, 49))
            whole_jobs(write_rig(folder, 4), write_rig(folder, 1000))


if __name__ == "__main__":
    main()
