"""A /sys and /dev for $HIL_USB_ROOT, laid out as Linux 6.1 does it, with ptys as the ttys.

The tests in tests/vm prove the same calls on the real thing.
"""

import os
import shutil
import tty
from dataclasses import dataclass
from pathlib import Path

CONTROLLER = "0000:00:14.0"


@dataclass
class FakePort:
    """A serial port of a fake device."""

    path: str
    node: Path
    by_path: Path
    board: int
    """The descriptor on which a test plays the board."""
    _held: int


def _name(path: str) -> str:
    return path if "-" in path else f"usb{path}"


def _link(link: Path, target: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(os.path.relpath(target, link.parent.resolve()))


def _write(folder: Path, **attributes: object) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, value in attributes.items():
        if value is not None:
            (folder / name).write_text(f"{value}\n")


class FakeTree:
    """Starts as one controller: USB 2 bus 1 and USB 3 bus 2, of four ports each."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.env = {"HIL_USB_ROOT": str(root)}
        self._ports: list[FakePort] = []
        self._addresses = 0
        for folder in ("dev", "sys/class/tty"):
            (root / folder).mkdir(parents=True)
        self.add_hub("1")
        self.add_hub("2", speed=5000)

    def folder(self, path: str) -> Path:
        """Where the device at a USB path is, or would be, in sysfs."""
        if "-" not in path:
            return self.root / "sys/devices/pci0000:00" / CONTROLLER / _name(path)
        return self.folder(path.rpartition("." if "." in path else "-")[0]) / path

    def hub_port(self, hub: str, number: int) -> Path:
        """The folder that has a hub port's `disable`."""
        interface = f"{hub}:1.0" if "-" in hub else f"{hub}-0:1.0"
        return self.folder(hub) / interface / f"{_name(hub)}-port{number}"

    def _publish(self, folder: Path) -> None:
        link = self.root / "sys/bus/usb/devices" / folder.name
        if not link.is_symlink():
            _link(link, folder)

    def add_device(self, path: str, ids: str, **attributes: object) -> None:
        """Adds a device with `ids` such as "10c4:ea60", and any other sysfs attributes."""
        vid, pid = ids.split(":")
        self._addresses += 1
        usual = {"idVendor": vid, "idProduct": pid, "devnum": self._addresses, "speed": 12}
        _write(self.folder(path), **{**usual, "maxchild": 0, **attributes})
        self._publish(self.folder(path))

    def add_hub(self, path: str, ports: int = 4, speed: int = 480, peer: str | None = None) -> None:
        """Adds a hub; `peer` is the path of its other half, which must be there already."""
        self.add_device(path, "2109:2817", maxchild=ports, speed=speed, product="Hub")
        for number in range(1, ports + 1):
            _write(self.hub_port(path, number), disable=0)
            if peer:
                _link(self.hub_port(path, number) / "peer", self.hub_port(peer, number))
                _link(self.hub_port(peer, number) / "peer", self.hub_port(path, number))
        self._publish(self.hub_port(path, 1).parent)

    def add_port(
        self,
        path: str,
        name: str,
        ids: str = "10c4:ea60",
        driver: str = "cp210x",
        *,
        interface: int = 0,
        port_number: int = 0,
        **attributes: object,
    ) -> FakePort:
        """Adds the tty `name`, and its device unless that is there already."""
        if not self.folder(path).exists():
            self.add_device(path, ids, **attributes)
        owner = self.folder(path) / f"{path}:1.{interface}"
        if not owner.exists():
            _link(owner / "driver", self.root / "sys/bus/usb/drivers" / driver)
            self._publish(owner)
        by_path = f"pci-{CONTROLLER}-usb-0:{owner.name.partition('-')[2]}"
        if driver != "cdc_acm":
            owner /= name
            by_path += f"-port{port_number}"
            _write(owner, port_number=port_number)
            _write(owner, latency_timer=16 if driver == "ftdi_sio" else None)

        board, held = os.openpty()
        tty.setraw(held)
        number = os.fstat(held).st_rdev
        dev = self.root / "dev"
        port = FakePort(path, dev / name, dev / "serial/by-path" / by_path, board, held)
        self._ports.append(port)
        _write(owner / "tty" / name, dev=f"{os.major(number)}:{os.minor(number)}")
        _link(owner / "tty" / name / "device", owner)
        port.node.symlink_to(os.ttyname(held))
        _link(self.root / "sys/class/tty" / name, owner / "tty" / name)
        _link(port.by_path, port.node)
        return port

    def remove(self, path: str) -> None:
        """Unplugs a device that is not a hub."""
        for port in [port for port in self._ports if port.path == path]:
            self._ports.remove(port)
            for link in (self.root / "sys/class/tty" / port.node.name, port.node, port.by_path):
                link.unlink(missing_ok=True)
            os.close(port.board)
            os.close(port._held)
        devices = self.root / "sys/bus/usb/devices"
        for link in (devices / path, *devices.glob(f"{path}:*")):
            link.unlink()
        shutil.rmtree(self.folder(path))

    def close(self) -> None:
        """Closes the ptys."""
        for path in {port.path for port in self._ports}:
            self.remove(path)
