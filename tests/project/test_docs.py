"""The docs' links lead somewhere, their code is well formed, and the README's examples run."""

import ast
import re
import shutil
import sys

import pytest

import hil
from support.boards import make_build
from support.tools import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_leads_somewhere():
    links = [
        (p, link) for p in PAGES for link in re.findall(r"\]\((?!http)([\w./#-]+)\)", p.read_text())
    ]
    assert len(links) > 100
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    assert [p.name for p in PAGES[1:] if f"(docs/{p.name})" not in PAGES[0].read_text()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_are_well_formed_and_name_only_what_exists(page):
    for code in blocks(page, "python"):
        nodes = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Attribute)]
        used = {node.attr for node in nodes if getattr(node.value, "id", None) == "hil"}
        assert [name for name in used if not hasattr(hil, name)] == []
    headers = "".join(path.read_text() for path in (ROOT / "include").rglob("*.h"))
    for code in blocks(page, "c"):
        assert [name for name in re.findall(r"\bhil_\w+\(", code) if name not in headers] == []


def test_the_readmes_examples_run(sim, tmp_path):
    board = sim()
    shutil.copy(board.rig, tmp_path / "hil.yaml")
    make_build(tmp_path / "build", script="print Hello world!\nprint heap=4242\n")
    (command,) = (code for code in blocks(PAGES[0], "sh") if code.startswith("hil-flash"))
    result = run("bash", "-ec", command.replace("/dev/ttyUSB0", board.port), cwd=tmp_path)
    assert result.status == 0, result
    (program,) = blocks(PAGES[0], "python")
    result = run(sys.executable, "-c", program, cwd=tmp_path)
    assert (result.status, result.stdout) == (0, "4242\n"), result
