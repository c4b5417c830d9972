"""Times reading images, decoding addresses and reading core dumps, beside the usual tools.

Each figure is a median, with the files in the page cache. "Tool" and the peer are whole processes.
"C" and "Python" are one call in a running process, and include opening and reading the files.
esp-coredump runs with gdb-multiarch, which knows RISC-V but not Espressif's Xtensa cores, so core
dumps are compared on an ESP32-C3. `hil-console scan` decodes the addresses from a log of panics,
and unlike addr2line it hashes the ELF file first.
"""

import shutil
import statistics
import tempfile
from pathlib import Path

from elftools.elf.elffile import ELFFile

import hil
from common import PROGRAMS, duration, median_seconds, process_cost, ratio, table
from support import outside


def process(*command, status=0, runs=9):
    return statistics.median(process_cost(*command, status=status).seconds for _ in range(runs))


def row(job, peer_name, peer, tool, c_job, call):
    in_c = float(process_cost(PROGRAMS / "formats", *c_job).stdout)
    times = (tool, in_c, median_seconds(call, 9))
    return [job, peer_name, duration(peer), *(f"{duration(t)} ({ratio(peer, t)})" for t in times)]


def image_row(path):
    return row(
        f"Describe and verify an app of {path.stat().st_size // 1024} KiB",
        "esptool image-info",
        process("esptool", "image-info", path, runs=5),
        process("hil-flash", "image-info", path),
        ("image", path),
        lambda: hil.read_image(path),
    )


def addresses_in(elf):
    with elf.open("rb") as file:
        return [
            symbol["st_value"] + symbol["st_size"] // 2
            for symbol in ELFFile(file).get_section_by_name(".symtab").iter_symbols()
            if symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_shndx"] != "SHN_ABS"
        ]


def decode_row(elf, addresses, log):
    digest = hil.Symbols(elf).sha256[:9]
    with log.open("w") as file:
        for at in range(0, len(addresses), 20):
            frames = " ".join(f"{pc:#010x}:0x3ffb0000" for pc in addresses[at : at + 20])
            file.write(f"abort() was called at PC 0x400d0000 on core 0\n\nBacktrace: {frames}\n\n")
            file.write(f"ELF file SHA256: {digest}\n\nRebooting...\n")
    words = list(map(hex, addresses))
    return row(
        f"Decode {len(addresses)} addresses",
        "addr2line -pfiaC",
        process("addr2line", "-pfiaC", "-e", elf, *words),
        process("hil-console", "scan", log, "--elf", elf, status=1),
        ("decode", elf, *words),
        lambda: hil.Symbols(elf).decode(*addresses),
    )


def coredump_row(folder, gdb):
    # Like Espressif's GDB, it must not take the core file for a Linux process's.
    gdb.write_text('#!/bin/sh\nexec gdb-multiarch -iex "set osabi none" "$@"\n')
    gdb.chmod(0o755)
    elf, dump = folder / "app.elf", folder / "coredump.b64"
    peer = ["esp-coredump", "--chip", "esp32c3", "info_corefile", "--gdb", gdb]
    peer += ["--core", dump, "--core-format", "b64", elf]
    assert "fail_once" in process_cost(*peer).stdout
    return row(
        "Unwind every task in a core dump",
        "esp-coredump",
        process(*peer, runs=3),
        process("hil-console", "coredump", dump, "--elf", elf, status=1),
        ("coredump", elf, dump),
        lambda: hil.read_coredump(dump, elf),
    )


def main():
    data = outside.test_data()
    elf = data / "esp/coredumps/esp32_elf/app.elf"
    images = ("esp/builds/panic_esp32c3/hello_world.bin", "bench/c3-app-v111.bin")
    rows = [image_row(data / name) for name in images]
    crash = hil.read_coredump(elf.with_name("coredump.b64")).crashed
    with tempfile.TemporaryDirectory() as scratch:
        for addresses in ([frame.pc for frame in crash.frames], addresses_in(elf)):
            rows.append(decode_row(elf, addresses, Path(scratch) / "panics.log"))
        if shutil.which("gdb-multiarch"):
            rows.append(coredump_row(data / "esp/coredumps/esp32c3_elf", Path(scratch) / "gdb"))
    table("Files", ["Job", "Peer", "Its time", "Tool", "C", "Python"], rows)


if __name__ == "__main__":
    try:
        main()
    except outside.Missing as missing:
        print(f"\nThe file benchmarks were skipped: {missing}")
