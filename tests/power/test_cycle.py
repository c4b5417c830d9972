import contextlib
import os
import subprocess

import pytest

import hil
from support.fake_tree import FakeTree
from support.polling import wait_until

from .devices import power, pumping

QUICK = ["--off-time=50ms", "--boot-time=300ms"]
ROM = b"ESP-ROM:esp32c3-api1-20210207\r\nrst:%s,boot:0xc (SPI_FAST_FLASH_BOOT)\r\n"
POWER_ON, BROWNOUT = ROM % b"0x1 (POWERON)", ROM % b"0xf (BROWNOUT_RST)"


@pytest.mark.parametrize("chip", ["esp32", "esp32s3", "esp32c3"])
def test_a_cycle_is_confirmed_by_the_boot(sim, chip):
    board = sim(chip=chip)
    result = power("cycle", "--rig", board.rig, "--board", "sim").data
    assert (result["proof"], result["on"], result["attempts"]) == ("confirmed", True, 1)
    assert board.counters()["power_cycles"] == 1


def test_without_a_console_a_cycle_is_unconfirmed(sim):
    board = sim()
    assert "unconfirmed" in power("cycle", board.rail, "--off-time=10ms").summary
    assert board.counters()["power_cycles"] == 1


@pytest.mark.parametrize(
    "script", ["print idle", "again:\nlog I app tick\nsleep 10ms\ngoto again"], ids=["idle", "busy"]
)
def test_a_back_powered_board_is_caught(sim, make_build, script):
    board = sim("--fault=back-power", "--build", make_build(script=script))
    wait_until(lambda: board.control("SIM:STATE?") == "app")
    result = power("cycle", board.rail, "--port", board.port, *QUICK, status=75)
    assert "back-powered" in result.summary
    assert (result.data["proof"], board.control("OUTP?")) == ("failed", "1")


def test_a_late_boot_from_opening_the_port_is_not_taken_for_the_power_on(sim, tmp_path):
    (tmp_path / "boot.log").write_bytes(POWER_ON)
    board = sim("--play", tmp_path / "boot.log")  # It boots 100 ms after its port is opened.
    power("cycle", "command:true", "--port", board.port, *QUICK, status=75)


def test_a_board_with_no_port_until_it_is_cycled_is_brought_back(sim):
    board = sim("--fault=lose-port")
    result = power("cycle", board.rail, "--port", board.port, "--off-time=50ms")
    assert result.data["proof"] == "confirmed"


@pytest.fixture
def played(tmp_path):
    """played(on=f, off=g) gives a rail that calls those, and returns when they have."""
    asks, answers = tmp_path / "asks", tmp_path / "answers"
    program = tmp_path / "switch"
    program.write_text(f"#!/bin/sh\necho $1 >{asks}; read done <{answers}\n")
    program.chmod(0o755)
    with contextlib.ExitStack() as stack:
        for fifo in (asks, answers):
            os.mkfifo(fifo)
        ask, answer = (stack.enter_context(fifo.open("r+b", 0)) for fifo in (asks, answers))

        def start(**actions):
            def act():
                actions.get(ask.read(9).decode().strip(), lambda: None)()
                answer.write(b"\n")

            stack.enter_context(pumping({ask: act}))
            return f"command:{program}"

        yield start


