"""Reads the broker's address from LAMPD_MQTT_URL."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from lampd.errors import BadInput

_PORTS = {"mqtt": 1883, "mqtts": 8883}
# The host follows the last "@", so a password may hold any sign but "%" as it is.
_URL = re.compile(r"(?:(?P<scheme>[\w+.-]+)://)?(?:(?P<login>.*)@)?(?P<place>[^@/?#\s]+)/?")
_HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f.]*:[0-9a-f:.]+(?:%\w+)?", re.ASCII)


@dataclass(frozen=True)
class Broker:
    host: str
    port: int
    uses_tls: bool = False
    user: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        """Returns the address without the login, so that it is safe to show."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'mqtts' if self.uses_tls else 'mqtt'}://{host}:{self.port}"


def read_broker(url: str) -> Broker:
    """Parses a broker's URL, or raises `BadInput`.

    The error quotes nothing, since any part of a mistyped URL may be the password.
    """
    parts = _URL.fullmatch(url.strip())
    if parts is None or not url.strip().isprintable():
        raise _invalid("it is not a broker's address")
    scheme = (parts["scheme"] or "mqtt").lower()
    if scheme not in _PORTS:
        raise _invalid("it must begin with mqtt:// or mqtts://")
    try:
        place = urlsplit(f"//{parts['place']}")
        host, port = place.hostname or "", place.port
    except ValueError:
        host, port = "", None
    if not _HOST.fullmatch(host) or port == 0:
        raise _invalid("its host or port is not valid")
    user, _, password = (unquote(part) for part in (parts["login"] or "").partition(":"))
    if password and not user:
        raise _invalid("it has a password but no user")
    return Broker(host, port or _PORTS[scheme], scheme == "mqtts", user or None, password or None)


def _invalid(problem: str) -> BadInput:
    return BadInput(
        f"Invalid setting LAMPD_MQTT_URL: {problem}. "
        "Write it as mqtt://USER:PASSWORD@HOST:1883; the login and the port are optional."
    )
