"""Replays recordings of Espressif's ROMs and stubs."""

import hashlib
import struct
from dataclasses import dataclass, field

import pytest

from sim.wire import frames

SYNC, READ_REG, FLASH_END, CHANGE_BAUDRATE = 0x08, 0x0A, 0x04, 0x0F
FLASH = b"\xa5" * (4 << 20)
OPTIONS = {
    "secure_download_mode": ["--secure-download"],
    "secure_boot_and_encryption_fuses": ["--secure-boot", "--flash-encryption"],
    "flash_ignores_writes": ["--fault", "ignore-writes"],
}
# Only the S3's recording has this, a reply built from bytes that were in its buffer before.
S3_LEFTOVER = ("framing", "text, then READ_REG", [(0, 4, None, "0105")])


@dataclass
class Step:
    note: str
    sent: bytes
    answer: bytes = b""

    @property
    def request(self):
        return b"".join(frames(self.sent)[:1])

    @property
    def opcode(self):
        return self.request[1] if len(self.request) > 1 else None


@dataclass
class Scenario:
    name: str
    steps: list = field(default_factory=list)
    md5: str = ""


def read_scenarios(path):
    scenarios, note = [], ""
    for line in path.read_text().splitlines():
        mark, text = line[:1], line[2:]
        if mark == "@":
            scenarios.append(Scenario(text))
        elif mark == "#":
            note = text
        elif mark == ">":
            scenarios[-1].steps.append(Step(note, bytes.fromhex(text)))
        elif mark == "<":
            if not scenarios[-1].steps:
                scenarios[-1].steps.append(Step("banner", b""))
            scenarios[-1].steps[-1].answer += bytes.fromhex(text)
        elif mark == "=":
            scenarios[-1].md5 = text.split()[1]
    return scenarios


def essence(packet, is_rom):
    """A frame without the parts that are leftovers of earlier commands."""
    if len(packet) < 10 or packet[0] != 1:
        return packet.hex()
    opcode, size, value = struct.unpack_from("<BHI", packet, 1)
    value = value if opcode == READ_REG else bool(value) if opcode == SYNC else None
    body = packet[8:]
    if is_rom:
        body = body[:-2] if body[-4] else body[:-3]
    return opcode, size, value, body.hex()


def exchange(step, link, is_rom):
    link.send(step.sent)
    got, wanted = ([essence(f, is_rom) for f in frames(a)] for a in (link.quiet(), step.answer))
    if step.opcode == CHANGE_BAUDRATE and (is_rom or len(step.request) == 16):
        link.baud(int.from_bytes(step.request[8:12], "little"))
    return got, wanted


def replay(scenario, link, is_rom):
    """Yields the steps that were answered differently, as far as a simulator can be held to."""
    synced = scenario.steps[0].sent and link.sync()
    for step in scenario.steps:
        if step.opcode == SYNC and not synced:
            # How many go unanswered at first depends on the emulated UART.
            if not step.answer:
                continue
            synced = link.sync()
        got, wanted = exchange(step, link, is_rom)
        # After this the ROM jumps to whatever is in RAM; in secure download mode it restarts.
        if is_rom and step.opcode == FLASH_END and step.request[8] == 1:
            if got[:1] != wanted[:1] or link.command(READ_REG, bytes(4)):
                yield f"{step.note}: {got[:1]} is not {wanted[:1]}, or the loader stayed"
            return
        if got != wanted and (scenario.name, step.note, wanted) != S3_LEFTOVER:
            yield f"{step.note}: {str(got)[:200]} is not {str(wanted)[:200]}"


@pytest.mark.parametrize(
    "name",
    [
        "esp32-rom",
        "esp32c2-rom",
        "esp32c3-rom",
        "esp32s3-rom",
        "esp32c3-stub1",
        "esp32c3-stub2",
        "esp32-stub2",
    ],
)
def test_the_loader_answers_and_writes_as_espressifs_did(name, data, sim, wire):
    chip, loader = name.split("-")
    stub = [] if loader == "rom" else ["--stub", loader[-1]]
    scenarios = read_scenarios(data / f"esp/transcripts/{name}.txt")
    usual = sim(*stub, chip=chip)
    wrong = []
    for scenario in scenarios:
        options = OPTIONS.get(scenario.name)
        board = sim(*stub, *options, chip=chip) if options else usual
        with board.flash.open("r+b") as flash:
            flash.write(FLASH)
        link = wire(board)
        link.reset(download=True)
        found = list(replay(scenario, link, not stub))
        link.close()
        if hashlib.md5(board.flash.read_bytes()).hexdigest() != scenario.md5:
            found.append("the flash differs")
        if scenario.name == "no_attach" and not stub:
            # The recording's flash had no pins. A real ROM reaches none without SPI_ATTACH.
            assert board.flash.read_bytes() == FLASH
        else:
            wrong += [f"{scenario.name}: {text}" for text in found]
    assert len(scenarios) > 40
    assert not wrong, "\n".join(wrong)
