"""The programs that libhil is checked against and timed beside."""

import sys
from pathlib import Path

ESPTOOL = [sys.executable, str(Path(__file__).with_name("prompt_esptool.py"))]
"""esptool, without the waits that pyserial's RFC 2217 client adds."""

PROMPT_PYTEST = ["-o", f"pythonpath={Path(__file__).parents[1]}", "-p", "support.prompt_rfc2217"]
"""Options that do the same for pytest-embedded."""
