"""Rails on real drivers: the kernel's hub, gpiochip and ftdi_sio code, libusb and libftdi1."""

import re
import struct
import subprocess

import pytest

from power.devices import Supply, pumping
from support.tools import ROOT

from .guest import AWAIT_UDEV, wait_for

OUTSIDER = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
MEMBER = ["setpriv", "--reuid=65534", "--regid=65534", "--groups=dialout"]


class Power:
    def __init__(self, guest, program=ROOT / "build/plain/tools/hil-power/hil-power"):
        self.guest, self.program = guest, program

    def __call__(self, *arguments, status=0, user=()):
        done = self.guest.run(*user, self.program, *arguments, "--json")
        assert done.status == status, done
        return done.summary if status else done.data

    def hold(self, *arguments):
        job = self.guest.start(self.program, "hold", *arguments)
        job.expect("holding")
        return job


@pytest.fixture
def power(guest, bench):
    return Power(guest)


@pytest.fixture(params=["libgpiod 1", "libgpiod 2"])
def gpio_power(request, guest, bench):
    if request.param == "libgpiod 1":
        return Power(guest)
    said = subprocess.check_output(ROOT / "ci/checks/gpiod2.sh", text=True)
    if said.startswith("skipped:"):
        pytest.skip(said.strip())
    return Power(guest, ROOT / "build/gpiod2/meson/tools/hil-power/hil-power")


def uhubctl_says_on(guest, hub, port):
    return "power" in re.search(f"Port {port}: .*", guest.sh(f"uhubctl -l {hub} -p {port}"))[0]


def test_hub_switching_agrees_with_uhubctl(guest, bench, power):
    adapter = bench.plug("cp210x", "1-1.2")
    power("off", "hub:1-1:2", user=MEMBER)
    assert not uhubctl_says_on(guest, "1-1", 2)
    guest.sh("test ! -e /sys/bus/usb/devices/1-1.2")
    guest.sh("uhubctl -l 1-1 -p 3 -a off")
    listed = {rail["rail"]: rail["on"] for rail in power("list")["rails"]}
    assert [listed[f"hub:1-1:{port}"] for port in (1, 2, 3)] == [True, False, False]
    power("on", "hub:1-1:2")
    assert uhubctl_says_on(guest, "1-1", 2)
    bench.settle(adapter)


def test_libusb_switches_a_port_without_sysfs(guest, power):
    power("off", "hub:3-1:1?sysfs=no")
    assert not uhubctl_says_on(guest, "3-1", 1)
    assert power("on", "hub:3-1:1?sysfs=no")["on"] is True
    assert uhubctl_says_on(guest, "3-1", 1)


def test_a_hub_that_cannot_switch_or_may_not_be_used_is_reported(power):
    assert "cannot switch power" in power("off", "hub:1-1.8:1", status=75)
    assert "dialout" in power("off", "hub:1-1:1", status=75, user=OUTSIDER)


def test_a_cycle_follows_the_port_off_the_bus_and_back(guest, bench, power):
    adapter = bench.plug("cp210x", "1-1.2")
    job = guest.start("hil-power", "cycle", "hub:1-1:2", "--port", adapter.uri, "--boot-time=60s")
    wait_for(lambda: adapter.history("configuration").count(1) > 1, "it to enumerate again")

    def boot():
        adapter.send(b"rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n")
        return not job.running

    wait_for(boot, "the cycle to end")
    assert "confirmed: the board left the bus, then gave a power-on boot" in job.wait().stdout


def test_an_adapters_gpio_keeps_its_level_and_status_changes_nothing(bench, gpio_power):
    power = gpio_power
    cp210x, ftdi = bench.plug("cp210x", "1-1.2", wait=False), bench.plug("ft232r", "1-1.3")
    bench.settle(cp210x)
    before = ftdi.history("gpio_outputs")
    assert power("status", "gpio:ftdi-cbus:1")["on"] is None
    assert ftdi.history("gpio_outputs") == before
    power("on", "gpio:ftdi-cbus:1?active=low")
    assert power("status", "gpio:1-1.3:1")["on"] is False
    assert (ftdi["gpio_outputs"], ftdi["gpio"]) == (0b0010, 0b1101)
    power("off", "gpio:cp210x:2")
    assert cp210x["gpio"] == 0b1011
    power("on", "gpio:cp210x:2")
    assert cp210x["gpio"] == 0b1111


