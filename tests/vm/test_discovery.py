"""Discovery in a real sysfs, with and without udev."""

import json

from support.probe import PROBE


def listed(guest, *prefix):
    result = guest.run(*prefix, "hil-rig", "list", "--json")
    assert result.status == 0, result
    return {port["uri"]: port for port in result.data["ports"]}


def test_each_drivers_port_is_listed_as_udev_and_pyserial_see_it(bench, guest):
    bench.plug_each(("cp210x", "ch340", "ft232r", "acm"), serial="A50285BI")
    ports = listed(guest)
    assert [(uri, port["driver"]) for uri, port in ports.items()] == [
        ("usb:1-1.1", "cp210x"),
        ("usb:1-1.2", "ch341"),
        ("usb:1-1.3", "ftdi_sio"),
        ("usb:1-1.4", "cdc_acm"),
    ]
    script = """if True:
        import json, hil.usb, serial.tools.list_ports as peer
        print(json.dumps([
            sorted([p.device, p.vid, p.pid, p.serial_number, p.location.split(":")[0]]
                   for p in peer.comports() if p.vid),
            sorted([str(p.tty), p.device.vid, p.device.pid, p.device.serial, p.device.path]
                   for p in hil.usb.list_ports()),
        ]))"""
    theirs, ours = json.loads(guest.run("python", "-c", script).stdout)
    assert ours == theirs
    assert [row[0] for row in ours] == sorted(port["tty"] for port in ports.values())
    for port in ports.values():
        assert port["by_path"] in guest.sh(f"udevadm info -rq symlink {port['tty']}").split()


def test_twins_with_no_serial_number_or_the_same_one_are_told_apart_by_path(bench, guest):
    plain = bench.plug_each(("ch340", "ch340"))
    same = [bench.plug("cp210x", path, serial="0001") for path in ("1-1.8.1", "3-1.2")]
    assert len(guest.sh("ls /dev/serial/by-id").split()) == 2, "udev has one link for each pair"
    assert [port["serial"] for port in listed(guest).values()] == [None, None, "0001", "0001"]
    for selector, twins in (("usb:id=1a86:7523", plain), ("usb-serial:0001", same)):
        result = guest.run(PROBE, selector)
        assert result.status == 2
        for twin in twins:
            assert twin.uri in result.summary
            assert set(twin.history("lines")) == {0}
    for twin in plain + same:
        assert guest.run(PROBE, twin.uri, f"write={twin.path}").status == 0
        assert twin.receive(len(twin.path)) == twin.path.encode()


def test_interfaces_and_port_numbers_name_the_uarts_of_one_device(bench, guest):
    dual = bench.plug("ft2232", "1-1.1", uart=1)
    octal = bench.plug("octal", "1-2", uart=5)
    names = ["usb:1-1.1:1.0", "usb:1-1.1:1.1", *(f"usb:1-2:1.0-port{n}" for n in range(8))]
    assert list(listed(guest)) == names
    for adapter, name in ((dual, "usb:1-1.1:1.1"), (octal, "usb:1-2:1.0-port5")):
        assert guest.run(PROBE, name, "write=here").status == 0
        assert adapter.receive(4) == b"here"


def test_a_container_with_no_udev_and_no_events_finds_and_follows_a_port(bench, guest):
    adapter = bench.plug("cp210x", "1-1.1")
    link = listed(guest)["usb:1-1.1"]["by_path"]
    # The kernel sends no events to a network namespace that another user namespace owns.
    hide = 'mount -t tmpfs none /run/udev; mount -t tmpfs none /dev/serial; exec "$@"'
    container = ("unshare", "-rnm", "sh", "-euc", hide, "sh")
    assert listed(guest, *container)["usb:1-1.1"]["by_path"] is None
    job = guest.start(*container, PROBE, link, "await=lost", "await=back", "write=?")
    job.expect("opened")
    bench.unplug(adapter)
    job.expect("port lost")
    assert bench.plug("acm", "1-1.1").receive(1) == b"?"
    assert job.wait().status == 0
