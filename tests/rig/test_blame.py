"""The matrix: each fault of the rig and of the firmware, through hil-flash on a simulated board."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from format.dumps import riscv_dump
from support.boards import Sim, make_build
from support.polling import wait_until
from support.rigs import SILENT, entry, events, silence, store_dump, write
from support.tools import tool

PASSES = "print self-test: pass\n"
WAITS = "print working\nhang\n"
# Only the first boot is sure to be counted: the one after a probe of the loader may be cut short.
ONCE_SILENT = "add nvs.boots 1\nif $nvs.boots > 1 goto fine\n" + SILENT + "fine:\n" + PASSES


@dataclass
class Case:
    blame: str
    script: str = PASSES
    fault: str | None = None  # that the simulator starts with
    before: str | None = None  # a command for it, ahead of the job
    during: str | None = None  # and one for when the app has printed "working"
    says: str = ""
    timeout: str = "60s"
    clean: bool = True  # False lets a standing fault reach the flasher, not the clean-up


def standing(fault, **more):
    return Case("rig", fault=fault, **more)


def meanwhile(blame, command, says="", timeout="60s"):
    return Case(blame, WAITS, during=command, says=says, timeout=timeout)


RIG = {
    "dead TX line": standing("no-answer"),
    "dead TX line, met by the flasher": standing("no-answer", clean=False),
    "dead RX line": standing("dead-rx"),
    "no reset line": standing("no-reset"),
    "boot pin stuck high": standing("stuck-boot-pin=high"),
    "boot pin stuck low": standing("stuck-boot-pin=low"),
    "port lost while connecting": standing("lose-port=100,times=0"),
    "port lost while writing": standing("lose-port-writing,times=0"),
    "worn-out flash": standing("ignore-writes"),
    "back-powered": standing("back-power"),
    "stuck relay": standing("stuck-rail"),
    "supply set too low": Case("rig", before="VOLT 2.0", says="2.00 V"),
    "supply sags under the app": meanwhile("rig", "VOLT 2.2", "2.20 V"),
    "supply goes off under the app": meanwhile("rig", "OUTP OFF", "rail is off", "3s"),
    "TX line fails under the app": meanwhile("rig", "SIM:FAULT no-answer", "its loader", "3s"),
    "RX line fails under the app": meanwhile("rig", "SIM:FAULT dead-rx", "its loader", "3s"),
}
# The flasher mends these for half a minute before it gives up.
STUBBORN = {
    "heavy noise": standing("noise=0.2", clean=False),
    "power cuts while writing": standing("power-cut=1000,times=0"),
}
AMBIGUOUS = {
    "port lost under the app": meanwhile("unknown", "SIM:FAULT lose-port", "dropped the port"),
    "a dip that has passed": meanwhile("unknown", "VOLT 2.2;VOLT 3.3", "brownout"),
    "a cut that has passed": meanwhile("unknown", "OUTP OFF;OUTP ON", "power-on", "3s"),
    "a line is missed on a bad link": Case(
        "unknown", WAITS, fault="bad-baud=921600", timeout="3s", says="garbled"
    ),
    "only the awaited line is garbled": Case(
        "unknown",
        "add nvs.boots 1\nif $nvs.boots == 1 print self-tect: pass\nif $nvs.boots == 1 hang\n"
        + PASSES,
        timeout="3s",
        says="second boot",
        clean=False,
    ),
    "a silence that has passed": Case(
        "unknown", ONCE_SILENT, timeout="3s", says="second boot", clean=False
    ),
    "the app draws more than the limit": Case("unknown", "current 1.4\nhang\n", says="brownout"),
}
KINDS = ("panic", "abort", "assert", "stack_overflow", "heap_corruption", "int_wdt", "task_wdt")
FIRMWARE = {
    **{kind: Case("firmware", f"panic {kind}\n", says=kind) for kind in (*KINDS, "wdt_reset")},
    "crash after the awaited line": Case("firmware", PASSES + "panic\n", says="panic"),
    "failed self-test": Case("firmware", "print self-test: fail\n", says="must not"),
    "hang": Case("firmware", WAITS, timeout="3s", says="timed out"),
    "silent": Case("firmware", SILENT, timeout="3s", says="known-good image boots"),
    "restart loop": Case("firmware", "restart\n", timeout="3s"),
    "wrong baud rate": Case("firmware", "baud 9600\n" + PASSES, timeout="3s"),
    "sleeps for good": Case("firmware", "deep-sleep 10m\n", timeout="3s"),
    "silent crash": Case(
        "firmware",
        "add rtc.boots 1\nif $rtc.boots > 1 goto fine\n"
        + store_dump(riscv_dump())
        + "restart\nfine:\n"
        + PASSES,
        says="worker",
    ),
}


def play(folder, case, known_good):
    build, log = make_build(folder / "build", script=case.script), folder / "console.log"
    if SILENT in case.script:
        silence(build)
    faults = ["--fault", case.fault] if case.fault else []
    with Sim(folder / "flash.bin", *faults) as board, ThreadPoolExecutor(1) as pool:
        rig = write(folder / "hil.yaml", a=entry(board, known_good=known_good))
        if case.before:
            board.control(case.before)
        # Retries stay on wherever one would be wrong.
        options = ["--retries", 0] * (case.blame == "rig") + ["--no-clean"] * (not case.clean)
        job = pool.submit(
            tool,
            *("hil-flash", "--rig", rig, "--board", "a", build, "--log", log, *options),
            *("--until", "self-test: pass", "--fail-on", "self-test: fail"),
            *("--timeout", case.timeout, "--connect-attempts", 1 if case.fault else 5),
            timeout=250,
        )
        if case.during:
            wait_until(lambda: job.done() or (log.exists() and b"working" in log.read_bytes()))
            board.control(case.during)
        return job.result(), board.counters()


def play_all(cases, tmp_path):
    """They spend their time waiting, so they all run at once."""
    known_good = make_build(tmp_path / "good", "--seed", 2)
    with ThreadPoolExecutor(len(cases)) as pool:
        runs = {
            name: pool.submit(play, tmp_path / str(number), case, known_good)
            for number, (name, case) in enumerate(cases.items())
        }
    found = {name: run.result() for name, run in runs.items()}
    wrong = {
        name: (result.blame, result.summary)
        for name, (result, _) in found.items()
        if result.blame != cases[name].blame or cases[name].says not in result.summary
    }
    assert wrong == {}
    return found


@pytest.mark.parametrize("cases", [RIG, pytest.param(STUBBORN, marks=pytest.mark.slow)])
def test_no_fault_of_the_rig_is_put_on_the_firmware(cases, tmp_path):
    assert {result.status for result, _ in play_all(cases, tmp_path).values()} == {75}


@pytest.mark.parametrize("cases", [FIRMWARE, AMBIGUOUS], ids=["firmware", "ambiguous"])
def test_what_is_not_the_rigs_fault_is_never_retried(cases, tmp_path):
    for name, (result, counters) in play_all(cases, tmp_path).items():
        run = result.json["metadata"]["evidence"]
        assert (result.status, result.json["metadata"]["retries"]) == (1, []), name
        assert events(run, "retry") == events(run, "offline") == [], name
        case = cases[name]
        assert counters["power_cycles"] == case.clean + ("OUTP" in (case.during or "")), name
