"""Computes the lamp's chimes, and takes them out of what the microphone hears.

A chime is made of a few pure tones. A room changes their loudness but not their pitch, so narrow
filters at those pitches remove the chime and leave speech whole.
"""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lampd.speech.audio.clip import Clip
from lampd.speech.audio.samples import RATE_HZ, Samples

_CHIME_RATE_HZ = 48_000
# E6 and B6 lie where small speakers are strong, and above the pitches that tell vowels apart most.
_LOW_HZ, _HIGH_HZ = 1318.5, 1975.5
# A sharper attack would be a click, which has every pitch in it.
_ATTACK_S = 0.025
_DECAYS_HEARD = 5
_NOTCH_WIDTH_HZ = 110
_TAPS = 768


@dataclass(frozen=True)
class Chime:
    notes: tuple[tuple[float, float], ...]
    """Each has its start in seconds, and its pitch in hertz."""
    decay_s: float
    peak: float = 0.9

    def clip(self) -> Clip:
        note_s = self.decay_s * _DECAYS_HEARD
        time_s = np.arange(round((self.notes[-1][0] + note_s) * _CHIME_RATE_HZ)) / _CHIME_RATE_HZ
        sound = np.zeros(len(time_s))
        for start_s, pitch_hz in self.notes:
            age_s = (time_s - start_s).clip(0, note_s)
            edges = (np.minimum(age_s, note_s - age_s) / _ATTACK_S).clip(0, 1)
            envelope = np.sin(edges * np.pi / 2) ** 2 * np.exp(-age_s / self.decay_s)
            sound += envelope * np.sin(2 * np.pi * pitch_hz * age_s)
        return Clip((sound * self.peak / abs(sound).max()).astype(np.float32), _CHIME_RATE_HZ)


WAKE_CUE = Chime(((0, _HIGH_HZ),), decay_s=0.05, peak=0.25)
TIMER = Chime(((0, _HIGH_HZ), (0.22, _LOW_HZ)), decay_s=0.16)
ALARM = Chime(((0, _LOW_HZ), (0.18, _HIGH_HZ), (0.5, _LOW_HZ), (0.68, _HIGH_HZ)), decay_s=0.16)


class ChimeFilter:
    """Filters one stream, whose state it holds. It delays nothing."""

    def __init__(self) -> None:
        self._earlier = np.zeros(_TAPS - 1, dtype=np.float32)

    def without(self, chime: Chime | None, samples: Samples) -> Samples:
        joined = np.concatenate([self._earlier, samples])
        self._earlier = joined[-(_TAPS - 1) :]
        if chime is None or not len(samples):
            return samples
        return np.convolve(joined, _notches(chime), "valid").astype(np.float32)


@functools.cache
def _notches(chime: Chime) -> NDArray[np.float64]:
    """Returns the impulse response of two second-order notches at each of the chime's pitches."""
    delay = np.exp(-2j * np.pi * np.fft.rfftfreq(8 * _TAPS))
    radius, response = np.exp(-np.pi * _NOTCH_WIDTH_HZ / RATE_HZ), np.ones_like(delay)
    for pitch_hz in {pitch_hz for _, pitch_hz in chime.notes}:
        middle = -2 * np.cos(2 * np.pi * pitch_hz / RATE_HZ)
        zeros, poles = (1 + middle * z + z**2 for z in (delay, radius * delay))
        response *= (radius * zeros / poles) ** 2
    return np.fft.irfft(response)[:_TAPS]
