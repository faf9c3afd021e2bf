"""Checks that an Ollama on this machine has a limit on the old prompts that it keeps."""

import contextlib
from collections.abc import Iterator
from urllib.parse import urlsplit

import psutil

from lampd.cli.doctor.finding import Finding
from lampd.cli.doctor.running_daemon import listeners
from lampd.cli.install.ollama_cache import (
    LIMIT,
    LIMIT_MIB,
    VARIABLE,
    has_service,
    service_limit,
    uses_local_ollama,
)
from lampd.files import SERVICE
from lampd.settings import Settings

_NAME = "ollama.cache"
_MAX_SHARE_OF_MEMORY = 0.25


def check_prompt_cache(settings: Settings) -> Iterator[Finding]:
    """Yields nothing where Ollama's environment cannot be seen, as in a container."""
    if not uses_local_ollama(settings):
        return
    running = _server_environment(urlsplit(settings.ollama_url).port or 80)
    if running is None and not has_service(SERVICE):
        return
    value = service_limit(SERVICE) if running is None else running.get(VARIABLE)
    most_mib = max(LIMIT_MIB, psutil.virtual_memory().total / 2**20 * _MAX_SHARE_OF_MEMORY)
    cure = f"Set {LIMIT} in Ollama's environment, and restart it."
    if value is None:
        risk = "From version 0.30, Ollama keeps up to 8 GiB of old prompts in memory."
        hint = " `sudo lampd install` does both for its service." if has_service(SERVICE) else ""
        yield Finding(_NAME, "warning", risk, cure + hint)
    elif value.isdecimal() and int(value) <= most_mib:
        yield Finding(_NAME, "ok", f"It keeps at most {value} MiB of old prompts.")
    else:
        risk = f"With {VARIABLE} at {value!r}, old prompts may fill this machine's memory."
        yield Finding(_NAME, "warning", risk, cure)


def _server_environment(port: int) -> dict[str, str] | None:
    """Returns the Ollama server's environment, which only root and its own user can read."""
    for pid in filter(None, listeners(port).values()):
        with contextlib.suppress(psutil.Error):
            if (process := psutil.Process(pid)).name() == "ollama":
                return process.environ()
    return None
