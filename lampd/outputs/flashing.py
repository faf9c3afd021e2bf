"""Holds flashing of the whole lamp to so many a second, whatever makes the frames.

A flash is a rise in the lamp's mean light that follows a fall. Sparkles and chases hardly move the
mean, and a fade rises once. Only rises are ever held back, so going dark is never late.
"""

import math
from collections import deque

import numpy as np

from lampd.light.frame import LED_COUNT, Frame

_GAMMA = 2.2
_LUMINANCE = (0.2126, 0.7152, 0.0722)
# WCAG counts a swing of a tenth of full luminance. This is a little under.
_SWING = 0.09
# By that rule a dimmed strobe is none, though it fills a dark room. So this share of the brightest
# LED's light counts too.
_DIM_SWING = 0.25
_LEAST_SWING = 1e-7
# Frames reach the LEDs a little unevenly, which must not bring one more flash into a second.
_SECOND_MS = 1050


class _Swings:
    """Follows one measure of the light, and remembers when it last began to rise."""

    def __init__(self, remembered: int, *, is_relative: bool) -> None:
        self.rises_ms = deque([-math.inf] * remembered, remembered)
        self._is_relative = is_relative
        self._is_rising = False
        self._extreme = self._peak_at_extreme = 0.0

    def would_rise(self, level: float, peak: float) -> bool:
        return not self._is_rising and level - self._extreme >= self._swing(peak)

    def follow(self, level: float, peak: float, now_ms: float) -> None:
        if (level > self._extreme) != self._is_rising:
            if abs(level - self._extreme) < self._swing(peak):
                return
            self._is_rising = not self._is_rising
            if self._is_rising:
                self.rises_ms.append(now_ms)
        self._extreme, self._peak_at_extreme = level, peak

    def _swing(self, peak: float) -> float:
        if self._is_relative:
            return max(_LEAST_SWING, _DIM_SWING * max(peak, self._peak_at_extreme))
        return _SWING


def _measured(frame: Frame) -> tuple[list[float], float]:
    """The mean red, green, blue and luminance, and the brightest LED, in linear light up to 1."""
    light = np.power(frame.clip(0, 255) / 255, _GAMMA)
    means = (light.sum(axis=0) / LED_COUNT).tolist()
    luminance = sum(mean * weight for mean, weight in zip(means, _LUMINANCE, strict=True))
    return [*means, luminance], float(light.max())


class FlashLimiter:
    def __init__(self, per_second: float | None) -> None:
        """With None, every frame passes."""
        self._per_second = per_second
        self._burst = int(per_second or 1)
        self._gap_ms = _SECOND_MS / (per_second or 1)
        self.forget()

    def forget(self) -> None:
        """Start afresh, so that the next frame passes."""
        self.is_holding = False
        """Whether the last frame was held back. If so, offer it again until it passes."""
        self._held_ms = -math.inf
        self._shown: tuple[Frame, list[float]] | None = None
        self._swings = [
            (measure, _Swings(self._burst, is_relative=is_relative))
            for measure in range(4)
            for is_relative in (False, True)
        ]

    def is_pacing(self, now_ms: float) -> bool:
        """Whether it has lately had to hold a frame back."""
        return now_ms - self._held_ms < _SECOND_MS

    def limited(self, frame: Frame, now_ms: float) -> Frame:
        """What to show in the frame's place: nearly always the frame itself."""
        if self._per_second is None:
            return frame
        levels, peak = _measured(frame)
        self.is_holding = any(
            swings.would_rise(levels[measure], peak) and self._is_too_soon(swings, now_ms)
            for measure, swings in self._swings
        )
        if self.is_holding and self._shown:
            self._held_ms = now_ms
            frame, shown_levels = self._shown
            if max(levels) < max(shown_levels):  # what is held still follows a fade to off
                frame = frame * (max(levels) / max(shown_levels)) ** (1 / _GAMMA)
            levels, peak = _measured(frame)
        for measure, swings in self._swings:
            swings.follow(levels[measure], peak, now_ms)
        self._shown = frame, levels
        return frame

    def _is_too_soon(self, swings: _Swings, now_ms: float) -> bool:
        """A few quick flashes pass, as of lightning. A strobe is slowed to an even beat."""
        return now_ms - swings.rises_ms[0] < self._burst * self._gap_ms or (
            self.is_pacing(now_ms) and now_ms - swings.rises_ms[-1] < self._gap_ms
        )
