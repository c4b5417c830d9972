"""From reset to the app, with real images and made ones."""

import csv
import hashlib
import json
import re

import pytest


def boot_log(board, wire):
    link = wire(board)
    link.reset()
    log = link.quiet().decode("latin-1")
    link.close()
    return log


def patch(board, offset, contents):
    with board.flash.open("r+b") as flash:
        flash.seek(offset)
        flash.write(contents)


def flip(board, offset):
    patch(board, offset, bytes([board.flash.read_bytes()[offset] ^ 1]))


def bare(log):
    """The lines without colour and time stamps."""
    return re.sub(r"\x1b\[[0-9;]*m|(?<=[IWE]) \(\d+\)", "", log).splitlines()


def is_subsequence(lines, of):
    rest = iter(of)
    return all(line in rest for line in lines)


def up_to(lines, text):
    return lines[: 1 + next(i for i, line in enumerate(lines) if text in line)]


@pytest.mark.parametrize(
    ("chip", "build", "log"),
    [
        ("esp32c3", "panic_esp32c3", "esp32c3_panic.log"),
        ("esp32", "coredump_uart_esp32", "esp32_panic_coredump_uart.log"),
    ],
)
def test_a_real_build_prints_only_lines_that_it_really_prints(chip, build, log, data, sim, wire):
    lines = bare(boot_log(sim("--build", data / "esp/builds" / build, chip=chip), wire))
    assert "code is not executed" in lines.pop(-2)
    real = bare((data / "esp/logs" / log).read_text())
    assert [line for line in lines if line not in real] == []
    assert is_subsequence(lines, real)
    elf = hashlib.sha256((data / "esp/builds" / build / "hello_world.elf").read_bytes())
    assert f"I app_init: ELF file SHA256:  {elf.hexdigest()[:9]}..." in lines
    assert lines[-1] == "Hello world!"


@pytest.mark.parametrize(
    ("chip", "folder"),
    [("esp32", "builds/hello_world_esp32"), ("esp32c3", "builds/unit_test_esp32c3")],
)
def test_the_apps_description_is_what_the_real_rom_and_app_print(
    chip, folder, data, sim, oracle, wire
):
    board = sim("--build", data / "esp" / folder, chip=chip)
    lines = up_to(bare(boot_log(board, wire)), "ESP-IDF:  ")
    board.stop()
    link = wire(oracle(chip, flash=board.flash))
    link.lines("01")
    link.unread = b""
    link.lines("00")
    real = bare(link.until(r"ESP-IDF:  .*\n"))
    described = [line for line in lines if "2nd stage" not in line]
    assert [line for line in described if line not in real] == []
    assert any("ELF file SHA256" in line for line in described)


@pytest.mark.parametrize(
    "chip", ["esp8266", "esp32", "esp32c2", "esp32c3", "esp32c6", "esp32p4", "esp32s3"]
)
def test_espressifs_example_images_boot(chip, data, sim, wire):
    board = sim(chip=chip)
    offsets = {
        "bootloader": {"esp32": 0x1000, "esp32p4": 0x2000}.get(chip, 0),
        "partition-table": 0x8000,
        "hello_world": 0x10000,
    }
    for name, offset in offsets.items():
        patch(board, offset, (data / f"esp/images/{chip}/{name}.bin").read_bytes())
    lines = bare(boot_log(board, wire))
    assert "I boot: Loaded app from partition at offset 0x10000" in lines
    assert not any("Project name" in line for line in lines), "these were built not to log"
    assert lines[-1] == "Hello world!"


