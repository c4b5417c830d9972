"""The tty back end on Linux's real USB serial drivers."""

import pytest

from support.probe import DTR, PROBE, RTS, marks

CHIPS = {"cp210x": 0x10C4, "ch340": 0x1A86, "ft232r": 0x0403, "acm": 0x303A}
# Fresh memory reads as 0x01 bytes, so a setting that was left unset shows.
DIRTY_HEAP = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.perturb=254"}
NOBODY = ("setpriv", "--reuid=65534", "--regid=65534")


def changes(values):
    return [value for value, last in zip(values, [None, *values], strict=False) if value != last]


def test_each_driver_carries_bytes_rates_and_lines(bench, guest):
    adapters = bench.plug_each(CHIPS, echo=True)
    for adapter, vid in zip(adapters, CHIPS.values(), strict=True):
        steps = (f"lines={RTS}", f"lines={DTR}", "lines=0", "baud=74880", "baud=921600")
        result = guest.run(PROBE, adapter.uri, *steps, "echo=4096", env=DIRTY_HEAP)
        assert result.status == 0, result
        assert (result.data["has_lines"], result.data["vid"]) == (True, vid)
        assert changes(adapter.history("baud"))[-3:] == pytest.approx([115200, 74880, 921600], 0.02)
        # From RTS alone to DTR alone is one step: a slow host cannot let the chip boot in between.
        assert changes(adapter.history("lines"))[-3:] == [RTS, DTR, 0]


def test_attaching_never_shows_rts_alone_and_records_the_pulse(bench, guest):
    for adapter in bench.plug_each(CHIPS):
        result = guest.run(PROBE, adapter.uri)
        assert changes(adapter.history("lines"))[-2:] == [DTR | RTS, 0]
        assert set(adapter.history("lines")) == {DTR | RTS, 0}
        assert result.data["marks"] == [["note", 0, "opening the port pulsed DTR and RTS"]]
    assert marks(guest.run(PROBE, f"{adapter.uri}?open_resets")) == ["reset"]


def test_idle_lines_hold_while_open_and_after_closing(bench, guest):
    adapter = bench.plug("cp210x", "1-1.1")
    assert guest.run(PROBE, adapter.uri, f"idle={DTR}").status == 0
    assert adapter["lines"] == DTR
    job = guest.start(PROBE, adapter.uri, f"lines={RTS}", "write=?", "expect=never")
    assert adapter.receive(1) == b"?"
    job.stop(9)
    assert adapter["lines"] == 0, "a killed job left the board in reset"


def test_firmware_that_serves_usb_itself_never_sees_rts_fall(bench, guest):
    adapter = bench.plug("acm", "1-1.1", pid=0x0002)
    for _ in range(2):
        assert guest.run(PROBE, adapter.uri).data["marks"] == []
    assert changes(adapter.history("lines")) == [0, DTR | RTS]


def test_a_rate_that_the_adapter_cannot_do_is_refused_and_the_old_one_stays(bench, guest):
    adapter = bench.plug("cp210x", "1-1.1")
    result = guest.run(PROBE, adapter.uri, "rate=6000000")
    assert result.status == 75
    assert "cannot do 6000000 baud: it set 2000000" in result.summary
    result = guest.run(PROBE, adapter.uri, "try-baud=6000000")
    assert "cannot do 6000000 baud" in result.stdout
    assert result.data["baud"] == 115200 == pytest.approx(adapter["baud"], 0.01)


def test_modes_left_by_another_program_do_not_change_the_bytes(bench, guest):
    adapter = bench.plug("ft232r", "1-1.1", echo=True)
    node = bench.tty(adapter)
    guest.sh(f"stty -F {node} sane crtscts ixon ixoff istrip iuclc parmrk cs7 parenb")
    assert guest.run(PROBE, node, "parity=2", "stop=2", "echo=1024").status == 0
    mode = guest.sh(f"stty -aF {node}").split()
    assert {"-crtscts", "cs8", "parenb", "parodd", "cstopb", "115200"} <= set(mode)


def test_a_held_tty_is_busy_by_name_before_any_line_moves(bench, guest):
    adapter = bench.plug("cp210x", "1-1.1")
    node = bench.tty(adapter)
    holders = {
        "port-probe": (PROBE, node, "expect=never"),
        "sleep": ("sh", "-c", f"exec 9>{node}; flock 9; echo opened; exec sleep 600"),
        "cat": ("sh", "-c", f"exec <{node}; stty min 1; echo opened; exec cat"),  # takes no lock
    }
    for name, command in holders.items():
        holder = guest.start(*command)
        holder.expect("opened")
        guest.sh(f"until grep -qx {name} /proc/{holder.pid}/comm; do :; done")
        before = adapter.history("lines")
        result = guest.run(PROBE, adapter.uri)
        assert (result.status, result.json["code"]) == (75, "busy"), result
        assert f"held by {name} (pid {holder.pid})" in result.summary
        assert adapter.history("lines") == before
        holder.stop(9)
    assert guest.run(PROBE, adapter.uri).status == 0


