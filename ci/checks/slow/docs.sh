#!/usr/bin/env bash
# The API reference builds, and has the members that classes take from private bases.
set -euo pipefail
source "$(dirname "$0")/../../env.sh"
"$root/ci/docs.sh"
grep -q 'id="Board.release"' "$build/docs/python/hil.html"
