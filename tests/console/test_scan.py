"""The crash watch on logs."""

import codecs
import csv
import gzip
import random
import re
from pathlib import Path

import pytest

import hil
from support.tools import run, tool

BANNER = "ets Jul 29 2019 12:21:46\r\n\r\nrst:{},boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n"
PANIC = b"Guru Meditation Error: Core  0 panic'ed (LoadProhibited). Exception was unhandled.\r\n"


def watched(log, step=None, **options):
    watch = hil.Watch(**options)
    for at in range(0, len(log), step or len(log)):
        watch.feed(log[at : at + (step or len(log))])
    watch.finish()
    return watch


def kinds(watch):
    return [fault.kind for fault in watch.faults]


def signature_rows():
    for row in Path(__file__).with_name("signatures.tsv").read_text().splitlines():
        if not row.startswith("#"):
            expected, text = row.split("\t")
            text = text.removesuffix("\\c") if text.endswith("\\c") else text + "\\n"
            yield expected.strip("-").split(), codecs.escape_decode(text)[0]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r\r\n", b"\r", b"\x1b[0m\r\n\x1b[0;31m"])
def test_each_signature_fires_and_no_look_alike_does(ending):
    rows = [(expected, log.replace(b"\n", ending)) for expected, log in signature_rows()]
    assert len(rows) > 100
    found = [(expected, kinds(watched(log)), log) for expected, log in rows]
    assert [row for row in found if row[0] != row[1]] == []
    assert [log for _, log in rows if watched(log, 1).to_dict() != watched(log).to_dict()] == []


PREFIXES = [
    b"[12:00:01.250] ",
    b"12:00:01.250 -> ",
    b"2026-01-01 12:00:01 ",
    b"2026-01-01T12:00:01.123456Z 01O ",
    b"2026-01-01 12:00:01 [dut-0] ",
    b"[Thu Jan 01 12:00:01.250 2026] ",
    b"Jan 01 12:00:01 rig picocom[123]: ",
    b"serial-1  | ",
]


def prefixed(log, prefix):
    return re.sub(rb"(?m)^(?=.|\n)", prefix, log.replace(b"12:00:00.100 -> ", b""))


@pytest.mark.parametrize("prefix", PREFIXES)
def test_a_prefix_on_every_line_changes_no_verdict(prefix):
    logs = [(expected, prefixed(log, prefix)) for expected, log in signature_rows()]
    assert [log for expected, log in logs if kinds(watched(log)) != expected] == []
    loop = (BANNER.format("0x3 (SW_RESET)") + "entry 0x40080000\r\n\r\n").encode() * 3
    assert kinds(watched(prefixed(loop, prefix))) == ["boot_loop"]
    rust = b"panicked at src/main.rs:4:5:\n\nBacktrace:\n\n0x42001c5e \n0x4200233a\n"
    assert [len(fault.frames) for fault in watched(prefixed(rust, prefix)).faults] == [2]


def test_the_mark_of_a_gap_hides_no_boot_loop():
    boot = BANNER.format("0x3 (SW_RESET)") + "entry 0x40080000\r\n\n--- gap: port back ---\n"
    assert kinds(watched(boot.encode() * 3)) == ["boot_loop"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n \r\n", "empty"),
        (random.Random(1).randbytes(100_000), "only noise"),
        (gzip.compress(PANIC), "gzip"),
        (b"\x7fELF" + PANIC, "ELF"),
    ],
    ids=["empty", "blank", "noise", "gzip", "elf"],
)
def test_a_file_that_can_show_no_fault_is_no_pass(tmp_path, content, cause):
    (tmp_path / "log").write_bytes(content)
    result = tool("hil-console", "scan", tmp_path / "log")
    assert (result.status, cause in result.summary) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_that_is_mostly_not_ascii_still_shows_its_fault(tmp_path, encoding):
    text = "\ufeff" + ("I (5) app: " + "\u6e29\u5ea6" * 10 + "\r\n") * 200 + PANIC.decode()
    (tmp_path / "log").write_bytes(text.encode(encoding))
    assert kinds(hil.scan_log(tmp_path / "log")) == ["panic"]


def test_labelled_logs_give_their_verdicts_whole_and_byte_by_byte(data):
    with (data / "logs/expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert len(rows) == len(list((data / "logs").glob("*.log")))
    for row in rows:
        path = data / "logs" / row["file"]
        result = tool("hil-console", "scan", path)
        first = [fault["kind"] for fault in result.data["faults"][:1]]
        assert (result.status, first) == ((1, [row["kind"]]) if row["kind"] != "-" else (0, [])), (
            row
        )
        assert watched(path.read_bytes(), 1).to_dict() == result.data, row


def test_real_logs_give_their_faults_whole_and_byte_by_byte(data):
    expected = {
        "esp32_boot_idf3.txt": [],
        "esp32_panic_coredump_uart.log": ["panic"],
        "esp32c3_panic.log": ["panic"],
        "esp32c3_unity.log": ["panic", "assert"],
        "panics_arduino_no_elf.txt": ["panic"] * 3,
        "esp32c3_bootloader_header_changed_sha_stale.log": [],
    }
    logs = [p for p in (data / "esp/logs").rglob("*.*") if "addr2line" not in p.name]
    assert len(logs) >= 11
    for path in logs:
        whole = hil.scan_log(path)
        assert kinds(whole) == expected.get(path.name, ["boot_failure"]), path
        assert watched(path.read_bytes(), 1).to_dict() == whole.to_dict(), path


@pytest.mark.parametrize(
    ("log", "build"),
    [("esp32c3_panic", "panic_esp32c3"), ("esp32_panic_coredump_uart", "coredump_uart_esp32")],
)
def test_frames_agree_with_addr2line(data, log, build):
    elf = data / "esp/builds" / build / "hello_world.elf"
    [fault] = tool("hil-console", "scan", data / f"esp/logs/{log}.log", "--elf", elf).data["faults"]
    frames = [f"{f['pc']}: {f['function']} at {f['file']}:{f['line']}" for f in fault["frames"]]
    expected = (data / f"esp/logs/{log}.addr2line.txt").read_text().splitlines()
    assert frames == [line.split(" (discriminator")[0] for line in expected]
    assert fault["elf"] == "match"


def test_a_line_is_annotated_as_addr2line_decodes_it(data):
    watch = hil.Watch(elf=data / "esp/builds/panic_esp32c3/hello_world.elf")
    expected = (data / "esp/logs/esp32c3_panic.addr2line.txt").read_text().splitlines()[0]
    address, place = expected.split(" (discriminator")[0].split(": ")
    assert place in watch.annotate(f"handler at {address}".encode())
    assert watch.annotate(b"a buffer at 0x3fc91234") == ""


def test_another_builds_elf_is_reported_and_not_used(data):
    elf = data / "esp/coredumps/esp32c3_elf/app.elf"
    result = tool("hil-console", "scan", data / "esp/logs/esp32c3_panic.log", "--elf", elf)
    [fault] = result.data["faults"]
    assert fault["elf"] == "mismatch"
    assert (fault["frames"][0]["pc"], fault["frames"][0]["function"]) == ("0x42005440", None)
    assert "does not match" in result.summary


def test_a_core_dump_is_collected_from_the_uart_and_gives_frames_if_the_report_was_lost(data):
    log = (data / "esp/logs/esp32_panic_coredump_uart.log").read_bytes()
    elf = data / "esp/builds/coredump_uart_esp32/hello_world.elf"
    [fault] = watched(log, 7).faults
    assert hil.read_coredump(fault.coredump, elf=elf).reason.startswith("StoreProhibited")
    [orphan] = watched(log[log.index(b"=========") :], elf=elf).faults
    assert (orphan.kind, orphan.frames[0].function) == ("panic", "app_main")


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        ("Backtrace: 0x400D1A2B:0x3FFB0F10", [0x400D1A2B]),
        (
            "Backtrace:0x400d1a2b:0x3ffb0f100x400d1a30:0x3ffb0f30 |<-CORRUPTED",
            [0x400D1A2B, 0x400D1A30],
        ),
        ("Backtrace: 0x400d0001:0x3ffb0f10\nBacktrace: 0x400d0002:0x3ffb0f10", [0x400D0001]),
        ("Backtrace:\n\n0x42001c5e\n0x4200233a", [0x42001C5E, 0x4200233A]),
        (
            "MEPC    : 0x42000010  RA      : 0x42000020  SP      : 0x3fc98300",
            [0x42000010, 0x42000020],
        ),
    ],
)
def test_frames_are_read_in_each_printed_form(text, frames):
    [fault] = watched(f"E (5) task_wdt: Task watchdog got triggered.\n\n{text}\n".encode()).faults
    assert [frame.pc for frame in fault.frames] == frames


