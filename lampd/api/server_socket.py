"""Opens the server's socket. This comes before anything slow, so a busy port shows at once."""

import errno
import socket

from lampd.errors import Unavailable

# Left alone, the kernel queues megabytes of stale frames for a client that has stopped reading.
_SEND_BUFFER_BYTES = 32 * 1024


def open_server_socket(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        server_socket = socket.create_server(
            (host, port), family=family, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Unavailable(
                f"Port {port} is already in use on {host}.",
                "Stop what uses it (another lampd?), or choose another with --port or PORT.",
            ) from error
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise Unavailable(
            f"Cannot listen on {host}, port {port}: {reason}.", "Check LAMPD_HOST and PORT."
        ) from error
    # Connections inherit both of these options.
    server_socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    server_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return server_socket