def test_a_node_under_another_name_works_and_shares_the_lock(bench, guest):
    """As `docker run --device /dev/ttyUSB0:/dev/board` makes it."""
    adapter = bench.plug("cp210x", "1-1.1", echo=True)
    guest.sh(f"cp -a {bench.tty(adapter)} /dev/board")
    job = guest.start(
        PROBE,
        "/dev/board",
        "baud=460800",
        "lines=1",
        "echo=1024",
        "write=!",
        "expect=!",
        "expect=never",
    )
    job.expect("saw !")
    guest.sh("rm /dev/board")
    assert (adapter["baud"], adapter["lines"]) == (pytest.approx(460800, 0.01), DTR)
    assert f"pid {job.pid}" in guest.run(PROBE, adapter.uri).summary


def test_a_tty_without_modem_lines_still_carries_bytes(bench, guest):
    adapter = bench.plug("acm", "1-1.1", echo=True, refuse=0x22)
    result = guest.run(PROBE, adapter.uri, "echo=1024", "baud=9600", "lines=1")
    assert (result.data["has_lines"], adapter["baud"]) == (False, 9600)
    assert "no DTR or RTS" in result.summary


def test_bytes_that_the_adapter_lost_are_marked(bench, guest):
    adapter = bench.plug("ft232r", "1-1.1", overruns=True)
    job = guest.start(PROBE, adapter.uri, "expect=after")
    job.expect("opened")
    adapter.send(b"after")
    labels = [label for kind, _, label in job.wait().data["marks"] if kind == "lost"]
    assert labels[0].startswith("receiver overrun: ")


def test_closing_does_not_wait_for_a_board_that_takes_nothing(bench, guest):
    adapters = bench.plug_each(("acm", "cp210x"), deaf=True)
    for job in [guest.start(PROBE, adapter.uri, "write=hello") for adapter in adapters]:
        job.expect("done")
        guest.wait_for(lambda job=job: not job.running, "less than the kernel's 30 s", 25)
        assert job.wait().status == 0


def test_a_permission_error_names_the_group_or_the_rule(bench, guest):
    adapter = bench.plug("ch340", "1-1.1")
    guest.sh(f"cp {PROBE} /run/probe")
    command = ("/run/probe", f"{adapter.uri}?timeout=0")
    result = guest.run(*NOBODY, "--clear-groups", *command)
    assert (result.status, result.json["code"]) == (75, "permission")
    assert "usermod -aG dialout nobody" in result.summary
    assert guest.run(*NOBODY, "--groups=dialout", *command).status == 0
    guest.sh(f"chown root:root {bench.tty(adapter)}")
    assert "60-libhil.rules" in guest.run(*NOBODY, "--groups=dialout", *command).summary


def test_our_rules_open_a_rigs_controls_to_the_group(bench, guest):
    adapter = bench.plug("ft232r", "1-1.1")
    files = guest.sh(
        """stat -c '%G %A' /sys/bus/usb/devices/1-1.1:1.0/ttyUSB*/latency_timer /dev/gpiochip* \
            /sys/bus/usb/devices/1-1:1.0/1-1-port1/disable \
            $(udevadm info -rq name /sys/bus/usb/devices/1-1 /sys/bus/usb/devices/1-1.1)"""
    )
    assert [(row.split()[0], row.split()[1][4:6]) for row in files.splitlines()] == [
        ("dialout", "rw")
    ] * 5
    assert "ID_MM_DEVICE_IGNORE=1" in guest.sh(f"udevadm info {bench.tty(adapter)}")


def test_ser2net_on_a_real_tty_passes_rates_and_lines(bench, guest, tmp_path):
    adapter = bench.plug("cp210x", "1-1.1", echo=True)
    (tmp_path / "ser2net.yaml").write_text(
        "connection: &board\n  accepter: telnet(rfc2217),tcp,127.0.0.1,2217\n"
        f"  connector: serialdev,{bench.tty(adapter)},9600n81,local\n"
    )
    guest.start("ser2net", "-n", "-u", "-c", tmp_path / "ser2net.yaml")
    guest.sh("until grep -q ':08A9 00000000:0000 0A' /proc/net/tcp; do sleep 0.1; done")
    steps = ("baud=460800", f"lines={DTR}", "echo=1024", "write=!", "expect=!", "expect=never")
    guest.start(PROBE, "rfc2217://127.0.0.1:2217?timeout=60", *steps).expect("saw !")
    assert (adapter["baud"], adapter["lines"]) == (pytest.approx(460800, 0.01), DTR)
    assert RTS not in adapter.history("lines")
