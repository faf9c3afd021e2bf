"""Tells a program on this machine from a proxy here, which speaks for someone elsewhere."""

import contextlib
import functools
import os
import pwd
import socket
import struct
import sys

from starlette.requests import HTTPConnection

# A header whose name holds one of these was added on the way.
_HEADER_PARTS = ("forwarded", "real-ip", "client-ip", "connecting-ip", "x-original-", "x-envoy-")
# The accounts under which web servers and TLS tunnels are installed.
_ACCOUNTS = (
    *("www-data", "nginx", "http", "apache", "lighttpd", "nobody"),
    *("caddy", "haproxy", "traefik", "stunnel4", "proxy"),
)

# From the kernel's linux/sock_diag.h and linux/inet_diag.h.
_NETLINK_SOCK_DIAG = 4
_SOCK_DIAG_BY_FAMILY = 20
_NLM_F_REQUEST = 1
_HEADER = struct.Struct("=IHHII")
_UID_AND_INODE = struct.Struct("=64xII")
_ALL_ONES = b"\xff" * 4


def came_through_proxy(connection: HTTPConnection) -> bool:
    """Returns whether the request shows any sign of having come through a proxy.

    Forging a sign gains nothing, since the token is then asked for.
    """
    names = connection.headers.keys()
    return (
        "via" in names
        or any(part in name for name in names for part in _HEADER_PARTS)
        # Unless it is told otherwise, nginx adds no header, but it speaks HTTP/1.0.
        or connection.scope["http_version"] == "1.0"
        or _is_proxys_socket(connection.scope["client"], connection.scope["server"])
    )


def _is_proxys_socket(client: tuple[str, int] | None, server: tuple[str, int]) -> bool:
    if client is None:  # it has gone already
        return True
    try:
        owner = _owner_of_socket(client, server)
    except OSError:  # the kernel does not tell, so the other signs have to do
        return False
    return owner is None or owner in _proxy_uids()


@functools.cache
def _proxy_uids() -> set[int]:
    uids = set()
    for account in _ACCOUNTS:
        with contextlib.suppress(KeyError):
            uids.add(pwd.getpwnam(account).pw_uid)
    return uids - {os.getuid()}


def _owner_of_socket(client: tuple[str, int], server: tuple[str, int]) -> int | None:
    """Asks Linux who opened the client's end. A socket that it has closed has no owner.

    This is one lookup, where reading /proc/net/tcp would walk every socket of the machine.
    """
    if sys.platform != "linux":
        raise OSError("Only Linux tells who owns a socket.")
    family = socket.AF_INET6 if ":" in server[0] else socket.AF_INET
    addresses = (socket.inet_pton(family, host) for host, _ in (client, server))
    ends = struct.pack("!HH16s16s4x", client[1], server[1], *addresses)
    # The ones stand for a socket in any state, and with any cookie.
    query = struct.pack("BB2x", family, socket.IPPROTO_TCP) + _ALL_ONES + ends + _ALL_ONES * 2
    header = _HEADER.pack(_HEADER.size + len(query), _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST, 0, 0)
    with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG) as kernel:
        kernel.send(header + query)
        answer = kernel.recv(1024, socket.MSG_DONTWAIT)
    if _HEADER.unpack_from(answer)[1] != _SOCK_DIAG_BY_FAMILY:
        raise OSError("The kernel does not know the socket.")
    uid, inode = _UID_AND_INODE.unpack_from(answer, _HEADER.size)
    return int(uid) if inode else None
