"""The boards that tests get."""

import os
import shutil
from pathlib import Path

import hil
from support.rs485 import Cable
from support.tools import ROOT, run

from .conftest import APP


def test_the_example_suite_passes_with_every_installed_plugin(tmp_path):
    folder = shutil.copytree(ROOT / "examples/suite", tmp_path / "suite")
    result = run("pytest", "--hil-sim", cwd=folder)
    assert (result.status, "5 passed" in result.stdout) == (0, True), result


def test_it_does_nothing_when_unused(suite):
    suite.tests("""
        import sys
        def test_plain(request):
            assert request.config.pluginmanager.has_plugin("hil")
            assert "hil._hil" not in sys.modules
            with pytest.raises(pytest.FixtureLookupError):
                request.getfixturevalue("target")
    """)
    result = suite.run()
    assert result.outcomes == {"test_plain": "passed"}, result.text
    assert not list(result.cases["test_plain"])
    assert not any(Path(os.environ["HIL_EVIDENCE_DIR"]).iterdir())


def test_simulated_boards_are_made_to_order(suite):
    suite.write(
        "boot.log", "rst:0x1 (POWERON),boot:0xc (SPI_FAST_FLASH_BOOT)\r\nfrom the field\r\n"
    )
    suite.tests("""
        def test_newcomer(hil_board):
            hil_board.console.expect("Hello world!")

        @pytest.mark.hil_sim(log="boot.log")
        @pytest.mark.parametrize("again", [1, 2])
        def test_log(hil_board, again):
            hil_board.console.expect("from the field")

        @pytest.mark.hil(chip=["ESP32-S3", "esp32"], tags="rs485")
        @pytest.mark.hil_sim(script="app.script")
        def test_pair(hil_boards):
            assert [board.console.boot.chip or board.chip for board in hil_boards] == [
                "esp32s3", "esp32"
            ]
            for board in hil_boards:
                board.console.confirm("ping\\n", "pong")

        def test_late(request):
            request.getfixturevalue("hil_board").console.expect("Hello world!")
    """)
    result = suite.run("--hil-sim")
    assert list(result.outcomes.values()) == ["passed"] * 5, result.text


def test_one_lease_serves_the_run_and_each_image_is_flashed_once(suite, sim, make_build):
    board = sim()
    suite.rig(board)
    builds = {version: str(make_build("--version", version, script=APP)) for version in "ab"}
    suite.write(
        "conftest.py",
        """
        import hil
        flashed, real = [], hil.Board.flash
        hil.Board.flash = lambda *a, **k: flashed.append(1) or real(*a, **k)
        def pytest_terminal_summary(terminalreporter):
            terminalreporter.line(f"flashes: {len(flashed)}")
        """,
    )
    suite.tests(f"""
        leases, boots = set(), []
        @pytest.mark.parametrize("version", [
            pytest.param(v, marks=pytest.mark.hil(build={builds}[v])) for v in "ababab"
        ])
        def test_it(hil_board, version):
            boots.append(int(hil_board.console.expect(rf"ready {{version}} boot (\\d+)")[1]))
            leases.add(hil_board.environment["HIL_LEASE"])
            assert len(leases) == 1 and boots == sorted(set(boots))
            assert "left over" not in hil_board.console.history("boot")
            hil_board.console.add_signature("ready")  # would fail the next test, if inherited
    """)
    result = suite.run()  # no option: the fixture alone finds hil.yaml
    assert result.status == 0, result.text
    assert [name[8] for name in result.outcomes] == [*"aaabbb"]
    assert "flashes: 2" in result.stdout


def test_a_test_does_not_inherit_the_last_ones_image_or_supply(suite, sim, make_build):
    suite.rig(sim())
    own, other = (make_build("--version", version, script=APP) for version in ("own", "other"))
    suite.tests(f"""
        def test_reflash(hil_board):
            hil_board.flash({str(other)!r})
            hil_board.console.expect("ready other")

        def test_starve(hil_board, hil_power):
            hil_board.console.expect("ready own")
            hil_power.set(volts=3.0)
            hil_power.off()

        def test_after(hil_board, hil_power):
            hil_board.console.expect("ready own")
            assert hil_power.status().volts == 3.3
    """)
    result = suite.run("--hil-rig", "hil.yaml", f"--hil-build={own}")
    assert list(result.outcomes.values()) == ["passed"] * 3, result.text


def test_an_update_is_undone_before_the_next_test(suite, sim, make_build, tmp_path):
    script = "print ready $version\nread url\nota $url\nprint update $result\n"
    old, new = (make_build("--ota", "--version", v, script=script) for v in ("old", "new"))
    suite.rig(sim())
    suite.tests(f"""
        import functools, http.server, threading
        def test_update(hil_board):
            files = functools.partial(http.server.SimpleHTTPRequestHandler, directory={str(new)!r})
            with http.server.HTTPServer(("127.0.0.1", 0), files) as server:
                threading.Thread(target=server.handle_request, daemon=True).start()
                hil_board.console.expect("ready")
                hil_board.console.write(f"http://127.0.0.1:{{server.server_port}}/hello_world.bin\\n")
                hil_board.console.expect("update ok")

        def test_after(hil_board):
            assert hil_board.console.expect(r"ready (\\w+)")[1] == "old"
    """)
    result = suite.run(f"--hil-build={old}")
    assert list(result.outcomes.values()) == ["passed"] * 2, result.text


def test_without_resets_a_board_runs_on_until_a_test_fails(suite):
    suite.tests("""
        def test_first(hil_board):
            hil_board.console.expect("ready")
        def test_same_boot(hil_board):
            hil_board.console.write("ping\\n")
            hil_board.console.expect("pong", not_before="ready")
        def test_crash(hil_board):
            hil_board.console.confirm("crash\\n", "pong")
        def test_new_boot(hil_board):
            hil_board.console.expect("ready")
            assert hil_board.console.boot.requested
    """)
    result = suite.run("--hil-sim", "--hil-sim-script", "app.script", "--hil-no-reset")
    assert list(result.outcomes.values()) == ["passed", "passed", "failure", "passed"], result.text


def test_modbus_is_played_on_the_boards_bus_and_judged(suite, sim, make_build):
    cable = Cable()
    suite.rig(sim("--build", make_build()), buses={"field": cable.ports[0]})
    suite.tests(f"""
        def test_read(hil_modbus):
            hil_modbus.add_device(1).holding[3] = 42
            with hil.modbus.Master({cable.ports[1]!r}, timeout=60) as firmware:
                assert firmware.read(1, "holding", 3) == [42]

        def test_fault_that_never_fires(hil_modbus):
            hil_modbus.add_device(1)
            hil_modbus.fault("crc")
    """)
    with cable:
        result = suite.run()
    assert list(result.outcomes.values()) == ["passed", "failure"], result.text


def test_a_busy_rig_is_waited_for_once_and_exits_75(suite, sim):
    suite.rig(sim())
    suite.tests("""
        @pytest.mark.parametrize("n", range(3))
        def test_it(hil_board, n): pass
    """)
    with hil.Rig(suite.folder / "hil.yaml").claim(label="somebody", prepare=False):
        result = suite.run("--hil-wait", "10ms")
    assert (result.status, list(result.outcomes.values())) == (75, ["error"] * 3)
    assert "somebody" in result.stdout
    assert "rerun" not in result.stdout
