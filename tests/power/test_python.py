import os
import signal
import threading
import time

import pytest

import hil
from support.fake_tree import FakeTree
from support.polling import wait_until


def test_a_supply_from_python(sim):
    board = sim()
    with hil.Rail(board.rail, max_volts=3.6) as rail:
        assert rail.changed_at is None
        with rail.locked():
            rail.set(volts=3.5, amps=0.5)
            rail.ramp(3.0, seconds=0.01)
            assert rail.dip(volts=2.9, seconds=0.01) >= 0.01
        assert rail.status() == hil.RailStatus(True, 3.0, 0.5, 3.6)
        assert rail.changed_at < rail.measure().time <= time.monotonic()
        assert rail.measure().volts == 3.0
        assert rail.info.adjustable
        assert "hil-sim" in rail.info.model
        assert not rail.restore()
        assert not rail.cycle(off_time=0.01).confirmed
        with pytest.raises(hil.UsageError, match="max_volts"):
            rail.set(volts=5)
    with pytest.raises(hil.UsageError, match="closed"):
        rail.on()


def test_a_switch_has_no_settings():
    with hil.Rail("command:true", arguments=["x"]) as rail:
        rail.hold()
        assert rail.status() == hil.RailStatus(None)


def test_rails_on_this_host_are_listed(tmp_path, monkeypatch):
    tree = FakeTree(tmp_path)
    tree.add_device("1-2", "0403:6001", product="FT245R")
    (tmp_path / "dev/usbtmc0").touch()
    monkeypatch.setenv("HIL_USB_ROOT", str(tmp_path))
    found = {entry.uri: entry for entry in hil.list_rails()}
    assert found["ftdi:1-2:0"].description.startswith("FT245R")
    assert found[f"scpi:{tmp_path}/dev/usbtmc0"].on is None


def test_ctrl_c_ends_a_dip_and_the_voltage_comes_back(sim):
    board = sim()

    def press():
        wait_until(lambda: float(board.control("VOLT?")) == 2)
        os.kill(os.getpid(), signal.SIGINT)

    thread = threading.Thread(target=press)
    thread.start()
    with pytest.raises(KeyboardInterrupt), hil.Rail(board.rail) as rail:
        rail.dip(2, 100)
    thread.join()
    assert float(board.control("VOLT?")) == 3.3


def test_a_claimed_board_browns_out_and_is_cycled(sim, make_build):
    simulated = sim("--build", make_build())
    with hil.Rig(simulated.rig).claim(chip="esp32c3") as board:
        assert board.power.cycle().confirmed
        board.console.expect_exact("Hello world!")
        with board.console.expecting("brownout"):
            board.power.dip(volts=2.4, seconds=0.05)
        board.console.expect_exact("Hello world!")
        board.power.off()
        assert simulated.control("SIM:STATE?") == "off"
        board.power.on()
        board.console.expect_exact("Hello world!")
