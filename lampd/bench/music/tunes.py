"""Synthesises short tunes in several styles, whose beats are known exactly."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lampd.bench.room_noise import MARGIN_S, in_room
from lampd.light.oklab import Floats
from lampd.speech.audio.samples import RATE_HZ, Samples

_ROOTS = (45, 41, 48, 43)
"""The bass note of each bar, as a MIDI number."""
_MELODY = (24, 31, 36, 31, 26, 31, 38, 36)
_PEAK = 0.5

_Part = Iterator[tuple[float, Floats]]
"""Yields the sounds of one bar, each with the beat at which it begins."""


class Tune(NamedTuple):
    samples: Samples
    beats_s: Floats
    """When each beat falls. An accent between two beats counts as one too."""


def _time(length_s: float) -> Floats:
    return np.arange(round(length_s * RATE_HZ)) / RATE_HZ


def _hiss(length_s: float, low_hz: float, high_hz: float, fall_s: float) -> Floats:
    t = _time(length_s)
    pitch_hz = np.fft.rfftfreq(len(t), 1 / RATE_HZ)
    white = np.fft.rfft(np.random.RandomState(int(low_hz)).normal(size=len(t)))
    hiss = np.fft.irfft(white * ((pitch_hz > low_hz) & (pitch_hz < high_hz)), len(t))
    faded: Floats = hiss / hiss.std() * np.exp(-t / fall_s)
    return faded


def _kick() -> Floats:
    t = _time(0.35)
    turns = 50 * t + 110 * 0.025 * (1 - np.exp(-t / 0.025))
    thud: Floats = np.sin(2 * np.pi * turns) * np.exp(-t / 0.09)
    return thud + 0.1 * _hiss(0.35, 300, 4000, 0.006)


def _snare() -> Floats:
    t = _time(0.3)
    return 0.5 * np.sin(2 * np.pi * 190 * t) * np.exp(-t / 0.05) + 0.3 * _hiss(0.3, 250, 7000, 0.06)


def _hat() -> Floats:
    return 0.08 * _hiss(0.15, 5000, 8000, 0.03)


def _notes(pitches: tuple[int, ...], length_s: float, rise_s: float, fall_s: float) -> Floats:
    t, harmonics = _time(length_s), np.arange(1, 7)[:, None]
    turns = (440 * 2 ** ((pitch - 69) / 12) * harmonics * t + pitch / 7 for pitch in pitches)
    tone = sum((np.sin(2 * np.pi * (each % 1)) / harmonics**1.4).sum(axis=0) for each in turns)
    shaped: Floats = tone * np.minimum(t / rise_s, 1) * np.exp(-t / fall_s)
    return shaped * np.minimum((length_s - t) / max(rise_s, 0.02), 1)


def _chord(root: int) -> tuple[int, ...]:
    return root + 12, root + 19, root + 24


def _house(root: int, beat_s: float) -> _Part:
    yield 0, 0.05 * _notes(_chord(root + 12), 4 * beat_s, 0.2, 9)
    for beat in range(4):
        yield beat, _kick()
        yield beat + 0.5, _hat()
        yield beat + 0.5, 0.2 * _notes((root - 12,), beat_s / 2, 0.01, 0.3)
        if beat % 2:
            yield beat, 0.2 * _hiss(0.2, 900, 5000, 0.04)


def _rock(root: int, beat_s: float) -> _Part:
    yield 0, 0.14 * np.tanh(4 * _notes(_chord(root), 4 * beat_s, 0.01, 3))
    for eighth in range(8):
        yield eighth / 2, _hat()
        yield eighth / 2, 0.14 * _notes((root - 12,), beat_s / 2, 0.008, 0.5)
    for beat in range(4):
        yield beat, _snare() if beat % 2 else 0.9 * _kick()


def _hip_hop(root: int, beat_s: float) -> _Part:
    yield 0, 0.3 * _notes((root - 12,), 2 * beat_s, 0.01, 0.8)
    yield 0, 0.05 * _notes(_chord(root + 12), 4 * beat_s, 0.01, 1.2)
    yield from ((beat, _kick()) for beat in (0, 2.5))
    yield from ((beat, _snare()) for beat in (1, 3))
    yield from ((sixteenth / 4, 0.7 * _hat()) for sixteenth in range(16))


def _piano(root: int, beat_s: float) -> _Part:
    for beat in range(4):
        yield beat, 0.2 * _notes(_chord(root) if beat % 2 else (root, root + 12), 1, 0.004, 0.3)
    for eighth, step in enumerate(_MELODY):
        yield eighth / 2, 0.1 * _notes((root + step,), 0.8, 0.004, 0.25)


def _strings(root: int, beat_s: float) -> _Part:
    yield 0, 0.2 * _notes((root, *_chord(root)), 5 * beat_s, 1.2 * beat_s, 9)
    yield 2, 0.12 * _notes((root + 31,), 3 * beat_s, beat_s, 9)


STYLES: dict[str, tuple[Callable[[int, float], _Part], tuple[float, ...]]] = {
    "house": (_house, (0, 1, 2, 3)),
    "rock": (_rock, (0, 1, 2, 3)),
    "hip hop": (_hip_hop, (0, 1, 2.5, 3)),
    "piano": (_piano, (0, 1, 2, 3)),
    "strings": (_strings, ()),
}
"""Each style's part, and the beats of its bar."""


def tune(style: str, per_minute: float, bars: int = len(_ROOTS)) -> Tune:
    """Returns whole bars that can be looped: what rings on past the end is heard at the start."""
    (part, accents), beat_s = STYLES[style], 60 / per_minute
    mix = np.zeros(round(4 * bars * beat_s * RATE_HZ))
    sounds = {root: list(part(root, beat_s)) for root in _ROOTS[:bars]}
    touch = np.random.RandomState(bars)
    for bar in range(bars):
        for beat, sound in sounds[_ROOTS[bar % len(_ROOTS)]]:
            places = round((4 * bar + beat) * beat_s * RATE_HZ) + np.arange(len(sound))
            np.add.at(mix, places % len(mix), sound * touch.uniform(0.8, 1))
    beats_s = np.array([(4 * bar + beat) * beat_s for bar in range(bars) for beat in accents])
    return Tune(np.asarray(mix * _PEAK / np.abs(mix).max(), dtype=np.float32), beats_s)


def played_in_room(clean: Tune) -> Tune:
    """Adds a room's echo and noise, and keeps the length."""
    margin = round(MARGIN_S * RATE_HZ)
    return clean._replace(samples=in_room(clean.samples, "music")[margin:-margin])
