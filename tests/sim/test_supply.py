"""The SCPI supply, and what it does to the board."""

from urllib.parse import urlsplit

import pytest
import pyvisa

from sim.wire import connect

WAITS = "print <$reset>\nread amps\ncurrent $amps\nprint drawing\nread line\ndeep-sleep 1h"


def test_pyvisa_drives_the_supply(sim):
    board = sim()
    name = f"TCPIP::127.0.0.1::{urlsplit(board.rail).port}::SOCKET"
    ending = {"read_termination": "\n", "write_termination": "\r\n", "timeout": 30000}
    with pyvisa.ResourceManager("@py").open_resource(name, **ending) as supply:
        assert supply.query("*IDN?") == "libhil,hil-sim,0,1"
        supply.write(":SOURce:VOLTage:LEVel 3.1;:sour1:curr 500mA")
        assert supply.query_ascii_values("MEAS:VOLT? CH1;:CURR?", separator=";") == [3.1, 0.5]
        assert supply.query_ascii_values("MEAS:VOLT?;CURR?", separator=";") == [3.1, 0.02]
        supply.write("OUTP CH1,OFF")
        assert supply.query("OUTPut:STATe? (@1);*OPC?") == "0;1"
        assert supply.query("SYST:ERR?") == '0,"No error"'
    assert board.control("SIM:STATE?") == "off"


def test_a_bad_command_goes_to_the_error_queue_and_changes_nothing(sim):
    board = sim()
    errors = {
        "VOLT 7": -222,
        "VOLT nan": -222,
        "VOLT": -109,
        "VOLT high": -224,
        "VOLTA 3": -113,
        "APPL 2,9": -222,
        "OUTP CH2,OFF": -224,
        "INST:NSEL 2": -224,
        "SIM:FAULT gremlins": -224,
        "VOLT 1" + " " * 2000: -363,
    }
    with connect(board.rail) as link, link.makefile() as replies:
        for command, code in errors.items():
            link.sendall(f"{command}\nSYST:ERR?\n".encode())
            assert replies.readline().startswith(f"{code},"), command
        link.sendall(b"BAD\n" * 20 + b"SYST:ERR?\n" * 9)
        codes = [int(replies.readline().split(",")[0]) for _ in range(9)]
        assert codes == [-113] * 7 + [-350, 0]
    assert board.control("VOLT?;OUTP?") == "3.300000;1"


def test_the_current_follows_what_the_app_does(app):
    board, link = app(WAITS)
    link.until("<poweron>")
    assert float(board.control("MEAS:CURR?")) == 0.04
    link.ask("120mA", "drawing")
    assert float(board.control("MEAS:CURR?")) == 0.12
    link.send(b"\n")
    link.quiet()
    assert float(board.control("MEAS:CURR?")) == 10e-6
    board.control("OUTP OFF")
    assert float(board.control("MEAS:CURR?")) == 0


def test_how_deep_a_dip_is_decides_the_reset(app):
    board, link = app(WAITS)
    link.until("<poweron>")
    board.control("VOLT 2.6;VOLT 3.3")
    assert link.quiet() == b"\r\n"
    board.control("VOLT 2.4")
    link.until("Brownout detector was triggered")
    assert board.control("SIM:STATE?") == "brownout"
    board.control("VOLT 3.3")
    assert link.until("<.*>").endswith("<brownout>")
    board.control("VOLT 1;VOLT 3.3")
    assert "Brownout" not in link.until("<poweron>")


def test_a_load_above_the_limit_browns_the_board_out(app):
    board, link = app(WAITS)
    board.control("CURR 0.1")
    link.until("<poweron>")
    report = link.ask("300mA", "<.*>")
    assert "Brownout detector was triggered" in report
    assert report.endswith("<brownout>")


@pytest.mark.parametrize(("fault", "volts"), [("back-power", 0), ("stuck-rail", 3.3)])
def test_a_board_can_outlive_its_rail(fault, volts, app):
    board, link = app(WAITS)
    link.until("<poweron>")
    board.control(f"SIM:FAULT {fault};OUTP OFF")
    assert board.control("OUTP?") == "0"
    assert float(board.control("MEAS:VOLT?")) == volts
    assert "rst:" not in link.ask("50mA", "drawing")
    board.control("SIM:CLEAR")
    assert board.control("SIM:STATE?") == "off"
