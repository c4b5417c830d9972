import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

import hil
from support.tools import ROOT, run, tool

FULL = Path(__file__).with_name("full.yaml")
SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "schema/rig.schema.json").read_text()))
BOARD = "version: 1\nboards:\n  a:\n    port: usb:1-2\n"


def load(tmp_path, text):
    path = tmp_path / "hil.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return hil.Rig(path)


def test_every_key_is_read():
    plain, gateway, nucleo = hil.Rig(FULL).boards.values()
    assert gateway == hil.BoardSettings(
        name="gateway",
        chip="esp32s3",
        tags=("rs485", "smoke"),
        port="usb:1-2.4",
        console="usb-serial:A50285BI",
        baud=74880,
        flash_baud=2000000,
        idle={"dtr": True, "rts": False},
        sacrificial=True,
        rail=hil.RailSettings("scpi://127.0.0.1:5025/1", 3.3, 3.6, 0.25, "Grüße"),
        buses={
            "field": hil.BusSettings("usb:1-2.1", 9600, "even", 2, True),
            "aux": hil.BusSettings("/dev/ttyS1", None, "none", 1, False),
        },
        instruments={"logic": hil.InstrumentSettings("sigrok:fx2lafw", {"rate": "24MHz"})},
        known_good=Path("/srv/images/good"),
        min_firmware="1.10",
        adapter=hil.AdapterSettings("0403:6001", 0.001),
        erase=("nvs", "coredump"),
        on_claim="/srv/hooks/wipe",
        retries=1,
        commands={},
    )
    assert (plain.chip, plain.sacrificial, plain.rail) == ("esp32c3", False, None)
    assert plain.idle == {"dtr": False, "rts": False}
    assert (nucleo.chip, nucleo.baud) == ("stm32f4", 115200)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: "---\n" + text.replace("\n", " \n\n") + "---\n",
        lambda text: text.replace("  ", "\xa0\xa0"),
        lambda text: text.replace("flash_baud", "Flash-Baud").replace("true", "Yes"),
        lambda text: json.dumps(yaml.safe_load(text.replace("1.10", "'1.10'")), indent="\t"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, save):
    assert load(tmp_path, save(FULL.read_text())).boards == hil.Rig(FULL).boards


MISTAKES = [
    (BOARD + "    chp: esp32\n", 5, "unknown key 'chp' (did you mean 'chip'?)"),
    (BOARD + "    rail: {uri: 'hub:1:1', max_volt: 3}\n", 5, "did you mean 'max_volts'?"),
    ("version: 1\nbords: {}\n", 2, "did you mean 'boards'?"),
    ("version: 2\n", 1, "version 2"),
    ("boards: {}\n", 1, "has no 'version'"),
    ("version: 1\nboards:\n  a:\n    chip: esp32\n", 3, "a has no 'port'"),
    ("version: 1\nboards:\n  - port: usb:1-2\n", 3, "boards must be a mapping"),
    ("version: 1\nboards:\n  a: {port: ttyUSB0}\n", 3, "port must be like"),
    (BOARD + "    baud: 115,200\n", 5, "plain digits"),
    (BOARD + "    flash_baud: 2M\n", 5, "plain digits"),
    (BOARD + "    tags: one, two\n", 5, "[one, other]"),
    (BOARD + "    idle: {dtr: high}\n", 5, "released, asserted"),
    (BOARD + "    sacrificial: maybe\n", 5, "cannot be 'maybe'"),
    (BOARD + "    rail: hubb:1-2:3\n", 5, "a rail starts with"),
    (BOARD + "    rail: {uri: 'scpi://h/1', max_volts: '3,6'}\n", 5, "such as 3.6"),
]
BEYOND_THE_SCHEMA = [
    (BOARD + "    port: usb:1-3\n", 5, "given twice; the first is on line 4"),
    (BOARD + "  A: usb:1-3\n", 5, "given twice"),
    (BOARD + "    chip: esp32c33\n", 5, "esp32c3"),
    (BOARD + "    console: usb:one\n", 5, "console: "),
    (BOARD + "    known_good: ~/good\n", 5, "write out '~'"),
    (BOARD + "\tchip: esp32\n", 5, "never tabs"),
    (BOARD + "---\n" + BOARD, 6, "second YAML document"),
    (BOARD + '    min_firmware: "1\\0"\n', 5, "control characters"),
    (BOARD.encode() + b"# Gr\xfc\xdfe\n", 5, "UTF-8"),
    ("version: 1\nboards: &b\n  <<: *b\n", 2, "merged into itself"),
    ("version: 1\nx-deep: " + "[" * 100000, 2, "nested"),
]


@pytest.mark.parametrize(
    ("text", "line", "words"), MISTAKES + BEYOND_THE_SCHEMA, ids=lambda value: str(value)[-24:]
)
def test_a_mistake_gives_the_file_the_line_and_the_cause(tmp_path, text, line, words):
    with pytest.raises(hil.UsageError) as raised:
        load(tmp_path, text)
    assert str(raised.value).startswith(f"{tmp_path / 'hil.yaml'}:{line}: ")
    assert words in str(raised.value)


