"""Health checks, moving to another board, experiments, retries and the lasting counts."""

import os
import shutil

import pytest

import hil
from support.polling import wait_until
from support.rigs import QUICK, SILENT, entry, events, silence, status, write
from support.tools import run, tool

# A board with this fault fails at once, where one that is silent has to be waited for.
BROKEN = ("--fault", "ignore-writes")


@pytest.fixture
def good(make_build):
    return make_build("--seed", 7, "--version", "1.4.2")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "hil.yaml"


def outcomes(board):
    return {check["name"]: check["outcome"] for check in board["checks"]}


def test_a_board_that_fails_its_check_is_offline_until_it_passes(sim, good, path):
    board = sim(*BROKEN)
    write(path, a=entry(board, known_good=good, min_firmware="1.4", on_claim="true"))
    failed = tool("hil-rig", "check", "--rig", path)
    assert (failed.status, outcomes(failed.data["boards"][0])["flash"]) == (75, "failed")
    note = status(path)["a"]["offline"]
    assert note["by_check"] and "known-good" in note["reason"]
    board.control("SIM:CLEAR")
    refused = tool("hil-rig", "run", "--rig", path, "--board", "a", "--", "true")
    assert refused.status == 75 and "known-good" in refused.summary

    passed = tool("hil-rig", "check", "--rig", path)
    expected = dict.fromkeys(("rail", "port", "flash", "supply", "firmware", "hook"), "passed")
    assert outcomes(passed.data["boards"][0]) == {**expected, "adapter": "skipped"}
    assert (passed.status, status(path)["a"]["state"]) == (0, "free")


def test_a_check_leaves_busy_boards_and_those_taken_offline_by_hand(sim, path, hold):
    boards = {name: sim() for name in "abc"}
    rig = hil.Rig(write(path, **{name: entry(board) for name, board in boards.items()}))
    rig.offline("a", "being rewired")
    hold("--rig", path, "--board", "b", "--no-clean")
    result = tool("hil-rig", "check", "--rig", path)
    assert [board["outcome"] for board in result.data["boards"]] == ["skipped", "skipped", "passed"]
    assert list(rig.check()) == ["c"]
    assert [boards[name].counters()["connections"] for name in "ab"] == [0, 0]
    assert tool("hil-rig", "check", "--rig", path, "b").status == 75
    assert tool("hil-rig", "check", "--rig", path, "nobody").status == 2
    assert tool("hil-rig", "check", "--rig", path, "a").status == 0
    assert rig.status().boards["a"].offline.reason == "being rewired"


def test_a_known_good_image_that_is_missing_is_the_users_mistake(sim, path):
    write(path, a=entry(sim(), known_good="nowhere"))
    assert tool("hil-rig", "check", "--rig", path).status == 2
    assert status(path)["a"]["state"] == "free"


def test_the_wrong_chip_on_a_port_fails_the_check(sim, path):
    health = hil.Rig(write(path, a=entry(sim(chip="esp32s3")))).check()["a"]
    assert not health.passed and "S3" in str(health.error).upper()


@pytest.mark.parametrize(
    ("command", "volts", "reason"),
    [
        ("VOLT 3.0", 3.3, "3.00 V, not 3.30 V"),
        ("VOLT 2.8", None, "2.80 V"),
        ("CURR 0.04", None, "limit"),
    ],
)
def test_a_supply_that_reads_wrong_fails_the_check(sim, good, path, command, volts, reason):
    board = sim("--build", good)
    board.control(command)
    rail = {"uri": board.rail, **({"volts": volts} if volts else {})}
    health = hil.Rig(write(path, a=entry(board, rail=rail))).check()["a"]
    assert (health.checks[-1].name, health.checks[-1].outcome) == ("supply", "failed")
    assert reason in health.checks[-1].summary


