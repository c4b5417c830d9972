"""Input past a limit in docs/limits.md is refused, by name, with little memory and time."""

import struct
import sys
import zlib

import pytest

from format.dumps import riscv_dump
from support.tools import run

MIB = 1 << 20
PROGRAM = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (512 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
import hil
path = sys.argv[1]
try:
    {}
except hil.UsageError as error:
    print(error)
"""


def hex_record(kind, address, data):
    record = struct.pack(">BHB", len(data), address, kind) + data
    return f":{record.hex()}{-sum(record) % 256:02x}\n"


def scattered_hex():
    page = "".join(hex_record(0, 2 * at, b"x") for at in range(1 << 15))
    return "".join(hex_record(4, 0, bytes([0, n])) + page for n in range(33)) + ":00000001FF\n"


def dump_with_tasks(count):
    one = riscv_dump()
    head = struct.pack("<3I", 28 + count * (len(one) - 28), 0x50003, count) + one[12:24]
    data = head + one[24:-4] * count
    return data + struct.pack("<I", zlib.crc32(data))


def rig(boards="a: /dev/none", more=""):
    return f"version: 1\n{more}\nboards: {{{boards}}}\n"


def boards(count):
    return ", ".join(f"b{n}: 'usb:250-{n // 200 + 1}.{n % 200 + 1}'" for n in range(count))


def aliases():
    levels = "".join(f"x-{n}: &m{n} {{<<: [{f'*m{n - 1}, ' * 20}]}}\n" for n in range(1, 14))
    return f"version: 1\nx-0: &m0 {{}}\n{levels}boards: *m13\n"


RIG, MAP = "hil.Rig(path)", "hil.modbus.Map(path, addressing='zero-based')"
ELF = b"\x7fELF\1\1\1".ljust(16, b"\0") + struct.pack("<HHI", 2, 243, 1)

# The call, what the file holds, its size if zeros follow, and words of the message.
CASES = {
    "image": ("hil.read_image(path)", b"", 256 * MIB + 1, "limit of 268435456"),
    "plan": ("hil.Plan(path)", b"", 256 * MIB + 1, "limit of 268435456"),
    "nvs": ("hil.read_nvs(path)", b"", 256 * MIB + 1, "limit of 268435456"),
    "dump": ("hil.read_coredump(path)", b"", 256 * MIB + 1, "limit of 268435456"),
    "offset": ("hil.Plan({256 << 20: b'x'})", b"", 0, "256"),
    "csv": ("hil.PartitionTable(path)", lambda: "#" * (4 * MIB + 1), 0, "at most 4 MiB"),
    "arguments": ("hil.expand_arguments(['@' + path])", b"", 4 * MIB + 1, "limit of 4194304"),
    "endless pipe": ("hil.expand_arguments(['@/dev/zero'])", b"", 0, "limit of 4194304"),
    "elf": ("hil.Symbols(path)", ELF, 1024 * MIB + 1, "larger than 1 GiB"),
    "partitions": (
        "hil.PartitionTable(path)",
        lambda: "".join(f"p{n},data,nvs,,16K\n" for n in range(100000)),
        0,
        "at most 94",
    ),
    "regions": ("hil.Plan({n << 12: b'x' for n in range(4097)})", b"", 0, "at most 4096"),
    "hex": ("hil.Plan(path)", scattered_hex, 0, "more than 1048576 times"),
    "tasks": ("hil.read_coredump(path)", lambda: dump_with_tasks(1025), 0, "more than 1024 tasks"),
    "rig size": (RIG, b"", MIB + 1, "limit of 1048576"),
    "boards": (RIG, lambda: rig(boards(1025)), 0, "more than 1024 entries"),
    "nesting": (RIG, lambda: rig(more="x-a: " + "[" * 900000), 0, "more than 16 deep"),
    "anchors": (
        RIG,
        lambda: rig(more="".join(f"x-{n}: &a{n} 1\n" for n in range(40000))),
        0,
        "more than 256 anchors",
    ),
    "aliases": (RIG, aliases, 0, "more than 200000 settings"),
    "value": (RIG, lambda: rig("a: /" + "x" * 4096), 0, "longer than 4096 bytes"),
    "time": (
        RIG,
        rig("a: {port: /dev/none, rail: {uri: 'command:true', off_time: 9000h}}"),
        0,
        "longer than a year",
    ),
    "claim": (f"{RIG}.claim_all(*[''] * 65)", lambda: rig(boards(65)), 0, "at most 64"),
    "baud": ("hil.Port(path, baud=20000001)", b"", 0, "to 20000000"),
    "map size": (MAP, b"", 32 * MIB + 1, "limit of 33554432"),
    "map rows": (MAP, lambda: "address,type\n" + "1,u16\n" * (MIB + 1), 0, "more than 1048576"),
    "map registers": (
        MAP,
        lambda: (
            "address,type,device\n"
            + "".join(f"{n % 600 * 100},string[200],{n // 600 + 1}\n" for n in range(11000))
        ),
        0,
        "more than 1048576 registers",
    ),
    "event": (
        "hil.Evidence().add('note', data={'x': 'x' * (1 << 20)})",
        b"",
        0,
        "at most 1 MiB",
    ),
}


@pytest.mark.parametrize(("call", "contents", "size", "words"), CASES.values(), ids=CASES)
def test_input_past_a_limit_is_refused_under_a_cap(call, contents, size, words, tmp_path):
    contents = contents() if callable(contents) else contents
    with (tmp_path / "input").open("wb") as file:
        file.write(contents.encode() if isinstance(contents, str) else contents)
        file.truncate(size or None)
    result = run(sys.executable, "-c", PROGRAM.format(call), file.name)
    assert result.status == 0 and words in result.stdout, result


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        pytest.param(
            "print t.c:1:case$n:PASS", "more cases than the 100000", marks=pytest.mark.slow
        ),
        ('print ($n)\\t"case$n" [x]', "more than 100000 entries"),
    ],
    ids=["cases", "menu"],
)
def test_a_board_with_too_many_cases_fails_its_run(lines, words, sim, make_build):
    before, after = "", 'print "100001 Tests 0 Failures 0 Ignored "\nprint OK'
    if "entries" in words:
        before = "print Press ENTER to see the list of tests.\nread line\n"
        before += "print Here's the test menu, pick your combo:"
        after = "print Enter test for running."
    script = f"{before}\nnext:\nadd n 1\n{lines}\nif $n <= 100000 goto next\n{after}"
    port = sim("--build", make_build(script=script)).port
    result = run("hil-console", "unity", "--json", "--reset", "--port", port)
    assert result.status == 1 and words in result.summary, result.summary
