"""Makes a clean recording sound as if it were spoken across a noisy room."""

import zlib

import numpy as np
from numpy.typing import NDArray

from lampd.speech.audio.samples import RATE_HZ, Samples

REVERBERATION_S = 0.4
"""The time in which the echo falls by 60 dB."""
DIRECT_OVER_ECHO_DB = 3
SPEECH_OVER_NOISE_DB = 10
MARGIN_S = 0.5
"""The time added before and after the recording, as a microphone would hear it."""

_FIRST_ECHO_S = 0.005
# The noise is flat below this pitch, or it would spend its power on rumble that masks no speech.
_FLAT_BELOW_HZ = 100

_Signal = NDArray[np.float64]


def with_margins(samples: Samples) -> Samples:
    return np.pad(samples, round(MARGIN_S * RATE_HZ))


def as_pcm(samples: Samples) -> NDArray[np.int16]:
    """Converts samples to 16-bit integers, as a microphone gives them."""
    return (np.clip(samples, -1, 1) * 32767).astype("<i2")


def in_room(samples: Samples, seed: str) -> Samples:
    """Adds margins, echo and pink noise. The same seed always gives the same sound."""
    # Unlike Generator, RandomState gives the same numbers in every release of numpy.
    chance = np.random.RandomState(zlib.crc32(seed.encode()))
    dry, response = with_margins(samples), _impulse_response(chance)
    size = 1 << (len(dry) + len(response)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(response, size))[: len(dry)]
    noise = _pink_noise(len(wet), chance)
    speech_power = np.sum(wet**2) / len(samples)
    noise *= np.sqrt(speech_power / np.mean(noise**2) / 10 ** (SPEECH_OVER_NOISE_DB / 10))
    heard = wet + noise
    return np.asarray(heard * np.abs(samples).max() / np.abs(heard).max(), dtype=np.float32)


def _impulse_response(chance: np.random.RandomState) -> _Signal:
    time_s = np.arange(round(REVERBERATION_S * RATE_HZ)) / RATE_HZ
    response: _Signal = chance.normal(size=len(time_s)) * 10 ** (-3 * time_s / REVERBERATION_S)
    response[time_s < _FIRST_ECHO_S] = 0
    response /= np.sqrt(np.sum(response**2) * 10 ** (DIRECT_OVER_ECHO_DB / 10))
    response[0] = 1
    return response


def _pink_noise(length: int, chance: np.random.RandomState) -> _Signal:
    pitch_hz = np.fft.rfftfreq(length, 1 / RATE_HZ).clip(min=_FLAT_BELOW_HZ)
    return np.fft.irfft(np.fft.rfft(chance.normal(size=length)) / np.sqrt(pitch_hz), length)
