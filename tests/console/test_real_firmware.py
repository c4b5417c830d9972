"""Espressif's own Unity test app, on the emulator that runs their ROM."""

import json

import pytest

import hil
from support.tools import tool


@pytest.fixture
def start(oracle, data, tmp_path):
    def started(name="board"):
        build = data / "esp/builds/unit_test_esp32c3"
        image = bytearray(b"\xff" * (4 << 20))
        for offset, file in json.loads((build / "flasher_args.json").read_text())[
            "flash_files"
        ].items():
            content = (build / file).read_bytes()
            image[int(offset, 0) : int(offset, 0) + len(content)] = content
        (tmp_path / name).write_bytes(image)
        return oracle("esp32c3", flash=tmp_path / name)

    return started


def test_each_case_of_the_menu_gets_its_verdict(start):
    result = tool("hil-console", "unity", "--port", start().port, "--settle", "0")
    cases = result.data["cases"]
    assert [(c["name"], c["verdict"], c["message"].split(" at line")[0]) for c in cases] == [
        ("normal_case_pass", "pass", ""),
        ("normal_case_crash", "fail", "panic"),
        ("normal_case_stuck", "fail", "timed out after 10 s"),
        ("normal_case_pass_auto_reset", "pass", ""),
        ("multiple_stages_test", "fail", "stage 2: assert"),
        ("multiple_devices_test", "skip", "it needs 2 boards"),
    ]
    assert "Store access fault" in cases[1]["message"]
    assert (result.status, result.blame) == (1, "firmware")


def test_the_four_stages_pass_once_their_assert_is_declared(start):
    with hil.Console(start().port) as console:
        [result] = hil.Unity(console, stage_faults="assert").run(group="multi_stage", settle=0)
    assert "stage4: finish" in result.output


def test_two_boards_exchange_their_signals(start):
    with hil.Console(start("a").port) as first, hil.Console(start("b").port) as second:
        [result] = hil.Unity(first, second).run(name="multiple_devices_test", settle=0)
    assert result.output.count("multiple_devices_test:PASS") == 2
