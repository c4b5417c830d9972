"""One guest for the whole run, and a bench of adapters for each test."""

import os
import platform
import shutil
from pathlib import Path

import pytest

from .adapters import Bench
from .guest import Guest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MODEL = ROOT / "build/plain/tests/vm/usb-adapter"


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in the same hook.
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(HERE):
            item.add_marker(pytest.mark.xdist_group("vm"))
            item.add_marker(pytest.mark.timeout(900))


@pytest.fixture(scope="session")
def guest(tmp_path_factory):
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        pytest.skip("the guest runs this machine's programs on Debian's x86-64 kernel")
    if not shutil.which("qemu-system-x86_64") or not MODEL.exists():
        pytest.skip("needs the packages in ci/packages/vm.txt, which ./dev.sh test installs")
    cache = Path(os.environ.get("HIL_VM_CACHE", ROOT / "build/vm")).expanduser().resolve()
    env = {
        "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin",
        **{name: os.environ.get(name, "") for name in ("HOME", "PYTHONPATH", "PYTHONPYCACHEPREFIX")},
    }
    booted = Guest(tmp_path_factory.getbasetemp(), cache, ROOT / "udev/60-libhil.rules", env)
    try:
        booted.wait_until_ready()
        yield booted
    finally:
        booted.close()


@pytest.fixture
def bench(guest, tmp_path):
    """Plugs adapters in, and afterwards pulls them out and ends the test's jobs."""
    adapters = Bench(guest, MODEL, tmp_path)
    yield adapters
    adapters.close()
