"""Defines what goes into any Whisper and what comes out, and turns its scores into chances."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray

from lampd.speech.audio.samples import RATE_HZ, Samples
from lampd.speech.hearing import Hearing
from lampd.speech.transcriber import without_loop

Encoded = NDArray[np.float32]
"""The encoder's output has the shape (1, 50 frames a second, the model's width)."""

_FRAME_SAMPLES = 320


class Decoded(NamedTuple):
    text: str
    log_probability: float
    tokens: int
    """The end mark counts as one."""
    gain: float = 0
    """What is added to its log probability for being a usual thing to say to a lamp."""


def frames_in(window_s: float) -> int:
    """Counts the encoder's frames in a window."""
    return round(window_s * RATE_HZ / _FRAME_SAMPLES)


def spectrogram(mel: FeatureExtractor, utterance: Samples, window_s: float) -> NDArray[np.float32]:
    """It has two frames for each of the encoder's."""
    frames = frames_in(window_s)
    padded = np.pad(utterance, (0, frames * _FRAME_SAMPLES - len(utterance)))
    return np.asarray(mel(padded)[None, :, : 2 * frames])


def hearing_of(decoded: Sequence[Decoded], *, doubts_the_unseen: bool = True) -> Hearing:
    """Shares the chance among the texts, less some for all those that the beams missed.

    That part is reckoned by the token, or no long sentence could be sure, and it is smaller beside
    a usual request. A stock model spreads its chance over so many spellings that it tells nothing.
    """
    scores = np.array([one.log_probability + one.gain for one in decoded])
    seen = np.logaddexp.reduce([one.log_probability for one in decoded])
    unseen = doubts_the_unseen * min(0, seen + max(0, decoded[0].gain)) / decoded[0].tokens
    chances = np.exp(scores - np.logaddexp.reduce(scores) + unseen)
    texts = (without_loop(one.text) for one in decoded)
    return Hearing.among(zip(texts, chances.tolist(), strict=True))
