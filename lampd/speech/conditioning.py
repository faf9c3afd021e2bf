"""Brings an utterance to the level and the lead-in that Whisper hears best."""

import numpy as np

from lampd.speech.audio.samples import MAX_UTTERANCE_S, RATE_HZ, Samples

_PEAK = 0.5
_MOST_GAIN = 100
# A word that starts with the first sample is taken for noise. A trimmed file starts so.
_LEAD_IN_SAMPLES = RATE_HZ // 4
_ONSET_SHARE_OF_PEAK = 0.35


def conditioned(utterance: Samples) -> Samples:
    levels = np.abs(utterance)
    peak = float(levels.max(initial=0))
    if not peak:
        return utterance
    onset = int(np.argmax(levels > _ONSET_SHARE_OF_PEAK * peak))
    lead_in = min(_LEAD_IN_SAMPLES - onset, MAX_UTTERANCE_S * RATE_HZ - len(utterance))
    gain = np.float32(np.clip(_PEAK / peak, 1, _MOST_GAIN))
    return np.pad(utterance * gain, (max(0, lead_in), 0))
