"""``lampd say``, ``hear``, ``notify``, ``status``, ``mute`` and ``unmute`` call the daemon."""

import contextlib
import http.client
import json
import math
from argparse import Namespace
from datetime import UTC, datetime, timedelta
from typing import Any, BinaryIO

from lampd.api.access_token import known_token
from lampd.cli.common import JOIN_THE_GROUP, is_shut_out, present, read_file, settings_for
from lampd.cli.terminal import one_line
from lampd.daemon.health import Part
from lampd.errors import LampError, Unavailable
from lampd.files import SERVICE
from lampd.settings import Settings

_STATUS_TIMEOUT_S = 10
_IN_USE_FOR = timedelta(seconds=10)
# This is added to the model's own deadline, for the classifier and for Whisper to load and run.
_OTHER_STAGES_S = 180


def call(settings: Settings, path: str, body: bytes | BinaryIO | None = None) -> Any:
    """Calls the daemon and returns its JSON reply.

    It uses http.client, which starts quickly and never sends a call to this machine through a
    proxy.
    """
    token = known_token(settings)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    timeout_s = _STATUS_TIMEOUT_S if body is None else settings.model_timeout_s + _OTHER_STAGES_S
    try:
        address = settings.url.removeprefix("http://")
        with contextlib.closing(http.client.HTTPConnection(address, timeout=timeout_s)) as daemon:
            # A daemon that refuses a large body answers before it has all been sent.
            with contextlib.suppress(BrokenPipeError, ConnectionResetError):
                daemon.request("GET" if body is None else "POST", path, body, headers)
            response = daemon.getresponse()
            reply = json.load(response)
        error = None if response.status == http.HTTPStatus.OK else reply["error"]
    except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError) as fault:
        raise Unavailable(
            f"No lampd answers at {settings.url}.", _how_to_reach(settings)
        ) from fault
    if response.status == http.HTTPStatus.UNAUTHORIZED:
        cure = f" Or use the service's own: {JOIN_THE_GROUP}" if is_shut_out(settings) else ""
        raise Unavailable("The daemon needs its token.", f"Set LAMPD_TOKEN to it.{cure}")
    if error:
        raise LampError(one_line(str(error)))
    return reply


def _how_to_reach(settings: Settings) -> str:
    if is_shut_out(settings):
        return f"The service's settings may name another port. {JOIN_THE_GROUP}"
    if SERVICE.is_installed and settings.state_dir == SERVICE.state:
        return "See `systemctl status lampd`, or check --host and --port."
    return "Start it with `make run` or `lampd run`, or check --host and --port."


def is_in_use(settings: Settings) -> bool:
    """Tells whether a request is under way or was just made. It is false if no daemon answers."""
    try:
        latest = call(settings, "/history?limit=1")["entries"]
        ages = (datetime.now(UTC) - datetime.fromisoformat(entry["at"]) for entry in latest)
        return any(abs(age) < _IN_USE_FOR for age in ages) or call(settings, "/lamp")["pending"]
    except LampError:
        return False


def say(args: Namespace) -> None:
    body = {"prompt": " ".join(args.text), "wait": not args.no_wait}
    reply = call(settings_for(args), "/prompt", json.dumps(body).encode())
    present(args, reply, one_line(reply["reply"]))


def hear(args: Namespace) -> None:
    path = "/audio?wait=false" if args.no_wait else "/audio"
    reply = call(settings_for(args), path, read_file(args.file))
    heard = [f'Heard "{reply["transcript"]}"'] if reply["transcript"] else []
    present(args, reply, *map(one_line, [*heard, reply["reply"]]))


def notify(args: Namespace) -> None:
    body = {name: getattr(args, name) for name in ("color", "picture", "duration_s", "times")}
    body["text"] = " ".join([*args.words, *filter(None, [args.text])]) or None
    reply = call(settings_for(args), "/notify", json.dumps(body).encode())
    present(args, reply, one_line(reply["reply"]))


def mute(args: Namespace) -> None:
    present(args, call(settings_for(args), "/microphone", b'{"muted": true}'), "Muted.")


def unmute(args: Namespace) -> None:
    present(args, call(settings_for(args), "/microphone", b'{"muted": false}'), "Unmuted.")


def _limit_line(limit: dict[str, Any]) -> str:
    hours = f" from {limit['from']} to {limit['until']}" if limit["from"] else ""
    return f"limit: {limit['brightness']}%{hours} {' '.join(limit['days'])}".strip()


def _timer_line(timer: dict[str, Any]) -> str:
    left = timedelta(seconds=math.ceil(timer["remaining_s"]))
    return f"{timer['name'] or 'timer'}: {left} left{', paused' if timer['paused'] else ''}"


def _stopwatch_line(watch: dict[str, Any]) -> str:
    elapsed = timedelta(seconds=math.floor(watch["elapsed_s"]))
    return (
        f"{watch['name'] or 'stopwatch'}: {elapsed} so far{', paused' if watch['paused'] else ''}"
    )


def _alarm_line(alarm: dict[str, Any]) -> str:
    skipped = f", skipped on {' '.join(alarm['skipped'])}" if "skipped" in alarm else ""
    moved = f", in place of that of {alarm['instead_of']}" if "instead_of" in alarm else ""
    return f"alarm: {alarm['at']} {' '.join(alarm['days'])}".strip() + skipped + moved


def status(args: Namespace) -> None:
    settings = settings_for(args)
    lamp, health = call(settings, "/lamp"), call(settings, "/health")
    ringing = call(settings, "/timers")["ringing"]
    name = (lamp["program"] or {}).get("name") or "a program with no name"
    summary = f"{'On' if lamp['on'] else 'Off'}, {lamp['brightness']}%, {name}"
    lines = [
        summary + (" (waiting for the model)" if lamp["pending"] else ""),
        *([f"ringing: {ringing['name']}"] if ringing else []),
        *map(_timer_line, lamp["timers"]),
        *map(_stopwatch_line, lamp.get("stopwatches", ())),
        *map(_alarm_line, lamp["alarms"]),
        *map(_limit_line, lamp.get("limits", ())),
        *(f"{part}: {Part(**state)}" for part, state in health["parts"].items()),
    ]
    present(args, lamp | health, *map(one_line, lines))
