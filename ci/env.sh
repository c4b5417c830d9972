# shellcheck shell=bash
# Sourced by the other scripts: where things are, and the paths that find the built product.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
if [[ :$PATH: != *":$build/bin:"* ]]; then
    export PATH=$build/bin:$build/venv/bin:$PATH
    export PYTHONPATH=$build/python${PYTHONPATH:+:$PYTHONPATH}
fi
export PYTHONPYCACHEPREFIX=$build/pycache
# With that prefix, this would have every Python process compile its standard library anew.
unset PYTHONDONTWRITEBYTECODE

# sources ENDINGS [PATH...]: the files with one of the endings, such as "c|h", relative to the root.
sources() {
    local pattern=$1
    shift
    (cd "$root" && find "${@:-.}" \( -name build -o -name .git \) -prune -o \
        -type f -regextype posix-extended -regex ".*\.($pattern)" -print | sort)
}
