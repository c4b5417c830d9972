#!/usr/bin/env bash
# fuzz.sh [SECONDS] [TARGET...]: runs libFuzzer on each target in turn, and fails if it finds
# anything. What it learns stays in build/fuzz/corpus/, for the next run.
set -euo pipefail
source "$(dirname "$0")/env.sh"

inputs=$root/tests/fuzz/inputs
seconds=120
if [[ ${1:-} =~ ^[1-9][0-9]*$ ]]; then
    seconds=$1
    shift
fi
mapfile -t known < <(ls "$inputs")
(($#)) || set -- "${known[@]}"
for target; do
    if [[ " ${known[*]} " != *" $target "* ]]; then
        echo "unknown target '$target'; use ${known[*]}" >&2
        exit 2
    fi
done

"$root/ci/install.sh" core optional/fuzz
out=$build/fuzz
mkdir -p "$out"
[[ -e $out/build.ninja ]] ||
    CC=clang meson setup "$out" "$root" -Dtests=enabled -Dauto_features=enabled -Dtools=false \
        -Db_sanitize=address,undefined -Db_lundef=false -Doptimization=1 \
        -Dc_args="-fsanitize=fuzzer-no-link -fno-sanitize-recover=all" >"$out/setup.log" ||
    { cat "$out/setup.log" >&2 && exit 1; }
ninja -C "$out" --quiet tests/fuzz/fuzzer >&2

status=0
TIMEFORMAT='%U %S'
for target; do
    corpus=$out/corpus/$target log=$out/$target.log
    mkdir -p "$corpus"
    verdict="nothing found"
    cpu=$({ time HIL_FUZZ_TARGET=$target "$out/tests/fuzz/fuzzer" "$corpus" "$inputs/$target" \
        -max_total_time="$seconds" -max_len=12000 -timeout=60 -malloc_limit_mb=512 \
        -print_final_stats=1 -artifact_prefix="$out/$target-" &>"$log"; } 2>&1) || {
        verdict="FAILED: see $log; once it is fixed, keep the input in ${inputs#"$root"/}/$target/"
        status=1
    }
    runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")
    echo "$target: $runs runs in $(awk '{print $1 + $2}' <<<"$cpu") s of CPU, $verdict"
done
exit $status
