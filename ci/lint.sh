#!/usr/bin/env bash
# Runs every linter on the given paths, or on everything, and fails if any of them does.
set -uo pipefail
source "$(dirname "$0")/env.sh"
cd "$root" || exit
"$root/ci/build.sh" || exit

status=0
sources 'c|h' "$@" | xargs -r clang-format --dry-run -Werror || status=1
sources 'pyi?' "$@" | xargs -r ruff check -q || status=1
sources 'pyi?' "$@" | xargs -r ruff format -q --diff || status=1
if [[ -n $(sources 'pyi?' "$@") ]]; then
    mypy --strict bindings/python/hil || status=1
fi
# Only what this build compiles can be analysed.
sources c "$@" | sed 's|^\./||' | grep -Fxf <(
    sed -n 's|.*"file": "\.\./\.\./\(.*\)".*|\1|p' "$build/plain/compile_commands.json"
) | xargs -r -n 4 -P "$(nproc)" clang-tidy -p "$build/plain" --quiet
((PIPESTATUS[3] == 0)) || status=1
exit $status
