"""Rules that hold across the tree."""

import re

import pytest

from support.tools import ROOT, run

LAYERS = [
    ["base"],
    ["usb", "format"],
    ["port"],
    ["stream"],
    ["esp", "console", "power", "modbus", "net"],
    ["board"],
    ["rig"],
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}
HEADERS = sorted((ROOT / "include/hil").rglob("*.h"))
LIBRARY = ROOT / "build/plain/libhil/libhil.so"


def layers_included(text):
    """<hil/hil.h> brings every layer, and a path through `..` can reach any."""
    paths = re.findall(r'^ *# *include *(?:<hil/|")([^">]+)', text, re.MULTILINE)
    if any(path == "hil.h" or ".." in path for path in paths):
        return set(RANK)
    return {re.split(r"[/.]", path.removeprefix("hil/"))[0] for path in paths} & RANK.keys()


@pytest.mark.parametrize(
    "header", ["<hil/hil.h>", "<hil/rig.h>", '"hil/rig.h"', '"rig/queue.h"', '"../rig/queue.h"']
)
def test_no_spelling_hides_an_include(header):
    assert "rig" in layers_included(f"#include {header}\n")


def test_a_layer_includes_only_layers_below_it():
    files = [(p, ROOT / "libhil") for p in (ROOT / "libhil").rglob("*.[ch]")]
    files += [(p, ROOT / "include/hil") for p in HEADERS if p.name != "hil.h"]
    wrong = []
    for path, top in files:
        own = path.relative_to(top).parts[0].removesuffix(".h")
        others = layers_included(path.read_text()) - {own}
        wrong += [(path, used) for used in others if RANK[used] >= RANK[own]]
    assert len(files) > 100
    assert wrong == []


def test_the_tools_and_the_binding_use_only_the_public_api():
    files = [p for top in ("tools", "bindings", "examples") for p in (ROOT / top).rglob("*.[chi]")]
    assert [p for p in files if "hili_" in p.read_text()] == []


def test_the_simulator_shares_no_code_with_the_library():
    files = list((ROOT / "tools/hil-sim").rglob("*.[ch]"))
    assert files
    assert [p for p in files if re.search(r'#include (<hil/|"common/)', p.read_text())] == []


@pytest.mark.parametrize("language", [("cc", "-xc", "-std=c11"), ("c++", "-xc++", "-std=c++11")])
def test_each_header_compiles_alone(language):
    strict = ["-pedantic", "-Wall", "-Wextra", "-Werror", "-fsyntax-only"]
    result = run(*language, *strict, "-I", ROOT / "include", *HEADERS)
    assert result.status == 0, result.stderr


def test_the_library_exports_just_what_its_headers_declare():
    listing = run("nm", "--dynamic", "--defined-only", LIBRARY).stdout
    exported = set(re.findall(r" [TDRB] (\w+)@@", listing))
    code = run("cc", "-E", "-P", "-I", ROOT / "include", ROOT / "include/hil/hil.h").stdout
    declared = set(re.findall(r"\b(hil_\w+)\((?!\*)", re.sub(r"typedef[^;{]*;", "", code)))
    assert exported == declared


def test_the_library_neither_prints_nor_exits_nor_has_mutable_globals():
    needed = set(re.findall(r" U (\w+)", run("nm", "--dynamic", LIBRARY).stdout))
    assert not needed & {"printf", "puts", "perror", "stdout", "stderr", "exit", "signal"}
    symbols = run("objdump", "--syms", LIBRARY.with_suffix(".a")).stdout
    assert re.findall(r" O \.(?:bss|data(?!\.rel\.ro))\S*\s+\w+ (\S+)", symbols) == []
