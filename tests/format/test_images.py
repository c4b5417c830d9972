import csv
import hashlib
import re

import pytest

import hil
from format import made
from support.peers import ESPTOOL
from support.tools import run


def as_esptool_prints(image):
    def revision(number):
        return f"v{number // 100}.{number % 100}"

    return {
        "Detected image type": made.CHIPS[image.chip].title,
        "Entry point": f"{image.entry:#x}",
        "Segments": str(len(image.segments)),
        "Flash size": image.flash_size,
        "Flash freq": image.flash_frequency,
        "Flash mode": image.flash_mode.upper(),
        "Minimal chip revision": revision(image.min_revision),
        "Maximal chip revision": revision(image.max_revision),
        "Checksum": f"{image.checksum:#04x} ({'valid' if image.checksum_valid else 'invalid'})",
        "Validation hash": f"{image.sha256} ({'valid' if image.sha256_valid else 'invalid'})",
        "Project name": image.project,
        "App version": image.version,
        "Bootloader version": image.version,
        "Compile time": image.compile_time,
        "ELF file SHA256": image.elf_sha256 or "0" * 64,
        "ESP-IDF": image.idf_version,
        "Secure version": str(image.secure_version),
    }


def test_every_real_image_reads_as_esptool_reads_it(data):
    reports = sorted(data.glob("esp/**/*.image-info.txt"))
    assert len(reports) > 30
    for report in reports:
        text = report.read_text()
        image = hil.read_image(str(report).removesuffix(".image-info.txt"))
        ours = as_esptool_prints(image)
        theirs = {key: value.strip() for key, value in re.findall(r"(?m)^([^:\n]+):(.*)", text)}
        if theirs.get("Maximal chip revision") == "v0.0":  # an image from before the field
            del theirs["Maximal chip revision"]
            if "legacy min_rev = 0" not in text:
                del theirs["Minimal chip revision"]
        for key in ours.keys() & theirs.keys():
            assert ours[key] == theirs[key].split(", (legacy")[0], (report, key)
        rows = re.findall(r"(?m)^ +\d+ +(0x\w+) +(0x\w+) +(0x\w+)", text)
        assert [(s.size, s.address, s.file_offset) for s in image.segments] == [
            tuple(int(cell, 16) for cell in row) for row in rows
        ], report
        assert image.valid, report


def test_a_rewritten_header_has_the_bytes_that_esptool_gives(data):
    with (data / "esp/images/header_rewrite.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        original = (data / "esp" / row["file"]).read_bytes()
        settings = {"flash_mode": row["mode"], "flash_size": row["size"]}
        settings["flash_frequency"] = row["freq"]
        rewritten = hil.rewrite_image(original, **settings)
        assert hashlib.sha256(rewritten).hexdigest() == row["sha256_of_rewritten_file"], row
        plan = hil.Plan({made.CHIPS[row["chip"]].bootloader_offset: original}, **settings)
        assert plan.regions()[0].data == rewritten, row


def test_the_chip_table_agrees_with_esptool():
    from esptool.targets import CHIP_DEFS

    assert len(made.CHIPS) == 11
    for chip in hil.chips():
        theirs = CHIP_DEFS[chip.name]
        assert (chip.title, chip.bootloader_offset) == (
            theirs.CHIP_NAME,
            theirs.BOOTLOADER_FLASH_OFFSET,
        )
        if chip.name == "esp8266":
            continue
        assert chip.id == theirs.IMAGE_CHIP_ID
        for size, size_code in theirs.FLASH_SIZES.items():
            for frequency, code in theirs.FLASH_FREQUENCY.items():
                image = made.bootloader(chip.name)
                image = hil.rewrite_image(image, flash_size=size, flash_frequency=frequency)
                assert image[3] == size_code | code, (chip, size, frequency)


def test_esptool_finds_a_rewritten_image_valid(tmp_path):
    (tmp_path / "a.bin").write_bytes(hil.rewrite_image(made.app(), flash_size="16MB"))
    printed = run(*ESPTOOL, "image-info", tmp_path / "a.bin").stdout
    assert "Flash size: 16MB" in printed
    assert printed.count("(valid)") == 2


def test_an_app_is_described():
    image = hil.read_image(made.app("esp32s3"))
    assert (image.chip, image.kind, image.valid) == ("esp32s3", "app", True)
    assert (image.project, image.version, image.elf_sha256) == ("blink", "1.2", "ab" * 32)


def test_no_shortened_or_changed_image_is_valid():
    whole = made.app(size=40)
    for size in range(8, len(whole)):
        assert hil.read_image(whole[:size]).truncated, size
    for at in range(1, len(whole)):
        changed = bytearray(whole)
        changed[at] ^= 0x10
        # Byte 23 says whether there is a hash, so it is the one that the hash cannot guard.
        assert hil.read_image(changed).valid == (at == 23), at


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"hello", "starts with 0x68")])
def test_other_bytes_are_not_an_image(content, cause):
    with pytest.raises(hil.UsageError, match=cause):
        hil.read_image(content)


def test_a_merged_image_is_described_by_its_app(tmp_path):
    (tmp_path / "all.bin").write_bytes(made.merged(made.files("esp32")))
    assert hil.read_image(tmp_path / "all.bin").project == "blink"
    assert hil.PartitionTable(tmp_path / "all.bin")["factory"].offset == 0x20000


def test_a_signed_image_is_never_rewritten():
    signed = made.bootloader().ljust(0x1000, b"\xff") + b"\xe7\x02".ljust(0x1000, b"\0")
    with pytest.raises(hil.UsageError, match="signature"):
        hil.rewrite_image(signed, flash_mode="qio")
    assert hil.Plan({0: signed}, flash_mode="qio").regions()[0].data == signed


def test_a_setting_that_the_chip_lacks_names_the_choices():
    with pytest.raises(hil.UsageError, match="ESP32-C2 takes 60m, 30m"):
        hil.rewrite_image(made.bootloader("esp32c2"), flash_frequency="80m")
