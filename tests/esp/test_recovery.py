"""A bad link, failing flash, signals and kills."""

import json
import signal
import struct
import subprocess
import time

import pytest

import hil
from support.relay import Relay

from .helpers import LOADERS, SECTOR, assert_holds, code, flash_tool, overlaid, soil

REGIONS = {0x20123: code(60000)}


def write(board, regions=REGIONS, **options):
    expected = overlaid(soil(board), regions)
    with hil.Flasher(board.port, reply_timeout=0.2, **options) as flasher:
        report = flasher.write(regions)
    assert_holds(board, expected)
    assert report.verified
    return report


@pytest.mark.parametrize("chip", ["esp32c3", "esp8266"])
def test_a_rate_that_the_adapter_garbles_is_stepped_down_from(sim, chip):
    report = write(sim("--fault", "bad-baud=921600", chip=chip))
    assert report.baud == 460800
    assert "the link does not work at 921600 baud; trying again at 460800 baud" in report.retries


def test_a_stray_byte_is_passed_over_and_counted(sim):
    report = write(sim("--fault", "stray-byte=40"))
    assert "1 stray byte between replies; resynchronised" in report.retries


@pytest.mark.parametrize("loader", LOADERS)
def test_a_lost_reply_never_gets_a_block_written_twice(sim, loader):
    board = sim()
    expected = overlaid(soil(board), REGIONS)

    def drop_one(phase, done, total):
        if phase == "writing" and not board.counters()["faults_fired"]:
            board.control("SIM:FAULT drop-reply=1")

    with hil.Flasher(
        board.port, reply_timeout=0.2, progress=drop_one, **LOADERS[loader]
    ) as flasher:
        report = flasher.write(REGIONS)
    assert_holds(board, expected)
    assert any("no reply to FLASH_DEFL_DATA" in reason for reason in report.retries)
    assert report.bytes_written == 60000


@pytest.mark.parametrize("programmed", [100, 30000, 61000])
def test_a_power_cut_in_mid_write_loses_no_neighbour(sim, programmed):
    assert write(sim("--fault", f"power-cut={programmed}")).retries


def test_a_link_that_never_carries_a_block_is_given_up_as_the_rigs_fault(sim):
    board = sim()
    with hil.Flasher(board.port, stub=False, reply_timeout=0.05, baud=115200) as flasher:
        flasher.connect()
        board.control("SIM:FAULT noise=0.004,dir=in")
        with pytest.raises(hil.RigError) as failure:
            flasher.write({0x20000: code(60000)})
    assert len(failure.value.result.retries) > 1
    assert not failure.value.result.verified


@pytest.mark.parametrize("options", [[], ["--no-stub"], ["--write-all"]])
def test_flash_that_ignores_writes_is_the_rigs_fault(sim, file_of, options):
    board = sim("--fault", "ignore-writes")
    soil(board)
    result = flash_tool(board, *options, "write-flash", "0x20000", file_of(code(3 * SECTOR)))
    assert result.status == 75
    assert "write-protected" in result.summary
    assert "write-protected" in flash_tool(board, "erase-region", "0", "0x1000").summary


@pytest.mark.parametrize("damaged", [0x23000, 0x28000])
def test_an_erase_that_reaches_beyond_its_run_is_no_success(sim, damaged):
    """The test plays the noise that enlarges FLASH_BEGIN's size, inside and after the region."""
    board = sim()
    old = soil(board)
    changed = 0x22000 if damaged == 0x23000 else 0x27000
    data = overlaid(old, {changed: bytes(SECTOR)})[0x20000:0x28000]

    def erase_more(phase, done, total):
        if phase == "writing":
            with board.flash.open("r+b") as flash:
                flash.seek(damaged)
                flash.write(b"\xff" * SECTOR)

    with (
        hil.Flasher(board.port, progress=erase_more) as flasher,
        pytest.raises(hil.RigError, match=f"from {damaged:#x} to .* changed"),
    ):
        flasher.write({0x20000: data})


def soil_but_for_a_blank_sector(board):
    old = soil(board)
    with board.flash.open("r+b") as flash:
        flash.write(overlaid(old, {0x21000: b"\xff" * SECTOR}))


class AlteredBegin(Relay):
    """Noise that adds to the size or the offset of the next compressed write, once `armed`."""

    armed = True

    def __init__(self, port, size=0, offset=0):
        self.change = size, 0, 0, offset
        super().__init__(port)

    def to_board(self, data):
        if not (self.armed and data.startswith(b"\xc0\x00\x10") and len(data) in (26, 30)):
            return data
        self.armed = False
        words = map(sum, zip(struct.unpack_from("<4I", data, 9), self.change, strict=True))
        return data[:9] + struct.pack("<4I", *words) + data[25:]


