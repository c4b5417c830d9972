"""Unity through `dut`, and the boards on which pytest-embedded alone gives the wrong verdict."""

import pytest

from support.peers import PROMPT_PYTEST
from support.unity_script import fails, menu, passes, summary

ALL = "dut.run_all_single_board_cases(timeout=20)"
OUTPUT = "dut.expect_unity_test_output(timeout=20)"
GOOD = ("good", "[io]", passes("good"))

# By name: the app, the test's body, its outcome, those of its cases, and a part of the report.
ROWS = {
    "passing": (menu(GOOD), ALL, "passed", {"good": "passed"}, ""),
    "failing": (
        menu(("bad", "[io]", fails("bad")), GOOD),
        ALL + "; print('went on')",
        "failure",
        {"bad": "failure", "good": "passed"},
        "Unity test failed",
    ),
    "panic_before_the_line": (
        "add rtc.boots 1\nif $rtc.boots == 1 panic\nprint ready",
        "dut.expect('ready')",
        "failure",
        {},
        "panic",
    ),
    "watchdog_in_a_passing_case": (
        menu(("slow", "[io]", "panic task_wdt\n" + passes("slow")), GOOD),
        ALL,
        "failure",
        {"slow": "failure", "good": "passed"},
        "",
    ),
    "silent_after_its_menu": (
        menu(GOOD).replace("case1:", "case1:\nhang"),
        "dut.run_all_single_board_cases(timeout=1)",
        "failure",
        {"good": "failure"},
        "",
    ),
    "misspelt_group": (
        menu(GOOD),
        "dut.run_all_single_board_cases(group='oi')",
        "failure",
        {},
        "[io]",
    ),
    "garbled_result": (
        f"print t.c:8:a:PASS\nprint t.c:9:b:FA~L\n{summary(2, 1)}",
        OUTPUT,
        "failure",
        {"a": "passed", "(summary)": "failure"},
        "",
    ),
    "pass_in_the_message": (
        fails("a", "Expected 'AUTH:PASS' Was 'AUTH:DENY'"),
        OUTPUT,
        "failure",
        {"a": "failure"},
        "",
    ),
    "pass_in_a_fixtures_output": (
        f"print TEST(w, join)PASSWORD BYPASS\nprint t.c:4::FAIL: no\n{summary(1, 1)}",
        OUTPUT,
        "failure",
        {"join": "failure"},
        "",
    ),
    "pass_after_the_result": (
        menu(("a", "[io]", fails("a", after="print cfg.c:12:key:PASSWORD"))),
        ALL,
        "failure",
        {"a": "failure"},
        "",
    ),
    "log_line_in_the_menu": (
        menu(GOOD, noise="log I wifi up"),
        ALL,
        "passed",
        {"good": "passed"},
        "",
    ),
    "assert_after_unity": (
        menu(GOOD),
        ALL + "; assert 1 == 2",
        "failure",
        {"good": "passed"},
        "1 == 2",
    ),
    "undeclared_crash_in_a_stage": (
        menu(("two", "[io][multi_stage]", "panic assert", passes("two"))),
        ALL,
        "failure",
        {"two": "failure"},
        "",
    ),
    "declared_crash_in_a_stage": (
        menu(("two", "[reset=abort,SW_CPU_RESET][multi_stage]", "panic assert", passes("two"))),
        ALL,
        "passed",
        {"two": "passed"},
        "",
    ),
    "ignored_fixture": (
        f"print IGNORE_TEST(g, skip)\nprint TEST(g, ok) PASS\n{summary(2, 0, 1)}",
        OUTPUT,
        "passed",
        {"skip": "skipped", "ok": "passed"},
        "",
    ),
    "colour": (
        "print t.c:9:a:\\e[42mPASS\\e[00m\n" + summary(word="\\e[42mOK\\e[00m"),
        OUTPUT,
        "passed",
        {"a": "passed"},
        "",
    ),
    "no_tags": (menu(("bare", "", passes("bare"))), ALL, "passed", {"bare": "passed"}, ""),
}


def write_rows(suite, delay=""):
    text = ""
    for name, (script, body, *_) in ROWS.items():
        suite.app(delay + script, name)
        text += f"@pytest.mark.parametrize('build_dir', [{name!r}], indirect=True)\n"
        text += f"def test(dut):\n    {body}\n".replace("test(", f"test_{name}(")
    suite.tests(text)


def cases_of(result, name):
    own = [one for one in result.every if f".test_{name}[" in one.get("classname")]
    tags = ([child.tag for child in one if child.tag != "properties"] for one in own)
    return {one.get("name"): (*found, "passed")[0] for one, found in zip(own, tags, strict=True)}


def test_none_of_the_wrong_verdicts_is_given(embedded, subtests):
    write_rows(embedded)
    result = embedded.run("--hil-sim")
    for name, (_, _, outcome, cases, text) in ROWS.items():
        with subtests.test(name):
            test = f"test_{name}[{name}]"
            assert (result.outcomes[test], cases_of(result, name)) == (outcome, cases)
            assert text in "".join(result.cases[test].itertext())
    assert "went on" in result.stdout


