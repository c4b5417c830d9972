"""Which device a port opens, at first and after it was lost."""

import os

import pytest

import hil
from support.probe import Probe, marks, probe

THROUGH_A_GAP = ("await=lost", "await=back", "write=?", "expect=ready")


def leave(client, tree, path):
    client.expect("opened")
    tree.remove(path)
    client.expect("port lost")


def answer(client, port):
    """Plays the board on `port`, where the client must have come back."""
    client.expect("port back")
    os.write(port.board, b"ready")
    result = client.wait()
    assert result.status == 0, result
    assert os.read(port.board, 9) == b"?"
    return result


@pytest.mark.parametrize("name", ["usb:1-2", "usb-serial:APP", "usb:pid=4001", "node", "by_path"])
def test_however_it_was_named_a_port_follows_its_socket(tree, name):
    app = tree.add_port("1-2", "ttyACM0", "303a:4001", "cdc_acm", serial="APP")
    with Probe(getattr(app, name, name), *THROUGH_A_GAP) as client:
        leave(client, tree, "1-2")
        tree.add_port("1-3", "ttyACM0", "303a:4001", "cdc_acm", serial="APP")
        result = answer(client, tree.add_port("1-2", "ttyACM1", "303a:1001", "cdc_acm"))
    assert (marks(result), result.data["pid"]) == (["lost", "back"], 0x1001)


def test_another_adapter_in_the_socket_is_not_taken_for_a_named_serial_number(tree):
    tree.add_port("1-2", "ttyUSB0", serial="MINE")
    with Probe("usb-serial:MINE", *THROUGH_A_GAP) as client:
        leave(client, tree, "1-2")
        tree.add_port("1-2", "ttyUSB0", serial="OTHER")
        assert probe("usb:1-2", "pause=100").status == 0
        tree.remove("1-2")
        result = answer(client, tree.add_port("1-2", "ttyUSB1", serial="MINE"))
    assert marks(result) == ["lost", "back"]


@pytest.mark.parametrize("at_first", [(0, 1), (1,)], ids=["both", "one detached"])
def test_a_port_of_a_dual_adapter_returns_as_the_same_uart(tree, at_first):
    def add(interface):
        return tree.add_port("1-2", f"ttyUSB{interface}", "0403:6010", interface=interface)

    ports = [add(interface) for interface in at_first]
    with Probe(ports[-1].node, *THROUGH_A_GAP) as client:
        leave(client, tree, "1-2")
        add(0)
        assert probe("usb:1-2:1.0", "pause=100").status == 0
        answer(client, add(1))


def test_opening_waits_for_a_device_that_is_still_enumerating(tree):
    with Probe("usb:1-2?timeout=60", "write=?") as client:
        assert probe("usb:1-2?timeout=50ms").json["code"] == "not_found"
        port = tree.add_port("1-2", "ttyUSB0")
        assert client.wait().status == 0
        assert os.read(port.board, 9) == b"?"


def test_a_console_whose_port_stays_away_does_not_blame_the_firmware(tree):
    port = tree.add_port("1-2", "ttyUSB0")
    with hil.Console("usb:1-2") as console:
        os.write(port.board, b"going to sleep\n")
        console.expect_exact("sleep\n", timeout=60)
        tree.remove("1-2")
        with pytest.raises(hil.Error, match="port went away") as caught:
            console.expect_exact("ready", timeout=1)
        assert not isinstance(caught.value, hil.FirmwareError)
        os.write(tree.add_port("1-2", "ttyUSB1").board, b"ready\n")
        console.expect_exact("ready", timeout=60)


def test_a_bus_that_is_not_there_is_not_waited_for(tree):
    assert probe("usb:9-1?timeout=1h", timeout=60).status == 75


def test_twins_are_never_opened_by_their_shared_serial_number(tree):
    for path, name in (("1-1", "ttyUSB0"), ("1-2", "ttyUSB1")):
        tree.add_port(path, name, serial="0001")
    result = probe("usb-serial:0001")
    assert result.status == 2
    assert "usb:1-1" in result.summary and "usb:1-2" in result.summary


def test_a_stale_node_is_not_opened_in_place_of_the_device(tree, pty_pair):
    port = tree.add_port("1-2", "ttyUSB0")
    port.node.unlink()
    port.node.symlink_to(pty_pair.path)
    result = probe("usb:1-2?timeout=0")
    assert result.status == 75
    assert "/dev has no node for it" in result.summary
