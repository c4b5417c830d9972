"""Hubs that tests/vm does not have: see fake_libusb.c."""

import subprocess

import pytest

import hil
from support.fake_tree import FakeTree
from support.polling import wait_until
from support.tools import ROOT

from .devices import power

GANGED, PER_PORT = 0, 1


class Hubs(FakeTree):
    def node(self, path):
        address = int((self.folder(path) / "devnum").read_text())
        return self.root / f"dev/bus/usb/{int(path[0]):03}/{address:03}"

    def add(self, path, switching=PER_PORT, usb=2, peer=None):
        self.add_hub(path, speed=5000 if usb == 3 else 480, peer=peer)
        for number in range(1, 5):
            (self.hub_port(path, number) / "disable").unlink()  # as before Linux 6.0
        self.node(path).parent.mkdir(parents=True, exist_ok=True)
        self.node(path).write_text(f"{usb}{switching}1111")

    def add_ftdi(self, path):
        self.add_device(path, "0403:6001")
        self.node(path).parent.mkdir(parents=True, exist_ok=True)
        self.node(path).write_bytes(b"F\xff")

    def ports(self, path):
        return self.node(path).read_text()[2:]


@pytest.fixture
def hubs(tmp_path, monkeypatch):
    tree = Hubs(tmp_path / "root")
    monkeypatch.setenv("HIL_USB_ROOT", str(tree.root))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(ROOT / "build/plain/tests/power"))
    yield tree
    tree.close()


@pytest.mark.parametrize("rail", ["hub:1-3:4", "hub:2-3:4"])
def test_both_halves_of_a_usb3_hub_are_switched(hubs, rail):
    hubs.add("1-3")
    hubs.add("2-3", usb=3, peer="1-3")
    power("off", rail)
    assert (hubs.ports("1-3"), hubs.ports("2-3")) == ("1110", "1110")
    hubs.node("2-3").write_text("311111")
    assert power("status", rail).data["on"] is True
    power("on", rail)
    assert hubs.ports("1-3") == "1111"


def test_a_half_that_the_kernel_does_not_pair_can_be_named(hubs):
    hubs.add("1-1")
    hubs.add("2-2", usb=3)
    power("off", "hub:1-1:2?twin=2-2")
    assert (hubs.ports("1-1"), hubs.ports("2-2")) == ("1011", "1011")


def test_a_job_is_protected_under_either_name_and_from_the_hub_above(hubs):
    hubs.add("1-3")
    hubs.add("2-3", usb=3, peer="1-3")
    hubs.add("1-3.1")
    with hil.Rail("hub:2-3:4", board="alpha"), hil.Rail("hub:1-3.1:2", board="beta"):
        assert "'alpha'" in power("off", "hub:1-3:4", status=75).summary
        assert "'beta'" in power("off", "hub:1-3:1", status=75).summary
        power("off", "hub:1-3:2")
    assert hubs.ports("1-3") == "1011"


def test_a_ganged_hub_is_switched_whole_unless_another_device_would_lose_power(hubs):
    hubs.add("1-1", GANGED)
    hubs.add_port("1-1.2", "ttyUSB0")
    assert power("status", "hub:1-1:2").data["ganged"]
    power("off", "hub:1-1:2")
    assert hubs.ports("1-1") == "0000"
    power("on", "hub:1-1:2")
    hubs.add_port("1-1.3", "ttyUSB1")
    assert "1-1.3 (10c4:ea60) would lose power" in power("cycle", "hub:1-1:2", status=75).summary
    assert hubs.ports("1-1") == "1111"


def test_a_ganged_hub_is_refused_while_a_job_holds_a_board_that_is_off_the_bus(hubs):
    hubs.add("1-1")
    with hil.Rail("hub:1-1:3", board="alpha"):
        assert "'alpha'" in power("off", "hub:1-1:2?ganged=yes", status=75).summary
    assert hubs.ports("1-1") == "1111"


def test_a_port_that_reads_off_while_the_board_runs_on_fails_the_cycle(hubs, sim):
    hubs.add("1-1")
    times = ["--off-time=50ms", "--boot-time=200ms"]
    result = power("cycle", "hub:1-1:2", "--port", sim().port, *times, status=75)
    assert "ganged" in result.summary
    assert (result.data["proof"], result.data["on"], hubs.ports("1-1")) == ("failed", True, "1111")


def test_a_port_that_comes_back_on_by_itself_fails_the_cycle(hubs):
    hubs.add("1-1")
    words = ["hil-power", "cycle", "hub:1-1:2", "--off-time=100s", "--verbose"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as cycle:
        assert "power off" in cycle.stderr.readline()
        hubs.node("1-1").write_text("211111")
        assert "did not stay off" in cycle.stderr.read()
    assert cycle.returncode == 75


def test_a_terminated_cycle_switches_back_on(hubs):
    hubs.add("1-1")
    with subprocess.Popen(["hil-power", "cycle", "hub:1-1:2", "--off-time=100s"]) as cycle:
        wait_until(lambda: hubs.ports("1-1") == "1011")
        cycle.terminate()
    assert (cycle.returncode, hubs.ports("1-1")) == (1, "1111")


def test_gpio_chips_are_listed_from_the_same_tree_as_hubs(hubs):
    (hubs.root / "dev/gpiochip7").touch()
    rails = [entry["rail"] for entry in power("list").data["rails"]]
    assert [rail for rail in rails if rail.startswith("gpio")] == ["gpio:gpiochip7:0"]
