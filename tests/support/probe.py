"""Runs tests/port/probe.c, which drives one port through the C API."""

import os
import subprocess

from .tools import ROOT, Result, run

PROBE = ROOT / "build" / os.environ.get("HIL_PROBE_VARIANT", "plain") / "tests/port/port-probe"
DTR, RTS = 1, 2


def probe(uri, *actions, **options):
    return run(PROBE, uri, *actions, **options)


class Probe:
    """The same in the background."""

    def __init__(self, uri, *actions):
        self.process = subprocess.Popen([PROBE, uri, *actions], stdout=subprocess.PIPE, text=True)
        self._output = ""

    def expect(self, text):
        """Waits for a later line that holds `text`."""
        for line in self.process.stdout:
            self._output += line
            if text in line:
                return self
        raise AssertionError(f"ended without {text!r}: {self._output}")

    def wait(self):
        self._output += self.process.stdout.read()
        return Result(self.process.wait(), self._output, "", 0)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.communicate()


def marks(result):
    """The kinds of a finished probe's marks."""
    return [kind for kind, _, _ in result.data["marks"]]
