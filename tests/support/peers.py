"""The programs that libhil is checked against and timed beside."""

import sys
from pathlib import Path

ESPTOOL = [sys.executable, str(Path(__file__).with_name("prompt_esptool.py"))]
"""esptool, without the waits that pyserial's RFC 2217 client adds."""
