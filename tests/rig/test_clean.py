"""Cleaning up at the claim, and saving before a recovery."""

import sys
from pathlib import Path

import pytest

import hil
from format.dumps import printed, riscv_dump
from support.rigs import QUICK, entry, events, status, store_dump, write
from support.tools import run, tool

COUNTS = "add nvs.boots 1\nprint boot $nvs.boots\n"
OBEYS = "print ready\nread line\n"


def test_a_claim_powers_and_boots_a_board_that_was_left_off_and_dipped(sim, make_build):
    board = sim("--build", make_build())
    with hil.Rig(board.rig).claim() as held:
        held.power.set(volts=2.0)
        held.power.off()
    with hil.Rig(board.rig).claim() as held:
        held.console.expect_exact("Hello world!")
        assert [boot.reset_reason for boot in held.console.boots] == ["power_on"]
    assert float(board.control("VOLT?")) == 3.3


def test_what_an_earlier_boot_printed_satisfies_nothing(sim, make_build):
    script = "if $reset == poweron goto cold\nloop:\nprint stale\nsleep 5ms\ngoto loop\ncold:\n"
    board = sim("--build", make_build(script=script + OBEYS + "restart\n"))
    with hil.Rig(board.rig).claim() as held:
        held.console.expect_exact("ready")
        held.console.write("go\n")
        held.console.expect_exact("stale")
    with hil.Rig(board.rig).claim() as held:
        assert held.console.expect("stale|ready").group(0) == "ready"


def test_only_a_job_of_its_own_that_changes_the_board_cleans_up(sim, make_build):
    board, build = sim("--build", make_build()), make_build()
    named = ("--rig", board.rig, "--board", "sim")
    tool("hil-console", *named, "--until", "x", "--timeout", "10ms")
    assert tool("hil-flash", *named, "chip-id").status == 0
    assert tool("hil-flash", *named, build, "--no-clean", *QUICK).status == 0
    hil.Rig(board.rig).claim(prepare=False).release()
    assert board.counters()["power_cycles"] == 0
    nested = f"hil-flash {build} --settle 0 && {sys.executable} -c 'import hil; hil.Rig().claim()'"
    assert run("hil-rig", "run", *named, "--", "sh", "-c", nested).status == 0
    assert board.counters()["power_cycles"] == 1


def test_a_board_with_no_rail_is_got_out_of_the_loader_that_a_killed_job_left(
    sim, make_build, tmp_path
):
    build = make_build()
    board = sim("--build", build)
    rig = write(tmp_path / "hil.yaml", a=entry(board, rail=None))
    hil.Rig(rig).claim().release()
    assert board.counters()["connections"] == 0
    job = f"hil.Rig('{rig}').claim().flash('{build}', progress=lambda *_: os._exit(9))"
    assert run(sys.executable, "-c", f"import hil, os; {job}").status == 9
    assert board.control("SIM:STATE?") in ("stub", "download")
    with hil.Rig(rig).claim() as held:
        held.console.expect_exact("Hello world!")


def test_a_rail_that_another_job_is_on_is_not_cycled(sim, make_build, tmp_path, hold):
    first, second = sim(), sim("--build", make_build())
    rig = write(tmp_path / "hil.yaml", a=entry(first), b=entry(second, rail=first.rail))
    hold("--rig", rig, "--board", "a", "--no-clean")
    with hil.Rig(rig).claim("b") as held:
        held.console.expect_exact("Hello world!")
    assert first.counters()["power_cycles"] == 0


def test_a_board_that_may_not_be_switched_back_on_is_not_handed_out(sim, tmp_path):
    board = sim()
    board.control("VOLT 5")
    rig = write(tmp_path / "hil.yaml", a=entry(board, rail={"uri": board.rail, "max_volts": 3.6}))
    with pytest.raises(hil.RigError, match="without power"):
        hil.Rig(rig).claim()


def test_only_the_listed_partitions_are_erased(sim, make_build, tmp_path, caplog):
    board = sim("--build", make_build(script=COUNTS))

    def boots(**keys):
        with hil.Rig(write(tmp_path / "hil.yaml", a=entry(board, **keys))).claim() as held:
            return int(held.console.expect(r"boot (\d+)").group(1))

    assert [boots(), boots()] == [2, 3]
    assert boots(erase=["nvs", "no_such"]) == 1
    assert "no_such was not erased" in caplog.text


def test_the_hook_runs_under_the_lease_and_may_use_the_port(sim, tmp_path):
    hook = tmp_path / "hook.sh"
    hook.write_text('#!/bin/sh\nhil-flash chip-id && echo "$HIL_BOARD $1" >> "$0.out"\n')
    hook.chmod(0o755)
    boards = {name: entry(sim(), on_claim=["./hook.sh", "$x y"]) for name in "ab"}
    hil.Rig(write(tmp_path / "hil.yaml", **boards)).claim_all("a", "b").release()
    assert sorted(Path(f"{hook}.out").read_text().splitlines()) == ["a $x y", "b $x y"]


def test_a_hook_that_fails_takes_the_board_offline(sim, tmp_path):
    rig = write(tmp_path / "hil.yaml", a=entry(sim(), on_claim=["sh", "-c", "echo jammed; false"]))
    with pytest.raises(hil.RigError, match="jammed"):
        hil.Rig(rig).claim()
    assert "jammed" in status(rig)["a"]["offline"]["reason"]


