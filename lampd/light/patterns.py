"""The seven patterns. Each is a still frame or a motion."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lampd.light.color import rgb
from lampd.light.commands import PatternParams
from lampd.light.frame import GRID, GRID_LEDS, HEIGHT, WIDTH, Frame, X, Y, frame_of
from lampd.light.motion import Motion

_CORAL = "#ff6b4a"
_CREAM = "#ffe4c4"
_WHITE = "#ffffff"

_Floats = NDArray[np.float64]


def _mix(start: _Floats, end: _Floats, amount: _Floats) -> Frame:
    """A grid blended from `start` to `end`, with the ambient LEDs halfway."""
    return frame_of(start + (end - start) * amount[:, None], (start + end) / 2)


def _hsl(hue: _Floats, saturation: float, lightness: float) -> _Floats:
    twelfths = (np.array([0, 8, 4]) + hue[:, None] * 12) % 12
    swing = saturation * min(lightness, 1 - lightness)
    levels: _Floats = lightness - swing * np.minimum(twelfths - 3, 9 - twelfths).clip(-1, 1)
    return levels * 255


def _period_ms(params: PatternParams, default: float) -> float:
    return max(1, abs(params.period_ms or default))


@dataclass(frozen=True)
class _Cycle:
    """Repaints every LED from a phase that runs from 0 to 1."""

    period_ms: float
    at_phase: Callable[[float], Frame]

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float) -> Frame:
        return self.at_phase(elapsed_ms / self.period_ms % 1)

    def next_change_ms(self, elapsed_ms: float) -> float:
        return elapsed_ms


def _solid(params: PatternParams) -> Frame:
    color = rgb(params.color or _CORAL)
    return frame_of(color, color)


def _gradient(params: PatternParams) -> Frame:
    from_centre = np.hypot(X - 4.5, Y - 6.5) / math.sqrt(74)
    return _mix(rgb(params.color or _CORAL), rgb(params.color2 or _CREAM), from_centre)


def _breathing(params: PatternParams) -> Motion:
    full = _solid(params)
    return _Cycle(
        _period_ms(params, 2000), lambda phase: full * (0.65 + 0.35 * math.sin(math.tau * phase))
    )


def _wave(params: PatternParams) -> Motion:
    trough, crest = rgb(params.color or _CORAL), rgb(params.color2 or _CREAM)
    return _Cycle(
        _period_ms(params, 2000),
        lambda phase: _mix(trough, crest, (1 + np.sin(math.tau * phase + Y / 2)) / 2),
    )


def _rainbow(params: PatternParams) -> Motion:
    hue = 0.3 * Y / HEIGHT + 0.1 * X / WIDTH
    return _Cycle(
        _period_ms(params, 3000),
        lambda phase: frame_of(_hsl(hue + phase, 0.8, 0.6), _hsl(np.array([phase]), 0.7, 0.5)),
    )


class _Pulse:
    """One flash. It ends on the protocol's last 30 ms tick, which is nearly black."""

    def __init__(self, params: PatternParams) -> None:
        color = rgb(params.color or _WHITE)
        self._full = frame_of(color, color)
        self._length_ms = _period_ms(params, 500)
        self._last_tick_ms = 30 * (math.ceil(self._length_ms / 30) - 1)

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float) -> Frame:
        if since_ms >= self._length_ms:
            return canvas
        progress = min(elapsed_ms, self._last_tick_ms) / self._length_ms
        return self._full * min(5 * progress, (1 - progress) / 0.8)

    def next_change_ms(self, elapsed_ms: float) -> float:
        return elapsed_ms if elapsed_ms < self._length_ms else math.inf


# One roll for each grid LED and tick. RandomState's stream is frozen across numpy releases.
_ROLLS = np.random.RandomState(172).random_sample((509, GRID_LEDS))
# An LED keeps its colour through a tick with chance 0.7 at most, so older ticks cannot show.
_TICKS_REMEMBERED = 48


class _Sparkle:
    def __init__(self, params: PatternParams) -> None:
        self._color = rgb(params.color or _WHITE)
        self._background = rgb(params.background or "#1a1a1a")
        self._tick_ms = _period_ms(params, 100)
        self._lit_below = min(1, max(0, params.density or 0.1))
        self._changed_below = self._lit_below + (1 - self._lit_below) * 0.3

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float) -> Frame:
        newest = math.floor(elapsed_ms / self._tick_ms)
        oldest = max(math.ceil(since_ms / self._tick_ms), newest - _TICKS_REMEMBERED)
        if oldest > newest:
            return canvas
        rolls = _ROLLS[np.arange(newest, oldest - 1, -1) % len(_ROLLS)]
        last_change = rolls[(rolls < self._changed_below).argmax(axis=0), np.arange(GRID_LEDS)]
        frame = canvas.copy()
        frame[GRID][last_change < self._changed_below] = self._background
        frame[GRID][last_change < self._lit_below] = self._color
        return frame

    def next_change_ms(self, elapsed_ms: float) -> float:
        return (math.floor(elapsed_ms / self._tick_ms) + 1) * self._tick_ms


PATTERNS: dict[str, Callable[[PatternParams], Frame | Motion]] = {
    "solid": _solid,
    "gradient": _gradient,
    "breathing": _breathing,
    "wave": _wave,
    "rainbow": _rainbow,
    "pulse": _Pulse,
    "sparkle": _Sparkle,
}
