"""Finds beats as they begin, with no look ahead.

A beat is a sudden rise, above all in the bass, that is nearly as strong as the strongest of the
last few seconds. No tempo is assumed, so the light keeps up with a fill or a change of song.
"""

import math

import numpy as np

from lampd.speech.audio.music.spectrum import BANDS, STEP_S, Floats

_WEIGHTS = np.interp(np.arange(BANDS), (0, 4, 7, 12, 15), (1, 1, 0.55, 0.4, 0.15))
_WEIGHTS /= _WEIGHTS.sum()
_STEPS_COMPARED = 6
_LEAST_RISE = 0.1
_SHARE_OF_STRONGEST = 0.45
_STRONGEST_KEPT = math.exp(-STEP_S / 4)
_LEAST_GAP_S = 0.17
# For this long after a beat, the next must be about as strong, or it is only an off-beat.
_SHADOW_S = 0.3
_SHADOW = 0.8


class BeatDetector:
    def __init__(self) -> None:
        self._recent = np.zeros((_STEPS_COMPARED, BANDS))
        self._strongest = self._last_rise = 0.0
        self._since_s = math.inf

    @property
    def strength(self) -> float:
        """The strength of the last beat, up to 1. It grows while the beat is still rising."""
        return min(1, 0.45 + 0.7 * self._last_rise / max(self._strongest, _LEAST_RISE))

    def begins(self, levels: Floats) -> bool:
        """Takes the bands' levels at the next step, and tells whether a beat begins in it."""
        # The step just before is left out, since it may hold the start of the same rise.
        rise = float(np.maximum(levels - self._recent[1:].max(axis=0), 0) @ _WEIGHTS)
        self._recent = np.concatenate([levels[None], self._recent[:-1]])
        self._since_s += STEP_S
        needed = max(_LEAST_RISE, _SHARE_OF_STRONGEST * self._strongest)
        if self._since_s < _SHADOW_S:
            needed = max(needed, _SHADOW * self._last_rise)
        self._strongest = max(rise, self._strongest * _STRONGEST_KEPT)
        if self._since_s < _LEAST_GAP_S:
            self._last_rise = max(self._last_rise, rise)
        elif rise > needed:
            self._since_s, self._last_rise = 0, rise
        return self._since_s == 0
