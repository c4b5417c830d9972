#!/usr/bin/env bash
# A wheel built here brings the package and the tools to a clean environment. Its `stub` extra
# brings Espressif's stub, which the tool finds though that environment is not activated.
set -euo pipefail
source "$(dirname "$0")/../outside.sh"

pip wheel -q --no-deps --no-build-isolation -Csetup-args=-Doptimization=0 -w dist "$root"
python -m venv --without-pip clean
install() { pip --python clean/bin/python install -q --no-compile "$@"; }
install dist/*.whl
[[ -s $(echo clean/lib/*/site-packages/libhil-*.dist-info/licenses/LICENSE) ]]
[[ $(readelf -d clean/bin/hil-console) == *libdw.so* ]] # it is under the LGPL, so not embedded
bare() { env -i PATH=/usr/bin:/bin HOME="$outside" HIL_STATE_DIR="$HIL_STATE_DIR" "$@"; }
main_job clean/bin/hil-sim bare clean/bin/python "$root/examples/main_job.py"

install "$(echo dist/*.whl)[stub]"
bare_tool() { bare "$1" --port "$2" "$3" --until "$4"; }
main_job clean/bin/hil-sim bare_tool clean/bin/hil-flash >verdict
grep 'stub loader' verdict

# The plugin loads by its entry point, and finds the simulator beside the interpreter.
install "$(grep '^pytest==' "$root/ci/requirements.txt")"
cp -r "$root/examples/suite" suite
(cd suite && bare ../clean/bin/pytest -q --hil-sim) | grep '5 passed'
