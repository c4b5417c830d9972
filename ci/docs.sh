#!/usr/bin/env bash
# Writes the API reference, from the headers and the docstrings, to build/docs/c and build/docs/python.
set -euo pipefail
source "$(dirname "$0")/env.sh"
"$root/ci/install.sh" core optional/docs
"$root/ci/build.sh"
cd "$root"

mkdir -p "$build/docs"
doxygen - <<TEXT
PROJECT_NAME = libhil
INPUT = include/hil
RECURSIVE = YES
STRIP_FROM_PATH = include
OPTIMIZE_OUTPUT_FOR_C = YES
TYPEDEF_HIDES_STRUCT = YES
JAVADOC_AUTOBRIEF = YES
EXTRACT_ALL = YES
MACRO_EXPANSION = YES
PREDEFINED = HIL_PRINTF(a,b)=
OUTPUT_DIRECTORY = $build/docs
HTML_OUTPUT = c
GENERATE_LATEX = NO
HAVE_DOT = NO
QUIET = YES
WARN_AS_ERROR = FAIL_ON_WARNINGS
TEXT
# The plugin's fixtures are in docs/pytest.md, and labgrid has an environment of its own.
# `hil` itself brings faults, modbus and net.
mapfile -t modules < <(cd bindings/python && find hil -mindepth 1 -maxdepth 1 -name '[a-z]*' |
    sed 's|\.py$||; s|/|.|' | grep -vE 'labgrid|pytest_plugin|py\.typed|faults|modbus|net' | sort)
rm -rf "$build/docs/python"
PYTHONWARNINGS='ignore:Cannot determine where' pdoc --template-directory ci/pdoc \
    --output-directory "$build/docs/python" hil "${modules[@]}"
echo "see $build/docs/c/files.html and $build/docs/python/index.html"
