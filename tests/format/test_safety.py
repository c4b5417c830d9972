"""What is refused before anything is erased, and what must not be."""

import random
import re

import pytest

import hil
from format import made


def refused(source, cause, **board):
    with pytest.raises(hil.UsageError, match=cause):
        hil.Plan(source).check(**board)


def test_a_real_encrypting_build_is_refused_in_every_form(data, tmp_path):
    build = data / "esp/builds/flash_enc_esp32"
    parts = made.contents(hil.Plan(build))
    (tmp_path / "all.bin").write_bytes(made.merged(parts))
    for source in (build, parts, {0x1000: parts[0x1000]}, tmp_path / "all.bin"):
        refused(source, "flash encryption.*--sacrificial", force=True)
        hil.Plan(source).check(sacrificial=True)
    refused({0: tmp_path / "all.bin"}, "flash encryption")


def test_no_other_real_image_is_taken_to_burn_efuses(data):
    reports = data.glob("esp/**/*.image-info.txt")
    images = [str(report).removesuffix(".image-info.txt") for report in reports]
    assert [path for path in images if hil.read_image(path).burns] == [
        f"{data}/esp/builds/flash_enc_esp32/bootloader/bootloader.bin"
    ]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("SECURE_FLASH_ENC_ENABLED", "flash encryption"),
        ("SECURE_BOOT", "secure boot"),
        ("BOOTLOADER_APP_ANTI_ROLLBACK", "anti-rollback"),
        ("BOOT_ROM_LOG_ALWAYS_OFF", "a setting kept in eFuses"),
    ],
)
def test_a_builds_settings_give_its_burning_away(option, cause, tmp_path):
    build = made.idf_build(tmp_path / "build", config={option: True})
    refused(build, cause)
    (build / "config/sdkconfig.json").unlink()
    (tmp_path / "sdkconfig").write_text(f"# comment\r\nCONFIG_{option}=y\r\n")
    refused(build, cause)
    hil.Plan(made.idf_build(build, config={option: True, "EFUSE_VIRTUAL": True})).check()


def test_a_builds_settings_count_when_its_files_are_named_one_by_one(tmp_path):
    build = made.idf_build(tmp_path / "build", config={"BOOT_ROM_LOG_ALWAYS_OFF": True})
    whole = made.merged(made.files())
    made.write(build, {"bootloader/bootloader.bin": made.bootloader(), "all.bin": whole})
    refused({0: build / "bootloader/bootloader.bin"}, "kept in eFuses")
    refused({0x20000: build / "blink.bin"}, "kept in eFuses")
    refused(build / "all.bin", "kept in eFuses")
    hil.Plan({0x8000: build / "table.bin"}).check()


def without_text(path):
    """The image with its messages blanked, as a build with no logging or assertions has none."""
    return hil.read_image(
        re.sub(rb"[ -~]{8,}", lambda text: bytes(len(text[0])), path.read_bytes())
    )


def test_a_bootloader_with_no_messages_is_judged_by_its_code(data):
    paths = [*data.glob("esp/builds/**/*bootloader.bin"), *data.glob("esp/images/*/bootloader.bin")]
    assert len(paths) > 10
    assert [path for path in paths if without_text(path).burns] == [
        data / "esp/builds/flash_enc_esp32/bootloader/bootloader.bin"
    ]


def test_a_risc_v_compilers_code_for_burning_is_recognised(data):
    """No such bootloader is at hand, so this is efuse_hal_read() with the op code for writing."""
    reads = (data / "bench/c3-app-v102.bin").read_bytes()[627000:629000]
    writes = reads.replace(bytes.fromhex("938757aa"), bytes.fromhex("9387a7a5"))
    refused({0: made.bootloader(text=writes)}, "kept in eFuses")
    hil.Plan({0: made.bootloader(text=reads)}).check()


def test_an_address_that_ends_like_the_op_code_is_not_taken_for_it():
    hil.Plan({0: made.bootloader(text=bytes.fromhex("b7f709429387a7a5"))}).check()


def test_bare_files_give_their_burning_away():
    refused({0: made.bootloader(text=b"enabling secure boot v2...")}, "secure boot")
    refused({0x20000: made.app(secure_version=1)}, "anti-rollback")


@pytest.mark.parametrize("name", ["boot/loader.bin", "table.bin", "blink.bin"])
@pytest.mark.parametrize("damage", ["missing", "empty", "cut", "cut early", "changed", "zeroed"])
def test_a_damaged_file_in_a_build_is_named(name, damage, tmp_path):
    path = made.idf_build(tmp_path) / name
    whole = path.read_bytes()
    path.unlink()
    left = {
        "empty": b"",
        "cut": whole[:100],
        "cut early": whole[:5],
        "changed": whole[:50] + b"?" + whole[51:],
        "zeroed": bytes(len(whole)),
    }
    if damage in left:
        path.write_bytes(left[damage])
    refused(tmp_path, name)


