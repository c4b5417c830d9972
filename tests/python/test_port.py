"""hil.Port: raw bytes, settings and cursors."""

import select

import pytest

import hil


def test_cursors_each_get_every_byte(pty_pair):
    with hil.Port(pty_pair.path) as port:
        first, second = port.cursor(), port.cursor()
        assert first.take() == b""
        pty_pair.write(b"\x00\xff\r\n")
        assert select.select([second], [], [], 60)[0]
        assert (first.read(1), first.read(), second.take()) == (b"\0", b"\xff\r\n", b"\0\xff\r\n")
        first.seek(1)
        assert (first.offset, first.take(1)) == (1, b"\xff")
        assert (port.start, port.end, port.copy(1, 3)) == (0, 4, b"\xff\r")
        assert port.mark("here").offset == 4
        port.write(b"\x02\x00\x03")
        assert pty_pair.read(3) == b"\x02\x00\x03"
        with pytest.raises(hil.Error) as waited:
            second.read(timeout=0.01)
        assert waited.value.code == "timeout"
    with pytest.raises(hil.UsageError, match="closed"):
        first.take()


def test_lines_and_baud_rate_reach_the_board(sim):
    board = sim()
    with hil.Port(board.port, baud=9600, parity="even", stop_bits=2) as port:
        assert port.settings == hil.PortSettings(9600, "even", 2, dtr=False, rts=False)
        assert (port.info.has_lines, port.info.tty_fd, port.name) == (True, None, board.port)
        port.set_lines(dtr=False, rts=True)
        port.set_baud(115200)
        assert board.control("SIM:STATE?") == "reset"
        assert (port.settings.baud, port.settings.rts) == (115200, True)


def test_a_console_shares_a_port_and_leaves_it_open(pty_pair):
    with hil.Port(pty_pair.path) as port:
        with hil.Console(port) as console:
            pty_pair.write(b"ready\n")
            console.expect("ready")
            assert console.port.cursor(0).read(5) == b"ready"
        assert port.connected


def test_a_cursor_that_falls_behind_the_history_is_told(pty_pair):
    with hil.Port(pty_pair.path, history=(65536, 0)) as port:
        slow, quick = port.cursor(), port.cursor()
        while quick.offset < 1 << 18:
            pty_pair.write(bytes(4096))
            quick.read()
        with pytest.raises(hil.Error) as lost:
            slow.take()
        assert lost.value.code == "overrun"
        assert slow.offset >= port.start - 65536 > 0


def test_a_lost_port_is_the_rigs_failure(pty_pair):
    with hil.Port(pty_pair.path) as port:
        cursor = port.cursor()
        pty_pair.close()
        with pytest.raises(hil.RigError):
            cursor.read()
        with pytest.raises(hil.RigError):
            port.check()
