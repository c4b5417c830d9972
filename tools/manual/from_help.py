#!/usr/bin/env python3
"""Writes a tool's man page or bash completion from its --help, so that they cannot disagree.

usage: from_help.py man TOOL [RELATED_TOOL...]
       from_help.py bash TOOL
"""

import re
import subprocess
import sys
from pathlib import Path

FILE_VALUES = ("FILE", "DIR", "LOG", "OUT", "PORT")


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return r"\&" + text if text.startswith(".") else text


def rows(lines: list[str]) -> list[tuple[str, str]]:
    """The terms and descriptions of a two-column list."""
    found: list[tuple[str, str]] = []
    for line in lines:
        if line.startswith("    ") and found:
            found[-1] = (found[-1][0], f"{found[-1][1]} {line.strip()}".strip())
        else:
            term, _, description = line.strip().partition("  ")
            found.append((term, description.strip()))
    return found


def section(paragraph: str) -> list[str]:
    heading, *lines = paragraph.splitlines()
    if heading.startswith("Exit status:"):
        return [".SH EXIT STATUS", roff(" ".join(paragraph.split()[2:]))]
    if not lines or not all(line.startswith("  ") for line in lines):
        return [".PP", *map(roff, paragraph.splitlines())]
    title, _, remark = heading.partition(":")
    out = [f".SH {roff(title.upper())}", *([roff(remark.strip())] if remark else [])]
    if title.lower() == "examples":
        return [*out, ".nf", *(roff(line[2:]) for line in lines), ".fi"]
    for term, description in rows(lines):
        out += [".TP", rf"\fB{roff(term)}\fR", *([roff(description)] if description else [])]
    return out


def man(name: str, text: str, *related: str) -> str:
    usage, about, *rest = text.strip().split("\n\n")
    purpose = re.split(r"\.(?:\s|$)", " ".join(about.split()))[0]
    lines = [f'.TH {name.upper()} 1 "" libhil', ".SH NAME", rf"{roff(name)} \- {roff(purpose)}"]
    lines += [".SH SYNOPSIS", ".nf", *(roff(line[7:]) for line in usage.splitlines()), ".fi"]
    lines += [".SH DESCRIPTION", *map(roff, about.splitlines())]
    lines += [line for paragraph in rest for line in section(paragraph)]
    others = [rf"\fB{roff(other)}\fR(1)" for other in sorted(related) if other != name]
    return "\n".join([*lines, ".SH SEE ALSO", ".ad l", ".nh", ", ".join(others)])


def commands(name: str, text: str) -> set[str]:
    """Those of the list, where a row may have several, and those of the usage lines."""
    listed = re.search(r"^commands:\n((?:  .*\n)+)", text, re.MULTILINE | re.IGNORECASE)
    terms = [term for term, _ in rows(listed[1].splitlines())] if listed else []
    found = {word.split()[0] for term in terms for word in term.split(", ")}
    return found | set(re.findall(rf"^.{{7}}{name} ([a-z][\w-]*)", text, re.MULTILINE))


def bash(name: str, text: str) -> str:
    options = re.findall(r"^  (--[\w-]+)(?:, (-\w))?(?: (\S+))?", text, re.MULTILINE)
    valued = {word: value for *words, value in options if value for word in words if word}
    paths = " ".join(word for word, value in valued.items() if value in FILE_VALUES)
    function = "_" + name.replace("-", "_")
    # An empty answer makes bash offer files.
    return f"""{function}() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} last=${{COMP_WORDS[COMP_CWORD - 1]}} earlier
    local choices='{" ".join(sorted(commands(name, text)))}'
    COMPREPLY=()
    [[ ' {paths} ' != *" $last "* ]] || return 0
    if [[ ' {" ".join(valued)} ' == *" $last "* ]]; then
        compopt +o default
        return 0
    fi
    for earlier in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        [[ $earlier != -- ]] || return 0
        [[ " $choices " != *" $earlier "* ]] || choices=
    done
    [[ $word != -* ]] || choices='{" ".join(sorted({option for option, *_ in options}))}'
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}}
complete -o default -F {function} {name}"""


if __name__ == "__main__":
    kind, program, *related = sys.argv[1:]
    described = subprocess.check_output([program, "--help"], text=True, timeout=60)
    print({"man": man, "bash": bash}[kind](Path(program).name, described, *related))
