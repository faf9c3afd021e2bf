"""Limits how often any large part of the lamp may flash, whatever makes the frames.

Each LED is followed by itself, and a flash is a rise that follows a fall. A strobe is many LEDs
that were dark together and are now bright together, each of them too soon. Their shape and the
order in which they rise do not matter. Sparkles and chases pass, because few of their LEDs are
bright at once, or few are dark at once. Only rises are held back, so going dark is never late.

A strobe in the frames that are asked for starts pacing, which keeps each LED to an even beat. Every
frame is also judged against those that were really shown, and that is what keeps the limit.

On other LEDs than the lamp's own, a large part is the same share of them.
"""

import copy
import functools
import math
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lampd.light.frame import AMBIENT_LEDS, GRID_LEDS, LED_COUNT, Frame

# A large part is a quarter of the grid, or the ring, which lights the whole wall.
_LARGE_PART = min(GRID_LEDS // 4, AMBIENT_LEDS)
# Of more LEDs than these, a sample is followed, which bounds the cost of a frame. A sample of 256
# would miss one scattered quarter in a hundred.
_MOST_FOLLOWED = 1024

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
# A rise of less than this many swings may not be a flash yet by another's measure.
_SURE_SWINGS = 1.25
# Frames reach the LEDs a little unevenly, which must not bring one more flash into a second.
_SECOND_MS = 1050
# Any flash that is too fast has risen in this time.
_RISE_MS = 245
_MOST_REMEMBERED = 64
# Less than this share of the light is a gap, which would be a flash of our own making.
_GAP = 0.6

_Flags = NDArray[np.bool_]
_Levels = NDArray[np.float64]


class _MeasuredLight:
    """A frame in linear light. Each measure has a row, with a column for each LED and the mean."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        if len(frame) > _MOST_FOLLOWED:
            frame = frame.take(_sample(len(frame)), axis=0)
        self.levels = np.empty((_MEASURES, len(frame) + 1))
        leds, means = self.levels[:, :-1], self.levels[:, -1]
        leds[:3] = np.power(np.minimum(np.maximum(frame, 0.0), 255.0) / 255, _GAMMA).T
        red, green, blue = leds[0], leds[1], leds[2]
        leds[3] = _LUMINANCE @ leds[:3]
        np.maximum(np.maximum(red, green), blue, out=leds[4])
        np.maximum(red - green - blue, 0.0, out=leds[5])
        np.divide(leds.sum(axis=1), len(frame), out=means)
        leds[5] *= _RED_WEIGHT
        self.total = float(means[4])
        dim_swing = max(_LEAST_SWING, _DIM_SWING * leds[4].max())
        self.swings = np.array([_SWING, dim_swing])[:, None, None]


@functools.lru_cache(16)
def _sample(count: int) -> NDArray[np.intp]:
    """Picks one LED from each run of them, by chance, as any regular choice misses some stripes."""
    places = np.arange(_MOST_FOLLOWED) + np.random.RandomState(0).rand(_MOST_FOLLOWED)
    return np.asarray(places * count / _MOST_FOLLOWED, dtype=np.intp)


class _Turns(NamedTuple):
    """Which levels would change direction if this light were shown next."""

    light: _MeasuredLight
    grow: _Flags
    """The levels that lie above their last peak or trough."""
    turn: _Flags
    rises: _Flags
    early: _Flags
    """The rises that come too soon after the last ones."""


class _Past(NamedTuple):
    """The levels that were asked for and those that were shown, until the next frame came."""

    until_ms: float
    asked: _Levels
    shown: _Levels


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
        self._asked = self._shown = self._dark
        self._past: deque[_Past] = deque(maxlen=_MOST_REMEMBERED)
        shape = (2, *self._dark.levels.shape)
        self._rose_ms = np.full((self._burst + 1, *shape), -math.inf)
        """Each level's last rises, oldest first: one more than a second may hold."""
        self._is_high = np.zeros(shape, dtype=bool)
        self._extreme = np.zeros(shape)
        self._trough = np.zeros(shape)

    def copy(self) -> Self:
        """Returns a limiter that goes on by itself from here. Past frames are shared."""
        twin = copy.copy(self)
        twin._past, twin._rose_ms = self._past.copy(), self._rose_ms.copy()
        twin._is_high, twin._trough = self._is_high.copy(), self._trough.copy()
        return twin

    def is_pacing(self, now_ms: float) -> bool:
        """Whether a large part of the lamp has lately been asked to flash too fast."""
        return now_ms - self._flashed_ms < _SECOND_MS

    def limited(self, frame: Frame, now_ms: float) -> Frame:
        """Returns the frame to show, which is nearly always the one that was given."""
        if self._per_second is None:
            return frame
        self._past.append(_Past(now_ms, self._asked.levels, self._shown.levels))
        while self._past[0].until_ms < now_ms - _RISE_MS:
            self._past.popleft()
        turns = self._turns(frame, now_ms)
        self._asked = turns.light
        # Pacing goes by the frames that were asked for, or holding back could keep itself going.
        if self._is_large_flash(turns, (past.asked for past in self._past), now_ms):
            self._flashed_ms = now_ms
        self.is_holding = not self._may_show(turns, now_ms)
        if self.is_holding:
            turns = self._held(turns, now_ms)
        self._follow(turns, now_ms)
        return turns.light.frame

    def _turns(self, frame: Frame, now_ms: float) -> _Turns:
        light = _MeasuredLight(frame)
        change = light.levels - self._extreme
        grow = change > 0
        turn = (np.abs(change, out=change) >= light.swings) & (grow ^ self._is_high)
        rises = turn & grow
        # A few quick flashes pass, as of lightning. A strobe is slowed to an even beat.
        have_just_risen = self._rose_ms[1] > now_ms - self._window_ms
        if self.is_pacing(now_ms):
            have_just_risen |= self._rose_ms[-1] > now_ms - self._gap_ms
        return _Turns(light, grow, turn, rises, rises & have_just_risen)

    def _may_show(self, turns: _Turns, now_ms: float) -> bool:
        if self.is_pacing(now_ms):
            # During a strobe no LED may be early, or its leading edge would flash at the full rate.
            if turns.early.any():
                return False
        elif all(past.shown is past.asked for past in self._past):
            return True  # what was shown is what was asked for, and that has been judged
        return not self._is_large_flash(turns, (past.shown for past in self._past), now_ms)

    def _is_large_flash(self, turns: _Turns, recent: Iterable[_Levels], now_ms: float) -> bool:
        """Whether many LEDs that flash too fast were all darker in one recent frame."""
        are_fast = turns.early | (self._rose_ms[0] > now_ms - self._window_ms)
        if not np.count_nonzero(are_fast):
            return False
        rows = are_fast @ self._areas >= self._large_part
        if not np.count_nonzero(rows):
            return False
        before = np.array([*recent]).take(rows.nonzero()[1], axis=1)
        were_dark = before <= (turns.light.levels - turns.light.swings)[rows]
        return bool(((were_dark & are_fast[rows]) @ self._areas).max() >= self._large_part)

    def _held(self, turns: _Turns, now_ms: float) -> _Turns:
        """Holds back only the LEDs that rise too soon, so that a fire burns on.

        If that would leave a dark gap or a flash, or only a sample is followed, it holds back all
        of them. So it does after a strobe, until those that were held can rise together.
        """
        asked, shown = turns.light, self._shown
        if len(asked.frame) <= _MOST_FOLLOWED and self.is_pacing(now_ms):
            is_early = turns.early[..., :-1, None].any(axis=(0, 1))
            mixed = self._turns(np.where(is_early, shown.frame, asked.frame), now_ms)
            leaves_gap = mixed.light.total < _GAP * min(asked.total, shown.total)
            if not leaves_gap and self._may_show(mixed, now_ms):
                return mixed
        # What is held still follows a fade to off.
        share = asked.total / shown.total if asked.total < shown.total else 1
        return self._turns(shown.frame * share ** (1 / _GAMMA), now_ms)

    def _follow(self, turns: _Turns, now_ms: float) -> None:
        light, grow, turn, rises, _ = turns
        self._shown = light
        if len(risen := rises.ravel().nonzero()[0]):
            rose_ms = self._rose_ms.reshape(self._burst + 1, -1)
            rose_ms[:-1, risen] = rose_ms[1:].take(risen, axis=1)
            self._trough.put(risen, self._extreme.take(risen))
        self._is_high ^= turn
        # A rise is dated anew while it is small and grows, or a faint start long ago would hide it.
        is_small = self._extreme - self._trough < _SURE_SWINGS * light.swings
        np.putmask(self._rose_ms[-1], grow & is_small & self._is_high, now_ms)
        # After a turn the old extreme lies on the other side, so this replaces it.
        self._extreme = np.where(grow ^ self._is_high, self._extreme, light.levels)
