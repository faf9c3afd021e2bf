"""Tells music from the steady noise of a room, and scales it so that all volumes look alike.

Nothing is known of the microphone's gain, so no fixed level can mean silence. Noise is whatever
stays the same: a hiss, a hum or a fan.
"""

import math
from collections import deque

import numpy as np

from lampd.speech.audio.music.spectrum import BANDS, BINS, STEP_S, Floats

# This is about the power of the last bit of a 16-bit sample.
_LEAST_POWER = 1e-10
_QUICK = 1 - math.exp(-STEP_S / 0.06)
_STEADY = 1 - math.exp(-STEP_S / 0.2)
_SETTLING_STEPS = 16
_SPAN_STEPS = 32
_SPANS_KEPT = 120
_RECENT_SPANS = 10
# By chance alone, noise rises this far above its least power. A narrow band swings the most.
_CHANCE: Floats = 10 ** ((1.5 + 13 / np.sqrt(BINS)) / 10)
_USUAL: Floats = np.sqrt(_CHANCE)

_PEAK_KEPT = math.exp(-STEP_S / 2)
# A band with next to nothing in it must stay low, and not be raised as high as the others.
_QUIETEST_BAND = 10 ** (-22 / 10)


class NoiseFloor:
    """Follows the least power that each band has had.

    Sound is judged against the last five seconds, so a fan that starts is soon ignored. It is
    drawn against the last minute, so a long note is not taken for noise.
    """

    def __init__(self) -> None:
        self._steps = 0
        self._quick = self._steady = np.zeros(BANDS)
        self._least = self._recent = self._earlier = np.full(BANDS, np.inf)
        self._spans: deque[Floats] = deque(maxlen=_SPANS_KEPT)
        self.power: Floats = np.ones(BANDS)
        self.excess = 0.0
        """How far the latest sound stands out, summed over the bands. Noise keeps it near 0."""

    def add(self, powers: Floats) -> None:
        self._steps += 1
        self._quick = self._quick + (powers - self._quick) * max(_QUICK, 1 / self._steps)
        self._steady = self._steady + (powers - self._steady) * max(_STEADY, 1 / self._steps)
        if self._steps < _SETTLING_STEPS:
            return
        self._least = np.minimum(self._least, self._steady)
        self.power = np.minimum(self._least, self._earlier) + _LEAST_POWER
        if self._steps % _SPAN_STEPS == 0:
            self._spans.append(self._least)
            spans, self._least = np.array(self._spans), self._steady
            self._recent, self._earlier = spans[-_RECENT_SPANS:].min(axis=0), spans.min(axis=0)
        recent = np.minimum(self._least, self._recent) + _LEAST_POWER
        excess = np.maximum(self._quick / (recent * _CHANCE), 1)
        self.excess = float(np.log(excess).sum())


class AutomaticGain:
    """Gives each band's amplitude above the noise, as a share of its recent peak."""

    def __init__(self) -> None:
        self._peaks = np.zeros(BANDS)

    def scaled(self, powers: Floats, noise: Floats) -> Floats:
        clean = np.maximum(powers - noise * _USUAL, 0)
        self._peaks = np.maximum(clean, self._peaks * _PEAK_KEPT)
        least = np.maximum(noise * _CHANCE, self._peaks.max() * _QUIETEST_BAND)
        levels: Floats = np.sqrt(clean / np.maximum(self._peaks, least))
        return levels
