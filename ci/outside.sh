# shellcheck shell=bash
# Sourced by the checks that use libhil as its users do: in an empty folder outside the checkout.
source "$(dirname "${BASH_SOURCE[0]}")/env.sh"

outside=$(mktemp -d)
board=
trap '[[ -z $board ]] || kill "$board"; rm -rf "$outside"' EXIT
cd "$outside" || exit
unset PYTHONPATH
export HIL_STATE_DIR=$outside/state

# main_job SIM CMD...: runs `CMD... PORT BUILD TEXT` on a blank board of the simulator SIM.
main_job() {
    local sim=$1 ready
    shift
    rm -f board.bin
    "$sim" make-build firmware >/dev/null
    coproc exec "$sim" --flash board.bin --instant --max-seconds 300
    board=$COPROC_PID
    read -r -t 30 ready <&"${COPROC[0]}"
    "$@" "$(grep -o 'rfc2217://[^"]*' <<<"$ready")" firmware 'Hello world!'
    kill "$board"
    wait "$board" || true
    board=
}

# with_tool FLASHER PORT BUILD TEXT
with_tool() { "$1" --port "$2" "$3" --until "$4"; }
