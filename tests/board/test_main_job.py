"""Flash, boot and verdict, through hil-flash."""

import os
import re
import subprocess

import pytest

from support.tools import tool

HELLO = ("--until", "Hello world!")
PATIENT = ("--timeout", "60s")
BRIEF = ("--settle", "50ms")


def flash(board, build, *options):
    return tool("hil-flash", "--port", board.port, build, *options)


@pytest.mark.parametrize("loader", ["stub", "rom"])
def test_real_hello_world_passes_on_the_real_rom(oracle, data, loader):
    board = oracle("esp32")
    options = (*HELLO, *PATIENT, *(["--no-stub"] if loader == "rom" else []))
    result = flash(board, data / "esp/builds/hello_world_esp32", *options)
    assert result.status == 0, result.summary
    assert result.data["flash"]["loader"] == loader
    assert result.data["boot"]["elf"] == "match"
    again = flash(board, data / "esp/builds/hello_world_esp32", *options)
    assert (again.status, again.data["flash"]["bytes_written"]) == (0, 0)


@pytest.mark.parametrize("loader", ["stub", "rom"])
def test_a_real_panic_fails_the_boot_and_not_the_flash(oracle, data, loader):
    options = (*HELLO, *PATIENT, *(["--no-stub"] if loader == "rom" else []))
    result = flash(oracle("esp32c3"), data / "esp/builds/panic_esp32c3", *options)
    assert (result.status, result.blame) == (1, "firmware")
    assert result.data["flash"]["success"] is True
    assert result.data["boot"]["success"] is False
    assert result.data["boot"]["faults"][0]["kind"] in ("panic", "abort")
    assert "app_main" in result.summary


@pytest.mark.parametrize(
    "script",
    [
        "panic\n",
        "panic task_wdt\nprint Hello world!\n",
        "print Hello world!\nsleep 100ms\npanic abort\n",
        "add rtc.boots 1\nif $rtc.boots == 1 panic\nprint Hello world!\n",
    ],
    ids=["instead", "before", "after", "in an earlier boot"],
)
def test_a_crash_fails_wherever_the_awaited_line_is(sim, make_build, script):
    result = flash(sim(), make_build(script=script), *HELLO, *PATIENT, "--settle", "60s")
    assert (result.status, result.blame) == (1, "firmware")
    assert result.json["metadata"]["result"] == "fault"


@pytest.mark.parametrize(
    "script", ["print FAIL\nprint PASS\n", "print PASS\nsleep 100ms\nprint FAIL\n"]
)
def test_fail_on_counts_before_and_after_the_awaited_line(sim, make_build, script):
    options = ("--until", "PASS", "--fail-on", "FAIL", "--settle", "60s", *PATIENT)
    result = flash(sim(), make_build(script=script), *options)
    assert (result.status, result.blame) == (1, "firmware")
    assert result.json["metadata"]["result"] == "failed"


def test_the_old_firmwares_output_satisfies_nothing(sim, make_build):
    old = make_build(script="again:\nprint Hello world!\nsleep 1ms\ngoto again\n")
    new = make_build("--seed", 2, script="print Goodbye\n")
    result = flash(sim("--build", old), new, *HELLO, "--timeout", "1s")
    assert result.status == 1
    assert result.json["metadata"]["result"] == "timeout"


def test_every_until_must_come_in_any_order(sim, make_build):
    board, build = sim(), make_build(script="print TWO\nprint ONE\n")
    assert flash(board, build, "--until", "ONE", "--until", "TWO", *BRIEF, *PATIENT).status == 0
    assert flash(board, build, "--until", "ONE", "--until", "THREE", "--timeout", "1s").status == 1


def test_a_pattern_is_literal_unless_asked_and_never_an_option_or_a_file(sim, make_build):
    board, build = sim(), make_build(script="print @home -p heap=(12)\n")
    options = ("--until", "@home", "--until", "-p", "--until", "heap=(12)")
    assert flash(board, build, *options, *BRIEF, *PATIENT).status == 0
    assert flash(board, build, "--regex", "--until", r"heap=\(\d+", *BRIEF, *PATIENT).status == 0


