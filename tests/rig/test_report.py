"""hil-rig report: the verdict, the timeline and the page."""

import json
import re
import shutil
import struct
import time
from html.parser import HTMLParser

import pytest

import hil
from support.tools import run, tool

HOSTILE = "<script>alert(1)</script>\"'><img src=x onerror=alert(2)></style></pre><!-- &amp; {}"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data if self.tags and self.tags[-1][0] != "style" else ""

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


def test_the_verdict_comes_first_and_every_link_leads_somewhere(sim, make_build, tmp_path):
    build = make_build(script="print Hello world!\nread line\npanic\n")
    with pytest.raises(hil.FirmwareError), hil.Rig(sim().rig).claim("sim") as board:
        with board.evidence.step("boots", kind="test") as boots:
            board.flash(build, until="Hello", settle=0)
        with board.evidence.series("heap", "B") as heap:
            heap.add(3)
            board.evidence.marker("poke")
            heap.add(2)
        with board.evidence.step("survives", kind="test"):
            board.console.write("go\n")
            board.console.expect("never")
    result = tool("hil-rig", "report")
    assert (result.status, result.data["blame"], result.data["failed_steps"]) == (0, "firmware", 1)
    page = Page(board.evidence.path / "report.html")
    assert result.data["report"] == str(board.evidence.path / "report.html")
    assert [t for t in page.values("id") if t in ("why", "timeline", "crashes", "plots")] == [
        "why",
        "timeline",
        "crashes",
        "plots",
    ]
    assert page.text.strip().startswith("Firmware failed") and "app_main" in page.text
    assert boots.anchor in page.values("id") and not page.values("src")
    for link in page.values("href"):
        assert link[1:] in page.values("id") or (board.evidence.path / link).is_file()
    assert run("hil-rig", "report", "-o", tmp_path / "a.html").stdout == f"{tmp_path}/a.html\n"
    assert all(link.startswith("#") for link in Page(tmp_path / "a.html").values("href"))


def hostile_run(pty_pair):
    with hil.Evidence(HOSTILE) as evidence, hil.Console(pty_pair.path) as console:
        with console.expecting("abort"):
            pty_pair.write(
                HOSTILE.encode()
                + b"\xff\x00\n\x1b[0;31mabort() was called at PC 0x42000001 on core 0 <b>"
                + b"\x1b[0m\nRebooting...\nend\n"
            )
            console.expect("end")
        evidence.add("note", HOSTILE, board=HOSTILE, blame="rig", data={HOSTILE: HOSTILE})
        evidence.step(HOSTILE, board=HOSTILE).end("firmware", HOSTILE)
        with evidence.series(HOSTILE, HOSTILE, board=HOSTILE) as series:
            series.add(1)
            evidence.marker(HOSTILE)
            series.add(2)
        named = evidence.path / '"><script>x'
        named.touch()
        evidence.attach(named)
        evidence.finish("firmware", HOSTILE)
    return evidence.report()


def test_markup_from_a_board_or_a_test_stays_text(pty_pair):
    page = Page(hostile_run(pty_pair))
    assert not {"script", "img"} & {tag for tag, _ in page.tags}
    assert not [name for _, found in page.tags for name in found if name.startswith("on")]
    assert HOSTILE + r"\xff\x00" in page.text and page.text.count(HOSTILE) > 10


@pytest.mark.slow
def test_a_browser_too_takes_it_for_text(pty_pair, tmp_path):
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    options = ("--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom")
    dom = run("chromium", *options, f"--user-data-dir={tmp_path}", hostile_run(pty_pair).as_uri())
    (tmp_path / "dom.html").write_text(dom.stdout)
    page = Page(tmp_path / "dom.html")
    assert HOSTILE in page.text and not {"script", "img"} & {tag for tag, _ in page.tags}


def test_a_journal_cut_at_any_byte_is_read_and_is_no_pass(tmp_path):
    with hil.Evidence() as evidence, evidence.step("one"):
        evidence.add("note", "x", data={"t": 1, "by": 2, "kind": "verdict", "text": ""})
    journal = evidence.path / "events.jsonl"
    whole = journal.read_bytes()
    verdict_end = whole.index(b"\n", whole.rindex(b'"kind":"verdict"')) + 1
    for size in range(whole.index(b"\n") + 1, len(whole) + 1):
        journal.write_bytes(whole[:size])
        with hil.Report(evidence.path) as report:
            assert report.passed == (size >= verdict_end)
            assert report.damaged == (whole[size - 1 : size] != b"\n")
            assert len(report.timeline()) == whole[:size].count(b"\n")


def test_an_event_after_a_killed_childs_half_line_is_kept():
    with hil.Evidence() as evidence:
        with (evidence.path / "events.jsonl").open("a") as journal:
            journal.write('{"t":0.1,"by":7,"kind":"note","text":"cut sh')
        evidence.finish("rig", "the hub is gone")
    report = hil.Report()
    assert (report.blame, report.summary, report.damaged) == ("rig", "the hub is gone", 1)


