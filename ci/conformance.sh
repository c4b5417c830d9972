#!/usr/bin/env bash
# conformance.sh BUILD_DIR OPTION...: runs conformance/ on the board that hil-rig's OPTIONs name.
set -euo pipefail
source "$(dirname "$0")/env.sh"
if (($# < 2)); then
    echo "usage: ./dev.sh conformance BUILD_DIR --port PORT | --board NAME" >&2
    exit 2
fi
"$root/ci/build.sh"
HIL_BUILD=$(realpath "$1") exec hil-rig run "${@:2}" -- pytest -v "$root/conformance"
