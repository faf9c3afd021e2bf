"""systemd/lampd.service, fitted to this machine."""

import re
from pathlib import Path

from lampd.cli.install.machine import SERVICE_USER, devices, find_group, is_hidden
from lampd.files import SYSTEMD, ServicePaths

_GROUPS = re.compile(r"^SupplementaryGroups=(.*)$", re.MULTILINE)
_NO_HOMES = "ProtectHome=tmpfs\n"


def unit_for(paths: ServicePaths, python: Path) -> str:
    unit = (SYSTEMD / paths.unit.name).read_text(encoding="utf-8")
    unit = _GROUPS.sub(lambda line: f"SupplementaryGroups={_groups(line[1].split(), paths)}", unit)
    if is_hidden(python):  # as pyenv's and uv's are
        folder = re.sub(r'(["\\])', r"\\\1", str(python.parents[1])).replace("%", "%%")
        unit = unit.replace(_NO_HOMES, f'{_NO_HOMES}BindReadOnlyPaths="{folder}"\n')
    return unit


def _groups(usual: list[str], paths: ServicePaths) -> str:
    """Only those that exist, since any other fails the start; and whichever has the devices."""
    keys: list[str | int] = [*usual, *(node.stat().st_gid for node in devices(paths))]
    names = (group.name for group in map(find_group, keys) if group and group.gid)
    return " ".join(name for name in dict.fromkeys(names) if name != SERVICE_USER)
