"""Finds the addresses at which the home network can reach the daemon."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import psutil

from lampd.errors import Unavailable

Address = IPv4Address | IPv6Address

# Interfaces of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = (
    *("lo", "docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "cni", "podman"),
    *("tun", "utun", "tap", "wg", "tailscale", "zt"),
)


def bound_address(host: str) -> Address:
    """Returns the address that listening on `host` binds. It blocks while a name is looked up."""
    try:
        return ip_address(host if ":" in host else socket.gethostbyname(host))
    except (OSError, ValueError) as error:
        raise Unavailable(
            f"No address is known for {host}.", "Set LAMPD_HOST to 0.0.0.0."
        ) from error


def network_addresses(bound: Address) -> list[Address]:
    """Returns the current addresses that `bound` serves, the likeliest first.

    The list is empty if `bound` is a loopback address, or if there is no network.
    """
    states = psutil.net_if_stats()
    found = {
        ip_address(entry.address): interface.startswith(_VIRTUAL)
        for interface, entries in psutil.net_if_addrs().items()
        if interface in states and states[interface].isup
        for entry in entries
        if entry.family in (socket.AF_INET, socket.AF_INET6)
    }
    served = [address for address in found if _serves(bound, address)]
    real = [address for address in served if not found[address]]
    return sorted(real or served, key=lambda address: (address.is_link_local, address.version))


def _serves(bound: Address, address: Address) -> bool:
    # A link-local IPv6 address needs the name of an interface on the phone.
    if address.is_loopback or (address.version == 6 and address.is_link_local):
        return False
    return address == bound or (bound.is_unspecified and address.version <= bound.version)
