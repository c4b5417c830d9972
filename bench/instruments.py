"""Instruments: reading a profiler's export, and decoding a logic capture.

The exports are generated in the PPK2's format at 100 kS/s. Each reader is a whole Python process,
imports included, that gives the charge: libhil, with and without a run to record into, and then
pandas.read_csv and numpy.loadtxt with a sum. Times are the median of three, with the file in the
page cache, and memory is the peak resident size. The captures hold Modbus-sized transmissions at
115200 baud, sampled at 4 MHz; the peer is sigrok-cli's UART decoder alone, which libhil runs too.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from common import duration, median_seconds, process_cost, ratio, table
from hil.instruments import Capture
from support.signals import Signals

OURS = "import hil.instruments as i\n{}print(i.read_export(sys.argv[1]).coulombs)"
SUM = "print((np.diff(t) * i[1:]).sum() / 1e9)"
READERS = {
    "libhil": OURS.format(""),
    "libhil, into evidence": OURS.format("import hil\nwith hil.Evidence(): "),
    "pandas": "import numpy as np, pandas as pd\n"
    f"t, i = pd.read_csv(sys.argv[1], usecols=[0, 1]).to_numpy().T\n{SUM}",
    "numpy": "import numpy as np\n"
    f"t, i = np.loadtxt(sys.argv[1], delimiter=',', skiprows=1, usecols=[0, 1]).T\n{SUM}",
}


def write_export(path, seconds):
    currents = np.random.default_rng(1).lognormal(5, 2, 100_000)
    second = "".join(
        f"@{n // 100:03}.{n % 100:02},{value:.3f},00000000\n" for n, value in enumerate(currents)
    )
    with path.open("w") as file:
        file.write("Timestamp(ms),Current(uA),D0-D7\n")
        file.writelines(second.replace("@", str(n or "")) for n in range(seconds))


def exports(folder):
    rows, path = [], folder / "ppk2.csv"
    for seconds in (1, 120):
        write_export(path, seconds)
        runs = {name: [] for name in READERS}
        for _ in range(3):  # in turns, so that a change in the machine's load meets them all
            for name, code in READERS.items():
                runs[name].append(process_cost(sys.executable, "-c", f"import sys\n{code}", path))
        costs = {name: sorted(three, key=lambda c: c.seconds)[1] for name, three in runs.items()}
        ours, size = costs["libhil"], f"{seconds} s, {path.stat().st_size / 1e6:.0f} MB"
        for name, cost in costs.items():
            assert abs(float(cost.stdout) / float(ours.stdout) - 1) < 1e-6, (name, cost.stdout)
            figures = duration(cost.seconds), duration(cost.cpu), f"{cost.memory / 1e6:.0f} MB"
            rows.append([size, name, *figures, ratio(cost.seconds, ours.seconds)])
    header = ["Export", "Reader", "Time", "CPU", "Memory", "Time to libhil's"]
    table("Charge from a PPK2 export", header, rows)


def decoding(folder, count):
    signals = Signals(4_000_000, count * 0.01, TX=1, DE=0)
    for n in range(count):
        start = n * 0.01 + 0.001
        signals.set("DE", start - 1e-5, signals.uart("TX", start, range(16), 115200) + 1e-5, 1)
    path = signals.save(folder / f"{count}.sr")
    peer = ["sigrok-cli", "-i", path, "-P", "uart:tx=TX", "-A", "uart=tx-data"]
    calls = (
        lambda: Capture(path).uart("TX", 115200),
        lambda: Capture(path).driver_enable("TX", "DE", 115200).check(),
        lambda: subprocess.run(peer, check=True, capture_output=True),
    )
    return [
        f"{count / 100:g} s, {count * 16} bytes",
        *(duration(median_seconds(c, 3)) for c in calls),
    ]


with tempfile.TemporaryDirectory() as scratch:
    exports(Path(scratch))
    rows = [decoding(Path(scratch), count) for count in (1, 500)]
    table("Decoding a capture", ["Capture", "uart()", "driver_enable()", "sigrok-cli"], rows)
