"""The language that stands in for firmware."""

import re
import shutil
import socket

import pytest

from support.tools import run

STARTED = r"Calling app_main\(\)\r\n"


def output(app, script, *options, **settings):
    _, link = app(script + "\nprint END", *options, **settings)
    link.until(STARTED)
    return link.until("END\r\n").removesuffix("END\r\n")


def test_text_has_variables_and_escapes(app):
    script = r"""
        set name "  two  "
        write [$name]${chip}x \$5 $ $unset.
        print \t\x41\xff\e\\ $project $version. $slot
        log W wifi lost $chip
    """
    text, log = output(app, script).split("\r\n")[:2]
    assert text == "[  two  ]esp32c3x $5 $ .\tA\xff\x1b\\ hello_world 1.0.0. factory"
    assert re.fullmatch(r"W \(\d+\) wifi: lost esp32c3", log)


def test_loops_calls_and_comparisons(app):
    script = """
        set delay 1
        again:
        call show
        multiply delay 3
        if $delay < 100 goto again
        if 10 > 9 if "a b" contains " b" write numeric
        if 1 == 2 if 1 == 1 write wrong
        if $unset == "" write ,empty
        goto done
        show:
        write $delay,
        return
        done:
    """
    assert output(app, script) == "1,3,9,27,81,numeric,empty"


def test_read_takes_every_line_ending_and_times_out(app):
    _, link = app(
        "again:\nread line\nprint <$line>\nif $line != end goto again\nread x 1ms\nprint $result"
    )
    link.until(STARTED)
    link.send(b"a\rb\r\n\nc\nend\r\n")
    assert link.until("timeout").split() == ["<a>", "<b>", "<>", "<c>", "<end>", "timeout"]


def test_the_same_seed_gives_the_same_random_numbers(app):
    script = "random a 1000000\nrandom b 1000000\nprint $a $b"
    first, again, other = (output(app, script, "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other


def test_each_kind_of_memory_lasts_as_long_as_on_a_chip(app):
    board, link = app("""
        add ram 1
        add rtc.n 1
        add nvs.n 1
        print <$ram $rtc.n $nvs.n $reset>
        read what
        if $what == restart restart
        if $what == sleep deep-sleep 1ms
        if $what == crash panic
        watchdog 1ms
        hang
    """)
    report = r"<.*>"
    assert link.until(report).endswith("<1 1 1 poweron>")
    assert link.ask("restart", report).endswith("<1 2 2 software>")
    assert "rst:0x5 (DSLEEP)" in link.ask("sleep", "<1 3 3 deepsleep>")
    assert link.ask("crash", report).endswith("<1 4 4 panic>")
    assert "rst:0x10 (RTCWDT_RTC_RST)" in link.ask("hang", "<1 5 5 watchdog>")
    board.control("OUTP OFF;OUTP ON")
    assert link.until(report).endswith("<1 1 6 poweron>")


@pytest.mark.parametrize("chip", ["esp32", "esp32c3"])
def test_each_crash_is_reported_in_esp_idfs_words(chip, app):
    _, link = app("print ready\nread kind\npanic $kind\nprint alive\nrestart", chip=chip)
    link.until("ready")
    for kind, words in {
        "panic": r"Guru Meditation Error: Core  0 panic'ed \(Store",
        "abort": r"abort\(\) was called at PC 0x\w{8} on core 0",
        "assert": r"assert failed: app_main",
        "stack_overflow": r"\*\*\*ERROR\*\*\* A stack overflow in task main",
        "heap_corruption": r"CORRUPT HEAP: ",
        "int_wdt": r"Interrupt wdt timeout on CPU0",
        "task_wdt": r"Task watchdog got triggered",
        "wdt_reset": r"rst:0x7 \(TG0WDT",
    }.items():
        report = link.ask(kind, "ready")
        assert re.search(words, report), report
        assert ("alive" in report) == (kind == "task_wdt")


@pytest.mark.skipif(not shutil.which("addr2line"), reason="no addr2line")
def test_a_crash_decodes_to_the_line_of_the_script(sim, make_build, wire):
    build = make_build(script="# comment\r\nprint hello\r\n\r\npanic")
    link = wire(sim("--build", build))
    link.reset()
    address = link.until(r"MEPC +: 0x\w{8}")[-10:]
    decoded = run("addr2line", "-fe", build / "hello_world.elf", address)
    assert decoded.stdout.split() == ["app_main", "app.script:4"]


def test_a_mistake_that_shows_only_at_run_time_crashes_the_app(app):
    _, link = app("set t soon\nsleep $t")
    assert "script line 2: sleep: 'soon' is not a time" in link.until(r"abort\(\) was called")


def test_a_script_that_never_waits_can_still_be_reset(app):
    board, link = app("print ready\nspin:\ngoto spin")
    link.until("ready")
    link.reset(download=True)
    assert link.sync()
    assert board.control("SIM:STATE?") == "download"


def test_store_writes_a_partition(app):
    board, link = app("store coredump \\x00\\x01dump\nprint stored")
    link.until("stored")
    assert board.flash.read_bytes()[0x120000:].startswith(b"\x00\x01dump\xff")


def test_the_app_talks_tcp_and_notices_a_close(app):
    _, link = app("""
        again:
        read address
        connect $address
        print <$result>
        if $result != ok goto again
        send ping\\n
        receive line
        receive more
        print <$line $result>
        goto again
    """)
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for peer, result in ((closed, "<refused>"), (server, "<ok>")):
            assert link.ask(f"127.0.0.1:{peer.getsockname()[1]}", "<.*>").endswith(result)
        with server.accept()[0] as connection:
            assert connection.recv(5) == b"ping\n"
            connection.sendall(b"pong\r\n")
    assert link.until("<.*>").endswith("<pong closed>")
    assert link.ask("no-port", "<.*>").endswith("<not 127.0.0.1:PORT>")


def test_a_script_with_a_byte_order_mark_crlf_and_capitals_runs_the_same(app):
    assert output(app, "\ufeffPRINT a\r\n\r\n\tIf 1 == 1 Print b \r") == "a\r\nb\r\n"
