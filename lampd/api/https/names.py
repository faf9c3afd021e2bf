"""Lists the names and addresses by which a browser may ask for the lamp."""

import re
import socket
from collections.abc import Sequence
from ipaddress import IPv6Address, ip_address

from lampd.api.mdns.addresses import Address, bound_address, network_addresses
from lampd.api.mdns.names import host_label
from lampd.settings import Settings

Name = str | Address

_DNS_NAME = re.compile(r"([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)*[a-z]([a-z0-9-]{0,61}[a-z0-9])?")


def lamp_names(settings: Settings, announced: str | None) -> list[Name]:
    """Returns the names, and then the addresses with the likeliest first. It may block."""
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    hosts = [f"{host_label(settings)}.local", announced or "", f"{short}.local", short, machine]
    hosts += [settings.host.lower(), "localhost"]
    bound = bound_address(settings.host)
    addresses = network_addresses(bound)
    if not bound.is_unspecified:
        addresses.append(ip_address(bound.packed))  # without the name of an interface
    loopback = map(ip_address, ("127.0.0.1", "::1"))
    return list(dict.fromkeys([*filter(_DNS_NAME.fullmatch, hosts), *addresses, *loopback]))


def lasting_names(names: Sequence[Name]) -> set[Name]:
    """Returns the names that are worth a new certificate, of which every phone warns again.

    IPv6 addresses may change daily, so one counts only if it is the lamp's first address.
    """
    first_address = next(name for name in names if not isinstance(name, str))
    return {name for name in names if name == first_address or not isinstance(name, IPv6Address)}
