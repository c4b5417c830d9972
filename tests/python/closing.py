"""Closes, drops and uses a board's objects in seeded orders. Run it where a crash does no harm."""

import contextlib
import gc
import random
import sys
import threading

import hil
import hil.modbus


def make(rig_file, build, bus_port, server):
    """Objects that depend on each other, each with a call that reaches into C."""
    rig = hil.Rig(rig_file)
    board = rig.claim("sim", prepare=False, wait=60)
    console, rail, plan = board.console, board.power, hil.Plan(build)
    bus, proxy = hil.modbus.Bus(bus_port, wait=60), hil.net.Proxy(server)
    return [
        (rig, hil.Rig.status),
        (board, lambda it: it.environment),
        (console, lambda it: it.expect("never", timeout=0.002)),
        (console.port, lambda it: it.marks),
        (console.port.cursor(0), lambda it: it.read(timeout=0.002)),
        (hil.Unity(console), lambda it: it.collect(timeout=0.002)),
        (hil.Flasher(console.port), lambda it: it._report()),
        (rail, lambda it: it.info),
        (board.evidence, lambda it: it.add("note", "text")),
        (board.evidence.series("amps"), lambda it: it.add(1)),
        (board.evidence.step("step"), lambda it: it.end()),
        (plan, hil.Plan.regions),
        (plan.table, list),
        (hil.FlashJob(plan), lambda it: it.plan.images),
        (bus, lambda it: it.status()),
        (bus.add_device(1), lambda it: it.holding[0]),
        (bus.fault("crc"), lambda it: it.fired),
        (bus.cursor(), lambda it: it.wait(0.002)),
        (proxy, lambda it: it.events()),
        (proxy.fault("refuse"), lambda it: it.strikes),
    ]


def use(parts):
    for thing, call in parts:
        with contextlib.suppress(hil.Error):
            call(thing)


def shuffle(seed, *places):
    dice, parts = random.Random(seed), make(*places)
    dice.shuffle(parts)
    meanwhile = threading.Thread(target=use, args=([parts.pop() for _ in range(4)],))
    meanwhile.start()
    while parts:
        thing, _ = parts.pop()
        if dice.random() < 0.5:
            getattr(thing, "close", getattr(thing, "release", int))()
        elif dice.random() < 0.5:
            thing.cycle = thing  # only the collector can free it now
        del thing
        gc.collect()
        use(dice.sample(parts, min(len(parts), 4)))
    meanwhile.join()
    gc.collect()


if __name__ == "__main__":
    rounds, places = int(sys.argv[1]), sys.argv[2:]
    gc.freeze()
    for seed in range(rounds):
        shuffle(seed, *places)
    left_for_the_exit = make(*places)