def test_a_silent_watchdog_reset_comes_with_the_lines_before_it():
    log = "I (1) poll: one\r\nI (2) poll: two\r\n" + BANNER.format("0x8 (TG1WDT_SYS_RESET)")
    [fault] = watched(log.encode()).faults
    assert (fault.kind, fault.line) == ("wdt_reset", 5)
    assert fault.before.startswith("I (1) poll: one\nI (2) poll: two\n")
    assert "poll: two" in str(fault)


def test_a_boot_tells_its_reset_reason_partition_version_and_hash():
    log = BANNER.format("0xc (SW_CPU_RESET)") + (
        "entry 0x40080000\n"
        "I (5) boot:  2 ota_0            OTA app          00 10 00010000 00100000\n"
        "I (5) boot:  3 spare slot       OTA app          00 11 00110000 00100000\n"
        "E (6) boot: OTA app partition slot 0 is not bootable\n"
        "I (7) boot: Loaded app from partition at offset 0x110000\n"
        "I (8) app_init: Project name:     gateway\n"
        "I (8) app_init: App version:      v1.2 beta\n"
        "I (8) app_init: ELF file SHA256:  1a2b3c4d5...\n"
        "I (9) ota: App version:      v9\n"
    )
    [boot] = watched(log.encode()).boots
    assert (boot.chip, boot.reset_code, boot.reset_reason) == ("esp32", 0xC, "software")
    assert (boot.partition, boot.partition_offset, boot.fell_back) == ("spare slot", 0x110000, True)
    assert (boot.project, boot.version, boot.elf_sha256) == ("gateway", "v1.2 beta", "1a2b3c4d5")


