#!/usr/bin/env bash
# Runs the named scripts in bench/, or all of them.
set -euo pipefail
source "$(dirname "$0")/env.sh"
"$root/ci/build.sh"

names=("$@")
((${#names[@]})) || mapfile -t names < <(basename -s .py "$root"/bench/*.py | grep -vx common)
status=0
for name in "${names[@]}"; do
    echo "## $name"
    python "$root/bench/$name.py" || status=1
    echo
done
exit $status
