"""Turns a frame's sRGB into bytes for LEDs, with gamma, white, the current limit and dither."""

import functools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lampd.light.frame import LED_COUNT, Frame, dimmed

# The rule of thumb for a WS2812: 20 mA a channel at 255, and 1 mA an LED when dark.
_MA_PER_STEP = 20 / 255
_DARK_MA = 1
LEAST_MA = 250
DEFAULT_SPI_MA = 850
"""What a USB port or a small supply can give. WLED has the same default."""

# Gamma would round the dimmest colours to black. They are lifted to one step, and the lift dies
# away over the next few, so that a dim fade keeps moving.
_LIFT_STEPS = 4

# A step shows only on a dim LED. Dithering tapers off between these, and bright light is steady.
_FULL_DITHER_TO, _NO_DITHER_FROM = 24, 48

_NEIGHBOURS_APART = 131 / 172


@functools.lru_cache(16)
def _nudges(count: int) -> NDArray[np.float64]:
    """Returns where each of `count` LEDs rounds, in each of four frames.

    Each LED rounds at a threshold of its own, far from its neighbours', and moves it on by
    quarters. So none repeats more slowly than every four frames. And as every frame uses the same
    thresholds, only in other places, the lamp as a whole does not flicker at all.
    """
    step = round(count * _NEIGHBOURS_APART)
    while math.gcd(step, count) > 1:
        step += 1
    ranks = step * np.arange(count) + np.array([[0], [2], [1], [3]]) * (count // 4)
    nudges: NDArray[np.float64] = ((ranks % count + 0.5) / count - 0.5)[..., None]
    return nudges


def least_ma(count: int) -> int:
    """Returns the lowest limit that leaves some light for so many LEDs."""
    return max(LEAST_MA, math.ceil(LEAST_MA * count / LED_COUNT))


def _peaks(frame: Frame) -> NDArray[np.float64]:
    # This is several times as fast as `max(axis=1)`, because the axis is so short.
    peaks: NDArray[np.float64] = functools.reduce(np.maximum, frame.T)[:, None]
    return peaks


@dataclass(frozen=True, kw_only=True)
class Levels:
    gamma: float = 2.2
    dither: bool = True
    max_ma: int | None = None
    has_white: bool = False
    """Whether each LED has a fourth, white channel."""

    def most_ma(self, count: int) -> int:
        """Returns the most that so many LEDs can draw. A white channel saves one colour."""
        return count * (_DARK_MA + (40 if self.has_white else 60))

    def fitted(self, frame: Frame) -> Frame:
        """Returns the frame as the current limit will dim it, or the same object if it fits."""
        if self.max_ma is None:
            return frame
        share = self._affordable(np.multiply(*self._light(frame)))
        return frame if share == 1 else dimmed(frame.clip(0, 255), 100 * share ** (1 / self.gamma))

    def phases(self, frame: Frame) -> NDArray[np.uint8]:
        """Returns the frames of bytes to show in rotation: four if it dithers, and else one."""
        unit, wanted = self._light(frame)
        # What the page shows as lit keeps one step at least.
        light = unit * np.maximum(wanted * self._affordable(unit * wanted), 1)
        strength = np.zeros((1, 1, 1))
        if self.dither:
            taper = (_NO_DITHER_FROM - _peaks(light)) / (_NO_DITHER_FROM - _FULL_DITHER_TO)
            strength = _nudges(len(frame)) * taper.clip(0, 1)
        phases = (light + 0.5 + strength).astype(np.uint8)
        return phases[:1] if (phases == phases[0]).all() else phases

    def _light(self, frame: Frame) -> tuple[Frame, NDArray[np.float64]]:
        """Returns each LED's colour at one step, and how many steps it needs, unrounded."""
        frame = frame.clip(0, 255)
        is_lit = _peaks(frame) >= 0.5
        light = 255 * (frame / 255) ** self.gamma * is_lit
        if self.has_white:
            # Light adds up only after gamma, so this is where white can stand in for all three.
            white = functools.reduce(np.minimum, light.T)[:, None]
            light = np.hstack([light - white, white])
        # An LED's channels are always scaled together, which keeps its hue.
        peak = np.where(is_lit, _peaks(light), 1)
        lift = (1 - 255 ** (1 - self.gamma)) * np.exp(-peak / _LIFT_STEPS)
        return light / peak, peak + lift

    def _affordable(self, light: Frame) -> float:
        """Returns the share of this light that fits the current limit."""
        if self.max_ma is None:
            return 1
        # Rounding, and keeping an LED lit, add at most a step to each channel.
        allowed = (self.max_ma - _DARK_MA * len(light)) / _MA_PER_STEP - light.size
        return allowed / max(allowed, float(light.sum()))
