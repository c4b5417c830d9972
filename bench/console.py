"""The console beside pytest-embedded and pexpect, over a pty to a C board that answers at once.

Every program is driven through the same three calls, writes a log file, and runs in a process of
its own. pexpect has its default settings; its Unity time is that of the least possible loop, one
send and one expect for each case. pytest-embedded runs under pytest with its `serial` service and
its own Unity runner. Both peers would need many minutes for 100 MB with a regex, so they get
smaller logs, and the ratio is of megabytes a second; pexpect's falls as the log grows. "pty alone"
reads and drops the bytes. The 3 Mbaud boards write 300 bytes each millisecond and lose what does
not fit.
"""

import contextlib
import json
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import PROGRAMS, duration, median_seconds, process_cost, ratio, table
from support.tools import Server

CASES = 100
END = r"end=(\d+)\r"


@contextlib.contextmanager
def board():
    with Server(PROGRAMS / "console_board") as server:
        yield server.data["port"]


def timed(call, count=1):
    started = time.perf_counter()
    for _ in range(count):
        call()
    return (time.perf_counter() - started) / count


def converse(send, expect, run_unity, trips):
    """The median time from a line to its match, of a round trip, and of a Unity case."""
    delays = []
    send("stamp 300\n")
    for _ in range(300):
        written = int(expect(r"at=(\d+) ns").group(1))
        delays.append((time.monotonic_ns() - written) / 1e9)

    def trip():
        send("ping 7\n")
        expect(r"pong (\d+)\r")

    trip_time = statistics.median(timed(trip, trips) for _ in range(5))
    return [statistics.median(delays), trip_time, run_unity()]


def flood(send, expect, megabytes, pattern=END):
    """Seconds for each megabyte."""
    return timed(lambda: (send(f"flood {megabytes}\n"), expect(pattern))) / megabytes


def with_hil(port, log, job):
    import hil

    with hil.Console(port, log=log, timeout=100) as console:
        if job != "converse":
            return flood(console.write, console.expect, int(job))

        def unity():
            return median_seconds(lambda: hil.Unity(console).run(settle=0), 9) / CASES

        return converse(console.write, console.expect, unity, 1000)


def with_pexpect(port, log, job):
    from pexpect.fdpexpect import fdspawn

    child = fdspawn(os.open(port, os.O_RDWR | os.O_NOCTTY), timeout=100)
    child.logfile = Path(log).open("wb")  # noqa: SIM115

    def expect(pattern):
        child.expect(pattern)
        return child.match

    def case():
        child.send("1\n")
        child.expect(r"(?s):(PASS|FAIL|IGNORE).*Enter next test")

    if job == "converse":
        return converse(child.send, expect, lambda: timed(case, 1000), 500)
    if job == "literal":
        return flood(child.send, child.expect_exact, 20, "end=")
    return flood(child.send, expect, int(job))


def with_nothing(port, _, job):
    file = os.open(port, os.O_RDWR | os.O_NOCTTY)

    def drop(_):
        while b"end=" not in os.read(file, 65536)[-16:]:
            pass

    return flood(lambda text: os.write(file, text.encode()), drop, int(job))


def test_with_pytest_embedded(dut):
    """pytest runs this."""
    from pytest_embedded_idf.unity_tester import IdfUnityDutMixin

    def send(text):
        dut.write(text.encode())

    def unity():
        dut.__class__ = type("UnityDut", (IdfUnityDutMixin, type(dut)), {})
        dut._test_menu, dut._ignore_first_ready_pattern = None, False
        dut._hard_reset_func = lambda: send("boot\n")
        send("boot\n")
        assert len(dut.test_menu) == CASES
        return timed(dut.run_all_single_board_cases) / CASES

    times = converse(send, dut.expect, unity, 6)
    Path(os.environ["BENCH_RESULT"]).write_text(json.dumps(times))


def measure(driver, job, folder):
    with board() as port:
        log = folder / f"{driver}-{job}.log"
        cost = process_cost(sys.executable, __file__, driver, port, log, job)
        log.unlink(missing_ok=True)
        return json.loads(cost.stdout), cost


def measure_pytest_embedded(folder):
    with board() as port:
        process_cost(
            *(sys.executable, "-m", "pytest", "-c", os.devnull, "-p", "no:cacheprovider", __file__),
            *("-p", "no:hil", "-p", "no:labgrid"),  # labgrid's `target` fixture skips the test
            *("--embedded-services", "serial", "--port", port, "--root-logdir", folder),
            env={**os.environ, "BENCH_RESULT": str(folder / "result")},
        )
    return json.loads((folder / "result").read_text())