@pytest.mark.parametrize(
    ("off", "on", "options", "proof", "words"),
    [
        (b"", b"\x00\xff" + POWER_ON, [], "confirmed", "power-on boot"),
        (b"Brownout detector was triggered\r\n", POWER_ON, [], "confirmed", "power-on boot"),
        (b"", b"U-Boot 2024\n", ["--banner=U-Boot"], "confirmed", "banner"),
        (b"", b"I (0) app: up\n", [], "unconfirmed", "did not say why"),
        (b"", b"\x8c\xe2r" * 30, QUICK, "unconfirmed", "baud rate"),
        (b"\0" * 60, b"\0" * 60, QUICK, "failed", "no power-on boot"),
        (b"", b" ets Jan  8 2013,rst cause:2, boot mode:(3,6)\r\n", [], "unconfirmed", "say why"),
        (POWER_ON, b"", QUICK, "failed", "no power-on boot"),
        (b"U-Boot\n", b"", ["--banner=U-Boot", *QUICK], "failed", "no power-on boot"),
        (b"", b"U-Boot 2024\n", QUICK, "failed", "needs a banner"),
        (b"", ROM % b"0xc (RTC_SW_CPU_RST)", QUICK, "failed", "software reset"),
        (b"", b"\x1b[0;32mI (900000) app: tick\n", QUICK, "failed", "up for 900000 ms"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_a_power_on_boot_after_the_cut_is_proof(
    played, pty_pair, off, on, options, proof, words
):
    rail = played(off=lambda: pty_pair.write(off), on=lambda: pty_pair.write(on))
    status = 75 if proof == "failed" else 0
    result = power("cycle", rail, "--port", pty_pair.path, *options, status=status)
    assert result.data["proof"] == proof
    assert words in result.summary


def test_a_cut_that_was_too_short_is_followed_by_a_longer_one(played, pty_pair):
    boots = iter([BROWNOUT, POWER_ON])
    rail = played(on=lambda: pty_pair.write(next(boots)))
    result = power("cycle", rail, "--port", pty_pair.path).data
    assert (result["proof"], result["attempts"]) == ("confirmed", 2)
    assert result["off_seconds"] >= 2


def test_noise_from_an_unpowered_pin_is_not_the_board_talking(played, pty_pair):
    noise = ["sh", "-c", r"while printf '\0\377\0x'; do sleep 0.01; done"]
    running = []

    def on():
        running[0].kill()
        running[0].wait()
        pty_pair.write(POWER_ON)

    rail = played(off=lambda: running.append(subprocess.Popen(noise, stdout=pty_pair.fd)), on=on)
    assert power("cycle", rail, "--port", pty_pair.path).data["proof"] == "confirmed"


@pytest.fixture
def tree(tmp_path, monkeypatch):
    tree = FakeTree(tmp_path / "root")
    monkeypatch.setenv("HIL_USB_ROOT", str(tree.root))
    yield tree
    tree.close()


def test_leaving_the_bus_is_not_proof_by_itself(played, tree):
    tree.add_port("1-2", "ttyUSB0")
    rail = played(off=lambda: tree.remove("1-2"), on=lambda: tree.add_port("1-2", "ttyUSB1"))
    result = power("cycle", rail, "--port=usb:1-2", "--off-time=500ms", "--boot-time=100ms").data
    assert (result["proof"], result["left_bus"]) == ("unconfirmed", True)


def test_a_board_that_is_not_enumerated_can_be_leased_and_powered(played, tree, tmp_path):
    rail = played(on=lambda: tree.add_port("1-2", "ttyUSB0"))
    rig = tmp_path / "hil.yaml"
    rig.write_text(f"version: 1\nboards:\n  a: {{chip: esp32, port: 'usb:1-2', rail: '{rail}'}}\n")
    assert power("on", "--rig", rig, "--board=a").data["on"] is True
    assert tree.folder("1-2").exists()


def test_a_console_takes_neither_the_last_words_nor_the_boot_for_a_fault(played, pty_pair):
    rail = played(
        off=lambda: pty_pair.write(b"\r\nBrownout detector was triggered\r\n"),
        on=lambda: pty_pair.write(POWER_ON + b"ready\r\n"),
    )
    with hil.Console(pty_pair.path) as console, hil.Rail(rail, console=console) as switch:
        assert switch.cycle().confirmed
        console.expect_exact("ready")
        switch.off()
        switch.on()
        console.expect_exact("ready")


def test_a_refused_cycle_leaves_the_crash_watch_armed(played, pty_pair):
    rail = played()
    with (
        pytest.raises(hil.FirmwareError, match="abort"),
        hil.Rail(rail, board="another"),
        hil.Console(pty_pair.path) as console,
        hil.Rail(rail, console=console) as switch,
    ):
        with pytest.raises(hil.RigError, match="another"):
            switch.cycle()
        pty_pair.write(b"\r\nabort() was called at PC 0x42004f3b on core 0\r\nRebooting...\r\n")
        console.expect_exact("never", timeout=60)