@pytest.mark.parametrize("loader", ["legacy stub", "stub"])
def test_a_size_that_noise_enlarged_is_noticed_past_a_blank_sector(oracle, loader):
    board = oracle("esp32c3")
    soil_but_for_a_blank_sector(board)
    with (
        hil.Flasher(AlteredBegin(board.port, size=0x10000).port, **LOADERS[loader]) as flasher,
        pytest.raises(hil.RigError, match="after 0x21000 may have been erased"),
    ):
        flasher.write({0x20000: code(SECTOR)})


@pytest.mark.parametrize("write_all", [False, True])
def test_an_offset_that_noise_altered_is_not_hidden_by_writing_again(sim, write_all):
    board = sim()
    soil(board)
    with (
        hil.Flasher(AlteredBegin(board.port, offset=0x40000).port, write_all=write_all) as flasher,
        pytest.raises(hil.RigError, match="noise sent the data elsewhere"),
    ):
        flasher.write({0x20000: code(SECTOR)})


def test_once_the_link_has_failed_damage_anywhere_in_the_flash_is_no_success(sim):
    board = sim()
    soil_but_for_a_blank_sector(board)
    relay = AlteredBegin(board.port, size=0x10000)
    relay.armed = False
    with hil.Flasher(relay.port, stub=False, reply_timeout=0.2) as flasher:
        flasher.connect()
        board.control("SIM:FAULT drop-reply=1")
        relay.armed = True
        with pytest.raises(hil.RigError, match="was to be left alone"):
            flasher.write({0x20000: code(SECTOR)})


class TestCutOffInASharedSector:
    regions = {0x20800: code(0x1000)}  # noqa: RUF012

    def cut_off(self, board, programmed):
        old = soil(board)
        board.control(f"SIM:FAULT lose-port-writing={programmed},for=0")
        with (
            pytest.raises(hil.RigError),
            hil.Flasher(board.port, stub=False, compress=False) as flasher,
        ):
            flasher.write(self.regions)
        assert board.flash.read_bytes()[0x21800:0x22000] != old[0x21800:0x22000]
        return old

    @pytest.mark.parametrize("programmed", [256, 4096])
    def test_the_next_run_puts_the_neighbours_back(self, sim, state_dir, programmed):
        board = sim()
        old = self.cut_off(board, programmed)
        assert {path.stat().st_mode & 0o777 for path in state_dir.glob("sector-*")} == {0o600}
        with hil.Flasher(board.port) as flasher:
            assert "putting back" in flasher.write(self.regions).retries[0]
        assert_holds(board, overlaid(old, self.regions))
        assert not list(state_dir.glob("sector-*"))

    @pytest.mark.parametrize("since", ["erased", "rewritten", "copy open to others"])
    def test_a_copy_that_is_stale_or_not_to_be_trusted_is_not_used(self, sim, state_dir, since):
        board = sim()
        self.cut_off(board, 256)
        with hil.Flasher(board.port) as flasher:
            if since == "erased":
                flasher.erase(0x20000, 2 * SECTOR)
            elif since == "rewritten":
                soil(board, seed=1)
            else:
                for path in state_dir.glob("sector-*"):
                    path.chmod(0o666)
            expected = overlaid(board.flash.read_bytes(), self.regions)
            flasher.write(self.regions)
        assert_holds(board, expected)


class TestInterrupted:
    first, second = code(0x18000, 1), code(0x8000, 2)

    @pytest.fixture
    def writing(self, sim, file_of):
        """A board, and a hil-flash that is programming the first of two regions."""
        board = sim(paced=True)
        self.old = soil(board)
        self.line = ["write-flash", "0x20000", file_of(self.first), "0x60000", file_of(self.second)]
        command = ["hil-flash", "--json", "--port", board.port, *self.line]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            while not board.counters()["sectors_erased"]:
                assert process.poll() is None
                time.sleep(0.005)
            yield board, process
            process.kill()

    @pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
    def test_a_signal_lets_the_region_finish(self, writing, number):
        board, process = writing
        process.send_signal(number)
        verdict = json.loads(process.stdout.readlines()[-1])
        assert process.wait() != 0
        assert [row["verified"] for row in verdict["data"]["flash"]["regions"]] == [True, False]
        assert_holds(board, overlaid(self.old, {0x20000: self.first}))

    def test_a_second_signal_aborts(self, writing):
        _, process = writing
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGTERM)
        verdict = json.loads(process.stdout.readlines()[-1])
        assert [row["verified"] for row in verdict["data"]["flash"]["regions"]] == [False, False]

    def test_a_killed_run_is_mended_by_the_next(self, writing):
        board, process = writing
        while board.counters()["pages_programmed"] < 200:
            time.sleep(0.005)
        process.kill()
        process.wait()
        assert flash_tool(board, *self.line).data["flash"]["bytes_skipped"] > 0
        assert_holds(board, overlaid(self.old, {0x20000: self.first, 0x60000: self.second}))
