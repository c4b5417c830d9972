"""The bash completion that is made from each tool's --help."""

import pytest

from support.tools import ROOT, run

FILES, NOTHING = [], ["+o", "default"]


def complete(line):
    """What is offered at the end of `line`. Bash offers files in place of an empty list."""
    words = line.split(" ")
    script = f"""source "$0"; compopt() {{ echo "$@"; }}
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _{words[0].replace("-", "_")}; echo "${{COMPREPLY[*]}}" """
    result = run("bash", "-ec", script, ROOT / f"build/plain/tools/{words[0]}.bash", *words)
    assert (result.status, result.stderr) == (0, ""), result
    return result.stdout.split()


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("hil-console --unt", ["--until"]),
        ("hil-console coredump --core ", FILES),
        ("hil-flash --port x verif", ["verify-flash"]),
        ("hil-flash write-flash 0x8000 p", FILES),
        ("hil-flash write-flash --erase", ["--erase-all"]),
        ("hil-flash -p ", FILES),
        ("hil-flash -b ", NOTHING),
        ("hil-modbus mon", ["monitor"]),
        ("hil-net b", ["backoff"]),
        ("hil-power o", ["off", "on"]),
        ("hil-rig run -- pytest --", FILES),
        ("hil-sim --h", ["--help"]),
        ("hil-sim m", ["make-build"]),
    ],
)
def test_it_offers_what_can_come_next(line, offered):
    assert complete(line) == offered
