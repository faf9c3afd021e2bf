"""Publishes the lamp's mDNS records. Importing this module loads zeroconf."""

import contextlib
import logging
from collections.abc import AsyncIterator, Sequence

from zeroconf import DNSQuestionType, NonUniqueNameException, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from lampd import __version__
from lampd.api.mdns.addresses import Address
from lampd.api.mdns.names import host_label, service_title
from lampd.errors import Unavailable
from lampd.settings import Settings

_OWN_TYPE = "_lampd._tcp.local."
_WEB_TYPE = "_http._tcp.local."
_MOST_LAMPS = 32
_ASK_MS = 2000

# zeroconf warns, with a traceback, of each packet for an address that has just gone.
logging.getLogger("zeroconf").setLevel(logging.ERROR)


@contextlib.asynccontextmanager
async def announced(settings: Settings, addresses: Sequence[Address]) -> AsyncIterator[str]:
    """Announces the lamp while the block runs, and yields the host name that was free."""
    written = [str(address) for address in addresses]
    label = host_label(settings)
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
            host = f"{label}-{number}" if number > 1 else label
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
        page = record(_WEB_TYPE, service_title(settings), host)
        await (await zeroconf.async_register_service(page, allow_name_change=True))
        yield f"{host}.local"
