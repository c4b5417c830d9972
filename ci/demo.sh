#!/usr/bin/env bash
# The main job on a simulated board, then a crashing firmware and a broken rig.
set -euo pipefail
source "$(dirname "$0")/env.sh"
"$root/ci/build.sh"

work=$build/demo
rm -rf "$work"
mkdir -p "$work/state"
export HIL_STATE_DIR=$work/state HIL_EVIDENCE_DIR=$work/runs

field() { python -c 'import json, sys; print(json.load(sys.stdin)["data"][sys.argv[1]])' "$1"; }

# job TITLE STATUS BUILD [SIM_OPTION...]: runs the main job on a new board, and expects STATUS.
job() {
    local title=$1 expected=$2 firmware=$3 ready status=0
    shift 3
    printf '\n== %s\n' "$title"
    coproc hil-sim --chip "$chip" --flash "$(mktemp -p "$work")" --flash-size 16MB \
        --max-seconds 600 "$@"
    local board=$COPROC_PID
    read -r -t 30 ready <&"${COPROC[0]}"
    local port
    port=$(field port <<<"$ready")
    echo "\$ hil-flash --port $port ${firmware#"$PWD"/} --until 'Hello world!' --timeout 10s"
    hil-flash --port "$port" "$firmware" --until 'Hello world!' --timeout 10s || status=$?
    kill "$board"
    wait "$board" || true
    echo "exit status $status"
    ((status == expected))
}

chip=esp32c3
if (($#)); then
    good=$1
    chip=$(python -c '
import sys, hil
try:
    print(hil.formats.Plan(sys.argv[1]).chip)
except hil.Error as error:
    print(error, file=sys.stderr)
    sys.exit(error.exit_status)' "$good")
    echo "The simulator checks your images as the chip would, but runs a script in their place."
else
    good=$work/hello_world
    hil-sim make-build "$good" --chip "$chip" >/dev/null
fi
printf 'print Hello world!\npanic\n' >"$work/crash.script"
hil-sim make-build "$work/crashing" --chip "$chip" --script "$work/crash.script" >/dev/null

job "Sound firmware passes" 0 "$good"
job "Firmware that greets and then crashes fails: exit 1, never retried" 1 "$work/crashing"
job "A stuck boot pin is the rig's fault: exit 75, safe to retry" 75 "$good" --fault stuck-boot-pin
