import random
import struct
import sys
import zlib

import pytest

import hil
from format import made
from support.tools import run, tool

NUMBERS = {
    f"{sign}{bits}": -(1 << bits - 1) if sign == "i" else (1 << bits) - 1
    for sign in "ui"
    for bits in (8, 16, 32, 64)
}


def generate(folder, spaces, *command):
    """A partition from Espressif's generator. A number's type is its key, or u32."""
    rows = ["key,type,encoding,value"]
    for space, values in spaces.items():
        rows.append(f"{space},namespace,,")
        for key, value in values.items():
            if isinstance(value, int):
                rows.append(f"{key},data,{key if key in NUMBERS else 'u32'},{value}")
            elif isinstance(value, bytes):
                rows.append(f"{key},data,hex2bin,{value.hex()}")
            else:
                rows.append(f"{key},data,string,{value}")
    (folder / "in.csv").write_text("\n".join(rows))
    words = [*(command or ["generate"]), "in.csv", "out.bin", "0x10000"]
    result = run(sys.executable, "-m", "esp_idf_nvs_partition_gen", *words, cwd=folder)
    assert result.status == 0, result
    return (folder / "out.bin").read_bytes()


@pytest.mark.parametrize(("version", "blob_size"), [(1, 1900), (2, 20000)])
def test_what_espressifs_generator_stores_is_read_back(version, blob_size, tmp_path):
    spaces = {
        "numbers": NUMBERS,
        "wifi": {"ssid": "lab 2", "fifteen_letters": "x" * 1500, "u8": 7},
        "bulk": {"blob": random.Random(1).randbytes(blob_size), "small": b"\0\1\0"},
        "many": {f"key{i}": i for i in range(300)},
    }
    nvs = hil.read_nvs(generate(tmp_path, spaces, "generate", "--version", version))
    assert {space: nvs[space] for space in nvs} == spaces
    assert all(entry.type == entry.key for entry in nvs.entries if entry.key in NUMBERS)
    assert nvs.damaged == 0


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """Slot 0 is the namespace, 1 the count, 2 and 3 the name, and 4 to 6 the blob."""
    values = {"count": 1, "name": "first", "blob": b"abc"}
    return generate(tmp_path_factory.mktemp("nvs"), {"app": values})


def with_slot(partition, slot, item=None, *, state=2):
    page = bytearray(partition)
    shift = slot % 4 * 2
    page[32 + slot // 4] = page[32 + slot // 4] & ~(3 << shift) | state << shift
    if item:
        page[64 + 32 * slot : 96 + 32 * slot] = item
    return page


def count_item(value):
    head, tail = bytes([1, 4, 1, 0xFF]), struct.pack("<16sIi", b"count", value, -1)
    return head + struct.pack("<I", zlib.crc32(head + tail, 0xFFFFFFFF)) + tail


def test_a_cut_update_gives_the_old_value_or_the_new(small):
    item = count_item(2)
    assert hil.read_nvs(with_slot(small, 7, item, state=3))["app"]["count"] == 1
    assert hil.read_nvs(with_slot(small, 7, item))["app"]["count"] == 2
    torn = hil.read_nvs(with_slot(small, 7, item[:24] + b"\xff" * 8))
    assert (torn["app"]["count"], torn.damaged) == (1, 1)


def test_an_erased_key_is_gone(small):
    nvs = hil.read_nvs(with_slot(small, 1, state=0))
    assert (set(nvs["app"]), nvs.damaged) == ({"name", "blob"}, 0)


def test_corruption_loses_keys_and_says_so_but_gives_no_wrong_value(small):
    whole = hil.read_nvs(small).entries
    for at in range(64, 64 + 7 * 32):
        changed = bytearray(small)
        changed[at] ^= 4
        try:
            nvs = hil.read_nvs(changed)
        except hil.UsageError:
            continue
        assert set(nvs.entries) <= set(whole), at
        assert nvs.entries == whole or nvs.damaged, at


def test_a_copy_of_the_flash_gives_its_nvs_partition(small):
    flash = made.merged({**made.files(), 0x9000: small[:0x6000]})
    assert hil.read_nvs(flash)["app"]["name"] == "first"


def test_an_erased_partition_is_empty():
    assert hil.read_nvs(b"\xff" * 0x6000) == hil.Nvs((), 0)


def test_other_bytes_and_encrypted_partitions_are_refused(tmp_path):
    with pytest.raises(hil.UsageError, match="not an NVS partition"):
        hil.read_nvs(random.Random(1).randbytes(0x3000))
    with pytest.raises(hil.UsageError, match="encrypted"):
        hil.read_nvs(generate(tmp_path, {"app": {"count": 1}}, "encrypt", "--keygen"))


def test_the_tool_lists_the_keys(small, tmp_path):
    (tmp_path / "nvs.bin").write_bytes(small)
    entries = tool("hil-flash", "nvs", tmp_path / "nvs.bin").data["entries"]
    assert [tuple(entry.values()) for entry in entries] == [
        ("app", "blob", "blob", "616263"),
        ("app", "count", "u32", 1),
        ("app", "name", "string", "first"),
    ]
    assert 'string          "first"' in run("hil-flash", "nvs", tmp_path / "nvs.bin").stdout
