"""Running the hil-* tools as a user would."""

import json
import os
import select
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str
    seconds: float

    @property
    def json(self):
        return json.loads(self.stdout.splitlines()[-1])

    @property
    def data(self):
        return self.json["data"]

    @property
    def blame(self):
        return self.json["blame"]

    @property
    def summary(self):
        return self.json["summary"]


def run(*command, timeout=120, env=None, **options):
    """Runs any command. `env` adds to the environment."""
    started = time.monotonic()
    done = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        timeout=timeout,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        **options,
    )
    stdout, stderr = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
    return Result(done.returncode, stdout, stderr, time.monotonic() - started)


def tool(name, *arguments, **options):
    """Runs a tool with --json, and checks that its verdict agrees with its exit status."""
    result = run(name, "--json", *arguments, **options)
    assert result.stdout, f"{name} gave no verdict: {result}"
    assert result.json["success"] == (result.status == 0), result
    return result


class Server:
    """A program that prints one JSON line when it is ready, and another when it is stopped."""

    def __init__(self, *command, timeout=30):
        self.process = subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE)
        self._last = None
        ready = select.select([self.process.stdout], [], [], timeout)[0]
        line = self.process.stdout.readline() if ready else b""
        if not line:
            self.process.kill()
            self.process.communicate()
            raise RuntimeError(f"{command[0]} did not get ready")
        self.data = json.loads(line)["data"]

    def stop(self):
        """Ends the program, and gives the data of its last line."""
        if self._last is None:
            self.process.send_signal(signal.SIGTERM)
            try:
                lines = self.process.communicate(timeout=30)[0].splitlines()
            finally:
                self.process.kill()
            self._last = json.loads(lines[-1])["data"] if lines else {}
        return self._last

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
