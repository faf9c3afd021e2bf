"""Limits how often any large part of the lamp may flash, whatever makes the frames.

Each LED is followed by itself, and a flash is a rise that follows a fall. A strobe is many LEDs
that were dark together and are now bright together, each of them too soon. Their shape and the
order in which they rise do not matter. Sparkles and chases pass, because few of their LEDs are
bright at once, or few are dark at once. Only rises are held back, so going dark is never late.

On other LEDs than the lamp's own, a large part is the same share of them.
"""

import functools
import math
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.light.frame import AMBIENT_LEDS, GRID_LEDS, LED_COUNT, Frame

# A large part is a quarter of the grid, or the ring, which lights the whole wall.
_LARGE_PART = min(GRID_LEDS // 4, AMBIENT_LEDS)
# Of more LEDs than these, an even sample is followed, which bounds the cost of a frame.
_MOST_FOLLOWED = 256
_GOLDEN_RATIO = 1.618034

_GAMMA = 2.2
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_MEASURES = 6
# WCAG 2.3.1 counts a swing of a tenth of full luminance. This is a little under.
_SWING = 0.09
# WCAG also counts a swing of 20 in 320 in red minus green and blue. This weight lifts such a swing
# above `_SWING`.
_RED_WEIGHT = 1.7
# By those rules a dimmed strobe is not a strobe, though it fills a dark room. So every measure is
# followed a second time, with this share of the brightest LED's light as its swing.
_DIM_SWING = 0.25
_LEAST_SWING = 1e-7
# Frames reach the LEDs a little unevenly, which must not bring one more flash into a second.
_SECOND_MS = 1050
# These frames span a quarter of a second, in which any flash that is too fast has risen.
_FRAMES_REMEMBERED = 15
# Less than this share of the light is a gap, which would be a flash of our own making.
_GAP = 0.6

_Flags = NDArray[np.bool_]


class _MeasuredLight:
    """A frame in linear light. Each measure has a row, with a column for each LED and the mean."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        if len(frame) > _MOST_FOLLOWED:
            frame = frame[_sample(len(frame))]
        self.levels = np.empty((2 * _MEASURES, len(frame) + 1))
        leds, means = self.levels[:_MEASURES, :-1], self.levels[:_MEASURES, -1]
        red, green, blue = leds[:3] = np.power(frame.clip(0, 255).T / 255, _GAMMA)
        leds[3] = _LUMINANCE @ leds[:3]
        leds[4] = np.maximum(np.maximum(red, green), blue)
        leds[5] = np.maximum(red - green - blue, 0)
        means[:] = leds.sum(axis=1) / len(frame)
        leds[5] *= _RED_WEIGHT
        self.levels[_MEASURES:] = self.levels[:_MEASURES]
        self.total = float(means[4])
        self.swings = np.full((2 * _MEASURES, 1), _SWING)
        self.swings[_MEASURES:] = max(_LEAST_SWING, _DIM_SWING * leds[4].max())


@functools.lru_cache(16)
def _sample(count: int) -> NDArray[np.intp]:
    """Picks one LED from each run of them, unevenly, so that it cannot miss a matrix's column."""
    runs = np.arange(_MOST_FOLLOWED)
    return np.asarray((runs + runs * _GOLDEN_RATIO % 1) * count / _MOST_FOLLOWED, dtype=np.intp)


class _Turns(NamedTuple):
    """Which levels would change direction if this light were shown next."""

    light: _MeasuredLight
    rises: _Flags
    falls: _Flags
    early: _Flags
    """The rises that come too soon after the last ones."""


class FlashLimiter:
    def __init__(self, per_second: float | None, led_count: int = LED_COUNT) -> None:
        """If `per_second` is None, there is no limit and every frame passes."""
        self._per_second = per_second
        self._dark = _MeasuredLight(np.zeros((led_count, 3)))
        followed = min(led_count, _MOST_FOLLOWED)
        self._large_part = _LARGE_PART * followed / LED_COUNT
        # The mean is followed as one more LED, which is a large part by itself. So parts that each
        # flash slowly cannot add up to a strobe.
        self._areas = np.append(np.ones(followed), self._large_part)
        self._burst = int(per_second or 1)
        self._gap_ms = _SECOND_MS / (per_second or 1)
        self._window_ms = self._burst * self._gap_ms
        self.forget()

    def forget(self) -> None:
        """Start afresh, so that the next frame passes."""
        self.is_holding = False
        """Whether any of the last frame was held back. If so, offer it again until it passes."""
        self._flashed_ms = -math.inf
        self._shown, shape = self._dark, self._dark.levels.shape
        self._asked = deque([self._shown.levels], _FRAMES_REMEMBERED)
        self._rose_ms = np.full((self._burst + 1, *shape), -math.inf)
        """Each level's last rises, oldest first: one more than a second may hold."""
        self._is_high = np.zeros(shape, dtype=bool)
        self._extreme = np.zeros(shape)

    def is_pacing(self, now_ms: float) -> bool:
        """Whether a large part of the lamp has lately been asked to flash too fast."""
        return now_ms - self._flashed_ms < _SECOND_MS

    def limited(self, frame: Frame, now_ms: float) -> Frame:
        """Returns the frame to show, which is nearly always the one that was given."""
        if self._per_second is None:
            return frame
        turns = self._turns(frame, now_ms)
        if self._is_large_flash(turns, now_ms):
            self._flashed_ms = now_ms
        self._asked.append(turns.light.levels)
        # During a strobe no LED may be early, or its leading edge would flash on at the full rate.
        self.is_holding = self.is_pacing(now_ms) and bool(turns.early.any())
        if self.is_holding:
            turns = self._held(turns, now_ms)
        self._follow(turns, now_ms)
        return turns.light.frame

    def _turns(self, frame: Frame, now_ms: float) -> _Turns:
        light = _MeasuredLight(frame)
        change = light.levels - self._extreme
        rises = (change >= light.swings) & ~self._is_high
        falls = (change <= -light.swings) & self._is_high
        # A few quick flashes pass, as of lightning. A strobe is slowed to an even beat.
        have_just_risen = self._rose_ms[1] > now_ms - self._window_ms
        if self.is_pacing(now_ms):
            have_just_risen |= self._rose_ms[-1] > now_ms - self._gap_ms
        return _Turns(light, rises, falls, rises & have_just_risen)

    def _is_large_flash(self, turns: _Turns, now_ms: float) -> bool:
        """Whether many LEDs that flash too fast were all darker in one recent frame."""
        are_fast = turns.early | (self._rose_ms[0] > now_ms - self._window_ms)
        if not are_fast.any():
            return False
        rows = are_fast @ self._areas >= self._large_part
        if not rows.any():
            return False
        # Judged by the frames that were asked for, or holding back could keep itself going.
        before = np.array(self._asked)[:, rows]
        were_dark = before <= (turns.light.levels - turns.light.swings)[rows]
        return bool(((were_dark & are_fast[rows]) @ self._areas).max() >= self._large_part)

    def _held(self, turns: _Turns, now_ms: float) -> _Turns:
        """Holds back only the LEDs that rise too soon, so that a fire burns on.

        If that would leave a dark gap, or only a sample is followed, it holds back all of them.
        """
        asked, shown = turns.light, self._shown
        if len(asked.frame) <= _MOST_FOLLOWED:
            is_early = turns.early.T[:-1].any(axis=1, keepdims=True)
            mixed = self._turns(np.where(is_early, shown.frame, asked.frame), now_ms)
            if not mixed.early.any() and mixed.light.total >= _GAP * min(asked.total, shown.total):
                return mixed
        # What is held still follows a fade to off.
        share = asked.total / shown.total if asked.total < shown.total else 1
        return self._turns(shown.frame * share ** (1 / _GAMMA), now_ms)

    def _follow(self, turns: _Turns, now_ms: float) -> None:
        light, rises, falls, _ = turns
        self._shown = light
        self._is_high ^= rises | falls
        # After a turn the old extreme lies on the other side, so this replaces it.
        higher = np.maximum(self._extreme, light.levels)
        self._extreme = np.where(self._is_high, higher, np.minimum(self._extreme, light.levels))
        if len(risen := rises.ravel().nonzero()[0]):
            rose_ms = self._rose_ms.reshape(self._burst + 1, -1)
            rose_ms[:-1, risen] = rose_ms[1:].take(risen, axis=1)
            rose_ms[-1, risen] = now_ms
