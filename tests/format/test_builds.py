"""Each kind of input gives the right bytes at the right offsets."""

import json

import pytest

import hil
from format import made
from support.peers import ESPTOOL
from support.tools import run


def test_every_real_build_gives_the_files_that_it_lists(data):
    listings = sorted(data.glob("esp/builds/*/flasher_args.json"))
    assert len(listings) == 5
    for path in listings:
        listing = json.loads(path.read_text())
        plan = hil.Plan(path.parent)
        plan.check(sacrificial="flash_enc" in path.parent.name)
        assert plan.chip == listing["extra_esptool_args"]["chip"]
        assert made.contents(plan) == {
            int(offset, 16): (path.parent / name).read_bytes()
            for offset, name in listing["flash_files"].items()
        }
        assert plan.elf_path == next(path.parent.glob("*.elf"), None)


def test_every_real_set_of_images_passes_the_checks(data):
    folders = sorted(data.glob("esp/images/esp*"))
    assert len(folders) == 7
    for folder in folders:
        names = {0x8000: "partition-table.bin", 0x10000: "hello_world.bin"}
        names[made.CHIPS[folder.name].bootloader_offset] = "bootloader.bin"
        plan = hil.Plan({offset: folder / name for offset, name in names.items()})
        plan.check(chip=folder.name, flash_bytes=4 << 20)
        assert plan.app_offset == 0x10000


def test_a_real_arduino_build_needs_no_list_of_files(data, tmp_path):
    listed = hil.Plan(data / "esp/builds/arduino_esp32")
    listed.check()
    for path in data.glob("esp/builds/arduino_esp32/*.ino.*bin"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    found, expected = made.contents(hil.Plan(tmp_path)), made.contents(listed)
    assert listed.table.boot_order(found.pop(0xE000)) == listed.table.boot_order(
        expected.pop(0xE000)
    )
    assert found == expected


@pytest.mark.parametrize("given", ["build", "build/flasher_args.json", "."])
def test_an_idf_build_is_found_by_folder_file_or_project(given, tmp_path):
    made.idf_build(tmp_path / "build", "esp32")
    plan = hil.Plan(tmp_path / given)
    assert made.contents(plan) == made.files("esp32")
    assert (plan.chip, plan.flash_size, plan.before) == ("esp32", "4MB", "default-reset")
    assert (plan.elf_sha256, plan.images[0x1000].kind) == ("ab" * 32, "bootloader")


def test_the_users_settings_win_and_detect_takes_the_boards_size(tmp_path):
    plan = hil.Plan(made.idf_build(tmp_path), flash_mode="QIO", flash_size="detect")
    loader, _, app = plan.regions(flash_bytes=8 << 20)
    image = hil.read_image(loader.data)
    assert (image.flash_mode, image.flash_size, image.valid) == ("qio", "8MB", True)
    assert app.data == made.app()


def platformio(folder):
    names = ("bootloader.bin", "partitions.bin", "firmware.bin")
    return made.write(folder, dict(zip(names, made.files("esp32s3").values(), strict=True)))


def test_a_platformio_project_gives_its_build_and_resets_otadata(tmp_path):
    platformio(tmp_path / ".pio/build/s3")
    assert made.contents(hil.Plan(tmp_path)) == {**made.files("esp32s3"), 0xF000: b"\xff" * 0x2000}


def test_platformios_extra_images_are_taken_from_the_folder(tmp_path):
    extra = {"flash_images": [{"offset": "0x40000", "path": "C:\\elsewhere\\uf2.bin"}]}
    made.write(platformio(tmp_path), {"idedata.json": json.dumps({"extra": extra}), "uf2.bin": "x"})
    assert made.contents(hil.Plan(tmp_path))[0x40000] == b"x"


def test_a_project_with_two_builds_is_not_guessed_at(tmp_path):
    for name in "ab":
        platformio(tmp_path / ".pio/build" / name)
    with pytest.raises(hil.UsageError, match="holds 2 builds"):
        hil.Plan(tmp_path)


FLASH_ARGS = '--flash_mode dio --flash-size=4MB\n0x0 "boot loader.bin"\n0x20000 sub\\app.bin\n'


@pytest.mark.parametrize("saved", made.SAVED_AS)
def test_flash_args_reads_the_same_however_it_was_saved(saved, tmp_path):
    parts = {"boot loader.bin": made.bootloader(), "sub/app.bin": made.app()}
    made.write(tmp_path, {**parts, "flash_args": made.SAVED_AS[saved](FLASH_ARGS)})
    plan = hil.Plan(tmp_path / "flash_args")
    assert made.contents(plan) == {0: made.bootloader(), 0x20000: made.app()}
    assert hil.expand_arguments(["write-flash", f"@{tmp_path}/flash_args"])[-2:] == [
        "0x20000",
        f"{tmp_path}/sub/app.bin",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("--erase-all 0 a.bin", "--erase-all is not supported"),
        ("0x1000", "nothing after it"),
        ("a.bin 0x1000", "'a.bin' is not an offset"),
        ('0 "a.bin', "never closed"),
    ],
)
def test_what_flash_args_cannot_mean_is_refused(text, cause, tmp_path):
    with pytest.raises(hil.UsageError, match=cause):
        hil.Plan(made.write(tmp_path, {"flash_args": text, "a.bin": "a"}))


