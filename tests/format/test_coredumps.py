import re
import shutil

import pytest

import hil
from format import made
from format.dumps import HANDLE, printed, riscv_dump
from support import outside
from support.tools import run

WITH_ELF = ["esp32_elf", "esp32c3_elf"]
FROM_ESPRESSIF = [*WITH_ELF, "esp32c3_bin_no_app", "esp32s3_bin_no_app"]
FROM_FLASH = ["esp32_flash_partition", "esp32c3_flash_partition"]


@pytest.fixture(autouse=True)
def no_rom_files(monkeypatch):
    monkeypatch.delenv("ESP_ROM_ELF_DIR", raising=False)


def load(data, name):
    folder = data / "esp/coredumps" / name
    source = next(path for path in folder.iterdir() if path.suffix in (".b64", ".raw"))
    dump = hil.read_coredump(source, next(folder.glob("app.elf"), None))
    return dump, (folder / "expected_output.txt").read_text()


def threads(text):
    """GDB's frames by task handle: address, function, file and line, or "" where it has none."""
    frame = r"(?m)^(?=#\d|0x\w+:)(?:#\d+ +)?(?:(0x\w+)(?: in |: ))?(\S+).*?(?: at (/\S+):(\d+))?$"
    parts = re.split(r"=+ THREAD \d+ \(TCB: (0x\w+).*", text.split("ALL MEMORY")[0])[1:]
    return {
        int(handle, 16): [
            f for f in re.findall(frame, body) if f[0] not in ("0x40000000", "0x00000000")
        ]
        for handle, body in zip(parts[::2], parts[1::2], strict=True)
    }


@pytest.mark.parametrize("name", FROM_ESPRESSIF)
def test_tasks_and_registers_are_those_that_esp_coredump_gave(name, data):
    dump, expected = load(data, name)
    tasks = re.findall(r"TCB: (0x\w+), name: '(.*)'", expected)
    assert [(f"{task.handle:#x}", task.name) for task in dump.tasks] == tasks
    assert f"Crashed task handle: {dump.crashed.handle:#x}, name: 'main'" in expected
    assert (dump.kind, dump.reason) == ("abort", re.search(r'"(abort\(\).*?)"', expected)[1])
    registers = dict(re.findall(r"(?m)^(\w+) +(0x\w+)", expected.split("THREAD STACK")[0]))
    shared = registers.keys() & dump.crashed.registers.keys()
    assert len(shared) > 20
    assert {n: dump.crashed.registers[n] for n in shared} == {
        n: int(registers[n], 16) for n in shared
    }


@pytest.mark.parametrize("name", FROM_FLASH)
def test_a_partition_gives_the_recorded_tasks(name, data):
    dump, expected = load(data, name)
    assert {task.handle: task.frames[0].pc for task in dump.tasks} == {
        handle: int(frames[0][0], 16) for handle, frames in threads(expected).items()
    }
    assert (dump.kind, dump.crashed.name, dump.line) == ("panic", "loopTask", 0)
    assert dump.reason in ("StoreProhibited", "Store access fault")


@pytest.mark.parametrize("name", ["esp32_flash_partition", "esp32s3_bin_no_app"])
def test_xtensa_tasks_unwind_with_no_elf(name, data):
    dump, expected = load(data, name)
    for task in dump.tasks:
        theirs = {int(frame[0], 16) for frame in threads(expected)[task.handle] if frame[0]}
        assert {frame.pc for frame in task.frames[1:]} == theirs - {task.frames[0].pc}, task.name


def assert_frames_agree(dump, expected, *, rom):
    for task in dump.tasks:
        theirs = [frame for frame in threads(expected)[task.handle] if rom or frame[2]]
        ours = [frame for frame in task.frames if rom or frame.file]
        assert [(f.function or "??", f.file or "", str(f.line or "")) for f in ours] == [
            frame[1:] for frame in theirs
        ]
        assert all(int(t[0], 16) == o.pc for t, o in zip(theirs, ours, strict=True) if t[0])


@pytest.mark.parametrize("name", WITH_ELF)
def test_every_tasks_frames_are_those_that_gdb_gave(name, data):
    dump, expected = load(data, name)
    assert dump.elf == "match"
    assert_frames_agree(dump, expected, rom=False)
    gaps = [frame.function for frame in dump.crashed.frames if frame.after_gap]
    assert gaps == (["app_main"] if dump.chip == "esp32c3" else [])


@pytest.mark.parametrize("name", WITH_ELF)
def test_rom_files_name_the_frames_in_the_rom(name, data, tmp_path, monkeypatch):
    try:
        roms = outside.roms()
    except outside.Missing as missing:
        pytest.skip(str(missing))
    for chip, revision in (("esp32", 300), ("esp32c3", 3)):
        (tmp_path / f"{chip}_rev{revision}_rom.elf").symlink_to(roms / f"{chip}_rev300_rom.elf")
    monkeypatch.setenv("ESP_ROM_ELF_DIR", str(tmp_path))
    assert_frames_agree(*load(data, name), rom=True)


def test_a_dump_in_a_real_log_tells_what_the_panic_printed(data):
    log = data / "esp/logs/esp32_panic_coredump_uart.log"
    dump = hil.read_coredump(log, data / "esp/builds/coredump_uart_esp32/hello_world.elf")
    assert (dump.checksum, dump.elf) == ("sha256", "match")
    assert f"panic'ed ({dump.reason})" in log.read_text()
    assert b"CORE DUMP START" in log.read_bytes().split(b"\n")[dump.line - 1]
    expected = log.with_suffix(".addr2line.txt").read_text().splitlines()
    assert [str(frame)[12:] for frame in dump.crashed.frames] == [line[12:] for line in expected]


