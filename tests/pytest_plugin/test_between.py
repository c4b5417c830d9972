"""Crashes that come when no test is looking: between tests, or on a console since closed."""

import pytest

from .conftest import properties

SIM = ("--hil-sim", "--hil-sim-script", "app.script")
CRASH = """
        import time
        boards = []
        def crash(board):
            before = board.console.fault_count
            board.console.write("crash\\n")
            while board.console.fault_count == before:
                time.sleep(0.002)
"""


@pytest.mark.parametrize("options", [(), ("-n", "1"), ("--hil-no-reset",)])
def test_a_crash_between_tests_fails_the_one_that_last_had_the_board(suite, options):
    suite.tests(f"""{CRASH}
        @pytest.fixture(scope="session")
        def lasting():
            yield
            crash(boards.pop())

        def test_before_a_reset(hil_board): boards.append(hil_board)
        def test_with_no_board(): crash(boards.pop())
        def test_innocent(hil_board): hil_board.console.expect("ready")

        @pytest.mark.hil_faults("panic")
        def test_allowed(hil_board): boards.append(hil_board)
        def test_after_allowed(): crash(boards.pop())

        def test_on_purpose(hil_board):
            boards.append(hil_board)
            with hil_board.console.expecting("panic"):
                crash(hil_board)
        def test_after_on_purpose(): crash(boards.pop())

        @pytest.mark.hil(reset=True)
        def test_before_the_sessions_teardown(hil_board): boards.append(hil_board)
        def test_last(lasting): pass
    """)
    result = suite.run(*SIM, *options)
    failed = {name for name, outcome in result.outcomes.items() if outcome != "passed"}
    assert failed == {"test_before_a_reset", "test_before_the_sessions_teardown"}, result.text
    assert (result.status, len(result.every)) == (1, 9)
    for name in failed:
        assert ".script:" in result.cases[name].find("failure").text
        assert properties(result.cases[name])["hil_blame"] == "firmware"
        assert f"FAILED test_it.py::{name}" in result.stdout


@pytest.mark.parametrize(
    "marker",
    [
        "skipif('True', reason='')",
        "xfail",
        "hil_faults('panic')",
        "hil_quarantine(owner='a', until='2999-01-01')",
    ],
)
def test_without_resets_the_next_test_does_not_excuse_a_crash(suite, marker):
    suite.tests(f"""{CRASH}
        @pytest.fixture(scope="class")
        def sooner(): crash(boards.pop())

        def test_first(hil_board): boards.append(hil_board)
        class TestNext:
            @pytest.mark.{marker}
            def test_next(self, sooner, hil_board): pass
        def test_last():
            for board in boards:
                crash(board)
    """)
    result = suite.run(*SIM, "--hil-no-reset")
    assert (result.status, result.outcomes["test_first"]) == (1, "failure"), result.text


def test_closing_the_console_does_not_undo_a_crash(suite):
    suite.tests(f"""{CRASH}
        def test_closed(hil_board):
            crash(hil_board)
            hil_board.console.close()
        def test_replaced(hil_board):
            crash(hil_board)
            hil_board.console.close()
            hil_board.reset()
        @pytest.mark.hil_faults("panic")
        def test_allowed(hil_board):
            crash(hil_board)
            hil_board.console.close()
        def test_on_purpose(hil_board):
            with hil_board.console.expecting("panic"):
                crash(hil_board)
            hil_board.console.close()
    """)
    result = suite.run(*SIM)
    assert list(result.outcomes.values()) == ["failure"] * 2 + ["passed"] * 2, result.text
