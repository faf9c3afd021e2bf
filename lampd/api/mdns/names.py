"""Makes the names under which the lamp announces itself."""

import re
import socket
import unicodedata

from lampd.settings import Settings

# A DNS label holds 63 bytes, and a number may be added.
_NAME_BYTES = 56


def service_title(settings: Settings) -> str:
    return _title(settings.name or "") or _title(f"lampd on {_machine()}")


def host_label(settings: Settings) -> str:
    """Returns the host name that the lamp tries first, without ``.local``.

    It is not the machine's own name. Avahi answers for that, and gives it up if another program
    does too.
    """
    own = _dns_label(service_title(settings) if settings.name else "")
    return f"lampd-{own or _dns_label(_machine())}"[:_NAME_BYTES].rstrip("-")


def _machine() -> str:
    return socket.gethostname().partition(".")[0]


def _title(name: str) -> str:
    """Returns the name as a service browser shows it, with no dot for zeroconf to split it at."""
    plain = " ".join(re.sub(r"[.\x00-\x1f\x7f]", " ", name).split())
    return plain.encode(errors="ignore")[:_NAME_BYTES].decode(errors="ignore").strip()


def _dns_label(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters.lower()))
