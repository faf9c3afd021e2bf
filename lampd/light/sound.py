"""Defines the features of the sound in the room, which a frame takes as an argument.

They hold a short history, so that light which follows music needs no memory of its own.
"""

import math
from typing import NamedTuple

import numpy as np

from lampd.light.oklab import Floats

BANDS = 16
ROWS = 96
ROW_S = 0.032
"""The history has a row for each span of this length, and so covers three seconds."""
BEATS_KEPT = 6
LONG_AGO_S = 60.0
"""This is the age of a beat that there never was."""

# A microphone may deliver in bursts. After a longer gap it has been muted or pulled out.
_STALE_AFTER_S = 0.4
_FADES_IN_S = 0.8
GONE_AFTER_S = _STALE_AFTER_S + _FADES_IN_S
"""Features that are this old have faded to silence."""
_STIR = 0.2
_ROW_AGES_S: Floats = np.arange(ROWS, dtype=np.float64) * ROW_S
# The weights rise before they fall, so that a short sound makes a swell and no step.
_LATELY = (_ROW_AGES_S + ROW_S) * np.exp(-_ROW_AGES_S / 0.15)
_LATELY /= _LATELY.sum()


class Sound(NamedTuple):
    """What was heard up to one moment. Levels run from 0 to 1, however loud the music is."""

    presence: float
    """It is 1 while music plays and 0 in silence, and moves smoothly between the two."""
    spectra: Floats
    """The level of each band from bass to treble, in `ROWS` rows with the newest first."""
    levels: Floats
    """The loudness of each row."""
    ages_s: Floats
    """How long ago each row was heard."""
    beats: int
    """Counts the beats so far, so that each can have a colour or a place of its own."""
    beat_ages_s: Floats
    """How long ago each of the last `BEATS_KEPT` beats fell, with the newest first."""
    beat_strengths: Floats
    travel_s: float
    """A clock that runs as fast as the music is loud, and stops in silence."""

    def aged(self, by_s: float) -> "Sound":
        """Returns the features a little later, when nothing more has been heard."""
        left = min(1, max(0, 1 - (by_s - _STALE_AFTER_S) / _FADES_IN_S))
        return self._replace(
            ages_s=self.ages_s + by_s,
            beat_ages_s=self.beat_ages_s + by_s,
            travel_s=self.travel_s + float(self.levels[0]) * min(by_s, ROW_S),
        ).faded(left)

    def faded(self, share: float) -> "Sound":
        """Returns the features on their way to silence, with that share of every level left."""
        if share == 1:
            return self
        return self._replace(
            presence=self.presence * share,
            spectra=self.spectra * share,
            levels=self.levels * share,
            beat_strengths=self.beat_strengths * share,
        )

    def paced(self, pace: float) -> "Sound":
        """Returns the features as they are seen by an effect that runs `pace` times as fast."""
        return self._replace(
            ages_s=self.ages_s * pace,
            beat_ages_s=self.beat_ages_s * pace,
            travel_s=self.travel_s * pace,
        )

    def thumps(self, fall_s: float) -> Floats:
        """Returns what is left of each beat, which falls to a third in `fall_s`."""
        return self.beat_strengths * _faded(self.beat_ages_s, fall_s)

    def drive(self, fall_s: float) -> float:
        """Returns one level that leaps at a beat, and follows the loudness where there is none."""
        is_beatless = 1 - math.exp(-((self.beat_ages_s[0] / 1.8) ** 4))
        swell = float(self.lately(self.levels)) * (0.3 + 0.7 * is_beatless)
        return swell + (1 - swell) * float(self.thumps(fall_s).max())

    def lately(self, history: Floats) -> Floats:
        """Returns the mean of `spectra`, `levels` or the like over about a third of a second."""
        mean: Floats = _LATELY @ history
        return mean

    def accented(self, history: Floats, fall_s: float) -> Floats:
        """Returns the present value of a history. It leaps at a beat, and only stirs in between.

        Light that leapt at every note would be a strobe, which the flash limit would hold back.
        """
        held, mean = (history.T * _faded(self.ages_s, fall_s)).max(axis=-1), self.lately(history)
        accent = _STIR + (1 - _STIR) * self.thumps(fall_s).max()
        value: Floats = mean + np.maximum(held - mean, 0) * accent
        return value


def _faded(ages_s: Floats, fall_s: float) -> Floats:
    # Capped, because exp is many times slower when it underflows.
    return np.exp(-np.minimum(ages_s / fall_s, 30))


SILENCE = Sound(
    presence=0,
    spectra=np.zeros((ROWS, BANDS)),
    levels=np.zeros(ROWS),
    ages_s=_ROW_AGES_S,
    beats=0,
    beat_ages_s=np.full(BEATS_KEPT, LONG_AGO_S),
    beat_strengths=np.zeros(BEATS_KEPT),
    travel_s=0,
)
