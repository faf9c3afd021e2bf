"""Draws a signal: counted flashes that cover the light for a moment and change nothing of it."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

from lampd.light.commands import Command
from lampd.light.frame import BLACK, Frame, dimmed
from lampd.light.picture import Picture, effect_of
from lampd.light.signs import is_day, light_level

MAX_FLASHES = 30
DARK_MS = 300
"""The dark before each flash, which makes it show on a light of its own colour."""
LIT_MS = 400
LEAST_LIT_MS = 100
"""With the dark before it, this is 2.5 flashes a second, which is within the flash limit."""
_NIGHT_PERCENT = 6


@dataclass(frozen=True)
class Signal:
    looks: tuple[Command, ...]
    """Each is one flash, and they take turns. A text or a picture serves as well as a colour."""
    times: int = 1
    """How often all the looks are shown."""
    lit_ms: float = LIT_MS

    @property
    def flashes(self) -> int:
        return self.times * len(self.looks)

    @property
    def length_ms(self) -> float:
        return self.flashes * (DARK_MS + self.lit_ms)

    @functools.cached_property
    def _pictures(self) -> list[Picture]:
        return [effect_of(look)(Picture(BLACK), 0) for look in self.looks]

    def frame(self, elapsed_ms: float) -> Frame:
        """Returns the frame at full brightness."""
        flash, into_ms = divmod(elapsed_ms, DARK_MS + self.lit_ms)
        if into_ms < DARK_MS:
            return BLACK
        return self._pictures[int(flash) % len(self.looks)].frame(into_ms - DARK_MS)


class RunningSignal(NamedTuple):
    signal: Signal
    started_ms: float
    light_before: float
    """The `light_level` of the lamp when the signal was called for."""

    @property
    def ends_ms(self) -> float:
        return self.started_ms + self.signal.length_ms

    def frame(self, now_ms: float, brightness: float, since_midnight_ms: float) -> Frame:
        """By day it has the lamp's brightness. At night it gives no more light than there was."""
        frame = self.signal.frame(now_ms - self.started_ms)
        if not is_day(since_midnight_ms) and (own_light := light_level(frame)):
            brightness = min(brightness, max(_NIGHT_PERCENT, 100 * self.light_before / own_light))
        return dimmed(frame, brightness)
