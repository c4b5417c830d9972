"""Against Espressif's own ROMs and stubs, running on an emulated CPU."""

import base64
import json

import pytest

import hil
from support.peers import ESPTOOL
from support.relay import Relay
from support.tools import run

from .helpers import LOADERS, SECTOR, assert_holds, code, flash_tool, overlaid, soil

CHIPS = ["esp32", "esp32s3", "esp32c2", "esp32c3", "esp32c6"]


@pytest.mark.parametrize("loader", LOADERS)
@pytest.mark.parametrize("chip", CHIPS)
def test_every_operation_changes_only_what_it_should(oracle, chip, loader):
    board = oracle(chip)
    expected = soil(board)
    offset, data = 0x21003, code(40001)
    with hil.Flasher(board.port, **LOADERS[loader]) as flasher:
        report = flasher.write({offset: data})
        expected = overlaid(expected, {offset: data})
        assert_holds(board, expected)
        assert (report.chip, report.loader, report.baud) == (chip, loader.split()[-1], 921600)
        assert (report.bytes_written, report.verified) == (len(data), True)
        assert (report.flash_id, report.flash_size) == (0xEF4016, 4 << 20)
        plain = (chip, loader) == ("esp32", "rom")
        assert (report.bytes_sent >= len(data)) == plain

        assert flasher.write({offset: data}).bytes_written == 0
        changed = overlaid(data, {20000: b"\xff"})
        assert flasher.write({offset: changed}).bytes_written == SECTOR
        expected = overlaid(expected, {offset: changed})

        assert flasher.read(offset - 6, 4103) == expected[offset - 6 :][:4103]
        flasher.erase(0x4F000, 2 * SECTOR)
        assert_holds(board, overlaid(expected, {0x4F000: b"\xff" * 2 * SECTOR}))


@pytest.mark.parametrize("chip", CHIPS)
def test_real_images_boot_after_flashing(oracle, data, chip):
    images = data / "esp/images" / chip
    pairs = ["0x1000" if chip == "esp32" else "0", images / "bootloader.bin"]
    pairs += ["0x8000", images / "partition-table.bin", "0x10000", images / "hello_world.bin"]
    result = flash_tool(oracle(chip), *pairs, "--until", "Hello world", "--settle", "0")
    assert result.status == 0, result
    assert result.data["flash"]["boot_slot"] == "factory"
    assert not [reason for reason in result.data["flash"]["retries"] if "stub" in reason]


@pytest.mark.parametrize("loader", LOADERS)
def test_the_whole_chip_is_erased(oracle, loader):
    board = oracle("esp32c3", "--flash-size", "1")
    soil(board)
    with hil.Flasher(board.port, **LOADERS[loader]) as flasher:
        flasher.erase_chip()
    assert_holds(board, b"\xff" * (1 << 20))


@pytest.mark.parametrize("loader", LOADERS)
def test_the_last_sector_of_the_flash_takes_plain_and_highly_compressible_data(oracle, loader):
    board = oracle("esp32c3", "--flash-size", "1")
    expected = soil(board)
    for data, compress in ((bytes(160 << 10), True), (code(20 << 10), False)):
        regions = {(1 << 20) - len(data): data}
        with hil.Flasher(board.port, compress=compress, **LOADERS[loader]) as flasher:
            flasher.write(regions)
        assert_holds(board, expected := overlaid(expected, regions))


class Damage(Relay):
    """Changes the first packet that starts with `start`, after `skip` such packets."""

    def __init__(self, port, start, change, skip=0):
        self.start, self.change, self.skip = start, change, skip
        super().__init__(port)

    def to_board(self, data):
        self.skip -= data.startswith(self.start)
        return self.change(data) if data.startswith(self.start) and self.skip == -1 else data


BEGIN, BLOCK = b"\xc0\x00\x10", b"\xc0\x00\x11"
BLOCK_DAMAGE = {
    "wrong checksum": lambda data: data.replace(b"\x55", b"\x54", 1),
    "stray delimiter": lambda data: data.replace(b"\x55", b"\xc0", 1),
    "no last delimiter": lambda data: data[:-1],
    "two errors that the checksum misses": lambda data: data.replace(b"\x55", b"\x54", 2),
}


@pytest.mark.parametrize("damage", BLOCK_DAMAGE)
@pytest.mark.parametrize("loader", LOADERS)
def test_a_damaged_block_is_mended(oracle, loader, damage):
    board, regions = oracle("esp32c3"), {0x20123: code(40000)}
    expected = overlaid(soil(board), regions)
    relay = Damage(board.port, BLOCK, BLOCK_DAMAGE[damage], skip=1)
    with hil.Flasher(relay.port, reply_timeout=0.3, **LOADERS[loader]) as flasher:
        assert flasher.write(regions).retries
    assert_holds(board, expected)


