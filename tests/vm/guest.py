"""A Linux guest with real USB drivers, driven from tests that run on the host.

The guest sees the host's files read-only, so the built tools run in it unchanged. pytest's
temporary folders are writable from both sides under the same names.
"""

import itertools
import os
import platform
import shlex
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from support.tools import ROOT, Result

from . import kernel

T = TypeVar("T")
Word = str | int | Path

MODEL = ROOT / "build/plain/tests/vm/usb-adapter"

PATIENCE = 120.0
"""Seconds before a wait fails. It is generous, as the guest's CPU is emulated."""
AWAIT_UDEV = "until udevadm settle; do /run/busybox usleep 50000; done"
"""A starved udevd can hang up on the question. The guest's patience is the deadline."""

# Where adapters can be plugged in: the guest's USB path, then QEMU's bus and port.
SOCKETS = {
    **{f"1-1.{n}": ("xhci", f"1.{n}") for n in range(1, 8)},  # a hub that switches each port
    **{f"1-1.8.{n}": ("xhci", f"1.8.{n}") for n in (1, 2)},  # a hub that cannot switch
    "1-2": ("xhci", "2"),  # a root port
    # A hub that switches. Only on UHCI does a device go dead when libusb switches its port off.
    **{f"3-1.{n}": ("uhci", f"1.{n}") for n in (1, 2)},
}
_DEVICES = (
    "qemu-xhci,id=xhci",
    "usb-hub,bus=xhci.0,port=1,ports=8,port-power=on",
    "usb-hub,bus=xhci.0,port=1.8,ports=2",
    "piix3-usb-uhci,id=uhci",
    "usb-hub,bus=uhci.0,port=1,ports=2,port-power=on",
)


def unavailable() -> str | None:
    """Why this machine cannot run the guest, if it cannot."""
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        return "the guest runs this machine's programs on Debian's x86-64 kernel"
    if not shutil.which("qemu-system-x86_64") or not MODEL.exists():
        return "needs the packages in ci/packages/vm.txt, which ./dev.sh test installs"
    return None