def test_another_builds_elf_names_nothing(data):
    folder = data / "esp/coredumps"
    for name in ("esp32c3_bin_no_app", "esp32s3_bin_no_app"):
        dump = hil.read_coredump(folder / name / "coredump.b64", folder / "esp32c3_elf/app.elf")
        assert dump.elf == "mismatch"
        assert not any(frame.function for task in dump.tasks for frame in task.frames)
        assert "not the one that crashed" in str(dump)


def gdb(*arguments):
    if not shutil.which("gdb-multiarch"):
        pytest.skip("gdb-multiarch is not installed")
    return run("gdb-multiarch", "-nx", "-batch", *arguments).stdout


def test_gdb_unwinds_the_core_file(data, tmp_path):
    (tmp_path / "core").write_bytes(load(data, "esp32c3_elf")[0].core)
    shown = gdb("-ex", "bt", data / "esp/coredumps/esp32c3_elf/app.elf", tmp_path / "core")
    assert re.search(r"#3 +0x42009354 in fail_once", shown)


def test_gdb_opens_a_core_file_made_from_the_binary_format(tmp_path):
    (tmp_path / "core").write_bytes(hil.read_coredump(riscv_dump()).core)
    shown = gdb("-ex", "p/x $ra", "-ex", f"x/s {HANDLE + 52}", "-c", tmp_path / "core")
    assert "= 0x42000020" in shown
    assert '"worker"' in shown


def test_a_converted_xtensa_dump_holds_what_esp_coredump_puts_in_its_own(data, tmp_path):
    from esp_coredump.corefile.elf import ESPCoreDumpElfFile
    from esp_coredump.corefile.loader import ESPCoreDumpFileLoader, remove_temp_files

    def parts(path):
        core = ESPCoreDumpElfFile(str(path))
        notes = [n.desc for s in core.note_segments for n in s.note_secs if n.type == 1]
        return core.e_machine, notes, {s.addr: s.data for s in core.load_segments}

    source = data / "esp/coredumps/esp32s3_bin_no_app/coredump.b64"
    (tmp_path / "core").write_bytes(hil.read_coredump(source).core)
    theirs = ESPCoreDumpFileLoader(str(source), is_b64=True)
    theirs.create_corefile()
    try:
        assert parts(tmp_path / "core") == parts(theirs.core_elf_file)
    finally:
        remove_temp_files(theirs.temp_files)


@pytest.mark.parametrize(
    ("cause", "message", "kind", "reason"),
    [
        (5, b"", "panic", "Load access fault"),
        (5, b"some string", "panic", "Load access fault"),
        (24, b"", "int_wdt", "Interrupt wdt timeout on CPU0"),
        (27, b"", "stack_overflow", "Stack protection fault"),
        (2, b"assert failed: f a.c:1 (x)", "assert", "assert failed: f a.c:1 (x)"),
        (99, b"", "panic", "an exception with mcause 0x63"),
    ],
)
def test_the_kind_follows_the_message_or_else_the_cause(cause, message, kind, reason):
    dump = hil.read_coredump(riscv_dump(cause=cause, message=message))
    assert (dump.kind, dump.reason, dump.crashed.name) == (kind, reason, "worker")
    assert dump.crashed.registers["mtval"] == 0xBAD


LOGGED = {
    **made.SAVED_AS,
    "time stamps": lambda text: re.sub(r"(?m)^", "2026-01-02 03:04:05 ", text).encode(),
    "colour": lambda text: re.sub(r"(?m)^(.*)$", "\033[0;32m\\1\033[0m", text).encode(),
    "noise": lambda text: b"\xff\0\xfe\n" + text.replace("\n", "\nI (3) a: done\n", 2).encode(),
    "no markers": lambda text: re.sub(r"=+ CORE.*\n", "", text).encode(),
}


@pytest.mark.parametrize("logged", LOGGED)
def test_a_dump_reads_the_same_however_it_was_logged(logged):
    found = hil.read_coredump(LOGGED[logged](printed(riscv_dump())))
    assert found.core == hil.read_coredump(riscv_dump()).core


def test_each_dump_in_a_log_is_read_by_itself():
    log = (printed(riscv_dump())[:200] + "\n" + printed(riscv_dump(cause=7))).encode()
    with pytest.raises(hil.UsageError, match=r"line 1: .*cut short"):
        hil.read_coredump(log)
    assert hil.read_coredump(log, index=1).reason == "Store access fault"
    with pytest.raises(hil.UsageError, match="no core dump 2"):
        hil.read_coredump(log, index=2)


def test_no_changed_or_shortened_dump_is_accepted():
    whole = riscv_dump()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            with pytest.raises(hil.UsageError):
                hil.read_coredump(damaged)


def test_a_wrong_sha256_is_reported(data):
    log = (data / "esp/logs/esp32_panic_coredump_uart.log").read_bytes()
    with pytest.raises(hil.UsageError, match="sha256 checksum does not match"):
        hil.read_coredump(log.replace(b"\nAAAAAAAAAAAAAAAA", b"\nAAAAAAAABAAAAAAA", 1))


def test_a_copy_of_the_flash_gives_its_dump_or_says_why_not():
    table = made.table(made.TABLE + "dump,data,coredump,0x30000,4K")
    flash = made.merged({**made.files("esp32"), 0x8000: table, 0x30000: b""})
    assert hil.read_coredump(flash + riscv_dump().ljust(0x1000, b"\xff")).crashed.name == "worker"
    for copy, cause in (
        (flash + b"\xff" * 0x1000, "erased"),
        (flash, "ends before its coredump partition"),
        (made.merged(made.files("esp32")), "has no coredump partition"),
    ):
        with pytest.raises(hil.UsageError, match=cause):
            hil.read_coredump(copy)