DAMAGE = {
    "app_checksum": lambda board: flip(board, 0x21000),
    "app_wrong_chip": lambda board: patch(board, 0x1000C, b"\x09"),
    "no_app": lambda board: patch(board, 0x10000, b"\xff" * 4096),
    "no_bootloader": lambda board: patch(board, 0, b"\xff" * 4096),
    "table_md5": lambda board: flip(board, 0x8070),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_flash_gives_the_real_bootloaders_errors(damage, data, sim, wire):
    board = sim("--build", data / "esp/builds/panic_esp32c3")
    DAMAGE[damage](board)
    real = bare((data / f"esp/logs/boot_failures/esp32c3_{damage}.log").read_text())
    wanted = [line for line in real if line.startswith(("E ", "invalid"))]
    errors = [line for line in bare(boot_log(board, wire)) if line.startswith(("E ", "invalid"))]
    assert wanted
    assert errors[: len(wanted)] == wanted
    assert board.control("SIM:STATE?") != "app"


def test_the_choice_of_slot_is_the_real_bootloaders(data, sim, make_build, wire):
    build = make_build("--size", "8K")
    app = (build / "hello_world.bin").read_bytes()
    board = sim("--build", build)
    with (data / "esp/otadata/boot_choice.tsv").open() as table:
        cases = list(csv.DictReader(table, delimiter="\t"))
    chosen, link = [], wire(board)
    for case in cases:
        table = (data / "esp" / case["table"]).read_bytes()
        patch(board, 0x8000, table)
        for entry in (table[at : at + 32] for at in range(0, len(table), 32)):
            offset, name = int.from_bytes(entry[4:8], "little"), entry[12:28].rstrip(b"\0")
            if entry[:3] == b"\xaa\x50\x00":
                empty = f"{name.decode()} is empty" in case["case"]
                patch(board, offset, b"\xff" * len(app) if empty else app)
            if entry[:4] == b"\xaa\x50\x01\x00":
                patch(board, offset, bytes.fromhex(case["entry0_hex"]))
                patch(board, offset + 0x1000, bytes.fromhex(case["entry1_hex"]))
        link.reset()
        chosen += re.findall(r"Loaded app from partition at offset (\w+)", link.until("Hello"))
    assert len(cases) >= 38
    assert chosen == [case["booted_offset"] for case in cases]


def test_an_app_whose_checksum_holds_but_not_its_hash_does_not_boot(sim, make_build, wire):
    board = sim("--build", make_build())
    flip(board, 0x12000)
    flip(board, 0x13000)
    log = boot_log(board, wire)
    assert "Image hash failed" in log
    assert "Hello" not in log


def test_an_app_for_a_later_revision_does_not_boot(data, sim, wire):
    board = sim("--build", data / "esp/builds/panic_esp32c3", "--revision", "0.2")
    assert "Required >= v0.3, found v0.2" in boot_log(board, wire)


def test_a_flash_smaller_than_the_header_says_stops_the_app(sim, make_build, wire):
    log = boot_log(sim("--build", make_build(), "--flash-size", "2MB"), wire)
    assert "Detected size(2048k) smaller than the size in the binary image header(4096k)" in log
    assert "Hello" not in log


def test_a_table_at_another_offset_is_found(sim, make_build, wire):
    build = make_build()
    arguments = build / "flasher_args.json"
    arguments.write_text(arguments.read_text().replace("0x8000", "0xf000"))
    assert "0xf000" in json.loads(arguments.read_text())["flash_files"]
    assert boot_log(sim("--build", build), wire).endswith("Hello world!\r\n")


def test_a_log_with_a_banner_is_the_whole_boot_even_for_a_client_that_never_resets(
    sim, wire, tmp_path
):
    log = b"rst:0x1 (POWERON),boot:0xc\r\n\xff\x00 raw\nend"
    (tmp_path / "boot.log").write_bytes(log)
    link = wire(sim("--play", tmp_path / "boot.log"))
    assert link.until("end").encode("latin-1") == log
    link.reset()
    assert link.quiet() == log


def test_a_log_without_a_banner_is_the_apps_output(sim, make_build, wire, tmp_path):
    (tmp_path / "app.log").write_text("self-test: pass\n")
    blank = boot_log(sim("--play", tmp_path / "app.log"), wire)
    assert blank.endswith("(SPI_FAST_FLASH_BOOT)\r\nself-test: pass\n")
    flashed = boot_log(sim("--play", tmp_path / "app.log", "--build", make_build()), wire)
    assert flashed.endswith("Calling app_main()\r\nself-test: pass\n")
