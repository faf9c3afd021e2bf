"""Publishes the lamp's mDNS records. Importing this module loads zeroconf."""

import contextlib
import logging
import re
import socket
import unicodedata
from collections.abc import AsyncIterator, Sequence

from zeroconf import DNSQuestionType, NonUniqueNameException, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from lampd import __version__
from lampd.api.mdns.addresses import Address
from lampd.errors import Unavailable
from lampd.settings import Settings

_OWN_TYPE = "_lampd._tcp.local."
_WEB_TYPE = "_http._tcp.local."
# A DNS label holds 63 bytes, and a number may be added.
_NAME_BYTES = 56
_MOST_LAMPS = 32
_ASK_MS = 2000

# zeroconf warns, with a traceback, of each packet for an address that has just gone.
logging.getLogger("zeroconf").setLevel(logging.ERROR)


@contextlib.asynccontextmanager
async def announced(settings: Settings, addresses: Sequence[Address]) -> AsyncIterator[str]:
    """Announces the lamp while the block runs, and yields the host name that was free."""
    written = [str(address) for address in addresses]
    machine = socket.gethostname().partition(".")[0]
    title = _title(settings.name or "") or _title(f"lampd on {machine}")
    # The machine's own name is not used: Avahi answers for it, and gives it up if another program
    # does too.
    label = f"lampd-{_dns_label(title if settings.name else '') or _dns_label(machine)}"[
        :_NAME_BYTES
    ]
    facts = {
        "path": "/",
        "version": __version__,
        "auth": "token" if settings.needs_token else "off",
    }

    def record(kind: str, name: str, host: str) -> ServiceInfo:
        return ServiceInfo(
            kind,
            f"{name}.{kind}",
            settings.port,
            properties=facts,
            server=f"{host}.local.",
            parsed_addresses=written,
        )

    async with AsyncZeroconf(interfaces=written) as zeroconf:
        # zeroconf probes for a service's name but not for a host's, so the two are the same.
        for number in range(1, _MOST_LAMPS + 1):
            host = label.rstrip("-") + (f"-{number}" if number > 1 else "")
            # Its probe asks for a unicast answer, which a lamp on the same machine never sees.
            if await zeroconf.async_get_service_info(
                _OWN_TYPE, f"{host}.{_OWN_TYPE}", _ASK_MS, DNSQuestionType.QM
            ):
                continue
            with contextlib.suppress(NonUniqueNameException):
                await (await zeroconf.async_register_service(record(_OWN_TYPE, host, host)))
                break
        else:
            raise Unavailable(f"The name {label} is taken.", "Choose another LAMPD_NAME.")
        page = record(_WEB_TYPE, title, host)
        await (await zeroconf.async_register_service(page, allow_name_change=True))
        yield f"{host}.local"


def _title(name: str) -> str:
    """Returns the name as a service browser shows it, with no dot for zeroconf to split it at."""
    plain = " ".join(re.sub(r"[.\x00-\x1f\x7f]", " ", name).split())
    return plain.encode(errors="ignore")[:_NAME_BYTES].decode(errors="ignore").strip()


def _dns_label(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters.lower()))
