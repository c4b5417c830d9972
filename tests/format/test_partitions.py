import csv

import pytest
import serial

import hil
from format import made


def parse(rows, **options):
    return hil.PartitionTable(rows.replace(" / ", "\n").encode(), **options)


def offsets(table):
    return [partition.offset for partition in table]


def test_every_real_csv_gives_espressifs_binary(data):
    sources = [path for path in data.glob("esp/*/*.csv") if not path.name.startswith("err_")]
    assert len(sources) > 8
    for source in sources:
        expected = next(source.parent.glob(f"{source.stem}.*bin"))
        assert hil.PartitionTable(source).to_binary() == expected.read_bytes(), source


def test_every_real_binary_gives_espressifs_csv(data):
    reports = sorted(data.glob("esp/**/*.decoded.txt"))
    assert len(reports) > 20
    for report in reports:
        binary = str(report).removesuffix(".decoded.txt")
        expected = report.read_text()
        if expected.startswith("#"):
            assert hil.PartitionTable(binary).to_csv() == expected, report
        else:
            with pytest.raises(hil.UsageError, match=f"(?i){expected.strip()}"):
                hil.PartitionTable(binary)


def test_every_real_bad_csv_is_refused_for_its_own_fault(data):
    causes = {
        "conflicting_names": "names must be unique",
        "factory_too_large": "size 0x1000001",
        "multiple_factory": "subtype factory too",
        "no_app_partition": "no app partition",
        "otadata_invalid_size": "must have 0x2000 bytes",
        "overlapping_partitions": "line 8.*overlap.*0x200000.*0x210000",
        "unaligned_app_partition": "0x10010 is not aligned to 0x10000",
    }
    for source in data.glob("esp/partitions/err_*.csv"):
        with pytest.raises(hil.UsageError, match=causes.pop(source.stem.removeprefix("err_"))):
            hil.PartitionTable(source)
    assert not causes


def test_a_moved_table_that_covers_a_partition_names_the_first_free_offset():
    with pytest.raises(hil.UsageError, match=r"line 1.*0xa000"):
        parse("nvs,data,nvs,0x9000,0x4000", offset=0x9000)


def test_blank_offsets_follow_the_table():
    rows = "nvs,data,nvs,,24K / factory,app,factory,,1M"
    assert offsets(parse(rows)) == [0x9000, 0x10000]
    assert offsets(parse(rows, offset=0x10000)) == [0x11000, 0x20000]


def test_size_suffixes_place_the_partitions_after_them():
    table = parse("a,app,ota_0,0x10000,3M / b,app,ota_1,,3M / fs,data,spiffs,,512K")
    assert offsets(table) == [0x10000, 0x310000, 0x610000]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("store,data,data,,1M", "line 1: unknown subtype 'data'.*nvs.*spiffs"),
        ("a,app,factory,,1M / b,data,nvs,,1.5M", "line 2: the size '1.5M'"),
        ("a,app,factory,,", "the size is missing"),
        ("a,app,factory,,1M,secret", "unknown flag 'secret'"),
        ("nvs data nvs 0x9000 24K / a,app,factory,,1M", "line 1: put commas"),
        ("", "no partitions"),
        ('"two / lines",app,factory,,1M', "line 1: a quote is not closed"),
        ("Type,SubType,Offset,Size / app,factory,,1M", "no 'name' column"),
        (" / ".join(f"p{i},app,0x50,,64K" for i in range(95)), "at most 94"),
    ],
)
def test_a_bad_row_is_named(rows, cause):
    with pytest.raises(hil.UsageError, match=cause):
        parse(rows)


EDITED = {
    **made.SAVED_AS,
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "quotes": lambda text: ('"' + text.replace(",", '","').replace("\n", '"\n"') + '"').encode(),
    "title": lambda text: f"Layout,,,,\n,,,,\nName,Type,SubType,Offset,Size\n{text}".encode(),
    "case": lambda text: text.replace(",data,", ",DATA,").replace("K", "k").encode(),
}


