"""The main job in Python: main_job.py PORT BUILD_DIR TEXT"""

import sys

import hil


def main(port: str, build: str, text: str) -> int:
    try:
        result = hil.flash(port, build, until=text, timeout=10)
    except hil.Error as error:
        print(f"{error.blame}: {error}", file=sys.stderr)
        return error.exit_status
    print(result.summary)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