def test_a_name_that_could_mean_two_files_is_refused(tmp_path, monkeypatch):
    made.write(tmp_path, {"b/args": "0 a.bin", "b/a.bin": "new", "a.bin": "old"})
    monkeypatch.chdir(tmp_path)
    with pytest.raises(hil.UsageError, match="could mean"):
        hil.expand_arguments(["@b/args"])


@pytest.mark.parametrize("options", ["--format raw", "--target-offset 0x1000", "--format hex"])
def test_what_esptool_merges_goes_back_to_its_offsets(options, tmp_path):
    parts = made.files("esp32")
    made.write(tmp_path, {f"{offset}.bin": part for offset, part in parts.items()})
    pairs = [word for offset in parts for word in (offset, f"{offset}.bin")]
    command = ["--chip", "esp32", "merge-bin", "-o", "all", *options.split(), *pairs]
    assert run(*ESPTOOL, *command, cwd=tmp_path).status == 0
    plan = hil.Plan(tmp_path / "all")
    plan.check()
    assert made.merged(made.contents(plan)) == made.merged(parts)
    assert (plan.chip, plan.app_offset) == ("esp32", 0x20000)


HEX = ":020000040001F9\n:020002000304F5\n:020000000102FB\n:01001000AA45\n:00000001FF\n"


@pytest.mark.parametrize("saved", made.SAVED_AS)
def test_hex_reads_the_same_however_it_was_saved(saved, tmp_path):
    made.write(tmp_path, {"a": made.SAVED_AS[saved](HEX.lower())})
    assert made.contents(hil.Plan({0: tmp_path / "a"})) == {0x10000: b"\1\2\3\4", 0x10010: b"\xaa"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEX.replace("AA45", "AB45"), "line 4: the record's checksum"),
        (HEX.removesuffix(":00000001FF\n"), "truncated"),
        (":020000000102FB\n:020000000102FB\n:00000001FF", "overlap at 0x0"),
        ("oops\n" + HEX, "line 1"),
    ],
)
def test_damaged_hex_is_never_flashed_as_text(text, cause, tmp_path):
    with pytest.raises(hil.UsageError, match=cause):
        hil.Plan({0: made.write(tmp_path, {"a.hex": text}) / "a.hex"})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("app.bin", made.app(), "an app alone"),
        ("notes.bin", "hello", "give an offset"),
        ("flasher_args.json", "{", "not valid JSON"),
        ("flasher_args.json", "{}", "lists no"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_file_without_offsets_is_refused(name, content, cause, tmp_path):
    with pytest.raises(hil.UsageError, match=cause):
        hil.Plan(made.write(tmp_path, {name: content}) / name)