def test_a_truncated_image_is_refused_bare_or_merged():
    refused({0x20000: made.app()[:-1]}, "truncated")
    refused({0: made.merged(made.files())[:-1]}, "truncated")
    hil.Plan({0x20000: made.app()[:-1]}).check(force=True)


def test_overlapping_files_are_refused_even_by_force():
    refused({0: b"ab", 1: b"c"}, "overlaps", force=True)
    hil.Plan({0: b"ab", 2: b"c"}).check()


def test_an_unchecked_plan_rewrites_only_the_region_that_holds_the_bootloader():
    source = {0x1000: made.bootloader("esp32"), 0: b"\xff" * 0x1010}
    regions = hil.Plan(source, flash_mode="qio").regions()
    assert regions[0].data == source[0]
    assert hil.read_image(regions[1].data).flash_mode == "qio"


def test_a_plan_has_a_limit_on_its_regions():
    source = dict.fromkeys(range(0x10000, 0x12000, 2), b"x")
    assert len(hil.Plan(source).regions()) == 4096
    refused({**source, 0: b"x"}, "at most 4096 regions")


def test_a_file_must_fit_its_partition():
    large = made.app(size=0x10000)
    refused({**made.files(), 0x20000: large}, "do not fit the 65536 of partition 'factory'")
    refused({**made.files(), 0xF000: bytes(0x2001)}, "partition 'otadata'")
    refused({0x20000: large}, "partition 'factory'", table=hil.PartitionTable(made.table()))


def test_an_app_must_start_an_app_partition():
    refused({0x8000: made.table(), 0x40000: made.app()}, "starts no app partition")


@pytest.mark.parametrize(("chip", "offset"), [("esp32", 0), ("esp32", 0x1000), ("esp32c3", 0)])
def test_an_app_alone_is_kept_off_the_bootloader_and_the_table(chip, offset):
    refused({offset: made.app(chip)}, "would overwrite the bootloader")
    hil.Plan({offset: made.app(chip)}).check(force=True)


def test_an_app_that_the_rom_boots_by_itself_may_go_there(data):
    path = data / "esp/images/odd/nuttx_simple_boot.bin"
    hil.Plan({made.CHIPS[hil.read_image(path).chip].bootloader_offset: path}).check()


def test_a_uf2_file_is_not_written_as_it_is(tmp_path):
    made.write(tmp_path, {"app.uf2": b"UF2\nWQ]\x9e".ljust(512, b"\0")})
    refused({0: tmp_path / "app.uf2"}, "is a UF2 file")


def test_more_than_the_real_flash_is_refused_with_both_sizes():
    plan = hil.Plan({0: bytes(3 << 20)}, flash_size="4MB")
    with pytest.raises(hil.UsageError, match=r"flash of 1MB.*declared size is 4MB"):
        plan.check(chip="esp32", flash_bytes=1 << 20, force=True)
    with pytest.raises(hil.UsageError, match="declared flash size of 2MB"):
        hil.Plan({0: bytes(3 << 20)}, flash_size="2MB").check()


def test_a_build_for_a_larger_flash_is_refused(tmp_path):
    build = made.idf_build(tmp_path, flash_size="8MB")
    refused(build, "8MB, but the board has 4MB", chip="esp32c3", flash_bytes=4 << 20)


def test_the_wrong_chip_is_refused(tmp_path):
    refused(made.files(), "for an ESP32-C3, but the board has an ESP32-S3", chip="esp32s3")
    refused({**made.files(), 0x20000: made.app("esp32c6")}, "wrong chip")
    with pytest.raises(hil.UsageError, match="wrong chip"):
        hil.Plan(made.idf_build(tmp_path), chip="ESP32-S3").check()


def test_the_wrong_revision_is_refused():
    source = {0x20000: made.app(revisions=(3, 199))}
    refused(source, "v0.3 or later, and this one is v0.2", chip="esp32c3", revision=2)
    refused(source, "v1.99 or earlier", chip="esp32c3", revision=200)
    hil.Plan(source).check(chip="esp32c3", revision=3)


@pytest.mark.parametrize(
    ("chip", "offset"),
    [("esp32c5", 0x2000), ("esp32p4", 0x2000), ("esp32", 0x1000), ("esp32s2", 0x1000)]
    + [(chip, 0) for chip in ("esp32s3", "esp32c3", "esp32c6")],
)
def test_a_bootloader_at_the_wrong_offset_is_told_its_place(chip, offset):
    refused({0 if offset else 0x1000: made.bootloader(chip)}, f"belongs at {offset:#x}$")
    hil.Plan({offset: made.bootloader(chip)}).check()


def test_ciphertext_that_starts_like_an_image_is_written_as_it_is():
    for seed in range(500):
        noise = b"\xe9" + random.Random(seed).randbytes(2000)
        plan = hil.Plan({0x1000: noise}, chip="esp32", flash_mode="qio", flash_size="8MB")
        plan.check(chip="esp32")
        assert made.contents(plan) == {0x1000: noise}


def test_another_chips_firmware_in_a_data_partition_is_cargo():
    hil.Plan({**made.files(), 0x9000: made.app("esp32h2")}).check(chip="esp32c3")
