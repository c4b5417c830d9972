import shutil
from pathlib import Path

import hil
from support.tools import run


def test_32_processes_share_4_boards_through_10000_claims_and_random_kills(
    sim, tmp_path, state_dir
):
    boards = [sim() for _ in range(4)]
    rig = tmp_path / "hil.yaml"
    rig.write_text(
        "version: 1\nboards:\n"
        + "".join(f"  b{i}: {{chip: esp32c3, port: '{b.port}'}}\n" for i, b in enumerate(boards))
    )
    build = Path(shutil.which("hil-rig")).resolve().parents[2]

    result = run(build / "tests/rig/contend", rig, 10000, timeout=600)

    seen = result.json
    assert seen["claims"] >= 10000, result
    assert seen["kills"] >= 200 and seen["takeovers"] >= 20, seen
    assert (seen["overlaps"], seen["failures"]) == (0, 0), result
    # While one waits for a board, each of the 31 others gets it at most once.
    assert 0 < seen["longest_wait"] <= 31
    assert seen["least_served"] >= 10000 / 32 / 4
    assert sum(board.counters()["connections"] for board in boards) >= 25
    with hil.Rig(rig).claim_all("b0", "b1", "b2", "b3") as lease:
        assert len(lease) == 4
    assert not [path for path in state_dir.iterdir() if not path.name.startswith("board-")]
