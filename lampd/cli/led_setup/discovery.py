"""Finds the WLED devices that announce themselves by mDNS."""

import contextlib
import logging
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from zeroconf import (
    BadTypeInNameException,
    InterfaceChoice,
    IPVersion,
    ServiceBrowser,
    Zeroconf,
)

from lampd.errors import Unavailable
from lampd.outputs.wled import HTTP_PORT, Wled

GIVE_THE_ADDRESS = "Give the address that the WLED app shows: `lampd setup leds 192.168.1.50`."

_INTERFACES = InterfaceChoice.All
_TYPE = "_wled._tcp.local."
_LISTEN_S = 3.0
_ASK_MS = 2000
_MOST_DEVICES = 32
_LOCAL_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,62}\.local")

# zeroconf warns, with a traceback, of each interface that cannot send.
logging.getLogger("zeroconf").setLevel(logging.ERROR)


class Found(NamedTuple):
    wled: Wled
    other_hosts: frozenset[str] = frozenset()
    """The other names and addresses by which the settings may already know it."""


def discover() -> list[Found]:
    names: set[str] = set()

    def note(name: str, **_: object) -> None:
        if len(names) < _MOST_DEVICES:
            names.add(name)

    try:
        zeroconf = Zeroconf(_INTERFACES, ip_version=IPVersion.V4Only)
    except (OSError, RuntimeError) as error:
        raise Unavailable(f"The network cannot be searched: {error}.", GIVE_THE_ADDRESS) from error
    with zeroconf, ThreadPoolExecutor(_MOST_DEVICES) as pool:
        with ServiceBrowser(zeroconf, _TYPE, handlers=[note]):
            time.sleep(_LISTEN_S)
        found = pool.map(lambda name: _located(zeroconf, name), sorted(names))
        return list(dict.fromkeys(filter(None, found)))


def addresses_of(host: str) -> set[str]:
    with contextlib.suppress(OSError, UnicodeError):
        return {str(entry[4][0]) for entry in socket.getaddrinfo(host, None, socket.AF_INET)}
    return set()


def _located(zeroconf: Zeroconf, name: str) -> Found | None:
    try:
        service = zeroconf.get_service_info(_TYPE, name, _ASK_MS)
    except BadTypeInNameException:
        return None
    if not (service and (addresses := service.parsed_addresses(IPVersion.V4Only))):
        return None
    # A name outlasts a new address from the router, but not every machine can look one up.
    server = (service.server or "").lower().rstrip(".")
    is_known = _LOCAL_NAME.fullmatch(server) and addresses[0] in addresses_of(server)
    wled = Wled(server if is_known else addresses[0], service.port or HTTP_PORT)
    return Found(wled, frozenset({server, *addresses}))
