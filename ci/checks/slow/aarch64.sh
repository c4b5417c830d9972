#!/usr/bin/env bash
# Cross-builds for a 64-bit Raspberry Pi, and runs the unit tests under qemu-user. The arm64
# libraries are unpacked under build/, so the system gains no foreign architecture.
set -euo pipefail
source "$(dirname "$0")/../../env.sh"

out=$build/aarch64
sysroot=$out/sysroot
"$root/ci/install.sh" optional/aarch64
if [[ ! -e $sysroot/ready ]]; then
    mkdir -p "$out"/apt/{lists,archives}/partial "$sysroot"
    touch "$out/apt/status"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State::Lists=$out/apt/lists" -o "Dir::State::status=$out/apt/status"
        -o "Dir::Cache=$out/apt" -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    # shellcheck disable=SC2046
    "${apt[@]}" install -y --download-only --no-install-recommends \
        $(grep -E '^(lib|zlib).*-dev$' "$root/ci/packages/core.txt") >/dev/null
    for package in "$out"/apt/archives/{lib,zlib,linux-libc}*.deb; do
        dpkg-deb -x "$package" "$sysroot"
    done
    find "$sysroot" -type l -lname '/*' -printf '%p %l\n' | while read -r link target; do
        ln -sfn "$sysroot$target" "$link"
    done
    touch "$sysroot/ready"
fi

cat >"$out/cross.ini" <<TEXT
[binaries]
c = ['aarch64-linux-gnu-gcc', '--sysroot=$sysroot']
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkg-config = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-L', '$sysroot']

[properties]
sys_root = '$sysroot'
pkg_config_libdir = ['$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig', '$sysroot/usr/share/pkgconfig']

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
TEXT
[[ -e $out/meson/build.ninja ]] ||
    meson setup "$out/meson" "$root" --cross-file "$out/cross.ini" -Dwerror=true -Dtests=enabled \
        -Doptimization=1 -Ddebug=false >"$out/setup.log" || { cat "$out/setup.log" && exit 1; }
ninja -C "$out/meson" --quiet
meson test -C "$out/meson" --no-rebuild --print-errorlogs
