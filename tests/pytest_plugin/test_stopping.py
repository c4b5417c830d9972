"""A run that is ended by a signal."""

import contextlib
import os
import select
from concurrent.futures import ThreadPoolExecutor
from signal import Signals

import pytest

from support.polling import wait_until

from .conftest import evidence

CANCEL = """
import os, signal, time
def cancel(number=signal.SIGTERM):
    os.kill(os.getpid(), number)
    time.sleep(3600)
"""


@pytest.mark.parametrize("signal", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_leaves_no_simulator(suite, signal):
    suite.tests(f"""
        import os, pathlib, signal
        def test_it(hil_board):
            print(pathlib.Path(f"/proc/self/task/{{os.getpid()}}/children").read_text(), flush=True)
            os.kill(os.getpid(), signal.{signal})
            hil_board.console.expect("never", timeout=3600)
    """)
    result = suite.run("--hil-sim", "-sqq")
    assert result.status == {"SIGINT": 2, "SIGKILL": -9}[signal], result.text
    child = int(result.stdout.split()[0])
    with contextlib.suppress(ProcessLookupError), os.fdopen(os.pidfd_open(child)) as ended:
        assert select.select([ended], [], [], 60)[0]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_job_that_is_cancelled_in_a_dip_restores_the_supply(suite, sim, name):
    board = sim()
    suite.rig(board)
    suite.tests(f"""
        import os, pathlib, signal
        signal.signal(signal.{name}, signal.SIG_DFL)  # as it is unless nohup started us
        def test_it(hil_board):
            pathlib.Path("pid").write_text(str(os.getpid()))
            hil_board.power.dip(3, 3600)
    """)

    def cancel():
        wait_until(lambda: float(board.control("VOLT?")) == 3)
        os.kill(int((suite.folder / "pid").read_text()), Signals[name])

    with ThreadPoolExecutor() as pool:
        cancelled = pool.submit(cancel)
        result = suite.run()
        cancelled.result()
    assert (result.status, f"KeyboardInterrupt: {name}" in result.text) == (2, True), result.text
    assert float(board.control("VOLT?")) == 3.3


def test_a_forked_child_of_a_test_still_dies_of_sigterm(suite):
    suite.tests("""
        import multiprocessing, time
        def wait(started):
            started.set()
            time.sleep(60)
        def test_it(hil_board):
            forking = multiprocessing.get_context("fork")
            started = forking.Event()
            child = forking.Process(target=wait, args=[started])
            child.start()
            assert started.wait(60)
            child.terminate()
            child.join(60)
            assert child.exitcode == -15
    """)
    result = suite.run("--hil-sim")
    assert result.outcomes == {"test_it": "passed"}, result.text


@pytest.mark.parametrize("number", ["SIGTERM", "SIGINT"])
def test_fixtures_are_torn_down_with_their_board_and_the_supply_comes_back(suite, sim, number):
    board = sim()
    suite.rig(board)
    suite.write("stop.py", CANCEL)
    suite.tests(f"""
        import signal, stop
        @pytest.fixture
        def session(hil_board):
            yield
            print("torn down at", hil_board.power.status().volts)
            raise OSError("no logout")
        def test_it(hil_proxy, session, hil_power):
            hil_proxy("127.0.0.1:{board.rail.split(":")[-1].split("/")[0]}").fault("stall=100K")
            hil_power.set(volts=2.8)
            hil_power.off()
            stop.cancel(signal.{number})
    """)
    result = suite.run()
    assert (result.status, "torn down at 2.8" in result.text) == (2, True), result.text
    assert "a fixture's teardown failed: OSError: no logout\n" in result.stdout
    assert (float(board.control("VOLT?")), board.control("OUTP?")) == (3.3, "1")
    assert (evidence(result) / "report.html").exists()


@pytest.mark.parametrize("instead", ["pass", "assert 0"])
@pytest.mark.parametrize("rest", ["", "def test_next(hil_board): assert 0"], ids=["last", "not"])
def test_a_cancel_that_a_test_swallows_still_ends_the_run(suite, sim, instead, rest):
    board = sim()
    suite.rig(board)
    suite.write("stop.py", CANCEL)
    suite.tests(f"""
        import stop
        def test_it(hil_power):
            hil_power.set(volts=3)
            try:
                stop.cancel()
            except BaseException:
                {instead}
        {rest}
    """)
    result = suite.run()
    assert (result.status, "test_next" in result.outcomes) == (2, False), result.text
    assert float(board.control("VOLT?")) == 3.3


def test_a_cancel_is_not_lost_in_a_finalizer(suite):
    suite.tests("""
        import signal, time
        class Dropped:
            def __del__(self):
                signal.raise_signal(signal.SIGTERM)
        def test_it(hil_board):
            Dropped()
            hil_board.console.expect("never", timeout=3600)
    """)
    assert suite.run("--hil-sim").status == 2


def test_more_signals_do_not_keep_the_reports_from_being_written(suite):
    suite.write("stop.py", CANCEL)
    suite.write(
        "conftest.py",
        """
        import pytest, signal
        @pytest.hookimpl(trylast=True)
        def pytest_sessionfinish():
            signal.raise_signal(signal.SIGINT)
    """,
    )
    suite.tests("""
        import signal, stop
        @pytest.fixture(scope="session")
        def slow():
            yield
            stop.cancel(signal.SIGINT)
        def test_first(hil_board): pass
        def test_it(slow, hil_board):
            stop.cancel()
    """)
    result = suite.run("--hil-sim")
    assert (result.status, result.outcomes["run"]) == (2, "error"), result.text
