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
    own_lit_ms: tuple[float, ...] = ()
    """Each look's own time, in place of `lit_ms`. Only a signal that is never stored has these."""

    @property
    def flashes(self) -> int:
        return self.times * len(self.looks)

    @property
    def length_ms(self) -> float:
        return self.times * sum(self._periods_ms)

    @property
    def _periods_ms(self) -> list[float]:
        return [DARK_MS + ms for ms in self.own_lit_ms or [self.lit_ms] * len(self.looks)]

    def flash_at(self, elapsed_ms: float) -> tuple[int, float]:
        """Returns the index of the look whose turn it is, and the time at which it lights."""
        periods_ms = self._periods_ms
        turn_ms, index = elapsed_ms // sum(periods_ms) * sum(periods_ms), 0
        while index + 1 < len(periods_ms) and elapsed_ms >= turn_ms + periods_ms[index]:
            turn_ms, index = turn_ms + periods_ms[index], index + 1
        return index, turn_ms + DARK_MS

    @functools.cached_property
    def _pictures(self) -> list[Picture]:
        return [effect_of(look)(Picture(BLACK), 0) for look in self.looks]

    def frame(self, elapsed_ms: float) -> Frame:
        """Returns the frame at full brightness."""
        index, lit_ms = self.flash_at(elapsed_ms)
        return BLACK if elapsed_ms < lit_ms else self._pictures[index].frame(elapsed_ms - lit_ms)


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
