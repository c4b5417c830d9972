"""The reset circuit, the wire and the rig faults."""

import contextlib
import struct
import time

import pytest

from sim.wire import SYNC, Wire, data_frame, frame, frames, words

ATTACH, READ_REG = 0x0D, 0x0A


def state(board, wanted):
    """Waits for the chip to reach a state."""
    deadline = time.monotonic() + 30
    while (found := board.control("SIM:STATE?")) != wanted and time.monotonic() < deadline:
        time.sleep(0.002)
    return found


def loader(board, wire):
    link = wire(board)
    link.reset(download=True)
    assert link.sync()
    return link


def write(link, address, data, erase=True):
    link.command(ATTACH, words(0, 0))
    link.command(0x02, words(len(data) * erase, 1, len(data), address, 0))
    link.send(data_frame(0x03, data))
    return frames(link.quiet())


@pytest.mark.parametrize(
    ("wiring", "sequence", "wanted"),
    [
        ("auto", "01", "reset"),
        ("auto", "01 00", "app"),
        ("auto", "01 10 00", "download"),
        ("auto", "10 11", "app"),
        ("direct", "10 11", "reset"),
        ("direct", "11 10", "download"),
        ("usb-jtag", "10 11 01 00", "download"),
        ("usb-jtag", "10 00 01 00", "app"),
    ],
)
def test_the_lines_act_as_the_board_is_wired(wiring, sequence, wanted, sim, make_build, wire):
    board = sim("--wiring", wiring, "--build", make_build())
    link = wire(board)
    link.lines(*sequence.split())
    assert state(board, wanted) == wanted
    assert board.control("SIM:LINES?").endswith(sequence[-2:])


def test_a_slow_en_needs_the_boot_pin_held(sim, make_build, wire):
    board = sim("--en-rise", "50ms", "--build", make_build())
    link = wire(board)
    link.lines("01", "10", "00")
    assert "SPI_FAST_FLASH_BOOT" in link.until(r"rst:.*\n")
    link.lines("01", "10")
    assert "DOWNLOAD" in link.until(r"rst:.*\n")


def test_a_strict_circuit_boots_when_the_host_dwells_on_both_lines(sim, make_build, wire):
    link = wire(sim("--wiring", "strict", "--build", make_build()))
    link.lines("01", "11")
    assert "SPI_FAST_FLASH_BOOT" in link.until(r"rst:.*\n")


def test_over_usb_a_watchdog_left_running_resets_the_loader(sim, wire):
    link = wire(sim("--wiring", "usb-jtag", "--usb-watchdog", "20ms"))
    link.lines("10", "11", "01", "00")
    assert "(USB_UART_CHIP_RESET),boot:0x4" in link.until(r"rst:0x1[02] ")


def test_usb_otg_refuses_large_blocks(sim, wire):
    link = loader(sim("--wiring", "usb-otg", chip="esp32s2"), wire)
    assert link.command(0x02, words(0, 1, 0x800, 0, 0))[0][-4] == 0
    assert link.command(0x02, words(0, 1, 0x1000, 0, 0))[0][-4] == 1


def test_a_26_mhz_rom_is_readable_at_74880_baud_only(sim, wire):
    link = wire(sim(chip="esp8266"))
    link.reset(download=True)
    assert b"boot mode" not in link.quiet()
    link.baud(74880)
    link.reset(download=True)
    assert b"boot mode:(1," in link.quiet()


def test_programming_only_clears_bits_and_the_file_outlives_a_kill(sim, wire):
    board = sim()
    link = loader(board, wire)
    write(link, 0x1000, b"\x0f\xf0\xff\x00")
    write(link, 0x1000, b"\x3c\x3c\x3c\x3c", erase=False)
    board.process.kill()
    assert board.flash.read_bytes()[0xFFF:0x1005] == b"\xff\x0c\x30\x3c\x00\xff"


