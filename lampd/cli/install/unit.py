"""Adapts systemd/lampd.service to this machine."""

import re
from pathlib import Path

from lampd.cli.install.machine import SERVICE_USER, devices, find_group, is_hidden
from lampd.files import SYSTEMD, ServicePaths

_GROUPS = re.compile(r"^SupplementaryGroups=(.*)$", re.MULTILINE)
_NO_HOMES = "ProtectHome=tmpfs\n"


def unit_for(paths: ServicePaths, python: Path) -> str:
    unit = (SYSTEMD / paths.unit.name).read_text(encoding="utf-8")
    unit = _GROUPS.sub(lambda line: f"SupplementaryGroups={_groups(line[1].split(), paths)}", unit)
    if is_hidden(python):  # The Pythons of pyenv and uv are in a home folder.
        folder = re.sub(r'(["\\])', r"\\\1", str(python.parents[1])).replace("%", "%%")
        unit = unit.replace(_NO_HOMES, f'{_NO_HOMES}BindReadOnlyPaths="{folder}"\n')
    return unit


def _groups(usual: list[str], paths: ServicePaths) -> str:
    """Lists the usual groups and those that own the devices.

    A group that does not exist is left out, since it would fail the start.
    """
    keys: list[str | int] = [*usual, *(node.stat().st_gid for node in devices(paths))]
    names = (group.name for group in map(find_group, keys) if group and group.gid)
    return " ".join(name for name in dict.fromkeys(names) if name != SERVICE_USER)
