"""``lampd link``: hands a phone the page's address and the token."""

import contextlib
import io
import sys
from argparse import Namespace
from urllib.parse import urlencode

import psutil
import segno

from lampd.access_token import known_token, required_token
from lampd.cli.common import present, settings_for
from lampd.daemon.addresses import Address, bound_address, network_addresses
from lampd.doctor.running import find_daemon
from lampd.errors import BadInput, Unavailable
from lampd.settings import Settings, is_loopback

# segno draws the light modules, and some phones cannot read a code with its colours swapped.
_WHITE_ON_BLACK = "\033[97;40m{}\033[0m"


def link(args: Namespace) -> None:
    settings = settings_for(args)
    if not settings.port:
        raise BadInput("With PORT=0 the port changes at each start. Give it with --port.")
    listening = _listening_hosts(settings.port)
    on_network = [host for host in listening if not is_loopback(host)]
    if on_network and is_loopback(settings.host):  # as after `lampd run --host 0.0.0.0`
        as_started = settings.model_copy(update={"host": on_network[0]})
        settings = as_started if find_daemon(as_started) else settings
    addresses = _addresses(settings.host)
    token = _token(settings)
    first, *others = (_url(address, settings.port, token) for address in addresses)

    notes = ["Whoever has this link can use the lamp."] if token else []
    if not listening:
        notes.append("lampd is not running yet. The link works once it is.")
    elif not on_network:
        notes.append("What runs on that port listens only on this machine. Restart lampd.")
    present(
        args,
        {"url": first, "other_urls": others, "token": token},
        *_qr_code(first),
        first,
        *(f"or {other}" for other in others),
    )
    for note in notes:
        print(note, file=sys.stderr)


def _listening_hosts(port: int) -> list[str]:
    with contextlib.suppress(psutil.AccessDenied):
        return [
            held.laddr.ip
            for held in psutil.net_connections("tcp")
            if held.status == psutil.CONN_LISTEN and held.laddr and held.laddr.port == port
        ]
    return []


def _addresses(host: str) -> list[Address]:
    bound = bound_address("127.0.0.1" if is_loopback(host) else host)
    if bound.is_loopback:
        raise Unavailable(
            f"The lamp listens only on this machine ({host}), so no phone can reach it.",
            "Set LAMPD_HOST=0.0.0.0, restart lampd, and run `lampd link` again.",
        )
    addresses = network_addresses(bound) if bound.is_unspecified else [bound]
    if not addresses:
        raise Unavailable("This machine is on no network.", "Connect its Wi-Fi or a cable.")
    return addresses


def _token(settings: Settings) -> str | None:
    """A running daemon must accept it. With none, it is made now if it has to be."""
    daemon = find_daemon(settings)
    if daemon is None:
        return required_token(settings)
    if not daemon.lets_us_in:
        raise Unavailable(
            "The daemon asks for a token that this user does not have.",
            "Set LAMPD_TOKEN or LAMPD_STATE_DIR as the daemon has it.",
        )
    return known_token(settings) if daemon.asks_for_token else None


def _url(address: Address, port: int, token: str | None) -> str:
    host = f"[{address}]" if address.version == 6 else address
    return f"http://{host}:{port}/" + (f"?{urlencode({'token': token})}" if token else "")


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