def test_download_mode_is_the_rigs_fault_and_no_crash(tmp_path):
    log = tmp_path / "boot.log"
    log.write_text("rst:0x1 (POWERON),boot:0x4 (DOWNLOAD(USB/UART0/1))\nwaiting for download\n")
    result = tool("hil-console", "scan", log)
    assert (result.status, result.data["faults"]) == (75, [])
    log.write_text(log.read_text() + "rst:0x1 (POWERON),boot:0xc (SPI_FAST_FLASH_BOOT)\n")
    assert tool("hil-console", "scan", log).status == 0


def test_users_add_signatures_and_allow_lines(tmp_path):
    log = tmp_path / "app.log"
    log.write_bytes(b"test quotes " + PANIC + b"Traceback (most recent call last):\n")
    assert tool("hil-console", "scan", log, "--allow", "test quotes").status == 0
    result = tool(
        "hil-console", "scan", log, "--regex", "--allow", "^test", "--signature", "^Trace"
    )
    assert [(f["kind"], f["line"]) for f in result.data["faults"]] == [("custom", 2)]


def test_an_old_core_dump_is_mentioned_and_fails_nothing(tmp_path):
    log = tmp_path / "app.log"
    log.write_text("I (3) esp_core_dump_flash: Found core dump 8192 bytes in flash @ 0x110000\n")
    result = tool("hil-console", "scan", log)
    assert result.status == 0
    assert "Found core dump 8192" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_log_saved_in_another_encoding_gives_the_same_fault(tmp_path, encoding):
    log = tmp_path / "app.log"
    log.write_text("I (3) app: 25 °C and rising\n" + PANIC.decode(), encoding=encoding)
    [fault] = hil.scan_log(log).faults
    assert (fault.kind, fault.line, fault.text) == ("panic", 2, PANIC.decode().strip())


def test_a_signature_is_found_once_anywhere_in_an_endless_line():
    for before in [*range(3700, 4200, 7), 100_000]:
        log = b"." * before + PANIC.strip() + b"." * 5000
        [fault] = watched(log, 1000).faults
        assert (fault.offset, "Guru Meditation" in fault.text) == (before, True)


def test_a_night_of_crashes_is_counted_and_the_first_and_last_are_kept():
    watch = watched((PANIC + b"Rebooting...\n") * 3000)
    assert watch.fault_count == 3000
    assert [fault.index for fault in watch.faults] == [*range(64), *range(2040, 3000)]


def test_binary_noise_gives_valid_json_and_hides_no_fault():
    noise = random.Random(1).randbytes(200_000)
    result = run("hil-console", "scan", "-", "--json", input=noise + PANIC + noise)
    assert [fault["offset"] for fault in result.data["faults"]] == [len(noise)]


def test_a_log_that_cannot_be_read_is_a_usage_error(tmp_path):
    for path in (tmp_path / "absent.log", tmp_path):
        result = tool("hil-console", "scan", path)
        assert (result.status, str(path) in result.summary) == (2, True)


def test_an_old_core_dump_is_told_and_is_no_fault(tmp_path):
    line = "I (9) esp_core_dump_flash: Found core dump 812 bytes in flash @ 0x3f0000"
    (tmp_path / "log").write_text(line + "\n")
    result = tool("hil-console", "scan", tmp_path / "log")
    assert (result.status, result.data["notes"]) == (0, [line])
    assert line in run("hil-console", "scan", tmp_path / "log").stderr
