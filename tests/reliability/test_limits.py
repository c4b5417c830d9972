"""Input past a limit in docs/limits.md is refused, by name, with little memory and time."""

import contextlib
import json
import os
import resource
import socket
import struct
import sys
import threading
import zlib

import pytest

from console.menu_board import MenuBoard, fails, passes
from format.dumps import printed, riscv_dump
from support.tools import run

MIB = 1 << 20
PROGRAM = """
import os, sys
import hil
path = sys.argv[1]
try:
    {}
except hil.{} as error:
    print(error)
"""


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (512 * MIB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)


def capped(*command, **options):
    # Each thread's arena takes 64 MiB of address space, which is not memory.
    return run(*command, preexec_fn=cap, env={"MALLOC_ARENA_MAX": 1}, **options)


def attempt(call, path, error="UsageError"):
    """Gives what `call` printed, and the message of its `error`."""
    result = capped(sys.executable, "-c", PROGRAM.format(call.replace("\n", "\n    "), error), path)
    assert result.status == 0, result
    return result.stdout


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


def dump_with_pieces(count):
    """Its one task has two more."""
    one = riscv_dump()
    body = one[24:-4] + b"".join(struct.pack("<3I", 0x3FCA0000 + 8 * n, 4, 0) for n in range(count))
    data = (
        struct.pack("<I", 28 + len(body)) + one[4:16] + struct.pack("<I", count) + one[20:24] + body
    )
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
    "JSON nesting": (
        "os.rename(path, path := path[:-5] + 'flasher_args.json'); hil.Plan(path[:-17])",
        lambda: "[" * MIB,
        0,
        "maximum parsing depth",
    ),
    "name": (RIG, lambda: rig("x" * 101 + ": /dev/none"), 0, "over 100"),
    "port": (RIG, lambda: rig("a: /" + "x" * 255), 0, "longer than 255 bytes"),
    "retries": (RIG, rig("a: {port: /dev/none, retries: 11}"), 0, "from 0 to 10"),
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
    assert words in attempt(call, file.name)


def test_a_core_dump_in_too_many_pieces_is_refused(tmp_path):
    (tmp_path / "many").write_bytes(dump_with_pieces(4000))
    (tmp_path / "more").write_bytes(dump_with_pieces(4095))
    call = "for name in 'many', 'more': print(len(hil.read_coredump(f'{path}/{name}').tasks))"
    assert attempt(call, tmp_path).startswith("1\n" + f"{tmp_path}/more: the core dump is damaged")


def test_a_log_with_too_many_core_dumps_gets_a_warning(tmp_path):
    (tmp_path / "log").write_text(printed(riscv_dump()) * 1000)
    assert "more dumps than the 16" in capped("hil-console", "coredump", tmp_path / "log").stderr


COUNTS = """
def refused(call, *arguments, **options):
    try:
        call(*arguments, **options)
    except hil.UsageError as error:
        print(error)
pty = lambda: os.ttyname(os.openpty()[1])
refused(hil.Console(pty()).expect_exact, ["x"] * 4096, not_before="y")
watch = hil.Watch()
for add in [watch.allow, watch.add_signature] * 2049:
    refused(add, "x", exact=True)
refused(hil.modbus.Bus, pty(), record_size=(1 << 24) + 1)
bus = hil.modbus.Bus(pty())
refused(bus.fault, "delay=3601s")
refused(bus.fault, "split=3601s")
faults = [bus.fault("crc") for _ in range(1024)]
refused(bus.fault, "crc")
faults[0].clear()
for _ in range(100_000 - 1024):
    bus.fault("crc").clear()
refused(bus.fault, "crc")
"""


def test_too_many_patterns_rules_faults_or_events_are_refused():
    expected = ["at most 4096 patterns", *["at most 4096 signatures and allowances"] * 2]
    expected += ["to 16777216 events", *["at most an hour"] * 2, "1024 Modbus faults are in force"]
    expected += ["has had 100000 Modbus faults"]
    for line, words in zip(attempt(COUNTS, "").splitlines(), expected, strict=True):
        assert words in line


def test_a_control_line_that_is_too_long_is_refused(pty_pair):
    command = ["hil-modbus", "--port", pty_pair.path, "--address", "1", "--control"]
    result = capped(*command, input=b"x" * MIB)
    assert result.status == 2 and "a command is at most 16382 bytes" in result.stderr, result