def test_a_line_that_may_be_let_go_is_switched_only_through_a_holder(guest, bench, gpio_power):
    power, rail = gpio_power, "gpio:1-1.2:0?keeps=no"
    adapter = bench.plug("cp210x", "1-1.2")
    assert "hil-power hold" in power("off", rail, status=75)
    assert set(adapter.history("gpio")) == {0b1111}
    holder = power.hold(rail, "--state=on")
    assert "holder already" in power("hold", rail, status=75)
    power("off", rail, user=MEMBER)
    assert adapter["gpio"] == 0b1110
    assert guest.sh("stat -c %a.%G /run/lock/hil/*.sock") == "660.dialout"
    assert '"libhil"' in guest.sh("gpioinfo")
    holder.stop(9)
    assert "hil-power hold" in power("on", rail, status=75)
    holder = power.hold(rail)
    power("on", rail)
    assert (adapter["gpio"], holder.stop().status) == (0b1111, 0)


def test_bit_bang_leaves_other_pins_alone_and_gives_the_port_back(guest, bench, power):
    adapter = bench.plug("ft232r", "1-1.4")
    assert power("status", "ftdi:1-1.4:3")["on"] is True
    assert adapter["bit_mode"] == 0
    power("off", "ftdi:1-1.4:3")
    power("off", "ftdi:1-1.4:0")
    power("on", "ftdi:1-1.4:3")
    assert list(dict.fromkeys(adapter.history("pins"))) == [0xFF, 0xF7, 0xF6, 0xFE]
    assert (adapter["pins"], adapter["pin_outputs"]) == (0xFE, 0xFF)
    assert bench.tty(adapter).startswith("/dev/ttyUSB")
    assert "replug" in power("on", "ftdi:1-1.4:cbus0", status=2)


def test_cbus_pins_switch_under_an_open_console(guest, bench, power):
    adapter = bench.plug("ft232r", "1-1.4")
    reader = guest.start("head", "-n1", bench.tty(adapter))
    adapter.wait_until_opened()
    assert power("status", "ftdi:1-1.4:cbus2")["on"] is None
    power("off", "ftdi:1-1.4:cbus2")
    power("on", "ftdi:1-1.4:cbus0")
    assert (adapter["gpio_outputs"], adapter["gpio"]) == (0b0101, 0b1011)
    adapter.send(b"still here\n")
    assert "still here" in reader.wait().stdout


def test_a_supply_behind_the_usbtmc_driver(guest, bench, power):
    supply, replies = Supply("rigol"), []
    guest.sh("modprobe usbtmc")
    adapter = bench.plug("usbtmc", "1-1.5", wait=False)

    def serve():
        kind, tag, size = struct.unpack("<BHxI4x", adapter.receive(12))
        if kind == 1:
            replies.append(supply.feed(adapter.receive(size + -size % 4)[:size]))
        else:
            reply = replies.pop().rstrip()  # the end-of-message bit stands for the newline
            adapter.send(struct.pack("<BHxIB3x", 2, tag, len(reply), 1) + reply)

    guest.sh(f"until [ -e /dev/usbtmc0 ]; do /run/busybox usleep 50000; done; {AWAIT_UDEV}")
    with pumping({adapter.wire: serve}):
        status = power("set", "scpi:/dev/usbtmc0?channel=2", "--volts=3.3", user=MEMBER)
        assert (status["model"], status["volts"]) == (supply.identity, 3.3)
        power("off", "scpi:/dev/usbtmc0?channel=2")
    assert (supply.on, supply.volts) == ({1: True, 2: False}, {1: 5, 2: 3.3})