def test_the_schema_agrees_with_the_reader(tmp_path):
    SCHEMA.check_schema(SCHEMA.schema)
    SCHEMA.validate(yaml.safe_load(FULL.read_text()))
    assert not [text for text, _, _ in MISTAKES if SCHEMA.is_valid(yaml.safe_load(text))]
    for record, opening in [
        ("board", ""),
        ("rail", "rail: "),
        ("adapter", "adapter: "),
        ("bus", "buses:\n      one: "),
        ("instrument", "instruments:\n      one: "),
    ]:
        with pytest.raises(hil.UsageError) as raised:
            load(tmp_path, f"{BOARD}    {opening}" + ("{qq: 1}" if opening else "qq: 1"))
        keys = str(raised.value).rpartition("; use ")[2].split(", ")
        assert keys == list(SCHEMA.schema["$defs"][record]["properties"])


def test_the_manuals_examples_load(tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/rig.md").read_text(), re.S)
    assert examples
    for text in examples:
        assert load(tmp_path, text).boards
        SCHEMA.validate(yaml.safe_load(text))


def test_aliases_cannot_make_a_small_file_endless(tmp_path):
    levels = [f"x-{i}: &m{i} {{<<: [{f'*m{i - 1}, ' * 20}]}}\n" for i in range(1, 14)]
    with pytest.raises(hil.UsageError, match="more than 200000 settings"):
        load(tmp_path, "version: 1\nx-0: &m0 {}\n" + "".join(levels) + "boards: *m13\n")


def test_a_thousand_boards_load_and_more_than_1024_are_refused(write_rig):
    lines = [f"b{i}: socket://127.0.0.1:{2000 + i}" for i in range(1025)]
    assert len(hil.Rig(write_rig(*lines[:1024])).boards) == 1024
    with pytest.raises(hil.UsageError, match="more than 1024"):
        hil.Rig(write_rig(*lines))


def test_paths_count_from_the_rig_file(write_rig, tmp_path):
    board = hil.Rig(write_rig("a: {port: ./pty, known_good: good}")).boards["a"]
    assert (board.port, board.known_good) == (str(tmp_path / "pty"), tmp_path / "good")


@pytest.mark.parametrize(
    "rail",
    [
        "'shelly://admin:hunter2@127.0.0.1/0'",
        "'shely://admin:hunter2@127.0.0.1/0'",
        "{uri: shelly://admin:a,hunter2@127.0.0.1/0}",
        "{uri: 'command:relay', arguments: [--token, hunter2]}",
    ],
)
def test_a_password_reaches_no_output(write_rig, rail):
    result = tool("hil-rig", "show", "--rig", write_rig(f"a: {{port: 'usb:1-2', rail: {rail}}}"))
    assert "hunter2" not in result.stdout + result.stderr


def test_the_file_is_the_option_then_the_variable_then_hil_yaml(write_rig, tmp_path):
    here, named, given = (write_rig(name=name) for name in ("hil.yaml", "named.yml", "given.yml"))
    env = {"HIL_RIG": named}
    assert tool("hil-rig", "show", cwd=tmp_path).data["path"] == str(here)
    assert tool("hil-rig", "show", cwd=tmp_path, env=env).data["path"] == str(named)
    assert tool("hil-rig", "show", "--rig", given, env=env).data["path"] == str(given)
    here.unlink()
    missing = tool("hil-rig", "show", cwd=tmp_path)
    assert missing.status == 2 and "hil-rig init" in missing.summary


def test_init_tells_twin_adapters_apart_by_path(tree, tmp_path):
    tree.add_port("1-1.3", "ttyUSB0", "1a86:7523", "ch341", product="evil\u2028version: 2")
    tree.add_port("1-1.5", "ttyUSB1", "1a86:7523", "ch341")
    for number in range(2):
        tree.add_port("1-2", f"ttyUSB{2 + number}", port_number=number)
    result = tool("hil-rig", "init", cwd=tmp_path)
    text = (tmp_path / "hil.yaml").read_text()
    ports = [board["port"] for board in result.data["boards"]]
    assert ports[:2] == ["usb:1-1.3", "usb:1-1.5"] and len(set(ports)) == 4
    assert text == hil.Rig.draft() == run("hil-rig", "init", "--print").stdout
    SCHEMA.validate(yaml.safe_load(text))
    filled = load(tmp_path, text.replace("    # ", "    ")).boards["usb-1-1.3"]
    assert (filled.chip, filled.rail.uri) == ("esp32c3", "hub:1-1:3")


def test_init_overwrites_nothing(tree, tmp_path):
    assert tool("hil-rig", "init", cwd=tmp_path).data["boards"] == []
    (tmp_path / "hil.yaml").write_text("mine")
    assert tool("hil-rig", "init", cwd=tmp_path).status == 2
    assert (tmp_path / "hil.yaml").read_text() == "mine"


def test_the_simulators_rig_file_loads(sim):
    board = sim(chip="esp32s3")
    entry = hil.Rig(board.rig).boards["sim"]
    assert (entry.chip, entry.port, entry.rail.uri) == ("esp32s3", board.port, board.rail)
