"""The commands that only read files."""

import hil
from format import made
from format.dumps import printed, riscv_dump
from support.tools import run, tool


def test_image_info_describes_an_app(tmp_path):
    path = made.write(tmp_path, {"app.bin": made.app(project=b"a\x1b[2J\xff")}) / "app.bin"
    result = tool("hil-flash", "image-info", path)
    assert result.status == 0
    expected = {"chip": "esp32c3", "version": "1.2", "elf_sha256": "ab" * 32, "valid": True}
    assert expected.items() <= result.data.items()
    assert r"a\x1b[2J\xff" in run("hil-flash", "image-info", path).stdout


def test_image_info_describes_a_damaged_image_and_fails(tmp_path):
    (tmp_path / "app.bin").write_bytes(made.app()[:-40])
    result = tool("hil-flash", "image-info", tmp_path / "app.bin")
    assert (result.status, result.data["valid"], result.data["project"]) == (2, False, "blink")


def test_partitions_converts_both_ways(tmp_path):
    (tmp_path / "t.csv").write_text(made.TABLE)
    result = tool("hil-flash", "partitions", tmp_path / "t.csv", "--output", tmp_path / "t.bin")
    first = {"name": "nvs", "type": "data", "subtype": "nvs", "offset": 0x9000, "size": 0x6000}
    assert first.items() <= result.data["partitions"][0].items()
    shown = run("hil-flash", "partitions", tmp_path / "t.bin").stdout
    assert hil.PartitionTable(shown.encode()).to_binary() == (tmp_path / "t.bin").read_bytes()


def test_a_bad_table_leaves_the_old_output_alone(tmp_path):
    made.write(tmp_path, {"t.csv": "store,data,data,,1M", "t.bin": "old"})
    result = tool("hil-flash", "partitions", tmp_path / "t.csv", "--output", tmp_path / "t.bin")
    assert (result.status, (tmp_path / "t.bin").read_text()) == (2, "old")


def test_coredump_gives_faults_and_a_core_file(data, tmp_path):
    folder = data / "esp/coredumps/esp32c3_elf"
    options = ("--elf", folder / "app.elf", "--core", tmp_path / "core")
    result = tool("hil-console", "coredump", folder / "coredump.b64", *options)
    assert (result.status, result.blame) == (1, "firmware")
    [fault] = result.data["faults"]
    assert (fault["kind"], fault["task"], fault["elf"]) == ("abort", "main", "match")
    frame = fault["frames"][3]
    assert (frame["pc"], frame["function"], frame["line"]) == ("0x42009354", "fail_once", 14)
    assert (tmp_path / "core").read_bytes() == hil.read_coredump(folder / "coredump.b64").core


def test_coredump_reads_on_past_a_damaged_dump(tmp_path):
    whole = printed(riscv_dump())
    (tmp_path / "log").write_text(whole[:200] + "\n" + whole + printed(riscv_dump(cause=24)))
    result = tool("hil-console", "coredump", tmp_path / "log")
    assert [fault["kind"] for fault in result.data["faults"]] == ["panic", "int_wdt"]
    assert "cut short" in result.stderr


def test_coredump_passes_only_an_erased_partition(tmp_path):
    inputs = {
        "erased": b"\xff" * 0x10000,
        "cleared": (b"\xff" * 4 + bytes(12)).ljust(0x10000, b"\xff"),
        "log": "Hello world!\n",
        "empty": "",
        "cut": riscv_dump()[:-1],
    }
    made.write(tmp_path, inputs)
    statuses = [tool("hil-console", "coredump", tmp_path / n).status for n in (*inputs, "absent")]
    assert statuses == [0, 0, 2, 2, 2, 2]
