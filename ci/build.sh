#!/usr/bin/env bash
# Builds one variant in build/VARIANT. The plain one also fills build/bin and build/python.
set -euo pipefail
source "$(dirname "$0")/env.sh"

variant=${1:-plain}
case $variant in
plain) options=(-Dpython=enabled) ;;
asan) options=(-Db_sanitize=address,undefined -Dc_args=-fno-sanitize-recover=all) ;;
tsan) options=(-Db_sanitize=thread) ;;
*)
    echo "unknown variant '$variant'; use plain, asan or tsan" >&2
    exit 2
    ;;
esac
[[ $variant == plain ]] || options+=(-Doptimization=1 -Db_lundef=false)

# ci/test.sh runs checks side by side, and none of them may relink what another is using.
[[ $variant != "${HIL_BUILT:-}" ]] || exit 0

out=$build/$variant
mkdir -p "$out"
exec 9>"$out/build.lock" && flock 9 # two commands may want the same build at once
if [[ ! -e $out/build.ninja || $build/packages-installed -nt $out/build.ninja ]]; then
    echo "building in build/$variant" >&2
    meson setup --reconfigure "$out" "$root" -Dwerror=true -Dtests=enabled -Dauto_features=enabled \
        "${options[@]}" >"$out/setup.log" || { cat "$out/setup.log" >&2 && exit 1; }
fi
ninja -C "$out" --quiet -j "$(nproc)" >&2
[[ $variant == plain ]] || exit 0

mkdir -p "$build/bin" "$build/python/hil"
find "$out/tools" -maxdepth 2 -type f -executable -exec ln -sft "$build/bin" {} +
find "$build/python" -xtype l -delete
cp -rsf "$root/bindings/python/hil" "$build/python/"
ln -sft "$build/python/hil" "$out"/bindings/python/_hil*.so

# What an installed wheel would tell pytest, which finds its plugins by their entry points.
info=$build/python/libhil.dist-info
mkdir -p "$info"
printf 'Metadata-Version: 2.1\nName: libhil\nVersion: 0+tree\n' >"$info/METADATA"
sed -n '/^\[project.entry-points/,/^$/{s/project.entry-points.//; s/"//g; p}' "$root/pyproject.toml" \
    >"$info/entry_points.txt"
