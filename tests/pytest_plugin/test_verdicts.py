"""Crashes, blame, reruns, quarantine and Unity cases, in the exit status and in JUnit."""

from urllib.parse import urlsplit

import pytest

from .conftest import evidence, properties

SIM = ("--hil-sim", "--hil-sim-script", "app.script")


def test_a_crash_at_any_time_fails_the_test_with_its_backtrace(suite):
    suite.write("boot.script", "panic\n")
    suite.tests("""
        import contextlib, time
        def crash(board):
            board.console.write("crash\\n")
            while not board.console.fault_count:
                time.sleep(0.002)

        @pytest.fixture
        def outer():
            boards = []
            yield boards
            crash(*boards)

        def test_in_a_wait(hil_board):
            hil_board.console.confirm("crash\\n", "pong")
        def test_after_the_last_line(hil_board):
            hil_board.console.confirm("last\\n", "bye", timeout=60)
        def test_in_a_later_teardown(outer, hil_board):
            outer.append(hil_board)
        def test_caught(hil_board):
            with contextlib.suppress(hil.Error):
                hil_board.console.confirm("crash\\n", "pong", timeout=60)
        def test_before_a_skip(hil_board):
            crash(hil_board)
            pytest.skip("never mind")
        def test_before_a_rig_error(hil_board):
            crash(hil_board)
            raise hil.RigError("cable")
        def test_before_an_assertion(hil_board):
            crash(hil_board)
            assert False
        @pytest.mark.hil_faults("brownout")
        def test_of_another_kind(hil_board):
            crash(hil_board)
        @pytest.mark.hil_sim(script="boot.script")
        def test_on_boot(hil_board):
            pass

        @pytest.mark.hil_faults("panic")
        def test_allowed(hil_board):
            crash(hil_board)
        def test_innocent(hil_board):
            hil_board.console.expect("ready")
    """)
    result = suite.run(*SIM)
    passed = {name for name, outcome in result.outcomes.items() if outcome == "passed"}
    assert (result.status, passed) == (1, {"test_allowed", "test_innocent"}), result.text
    assert "9 failed, 2 passed" in result.stdout
    assert "rerun" not in result.stdout
    for name in result.cases.keys() - passed:
        assert ".script:" in result.cases[name].find("failure").text, name
        assert properties(result.cases[name])["hil_blame"] == "firmware"
    links = {properties(case)["hil_evidence"] for case in result.cases.values()}
    assert len(links) == 11
    page = (evidence(result) / "report.html").read_text()
    for link in links:
        path, _, anchor = link.partition("#")
        assert (path, anchor in page) == (str(evidence(result) / "report.html"), True)


def test_only_rig_errors_are_rerun(suite):
    suite.tests("""
        import collections
        runs = collections.Counter()
        ERRORS = {
            "rig": hil.RigError, "firmware": hil.FirmwareError, "unknown": hil.Error,
            "usage": hil.UsageError, "assertion": AssertionError, "python": KeyError,
        }
        @pytest.mark.parametrize("kind", ERRORS)
        def test_once(hil_board, kind):
            runs[kind] += 1
            if runs[kind] == 1:
                raise ERRORS[kind]("the first time")

        def test_always(hil_board):
            runs["always"] += 1
            raise hil.RigError("cable")

        def test_counts():
            assert runs == {**dict.fromkeys(ERRORS, 1), "rig": 2, "always": 3}
    """)
    result = suite.run(*SIM)
    outcomes = ["passed", *["failure"] * 5, "error", "passed"]
    assert (result.status, list(result.outcomes.values())) == (1, outcomes), result.text
    assert properties(result.cases["test_once[rig]"])["hil_reruns"] == "1"


def test_a_run_whose_only_failures_are_the_rigs_exits_75(suite):
    suite.tests("""
        import unittest
        @pytest.fixture
        def relay():
            yield
            raise hil.RigError("relay")

        def test_good(hil_board): pass
        def test_in_teardown(relay): pass
        @pytest.mark.xfail
        def test_is_not_the_expected_failure(): raise hil.RigError("cable")
        class TestOldStyle(unittest.TestCase):
            def test_unittest(self): raise hil.RigError("cable")
        @pytest.mark.hil_sim(options=["--fault", "stuck-boot-pin"])
        def test_stuck(hil_board): pass
    """)
    result = suite.run(*SIM, "--hil-retries", "0")
    assert (result.status, list(result.outcomes.values())) == (75, ["passed", *["error"] * 4])
    assert "1 passed, 4 errors" in result.stdout


def test_a_broken_test_file_is_not_hidden_by_a_rig_error(suite):
    suite.tests("def test_it(): raise hil.RigError('cable')")
    suite.write("test_broken.py", "def (")
    assert suite.run("--hil-sim", "--continue-on-collection-errors").status == 1


def test_evidence_that_cannot_be_kept_is_the_rigs_failure(suite):
    suite.tests("""
        import resource
        def test_fills_the_disk(hil_evidence):
            resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
            with pytest.raises(hil.RigError):
                hil_evidence.add("note", "x" * 30_000)
        def test_after(): pass
    """)
    assert suite.run("--hil-sim").status == 75
    assert suite.run("--hil-evidence=app.script/runs").status == 75