def wait_for(condition: Callable[[], T | None], what: str, timeout: float = PATIENCE) -> T:
    """Returns the first true value of `condition`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waiting for {what}")
        time.sleep(0.01)
    return value


class Job:
    """A command running in the guest."""

    def __init__(self, guest: "Guest", folder: Path, command: list[str]) -> None:
        self._guest = guest
        self._folder = folder
        self._started = time.monotonic()
        self.command = command

    def _read(self, name: str) -> str:
        return (self._folder / name).read_bytes().decode(errors="backslashreplace")

    def _number(self, name: str) -> int:
        self._guest.wait_for(lambda: self._read(name).endswith("\n"), f"{self.command}")
        return int(self._read(name))

    @property
    def stdout(self) -> str:
        """What it has printed so far."""
        return self._read("stdout")

    @property
    def stderr(self) -> str:
        """What it has printed so far."""
        return self._read("stderr")

    @property
    def pid(self) -> int:
        """Its process id in the guest."""
        return self._number("pid")

    @property
    def running(self) -> bool:
        """False once it has exited."""
        return not self._read("status")

    def expect(self, text: str) -> None:
        """Waits until it prints `text` on either stream."""

        def printed() -> bool:
            running = self.running
            output = self.stdout + self.stderr
            assert running or text in output, f"{self.command} ended without {text!r}: {output}"
            return text in output

        self._guest.wait_for(printed, f"{text!r} from {self.command}")

    def wait(self) -> Result:
        """Waits for it to exit. A signal gives 128 and its number."""
        status = self._number("status")
        return Result(status, self.stdout, self.stderr, time.monotonic() - self._started)

    def stop(self, number: int = signal.SIGTERM) -> Result:
        """Signals it and its children, and waits for it."""
        if self.running:
            self._guest.run("sh", "-c", f"kill -{number:d} -{self.pid}")
        return self.wait()


class Guest:
    """One boot of QEMU, for a `with` block. It may write under `shared`."""

    def __init__(self, shared: Path) -> None:
        self.folder = shared / "vm"
        self.folder.mkdir()
        self.jobs: list[Job] = []
        passed = ("HOME", "PYTHONPATH", "PYTHONPYCACHEPREFIX")
        self._env = {name: os.environ.get(name, "") for name in passed}
        self._env["PATH"] = f"{os.environ['PATH']}:/usr/sbin:/sbin"
        self._env["HIL_EVIDENCE_KEEP"] = "all"  # a sweep would walk the host's runs, for seconds
        self._numbers = itertools.count()
        cache = Path(os.environ.get("HIL_VM_CACHE") or ROOT / "build/vm")
        linux = kernel.fetch(cache.expanduser().resolve())
        rules = ROOT / "udev/60-libhil.rules"
        initramfs = self.folder / "initramfs"
        kernel.make_initramfs(linux, {"KERNEL": linux, "SHARED": shared, "RULES": rules}, initramfs)
        # KVM is avoided: where it is nested, its node exists but guests can hang.
        command = shlex.split(
            "setpriv --pdeathsig TERM timeout 30m "
            "qemu-system-x86_64 -M q35 -accel tcg -m 768 -nodefaults -display none "
            "-no-reboot -nic none -serial stdio -append 'console=ttyS0 quiet panic=-1 "
            "mitigations=off no_timer_check cryptomgr.notests'"
        )
        command += ["-kernel", str(linux / "vmlinuz"), "-initrd", str(initramfs)]
        for share in ("/,mount_tag=host,readonly=on", f"{shared},mount_tag=shared"):
            command += ["-virtfs", f"local,path={share},security_model=none,multidevs=remap"]
        for device in _DEVICES:
            command += ["-device", device]
        for path, (bus, port) in SOCKETS.items():
            command += ["-chardev", f"socket,id=u{path},path={path},server=on,wait=off"]
            command += ["-device", f"usb-redir,chardev=u{path},bus={bus}.0,port={port}"]
        self._console = self.folder / "console.log"
        with self._console.open("w") as log:
            self._qemu = subprocess.Popen(
                command, cwd=self.folder, stdin=subprocess.PIPE, stdout=log, stderr=log, bufsize=0
            )

    def __enter__(self) -> "Guest":
        try:
            self.wait_for((self.folder / "ready").exists, "the guest to boot", 3 * PATIENCE)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._qemu.terminate()
        self._qemu.communicate()

    def wait_for(
        self, condition: Callable[[], object], what: str, timeout: float = PATIENCE
    ) -> None:
        """As `wait_for`, but fails at once if the guest dies."""

        def check() -> object:
            assert self._qemu.poll() is None, self._console.read_text(errors="replace")
            return condition()

        wait_for(check, f"{what}; see {self._console}", timeout)

    def connect(self, path: str) -> socket.socket:
        """The usbredir connection of the socket at a USB path."""
        connection = socket.socket(socket.AF_UNIX)
        folder = os.open(self.folder, os.O_PATH)
        try:
            connection.connect(f"/proc/self/fd/{folder}/{path}")  # The name must be short.
        finally:
            os.close(folder)
        return connection

    def start(self, *command: Word, env: Mapping[str, str] | None = None, stdin: str = "") -> Job:
        """Starts a command as root, with the built tools on its path."""
        words = [str(word) for word in command]
        number = next(self._numbers)
        folder = self.folder / str(number)
        folder.mkdir()
        for name in ("stdout", "stderr", "pid", "status"):
            (folder / name).touch()
        (folder / "stdin").write_text(stdin)
        settings = [f"{name}={value}" for name, value in {**self._env, **(env or {})}.items()]
        (folder / "run").write_text(
            f"cd {shlex.quote(str(folder))}\n"
            # A shell starts its background jobs with SIGINT ignored.
            f"/run/busybox setsid /usr/bin/env --default-signal {shlex.join(settings + words)}"
            " <stdin >stdout 2>stderr &\n"
            "echo $! >pid; wait $!; echo $? >status\n"
        )
        assert self._qemu.stdin
        self._qemu.stdin.write(b"%d\n" % number)
        self.jobs.append(Job(self, folder, words))
        return self.jobs[-1]

    def run(self, *command: Word, env: Mapping[str, str] | None = None, stdin: str = "") -> Result:
        """Runs a command to its end."""
        return self.start(*command, env=env, stdin=stdin).wait()

    def sh(self, script: str) -> str:
        """Runs a shell script that must succeed, and returns what it printed."""
        result = self.run("sh", "-euc", script)
        assert result.status == 0, f"{script}: {result.stdout}{result.stderr}"
        return result.stdout.strip()
