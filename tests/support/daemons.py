"""Debian's mosquitto, hostapd and wpa_supplicant, unpacked so that no service is started."""

import fcntl
import shutil
import subprocess

import pytest

from .tools import ROOT

FOLDER = ROOT / "build/daemons"
_UNPACK = """apt-get download -qq mosquitto hostapd wpasupplicant
    for package in ./*.deb; do dpkg-deb --extract "$package" .; done
    mkdir links && ln -rs $(find . -path '*sbin/*' -type f) links && mv links path"""


def path():
    """The folder that holds them, for PATH."""
    if not shutil.which("apt-get") or not shutil.which("mosquitto_sub"):
        pytest.skip("needs apt, and the packages in ci/packages/net.txt")
    with FOLDER.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (FOLDER / "path").exists():
            shutil.rmtree(FOLDER, ignore_errors=True)
            FOLDER.mkdir()
            subprocess.run(["sh", "-euc", _UNPACK], cwd=FOLDER, check=True, timeout=300)
    return FOLDER / "path"
