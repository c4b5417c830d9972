import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

import hil
from support.polling import wait_until

from .devices import Supply, power


def exercise(supply, rail, channel):
    assert power("set", rail, "--volts", "3.3V", "--amps", "250mA").data["model"] == supply.identity
    reading = power("measure", rail).data
    assert (reading["volts"], reading["amps"]) == (3.3, 0.033)
    assert power("off", rail).data["on"] is False
    assert (supply.on[channel], supply.volts[channel], supply.amps[channel]) == (False, 3.3, 0.25)
    assert (supply.on[3 - channel], supply.volts[3 - channel]) == (True, 5)
    assert power("on", rail).data["on"] is True
    assert supply.on[channel]
    assert not supply.unknown


@pytest.mark.parametrize("make", ["rigol", "siglent", "keysight", "rohde-schwarz"])
def test_each_dialect_is_recognised_and_touches_only_its_channel(make):
    supply = Supply(make)
    with supply.on_tcp() as host:
        exercise(supply, f"scpi://{host}/2", 2)


@pytest.mark.parametrize("make", ["korad", "keysight"])
def test_a_supply_on_a_serial_port(make, pty_pair):
    supply = Supply(make)
    with supply.on_pty(pty_pair):
        exercise(supply, f"scpi:{pty_pair.path}", 1)


def test_a_slow_velleman_is_given_its_time_after_a_setting(pty_pair):
    supply = Supply("korad")
    supply.identity = "VELLEMANPS3005DV1.3"
    with supply.on_pty(pty_pair), hil.Rail(f"scpi:{pty_pair.path}") as rail, rail.locked():
        rail.set(volts=3)
        assert time.monotonic() - rail.changed_at >= 0.53


def test_the_error_queue_is_quoted_and_old_entries_are_not():
    supply = Supply("rigol")
    supply.errors.append('-410,"Query INTERRUPTED"')
    with supply.on_tcp() as host:
        power("off", f"scpi://{host}/1")
        assert (
            "Data out of range" in power("set", f"scpi://{host}/1", "--amps=4", status=75).summary
        )


@pytest.mark.parametrize("make", ["rigol", "siglent"])
def test_a_missing_channel_does_not_switch_the_selected_one(make):
    supply = Supply(make)
    with supply.on_tcp() as host:
        assert "no channel 3" in power("off", f"scpi://{host}/3", status=2).summary
    assert all(supply.on.values())


def test_jobs_on_two_channels_do_not_select_for_each_other():
    supply = Supply("rigol")

    def job(channel):
        with hil.Rail(f"scpi://{host}/{channel}") as rail:
            for step in range(20):
                rail.set(volts=channel + step / 100)
                assert supply.volts[channel] == pytest.approx(channel + step / 100)

    with supply.on_tcp() as host, ThreadPoolExecutor() as pool:
        list(pool.map(job, [1, 2]))


def test_a_host_is_one_device_by_name_and_by_address():
    with hil.Rail("scpi://LocalHost/1") as named, hil.Rail("scpi://127.0.0.1:5025/2") as numbered:
        assert named.info.device == numbered.info.device


def test_a_supply_that_is_silent_or_gone_is_a_rig_error():
    with socket.create_server(("127.0.0.1", 0)) as silent, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        rails = [f"scpi://127.0.0.1:{each.getsockname()[1]}/1" for each in (silent, closed)]
        assert "*IDN?" in power("status", rails[0], "--timeout=500ms", status=75).summary
        assert "refused" in power("status", rails[1], status=75).summary


def test_pyvisa_sees_what_was_set(sim):
    import pyvisa

    board = sim()
    power("set", board.rail, "--volts=3.0", "--amps=0.5")
    power("off", board.rail)
    name = f"TCPIP::127.0.0.1::{urlsplit(board.rail).port}::SOCKET"
    with pyvisa.ResourceManager("@py").open_resource(
        name, read_termination="\n", write_termination="\n", timeout=60_000
    ) as supply:
        assert [float(supply.query(query)) for query in ("VOLT?", "CURR?", "OUTP?")] == [3, 0.5, 0]
        assert supply.query("OUTP ON;*OPC?") == "1"
    assert power("status", board.rail).data["on"] is True


def test_an_output_that_says_off_and_stays_on_is_caught(sim):
    assert "still measures 3.3 V" in power("off", sim("--fault=stuck-rail").rail, status=75).summary


def test_voltages_past_the_limit_are_refused(sim):
    board = sim()
    power("set", board.rail, "--volts=5", status=2)
    power("ramp", f"{board.rail}?max_volts=3.6", "--max-volts=5", "--volts=4", "--over=0", status=2)
    assert float(board.control("VOLT?")) == 3.3
    power("ramp", board.rail, "--max-volts=3.6", "--volts=3.6", "--duration=20ms")
    assert float(board.control("VOLT?")) == 3.6


def interrupt(board, command, number):
    words = ["hil-power", command, board.rail, "--volts=2", "--duration=50s"]
    with subprocess.Popen(words) as process:
        wait_until(lambda: float(board.control("VOLT?")) < 3.285)
        process.send_signal(number)
    assert process.returncode != 0


@pytest.mark.parametrize("command", ["dip", "ramp"])
def test_a_terminated_move_goes_back(sim, command):
    board = sim()
    interrupt(board, command, signal.SIGTERM)
    assert float(board.control("VOLT?")) == 3.3


@pytest.mark.parametrize("command", ["dip", "ramp"])
def test_the_next_claim_undoes_a_killed_move(sim, command):
    board = sim()
    interrupt(board, command, signal.SIGKILL)
    assert power("status", board.rail).data["volts"] < 3.285
    subprocess.run(["hil-rig", "run", "--rig", board.rig, "--board=sim", "--", "true"], check=True)
    assert float(board.control("VOLT?")) == 3.3
