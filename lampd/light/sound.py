"""Defines the features of the sound in the room, which a frame takes as an argument.

They hold a short history, so that light which follows music needs no memory of its own.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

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
_SMOOTHING_S = 0.12


@dataclass(frozen=True, eq=False)
class Sound:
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

    def aged(self, by_s: float) -> Self:
        """Returns the features a little later, when nothing more has been heard."""
        left = min(1, max(0, 1 - (by_s - _STALE_AFTER_S) / _FADES_IN_S))
        return replace(
            self,
            presence=self.presence * left,
            ages_s=self.ages_s + by_s,
            beat_ages_s=self.beat_ages_s + by_s,
        )

    def paced(self, pace: float) -> Self:
        """Returns the features as they are seen by an effect that runs `pace` times as fast."""
        return replace(
            self,
            ages_s=self.ages_s * pace,
            beat_ages_s=self.beat_ages_s * pace,
            travel_s=self.travel_s * pace,
        )

    def bands(self, fall_s: float) -> Floats:
        """Returns each band's level. It rises at once, and falls to a third in `fall_s`."""
        held: Floats = (self.spectra * _faded(self.ages_s, fall_s)[:, None]).max(axis=0)
        return held

    def level(self, fall_s: float) -> float:
        """Returns the loudness, which rises and falls as `bands` do."""
        return float((self.levels * _faded(self.ages_s, fall_s)).max())

    def thumps(self, fall_s: float) -> Floats:
        """Returns what is left of each beat, which falls to a third in `fall_s`."""
        return self.beat_strengths * _faded(self.beat_ages_s, fall_s)

    def drive(self, fall_s: float) -> float:
        """Returns one level that leaps at a beat, and follows the loudness where there is none."""
        weights = _faded(self.ages_s - self.ages_s[0], _SMOOTHING_S)
        loudness = float(self.levels @ weights / weights.sum())
        is_beatless = 1 - math.exp(-((self.beat_ages_s[0] / 1.8) ** 4))
        swell = loudness * (0.2 + 0.8 * is_beatless)
        return swell + (1 - swell) * float(self.thumps(fall_s).max())


def _faded(ages_s: Floats, fall_s: float) -> Floats:
    # Capped, because exp is many times slower when it underflows.
    return np.exp(-np.minimum(ages_s / fall_s, 30))


SILENCE = Sound(
    presence=0,
    spectra=np.zeros((ROWS, BANDS)),
    levels=np.zeros(ROWS),
    ages_s=np.arange(ROWS) * ROW_S,
    beats=0,
    beat_ages_s=np.full(BEATS_KEPT, LONG_AGO_S),
    beat_strengths=np.zeros(BEATS_KEPT),
    travel_s=0,
)
