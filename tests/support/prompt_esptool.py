"""Runs esptool without the waits that pyserial's RFC 2217 client adds."""

import sys

import esptool
import prompt_rfc2217  # noqa: F401

if __name__ == "__main__":
    sys.exit(esptool._main())
