"""Small files made from the published formats, for tests that need no outside data."""

import functools
import hashlib
import json
import operator
import random
import struct

import hil

CHIPS = {chip.name: chip for chip in hil.chips()}
TABLE = "nvs,data,nvs,,24K\notadata,data,ota,,8K\nfactory,app,factory,0x20000,64K\n"


def image(body, chip, *, revisions=(0, 0xFFFF)):
    body += bytes(-len(body) % 4)
    data = struct.pack("<BBBBI", 0xE9, 1, 2, 0x20, 0x40380000)
    data += struct.pack("<B3xHBHH4xB", 0xEE, CHIPS[chip].id, 0, *revisions, 1)
    data += struct.pack("<II", 0x3FC80000, len(body)) + body
    data += bytes(15 - len(data) % 16) + bytes([functools.reduce(operator.xor, body, 0xEF)])
    return data + hashlib.sha256(data).digest()


def app(chip="esp32c3", *, size=5000, secure_version=0, project=b"blink", **header):
    description = struct.pack("<II8x32s32s", 0xABCD5432, secure_version, b"1.2", project)
    description = (description.ljust(144, b"\0") + b"\xab" * 32).ljust(256, b"\0")
    return image(description + random.Random(size).randbytes(size), chip, **header)


def bootloader(chip="esp32c3", *, text=b""):
    description = struct.pack("<B3xI32s", 0x50, 1, b"v5.5").ljust(80, b"\0")
    return image(description + text + bytes(3000), chip)


def table(csv=TABLE):
    return hil.PartitionTable(csv.encode()).to_binary()


def files(chip="esp32c3"):
    """A whole firmware, by offset."""
    return {CHIPS[chip].bootloader_offset: bootloader(chip), 0x8000: table(), 0x20000: app(chip)}


def merged(parts):
    data = b""
    for offset, part in sorted(parts.items()):
        data = data.ljust(offset, b"\xff") + part
    return data


def write(folder, contents):
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def idf_build(folder, chip="esp32c3", *, flash_size="4MB", config=None):
    roles = {"bootloader": "boot/loader.bin", "partition-table": "table.bin", "app": "blink.bin"}
    parts = files(chip)
    arguments = {
        "flash_settings": {"flash_mode": "dio", "flash_size": flash_size, "flash_freq": "40m"},
        "flash_files": dict(zip(map(hex, parts), roles.values(), strict=True)),
        "extra_esptool_args": {"chip": chip, "before": "default_reset", "after": "hard_reset"},
        **{role: {"file": name} for role, name in roles.items()},
    }
    write(folder, dict(zip(roles.values(), parts.values(), strict=True)))
    settings = {"flasher_args.json": arguments, "config/sdkconfig.json": config or {}}
    return write(folder, {name: json.dumps(value) for name, value in settings.items()})


def contents(plan):
    return {region.offset: region.data for region in plan.regions()}


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}
"""Ways in which editors and shells save the same text."""
