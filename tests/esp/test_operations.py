"""Each operation through Python and the tool, by offset and by partition name."""

import threading

import pytest

import hil

from .helpers import SECTOR, assert_holds, assert_untouched, code, flash_tool, overlaid, soil


def test_only_the_sectors_that_differ_are_erased(sim):
    board = sim()
    old = soil(board)
    changes = {0x20000 + sector * SECTOR + 9: b"new" for sector in (0, 17, 18, 60, 99)}
    expected = overlaid(old, changes)
    with hil.Flasher(board.port) as flasher:
        report = flasher.write({0x20000: expected[0x20000 : 0x20000 + 100 * SECTOR]})
    assert (report.bytes_written, report.bytes_skipped) == (5 * SECTOR, 95 * SECTOR)
    assert board.counters()["sectors_erased"] == 5
    assert_holds(board, expected)


def test_an_unchanged_image_is_hashed_to_its_last_byte(sim):
    board = sim()
    data = soil(board)[0x20000:0xA0123]
    with hil.Flasher(board.port) as flasher:
        assert flasher.write({0x20000: data}).bytes_written == 0
        assert board.counters()["bytes_hashed"] == len(data)
        for at in (0, 300001, len(data) - 1):
            assert flasher.write(
                {0x20000: overlaid(data, {at: bytes([data[at] ^ 1])})}
            ).bytes_written
            flasher.write({0x20000: data})


def test_regions_that_share_a_sector_keep_each_other(sim):
    board = sim()
    regions = {0x20001: b"a", 0x20002: b"bc", 0x20FFE: code(SECTOR), 0x21FFF: b"\xff"}
    expected = overlaid(soil(board), regions)
    with hil.Flasher(board.port) as flasher:
        flasher.write(regions)
    assert_holds(board, expected)


def test_write_all_and_erase_all_do_as_they_say(sim, file_of):
    board = sim("--flash-size", "1MB")
    data = soil(board)[0x20000:0x22000]
    line = ["write-flash", "0x20000", file_of(data)]
    assert flash_tool(board, *line, "--write-all").data["flash"]["bytes_written"] == len(data)
    assert flash_tool(board, *line, "--erase-all").status == 0
    assert_holds(board, overlaid(b"\xff" * (1 << 20), {0x20000: data}))


def test_verify_names_the_region_that_differs_and_changes_nothing(sim):
    board = sim()
    old = soil(board)
    with hil.Flasher(board.port) as flasher:
        assert flasher.verify({0x1001: old[0x1001:0xC0000]}).verified
        with pytest.raises(hil.Error, match="0x30000 differs") as failure:
            flasher.verify({0x20000: old[0x20000:0x20010], 0x30000: bytes(9), 0x40000: b"\xff" * 9})
    assert failure.value.blame == "unknown"
    assert [region.verified for region in failure.value.result.regions] == [True, False, False]
    assert_untouched(board)


def test_a_dump_is_exact_and_blank_flash_is_not_sent(sim, tmp_path):
    board = sim()
    old = soil(board, 100000)
    assert flash_tool(board, "read-flash", "0", "ALL", tmp_path / "dump").status == 0
    assert (tmp_path / "dump").read_bytes() == old
    assert board.counters()["bytes_out"] < 150000


@pytest.mark.parametrize("stub", [True, False])
def test_partitions_are_found_by_the_table_on_the_board(sim, make_build, file_of, stub):
    board = sim("--build", make_build())
    with hil.Flasher(board.port, stub=stub) as flasher:
        storage = flasher.read_table()["storage"]
        flasher.write_partition("storage", b"x" * 5000)
        assert flasher.write_partition("storage", file_of(b"yy")).bytes_written == 2
        expected = b"yy".ljust(5000, b"x").ljust(storage.size, b"\xff")
        assert flasher.read_partition("storage") == expected
        assert board.flash.read_bytes()[storage.offset :].startswith(expected)
        flasher.erase_partition("storage")
        assert flasher.read(storage.offset, 5000) == b"\xff" * 5000
        with pytest.raises(hil.UsageError, match="too large"):
            flasher.write_partition("storage", bytes(storage.size + 1))
        with pytest.raises(hil.UsageError, match=r"nvs.*factory"):
            flasher.read_partition("nsv")


