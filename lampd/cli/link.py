"""``lampd link``: hands a phone the page's address and the token."""

import io
import re
import sys
from argparse import Namespace
from urllib.parse import urlencode

import segno

from lampd.access_token import known_token, required_token
from lampd.cli.common import present, settings_for
from lampd.daemon.addresses import Address, bound_address, network_addresses
from lampd.doctor.running import TOKEN_CURE, RunningDaemon, find_daemon, listeners
from lampd.errors import BadInput, Unavailable
from lampd.settings import Settings, is_loopback

# segno draws the light modules, and some phones cannot read a code with its colours swapped.
_WHITE_ON_BLACK = "\033[97;40m{}\033[0m"


def link(args: Namespace) -> None:
    settings = settings_for(args)
    if not settings.port:
        raise BadInput("With PORT=0 the port changes at each start. Give it with --port.")
    settings, daemon = _as_running(settings)
    hosts = [f"[{at}]" if at.version == 6 else str(at) for at in _addresses(settings)]
    if daemon and (mdns := daemon.parts.get("mdns")) and mdns.state == "ready":
        hosts += re.findall(r"^http://([^:]+)", mdns.detail)
    token = _token(settings, daemon)
    query = f"?{urlencode({'token': token})}" if token else ""
    first, *others = (f"http://{host}:{settings.port}/{query}" for host in hosts)
    present(
        args,
        {"url": first, "other_urls": others, "token": token},
        *_qr_code(first),
        first,
        *(f"or {other}" for other in others),
    )
    if token:
        print("Whoever has this link can use the lamp.", file=sys.stderr)
    if daemon is None:
        print("lampd is not running yet. The link works once it is.", file=sys.stderr)


def _as_running(settings: Settings) -> tuple[Settings, RunningDaemon | None]:
    """A daemon's own address counts: it may have had --host, or started before a change."""
    hosts = sorted(listeners(settings.port), key=lambda host: host != settings.host)
    for host in hosts:
        as_started = settings.model_copy(update={"host": host})
        if daemon := find_daemon(as_started):
            return as_started, daemon
    return settings, None


def _addresses(settings: Settings) -> list[Address]:
    bound = bound_address("127.0.0.1" if is_loopback(settings.host) else settings.host)
    if bound.is_loopback:
        raise Unavailable(
            f"The lamp listens only on this machine ({settings.url}), so no phone can reach it.",
            "Set LAMPD_HOST=0.0.0.0, or host in the settings file. Then restart lampd.",
        )
    if addresses := network_addresses(bound):
        return addresses
    if bound.is_unspecified:
        raise Unavailable("This machine is on no network.", "Connect its Wi-Fi or a cable.")
    raise Unavailable(
        f"{settings.host} is not this machine's address on a network.", "Set LAMPD_HOST=0.0.0.0."
    )


def _token(settings: Settings, daemon: RunningDaemon | None) -> str | None:
    """A running daemon must accept it. With none, it is made now if it has to be."""
    if daemon is None:
        return required_token(settings)
    if not daemon.lets_us_in:
        raise Unavailable("The daemon asks for a token that this user does not have.", TOKEN_CURE)
    return known_token(settings) if daemon.asks_for_token else None


def _qr_code(url: str) -> list[str]:
    """No lines where the link is too long for a code, or the terminal has no block characters."""
    drawing = io.StringIO()
    try:
        segno.make_qr(url).terminal(drawing, compact=True)
        drawing.getvalue().encode(sys.stdout.encoding)
    except (segno.DataOverflowError, UnicodeEncodeError):
        return []
    lines = drawing.getvalue().splitlines()
    return [_WHITE_ON_BLACK.format(line) for line in lines] if sys.stdout.isatty() else lines
