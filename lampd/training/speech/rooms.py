"""Plays a recording in a simulated home, and gives what a microphone there would hear."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import fft, signal

from lampd.speech.audio.samples import RATE_HZ, Samples
from lampd.training.speech import noises
from lampd.training.speech.noises import Sound
from lampd.training.speech.recordings import Recording

_ROOMS = 500
_NOISES_A_SHARE = 12
_BABBLES = 50


class Homes:
    """Another seed gives other rooms and other noises."""

    def __init__(self, talk: Sequence[Recording], random: Generator) -> None:
        self._echoes = [_echo(random) for _ in range(_ROOMS)]
        made = [
            kind(random)
            for kind, share in noises.KINDS.items()
            for _ in range(share * _NOISES_A_SHARE)
        ]
        made += [
            np.sum([_talker(talk, random) for _ in range(random.integers(4, 12))], axis=0)
            for _ in range(_BABBLES)
        ]
        self._noises = [self._across_a_room(noise, random) for noise in made]
        self._talkers = [
            self._across_a_room(_talker(talk, random), random) for _ in range(_BABBLES)
        ]

    def heard(
        self, pcm: NDArray[np.int16], random: Generator, noise_db: float | None = None
    ) -> Samples:
        """`noise_db` is how far the noise lies under the speech. By default chance picks it."""
        speech = signal.resample_poly(pcm.astype(np.float32), 20, random.integers(18, 23))
        speech *= 1.5 ** noises.wandering(len(speech), 1 + 3 * len(speech) // RATE_HZ, random)
        # The margins are those that endpointing leaves, which may clip a soft last sound.
        before = round(RATE_HZ * random.triangular(0, 0.3, 0.8))
        length = before + len(speech) + round(RATE_HZ * random.uniform(-0.05, 0.35))
        sound = np.pad(speech, (before, RATE_HZ))
        if random.random() < 0.78:
            sound = signal.fftconvolve(sound, self._echoes[random.integers(_ROOMS)])
        sound = _toned(sound[:length], random.uniform(0, 5), random)
        sound /= np.sqrt(np.sum(sound**2) / len(speech))
        if noise_db is None:
            noise_db = random.triangular(0, 12, 30) if random.random() < 0.86 else 100
            if random.random() < 0.12:  # one other voice is always the softer, or it would be meant
                sound += _stretch_of(self._talkers, length, random) / 10 ** random.uniform(0.5, 1.3)
        return _recorded(sound + self._noise(length, random) / 10 ** (noise_db / 20), random)

    def noise_alone(self, random: Generator) -> Samples:
        return _recorded(self._noise(round(RATE_HZ * random.uniform(0.7, 4)), random), random)

    def _noise(self, length: int, random: Generator) -> Sound:
        first, second = (_stretch_of(self._noises, length, random) for _ in range(2))
        return np.asarray(first + random.choice([0.02, 0.3, 0.7]) * second, np.float32)

    def _across_a_room(self, sound: Sound, random: Generator) -> Sound:
        echo = self._echoes[random.integers(_ROOMS)]
        wet = signal.fftconvolve(sound.astype(np.float32), echo, "same")
        return np.asarray(wet / np.sqrt(np.mean(wet**2)))


def _echo(random: Generator) -> Sound:
    """An impulse response: reflections that thicken with time, and die sooner at a high pitch."""
    decay_s = random.triangular(0.12, 0.35, 0.9)
    time_s = np.arange(round(decay_s * RATE_HZ)) / RATE_HZ
    density = np.clip((time_s / random.uniform(0.01, 0.09)) ** 2, 0.004, 1)
    strikes = random.normal(size=len(time_s)) * (random.random(len(time_s)) < density)
    strikes *= (time_s > random.uniform(0.001, 0.008)) / density**0.4
    low = signal.sosfilt(
        signal.butter(1, random.uniform(800, 4000), fs=RATE_HZ, output="sos"), strikes
    )
    falling = 10 ** (-3 * time_s / decay_s)
    echo = low * falling + (strikes - low) * falling ** random.uniform(1, 2)
    direct_over_echo_db = random.triangular(-6, 3, 16)
    echo /= np.sqrt(np.sum(echo**2) * 10 ** (direct_over_echo_db / 10))
    echo[0] = 1
    return np.asarray(echo, np.float32)


def _talker(talk: Sequence[Recording], random: Generator) -> Sound:
    said = (talk[at].pcm for at in random.integers(len(talk), size=12))
    spaced = np.concatenate([np.pad(pcm, (int(random.integers(RATE_HZ // 3)), 0)) for pcm in said])
    return np.resize(spaced, noises.LENGTH_S * RATE_HZ).astype(np.float32)


def _stretch_of(sounds: Sequence[Sound], length: int, random: Generator) -> Sound:
    sound = sounds[int(random.integers(len(sounds)))]
    return np.resize(np.roll(sound, random.integers(len(sound))), length)


def _toned(sound: Sound, depth_db: float, random: Generator) -> Sound:
    size = fft.next_fast_len(len(sound), real=True)
    spectrum = fft.rfft(sound, size)
    spectrum *= noises.tone_curve(len(spectrum), depth_db, random)
    return np.asarray(fft.irfft(spectrum, size)[: len(sound)])


def _recorded(sound: Sound, random: Generator) -> Samples:
    """A microphone may be thin, dull as over Bluetooth, or overdriven."""
    if random.random() < 0.3:
        highest_hz = random.choice([3500, random.uniform(4500, 7900), 7900])
        band = signal.butter(
            5, (random.uniform(50, 300), highest_hz), "band", fs=RATE_HZ, output="sos"
        )
        sound = signal.sosfilt(band, sound)
    sound = sound / np.abs(sound).max()
    if random.random() < 0.06:
        sound = (sound * random.uniform(1.5, 4)).clip(-1, 1)
    return np.asarray(sound * random.uniform(0.2, 0.8), np.float32)
