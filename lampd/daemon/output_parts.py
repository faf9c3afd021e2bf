"""Runs the outputs to real LEDs."""

import asyncio

from lampd.errors import BadInput, Unavailable
from lampd.health import Health
from lampd.outputs.leds import Leds
from lampd.outputs.target import read_targets
from lampd.player import Player
from lampd.settings import Settings, is_loopback

# Their states are looked at and not sent, because a thread that is stalled cannot say so.
_LOOK_EVERY_S = 0.25


class OutputParts:
    def __init__(self, settings: Settings, player: Player, health: Health) -> None:
        targets = read_targets(settings.outputs)
        for target in targets:
            if target.scheme == "ws" and is_loopback(target.host) and target.port == settings.port:
                raise BadInput(f"Invalid setting LAMPD_OUTPUTS: {target.address} is lampd itself.")
        for target in targets:
            health.report(target.name, "loading", f"Opening {target.address}.")
        self._health = health
        self._leds = player.leds = Leds(targets, settings.flash_limit)

    async def run(self) -> None:
        async with self._leds.running():
            while self._leds.strips:
                await asyncio.sleep(_LOOK_EVERY_S)
                for strip in self._leds.strips:
                    if isinstance(status := strip.status, Unavailable):
                        self._health.report_missing(strip.target.name, status)
                    elif status:
                        self._health.report(strip.target.name, "ready", status)