def test_a_long_table_that_was_moved_is_found_and_read_only_partitions_kept(sim, file_of, tmp_path):
    rows = [f"p{number},data,spiffs,,4K" for number in range(20)]
    rows += ["keys,data,nvs,,12K,readonly", "factory,app,factory,,1M"]
    table = hil.PartitionTable("\n".join(rows).encode(), offset=0xF000)
    board = sim()
    assert "no partition table" in flash_tool(board, "erase-partition", "keys").summary
    assert flash_tool(board, "write-flash", "0xf000", file_of(table.to_binary())).status == 0

    line = ["write-partition", "keys", file_of(b"key")]
    assert "read-only" in flash_tool(board, *line).summary
    assert flash_tool(board, *line, "--force").status == 0
    assert flash_tool(board, "read-partition", "keys", tmp_path / "keys").status == 0
    assert (tmp_path / "keys").read_bytes() == b"key".ljust(12 << 10, b"\xff")


class TestAfterAnUpdate:
    @pytest.fixture
    def board(self, sim, make_build):
        """Its otadata selects ota_1."""
        self.build = make_build("--ota")
        self.app = make_build("--ota", "--version", "2") / "hello_world.bin"
        board = sim("--build", self.build)
        with hil.Flasher(board.port) as flasher:
            flasher.write_partition("otadata", flasher.read_table().select("ota_1"))
        return board

    def test_an_app_for_the_idle_slot_does_not_pass_as_running(self, board):
        assert flash_tool(board, "write-partition", "ota_1", self.app).status == 0
        for check in ([], ["--until", "Hello world!"]):  # the second has nothing left to write
            result = flash_tool(board, "write-flash", "0x10000", self.app, *check)
            assert (result.status, result.data["flash"]["other_slot_boots"]) == (1, True)
            assert "ota_1 will boot" in result.summary

    def test_an_idle_slot_can_be_filled_by_name(self, board):
        assert flash_tool(board, "write-partition", "ota_1", self.app).status == 0
        result = flash_tool(board, "write-partition", "ota_0", self.app)
        assert result.status == 0
        assert "ota_1 will boot" in result.summary

    def test_an_empty_slot_does_not_count(self, board):
        result = flash_tool(board, "write-flash", "0x10000", self.app)
        assert (result.status, result.data["flash"]["boot_slot"]) == (0, "ota_0")

    def test_a_whole_build_resets_the_choice(self, board):
        assert flash_tool(board, "write-partition", "ota_1", self.app).status == 0
        result = flash_tool(board, self.build, "--no-boot-check")
        assert (result.status, result.data["flash"]["boot_slot"]) == (0, "ota_0")


def test_one_job_serves_boards_with_different_contents_at_once(sim):
    regions = {0x20000: code(200001)}
    job, boards = hil.FlashJob(regions), [sim() for _ in range(3)]
    expected = [overlaid(soil(board, seed=seed), regions) for seed, board in enumerate(boards)]

    def write(board):
        with hil.Flasher(board.port) as flasher:
            flasher.write(job)

    threads = [threading.Thread(target=write, args=[board]) for board in boards]
    for thread in threads:
        thread.start()
    for thread, board, flash in zip(threads, boards, expected, strict=True):
        thread.join()
        assert_holds(board, flash)


def test_progress_rises_to_the_total(sim):
    seen = []
    with hil.Flasher(sim().port, progress=lambda *step: seen.append(step)) as flasher:
        flasher.write({0x20000: code(90000), 0x60000: code(5000)})
    assert {phase for phase, _, _ in seen} == {"comparing", "writing", "verifying"}
    assert [done for _, done, _ in seen] == sorted(done for _, done, _ in seen)
    assert seen[-1][1:] == (95000, 95000)


def test_an_exception_in_the_progress_callback_ends_the_call_and_not_the_session(sim):
    def reenter(phase, done, total):
        if phase == "reading":
            flasher.connect()

    board = sim()
    with hil.Flasher(board.port, progress=reenter) as flasher:
        with pytest.raises(hil.UsageError, match="another operation"):
            flasher.read(0, 1 << 20)
        assert flasher.write({0x20000: b"data"}).verified


def test_without_an_installed_stub_the_rom_works_alone(sim, tmp_path, monkeypatch):
    monkeypatch.setenv("HIL_STUB_DIR", str(tmp_path))
    board = sim()
    assert flash_tool(board, "chip-id").data["loader"] == "rom"
    with hil.Flasher(board.port) as flasher:
        assert flasher.connect().loader == "rom"


@pytest.mark.parametrize(
    "options", [{"chip": "esp33"}, {"after": "reboot"}, {"baud": -1}, {"stub_dir": "/no/such"}]
)
def test_a_bad_option_is_refused_before_the_port_is_opened(options):
    with pytest.raises(hil.UsageError):
        hil.Flasher("/dev/missing", **options)
