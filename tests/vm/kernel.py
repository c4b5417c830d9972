"""Debian's kernel and an initramfs for the guest, from apt."""

import fcntl
import re
import shlex
import shutil
import subprocess
import zlib
from collections.abc import Mapping
from pathlib import Path

_FOLDERS = ("drivers/usb", "drivers/virtio", "net/9p", "fs/9p", "fs/netfs", "fs/overlayfs")
_WIFI_FOLDERS = ("net/wireless", "net/mac80211", "net/rfkill", "net/sched", "crypto", "lib")
_WANTED = [f"*/kernel/{name}/*" for name in _FOLDERS + _WIFI_FOLDERS]
_WANTED += ["*/mac80211_hwsim.ko*", "*/kernel/net/ipv4/*_diag.ko*"]
_BOOT_MODULES = ("virtio_pci", "9pnet_virtio", "9p", "overlay")


def _shell(command: str, folder: Path) -> str:
    """Runs a pipeline, with the programs in sbin at hand for any user."""
    script = f'PATH="$PATH:/usr/sbin:/sbin"; {command}'
    return subprocess.check_output(
        ["bash", "-euo", "pipefail", "-c", script], cwd=folder, text=True, timeout=600
    )


def _unpack(folder: Path) -> None:
    depends = _shell("apt-cache depends linux-image-amd64", folder)
    package, version = re.findall(r"(linux-image-(\d\S+))", depends)[0]
    wanted = shlex.join(_WANTED)
    _shell(
        f"""apt-get download -qq {package} busybox-static
        dpkg-deb --fsys-tarfile linux-image-*.deb |
            tar x --wildcards '*/vmlinuz-*' '*/modules.*' '*/kernel/fs/*cache*' {wanted}
        dpkg-deb --extract busybox-static_*.deb .
        rm ./*.deb
        if [ -d usr/lib/modules ]; then ln -s usr/lib lib; ln -s usr/bin bin; fi
        depmod -b . {version}
        mv boot/vmlinuz-* vmlinuz""",
        folder,
    )


def fetch(cache: Path) -> Path:
    """Returns the folder with `vmlinuz`, the modules and busybox, downloading them once."""
    folder = cache / f"kernel-{zlib.crc32(repr(_WANTED).encode()):08x}"
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "vmlinuz").exists():  # It is put there last.
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            _unpack(folder)
    return folder


def make_initramfs(kernel: Path, settings: Mapping[str, Path], output: Path) -> None:
    """Packs init.sh with its settings, busybox and the modules that reach the host's files."""
    root = output.with_suffix(".d")
    for name in ("bin", "modules"):
        (root / name).mkdir(parents=True)
    shutil.copy(kernel / "bin/busybox", root / "bin")
    shutil.copy(Path(__file__).with_name("init.sh"), root / "init")
    (root / "init").chmod(0o755)
    (root / "settings").write_text(
        "".join(f"{name}={shlex.quote(str(path))}\n" for name, path in settings.items())
    )
    (version,) = (kernel / "lib/modules").iterdir()
    plan = _shell(
        f"modprobe -d . -S {version.name} -a --show-depends {shlex.join(_BOOT_MODULES)}", kernel
    )
    for order, name in enumerate(dict.fromkeys(re.findall(r"insmod (\S+)", plan))):
        shutil.copy(kernel / name, root / "modules" / f"{order:02}-{Path(name).name}")
    _shell(f"find . | cpio --quiet -o -H newc -R 0:0 >{shlex.quote(str(output))}", root)