@pytest.mark.parametrize(
    ("running", "least", "passes"),
    [
        ("1.10.0", "1.9", True),
        ("v1.4.2-5-gabc1234", "1.4.2", True),
        ("1.4", "1.4.1", False),
        ("2.0.0-rc1", "2.0", False),
        ("9abc123-dirty", "1.0", False),
    ],
)
def test_the_firmware_must_be_new_enough(sim, make_build, path, running, least, passes):
    board = sim("--build", make_build("--version", running))
    with hil.Rig(write(path, a=entry(board, rail=None, min_firmware=least))).claim() as held:
        assert held.version() == running
        assert (held.check(full=False).passed, held.failed) == (passes, not passes)


def test_a_quick_check_flashes_only_a_board_that_seems_to_fail(sim, make_build, good, path):
    board = sim("--build", make_build("--version", "0.9"))
    hil.Rig(write(path, a=entry(board, known_good=good))).claim(check="quick").release()
    assert (board.counters()["sectors_erased"], board.counters()["power_cycles"]) == (0, 1)
    write(path, a=entry(board, known_good=good, min_firmware="1.0"))
    with hil.Rig(path).claim(check="quick") as held:
        assert held.version() == "1.4.2"


def test_the_pinned_adapter_is_compared_and_its_latency_set(tree, path):
    tree.add_port("1-1.1", "ttyUSB0", "0403:6001", "ftdi_sio", product="FT232R USB UART")
    tree.add_port("1-1.2", "ttyUSB1")
    pins = {
        "by-id": ("usb:1-1.1", {"model": "0403:6001", "latency": "1ms"}),
        "by-name": ("usb:1-1.1", "ft232r usb uart"),
        "swapped": ("usb:1-1.2", "0403:6001"),
    }
    write(path, **{name: {"port": port, "adapter": pin} for name, (port, pin) in pins.items()})
    found = hil.Rig(path).check()
    assert [health.passed for health in found.values()] == [True, True, False]
    assert "10c4:ea60" in str(found["swapped"].error)
    assert next(tree.folder("1-1.1").rglob("latency_timer")).read_text().strip() == "1"


def test_a_job_moves_off_a_board_that_fails_and_exits_75_with_none_left(
    sim, make_build, good, path
):
    first, second, build = sim(*BROKEN), sim(), make_build()
    write(path, a=entry(first, known_good=good), b=entry(second, known_good=good))
    command = ("hil-flash", "--rig", path, "--board", "chip=esp32c3")
    moved = tool(*command, build, *QUICK)
    assert (moved.status, moved.data["board"]) == (0, "b")
    done = moved.json["metadata"]
    assert [one["board"] for one in done["retries"] + done["moves"]] == ["a", "a", "a"]
    assert len(events(done["evidence"], "retry")) == 2
    second.control("SIM:FAULT ignore-writes")
    assert tool(*command, make_build("--seed", 3), "--retries", 0).status == 75
    assert [board["state"] for board in status(path).values()] == ["offline", "offline"]


def test_python_moves_at_the_claim_in_a_flash_and_when_asked(sim, make_build, good, path):
    boards = [sim("--fault", "stuck-rail"), sim(*BROKEN), sim(), sim()]
    names = zip("abcd", boards, strict=True)
    write(path, **{name: entry(one, known_good=good, retries=0) for name, one in names})
    with hil.Rig(path).claim() as board:
        assert board.name == "b"
        board.flash(make_build())
        board.console.expect_exact("Hello world!")
        assert (board.name, board.port) == ("c", boards[2].port)
        with pytest.raises(hil.RigError, match="cannot move"):
            board.move()
        console = board.console
        boards[2].control("SIM:FAULT ignore-writes")
        with pytest.raises(hil.RigError):
            board.flash(make_build("--seed", 3))
        assert (board.name, board.failed) == ("c", True)
        board.move()
        with pytest.raises(hil.UsageError, match="closed"):
            console.write("x")
        assert [move.board for move in board.moves] + [board.name] == list("abcd")
        board.flash(make_build(), until="Hello world!", settle=0)


