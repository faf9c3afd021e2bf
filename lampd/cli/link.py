"""``lampd link`` hands a phone the page's address and the token."""

import io
import re
import sys
from argparse import Namespace
from urllib.parse import quote, urlencode, urlsplit

import segno

from lampd.api.access_token import known_token, lasting_token
from lampd.api.mdns.addresses import Address, bound_address, network_addresses
from lampd.cli.client import call
from lampd.cli.common import present, settings_for
from lampd.cli.doctor.running_daemon import TOKEN_CURE, RunningDaemon, find_daemon, listeners
from lampd.cli.terminal import print_unescaped
from lampd.errors import BadInput, Unavailable
from lampd.settings import Settings, is_loopback

# segno draws the light modules, and some phones cannot read a code with its colours swapped.
_WHITE_ON_BLACK = "\033[97;40m{}\033[0m"
_LOCAL_ONLY = (
    "The lamp listens only on this machine, so a phone cannot open this link. "
    "Set LAMPD_HOST=0.0.0.0, or host in the settings file, and restart lampd. "
    "If a proxy stands in front of it, give its address: `lampd link https://lamp.example`."
)
_WARNING = (
    "The browser will warn that the connection is not private. That is because the lamp made its "
    "own certificate, which nobody else vouches for. To go on, choose Advanced and then Proceed, "
    "or on an iPhone, Show Details and then visit this website."
)
_PLAIN = "The http:// link gives no warning, but it is not encrypted and has no hold to talk."
_FOR_EMULATOR = "Put this at the end of the emulator's address, as in index.html?server=..."


def link(args: Namespace) -> None:
    settings = settings_for(args)
    if not settings.port:
        raise BadInput("With PORT=0 the port changes at each start. Give it with --port.")
    settings, daemon = _as_running(settings)
    is_local_only = not args.url and _bound(settings).is_loopback
    token = _token(settings, daemon)
    if args.emulator:
        _link_emulator(args, settings, token)
    else:
        _link_page(args, settings, daemon, token, has_qr_code=not (args.json or is_local_only))
    if is_local_only and not args.emulator:
        print(_LOCAL_ONLY, file=sys.stderr)
    if token:
        print("Whoever has this link can use the lamp.", file=sys.stderr)
    if daemon is None:
        print("lampd is not running yet. The link works once it is.", file=sys.stderr)


def _link_page(
    args: Namespace,
    settings: Settings,
    daemon: RunningDaemon | None,
    token: str | None,
    *,
    has_qr_code: bool,
) -> None:
    port, fingerprint = (None, None) if args.url else _https(settings, daemon)
    pages = [_page_behind_proxy(args.url)] if args.url else _own_pages(settings, daemon, port)
    query = f"?{urlencode({'token': token})}" if token else ""
    first, *others = (f"{page}/{query}" for page in pages)
    if has_qr_code:
        for line in _qr_code(first):
            print_unescaped(line)
    result = {"url": first, "other_urls": others, "token": token, "fingerprint": fingerprint}
    present(args, result, first, *(f"or {other}" for other in others))
    if port:
        print(_WARNING, file=sys.stderr)
        if fingerprint:
            print(f"The lamp's certificate has the SHA-256 {fingerprint}.", file=sys.stderr)
        print(_PLAIN, file=sys.stderr)
    elif not args.url and daemon and (part := daemon.parts.get("https")) and part.cure:
        print(f"The link is plain HTTP. {part.detail} {part.cure}", file=sys.stderr)


def _link_emulator(args: Namespace, settings: Settings, token: str | None) -> None:
    """Prints what LampAI's emulator must be told. It speaks plain HTTP, and has no token field."""
    server = f"{_hosts(settings, None)[0]}:{settings.port}"
    if token:
        server += f"/token/{quote(token, safe='')}"
    query = f"?{urlencode({'server': server}, safe=':/')}"
    present(args, {"query": query, "token": token}, query)
    print(_FOR_EMULATOR, file=sys.stderr)


def _https(settings: Settings, daemon: RunningDaemon | None) -> tuple[int | None, str | None]:
    """Returns the port that serves HTTPS, or soon will, and the certificate's fingerprint."""
    part = daemon.parts.get("https") if daemon else None
    if daemon is None or (part and part.state == "loading"):
        return settings.https_port, None
    if part and part.state == "ready":
        served = call(settings, "/https")
        return served["port"], served["fingerprint"]
    return None, None


def _as_running(settings: Settings) -> tuple[Settings, RunningDaemon | None]:
    """Finds the daemon, and returns the settings with the host that it really listens on.

    It may have been given --host, or have started before the settings changed.
    """
    hosts = sorted(listeners(settings.port), key=lambda host: host != settings.host)
    for host in hosts:
        as_started = settings.model_copy(update={"host": host})
        if daemon := find_daemon(as_started, as_proxy=True):
            return as_started, daemon
    return settings, None


def _page_behind_proxy(url: str) -> str:
    try:
        parts = urlsplit(url if "://" in url else f"https://{url}")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise BadInput(f"{url!r} is not an address such as https://lamp.example.")


def _own_pages(
    settings: Settings, daemon: RunningDaemon | None, https_port: int | None
) -> list[str]:
    hosts = _hosts(settings, daemon)
    plain = [f"http://{host}:{settings.port}" for host in hosts]
    return [*(f"https://{host}:{https_port}" for host in hosts), plain[0]] if https_port else plain


def _hosts(settings: Settings, daemon: RunningDaemon | None) -> list[str]:
    if _bound(settings).is_loopback:
        return [urlsplit(settings.url).netloc.rpartition(":")[0]]
    hosts = [f"[{at}]" if at.version == 6 else str(at) for at in _addresses(settings)]
    if daemon and (mdns := daemon.parts.get("mdns")) and mdns.state == "ready":
        hosts += re.findall(r"^http://([^:]+)", mdns.detail)
    return hosts


def _bound(settings: Settings) -> Address:
    return bound_address("127.0.0.1" if is_loopback(settings.host) else settings.host)


def _addresses(settings: Settings) -> list[Address]:
    bound = _bound(settings)
    if addresses := network_addresses(bound):
        return addresses
    if bound.is_unspecified:
        raise Unavailable("This machine is on no network.", "Connect its Wi-Fi or a cable.")
    raise Unavailable(
        f"{settings.host} is not this machine's address on a network.", "Set LAMPD_HOST=0.0.0.0."
    )


def _token(settings: Settings, daemon: RunningDaemon | None) -> str | None:
    """Returns the token that the daemon accepts. If none runs, a token is made when needed."""
    if daemon is None:
        return None if settings.auth == "off" else lasting_token(settings)
    if not daemon.lets_us_in:
        raise Unavailable("The daemon asks for a token that this user does not have.", TOKEN_CURE)
    return known_token(settings) if daemon.asks_for_token else None


def _qr_code(url: str) -> list[str]:
    """Returns the lines of a QR code.

    There are none if the link is too long for a code, or the terminal has no block characters.
    """
    drawing = io.StringIO()
    try:
        segno.make_qr(url).terminal(drawing, compact=True)
        drawing.getvalue().encode(sys.stdout.encoding)
    except (segno.DataOverflowError, UnicodeEncodeError):
        return []
    lines = drawing.getvalue().splitlines()
    return [_WHITE_ON_BLACK.format(line) for line in lines] if sys.stdout.isatty() else lines
