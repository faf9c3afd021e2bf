"""Makes the sounds of a home. None is recorded, so none brings a licence with it."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import signal

from lampd.speech.audio.samples import RATE_HZ

Sound = NDArray[np.floating]

LENGTH_S = 8
_LENGTH = LENGTH_S * RATE_HZ
_TIME_S = np.arange(_LENGTH) / RATE_HZ


def wandering(count: int, turns: int, random: Generator) -> Sound:
    """A line of `count` values that wanders between -1 and 1."""
    return np.interp(
        np.linspace(0, turns, count), range(turns + 1), random.uniform(-1, 1, turns + 1)
    )


def tone_curve(bins: int, depth_db: float, random: Generator) -> Sound:
    """Random gains for the bins of a spectrum, which turn about once an octave."""
    octaves = np.log2(np.linspace(0, RATE_HZ / 2, bins).clip(min=62.5) / 62.5)
    gains = 10 ** (random.uniform(-depth_db, depth_db, 8) / 20)
    return np.asarray(np.interp(octaves, range(8), gains))


def rushing(random: Generator) -> Sound:
    """A fan, a kettle, traffic or the microphone's own hiss."""
    pitch_hz = np.fft.rfftfreq(_LENGTH, 1 / RATE_HZ).clip(min=random.uniform(60, 400))
    gains = pitch_hz ** -random.uniform(0, 1) * tone_curve(
        len(pitch_hz), random.uniform(0, 7), random
    )
    swell = 1 + random.choice([0, 0, 0.3, 0.7]) * wandering(
        _LENGTH, int(random.integers(3, 40)), random
    )
    return np.asarray(np.fft.irfft(np.fft.rfft(random.normal(size=_LENGTH)) * gains) * swell)


def hum(random: Generator) -> Sound:
    """The mains, a fridge or a motor."""
    pitch_hz = random.choice([50, 60, 100, 120, random.uniform(80, 600)])
    drifting = pitch_hz * (1 + random.uniform(0, 0.02) * wandering(_LENGTH, 6, random))
    drone = _harmonics(np.cumsum(drifting) / RATE_HZ, pitch_hz, random.uniform(0.3, 1.2), random)
    return _levelled(drone) + random.uniform(0.1, 1) * _levelled(rushing(random))


def clatter(random: Generator) -> Sound:
    """Dishes, cutlery, doors, steps and rustling."""

    def knock() -> Sound:
        decay_s = 10 ** random.uniform(-2.2, -0.7)
        time_s = _TIME_S[: round(5 * decay_s * RATE_HZ)]
        lowest_hz = 10 ** random.uniform(1.9, 3.4)
        modes = random.uniform(lowest_hz, min(7900, 6 * lowest_hz), (random.integers(2, 9), 1))
        ringing = np.sin(2 * np.pi * modes * time_s).mean(axis=0) * np.exp(-time_s / decay_s)
        burst = random.normal(size=len(time_s)) * np.exp(-time_s / decay_s * random.choice([1, 8]))
        dull = signal.lfilter([1], [1, -random.uniform(-0.5, 0.97)], burst)
        return _levelled(ringing) + random.uniform(0, 1.5) * _levelled(dull)

    return _scattered(
        [knock() for _ in range(random.integers(4, 25))], random.integers(8, 70), random
    )


def water(random: Generator) -> Sound:
    """A tap, or a pan that sizzles."""

    def bubble() -> Sound:
        pitch_hz = 10 ** random.uniform(2.7, 3.7)
        time_s = _TIME_S[: round(40 / pitch_hz * RATE_HZ)]
        rising = np.sin(2 * np.pi * pitch_hz * time_s * (1 + 0.2 * time_s / time_s[-1]))
        return np.asarray(rising * np.exp(-random.choice([4, 40]) * time_s / time_s[-1]))

    drops = _scattered([bubble() for _ in range(60)], random.integers(200, 3000), random)
    return _levelled(drops) + random.uniform(0.1, 1) * _levelled(rushing(random))


def music(random: Generator) -> Sound:
    """A bass, chords and a tune in one key, often with drums."""
    beat = round(RATE_HZ * 60 / random.uniform(70, 160))
    scale = random.uniform(49, 82) * 2 ** (np.array([0, 2, random.integers(3, 5), 5, 7, 9]) / 12)
    sound = np.zeros(_LENGTH)
    for octave in (1, 4, 4, 4, 8):
        length = int(beat * random.choice([0.5, 1, 2, 4] if octave == 4 else [0.5, 1]))
        pitches = np.repeat(octave * random.choice(scale, _LENGTH // length + 1), length)[:_LENGTH]
        pitches *= 1 + random.choice([0, 0, 0.015]) * np.sin(2 * np.pi * 5.5 * _TIME_S)
        notes = _harmonics(
            np.cumsum(pitches) / RATE_HZ, pitches.max(), random.uniform(0.7, 2), random
        )
        sound += _levelled(notes * _struck(length, random.uniform(0.5, 9))) * random.uniform(0.2, 1)
    hiss = random.normal(size=_LENGTH)
    kick = np.sin(2 * np.pi * 60 * _TIME_S) * _struck(beat, 18)
    snare = np.roll(hiss * _struck(2 * beat, 22), beat)
    hats = np.diff(hiss, prepend=0) * _struck(beat // 2, 70)
    drums = _levelled(kick) + 0.6 * _levelled(snare) + 0.3 * _levelled(hats)
    return np.asarray(sound + random.choice([0, 0.5, 1]) * drums)


KINDS: dict[Callable[[Generator], Sound], int] = {
    rushing: 9,
    hum: 2,
    clatter: 5,
    water: 2,
    music: 4,
}
"""Each kind of noise, and how often it comes beside the others."""


def _harmonics(turns: Sound, pitch_hz: float, falling: float, random: Generator) -> Sound:
    orders = np.arange(1, min(16, int(RATE_HZ / 2 / pitch_hz)))
    phases = np.outer(orders, 2 * np.pi * (turns % 1)).astype(np.float32)
    return np.asarray((random.uniform(0.2, 1, len(orders)) / orders**falling) @ np.sin(phases))


def _struck(every: int, decay_per_s: float) -> Sound:
    since_s = np.arange(_LENGTH) % every / RATE_HZ
    return np.exp(-decay_per_s * since_s) * np.minimum(1, since_s / 0.004)


def _scattered(events: list[Sound], count: np.integer, random: Generator) -> Sound:
    sound = np.zeros(2 * _LENGTH)
    for start in random.integers(_LENGTH, size=count):
        event = events[random.integers(len(events))]
        sound[start : start + len(event)] += event * 10 ** random.uniform(-1, 0)
    return sound[:_LENGTH]


def _levelled(sound: Sound) -> Sound:
    return np.asarray(sound / np.sqrt(np.mean(sound**2)))
