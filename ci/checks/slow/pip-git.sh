#!/usr/bin/env bash
# `pip install git+…` of the last commit works with nothing but the system packages.
set -euo pipefail
source "$(dirname "$0")/../../outside.sh"

PATH=${PATH#"$build/bin:$build/venv/bin:"}
python3 -m venv clean
clean/bin/pip install -q "git+file://$root"
main_job clean/bin/hil-sim clean/bin/python "$root/examples/main_job.py"
main_job clean/bin/hil-sim with_tool clean/bin/hil-flash
