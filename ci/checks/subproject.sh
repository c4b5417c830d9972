#!/usr/bin/env bash
# As a Meson subproject, and with every optional back end off, the library runs the main job.
set -euo pipefail
source "$(dirname "$0")/../outside.sh"

mkdir subprojects
ln -s "$root" subprojects/libhil
cp "$root/examples/main_job.c" .
cat >meson.build <<'TEXT'
project('rig', 'c')
executable('main_job', 'main_job.c', dependencies: dependency('libhil', fallback: 'libhil'))
TEXT
meson setup out --force-fallback-for=libhil -Dauto_features=disabled -Dbuildtype=plain \
    -Dwerror=true >setup.log || { cat setup.log && exit 1; }
ninja -C out --quiet
main_job out/subprojects/libhil/tools/hil-sim/hil-sim out/main_job
