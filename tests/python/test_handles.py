"""No order of closing, collecting, forking or interrupting may crash or hang the interpreter."""

import gc
import itertools
import os
import signal
import sys
import threading

import pytest

import hil
from support.tools import run


def test_ctrl_c_ends_a_wait_and_leaves_the_console_usable(pty_pair):
    with hil.Console(pty_pair.path) as console:
        threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            console.expect("never", timeout=3600)
        pty_pair.write(b"ready\n")
        assert console.expect("ready", timeout=60)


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


@pytest.mark.parametrize("order", list(itertools.permutations(range(4))))
def test_a_boards_parts_can_be_dropped_in_any_order(sim, order):
    rig = hil.Rig(sim().rig)
    board = rig.claim("sim", prepare=False)
    parts = [rig, board, board.console, board.power]
    del rig, board
    for index in order:
        parts[index] = None
        gc.collect()
        if parts[2]:
            parts[2].write("still open\n")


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
