"""Measures a microphone's level on its own samples, as mixing down would hide a clipped channel."""

import math
from typing import NamedTuple

import numpy as np

_FLOOR_DBFS = -96.0  # stands for no sound at all, in 16 bits
_FULL_SCALE = 32768
_CLIPS_FROM = 0.99


class SoundLevel(NamedTuple):
    rms_dbfs: float
    peak_dbfs: float
    clipped_share: float


def level_of(pcm: bytes, channels: int) -> SoundLevel:
    """Measures the loudest channel of interleaved 16-bit samples, ignoring any steady offset."""
    samples = np.frombuffer(pcm, np.int16).reshape(-1, channels) / _FULL_SCALE
    sound = samples - samples.mean(axis=0)
    return SoundLevel(
        rms_dbfs=_decibels(sound.std(axis=0).max()),
        peak_dbfs=_decibels(np.abs(sound).max()),
        clipped_share=float((np.abs(samples) >= _CLIPS_FROM).mean(axis=0).max()),
    )


def _decibels(amplitude: float) -> float:
    return min(0.0, max(_FLOOR_DBFS, 20 * math.log10(amplitude))) if amplitude else _FLOOR_DBFS
