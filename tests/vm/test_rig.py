"""Rig files and leases on real drivers."""

import json


def test_init_names_twins_and_a_lease_covers_every_name_of_a_real_tty(bench, guest, tmp_path):
    first, second = bench.plug_each(["ch340", "ch340"])
    rig = tmp_path / "hil.yaml"
    boards = {
        board["port"]: board for board in guest.run("hil-rig", "init", rig, "--json").data["boards"]
    }
    assert set(boards) == {first.uri, second.uri}
    script = f"""echo $ESPPORT; unset HIL_LEASE
        for tty in {bench.tty(first)} {bench.tty(second)}; do
            hil-rig run --port $tty -- true; echo $?
        done
        stat -c %a /run/lock/hil"""
    name = boards[first.uri]["name"]
    result = guest.run("hil-rig", "run", "--rig", rig, "--board", name, "--", "sh", "-c", script)
    assert result.stdout.split() == [bench.tty(first), "75", "0", "777"], result


def test_evidence_says_which_adapter_it_was(bench, guest):
    adapter = bench.plug("ft232r", "1-1.2", serial="A50285BI")
    for port in (adapter.uri, bench.tty(adapter)):
        result = guest.run("hil-console", "--json", "--port", port, "--until=x", "--timeout=1ms")
        journal = guest.run("cat", result.json["metadata"]["evidence"] + "/events.jsonl").stdout
        (capture,) = (json.loads(line) for line in journal.splitlines() if '"capture"' in line)
        found = capture["data"]["adapter"]
        assert (found["path"], found["id"], found["driver"]) == ("1-1.2", "0403:6001", "ftdi_sio")
        assert found["serial"] == "A50285BI" and found["latency_ms"]