def test_another_apps_hash_fails_even_with_the_awaited_line(sim, make_build, tmp_path):
    log = tmp_path / "other.log"
    log.write_bytes(
        b"rst:0x1 (POWERON),boot:0xc (SPI_FAST_FLASH_BOOT)\r\n"
        b"I (200) app_init: ELF file SHA256:  0123456789abcdef...\r\nHello world!\r\n"
    )
    result = flash(sim("--play", log), make_build(), *HELLO, *BRIEF, *PATIENT)
    assert result.status == 1
    assert result.data["boot"]["elf"] == "mismatch"
    assert "0123456789abcdef" in result.summary


def test_a_later_boot_of_another_app_fails_though_the_first_was_ours(sim, make_build, tmp_path):
    build, log = make_build(), tmp_path / "rollback.log"
    ours = tool("hil-flash", "image-info", build / "hello_world.bin").data["elf_sha256"]
    boot = "rst:{},boot:0xc (SPI_FAST_FLASH_BOOT)\r\nI (9) app_init: ELF file SHA256:  {}...\r\n"
    log.write_text(
        boot.format("0x1 (POWERON)", ours[:9])
        + boot.format("0xc (RTC_SW_CPU_RST)", "012345678")
        + "Hello world!\r\n"
    )
    result = flash(sim("--play", log), build, *HELLO, *BRIEF, *PATIENT)
    assert result.status == 1
    assert "another app" in result.summary


def test_with_no_until_a_build_is_still_watched(sim, make_build):
    board, crashing = sim(), make_build(script="panic\n")
    passed = flash(board, make_build(), *PATIENT)
    assert (passed.status, passed.data["boot"]["success"]) == (0, True)
    assert flash(board, crashing, *PATIENT, "--settle", "60s").status == 1
    unchecked = flash(board, crashing, "--no-boot-check")
    assert (unchecked.status, unchecked.data["boot"]["success"]) == (0, None)


def test_a_boot_check_without_a_restart_is_no_pass(sim, make_build):
    result = flash(sim(), make_build(), *HELLO, "--after", "no-reset")
    assert result.status == 2
    assert "not restarted" in result.summary


@pytest.mark.parametrize(
    "options",
    [
        ("--regex", "--until", "("),
        ("--until", ""),
        ("--timeout", "soon"),
        ("--elf", "/no/such.elf"),
    ],
)
def test_a_bad_boot_check_is_refused_before_the_board_is_touched(sim, make_build, options):
    board = sim()
    result = flash(board, make_build(), *options)
    assert (result.status, result.data["flash"]["success"]) == (2, False)
    assert board.counters()["connections"] == 0


def test_one_boards_failure_does_not_stop_the_others(sim, make_build):
    boards = [sim(), sim("--fault", "stuck-boot-pin"), sim()]
    ports = [word for board in boards for word in ("--port", board.port)]
    result = tool("hil-flash", *ports, "--port", "/dev/ttyNone", make_build(), *HELLO, *PATIENT)
    assert result.status == 75
    assert [each["success"] for each in result.data["boards"]] == [True, False, True, False]
    assert "2 of 4 boards failed" in result.summary


def test_a_firmware_failure_outranks_another_boards_rig_error(sim, make_build):
    ports = ("--port", "/dev/ttyNone", "--port", sim().port)
    result = tool("hil-flash", *ports, make_build(script="panic\n"), *HELLO, *PATIENT)
    assert (result.status, result.blame) == (1, "firmware")


def test_reset_checks_the_boot_of_what_is_there(sim, make_build):
    board = sim("--build", make_build())
    assert tool("hil-flash", "--port", board.port, "reset", *HELLO, *BRIEF, *PATIENT).status == 0
    assert board.counters()["sectors_erased"] == 0


def test_a_progress_bar_is_drawn_on_a_terminal_only(sim, make_build, pty_pair):
    build = make_build("--size", "8K")
    assert "%" not in flash(sim(), build, "--no-boot-check").stderr
    terminal = os.open(pty_pair.path, os.O_WRONLY | os.O_NOCTTY)
    command = ["hil-flash", "--port", sim().port, build, "--no-boot-check"]
    subprocess.run(command, stderr=terminal, stdout=subprocess.DEVNULL, check=True, timeout=60)
    os.close(terminal)
    assert re.search(rb"\r\w+ +\[=+\] 100%", pty_pair.read(1 << 16, timeout=0.2))
