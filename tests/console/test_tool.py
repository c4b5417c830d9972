"""hil-console on a live port."""

import contextlib
import subprocess
from pathlib import Path

import pytest

from support.ptys import Pty
from support.tools import run, tool

SHELL = """print ready
next:
read line
if $line == free print heap=4096 bytes
if $line == crash panic
if $line == late goto late
if $line == reboot restart
goto next
late:
print done
sleep 50ms
panic abort
"""


@pytest.fixture
def shell(sim, make_build):
    build = make_build(script=SHELL)
    board = sim("--build", build)
    board.elf = build / "hello_world.elf"
    assert watch(board, "--reset", "--until", "ready", "--settle", "0").status == 0
    return board


def watch(board, *options):
    return tool("hil-console", "--port", board.port, *options)


def test_it_sends_waits_and_reports_captures(shell):
    result = watch(shell, "--send", "free", "--regex", "--until", r"heap=(\d+)", "--settle", "0")
    assert (result.status, result.data["matches"]) == (0, [["heap=4096", "4096"]])


def test_a_crash_just_after_the_awaited_line_fails_with_decoded_frames(shell):
    options = ("--send", "late", "--until", "done", "--settle", "30s", "--elf", shell.elf)
    result = watch(shell, *options)
    assert (result.status, result.blame) == (1, "firmware")
    assert "app_main" in [frame["function"] for frame in result.data["faults"][0]["frames"]]


def test_fail_on_a_timeout_and_a_forbidden_reboot_each_fail(shell):
    assert "heap=4096 bytes" in watch(shell, "--send", "free", "--fail-on", "heap=").summary
    assert "timed out" in watch(shell, "--until", "never", "--timeout", "50ms").summary
    result = watch(shell, "--send", "reboot", "--forbid-reboots", "--timeout", "30s")
    assert (result.status, "reboots are forbidden" in result.summary) == (1, True)


def test_an_expected_fault_must_come(shell):
    assert watch(shell, "--expect-fault", "panic", "--timeout", "50ms").status == 1
    assert watch(shell, "--send", "crash", "--expect-fault", "panic", "--settle", "0").status == 0


def test_a_boot_pin_stuck_low_is_the_rigs_fault(sim):
    board = sim("--fault", "stuck-boot-pin=low")
    assert watch(board, "--reset", "--until", "ready").status == 75


def test_a_core_dump_is_read_from_a_boards_partition(sim, make_build, data):
    port = ("--port", sim("--build", make_build()).port)
    dump = data / "esp/coredumps/esp32c3_flash_partition/partition.raw"
    erased = tool("hil-console", "coredump", *port)
    assert (erased.status, "erased" in erased.summary) == (0, True)
    assert tool("hil-flash", *port, "write-partition", "coredump", dump).status == 0
    assert tool("hil-console", "coredump", dump, *port).status == 2
    result = tool("hil-console", "coredump", *port)
    assert (result.status, result.data) == (1, tool("hil-console", "coredump", dump).data)
    assert result.data["faults"][0]["frames"]


def test_options_that_would_be_ignored_are_refused(tmp_path):
    for arguments in (["scan", "x", "--until", "a"], ["--junit", "x"], ["scna", "x"], ["scan"]):
        assert tool("hil-console", *arguments, cwd=tmp_path).status == 2


def test_the_output_is_shown_with_its_marks(shell):
    result = run(
        "hil-console", "--port", shell.port, "--reset", "--until", "ready", "--settle", "0"
    )
    assert result.stdout.index("--- ") < result.stdout.rindex("ESP-ROM:")
    assert result.stdout.endswith("saw 'ready'\n")


def test_the_monitor_takes_keys_decodes_a_crash_and_resets(shell):
    def read_until(text):
        seen = b""
        while text not in seen:
            seen += (byte := terminal.read(1, timeout=30))
            assert byte, seen
        return seen

    with contextlib.closing(Pty()) as terminal, Path(terminal.path).open("r+b", 0) as tty:
        command = ["hil-console", "--port", shell.port, "--elf", shell.elf]
        with subprocess.Popen(command, stdin=tty, stdout=tty, stderr=tty) as monitor:
            try:
                read_until(b"Ctrl-]")
                terminal.write(b"crash\n")
                read_until(b"--- panic at line")
                read_until(b"app_main at")
                terminal.write(b"\x14r")
                read_until(b"rst:0x1 ")
                terminal.write(b"\x1d")
                read_until(b"firmware failed")
                assert monitor.wait(30) == 1
            finally:
                monitor.kill()
