"""Scopes and meters through real PyVISA, against stand-ins."""

import contextlib
import time

import numpy as np
import pytest

import hil
from hil.instruments import Meter, Scope
from support.polling import wait_until
from support.scpi_bench import FakeMeter, FakeScope, events
from support.tools import run

DIP = {"channels": {1: (0, 4), 2: (0, 2)}, "seconds": 0.005, "level": 3, "slope": "falling"}


@pytest.fixture(params=FakeScope.MAKERS)
def scope(request):
    with contextlib.closing(FakeScope(request.param)) as fake:
        yield fake


@pytest.fixture
def meter():
    with contextlib.closing(FakeMeter()) as fake:
        yield fake


def test_a_triggered_waveform_comes_in_volts_and_seconds_with_its_settings(scope):
    with hil.Evidence() as evidence:
        with Scope(scope.uri, probe="10x").arm(**DIP, before=0.2) as armed:
            scope.fire()
        page = evidence.report().read_text()
    shot = armed.result
    assert (shot[1].least, shot[1].most, shot[2].most) == pytest.approx((2, 3.3, 1.65), abs=0.02)
    low = shot[1].times[shot[1].volts < 3]
    assert (shot[1].times[0], low[0], low[-1]) == pytest.approx((-1e-3, 0, 1e-3), abs=1e-7)
    read_back = events(evidence.path, "file")[0]["data"]["details"]["read_back"]
    assert (read_back["volts_per_division1"], read_back["points2"]) == (0.5, 300_000)
    assert np.array_equal(np.load(shot.path)["codes2"], shot[2].codes)
    assert "scope channel 2" in page


def test_the_last_shot_does_not_pass_for_one_that_never_came(scope):
    instrument = Scope(scope.uri)
    with pytest.raises(hil.Error, match="did not come") as raised, instrument.arm(**DIP):
        instrument.timeout = 0.05
    assert raised.value.blame == "unknown" and ":WAV:DATA?" not in scope.heard


def test_a_trigger_before_the_stimulus_is_refused(scope):
    scope.noisy = True
    with pytest.raises(hil.Error, match="before the stimulus"), Scope(scope.uri).arm(**DIP):
        pass
    assert Scope(scope.uri).capture(**DIP)[1].least == pytest.approx(2, abs=0.02)


def test_a_clipped_trace_has_no_least_voltage(scope):
    scope.noisy, scope.dip = True, -5
    waveform = Scope(scope.uri).capture(**DIP)[1]
    assert waveform.most == pytest.approx(3.3, abs=0.02)
    with pytest.raises(hil.Error, match="clipped"):
        _ = waveform.least


def test_a_setting_that_did_not_take_is_refused(scope):
    stuck = {":TRIG:EDGE:LEV": "2.5", ":CHAN2:COUP": "AC", ":CHAN1:INV": "1", ":ACQ:TYPE": "AVER"}
    for header, value in stuck.items():
        scope.stuck = {header: value}
        with pytest.raises(hil.UsageError, match=f"did not take .*{header}"):
            Scope(scope.uri).capture(**DIP)


def test_a_waveform_that_ends_too_soon_is_no_pass():
    with contextlib.closing(FakeScope("keysight", points=1000)) as scope:
        scope.noisy, scope.share = True, 0.05
        with pytest.raises(hil.RigError, match=r"runs from -0\.0005 to -0\.00025 s"):
            Scope(scope.uri).capture(**DIP)


def test_a_silent_absent_or_unknown_instrument_is_named(meter):
    with pytest.raises(hil.UsageError, match="known are by Keysight, Rigol, Siglent"):
        meter.identity = "ACME,1"
        Scope(meter.uri).capture(**DIP)
    meter.mute = True
    with pytest.raises(hil.RigError, match=r"\*IDN\? failed") as raised:
        Meter(meter.uri, timeout=0.1).measure(1)
    assert raised.value.code == "timeout"
    with pytest.raises(hil.UsageError, match="nonsense"):
        Meter("visa:nonsense::1").measure(1)


@pytest.mark.parametrize(
    "identity", ["Siglent Technologies,SDM3055,1", "Rigol Technologies,DM3068"]
)
def test_a_meter_reads_through_the_block(meter, identity):
    meter.identity = identity
    with Meter(meter.uri, volts="3.3V").arm() as armed:
        began = time.monotonic()
        time.sleep(0.05)
        ended = time.monotonic()
    drawn = armed.result
    assert drawn.origin <= began and drawn.origin + drawn.seconds >= ended
    expected = (0.002, 0.002 * drawn.seconds, 0.0066 * drawn.seconds)
    assert (drawn.amps, drawn.coulombs, drawn.joules) == pytest.approx(expected)


def test_an_overload_a_dead_meter_or_no_current_is_no_pass(meter):
    with pytest.raises(hil.Error, match="overloaded"), Meter(meter.uri, range="10mA").arm():
        meter.amps = 9.9e37
        while not meter.overloaded:
            time.sleep(0.001)
    assert "CONF:CURR:DC 0.01" in meter.heard
    meter.amps = 0
    with pytest.raises(hil.RigError, match="no current"):
        Meter(meter.uri).measure(0.01)
    with pytest.raises(hil.UsageError, match="Undefined header"):
        Meter(meter.uri, setup="NONSENSE").measure(0.01)


def test_a_board_that_crashes_while_it_is_measured_is_no_pass(meter, pty_pair, tmp_path):
    (tmp_path / "hil.yaml").write_text(
        f"version: 1\nboards:\n  a:\n    port: {pty_pair.path}\n"
        f"    instruments: {{meter: '{meter.uri}'}}\n"
    )
    claim = hil.Rig(tmp_path / "hil.yaml").claim("a", prepare=False)
    with pytest.raises(hil.FirmwareError, match="abort"), claim as board:
        with Meter(board).arm():
            pty_pair.write(b"abort() was called at PC 0x42001234 on core 0\nRebooting...\n")
        wait_until(lambda: b"Rebooting" in (board.evidence.path / "a.log").read_bytes())


def test_fixtures_give_a_boards_instruments(sim, make_build, meter, tmp_path):
    board = sim()
    hil.flash(board.port, make_build())
    (tmp_path / "hil.yaml").write_text(
        f"version: 1\nboards:\n  a:\n    chip: esp32c3\n    port: {board.port}\n"
        f"    instruments: {{Meter: '{meter.uri}'}}\n"
    )
    (tmp_path / "test_it.py").write_text(
        "def test_draw(hil_meter): assert abs(hil_meter.measure(0.01).amps - 0.002) < 1e-9\n"
        "def test_scope(hil_scope): pass\n"
    )
    ran = run("pytest", "-p", "no:pytest_embedded", "--hil-rig", "hil.yaml", cwd=tmp_path)
    assert "1 passed" in ran.stdout and "a has no instrument 'scope'" in ran.stdout
