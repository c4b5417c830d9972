"""Writes inputs/TARGET/seed-*, from what the tests and hil-sim make.

./dev.sh run env PYTHONPATH=tests:build/python python tests/fuzz/seeds.py
"""

import contextlib
import struct
import tempfile
from pathlib import Path

import hil
from format import made
from format.dumps import printed, riscv_dump
from modbus.test_maps import SAVED
from support import boards
from support.tools import ROOT, run

PANICS = ["panic", "abort", "assert", "stack_overflow", "heap_corruption", "int_wdt", "task_wdt"]
UNITY = {
    "plain": "t.c:9:a:PASS\nt.c:12:b:FAIL: Expected 1 Was 2\nt.c:15:c:IGNORE\n"
    "-----------------------\n3 Tests 1 Failures 1 Ignored \nFAIL\n",
    "case": "Running a...\nt.c:9:a:PASS\n1 Tests 0 Failures 0 Ignored \nOK\n\n",
    "fixture": "Unity test run 1 of 1\nTEST(g, a) PASS\nIGNORE_TEST(g, b)\n..\n"
    "2 Tests 0 Failures 1 Ignored \nOK\n",
    "menu": '(1)\t"a" [io][timeout=60]\n(2)\t"io&!b" [reset=abort,SW_CPU_RESET][multi_stage]\n'
    '\t(1)\t"fn1"\n\t(2)\t"fn2"\n(3)\t"c" [multi_device][ignore]\n\t(1)\t"fn1"\n',
}


def reply(opcode, body):
    packet = struct.pack("<BBHI", 1, opcode, len(body), 0xC0DB) + body
    return b"\xc0" + packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"


def reads(settings, *frames):
    """The input of the Modbus target: each frame comes after a pause, and gets its CRC."""
    parts = (bytes.fromhex(frame) for frame in frames)
    return bytes([settings]) + b"".join(bytes([0x88, len(part)]) + part for part in parts)


def wire():
    yield "slip", "replies", reply(8, bytes(4)) + b"boot\r\n" + reply(0x13, bytes(16) + b"\1\5")
    telnet = b"a\xff\xfd\x2c\xff\xff\xff\xfb\x01\xff\xfa\x2c\x65\0\0\xff\xff\xff\xff\xff\xf0\r\0"
    yield "rfc2217", "session", telnet + b"\xff\xf1\xff\xfa\x2c\x64some server 1.0\xff\xf0z"
    yield "modbus", "reads", reads(0, "090300000001", "0903021234", "010100000009", "0111")
    writes = ["01060001002a", "01100000000102002a", "010f000000030105", "01160001ff0000ff"]
    yield "modbus", "writes", reads(2, *writes, "01170000000100010001020007")


def nvs(folder):
    text = "set nvs.n 7\nset nvs.text hello\nset nvs.n 8\nprint done"
    with booted(folder, "esp32c3", text, "done") as (board, _):
        board.stop()
        return board.flash.read_bytes()[0x9000:0xA000].rstrip(b"\xff")


def flash(folder):
    yield "image", "bootloader", made.image(struct.pack("<B3xI72s", 0x50, 1, b"v5.5"), "esp32c3")
    yield "image", "app", made.app(size=16)
    yield "partitions", "csv", '# c\n"o",data,ota,,8K\na,app,ota_0,0x10000,-2M,encrypted\n'
    yield "partitions", "binary", made.table()[:160]
    yield "partitions", "no-md5", made.table()[:96] + b"\xff" * 32
    yield "otadata", "entries", b"".join(struct.pack("<I20sII", n, b"x", 2, 0) for n in (1, 2))
    yield "nvs", "sim", nvs(folder / "nvs")
    yield "hex", "records", ":020000040001??\n:020002000304??\n:020000000102FB\n:00000001FF\n"
    dump = riscv_dump(message=b"assert failed: f a.c:1 (x)")
    yield "coredump", "riscv", dump
    yield "coredump", "xtensa", dump[:6] + b"\x09" + dump[7:]
    yield "coredump", "log", printed(dump)
    (folder / "dump").write_bytes(dump)
    core = hil.read_coredump(folder / "dump").core
    yield "coredump", "elf", struct.pack("<6I", 0, 0x50102, 1, 0, 0, 3) + core + bytes(4)


@contextlib.contextmanager
def booted(folder, chip, script, until):
    """A simulator that has run `script`, and its log."""
    build, log = boards.make_build(folder, chip=chip, script=script), folder / "log"
    with boards.Sim(folder / "flash", chip=chip) as board:
        run("hil-flash", "--port", board.port, build, "--until", until, "--log", log)
        yield board, log.read_bytes()


def text(folder):
    for chip in ("esp32", "esp32c3"):
        for kind in PANICS:
            script = f"if $reset == poweron panic {kind}\nsleep 1s\nprint done"
            with booted(folder / chip / kind, chip, script, "done") as (_, log):
                yield "crash", f"{chip}-{kind}", log[log.rindex(b"\xc0") + 1 :][:4000]
    yield "crash", "dump", "abort() was called at PC 0x42000010\n" + printed(riscv_dump())
    yield from (("unity", name, output) for name, output in UNITY.items())
    yield "rig", "full", (ROOT / "tests/rig/full.yaml").read_bytes()
    for name in ("clean", "utf-16 with tabs", "decimal commas", "title", "other words"):
        data = SAVED[name] if isinstance(SAVED[name], bytes) else SAVED[name].encode()
        newline = "\n".encode("utf-16-le" if "utf-16" in name else "ascii")
        yield "map", name.replace(" ", "-"), data + newline * (-len(data) % 20 // len(newline))


def main():
    with tempfile.TemporaryDirectory() as folder:
        for seeds in (wire(), flash(Path(folder)), text(Path(folder))):
            for target, name, data in seeds:
                path = Path(__file__).parent / "inputs" / target / f"seed-{name}"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data.encode() if isinstance(data, str) else data)


if __name__ == "__main__":
    main()
