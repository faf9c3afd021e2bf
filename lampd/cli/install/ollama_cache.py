"""Limits the memory in which this machine's Ollama service keeps old prompts.

From 0.30, Ollama keeps up to 8 GiB of them, and our two alternating system prompts fill that.
"""

import contextlib
import re
import shlex
import socket
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from lampd.cli.install.plan import Plan
from lampd.files import ServicePaths, write_whole
from lampd.settings import Settings, is_loopback

VARIABLE = "LLAMA_ARG_CACHE_RAM"
LIMIT_MIB = 512
LIMIT = f"{VARIABLE}={LIMIT_MIB}"

_UNIT = "ollama.service"
# These are in systemd's order of precedence.
_UNIT_FOLDERS = ("etc", "run", "usr/local/lib", "usr/lib", "lib")
_DROP_IN = f"""\
# `lampd install` wrote this, and `lampd uninstall` removes it.
# A value of your own takes precedence: sudo systemctl edit ollama
[Service]
Environment={LIMIT}
"""
_SETTING = re.compile(r"^[ \t]*(Environment|EnvironmentFile)[ \t]*=(.*)", re.MULTILINE)
_ASSIGNMENT = re.compile(rf"^[ \t]*{VARIABLE}[ \t]*=(.*)", re.MULTILINE)


def uses_local_ollama(settings: Settings) -> bool:
    if not (settings.uses_lamp_model or settings.uses_classifier_model):
        return False
    host, name = urlsplit(settings.ollama_url).hostname or "", socket.gethostname().lower()
    addresses = (each.address for card in psutil.net_if_addrs().values() for each in card)
    return is_loopback(host) or host in ("0.0.0.0", "::", name, f"{name}.local", *addresses)


def has_service(paths: ServicePaths) -> bool:
    return bool(_unit_files(paths))


def service_limit(paths: ServicePaths) -> str | None:
    """Returns the variable's value in the service's files, whoever set it."""
    return _value_in(_unit_files(paths), paths)


def add_cache_steps(plan: Plan, paths: ServicePaths, settings: Settings) -> None:
    ours, files = _drop_in(paths), _unit_files(paths)
    own_value = _value_in([file for file in files if file != ours], paths)
    if not (files and uses_local_ollama(settings)):
        add_cache_removal_steps(plan, paths)
    elif own_value is not None:
        add_cache_removal_steps(plan, paths)
        plan.notes.append(f"Ollama keeps your own {VARIABLE}={own_value}.")
    elif _text_of(ours) != _DROP_IN:
        plan.add(f"Write {ours}, which sets {LIMIT}", lambda: write_whole(ours, [_DROP_IN]))
        _add_restart(plan)


def add_cache_removal_steps(plan: Plan, paths: ServicePaths) -> None:
    ours = _drop_in(paths)

    def remove() -> None:
        ours.unlink()
        if not any(ours.parent.iterdir()):
            ours.parent.rmdir()

    if ours.exists():
        plan.add(f"Remove {ours}", remove)
        if has_service(paths):
            _add_restart(plan)


def _add_restart(plan: Plan) -> None:
    cure = "Run `sudo systemctl daemon-reload` and `sudo systemctl restart ollama`, and try again."
    plan.run("systemctl", "daemon-reload", cure=cure)
    plan.run("systemctl", "try-restart", _UNIT, cure=cure)  # one that is stopped stays so


def _drop_in(paths: ServicePaths) -> Path:
    """Returns the path of our drop-in. Its name sorts first, so any other drop-in overrides it."""
    return paths.unit.with_name(f"{_UNIT}.d") / "00-lampd.conf"


def _unit_files(paths: ServicePaths) -> list[Path]:
    """Lists the unit and its drop-ins in the order that systemd reads them.

    The list is empty if the unit is absent or masked.
    """
    folders = [paths.root / folder / "systemd/system" for folder in _UNIT_FOLDERS]
    unit = next((folder / _UNIT for folder in folders if (folder / _UNIT).exists()), None)
    if unit is None or not unit.stat().st_size:
        return []
    found = (file for folder in reversed(folders) for file in folder.glob(f"{_UNIT}.d/*.conf"))
    drop_ins = {file.name: file for file in found}
    return [unit, *(drop_ins[name] for name in sorted(drop_ins))]


def _value_in(files: list[Path], paths: ServicePaths) -> str | None:
    """The last assignment wins, and one in an environment file beats those in the unit."""
    given: dict[str, list[str]] = {"Environment": [], "EnvironmentFile": []}
    for file in files:
        for key, value in _SETTING.findall(_text_of(file).replace("\\\n", " ")):
            given[key] = [*given[key], value.strip()] if value.strip() else []  # a blank resets it
    lines: list[str] = []
    for assignments in given["Environment"]:
        with contextlib.suppress(ValueError):  # systemd skips a line with an open quote too
            lines += shlex.split(assignments)
    lines += (_text_of(paths.root / name.lstrip("-/")) for name in given["EnvironmentFile"])
    values: list[str] = _ASSIGNMENT.findall("\n".join(lines))
    return values[-1].strip(" \t\"'") if values else None


def _text_of(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
