"""Opens the server's socket. This comes before anything slow, so a busy port shows at once."""

import errno
import socket

from lampd.errors import Unavailable

# Left alone, the kernel queues megabytes of stale frames for a client that has stopped reading.
_SEND_BUFFER_BYTES = 32 * 1024


def open_server_socket(host: str, port: int, setting: str = "PORT") -> socket.socket:
    """Listens on the port. An error tells the owner to change `setting`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        server_socket = socket.create_server(
            (host, port), family=family, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            ways = "--port or PORT" if setting == "PORT" else setting
            raise Unavailable(
                f"Port {port} is already in use on {host}.",
                f"Stop what uses it (another lampd?), or choose another with {ways}.",
            ) from error
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise Unavailable(
            f"Cannot listen on {host}, port {port}: {reason}.", f"Check LAMPD_HOST and {setting}."
        ) from error
    # Connections inherit both of these options.
    server_socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    server_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return server_socket
