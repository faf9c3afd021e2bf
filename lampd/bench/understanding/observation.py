"""What someone in the room could tell of the lamp after a turn."""

import colorsys
import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lampd.lamp.moment import Moment
from lampd.light.frame import to_bytes
from lampd.light.preview import preview

PLACES = {
    "colour": slice(None),
    "panel": slice(0, 140),
    "ring": slice(140, None),
    "top": slice(0, 40),
    "bottom": slice(100, 140),
}
CHANNELS = ("red", "green", "blue")

# Close frames tell how fast it moves, and later ones what colour it has over time.
_CLOSE_MS = range(1000, 2600, 40)
_LATER_MS = range(3000, 12_000, 700)
# Neighbouring names overlap, as they do when people use them. Each is a first hue and a width.
_HUES = {
    "red": (340, 38),
    "orange": (12, 36),
    "yellow": (40, 32),
    "green": (70, 100),
    "teal": (150, 50),
    "blue": (185, 75),
    "purple": (255, 60),
    "pink": (295, 63),
}


@dataclass(frozen=True)
class Observation:
    moment: Moment

    @functools.cached_property
    def aspects(self) -> dict[str, object]:
        """Each thing that a request can change. A turn must leave alone those it is not about."""
        lamp = self.moment.lamp
        return {
            "power": lamp.on,
            "percent": lamp.brightness,
            "look": lamp.program.to_dict() | {"name": None},
            "timers": [(timer.duration_ms, timer.is_paused) for timer in lamp.timers.running],
            "alarms": [(a.hour, a.minute, a.days, a.due_s) for a in self.moment.alarms.entries],
            "muted": lamp.mute is not None,
        }

    @functools.cached_property
    def _film(self) -> NDArray[np.float64]:
        frames = preview(self.moment.lamp.program, [*_CLOSE_MS, *_LATER_MS])
        return np.array([to_bytes(frame) for frame in frames], dtype=np.float64)

    def share(self, channel: str) -> float:
        levels = self._film.mean(axis=(0, 1))
        return float(levels[CHANNELS.index(channel)] / (levels.sum() or 1))

    @property
    def warmth(self) -> float:
        return self.share("red") - self.share("blue")

    @property
    def light(self) -> float:
        lamp = self.moment.lamp
        return float(lamp.on * lamp.brightness * self._film.mean())

    @property
    def motion(self) -> float:
        changes = np.abs(np.diff(self._film[: len(_CLOSE_MS)], axis=0))
        return float(changes.sum() / (self._film.mean() or 1))

    def color_names(self, place: str) -> set[str]:
        red, green, blue = self._film[:, PLACES[place]].mean(axis=(0, 1))
        turns, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
        if value < 2:
            return {"dark"}
        hue = 360 * turns
        fits = {
            name: saturation > 0.12 and (hue - first) % 360 <= width
            for name, (first, width) in _HUES.items()
        }
        fits["warm"] = saturation > 0.15 and red >= green >= blue
        fits["white"] = saturation < (0.75 if 20 <= hue <= 50 else 0.3)
        return {"lit", *(name for name, does_fit in fits.items() if does_fit)}
