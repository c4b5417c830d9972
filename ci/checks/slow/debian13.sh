#!/usr/bin/env bash
# Builds everything and runs the unit tests in a throwaway Debian 13, whose compiler is stricter and
# whose libraries are newer.
set -euo pipefail
source "$(dirname "$0")/../../env.sh"

"$root/ci/install.sh" optional/debian13
mkdir -p "$build"
git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null -T - --transform 's,^,src/,S' -cf "$build/debian13.tar"
check='cd /src && meson setup build -Dwerror=true -Dtests=enabled -Dauto_features=enabled \
    -Dpython=enabled -Ddebug=false && ninja -C build --quiet &&
    meson test -C build --no-rebuild --print-errorlogs'
mmdebstrap --variant=apt --format=null \
    --include="$(xargs <"$root/ci/packages/core.txt") swig" \
    --customize-hook="tar-in $build/debian13.tar /" \
    --customize-hook="chroot \"\$1\" env PATH=/usr/bin sh -c '$check'" \
    trixie /dev/null
