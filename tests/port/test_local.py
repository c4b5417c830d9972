"""Ptys, and files that are no ports."""

import fcntl
import os

import pytest
import serial

from support.probe import Probe, probe


def test_a_busy_pty_names_its_holder_and_is_free_once_that_is_killed(pty_pair, tmp_path):
    link = tmp_path / "board"
    link.symlink_to(pty_pair.path)
    with Probe(pty_pair.path, "expect=never") as holder:
        holder.expect("opened")
        result = probe(link)
        assert (result.status, result.json["code"]) == (75, "busy")
        assert f"held by port-probe (pid {holder.process.pid})" in result.summary
    assert probe(link).status == 0


def test_the_lock_is_the_one_that_pyserial_takes(pty_pair):
    with serial.Serial(pty_pair.path, exclusive=True):
        assert f"(pid {os.getpid()})" in probe(pty_pair.path).summary
    with Probe(pty_pair.path, "expect=never") as holder:
        holder.expect("opened")
        with pytest.raises(serial.SerialException, match="exclusively lock"):
            serial.Serial(pty_pair.path, exclusive=True)


def test_a_shared_lock_counts_too(pty_pair):
    fd = os.open(pty_pair.path, os.O_RDONLY | os.O_NOCTTY)
    fcntl.flock(fd, fcntl.LOCK_SH)
    assert probe(pty_pair.path).json["code"] == "busy"
    os.close(fd)


def test_a_file_given_as_a_port_is_refused_and_left_alone(tmp_path):
    image = tmp_path / "app.bin"
    image.write_bytes(b"firmware")
    for path in (image, tmp_path, "/dev/null"):
        result = probe(path, "write=x")
        assert (result.status, result.summary) == (2, f"{path}: not a serial port")
    assert image.read_bytes() == b"firmware"


def test_a_missing_node_is_a_rig_error_at_once(tmp_path):
    result = probe(f"{tmp_path}/ttyUSB9?timeout=1h", timeout=60)
    assert result.status == 75
    assert "hil-rig list" in result.summary
