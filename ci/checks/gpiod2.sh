#!/usr/bin/env bash
# Builds hil-power against libgpiod 2, which Debian 12 lacks, with every other feature off.
# tests/vm/test_power.py runs the result against real drivers.
set -euo pipefail
source "$(dirname "$0")/../env.sh"

out=$build/gpiod2
prefix=$out/prefix
mkdir -p "$out"
exec 9>"$out/lock" && flock 9

if [[ ! -e $prefix/include/gpiod.h ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "skipped: libgpiod 2 comes from conda-forge, and micromamba is not installed"
        exit 0
    fi
    micromamba create -yq --no-deps -r "$out/mamba" -p "$prefix" --override-channels \
        -c conda-forge 'libgpiod>=2,<3'
fi
[[ -e $out/meson/build.ninja ]] ||
    meson setup "$out/meson" "$root" -Dwerror=true -Dbuildtype=plain -Dauto_features=disabled \
        -Dgpiod=enabled -Dpkg_config_path="$prefix/lib/pkgconfig" \
        -Dc_link_args="-Wl,-rpath,$prefix/lib" >"$out/setup.log" ||
    { cat "$out/setup.log" >&2 && exit 1; }
ninja -C "$out/meson" --quiet tools/hil-power/hil-power
[[ $(ldd "$out/meson/tools/hil-power/hil-power") == *"$prefix/lib/libgpiod.so.3"* ]]
echo "hil-power builds with libgpiod $(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --modversion libgpiod)"
