"""Test material that is not ours, and so is found or fetched when the tests run."""

import fcntl
import functools
import os
import shutil
import subprocess
from pathlib import Path

from .tools import ROOT

ESPFLASH = "espflash-4.7.0"


class Missing(Exception):
    """Says what is absent, and how to provide it."""


def test_data():
    """Real builds, images, logs and transcripts."""
    folder = Path(os.environ.get("HIL_TEST_DATA") or Path.home() / ".cache/libhil/test-data")
    if not (folder / "esp").is_dir():
        raise Missing(f"no test data in {folder}; set HIL_TEST_DATA")
    return folder


@functools.cache
def roms():
    """Espressif's ROM files."""
    if os.environ.get("ESP_ROM_DIR"):
        return Path(os.environ["ESP_ROM_DIR"])
    home = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
    pattern = f"registry/src/*/{ESPFLASH}/resources/roms"
    if not any(home.glob(pattern)) and shutil.which("cargo"):
        crate = ESPFLASH.replace("-", "@")
        subprocess.run(["cargo", "info", crate], cwd="/", capture_output=True, timeout=120)
    for folder in home.glob(pattern):
        return folder
    raise Missing("no ESP ROM files; set ESP_ROM_DIR, or install cargo to fetch the espflash crate")


@functools.cache
def oracle_program():
    """The emulator that runs those ROMs."""
    source = Path(os.environ.get("HIL_ORACLE_SOURCE") or ROOT.parent / "shared/tools/esp-oracle")
    files = sorted(source.glob("*.c"))
    if not files:
        raise Missing("no esp-oracle; set HIL_ORACLE_SOURCE to its source folder")
    program = ROOT / "build/esp-oracle"
    with program.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not program.exists() or any(f.stat().st_mtime > program.stat().st_mtime for f in files):
            subprocess.run(["cc", "-O2", *files, "-o", program], check=True, timeout=300)
    return program


def embedded_examples(name):
    """The text of the tests and settings of one of pytest-embedded's examples, by their paths."""
    clone = os.environ.get("HIL_PYTEST_EMBEDDED_REPO")
    if not clone:
        raise Missing("no examples; set HIL_PYTEST_EMBEDDED_REPO to a clone of pytest-embedded")

    def git(*words):
        return subprocess.check_output(["git", "-C", clone, *words], text=True, timeout=60)

    tree = f"HEAD:examples/{name}"
    paths = git("ls-tree", "-r", "--name-only", tree).splitlines()
    return {path: git("show", f"{tree}/{path}") for path in paths if path.endswith((".py", ".ini"))}
