"""Checks who holds the port, whether the token is private, and how the daemon is doing."""

import contextlib
import errno
import os
import shlex
import socket
import stat
from collections.abc import Iterator

import psutil

from lampd import __version__
from lampd.cli.doctor.finding import Finding
from lampd.cli.doctor.running_daemon import TOKEN_CURE, find_daemon, listeners
from lampd.errors import Unavailable
from lampd.settings import Settings, is_loopback


def check_port(settings: Settings) -> Iterator[Finding]:
    place = f"Port {settings.port} on {settings.host}"
    if is_free(settings.host, settings.port):
        detail = f"{place} is free."
        is_open = not (is_loopback(settings.host) or settings.needs_token)
    elif daemon := find_daemon(settings):  # Its flags may differ from our settings.
        detail = f"{place} is lampd's."
        is_open = not (daemon.asks_for_token or all(map(is_loopback, listeners(settings.port))))
    else:
        raise Unavailable(
            f"{place} is taken by {holder(settings.port)}, which does not answer as lampd does.",
            "Stop that program, or choose another PORT.",
        )
    if is_open:
        risk = "With LAMPD_AUTH=off, anyone on the network can use the lamp and read its journal."
        yield Finding("port", "warning", f"{detail} {risk}", "Unset it unless old clients need it.")
    else:
        yield Finding("port", "ok", detail)


def check_token(settings: Settings) -> Iterator[Finding]:
    file = settings.state_dir / "token"
    if not os.access(file, os.F_OK):
        return
    if file.stat().st_mode & stat.S_IRWXO:
        cure = f"Run `chmod o-rwx {shlex.quote(str(file))}`."
        yield Finding("token", "warning", f"{file} is open to every user of this machine.", cure)
    else:
        yield Finding("token", "ok", f"{file} is private.")


def is_free(host: str, port: int, setting: str = "PORT") -> bool:
    """Binds without listening, which does not get in the way of a daemon that is starting."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            return False
        raise Unavailable(
            f"lampd cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}.",
            f"Choose a {setting} from 1024 up."
            if number == errno.EACCES
            else "Set LAMPD_HOST to 127.0.0.1, 0.0.0.0 or an address of this machine.",
        ) from error
    return True


def holder(port: int) -> str:
    with contextlib.suppress(psutil.Error):
        for pid in filter(None, listeners(port).values()):
            return f"{psutil.Process(pid).name()} (process {pid})"
    return "another user's program"


def check_daemon(settings: Settings) -> Iterator[Finding]:
    """Asks the daemon what it lacks, since its user and settings may differ from ours."""
    daemon = find_daemon(settings)
    if daemon is None:
        cure = "Start it with `lampd run` or `sudo systemctl start lampd`."
        yield Finding("daemon", "skipped", f"None answers at {settings.url}.", cure)
    elif not daemon.lets_us_in:
        yield Finding("daemon", "warning", "It runs, but this user lacks its token.", TOKEN_CURE)
    elif daemon.version != __version__:
        detail = f"lampd {daemon.version} runs, but {__version__} is installed."
        yield Finding("daemon", "warning", detail, "Restart it.")
    elif missing := [name for name, part in daemon.parts.items() if part.state == "missing"]:
        detail = f"It runs without: {', '.join(missing)}."
        yield Finding("daemon", "warning", detail, "`lampd status` gives each cause and cure.")
    else:
        yield Finding("daemon", "ok", f"lampd {daemon.version} runs at {settings.url}.")
