"""Where runs go, how long they stay, and what Python can put in them."""

import hashlib
import os
import random
import statistics
import threading
import time

import pytest

import hil
from support.evidence import events, runs_in
from support.tools import run


def finished_run(size=0):
    with hil.Evidence("job") as evidence:
        if size:
            evidence.attach("blob.bin", bytes(size))
    return evidence.path


def sweep(runs):
    (runs / ".swept").unlink()
    return finished_run()


def test_by_default_runs_are_private_and_outside_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("HIL_EVIDENCE_DIR")
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    root = finished_run().parent
    assert root == tmp_path / ".local/state/libhil/runs" and root.stat().st_mode & 0o077 == 0
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    assert finished_run().parent == tmp_path / "state/libhil/runs"


def test_with_no_home_runs_go_to_a_temporary_folder_that_is_no_link(tmp_path, monkeypatch):
    for name in ("HIL_EVIDENCE_DIR", "XDG_STATE_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    root = finished_run().parent
    assert root == tmp_path / f"libhil-runs-{os.geteuid()}"
    root.symlink_to(root.rename(tmp_path / "elsewhere"))
    with pytest.raises(hil.RigError, match="HIL_EVIDENCE_DIR"):
        finished_run()


def test_old_runs_make_room_and_nothing_else_is_deleted(runs, tmp_path, monkeypatch):
    monkeypatch.setenv("HIL_EVIDENCE_KEEP", "1M")
    alive = hil.Evidence("alive")
    old, marked, renamed = (finished_run(100_000) for _ in range(3))
    (marked / "keep").touch()
    renamed = renamed.rename(runs / "bug-in-ota")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/data").touch()
    (old / "link").symlink_to(tmp_path / "mine")
    (old / "sub").mkdir()
    (old / "sub/file").touch()
    lookalike = runs / "20200101-000000-000000-photos"
    lookalike.mkdir()
    (lookalike / "events.jsonl").write_text('{"mine": true}\n')
    alive.attach("blob.bin", bytes(600_000))
    new = [finished_run(480_000) for _ in range(2)]
    last = sweep(runs)
    assert set(runs_in(runs)) == {alive.path, marked, renamed, lookalike, *new, last}
    assert (tmp_path / "mine/data").exists()
    alive.close()
    monkeypatch.setenv("HIL_EVIDENCE_KEEP", "all")
    sweep(runs)
    assert alive.path.exists()
    monkeypatch.setenv("HIL_EVIDENCE_KEEP", "10")
    with pytest.raises(hil.UsageError, match="such as 500M"):
        finished_run()


def test_the_count_is_bounded_but_for_runs_of_the_last_hour(runs):
    made = [finished_run() for _ in range(505)]
    for folder in made[:3]:
        os.utime(folder / "events.jsonl", (0, 0))
    last = sweep(runs)
    assert runs_in(runs) == [*made[3:], last]


def test_the_source_revision_is_what_git_says(tmp_path, monkeypatch):
    def git(*words):
        result = run("git", "-c", "user.name=a", "-c", "user.email=a@b", *words)
        assert result.status == 0, result
        return result.stdout.strip()

    def recorded():
        data = events(finished_run(), "start")[0]["data"]
        return data["revision"], data["branch"]

    monkeypatch.setenv("CI_COMMIT_SHA", "from-ci")
    monkeypatch.setenv("CI_COMMIT_REF_NAME", "ci-branch")
    (tmp_path / "repo/deep/er").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "repo/deep/er")
    git("init", "-qb", "fix/ota", tmp_path / "repo")
    assert recorded() == ("from-ci", "ci-branch")
    git("commit", "--allow-empty", "-m", "one")
    assert recorded() == (git("rev-parse", "HEAD"), "fix/ota")
    git("branch", "fix/ot")
    git("commit", "--allow-empty", "-m", "two")
    git("pack-refs", "--all")
    assert recorded() == (git("rev-parse", "HEAD"), "fix/ota")
    git("worktree", "add", tmp_path / "other", "fix/ot")
    monkeypatch.chdir(tmp_path / "other")
    assert recorded() == (git("rev-parse", "HEAD"), "fix/ot")
    git("checkout", "--detach", "fix/ota")
    assert recorded() == (git("rev-parse", "HEAD"), "ci-branch")


def test_writers_never_mix_their_events():
    def write(number):
        with hil.Evidence.join(evidence.path) as own:
            for index in range(200):
                own.add("note", str(number) * 6000, data={"index": index})

    with hil.Evidence() as evidence:
        threads = [threading.Thread(target=write, args=(number,)) for number in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    notes = events(evidence.path, "note")
    assert len(notes) == 800 and all(len(set(note["text"])) == 1 for note in notes)


def test_attachments_stay_in_the_run_and_replace_nothing(tmp_path):
    (tmp_path / "app.elf").write_bytes(b"elf")
    (tmp_path / "events.jsonl").write_bytes(b"mine" * 50_000)
    with hil.Evidence() as evidence:
        made = evidence.new_file("capture.sr")
        made.write_bytes(b"by another program")
        copies = [
            evidence.attach(tmp_path / "events.jsonl", elf=tmp_path / "app.elf", data={"hz": 5}),
            evidence.attach("../../ä b;$(x).txt", b"1"),
            evidence.attach("report.html", b"2"),
            evidence.attach(made),
        ]
        with pytest.raises(hil.UsageError, match="not a plain file"):
            evidence.attach(tmp_path)
    names = ["events-2.jsonl", "b-x.txt", "report-2.html", "capture.sr"]
    assert copies == [evidence.path / name for name in names]
    records = [event["data"] for event in events(evidence.path, "file")]
    assert [record["sha256"] for record in records] == [
        hashlib.sha256(copy.read_bytes()).hexdigest() for copy in copies
    ]
    assert records[0]["elf_sha256"] == hashlib.sha256(b"elf").hexdigest()
    assert (records[0]["size"], records[0]["details"]) == (200_000, {"hz": 5})


def test_a_trend_agrees_with_the_standard_library_on_a_slow_drift():
    dice, start = random.Random(1), time.monotonic() + 1e6
    times = [start + index * 10 for index in range(5000)]
    values = [1e9 - 0.002 * (t - start) + dice.gauss(0, 5) for t in times]
    with hil.Evidence() as evidence, evidence.series("heap", "B") as series:
        series.extend(times, values)
        with pytest.raises(hil.UsageError, match="finite"):
            series.add(float("nan"))
        trend = series.trend
    slope, offset = statistics.linear_regression(times, values)
    residual = sum(
        (value - slope * t - offset) ** 2 for t, value in zip(times, values, strict=True)
    )
    error = (residual / 4998 / statistics.pvariance(times) / 5000) ** 0.5
    assert (trend.count, trend.least, trend.most) == (5000, min(values), max(values))
    assert (trend.slope, trend.slope_error) == pytest.approx((slope, error), rel=1e-4)


@pytest.mark.parametrize(
    "arguments",
    [
        {"kind": "verdict"},
        {"kind": 'a"b'},
        {"kind": "note", "blame": "cable"},
        {"kind": "note", "data": {"x": float("nan")}},
        {"kind": "note", "data": {"x": "y" * (1 << 20)}},
    ],
)
def test_a_bad_event_is_refused_and_harms_nothing(arguments):
    with hil.Evidence() as evidence, pytest.raises(hil.UsageError):
        evidence.add(**arguments)
    assert hil.Report().passed and len(events(evidence.path)) == 4