def test_a_paced_board_takes_at_least_the_time_of_its_wire_and_flash(sim, wire):
    link = wire(sim("--start", "download", paced=True))
    link.send(frame(8, SYNC) * 2 + frame(ATTACH, words(0, 0)))
    link.until("\x01\x0d")
    started = time.monotonic()
    link.send(frame(0x02, words(0x2000, 0, 0x400, 0, 0)) + frame(READ_REG, bytes(1152)))
    link.until("\x01\x02")
    assert time.monotonic() - started >= 2 * 0.045
    link.until("\x01\x0a")
    assert time.monotonic() - started >= 0.1


@pytest.mark.parametrize(
    ("fault", "banner"),
    [
        ("no-answer", b""),
        ("no-reset", b""),
        ("dead-rx", b"waiting for download\r\n"),
        ("stuck-boot-pin", b"Hello world!\r\n"),
    ],
)
def test_a_standing_fault_keeps_the_loader_away_until_it_ends(fault, banner, sim, make_build, wire):
    board = sim("--build", make_build(), "--fault", f"{fault},times=2")
    link = wire(board)
    for _ in range(2):
        link.reset(download=True)
        heard = link.quiet()
        assert heard.endswith(banner) if banner else not heard
        assert not link.sync()
    link.reset(download=True)
    assert link.sync()


@pytest.mark.parametrize("fault", ["stuck-boot-pin=low,until=power-cycle", "stay-in-download"])
def test_a_board_stuck_in_the_loader_is_freed_by_a_power_cycle(fault, sim, make_build, wire):
    board = sim("--build", make_build(), "--fault", fault)
    link = loader(board, wire)
    link.reset()
    link.until("waiting for download")
    board.control("OUTP OFF;OUTP ON")
    assert state(board, "app") == "app"


def test_noise_flips_single_bits_at_its_rate_and_repeats_with_its_seed(sim, wire, tmp_path):
    log = b"rst:0x" + bytes(100_000)
    (tmp_path / "log").write_bytes(log)

    def heard():
        board = sim("--play", tmp_path / "log", "--start", "off", "--fault", "noise=0.01,dir=out")
        link = wire(board)
        board.control("OUTP ON")
        return link.quiet(), board.counters()["bytes_garbled"]

    text, garbled = heard()
    flips = [(a ^ b).bit_count() for a, b in zip(text, log, strict=True) if a != b]
    assert 900 < garbled < 1100
    assert flips == [1] * garbled
    assert heard()[0] == text


def test_a_bad_rate_garbles_only_that_rate(sim, wire):
    link = wire(sim("--fault", "bad-baud=921600"))
    for rate in (921600, 460800):
        link.baud(rate)
        link.reset(download=True)
        assert link.sync() == (rate == 460800)


def test_a_reply_can_be_dropped_or_follow_a_stray_byte(sim, wire):
    board = sim()
    link = loader(board, wire)
    board.control("SIM:FAULT drop-reply=2;SIM:FAULT stray-byte=3,byte=0x41")
    replies = [link.command(READ_REG, words(0x40001000)) for _ in range(4)]
    assert replies[1:] == [[], [b"A", *replies[0]], replies[0]]
    assert struct.unpack_from("<I", replies[0][0], 4) == (0x1B31506F,)


@pytest.mark.parametrize("fault", ["lose-port=300", "lose-port-out=20", "lose-port-writing=256"])
def test_a_lost_port_refuses_clients_until_a_power_cycle(fault, sim, wire):
    board = sim()
    link = loader(board, wire)
    board.control(f"SIM:FAULT {fault}")
    with pytest.raises(ConnectionError):
        write(link, 0, bytes(1024))
    with pytest.raises(ConnectionError):
        wire(board)
    board.control("OUTP OFF;OUTP ON")
    assert write(loader(board, wire), 0, bytes(1024))


def test_a_port_lost_for_a_time_comes_back(sim):
    board = sim("--fault", "lose-port,for=50ms")
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        with contextlib.suppress(ConnectionError):
            Wire(board).close()
            break
        time.sleep(0.005)
    assert board.counters() | {"connections": 1, "faults_fired": 1} == board.counters()


def test_a_fault_can_end_with_the_connection(sim, wire):
    board = sim("--fault", "no-answer,until=disconnect")
    link = wire(board)
    link.reset(download=True)
    assert not link.sync()
    link.close()
    loader(board, wire)