def add_log(evidence, name, lines, times):
    """A capture as the format describes it, with one time for each line."""
    offset, index = 0, bytearray()
    for line, seconds in zip(lines, times, strict=True):
        index += struct.pack("<Qq", offset, round(seconds * 1e9))
        offset += len(line)
    (evidence.path / name).write_bytes(b"".join(lines))
    (evidence.path / f"{name}.times").write_bytes(index)
    event = {
        "t": 0.0,
        "by": 1,
        "kind": "capture",
        "board": name,
        "text": "",
        "data": {"file": name},
    }
    with (evidence.path / "events.jsonl").open("a") as journal:
        journal.write(json.dumps(event, separators=(",", ":")) + "\n")


def test_a_long_run_keeps_its_ends_and_what_led_to_each_failure():
    count, began = 200_000, time.monotonic()
    with hil.Evidence() as evidence:
        add_log(evidence, "a.log", [b"line %d of a\r\n" % i for i in range(count)], range(count))
        add_log(evidence, "b.log", [b"quiet\n"], [150_000.5])
        for index in range(20_000):
            blame = "firmware" if index == 10_000 else None
            evidence.add("modbus", f"frame {index}", time=began + index * 10 + 0.5, blame=blame)
            if index == 12_000:
                evidence.add("reset", "a rare event", time=began + index * 10)
    rows = hil.Report().timeline()
    texts = [row.text for row in rows]
    assert [row.t for row in rows] == sorted(row.t for row in rows) and len(rows) < 40_000
    assert {"line 0 of a", "line 199999 of a", "frame 0", "frame 19999"} < set(texts)
    assert {"quiet", "a rare event", "frame 9990"} < set(texts)
    at = texts.index("frame 10000")
    assert texts[at - 1 : at + 2 : 2] == ["line 100000 of a", "line 100001 of a"]
    assert all(re.fullmatch(r"line \d+ of a|quiet", row.text) for row in rows if row.kind == "line")
    left_out = [int(text.split()[0]) for text in texts if "Modbus events are only in" in text]
    assert sum(left_out) + sum(row.kind == "modbus" for row in rows) == 20_000
    assert sum("are only in a.log" in text for text in texts) == 2


def test_a_plot_keeps_a_lone_spike_and_lines_up_with_its_marker():
    with hil.Evidence() as evidence, evidence.series("current", "A") as series:
        times = [index * 1e-6 - 0.05 for index in range(200_001)]
        series.extend(
            reversed(times), (9.0 if t == times[50_000] else 1.0 for t in reversed(times))
        )
        series.align(0, evidence.marker("radio on"))
    page = Page(evidence.report())
    points = [tuple(map(float, point.split(","))) for point in page.values("points")[0].split()]
    (mark,) = (found["d"] for _, found in page.tags if found.get("class") == "mark")
    x, y = min(points, key=lambda point: point[1])
    assert len(points) < 2000 and y < max(y for _, y in points) - 100
    assert x == pytest.approx(70 + 900 / 4, abs=0.2) == float(mark[1:].split()[0])


@pytest.mark.parametrize("values", [[], [0], [5, 5, 5], [1e-300, 2e-300], [-1e300, 1e300]])
def test_any_series_can_be_plotted(values):
    with hil.Evidence() as evidence, evidence.series("odd") as series:
        series.extend([1.0] * len(values), values)
    page = Page(evidence.report())
    assert "odd" in page.text and not re.search("nan|inf", "".join(page.values("points")))


def test_a_run_from_elsewhere_cannot_pull_other_files_into_the_page(tmp_path):
    with hil.Evidence() as evidence:
        add_log(evidence, "../outside.log", [b"PRIVATE\n"], [0])
        add_log(evidence, "link.log", [b""], [0])
    (evidence.path / "link.log").unlink()
    (evidence.path / "link.log").symlink_to("../outside.log")
    text = Page(evidence.report()).text
    assert "PRIVATE" not in text and "link.log is missing" in text


def test_what_is_no_run_is_named_as_such(tmp_path):
    assert "has no run" in tool("hil-rig", "report").summary
    assert tool("hil-rig", "report", tmp_path / "missing").status == 2
    with hil.Evidence() as evidence:
        journal = evidence.path / "events.jsonl"
    assert "could replace evidence" in tool("hil-rig", "report", "-o", journal).summary
    journal.write_bytes(journal.read_bytes().replace(b"\n", b"\r\n"))
    assert (hil.Report().passed, hil.Report().damaged) == (True, 0)
    journal.write_text(journal.read_text().replace('"format":1', '"format":2'))
    assert "format 2" in tool("hil-rig", "report").summary
