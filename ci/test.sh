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

failed=$build/failed.txt
: >"$failed"
step() {
    local name=$1 started=$SECONDS
    shift
    echo "== $name"
    "$@" || echo "$name" >>"$failed"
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

compiling_checks() {
    step "cmocka, plain" cmocka plain
    step "cmocka, asan" cmocka asan
    step "cmocka, tsan" cmocka tsan
    for check in "${checks[@]}"; do
        step "$(basename "$check" .sh)" "$check"
    done
    step lint ci/lint.sh
}

ci/build.sh || exit
export HIL_BUILT=plain
# pytest mostly waits for boards, so the checks that keep the processors busy run beside it.
compiling_checks >"$build/checks.log" 2>&1 &
checking=$!
step pytest pytest -q "${selection[@]}" -n "$(($(nproc) * 2))" --junitxml "$junit/pytest.xml" \
    --durations 10
wait $checking || echo "the checks ended early" >>"$failed"
cat "$build/checks.log"

if [[ -s $failed ]]; then
    sed 's/^/FAILED: /' "$failed"
    exit 1
fi
echo "All checks passed."
