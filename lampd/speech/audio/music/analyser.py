"""Finds the level, the bands and the beats of a stream of sound, a step at a time."""

import math
from typing import NamedTuple

import numpy as np

from lampd.speech.audio.music.beats import BeatDetector
from lampd.speech.audio.music.gain import AutomaticGain, NoiseFloor
from lampd.speech.audio.music.spectrum import (
    BANDS,
    STEP_S,
    STEP_SAMPLES,
    WINDOW_SAMPLES,
    Floats,
    band_powers,
)
from lampd.speech.audio.samples import NO_SAMPLES, RATE_HZ, Samples

_BEGINS_FROM, _GOES_ON_FROM = 1.2, 0.5
# Music has rests, in which the light should not yet settle.
_HOLD_S = 2.2
_WAKES_IN_S = 0.1
_SETTLES_IN_S = 1.2
# To the ear, loudness grows as about this power of the amplitude.
_AS_HEARD = 0.6
_LOUDNESS = np.linspace(1.5, 0.5, BANDS) / BANDS
_LOUDEST_KEPT = math.exp(-STEP_S / 6)
_LEAST_LOUDEST = 0.3


class MusicStep(NamedTuple):
    """About 16 ms of sound. Levels run from 0 to 1, whatever the volume."""

    length_s: float
    presence: float
    """It is 1 while something plays, and sinks to 0 when only the room's noise is left."""
    bands: Floats
    level: float
    begins_beat: bool
    beat_strength: float
    """The strength of the latest beat, which grows while that beat is still rising."""


class MusicAnalyser:
    """Analyses one stream. Of the sound itself it keeps less than a tenth of a second."""

    def __init__(self) -> None:
        self._samples, self._fresh = NO_SAMPLES, 0
        self._noise, self._gain, self._beats = NoiseFloor(), AutomaticGain(), BeatDetector()
        self._presence, self._quiet_s, self._loudest = 0.0, math.inf, _LEAST_LOUDEST

    def hear(self, samples: Samples) -> list[MusicStep]:
        self._samples = np.concatenate([self._samples, samples])
        self._fresh += len(samples)
        steps = []
        # Steps stretch a little to end at the newest sample, so no sound waits for the next call.
        for steps_left in range(round(self._fresh / STEP_SAMPLES), 0, -1):
            length = self._fresh // steps_left
            self._fresh -= length
            if (end := len(self._samples) - self._fresh) >= WINDOW_SAMPLES:
                window = self._samples[end - WINDOW_SAMPLES : end]
                steps.append(self._step(window, length / RATE_HZ))
        self._samples = self._samples[-WINDOW_SAMPLES - self._fresh :].copy()
        return steps

    def _step(self, window: Samples, length_s: float) -> MusicStep:
        powers = band_powers(window)
        self._noise.add(powers)
        needed = _GOES_ON_FROM if self._quiet_s < _HOLD_S else _BEGINS_FROM
        self._quiet_s = 0 if self._noise.excess > needed else self._quiet_s + length_s
        is_playing = self._quiet_s < _HOLD_S
        change = length_s / (_WAKES_IN_S if is_playing else -_SETTLES_IN_S)
        self._presence = min(1, max(0, self._presence + change))

        amplitudes = self._gain.scaled(powers, self._noise.power)
        begins_beat = self._beats.begins(amplitudes) and is_playing
        bands = amplitudes**_AS_HEARD
        loudness = float(bands @ _LOUDNESS)
        self._loudest = max(loudness, self._loudest * _LOUDEST_KEPT, _LEAST_LOUDEST)
        level = loudness / self._loudest
        return MusicStep(length_s, self._presence, bands, level, begins_beat, self._beats.strength)