def test_an_image_that_burns_efuses_does_not_follow_a_move(sim, make_build, good, path):
    spare = sim()
    write(path, a=entry(sim(*BROKEN), known_good=good, sacrificial=True, retries=0), b=entry(spare))
    build = make_build("--config", "SECURE_FLASH_ENC_ENABLED")
    with hil.Rig(path).claim() as board, pytest.raises(hil.UsageError, match="eFuse"):
        board.flash(build)
    assert (board.name, spare.counters()["sectors_erased"]) == ("b", 0)


def test_a_passing_rig_error_is_retried_after_a_power_cycle_and_counted(sim, make_build, path):
    board, build = sim("--fault", "lose-port-writing"), make_build()
    write(path, a=entry(board))
    command = ("hil-flash", "--rig", path, "--board", "a", build, *QUICK)
    result = tool(*command)
    assert (result.status, len(result.json["metadata"]["retries"])) == (0, 1)
    assert board.counters()["power_cycles"] > 1
    assert [tool(*command).status for _ in range(3)] == [0, 0, 0]
    counts = hil.Rig(path).status().boards["a"]
    assert (counts.jobs, counts.rig_errors, counts.rig_error_rate, counts.erase_count) == (
        4,
        1,
        0.25,
        2,
    )
    assert "1 of 4 jobs (25.0%), erase count 2" in run("hil-rig", "status", "--rig", path).stdout


@pytest.mark.parametrize(("exits", "runs"), [(75, 3), (1, 1)])
def test_run_repeats_only_a_command_that_blames_the_rig(sim, path, tmp_path, exits, runs):
    board, tally = sim(), tmp_path / "tally"
    write(path, a=entry(board))
    command = ("sh", "-c", f"echo >> {tally}; exit {exits}")
    result = tool("hil-rig", "run", "--rig", path, "--board", "a", "--retries", 2, "--", *command)
    assert (result.status, len(tally.read_text())) == (exits, runs)
    assert len(result.json["metadata"]["retries"]) == runs - 1


def test_only_the_rigs_errors_are_recovered_from(sim, path):
    simulated = sim()
    with hil.Rig(write(path, a=entry(simulated, retries=1))).claim() as board:
        for kind in (hil.FirmwareError, hil.Error, hil.UsageError):
            assert not board.recover(kind("no"))
        assert simulated.counters()["power_cycles"] == 1
        assert [board.recover(hil.RigError("loose"), n) for n in (1, 2)] == [True, False]
        assert (board.retried, board.failed) == ([hil.Setback("a", "loose")], False)


@pytest.mark.parametrize(
    ("has_known_good", "dead", "blame"),
    [(True, False, "firmware"), (True, True, "rig"), (False, False, "unknown")],
)
def test_the_known_good_image_decides_why_a_board_is_silent(
    sim, make_build, good, path, pty_pair, has_known_good, dead, blame
):
    # The broken rig has a console tap that hears nothing.
    quiet = silence(make_build(script=SILENT))
    keys = {"known_good": good if has_known_good else None, "rail": None}
    write(path, a=entry(sim(), console=pty_pair.path if dead else None, **keys))
    result = tool("hil-flash", "--rig", path, "--board", "a", quiet, "--timeout", "1s")
    assert result.blame == result.data["boot"]["blame"] == blame
    assert bool(events(result.json["metadata"]["evidence"], "experiment")) == has_known_good