@pytest.mark.parametrize("loader", LOADERS)
def test_a_write_that_noise_sends_elsewhere_is_no_success(oracle, loader):
    board = oracle("esp32c3")
    soil(board)
    relay = Damage(board.port, BEGIN, lambda data: data.replace(b"\0\0\2\0", b"\0\0\6\0"))
    with (
        hil.Flasher(relay.port, **LOADERS[loader]) as flasher,
        pytest.raises(hil.RigError, match="elsewhere"),
    ):
        flasher.write({0x20000: code(3 * SECTOR)})


def test_an_erase_that_noise_enlarges_is_no_success(oracle):
    board = oracle("esp32c3")
    soil(board)
    relay = Damage(board.port, BEGIN, lambda data: data.replace(b"\0\x30\0\0", b"\0\x70\0\0"))
    with (
        hil.Flasher(relay.port, stub=False) as flasher,
        pytest.raises(hil.RigError, match="from 0x23000 to 0x24000 changed"),
    ):
        flasher.write({0x20000: code(3 * SECTOR)})


def test_a_stub_that_does_not_start_leaves_the_work_to_the_rom(oracle, tmp_path):
    spin = base64.b64encode(b"\x6f\0\0\0").decode()  # jumps to itself
    stub = {"entry": 0x40380000, "text_start": 0x40380000, "text": spin}
    (tmp_path / "esp32c3.json").write_text(json.dumps(stub))
    with hil.Flasher(oracle("esp32c3").port, stub_dir=tmp_path) as flasher:
        report = flasher.write({0x20000: code(SECTOR)})
    assert (report.loader, report.stub_path, report.baud) == ("rom", None, 921600)
    assert sum("the stub did not start" in reason for reason in report.retries) == 2


def test_a_chip_id_that_noise_changed_is_read_again(oracle):
    class OtherChip(Relay):
        done = False

        def to_host(self, data):
            changed = data if self.done else data.replace(b"\x05\0\0\0\x03", b"\x0d\0\0\0\x03")
            self.done |= changed != data
            return changed

    relay = OtherChip(oracle("esp32c3").port)
    with hil.Flasher(relay.port, stub=False) as flasher:
        assert flasher.connect().chip == "esp32c3"
    assert relay.done


def test_esptool_reports_the_same_chip_and_takes_over_a_stub_that_was_left_running(oracle):
    board = oracle("esp32c3", "--efuse", "60008844=c4112233", "--efuse", "60008848=240a")
    ours = flash_tool(board, "--after", "no-reset-stub", "read-mac")
    theirs = run(*ESPTOOL, "--port", board.port, "--before", "no-reset", "flash-id")
    assert ours.data["mac"] == "24:0a:c4:11:22:33"
    assert ours.data["revision"] == 3
    for text in (ours.data["mac"], "revision v0.3", "flash size: 4MB", "already running"):
        assert text in theirs.stdout


@pytest.mark.parametrize(
    ("chip", "fuse", "feature"),
    [
        ("esp32c3", "60008838=100000", "secure boot"),
        ("esp32c3", "60008834=40000", "flash encryption"),
        ("esp32", "3ff5a018=10", "secure boot"),
        ("esp32", "3ff5a000=100000", "flash encryption"),
    ],
)
def test_plain_text_is_refused_where_the_rom_would_take_it(oracle, file_of, chip, fuse, feature):
    board = oracle(chip, "--efuse", fuse)
    result = flash_tool(board, "write-flash", "0x20000", file_of(code(SECTOR)))
    assert result.status == 2
    assert f"has {feature} turned on" in result.summary
    assert board.stop()["sectors_erased"] == 0


def test_secure_download_mode_is_written_and_reported_as_unverified(oracle, file_of):
    board = oracle("esp32c3", "--efuse", "6000883c=20")
    old, data = soil(board), code(3 * SECTOR)
    line = ["write-flash", "0x20000", file_of(data)]
    assert "--flash-size" in flash_tool(board, *line).summary
    result = flash_tool(board, *line, "--flash-size", "4MB")
    assert (result.status, result.blame) == (1, "unknown")
    assert "unverified" in result.summary
    assert (result.data["flash"]["complete"], result.data["flash"]["verified"]) == (True, False)
    assert_holds(board, overlaid(old, {0x20000: data}))
