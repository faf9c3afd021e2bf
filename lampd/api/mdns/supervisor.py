"""Announces the lamp on the network, at whatever addresses it has there."""

import asyncio
import importlib

from lampd.api.mdns.addresses import Address, bound_address, network_addresses
from lampd.daemon.health import Health
from lampd.errors import Unavailable
from lampd.settings import Settings, is_loopback

_LOOK_EVERY_S = 5
_LOOPBACK_ONLY = "The lamp listens only on this machine."


class MdnsSupervisor:
    def __init__(self, settings: Settings, health: Health) -> None:
        self._settings = settings
        self._health = health
        self.name: str | None = None
        """The host name that was announced last."""
        self._is_wanted = settings.mdns and not is_loopback(settings.host)
        if self._is_wanted:
            health.report("mdns", "loading", "Looking for a free name.")
        else:
            health.report("mdns", "off", _LOOPBACK_ONLY if settings.mdns else "LAMPD_MDNS is off.")

    async def run(self) -> None:
        while self._is_wanted:
            try:
                await self._announce()
                continue
            except Unavailable as failure:
                self._health.report_missing("mdns", failure)
            except Exception as error:  # sockets, the import and zeroconf share no base class
                self._health.report(
                    "mdns",
                    "missing",
                    f"The lamp cannot be announced ({type(error).__name__}: {error}).",
                    "Let other programs share UDP port 5353 (in Avahi, disallow-other-stacks=no), "
                    "or set LAMPD_MDNS=off.",
                )
            await asyncio.sleep(_LOOK_EVERY_S)

    async def _announce(self) -> None:
        """Announces the lamp until its addresses change.

        It then returns, because on another network the name must be probed for again.
        """
        bound = await asyncio.to_thread(bound_address, self._settings.host)
        if bound.is_loopback:  # Debian gives the machine's own name such an address
            self._is_wanted = False
            self._health.report("mdns", "off", _LOOPBACK_ONLY)
            return
        addresses = await _addresses(bound)
        if not addresses:
            raise Unavailable("The lamp is on no network.", "Connect its Wi-Fi or a cable.")
        await asyncio.to_thread(importlib.import_module, "lampd.api.mdns.announcement")
        from lampd.api.mdns.announcement import announced

        async with announced(self._settings, addresses) as name:
            self.name = name
            at = ", ".join(map(str, addresses))
            self._health.report("mdns", "ready", f"http://{name}:{self._settings.port}, at {at}.")
            while True:
                await asyncio.sleep(_LOOK_EVERY_S)
                if set(await _addresses(bound)) != set(addresses):
                    return


async def _addresses(bound: Address) -> list[Address]:
    return await asyncio.to_thread(network_addresses, bound)