@pytest.mark.parametrize("edit", EDITED)
def test_a_table_reads_the_same_however_it_was_saved(edit):
    assert hil.PartitionTable(EDITED[edit](made.TABLE)).to_binary() == made.table()


def test_flags_and_odd_names_survive_both_formats(tmp_path):
    table = parse('a,app,factory,,1M,encrypted / "x,""y",0x40,7,,100,readonly / =1+1,data,fat,,4K')
    assert [partition.name for partition in table] == ["a", 'x,"y', "=1+1"]
    assert (table["a"].encrypted, table['x,"y'].readonly) == (True, True)
    assert "\n=" not in table.to_csv()
    for name in ("t.csv", "t.bin"):
        table.save(tmp_path / name)
        assert list(hil.PartitionTable(tmp_path / name)) == list(table)


def test_a_changed_binary_fails_its_md5():
    with pytest.raises(hil.UsageError, match="MD5"):
        hil.PartitionTable(made.table().replace(b"nvs", b"nvx"))


def test_partitions_are_found_by_name_and_offset():
    table = parse(made.TABLE)
    assert (len(table), "nvs" in table, "ota_0" in table) == (3, True, False)
    assert (table.at(0x2FFFF).name, table.at(0x30000)) == ("factory", None)
    with pytest.raises(hil.UsageError, match="the table has nvs, otadata, factory"):
        table["storage"]


def test_the_boot_choice_is_the_real_bootloaders(data):
    with (data / "esp/otadata/boot_choice.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) > 30
    for row in rows:
        entries = (bytes.fromhex(row[f"entry{i}_hex"]).ljust(0x1000, b"\xff") for i in (0, 1))
        order = hil.PartitionTable(data / "esp" / row["table"]).boot_order(b"".join(entries))
        booted = next(app for app in order if f"{app.subtype} is empty" not in row["case"])
        assert booted.offset == int(row["booted_offset"], 16), row


SLOTS = "otadata,data,ota,,8K / f,app,factory,,1M / a,app,ota_0,,1M / b,app,ota_1,,1M"


def test_selecting_a_slot_keeps_the_old_one_to_fall_back_on():
    table, otadata = parse(SLOTS), b""
    for name in "abbafb":
        otadata = table.select(name, otadata, state="valid")
        assert table.boot_order(otadata)[0].name == name
    aborted = table.select("a", otadata, state="aborted")
    assert hil.ota_entries(aborted) == [
        hil.OtaEntry(2, "valid", usable=True),
        hil.OtaEntry(3, "aborted", usable=False),
    ]
    assert table.boot_order(aborted)[0].name == "b"
    with pytest.raises(hil.UsageError, match="cannot select 'otadata'"):
        table.select("otadata")


@pytest.mark.filterwarnings("ignore::DeprecationWarning:serial")
@pytest.mark.parametrize("name", ["a", "b"])
def test_the_real_bootloader_boots_the_selected_slot(name, data, oracle, tmp_path):
    build = data / "esp/builds/panic_esp32c3"
    table = parse(SLOTS)
    loader = (build / "bootloader/bootloader.bin").read_bytes()
    parts = {p.offset: (build / "hello_world.bin").read_bytes() for p in table if p.type == "app"}
    parts[0] = hil.rewrite_image(loader, flash_size="4MB")
    parts[0x8000] = table.to_binary()
    parts[table["otadata"].offset] = table.select(name, table.select("b"))
    flash = tmp_path / "flash.bin"
    flash.write_bytes(made.merged(parts).ljust(4 << 20, b"\xff"))
    with serial.serial_for_url(oracle("esp32c3", flash=flash).port, 115200, timeout=60) as port:
        port.dtr, port.rts = False, True
        port.rts = False
        port.read_until(b"Loaded app from partition at offset ")
        assert port.readline().startswith(b"%#x" % table[name].offset)
