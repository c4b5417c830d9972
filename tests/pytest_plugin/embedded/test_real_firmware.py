"""Suites that we did not write, and ESP-IDF's styles, on real ROMs and real firmware."""

import shutil

import pytest

from support import outside


@pytest.fixture
def run_on(embedded, data, oracle):
    def run(build, chip, *options, count=1, folder="."):
        shutil.copytree(data / "esp/builds" / build, embedded.folder / folder / "build")
        boards = [oracle(chip) for _ in range(count)]
        rig = "".join(f"  b{i}: {{chip: {chip}, port: '{b.port}'}}\n" for i, b in enumerate(boards))
        embedded.write("hil.yaml", f"version: 1\nboards:\n{rig}")
        return embedded.run("--hil-rig=hil.yaml", *options, timeout=280)

    return run


@pytest.fixture
def example(embedded):
    def copy(name):
        try:
            files = outside.embedded_examples(name)
        except outside.Missing as missing:
            pytest.skip(str(missing))
        for path, text in files.items():
            embedded.write(path, text)

    return copy


def test_pytest_embeddeds_hello_world_passes(example, run_on, tmp_path):
    example("esp-idf")
    result = run_on("hello_world_esp32", "esp32", f"--root-logdir={tmp_path}", folder="hello_world")
    assert result.outcomes == {"test_hello_world": "passed"}, result.text
    assert "hello to world" in result.stdout


def test_it_fails_on_firmware_that_panics(example, run_on, tmp_path):
    example("esp-idf")
    result = run_on("panic_esp32c3", "esp32c3", f"--root-logdir={tmp_path}", folder="hello_world")
    assert (result.status, result.outcomes) == (1, {"test_hello_world": "failure"}), result.text
    assert "app_main" in result.cases["test_hello_world"].find("failure").text


def test_esp_idfs_unity_styles_pass(embedded, run_on):
    embedded.tests("""
        from pytest_embedded import Dut
        from pytest_embedded_idf.utils import idf_parametrize

        @idf_parametrize("target", ["esp32c3"], indirect=["target"])
        def test_menu(dut: Dut) -> None:
            dut.run_all_single_board_cases(name=["normal_case_pass", "normal_case_pass_auto_reset"])

        def test_by_hand(dut: Dut) -> None:
            dut.expect_exact("Press ENTER to see the list of tests")
            dut.confirm_write('"normal_case_pass"', expect_str="Running", timeout=5)
            dut.expect_unity_test_output()

        @pytest.mark.hil_faults("assert")
        def test_stages(unity_tester) -> None:
            unity_tester.run_all_multi_stage_cases()

        @pytest.mark.parametrize("count", [2], indirect=True)
        def test_pair(unity_tester) -> None:
            unity_tester.run_all_multi_dev_cases(reset=True)
    """)
    result = run_on("unit_test_esp32c3", "esp32c3", count=2)
    assert set(result.outcomes.values()) == {"passed"}, result.text
    assert {"normal_case_pass", "multiple_stages_test", "multiple_devices_test"} < {
        *result.outcomes
    }


@pytest.mark.slow
def test_the_whole_menu_fails_just_the_cases_that_crash_or_hang(embedded, run_on):
    embedded.tests("def test_it(dut): dut.run_all_single_board_cases(timeout=10)")
    result = run_on("unit_test_esp32c3", "esp32c3")
    failed = {name for name, outcome in result.outcomes.items() if outcome != "passed"}
    assert failed == {"test_it", "normal_case_crash", "normal_case_stuck", "multiple_stages_test"}
    assert len(result.outcomes) == 6
