"""Does libhil work on this board? `./dev.sh conformance` runs these under the board's lease.

They replace its firmware with $HIL_BUILD, and write no other part of its flash.
"""

import os
import re

import pytest

import hil
from support.peers import ESPTOOL
from support.tools import run, tool

BUILD = os.environ["HIL_BUILD"]


def passes(*arguments):
    result = tool(*arguments, timeout=280)
    assert result.status == 0, f"{result.blame}: {result.summary}"
    return result.data


def esptool(*arguments):
    result = run(*ESPTOOL, "--port", os.environ["ESPPORT"], "--baud", 460800, *arguments)
    assert result.status == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def region():
    """The build's last region: unlike the bootloader, it is written as it is."""
    return hil.Plan(BUILD).regions()[-1]


@pytest.fixture(scope="module")
def chip():
    return passes("hil-flash", "flash-id")["chip"]


def test_it_is_the_chip_that_esptool_finds():
    ours, theirs = passes("hil-flash", "flash-id"), esptool("flash-id")
    assert ours["mac"] in theirs
    assert ours["flash_size"] == int(re.search(r"flash size: (\d+)MB", theirs)[1]) << 20


@pytest.mark.parametrize("loader", ["rom", "stub"])
def test_a_build_is_written_and_boots(loader, chip, region, tmp_path):
    if (loader, chip) == ("rom", "esp8266"):
        pytest.skip("this ROM cannot verify what it writes")
    flash = passes("hil-flash", BUILD, "--write-all", *["--no-stub"] * (loader == "rom"))["flash"]
    assert (flash["loader"], flash["verified"]) == (loader, True)
    # A serial server does not say that its port is the chip's own USB, so resets take turns.
    served = os.environ["ESPPORT"].startswith("rfc2217:")
    assert [each for each in flash["retries"] if not (served and "a USB one" in each)] == []
    (tmp_path / "region.bin").write_bytes(region.data)
    esptool("verify-flash", region.offset, tmp_path / "region.bin")


def test_an_unchanged_build_is_not_written_again():
    regions = passes("hil-flash", BUILD)["flash"]["regions"]
    # The bootloader itself writes to otadata.
    assert [
        each for each in regions if each["bytes_written"] and "ota_data" not in each["name"]
    ] == []


def test_what_is_read_is_what_was_written(region, tmp_path):
    passes("hil-flash", "read-flash", region.offset, len(region.data), tmp_path / "read.bin")
    assert (tmp_path / "read.bin").read_bytes() == region.data


def test_ten_resets_give_ten_whole_boots(chip):
    for _ in range(10):
        first = passes("hil-flash", "reset", "--settle", "0")["boot"]["boots"][0]
        assert first["app_started"]
        # An ESP8266 prints its banner at another rate.
        assert first["reset_code"] is not None or chip == "esp8266"


def test_a_power_cycle_is_confirmed():
    rig, name = os.environ.get("HIL_RIG"), os.environ.get("HIL_BOARD")
    if not (rig and name and hil.Rig(rig).boards[name].rail):
        pytest.skip("the board has no rail in a rig file")
    data = passes("hil-power", "cycle")
    assert data["proof"] == "confirmed", data["detail"]