def test_unity_cases_replace_their_test_only_if_it_passes(embedded):
    embedded.app(menu(GOOD))
    embedded.tests(f"""
        def test_passes(dut): {ALL}
        def test_fails(dut): {ALL}; assert 1 == 2
        def test_plain(dut): pass
    """)
    result = embedded.run("--hil-sim", "--unity-test-report-mode=replace")
    names = [case.get("name") for case in result.every]
    assert (result.status, names) == (1, ["good", "test_fails", "good", "test_plain"])


def test_the_menu_and_the_runners_keep_their_meaning(embedded):
    signal = 'print Waiting for signal: [go]!\nprint Please press "Enter" key\nread x\n'
    embedded.app(
        menu(
            ("a", "[io][fast]", passes("a")),
            ("twin", "[io][timeout=20][env = x]", "sleep 300ms\n" + passes("twin")),
            ("twin", "[net]", passes("twin")),
            ("off", "[io][ignore]", passes("off")),
            ("steps", "[pm][multi_stage]", "restart", passes("steps")),
            (
                "pair",
                "[multi_device]",
                signal + passes("pair"),
                "print Send signal: [go]!\n" + passes("pair"),
            ),
            ("shy", "[x]", f"print t.c:1:shy:IGNORE: later\n{summary(1, 0, 1)}"),
            (
                "two",
                "[ignore]",
                f"print t.c:1:x:PASS\nprint midway\nprint t.c:1:y:PASS\n{summary(2)}",
            ),
        )
    )
    embedded.tests("""
        import pexpect
        from pytest_embedded_idf import CaseTester, UnittestMenuCase

        def ran(dut):
            assert not dut.testsuite.failed_cases
            return [case.name for case in dut.testsuite.testcases]

        def test_menu(dut):
            assert dut.test_menu[1] == UnittestMenuCase(
                2, "twin", "normal", [], ["io"], {"timeout": "20", "env": "x"}, [])
            assert dut.test_menu[4] == UnittestMenuCase(5, "steps", "multi_stage", [], ["pm"], {},
                [{"index": 1, "name": "fn1"}, {"index": 2, "name": "fn2"}])
            assert dut.test_menu[3].is_ignored
            dut.expect_exact("Press ENTER to see the list of tests")

        @pytest.mark.parametrize("options, names", [
            ({}, "a twin twin steps shy"),
            (dict(group=["io&!fast", "pm"], reset=True, timeout=0.1 * 200), "twin steps"),
            (dict(group="io", run_ignore_cases=True), "a twin off"),
            (dict(name="a", attributes={"env": "x"}), "a twin"),
            (dict(attributes={"env": "x"}, timeout=0.1), "twin"),
            (dict(dry_run=True), ""),
        ])
        def test_all(dut, options, names):
            assert dut.run_all_single_board_cases(**options) is None
            assert ran(dut) == names.split()

        def test_one(dut):
            dut.run_single_board_case("off")
            dut.expect_exact("Enter next test")
            dut._run_normal_case(dut.test_menu[2])
            dut.run_single_board_case("a")
            assert ran(dut) == ["off", "twin", "a"]
            with pytest.raises(ValueError):
                dut.run_single_board_case("nope")

        def test_cases_share_a_boot_and_a_listing(dut):
            dut.run_all_single_board_cases(group="io")
            log = open(dut.logfile, "rb").read() if dut.expect("Enter next") else b""
            assert (log.count(b"Press ENTER"), log.count(b"test menu")) == (2, 1)

        def test_by_hand(dut):
            dut.expect_exact("Press ENTER")
            with pytest.raises(pexpect.TIMEOUT):
                dut.expect_unity_test_output(timeout=0.1)
            for number, between in ((8, "midway"), (7, "Running"), (1, "PASS")):
                dut.write(str(number))
                dut.expect(between)
                dut.expect_unity_test_output()
                dut.expect_exact("Enter next test")
            dut.testsuite.add_unity_test_cases("t.c:1:own:PASS")
            assert ran(dut) == ["x", "y", "shy", "a", "own"]

        @pytest.mark.parametrize("count", [2], indirect=True)
        def test_two_boards(dut, unity_tester):
            unity_tester.run_all_multi_dev_cases()
            unity_tester.run_all_multi_dev_cases(reset=True)
            CaseTester(dut[1]).run_case(unity_tester.test_menu[4])
            assert (ran(dut[0]), ran(dut[1])) == (["pair", "pair"], ["steps"])
    """)
    result = embedded.run("--hil-sim")
    assert (result.status, result.outcomes["own"]) == (0, "passed"), result.text
    assert " 11 passed" in result.stdout


@pytest.mark.slow
def test_pytest_embedded_alone_is_wrong_on_those_boards(embedded, sim):
    """So the boards above do show what they are meant to."""
    write_rows(embedded, "sleep 1s\n")  # it misses what comes right after a flash
    result = embedded.run(*PROMPT_PYTEST, "--port", sim().port, "--junitxml=", "-rA", timeout=280)
    right = {
        name
        for name, (_, _, outcome, *_) in ROWS.items()
        if (f"PASSED test_it.py::test_{name}[" in result.stdout) == (outcome == "passed")
    }
    # The last two of these are wrong only in the JUnit file.
    assert right == {
        "passing",
        "failing",
        "declared_crash_in_a_stage",
        "assert_after_unity",
        "ignored_fixture",
    }
