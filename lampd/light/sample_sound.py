"""Makes up the features of a dance tune, for previews that have no sound to follow."""

import numpy as np

from lampd.light.oklab import Floats
from lampd.light.sound import BANDS, BEATS_KEPT, ROW_S, ROWS, Sound

_ROWS_A_BEAT = 16
_BEAT_S = _ROWS_A_BEAT * ROW_S
_TUNE = (5, 7, 9, 7, 6, 8, 10, 9, 5, 7, 9, 11, 10, 8, 6, 4)
"""The band of each note, at two notes to a beat."""


def _two_bars() -> Floats:
    row, band = np.arange(len(_TUNE) * _ROWS_A_BEAT // 2)[:, None], np.arange(BANDS)

    def struck(every: int, after: int, rows: float, at: Floats | float, width: float) -> Floats:
        return np.exp(-((row - after) % every) / rows - np.square((band - at) / width))

    notes = np.take(_TUNE, row // (_ROWS_A_BEAT // 2)) * 1.0
    voices = (
        struck(_ROWS_A_BEAT, 0, 6, 0.5, 3.2),
        0.7 * struck(2 * _ROWS_A_BEAT, _ROWS_A_BEAT, 4, 9, 5),
        0.8 * struck(_ROWS_A_BEAT, _ROWS_A_BEAT // 2, 3, 14.5, 2.5),
        0.85 * struck(_ROWS_A_BEAT // 2, 0, 9, notes, 1.3),
    )
    spectra: Floats = 0.12 + 0.88 * np.max(voices, axis=0)
    return spectra


_SPECTRA = _two_bars()
_LEVELS = 0.6 * _SPECTRA[:, 1] + 0.6 * _SPECTRA.mean(axis=1)


def sample_sound(at_ms: float) -> Sound:
    row, into_row_s = divmod(at_ms / 1000, ROW_S)
    beat, into_beat_s = divmod(at_ms / 1000, _BEAT_S)
    rows = (int(row) - np.arange(ROWS)) % len(_SPECTRA)
    return Sound(
        presence=1,
        spectra=_SPECTRA[rows],
        levels=_LEVELS[rows],
        ages_s=into_row_s + np.arange(ROWS) * ROW_S,
        beats=int(beat) + BEATS_KEPT,
        beat_ages_s=into_beat_s + np.arange(BEATS_KEPT) * _BEAT_S,
        beat_strengths=np.ones(BEATS_KEPT),
        travel_s=0.5 * at_ms / 1000,
    )
