"""Names the machine that the figures are from."""

import os
import platform
import re
from pathlib import Path

from lampd import __version__


def describe_machine() -> dict[str, str | int]:
    return {
        "hardware": _hardware(),
        "cores": os.cpu_count() or 1,
        "memory_mb": os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") >> 20,
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "lampd": __version__,
    }


def _hardware() -> str:
    try:
        listing = Path("/proc/cpuinfo").read_text()
    except OSError:
        listing = ""
    # A Pi names its board under "Model", and a PC its processor under "model name".
    for key in ("Model", "model name"):
        if found := re.search(rf"^{key}\s*: (.+)$", listing, re.MULTILINE):
            return found[1]
    return platform.processor() or platform.machine()