def test_the_ports_that_the_clean_up_opened_are_left_to_others(sim):
    board = sim()
    with hil.Rig(board.rig).claim() as held:
        assert held.run(["hil-flash", "chip-id"], capture_output=True).returncode == 0
    with hil.Rig(board.rig).claim() as held, hil.Flasher(held.port) as flasher:
        assert flasher.read(0, 4) == b"\xff" * 4


def test_a_free_board_that_holds_the_image_is_preferred(sim, make_build, tmp_path):
    rig = write(tmp_path / "hil.yaml", a=entry(sim()), b=entry(sim()))
    build, other = make_build(), make_build("--seed", 2)

    def flash(selector, image):
        return tool("hil-flash", "--rig", rig, "--board", selector, image, *QUICK).data

    flash("b", build)
    again = flash("chip=esp32c3", build)
    assert (again["board"], again["flash"]["bytes_written"]) == ("b", 0)
    assert flash("chip=esp32c3", other)["board"] == "a"
    boards = hil.Rig(rig)
    with boards.claim(image=build) as first, boards.claim(image=build) as second:
        assert (first.name, first.holds(build)) == ("b", True)
        assert (second.name, second.holds(build)) == ("a", False)
    tool("hil-flash", "--rig", rig, "--board", "b", "erase-flash")
    assert flash("chip=esp32c3", build)["board"] == "a"


def dumps_in(board):
    return [path.read_bytes() for path in sorted(board.evidence.path.rglob("*coredump*.bin"))]


def test_a_dump_that_is_being_written_is_finished_and_fetched_before_a_reset(sim, make_build):
    dump = riscv_dump()
    script = (
        OBEYS + "print abort() was called at PC 0x42000010 on core 0\n"
        "log I esp_core_dump_flash Save core dump to flash...\nsleep 700ms\n"
        + store_dump(dump)
        + "log I esp_core_dump_flash Core dump has been saved to flash.\nrestart\n"
    )
    with hil.Rig(sim().rig).claim() as board:
        board.flash(make_build(script=script), until="ready", settle=0)
        cursor = board.console.port.cursor()
        board.console.write("go\n")
        seen = b""
        while b"flash...\r\n" not in seen:
            seen += cursor.read(timeout=60)
        board.reset()
        assert dumps_in(board) == [dump]
        board.console.dismiss()


def test_a_dump_that_is_being_printed_is_finished_before_a_reflash(sim, make_build):
    lines = printed(riscv_dump()).splitlines()
    script = OBEYS + "".join(f"print {line}\nsleep 30ms\n" for line in lines)
    build = make_build(script=script)
    with hil.Rig(sim().rig).claim() as board:
        board.flash(build, until="ready", settle=0)
        cursor = board.console.port.cursor()
        board.console.write("go\n")
        seen = b""
        while b"START ================" not in seen:
            seen += cursor.read(timeout=60)
        board.flash(build)
        assert b"CORE DUMP END" in seen + cursor.read(timeout=60)
        board.console.dismiss()


def restart_unasked(board):
    board.console.expect_exact("ready")
    board.console.write("go\n")
    board.console.expect_exact("ready")


def test_a_crash_that_only_the_flash_shows_fails_the_block(sim, make_build):
    build = make_build(script=OBEYS + store_dump(riscv_dump()) + "restart\n")
    with pytest.raises(hil.FirmwareError, match="worker"), hil.Rig(sim().rig).claim() as board:
        board.flash(build)
        restart_unasked(board)
    assert dumps_in(board) == [riscv_dump()]


@pytest.mark.parametrize("flashes", [True, False])
def test_an_old_dump_is_not_charged_to_this_run(sim, make_build, tmp_path, flashes):
    build = make_build(script=OBEYS + "restart\n")
    simulated = sim("--build", build)
    (tmp_path / "old").write_bytes(riscv_dump())
    old = tool(
        "hil-flash", "--port", simulated.port, "write-partition", "coredump", tmp_path / "old"
    )
    assert old.status == 0
    with hil.Rig(simulated.rig).claim() as board:
        if flashes:
            board.flash(build)
        restart_unasked(board)
        assert board.save() is None
    # With no flash, nothing tells how old it is: it is kept, and says so.
    notes = [event.text for event in events(board.evidence.path, "coredump")]
    assert ["may be from an earlier run" in note for note in notes] == [True] * (not flashes)


def test_a_late_boot_from_an_earlier_reset_does_not_prove_a_claims_cycle(sim, tmp_path):
    log = tmp_path / "boot.log"
    log.write_text(
        "ESP-ROM:esp32c3-api1-20210207\nrst:0x1 (POWERON),boot:0xc (SPI_FAST_FLASH_BOOT)\n"
    )
    board = sim("--play", log)  # It boots 100 ms after its port is opened.
    stuck = {"uri": "command:true", "off_time": "10ms"}
    rig = write(tmp_path / "hil.yaml", a=entry(board, rail=stuck))
    result = tool("hil-rig", "run", "--rig", rig, "--board", "a", "--", "true")
    assert result.status == 75 and "no power-on boot" in result.summary
