#!/usr/bin/env bash
# Installs what is missing: the lists in ci/packages/ that are named (all by default) from apt, and
# ci/requirements.txt into build/venv. With no list named, labgrid goes into build/labgrid.
set -euo pipefail
source "$(dirname "$0")/env.sh"

lists=("$root"/ci/packages/*.txt)
if (($#)); then
    lists=()
    for name; do lists+=("$root/ci/packages/$name.txt"); done
fi
mapfile -t wanted < <(sed 's/#.*//' "${lists[@]}" | xargs -n1 | sort -u)

if command -v apt-get >/dev/null; then
    mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}") <(
        dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u
    ))
    if ((${#missing[@]})); then
        echo "installing ${missing[*]}" >&2
        apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
        ((EUID == 0)) || apt=(sudo "${apt[@]}")
        "${apt[@]}" update >&2
        "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
        mkdir -p "$build" && touch "$build/packages-installed"
    fi
elif [[ ! -e $build/venv ]]; then
    echo "There is no apt here. Install your system's equivalents of: ${wanted[*]}" >&2
fi

# environment NAME LIST: makes build/NAME hold the packages of ci/LIST.
environment() {
    local folder=$build/$1 list=$root/ci/$2
    cmp -s "$list" "$folder/requirements.txt" && return
    echo "installing ci/$2 into build/$1" >&2
    [[ -x $folder/bin/pip ]] || python3 -m venv "$folder"
    "$folder/bin/pip" install -q --no-compile -r "$list" >&2
    cp "$list" "$folder/requirements.txt"
}

environment venv requirements.txt
(($#)) || environment labgrid requirements-labgrid.txt