def test_a_result_line_that_is_too_long_fails_the_job(sim):
    job = ["sh", "-c", "printf '{'; head -c 5000000 /dev/zero"]
    result = capped("hil-rig", "run", "--rig", sim().rig, "--board", "sim", "--", *job)
    assert result.status == 1 and "longer than 4 MiB" in result.stderr, result.stderr


def test_only_the_end_of_a_commands_output_is_kept(pty_pair, tmp_path, monkeypatch):
    monkeypatch.setenv("HIL_EVIDENCE_DIR", str(tmp_path / "runs"))
    reset = ["sh", "-c", "head -c 20000000 /dev/zero; echo end; exit 1"]
    board = {"chip": "stm32f4", "port": str(pty_pair.path), "commands": {"reset": reset}}
    (tmp_path / "rig").write_text(json.dumps({"version": 1, "boards": {"b": board}}))
    result = capped("hil-flash", "--rig", tmp_path / "rig", "--board", "b", "reset")
    assert "the reset command, sh, failed" in result.stderr, result
    kept = min((tmp_path / "runs").rglob("*reset-command*")).read_bytes()
    assert 4 * MIB <= len(kept) <= 8 * MIB and kept.endswith(b"end\n")


def capped_case(tags, *steps):
    """The result of a Unity case, with a board for each step."""
    with contextlib.ExitStack() as stack:
        words = ["hil-console", "unity", "--json", "--settle", "0"]
        for _ in steps:
            board = stack.enter_context(contextlib.closing(MenuBoard(("a", tags, *steps))))
            words += ["--port", board.path]
        return capped(*words).data["cases"][0]


def test_a_long_message_from_unity_is_cut():
    assert capped_case("[x]", fails("a", "x" * 3000))["message"] == "x" * 1024


@pytest.mark.parametrize(("unread", "timeout", "verdict"), [(1023, 100, "pass"), (1024, 1, "fail")])
def test_a_signal_past_the_limit_is_not_passed_on(unread, timeout, verdict):
    def receiver(board):
        board.say('Waiting for signal: [last]!\nPlease press "Enter" key\n')
        board.hear()
        return passes("a")

    sender = passes("a", "Send signal: [other]!\n" * unread + "Send signal: [last]!\n")
    assert capped_case(f"[multi_device][timeout={timeout}]", sender, receiver)["verdict"] == verdict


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
    result = capped("hil-console", "unity", "--json", "--reset", "--port", port)
    assert result.status == 1 and words in result.summary, result.summary


def test_an_option_that_fills_an_argument_file_takes_little_time(tmp_path):
    (tmp_path / "arguments").write_text("--log a " * 200000)
    result = capped("hil-flash", f"@{tmp_path / 'arguments'}", "--log", "b")
    assert result.status == 2 and "given twice" in result.stderr, result


def test_a_stub_that_is_too_large_is_refused(sim, tmp_path):
    (tmp_path / "esp32c3.json").write_bytes(b" " * (MIB + 1))
    call = f"hil.Flasher(path, stub=True, stub_dir='{tmp_path}').read(0, 16)"
    assert "limit of 1048576" in attempt(call, sim().port)


@pytest.mark.parametrize("options", ["delay=86401", "seconds=86401", "volts=2, seconds=86401"])
def test_a_trigger_that_would_take_over_a_day_is_refused(options, sim):
    claim = "hil.Rig(path).claim('sim', prepare=False)"
    assert "24 h" in attempt(f"hil.faults.Trigger({claim}, on='x', {options})", sim().rig)


def test_a_ninth_board_in_a_unity_run_is_refused():
    call = "hil.Unity(*[hil.Console(os.ttyname(os.openpty()[1])) for _ in range(9)])"
    assert "at most 8 boards" in attempt(call, "")


@contextlib.contextmanager
def talker(scheme, chunk, times, last=b""):
    """Gives the URI of a server that says this to its one client, and does not listen."""

    def serve():
        with contextlib.suppress(OSError), server.accept()[0] as client:
            for _ in range(times):
                client.sendall(chunk)
            client.sendall(last)
            over.wait()

    over = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield f"{scheme}://127.0.0.1:{server.getsockname()[1]}"
        finally:
            over.set()
            thread.join()


