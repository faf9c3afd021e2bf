"""Asks the daemon, if one runs, since it may hold the port, the microphone and the NPU."""

import contextlib
import json
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any

import psutil

from lampd.api.access_token import known_token
from lampd.daemon.health import Part
from lampd.settings import Settings
from lampd.speech.audio.level import SoundLevel

_TIMEOUT_S = 5
_MAX_REPLY_BYTES = 1 << 20
_NO_ANSWER = (OSError, HTTPException, ValueError, LookupError, TypeError, AttributeError)

TOKEN_CURE = (
    "Set LAMPD_TOKEN or LAMPD_STATE_DIR as the daemon has it. "
    "For the service, run `sudo usermod -aG lampd $USER` and log in again."
)


@dataclass(frozen=True)
class RunningDaemon:
    asks_for_token: bool
    lets_us_in: bool
    version: str | None = None
    parts: dict[str, Part] = field(default_factory=dict)


def find_daemon(settings: Settings, *, as_proxy: bool = False) -> RunningDaemon | None:
    """Returns the daemon, or None if no lampd answers. Only a lampd is sent the token.

    `as_proxy` finds out what a visitor through a proxy would be asked for.
    """
    try:
        response, reply = _get(settings, "/health", None, as_proxy)
        asks_for_token = 'realm="lampd"' in response.getheader("WWW-Authenticate", "")
        if asks_for_token:
            response, reply = _get(settings, "/health", known_token(settings), as_proxy)
            if response.status == HTTPStatus.UNAUTHORIZED:
                return RunningDaemon(asks_for_token, lets_us_in=False)
        parts = {
            name: Part(part["state"], part["detail"], part["cure"])
            for name, part in reply["parts"].items()
        }
        return RunningDaemon(asks_for_token, lets_us_in=True, version=reply["version"], parts=parts)
    except _NO_ANSWER:
        return None


def daemon_part(settings: Settings, name: str) -> Part | None:
    daemon = find_daemon(settings)
    return daemon.parts.get(name) if daemon else None


def daemon_level(settings: Settings) -> SoundLevel | None:
    """Returns the level of a known daemon's microphone, or None if it cannot tell."""
    try:
        return SoundLevel(**_get(settings, "/microphone/level", known_token(settings))[1])
    except _NO_ANSWER:
        return None


def listeners(port: int) -> dict[str, int | None]:
    """Maps each address that listens on the port to its process id.

    The id is None if the process is another user's.
    """
    with contextlib.suppress(psutil.AccessDenied):
        return {
            held.laddr.ip: held.pid
            for held in psutil.net_connections("tcp")
            if held.status == psutil.CONN_LISTEN and held.laddr and held.laddr.port == port
        }
    return {}


def _get(
    settings: Settings, path: str, token: str | None, as_proxy: bool = False
) -> tuple[HTTPResponse, Any]:
    address = settings.url.removeprefix("http://")
    headers = {"Host": "localhost"} | ({"Authorization": f"Bearer {token}"} if token else {})
    if as_proxy:
        headers["Via"] = "1.1 lampd"
    with contextlib.closing(HTTPConnection(address, timeout=_TIMEOUT_S)) as daemon:
        daemon.request("GET", path, headers=headers)
        response = daemon.getresponse()
        return response, json.loads(response.read(_MAX_REPLY_BYTES))
