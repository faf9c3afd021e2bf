"""Asks the daemon, if one runs, since it may hold the port, the microphone and the NPU."""

import contextlib
import http.client
import json
from dataclasses import dataclass, field
from typing import Any

from lampd.access_token import known_token
from lampd.health import Part
from lampd.settings import Settings

_TIMEOUT_S = 5
_MOST_BYTES = 1 << 20


@dataclass(frozen=True)
class RunningDaemon:
    asks_for_token: bool
    lets_us_in: bool
    version: str | None = None
    parts: dict[str, Part] = field(default_factory=dict)


def find_daemon(settings: Settings) -> RunningDaemon | None:
    """None if nothing answers, or something else does. Only a lampd is shown the token."""
    try:
        response, reply = _get_health(settings, None)
        asks_for_token = 'realm="lampd"' in response.getheader("WWW-Authenticate", "")
        if asks_for_token:
            response, reply = _get_health(settings, known_token(settings))
            if response.status == http.HTTPStatus.UNAUTHORIZED:
                return RunningDaemon(asks_for_token, lets_us_in=False)
        parts = {
            name: Part(part["state"], part["detail"], part["cure"])
            for name, part in reply["parts"].items()
        }
        return RunningDaemon(asks_for_token, lets_us_in=True, version=reply["version"], parts=parts)
    except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError, AttributeError):
        return None


def daemon_part(settings: Settings, name: str) -> Part | None:
    daemon = find_daemon(settings)
    return daemon.parts.get(name) if daemon else None


def _get_health(settings: Settings, token: str | None) -> tuple[http.client.HTTPResponse, Any]:
    address = settings.url.removeprefix("http://")
    headers = {"Host": "localhost"} | ({"Authorization": f"Bearer {token}"} if token else {})
    with contextlib.closing(http.client.HTTPConnection(address, timeout=_TIMEOUT_S)) as daemon:
        daemon.request("GET", "/health", headers=headers)
        response = daemon.getresponse()
        return response, json.loads(response.read(_MOST_BYTES))
