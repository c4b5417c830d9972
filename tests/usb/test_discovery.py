"""Listing and selecting, through Python and `hil-rig list`."""

import shutil
import threading

import pytest

import hil
from hil import usb
from support.tools import run, tool


@pytest.fixture
def rack(tree):
    tree.add_hub("1-1", ports=12)
    tree.add_port("1-1.10", "ttyUSB0", "0403:6001", "ftdi_sio", serial="A50285BI")
    tree.add_port("1-1.3", "ttyUSB1", "1a86:7523", "ch341")
    tree.add_port("1-1.5", "ttyUSB2", "1a86:7523", "ch341")
    tree.add_port("1-1.6", "ttyUSB3", serial="0001")
    tree.add_port("1-1.7", "ttyUSB4", serial="0001")
    tree.add_port("1-2", "ttyACM0", "303a:1001", "cdc_acm", serial="24:0A:C4,1", product="JTAG")
    for number in (0, 1):
        tree.add_port(
            "1-3", f"ttyUSB{5 + number}", "0403:6010", "ftdi_sio", interface=number, serial="FT2"
        )
    tree.add_device("1-4", "046d:c077", product="Mouse")
    return tree


def test_ports_come_in_order_of_path_with_all_that_is_known(rack):
    ports = usb.list_ports()
    assert [port.uri.removeprefix("usb:") for port in ports] == [
        *("1-1.3", "1-1.5", "1-1.6", "1-1.7", "1-1.10", "1-2", "1-3:1.0", "1-3:1.1")
    ]
    port = ports[4]
    assert (port.tty, port.driver) == (rack.root / "dev/ttyUSB0", "ftdi_sio")
    assert port.by_path.name == "pci-0000:00:14.0-usb-0:1.10:1.0-port0"
    device = port.device
    assert (device.vid, device.pid, device.serial) == (0x0403, 0x6001, "A50285BI")
    assert (device.parent, device.port, device.product) == ("1-1", 10, None)
    assert device.within("1-1") and device.within("1") and not device.within("1-1.1")


@pytest.mark.parametrize(
    ("selector", "name"),
    [
        ("usb:1-1.3", "ttyUSB1"),
        ("USB:1-1.5?timeout=1", "ttyUSB2"),
        ("usb:path=1-1.10", "ttyUSB0"),
        ("usb-serial:a50285bi", "ttyUSB0"),
        ("usb-serial:24:0A:C4%2C1", "ttyACM0"),
        ("usb:id=303a:1001", "ttyACM0"),
        ("usb:vid=0x0403,pid=6001", "ttyUSB0"),
        ("usb:driver=cdc_acm", "ttyACM0"),
        ("usb:1-3:1.1", "ttyUSB6"),
        ("usb:1-3:1", "ttyUSB6"),
        ("usb-serial:FT2,interface=0", "ttyUSB5"),
        ("{dev}/ttyUSB4", "ttyUSB4"),
        ("{dev}/serial/by-path/pci-0000:00:14.0-usb-0:2:1.0", "ttyACM0"),
    ],
)
def test_any_property_selects(rack, selector, name):
    assert usb.find_port(selector.format(dev=rack.root / "dev")).tty.name == name


@pytest.mark.parametrize(
    ("selector", "names"),
    [
        ("usb-serial:0001", ["usb:1-1.6", "usb:1-1.7"]),
        ("usb:id=1a86:7523", ["usb:1-1.3", "usb:1-1.5"]),
        ("usb:1-3", ["usb:1-3:1.0", "usb:1-3:1.1"]),
    ],
)
def test_several_matches_are_an_error_that_lists_them(rack, selector, names):
    with pytest.raises(hil.UsageError, match=".*".join(["2 ports match", *names])):
        usb.find_port(selector)
    assert [port.uri for port in usb.list_ports(selector)] == names


def test_the_uarts_of_one_interface_are_told_apart_by_port_number(tree):
    for number in range(8):
        tree.add_port("1-2", f"ttyUSB{7 - number}", port_number=number)
    assert [port.uri for port in usb.list_ports()] == [f"usb:1-2:1.0-port{n}" for n in range(8)]
    assert usb.find_port("usb:1-2:1.0-port5") == usb.find_port("usb:port=5")
    assert usb.locate(tree.root / "dev/ttyUSB2") == usb.UsbLocation("1-2", 0, 5)


@pytest.mark.parametrize(
    ("selector", "reason"),
    [
        ("usb:1-1.1", "nothing is plugged in there"),
        ("usb:1-1", "that is a hub"),
        ("usb:1-4", r"\(046d:c077\) has no serial port"),
        ("usb-serial:A50285", "no USB serial port matches"),
    ],
)
def test_no_match_is_a_rig_error_that_says_what_is_there(rack, selector, reason):
    with pytest.raises(hil.RigError, match=f"{reason}.*present are usb:1-1.3"):
        usb.find_port(selector)


def test_a_malformed_selector_is_refused_even_with_nothing_plugged_in(tree):
    with pytest.raises(hil.UsageError, match="KEY=VALUE"):
        usb.list_ports("usb:colour=red")


