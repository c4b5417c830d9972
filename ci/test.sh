#!/usr/bin/env bash
# Runs every check, and fails if any of them does. JUnit files go to build/junit/.
set -uo pipefail
source "$(dirname "$0")/env.sh"
cd "$root" || exit
junit=$build/junit
rm -rf "$junit"
mkdir -p "$junit"

selection=(-m "not slow")
checks=(ci/checks/*.sh)
if [[ ${1:-} == --slow ]]; then
    selection=()
    checks+=(ci/checks/slow/*.sh)
fi

failed=()
step() {
    local name=$1 started=$SECONDS
    shift
    echo "== $name"
    "$@" || failed+=("$name")
    echo "== $name took $((SECONDS - started)) s"
}

cmocka() {
    ci/build.sh "$1" || return
    meson test -C "$build/$1" --no-rebuild --print-errorlogs --num-processes 4 --quiet
    local status=$?
    cp "$build/$1/meson-logs/testlog.junit.xml" "$junit/cmocka-$1.xml"
    grep -E '^(Ok|Fail|Skipped|Timeout):' "$build/$1/meson-logs/testlog.txt" | xargs
    return $status
}

ci/build.sh || exit
for variant in plain asan tsan; do
    step "cmocka, $variant" cmocka "$variant"
done
step pytest pytest -q "${selection[@]}" -n "$(($(nproc) * 2))" --junitxml "$junit/pytest.xml" --durations 10
for check in "${checks[@]}"; do
    step "$(basename "$check" .sh)" "$check"
done
step lint ci/lint.sh

if ((${#failed[@]})); then
    printf 'FAILED: %s\n' "${failed[@]}"
    exit 1
fi
echo "All checks passed."
