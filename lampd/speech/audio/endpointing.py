"""Finds where speech begins and pauses. Whether a pause is the end is for the caller to say."""

from collections import deque
from collections.abc import Callable

import numpy as np

from lampd.speech.audio.samples import MAX_UTTERANCE_S, NO_SAMPLES, RATE_HZ, Samples
from lampd.speech.audio.voice_detector import CHUNK_SAMPLES

SpeechProbability = Callable[[Samples], float]

CHUNK_S = CHUNK_SAMPLES / RATE_HZ


def chunks_in(seconds: float) -> int:
    return round(seconds / CHUNK_S)


_BEGINS_ABOVE = 0.5
_ENDS_BELOW = 0.35
# The detector is sure only some way into the first word, so keep what came before it.
_PRE_ROLL = chunks_in(0.4)
_POST_ROLL = chunks_in(0.25)
_LEAST_SPEECH = chunks_in(0.06)
_LONGEST = MAX_UTTERANCE_S * RATE_HZ // CHUNK_SAMPLES
# A long pause is kept this short, since Whisper's time and its errors grow with the silence.
_ROLL_AFTER_A_PAUSE = chunks_in(0.15)


class Utterance:
    """Gathers one utterance, a chunk at a time. It has not begun until someone speaks."""

    def __init__(self) -> None:
        self.spoken = 0
        """The number of its chunks that hold speech."""
        self.is_too_long = False
        self._chunks: list[Samples] = []
        self._lead_in: deque[Samples] = deque(maxlen=_PRE_ROLL)
        self._length = 0
        self._quiet = 0

    @property
    def is_speech(self) -> bool:
        """Whether it holds speech, rather than nothing yet or only a click."""
        return self.spoken >= _LEAST_SPEECH

    @property
    def pause_s(self) -> float:
        return self._quiet * CHUNK_S

    @property
    def length_s(self) -> float:
        return self._length * CHUNK_S

    @property
    def has_whole_tail(self) -> bool:
        """Whether enough quiet has followed to hold a soft last sound that the detector missed."""
        return self._quiet >= _POST_ROLL

    def add(self, chunk: Samples, speech_probability: float) -> None:
        is_paused = not self.spoken or self.has_whole_tail
        if speech_probability >= (_BEGINS_ABOVE if is_paused else _ENDS_BELOW):
            if is_paused:
                self._take_lead_in()
            self.spoken, self._quiet = self.spoken + 1, 0
            self._keep(chunk)
            return
        if is_paused:
            self._lead_in.append(chunk)
        else:
            self._keep(chunk)
        self._quiet += bool(self.spoken)

    def sound(self) -> Samples:
        return np.concatenate([NO_SAMPLES, *self._chunks])

    def _take_lead_in(self) -> None:
        for chunk in list(self._lead_in)[-_ROLL_AFTER_A_PAUSE if self.spoken else 0 :]:
            self._keep(chunk)
        self._lead_in.clear()

    def _keep(self, chunk: Samples) -> None:
        self._length += 1
        if self._length > _LONGEST:  # a part of it could mean the opposite of the whole
            self.is_too_long, self._chunks = True, []
        else:
            self._chunks.append(chunk)


def spoken_part(samples: Samples, probability: SpeechProbability) -> Samples:
    """Returns a recording from its first word to its last, or no samples if nobody speaks."""
    chunks = np.pad(samples, (0, -len(samples) % CHUNK_SAMPLES)).reshape(-1, CHUNK_SAMPLES)
    likelihood = np.array([probability(chunk) for chunk in chunks])
    spoken = np.flatnonzero(likelihood >= _ENDS_BELOW)
    if len(spoken) < _LEAST_SPEECH or likelihood.max() < _BEGINS_ABOVE:
        return NO_SAMPLES
    first, last = max(0, spoken[0] - _PRE_ROLL), spoken[-1] + 1 + _POST_ROLL
    return samples[first * CHUNK_SAMPLES : last * CHUNK_SAMPLES]