def test_a_board_that_is_off_still_has_a_place(tree):
    link = tree.root / "dev/serial/by-path/pci-0000:00:14.0-usb-0:2.3:1.0-port0"
    assert usb.locate(link) == usb.UsbLocation("1-2.3", 0, 0)
    assert usb.locate("usb:1-2.3") == usb.UsbLocation("1-2.3", None, None)
    assert usb.locate("rfc2217://127.0.0.1:1") is None
    assert usb.locate("/dev/null") is None


def test_the_halves_of_a_usb_3_hub_know_each_other(tree):
    tree.add_hub("1-3")
    tree.add_hub("2-3", speed=5000, peer="1-3")
    peers = {port.path: port.peer for port in usb.list_hub_ports()}
    assert (peers["1-3.4"], peers["2-3.4"], peers["1-1"]) == ("2-3.4", "1-3.4", None)
    assert [device.path for device in usb.list_devices()] == ["1", "1-3", "2", "2-3"]


def test_a_device_that_leaves_during_the_scan_is_left_out(rack):
    (rack.folder("1-1.3") / "idVendor").unlink()
    shutil.rmtree(rack.folder("1-1.5") / "1-1.5:1.0/ttyUSB2")
    assert usb.list_ports("usb:driver=ch341") == []
    assert len(usb.list_ports()) == 6


def test_waits_end_when_a_port_comes_and_goes(tree):
    with pytest.raises(hil.RigError, match="timed out waiting for usb:1-2 to appear"):
        usb.wait_for_port("usb:1-2", timeout=0.01)
    for change, present in (
        (lambda: tree.add_port("1-2", "ttyUSB0"), True),
        (lambda: tree.remove("1-2"), False),
    ):
        later = threading.Timer(0.02, change)
        later.start()
        usb.wait_for_port("usb:1-2", present=present, timeout=60)
        usb.wait_for_device("1-2", present=present, timeout=60)
        assert bool(usb.list_ports()) == present
        later.join()


def test_only_ftdi_adapters_have_a_latency_timer(rack):
    assert usb.get_latency("usb:1-1.10") == 0.016
    usb.set_latency("usb:1-1.10", 0.001)
    assert usb.get_latency("usb:1-1.10") == 0.001
    with pytest.raises(hil.UsageError, match="1 to 255"):
        usb.set_latency("usb:1-1.10", 1)
    with pytest.raises(hil.UsageError, match="ch341 adapter has no latency timer"):
        usb.get_latency("usb:1-1.3")


def test_list_draws_the_hub_tree(tree):
    tree.add_hub("1-1")
    tree.add_port("1-1.3", "ttyUSB0", serial="0001", product="CP2102")
    tree.add_device("1-4", "046d:c077", product="Mouse")
    drawn = run("hil-rig", "list").stdout.replace(str(tree.root), "")
    assert drawn.splitlines() == [
        "bus 1  (hub, 4 ports, 480 Mbit/s)",
        "├── 1-1  2109:2817  Hub  (hub, 4 ports, 480 Mbit/s)",
        "│   └── 1-1.3  10c4:ea60  CP2102  serial 0001",
        "│       usb:1-1.3  /dev/ttyUSB0  cp210x  interface 0  port 0  "
        "/dev/serial/by-path/pci-0000:00:14.0-usb-0:1.3:1.0-port0",
        "└── 1-4  046d:c077  Mouse",
        "bus 2  (hub, 4 ports, 5000 Mbit/s)",
        "1 USB serial port",
    ]


def test_list_takes_a_selector(rack):
    ports = tool("hil-rig", "list", "usb:driver=ch341").data["ports"]
    assert [(port["path"], port["vid"], port["serial"]) for port in ports] == [
        ("1-1.3", "1a86", None),
        ("1-1.5", "1a86", None),
    ]
    assert "Mouse" not in run("hil-rig", "list", "usb:1-2").stdout
    assert tool("hil-rig", "list", "usb:1-1.1").status == 75
    assert tool("hil-rig", "list", "usb:one").status == 2


def test_a_machine_without_usb_lists_nothing(tmp_path):
    result = tool("hil-rig", "list", env={"HIL_USB_ROOT": tmp_path})
    assert (result.status, result.data["ports"]) == (0, [])


def test_a_devices_own_strings_stay_text(tree):
    tree.add_port("1-2", "ttyUSB0")
    (tree.folder("1-2") / "product").write_bytes(b'\x1b[2J"\xff\xc2\x9b\nbus 9\n')
    drawn = run("hil-rig", "list").stdout
    assert not {"\x1b", "\x9b", "\ufffd"} & set(drawn)
    assert "\nbus 9" not in drawn
    assert tool("hil-rig", "list").data["ports"][0]["product"].startswith('\\x1b[2J"\\xff')


def test_a_watch_says_when_to_look_again(tree):
    with usb.UsbWatch() as watch:
        assert not watch.wait(0)
        tree.add_port("1-2", "ttyUSB0")
        assert watch.wait(60)