def latency_table(folder):
    ours, pexpect = (measure(driver, "converse", folder)[0] for driver in ("hil", "pexpect"))
    embedded = measure_pytest_embedded(folder)
    rows = [
        [name, duration(a), duration(b), ratio(b, a), duration(c), ratio(c, a)]
        for name, a, b, c in zip(
            ("Line to match", "Round trip", "Unity case"), ours, pexpect, embedded, strict=True
        )
    ]
    with board() as port:
        in_c = float(process_cost(PROGRAMS / "console_wait", port).stdout)
        whole = (
            "hil-console",
            "--port",
            port,
            "--send",
            "ping 7",
            "--until",
            "pong",
            "--settle",
            0,
        )
        tool = median_seconds(lambda: process_cost(*whole))
    rows += [["Round trip from C", duration(in_c), *[""] * 4]]
    rows += [["hil-console: start, send, match", duration(tool), *[""] * 4]]
    header = ["From Python", "libhil", "pexpect", "Gain", "pytest-embedded", "Gain"]
    table("Waiting for a line", header, rows)


def flood_table(folder):
    runs = [
        ("libhil, regex, 10 MB", "hil", "10"),
        ("libhil, regex, 100 MB", "hil", "100"),
        ("pty alone, 100 MB", "nothing", "100"),
        ("pexpect, literal, 20 MB", "pexpect", "literal"),
        ("pexpect, regex, 5 MB", "pexpect", "5"),
    ]
    results = [measure(driver, job, folder) for _, driver, job in runs]
    with board() as port:
        wait = ("--send", "flood 100", "--regex", "--until", END, "--settle", 0, "--timeout", 100)
        cost = process_cost("hil-console", "-q", "--port", port, *wait)
    names = [name for name, *_ in runs] + ["hil-console, regex, 100 MB"]
    results.append((cost.seconds / 100, cost))
    rows = [
        [name, f"{1 / each:.1f}", ratio(each, results[1][0]), f"{cost.memory / 1e6:.1f} MB"]
        for name, (each, cost) in zip(names, results, strict=True)
    ]
    table("A long log, with a wait pending", ["", "MB/s", "libhil's gain", "Peak memory"], rows)


def scan_table(folder):
    lines = "".join(
        f"\x1b[0;32mI ({i * 37}) poll: unit {i % 9} reg {i * 13 % 512:#06x} = {i * 7919 % 4096}"
        "\x1b[0m\r\n"
        for i in range(200)
    )
    boot = (
        "ESP-ROM:esp32c3-api1-20210207\r\n"
        "rst:0xc (RTC_SW_CPU_RST),boot:0xc (SPI_FAST_FLASH_BOOT)\r\n"
        "load:0x3fcd5820,len:0x1714\r\nentry 0x403cc710\r\n"
        "I (9) boot: ESP-IDF 2nd stage bootloader\r\n"
        "I (30) boot: Loaded app from partition at offset 0x10000\r\n"
        "I (31) app_init: Project name:     gateway\r\n"
    )
    crash = (
        "Guru Meditation Error: Core  0 panic'ed (LoadProhibited). Exception was unhandled.\r\n"
        + "PC      : 0x400d5260  PS      : 0x00060130  A0      : 0x800d3171\r\n" * 6
        + "Backtrace: 0x400d525d:0x3ffb46b0 0x400d316e:0x3ffb46e0\r\nRebooting...\r\n"
    )
    logs = [
        ("Log lines", lines, 0),
        ("A boot every 200 lines", boot + lines, 0),
        ("A crash every 200 lines", boot + lines + crash, 1),
    ]
    rows, path = [], folder / "scan.log"
    for name, text, status in logs:
        path.write_bytes(text.encode() * (200_000_000 // len(text)))
        costs = [process_cost("hil-console", "scan", path, "--json", status=status) for _ in "abc"]
        speed = path.stat().st_size / 1e6 / statistics.median(cost.seconds for cost in costs)
        rows.append([name, f"{speed:.0f}", f"{costs[0].memory / 1e6:.1f} MB"])
    table("hil-console scan, 200 MB", ["", "MB/s", "Peak memory"], rows)


def ports_table(count=16, seconds=5):
    import hil

    def share(call):
        cpu, wall = time.process_time(), time.perf_counter()
        call()
        return f"{100 * (time.process_time() - cpu) / (time.perf_counter() - wall) / count:.3f}%"

    def paced(console):
        console.write(f"pace {seconds}\n")
        match = console.expect(END)
        return seconds * 300_000 + 2 - (match.start - match.origin)

    with contextlib.ExitStack() as stack, ThreadPoolExecutor(count) as pool:
        ports = [stack.enter_context(board()) for _ in range(count)]
        consoles = [stack.enter_context(hil.Console(port)) for port in ports]
        lost = []
        rows = [
            [
                "3 Mbaud, a regex pending",
                share(lambda: lost.extend(pool.map(paced, consoles))),
                sum(lost),
            ],
            ["Idle", share(lambda: time.sleep(2)), ""],
            [
                "Idle, a wait pending",
                share(lambda: list(pool.map(lambda c: c.settle(2), consoles))),
                "",
            ],
        ]
    table(f"{count} ports in one Python process", ["", "Of a core, each", "Bytes lost"], rows)


def main():
    with tempfile.TemporaryDirectory() as name:
        for part in (latency_table, flood_table, scan_table):
            part(Path(name))
    ports_table()


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(globals()[f"with_{sys.argv[1]}"](*sys.argv[2:])))
    else:
        main()
