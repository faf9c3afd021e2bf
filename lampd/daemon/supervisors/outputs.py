"""Runs the outputs to real LEDs, reports their health, and remembers a handing back."""

import asyncio
import logging
import os

from lampd.daemon.health import Health, Part
from lampd.daemon.player import Player
from lampd.errors import BadInput, Unavailable
from lampd.outputs.leds import LedOutputs
from lampd.outputs.strip import Strip
from lampd.outputs.target import read_targets
from lampd.settings import Settings, is_loopback

log = logging.getLogger(__name__)

# The outputs are polled for their states, because a stalled thread cannot report itself.
_LOOK_EVERY_S = 0.25


class OutputSupervisor:
    def __init__(self, settings: Settings, player: Player, health: Health) -> None:
        targets = read_targets(settings.outputs)
        for target in targets:
            if target.scheme == "ws" and is_loopback(target.host) and target.port == settings.port:
                raise BadInput(f"Invalid setting LAMPD_OUTPUTS: {target.address} is lampd itself.")
        for target in targets:
            health.report(target.name, "loading", f"Opening {target.address}.")
        self._health, self._player = health, player
        self._have_dimmed: set[Strip] = set()
        self._leds = player.leds = LedOutputs(targets, settings.flash_limit)
        self._mark = settings.state_dir / "handed-back"
        self._is_marked = self._leds.can_hand_back and os.path.lexists(self._mark)
        self._leds.is_handed_back = self._is_marked

    async def run(self) -> None:
        async with self._leds.running():
            while self._leds.strips:
                await asyncio.sleep(_LOOK_EVERY_S)
                if self._leds.is_handed_back != self._is_marked:
                    self._is_marked = self._leds.is_handed_back
                    await asyncio.to_thread(self._write_mark)
                for strip in self._leds.strips:
                    if isinstance(status := strip.status, Unavailable):
                        self._have_dimmed.discard(strip)
                        self._health.report_missing(strip.target.name, status)
                    elif status:
                        self._report_ready(strip, status)

    def _write_mark(self) -> None:
        try:
            if self._is_marked:
                self._mark.touch()
            else:
                self._mark.unlink(missing_ok=True)
        except OSError as error:
            log.warning(
                "A restart will forget who has the LEDs. %s: %s.", self._mark, error.strerror
            )

    def _report_ready(self, strip: Strip, detail: str) -> None:
        target, cure = strip.target, None
        if strip.is_dimming(self._player.now()[1]):
            detail += f" The current limit of {target.levels.max_ma} mA is dimming the light."
            cure = target.how_to_raise_limit
        if strip in self._have_dimmed:  # it comes and goes with the light, so it is logged once
            self._health.parts[target.name] = Part("ready", detail, cure)
        else:
            self._health.report(target.name, "ready", detail, cure)
        if cure:
            self._have_dimmed.add(strip)