@pytest.mark.parametrize(
    ("gone", "leased", "blame"),
    [(False, False, "unknown"), (True, False, "rig"), (True, True, "unknown")],
)
def test_an_idle_neighbour_that_leaves_too_points_at_the_rig(tree, path, hold, gone, leased, blame):
    port = tree.add_port("1-1.1", "ttyUSB0")
    tree.add_port("1-1.2", "ttyUSB1")
    write(path, a={"port": "usb:1-1.1"}, b={"port": "usb:1-1.2"})
    if leased:
        hold("--rig", path, "--board", "b")
    with pytest.raises(hil.Error) as raised, hil.Rig(path).claim("a") as board:
        console = board.console
        os.write(port.board, b"up\n")
        console.expect_exact("up")
        for device in ["1-1.1"] + ["1-1.2"] * gone:
            tree.remove(device)
        wait_until(lambda: not console.port.connected)
        console.expect_exact("never", timeout=0.05)
    assert raised.value.blame == blame


def test_a_brownout_that_the_job_caused_is_not_put_on_the_rig(sim, make_build):
    with pytest.raises(hil.Error) as raised, hil.Rig(sim().rig).claim() as board:
        board.flash(make_build(), until="Hello world!", settle=0)
        board.power.set(volts=2.2)
        board.console.expect_exact("never")
    assert (raised.value.code, raised.value.blame) == ("fault", "unknown")


def test_offline_marks_and_counts_outlast_a_reboot(
    sim, good, path, state_dir, tmp_path, monkeypatch
):
    monkeypatch.setenv("HIL_RECORD_DIR", str(tmp_path / "lasting"))
    write(path, a=entry(sim(*BROKEN), known_good=good), b=entry(sim()), c=entry(sim()))
    rig = hil.Rig(path)
    assert not rig.check("a")["a"].passed
    rig.offline("b", "two\nhil-lease 1\nlines")
    rig.offline("c")
    rig.online("c")
    before = rig.status().boards
    shutil.rmtree(state_dir)
    assert rig.status().boards == before
    assert [board.state for board in before.values()] == ["offline", "offline", "free"]
    assert before["a"].rig_errors == 1


@pytest.mark.parametrize(("text", "jobs"), [(b"hil-board 2 5 5\n", 0), (b"\xff" * 300, 1)])
def test_a_record_of_another_format_is_kept_and_a_damaged_one_starts_again(
    rig, state_dir, text, jobs
):
    boards = hil.Rig(rig)
    boards.claim("a").release()
    (record,) = state_dir.glob("board-*")
    record.write_bytes(text)
    boards.claim("a").release()
    assert (boards.status().boards["a"].jobs, record.read_bytes() == text) == (jobs, not jobs)


def test_the_real_rom_and_a_real_app_pass_the_check(oracle, data, path):
    real = {"chip": "esp32", "known_good": data / "esp/builds/hello_world_esp32"}
    write(path, a={"port": oracle("esp32").port, **real})
    result = tool("hil-rig", "check", "--rig", path)
    assert (result.status, outcomes(result.data["boards"][0])["flash"]) == (0, "passed")


def test_a_cancelled_clean_up_leaves_the_board_powered_and_online(sim, path, start):
    board = sim()
    write(path, a=entry(board, rail={"uri": board.rail, "off_time": "5m"}))
    job = start("hil-rig", "run", "--rig", path, "--board", "a", "--", "true")
    wait_until(lambda: board.control("SIM:STATE?") == "off")
    job.terminate()
    assert (job.wait(), board.control("OUTP?")) == (1, "1")
    assert (status(path)["a"]["state"], status(path)["a"]["rig_errors"]) == ("free", 0)


def test_wear_by_a_bare_port_is_counted_for_its_board(sim, make_build, path):
    board, build = sim(), make_build()
    write(path, a=entry(board))

    def erases():
        return status(path)["a"]["erase_count"]

    assert tool("hil-flash", "--port", board.port, build, *QUICK).status == 0
    assert erases() == 1
    with hil.Flasher(board.port) as flasher:
        flasher.write(build)  # It is all there already.
        assert erases() == 1
        flasher.erase(0x10000, 0x1000)
        flasher.write(build)
    assert erases() == 3
    hil.flash(board.port, make_build("--seed", 3), settle=0)
    assert (erases(), status(path)["a"]["jobs"]) == (4, 0)
