"""Measures the power of the latest sound in bands from bass to treble."""

import numpy as np
from numpy.typing import NDArray

from lampd.speech.audio.samples import RATE_HZ, Samples

Floats = NDArray[np.float64]

BANDS = 16
STEP_SAMPLES = 256
STEP_S = STEP_SAMPLES / RATE_HZ
WINDOW_SAMPLES = 1024

# The window is long, to part the bass notes, but it peaks near its end, so that a beat counts as
# soon as it has begun.
_FALL_SAMPLES = 160
_RISE_SAMPLES = WINDOW_SAMPLES - _FALL_SAMPLES
_WINDOW = np.concatenate(
    [np.hanning(2 * _RISE_SAMPLES)[:_RISE_SAMPLES], np.hanning(2 * _FALL_SAMPLES)[_FALL_SAMPLES:]]
)
_WINDOW /= _WINDOW.sum()

_CENTRES_HZ = np.geomspace(58, 6200, BANDS)
_PITCHES_HZ = np.fft.rfftfreq(WINDOW_SAMPLES, 1 / RATE_HZ).clip(min=1)
_BANDS_AWAY = np.log(_PITCHES_HZ / _CENTRES_HZ[:, None]) / np.log(_CENTRES_HZ[1] / _CENTRES_HZ[0])
_SHARES = np.maximum(1 - np.abs(_BANDS_AWAY), 0)

BINS: Floats = _SHARES.sum(axis=1)
"""How many of the transform's bins each band has. Noise is steadier in a band that has more."""


def band_powers(latest: Samples) -> Floats:
    """Takes `WINDOW_SAMPLES` samples. A steady offset, which cheap microphones have, is ignored."""
    spectrum = np.fft.rfft((latest - latest @ _WINDOW) * _WINDOW)
    powers: Floats = _SHARES @ np.square(np.abs(spectrum))
    return powers