def test_a_job_moves_off_a_broken_board(suite, sim, make_build):
    suite.rig(sim("--fault", "stuck-boot-pin"), sim())
    suite.tests("def test_it(hil_board): hil_board.console.expect('Hello world!')")
    result = suite.run(f"--hil-build={make_build()}")
    assert result.status == 0, result.text
    assert properties(result.cases["test_it"])["hil_boards"] == "b1"


def test_a_port_that_is_lost_under_a_running_app_is_not_rerun(suite, sim, make_build):
    board = sim()
    suite.rig(board)
    suite.tests(f"""
        import socket
        def test_lost(hil_board):
            with socket.create_connection(("127.0.0.1", {urlsplit(board.rail).port})) as control:
                control.sendall(b"SIM:FAULT lose-port,for=0\\n")
                hil_board.console.expect("never", timeout=60)
        def test_after(hil_board):
            hil_board.console.expect("Hello world!")
    """)
    result = suite.run(f"--hil-build={make_build()}")
    assert (result.status, list(result.outcomes.values())) == (1, ["failure", "passed"]), (
        result.text
    )
    assert properties(result.cases["test_lost"])["hil_blame"] == "unknown"
    assert "rerun test" not in result.stdout


def test_the_known_good_image_never_stands_in_for_the_firmware(suite, sim, make_build):
    own = make_build(script="print mine")
    suite.rig(sim("--build", own), known_good=str(make_build("--version", "good")))
    suite.tests("""
        def test_gives_up(hil_board):
            hil_board.console.expect("mine")
            raise hil.RigError("cable")
        def test_after(hil_board): pass
    """)
    result = suite.run("--hil-retries", "0")
    assert (result.status, list(result.outcomes.values())) == (75, ["error"] * 2), result.text
    assert "replaced its firmware" in result.cases["test_after"].find("error").text


UNITY = """
read line
print t.c:1:adds:PASS
if $line == bad print t.c:2:<div> & \\x01:FAIL: Expected 1 Was 2
print t.c:3:later:IGNORE
print -----------------------
if $line == bad print 3 Tests 1 Failures 1 Ignored
if $line == bad print FAIL
if $line != bad print 2 Tests 0 Failures 1 Ignored
if $line != bad print OK
"""


@pytest.mark.parametrize(
    ("body", "marker", "status", "test", "case"),
    [
        ("collect('bad')", "", 1, "failure", "failure"),
        ("with pytest.raises(hil.Error): collect('bad')", "", 1, "failure", "failure"),
        (
            "pytest.raises(hil.Error, collect, 'bad'); raise hil.RigError",
            "",
            1,
            "failure",
            "failure",
        ),
        ("collect('good'); assert False", "", 1, "failure", None),
        (
            "collect('bad')",
            "hil_quarantine(owner='a', until='2999-01-01')",
            0,
            "skipped",
            "skipped",
        ),
    ],
)
def test_unity_cases_appear_one_by_one(suite, body, marker, status, test, case):
    suite.write("app.script", UNITY)
    suite.tests(f"""
        @pytest.mark.{marker or "hil"}
        def test_it(hil_board, hil_unity):
            def collect(kind):
                hil_board.console.write(kind + "\\n")
                hil_unity.collect()
            {body}
    """)
    result = suite.run(*SIM)
    failing = {r"<div> & \x01": case} if case else {}
    expected = {"test_it": test, "adds": "passed", "later": "skipped", **failing}
    assert (result.status, result.outcomes) == (status, expected), result.text
    assert result.cases["adds"].get("classname") == "test_it.test_it"


def test_a_quarantine_excuses_a_failure_until_it_expires(suite):
    suite.tests("""
        import datetime
        today = datetime.datetime.now(datetime.timezone.utc).date()
        quarantine = lambda days: pytest.mark.hil_quarantine(
            owner="ana", until=today + datetime.timedelta(days), reason="flaky PHY"
        )
        @quarantine(1)
        def test_crashes(hil_board): hil_board.console.confirm("crash\\n", "pong", timeout=60)
        @quarantine(1)
        def test_passes(): pass
        @quarantine(-1)
        def test_expired(): assert False
    """)
    result = suite.run(*SIM, "-k", "not expired")
    assert (result.status, list(result.outcomes.values())) == (0, ["skipped", "passed"])
    assert "(ana): flaky PHY" in result.stdout
    assert "Guru Meditation" in result.cases["test_crashes"].find("skipped").text
    result = suite.run("-k", "expired")
    assert (result.status, result.outcomes) == (1, {"test_expired": "failure"})
    assert "quarantine expired" in result.stdout


def test_a_quarantine_covers_subtests(suite):
    suite.tests("""
        @pytest.mark.hil_quarantine(owner="ana", until="2999-01-01")
        def test_excused(subtests):
            with subtests.test("part"): assert False
        def test_other(subtests):
            with subtests.test("part"): assert False
    """)
    assert [suite.run("--hil-sim", "-k", name).status for name in ("excused", "other")] == [0, 1]
