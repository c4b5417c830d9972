#!/usr/bin/env bash
set -euo pipefail
source "$(dirname "$0")/env.sh"
cd "$root"
sources 'c|h' "$@" | xargs -r clang-format -i
sources 'pyi?' "$@" | xargs -r ruff check -q --fix-only
sources 'pyi?' "$@" | xargs -r ruff format -q
