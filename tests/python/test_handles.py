"""No order of closing, collecting, forking or interrupting may crash or hang the interpreter."""

import gc
import os
import signal
import sys
import threading
from pathlib import Path

import pytest

import hil
from support import waits
from support.tools import run


def test_ctrl_c_ends_a_wait_and_leaves_the_console_usable(pty_pair):
    with hil.Console(pty_pair.path) as console:
        threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            console.expect("never", timeout=3600)
        pty_pair.write(b"ready\n")
        assert console.expect("ready", timeout=60)


@pytest.mark.parametrize("name", waits.WAITS)
def test_ctrl_c_ends_every_kind_of_wait(name, tmp_path):
    assert waits.interrupt(name, tmp_path) < 60  # of ten minutes or more


def test_a_signal_handler_that_returns_does_not_end_a_wait(pty_pair):
    before = signal.signal(signal.SIGUSR1, lambda *_: pty_pair.write(b"handled\n"))
    try:
        with hil.Console(pty_pair.path) as console:
            threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGUSR1)).start()
            assert console.expect("handled", timeout=60)
    finally:
        signal.signal(signal.SIGUSR1, before)


def test_closing_from_another_thread_ends_a_wait(pty_pair):
    console = hil.Console(pty_pair.path)
    threading.Timer(0.05, console.close).start()
    with pytest.raises(hil.Error, match=r"cancelled|closed"):
        console.expect("never", timeout=3600)
    with pytest.raises(hil.UsageError, match="closed"):
        console.write("late")


def test_a_console_that_is_dropped_gives_its_port_back(pty_pair):
    hil.Console(pty_pair.path)
    gc.collect()
    hil.Console(pty_pair.path).close()
    assert "hil-reader" not in run("ps", "-L", "-o", "comm", "-p", os.getpid()).stdout


@pytest.mark.parametrize("rounds", [25, pytest.param(1000, marks=pytest.mark.slow)])
def test_objects_can_be_closed_and_dropped_in_any_order(sim, make_build, pty_pair, rounds):
    board = sim()
    places = (board.rig, make_build(), pty_pair.path, board.data["socket"].partition("//")[2])
    # Freed memory is overwritten, so that using it shows.
    scribble = {"MALLOC_PERTURB_": 165, "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    program = Path(__file__).with_name("closing.py")
    result = run(sys.executable, program, rounds, *places, env=scribble, timeout=280)
    assert (result.status, result.stderr) == (0, "")


def test_a_forked_child_can_exit_without_harming_its_parent(pty_pair):
    with hil.Console(pty_pair.path) as console:
        child = os.fork()
        if not child:
            console.close()
            os._exit(0)
        assert os.waitpid(child, 0)[1] == 0
        pty_pair.write(b"ready\n")
        assert console.expect("ready", timeout=60)


def test_the_interpreter_can_exit_while_a_thread_waits(pty_pair):
    program = f"""
import hil, threading, time, contextlib
console = hil.Console({pty_pair.path!r})
def wait():
    with contextlib.suppress(hil.Error):
        console.expect("never", timeout=3600)
threading.Thread(target=wait, daemon=True).start()
time.sleep(0.05)
"""
    result = run(sys.executable, "-c", program)
    assert (result.status, result.stderr) == (0, "")
