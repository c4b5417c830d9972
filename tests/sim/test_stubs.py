"""Espressif's stubs, uploaded to the simulator and to the emulator that really runs them."""

import base64
import json
from importlib.resources import files

import pytest

from sim.wire import SYNC, data_frame, frame, words

BLOCK = 0x1800


def ask(link, request, opcode):
    link.send(request)
    return link.until(f"(?s)\\xc0\\x01\\x{opcode:02x}.*?\\xc0")


def upload(link, stub):
    for part in ("text", "data"):
        code = base64.b64decode(stub[part])
        blocks = range(0, len(code), BLOCK)
        ask(link, frame(0x05, words(len(code), len(blocks), BLOCK, stub[f"{part}_start"])), 0x05)
        for number, at in enumerate(blocks):
            ask(link, data_frame(0x07, code[at : at + BLOCK], number), 0x07)


def behaviour(link, stub):
    """Whether a stub uploaded at a raised rate greets at that rate, and how it refuses."""
    link.lines("01", "10")
    link.until("waiting for download")
    link.lines("00")
    while b"\x01\x08" not in link.unread:
        link.send(frame(0x08, SYNC))
        link.request(0)
    ask(link, frame(0x0F, words(921600, 0)), 0x0F)
    link.until("\\xc0\\xc0")
    link.baud(921600)
    while b"\x01\x0a" not in link.unread:
        link.send(frame(0x0A, words(0x40001000)))
        link.request(0)
    upload(link, stub)
    ask(link, frame(0x06, words(0, stub["entry"])), 0x06)
    keeps_rate = "OHAI" in link.until("(?s).{6}")
    link.baud(921600 if keeps_rate else 115200)
    return keeps_rate, ask(link, frame(0x7F), 0x7F)[-5:]


@pytest.mark.parametrize("chip", ["esp32", "esp32s3", "esp32c2", "esp32c3", "esp32c6"])
def test_an_upload_behaves_as_that_stub_really_does(chip, sim, oracle, wire):
    real, simulated = wire(oracle(chip)), wire(sim(chip=chip))
    for version in "12":
        stub = json.loads(
            (files("esptool") / f"targets/stub_flasher/{version}/{chip}.json").read_text()
        )
        for link in (real, simulated):
            link.lines("01")
            link.baud(115200)
            link.unread = b""
        assert behaviour(simulated, stub) == behaviour(real, stub), version
