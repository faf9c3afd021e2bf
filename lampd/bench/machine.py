"""Names the machine that the figures are from."""

import os
import platform
import re
from pathlib import Path

import psutil

from lampd import __version__

_LOOK_S = 0.5


def describe_machine() -> dict[str, str | float]:
    return {
        "hardware": _hardware(),
        "cores": os.cpu_count() or 1,
        "memory_mb": os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") >> 20,
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "lampd": __version__,
        "busy_cores": _busy_cores(),
    }


def _busy_cores() -> float:
    """Measures how many cores other programs are using, since that slows the bench."""
    return round(sum(psutil.cpu_percent(_LOOK_S, percpu=True)) / 100, 1)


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
