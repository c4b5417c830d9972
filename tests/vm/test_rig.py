"""Rig files and leases on real drivers."""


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
