#!/usr/bin/env bash
# Fails if a program built against the recorded ABI could break. Additions pass.
# With --accept it records today's ABI instead: do that at a release.
set -euo pipefail
source "$(dirname "$0")/../env.sh"
cd "$root"

recorded=ci/abi/$(uname -m).xml
describe() {
    abidw --headers-dir include/hil --drop-private-types --exported-interfaces-only \
        --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --no-parameter-names \
        --type-id-style hash "$build/plain/libhil/libhil.so"
}

if [[ ${1:-} == --accept ]]; then
    describe >"$recorded"
elif [[ -e $recorded ]]; then
    describe >"$build/abi.xml"
    abidiff --no-added-syms --suppressions ci/abi/allowed.ini "$recorded" "$build/abi.xml"
else
    echo "skipped: no ABI is recorded for $(uname -m)"
fi
