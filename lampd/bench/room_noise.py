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


def in_room(samples: Samples, seed: str, noise_db: float = SPEECH_OVER_NOISE_DB) -> Samples:
    """Adds margins, echo and pink noise. The same seed always gives the same sound."""
    # Unlike Generator, RandomState gives the same numbers in every release of numpy.
    chance = np.random.RandomState(zlib.crc32(seed.encode()))
    dry, response = with_margins(samples), _impulse_response(chance)
    size = 1 << (len(dry) + len(response)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(response, size))[: len(dry)]
    noise = _pink_noise(len(wet), chance)
    speech_power = np.sum(wet**2) / len(samples)
    noise *= np.sqrt(speech_power / np.mean(noise**2) / 10 ** (noise_db / 10))
    heard = wet + noise
    return np.asarray(heard * np.abs(samples).max() / np.abs(heard).max(), dtype=np.float32)


def noises(seed: str) -> list[Samples]:
    """Makes a few seconds each of a fan, a hum, knocks, a brush and a wavering tone."""
    chance = np.random.RandomState(zlib.crc32(seed.encode()))
    time_s = np.arange(round(chance.uniform(1, 4) * RATE_HZ)) / RATE_HZ
    fan, turn = _pink_noise(len(time_s), chance), 2 * np.pi * time_s
    fan /= np.abs(fan).max()
    since_knock_s = time_s % chance.uniform(0.2, 0.9)
    sounds = (
        fan,
        np.sign(np.sin(chance.choice([50, 60, 120]) * turn)) + fan,
        np.exp(-30 * since_knock_s) * (np.sin(chance.uniform(300, 3000) * turn) + 2 * fan),
        fan * np.sin(chance.uniform(1, 3) * turn) ** 2,
        np.sin(chance.uniform(120, 400) * turn + 10 * np.sin(chance.uniform(2, 6) * turn)) ** 3,
    )
    return [np.asarray(0.3 * sound / np.abs(sound).max(), np.float32) for sound in sounds]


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
