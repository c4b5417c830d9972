"""Espressif's own client against each simulated chip."""

import random
import sys

import pytest

from support.peers import ESPTOOL
from support.tools import run

CHIPS = {
    "esp8266": "ESP8266EX",
    "esp32": "revision v3.0",
    "esp32s2": "ESP32-S2",
    "esp32s3": "ESP32-S3",
    "esp32c2": "revision v1.0",
    "esp32c3": "revision v0.3",
    "esp32c5": "ESP32-C5",
    "esp32c6": "ESP32-C6",
    "esp32c61": "ESP32-C61",
    "esp32h2": "ESP32-H2",
    "esp32p4": "ESP32-P4",
}
PAYLOAD = random.Random(1).randbytes(20000)


def esptool(board, *arguments, program=ESPTOOL, **options):
    """Over the raw socket, which spares pyserial's waits for the lines."""
    board.control("SIM:RESET DOWNLOAD")
    port = ["--port", board.data["socket"], "--before", "no-reset", "--after", "no-reset"]
    return run(*program, *port, *arguments, **options)


@pytest.fixture
def payload(tmp_path):
    (tmp_path / "payload.bin").write_bytes(PAYLOAD)
    return tmp_path / "payload.bin"


@pytest.mark.parametrize("chip", CHIPS)
def test_esptool_detects_each_chip_and_flashes_a_build_that_boots(chip, sim, make_build, wire):
    board = sim("--mac", "24:0a:c4:12:34:56", "--flash-size", "8MB", chip=chip)
    build = make_build("--size", "16K", chip=chip)
    result = esptool(board, "write-flash", "--flash-size", "detect", "@flash_args", cwd=build)
    assert result.status == 0, result
    assert CHIPS[chip] in result.stdout
    assert "24:0a:c4:12:34:56" in result.stdout
    assert f"{board_crystal(chip)}MHz" in result.stdout
    assert result.stdout.count("Hash of data verified") == 3
    link = wire(board)
    link.reset()
    assert link.quiet().endswith(b"Hello world!\r\n")


def board_crystal(chip):
    return {"esp8266": 26, "esp32h2": 32, "esp32c5": 48}.get(chip, 40)


def test_unmodified_esptool_resets_writes_verifies_and_reads(sim, payload, tmp_path):
    board = sim()
    plain = [sys.executable, "-m", "esptool"]
    written = run(*plain, "--port", board.port, "write-flash", "0x20000", payload)
    assert written.status == 0, written
    assert board.flash.read_bytes()[0x20000:].startswith(PAYLOAD + b"\xff")
    assert esptool(board, "verify-flash", "0x20000", payload, program=plain).status == 0
    assert esptool(board, "verify-flash", "0x21000", payload, program=plain).status != 0
    back = tmp_path / "back.bin"
    assert esptool(board, "read-flash", "0x20000", len(PAYLOAD), back, program=plain).status == 0
    assert back.read_bytes() == PAYLOAD


@pytest.mark.parametrize("chip", ["esp8266", "esp32", "esp32c6"])
def test_esptool_writes_through_the_rom_alone(chip, sim, payload):
    board = sim(chip=chip)
    result = esptool(board, "--no-stub", "write-flash", "0x20000", payload)
    assert result.status == 0, result
    assert board.flash.read_bytes()[0x20000:].startswith(PAYLOAD + b"\xff")


def test_esptool_changes_the_rate_of_a_c2_with_a_26_mhz_crystal(sim, payload):
    board = sim("--crystal", "26", chip="esp32c2")
    port = ["--port", board.port, "--baud", "460800"]
    result = run(*ESPTOOL, *port, "--no-stub", "write-flash", "0x20000", payload)
    assert result.status == 0, result
    assert "26MHz" in result.stdout


def test_esptool_sees_the_revision_the_security_efuses_and_the_flash_size(sim):
    board = sim("--revision", "1.1", "--secure-boot", "--flash-encryption", "--flash-size", "16MB")
    report = esptool(board, "get-security-info").stdout + esptool(board, "flash-id").stdout
    for text in ("revision v1.1", "Secure Boot: Enabled", "Encryption: Enabled", "size: 16MB"):
        assert text in report


def test_esptool_finds_a_made_app_valid(make_build):
    build = make_build("--project", "pump", "--version", "2.1")
    report = run(*ESPTOOL, "image-info", build / "pump.bin").stdout
    assert report.count("(valid)") == 2
    assert "Project name: pump" in report
    assert "App version: 2.1" in report