@pytest.mark.parametrize(
    ("chunk", "words"),
    [(b"x" * 65536, "data but no answer"), (b"\xff\xfd\x63" * 20000, "keeps negotiating")],
    ids=["data", "requests"],
)
def test_a_flood_from_an_rfc2217_server_that_owes_an_answer_is_a_rig_error(chunk, words):
    with talker("rfc2217", chunk, 100000) as uri:
        assert words in attempt("hil.Port(path + '?timeout=100', timeout=100)", uri, "RigError")


def test_a_match_that_would_span_more_than_the_limit_is_none():
    call = "print(hil.Console(path).expect([r'(?s)<.*>', 'end\\n'], timeout=100).group(0))"
    with talker("socket", b"<" + b"........\n" * (MIB // 2), 1, b">end\n") as uri:
        assert attempt(call, uri).strip() == "end"


def test_a_pattern_that_backtracks_without_end_is_refused():
    with talker("socket", b"a" * 5000, 1, b"!b\n") as uri:
        call = "hil.Console(path).expect(r'(a|aa)+b', timeout=100)"
        assert "backtracks too much" in attempt(call, uri, "Error")


def test_a_search_with_a_repeated_group_that_takes_too_long_is_refused():
    with talker("socket", b"<" * 200000, 1, b"!>\n") as uri:
        call = r"hil.Console(path).expect(r'<(<|\n)*>', timeout=100)"
        assert "backtracks too much" in attempt(call, uri)


def test_the_long_text_of_an_event_is_cut():
    call = "with hil.Evidence() as run: run.add('note', 'q' * (1 << 20))\n"
    call += "print(max(map(len, (run.path / 'events.jsonl').open())) >> 10)"
    assert attempt(call, "") == "64\n"


@pytest.mark.slow
def test_a_pipe_that_stalls_times_out(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with (tmp_path / "pipe").open("r+b", buffering=0):
        assert "time" in attempt("hil.read_image(path)", tmp_path / "pipe", "Error")


@pytest.mark.slow
def test_a_wait_for_output_that_is_no_longer_kept_fails():
    call = "console = hil.Console(path)\nwhile console.port.end < 257 << 20: time.sleep(0.05)\n"
    with talker("socket", (b"." * 1023 + b"\n") * 1024, 300) as uri:
        said = attempt(f"import time\n{call}console.expect('end', timeout=100)", uri, "Error")
    assert "no longer kept" in said or "dropped" in said


ABORT = "abort() was called at PC 0x4200{:04x} on core 0\n"
BOOT = "rst:0xc (RTC_SW_CPU_RST),boot:0xc (SPI_FAST_FLASH_BOOT)\n"
DUMP = "================= CORE DUMP {} =================\n"


def crashes(count, report=""):
    return "".join(ABORT.format(n) + report + "Rebooting...\n" + BOOT for n in range(count))


def dump(size):
    return DUMP.format("START") + ("A" * 63 + "\n") * (size // 64) + DUMP.format("END")


# A log, and what must be true of the watch that has read it.
LOGS = {
    "faults": (
        lambda: crashes(2000),
        "w.fault_count == 2000 and [f.index for f in w.faults] == [*range(64), *range(1040, 2000)]",
    ),
    "boots": (
        lambda: BOOT * 3000,
        "[b['index'] for b in w.to_dict()['boots']] == [*range(3000 - 1024, 3000)]",
    ),
    "dumps": (
        lambda: crashes(6, dump(640)),
        "[bool(f.coredump) for f in w.faults] == [False] * 2 + [True] * 4",
    ),
    "dump": (lambda: crashes(1, dump(5 * MIB)), "len(w.faults[0].coredump) >> 10 == 4096"),
    "report": (
        lambda: crashes(1, "Backtrace: 0x42000010:0x3fc80000\n" * 50000),
        "15000 < len(w.faults[0].report) <= 16384",
    ),
    "line": (lambda: "x" * (8 * MIB) + crashes(1), "w.fault_count == 1"),
}


@pytest.mark.parametrize(("log", "claim"), LOGS.values(), ids=LOGS)
def test_a_watch_keeps_no_more_than_its_limit(log, claim, tmp_path):
    (tmp_path / "log").write_text(log())
    assert attempt(f"w = hil.scan_log(path)\nprint({claim})", tmp_path / "log") == "True\n"
