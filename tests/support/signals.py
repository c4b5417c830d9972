"""Generated logic captures, as sigrok session files."""

import subprocess

import numpy as np


class Signals:
    """Named lines, each at its idle level until it is set. Times are in seconds."""

    def __init__(self, rate, seconds, **idle):
        self.rate = rate
        self.lines = {name: np.full(round(rate * seconds), v, np.uint8) for name, v in idle.items()}

    def set(self, name, start, end, level):
        self.lines[name][round(start * self.rate) : round(end * self.rate)] = level

    def uart(self, name, time, data, baud, parity=None, stop_bits=1):
        """Gives the end of the last stop bit."""
        for byte in data:
            bits = [byte >> n & 1 for n in range(8)]
            check = [] if parity is None else [(sum(bits) + (parity == "odd")) % 2]
            for level in [0, *bits, *check, *[1] * stop_bits]:
                self.set(name, time, time + 1 / baud, level)
                time += 1 / baud
        return time

    def spi(self, time, mosi, miso, mode, half=2e-6):
        self.set("CS", time, time + (16 * len(mosi) + 2) * half, 0)
        time += half
        for out, back in zip(mosi, miso, strict=True):
            for n in reversed(range(8)):
                # Valid only around the edge that samples, so that a wrong mode reads other bits.
                for name, byte in (("MOSI", out), ("MISO", back)):
                    self.set(name, time, time + 2 * half, 1 - (byte >> n & 1))
                    self.set(name, time + 0.6 * half, time + 1.4 * half, byte >> n & 1)
                pulse = time if mode % 2 else time + half
                self.set("CLK", pulse, pulse + half, 1 - mode // 2)
                time += 2 * half

    def i2c(self, time, *messages, quarter=2.5e-6):
        """Each message is pairs of a byte and whether it is acknowledged."""
        steps = []
        for message in messages:
            steps += [(0, 1), (1, 1), (1, 0), (0, 0)] if steps else [(1, 0), (0, 0)]
            for byte, ack in message:
                for bit in [*(byte >> n & 1 for n in reversed(range(8))), int(not ack)]:
                    steps += [(0, bit), (1, bit), (1, bit), (0, bit)]
        for n, (scl, sda) in enumerate([*steps, (0, 0), (1, 0)]):
            self.set("SCL", time + n * quarter, time + (n + 1) * quarter, scl)
            self.set("SDA", time + n * quarter, time + (n + 1) * quarter, sda)

    def save(self, path):
        """sigrok-cli writes the file, so its layout is not of our making."""
        packed = sum(line.astype("<u2") << bit for bit, line in enumerate(self.lines.values()))
        raw = path.with_suffix(".bin")
        packed.astype("<u2" if len(self.lines) > 8 else "u1").tofile(raw)
        names = ",".join(f"{bit}={name}" for bit, name in enumerate(self.lines))
        form = f"binary:numchannels={len(self.lines)}:samplerate={self.rate}"
        command = ["sigrok-cli", "-i", raw, "-I", form, "-C", names, "-o", path]
        subprocess.run(command, check=True, capture_output=True)
        return path
