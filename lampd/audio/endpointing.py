"""Finds where speech begins and ends."""

import logging
from collections import deque
from collections.abc import Callable

import numpy as np

from lampd.audio.samples import MAX_UTTERANCE_S, NO_SAMPLES, RATE_HZ, Samples
from lampd.audio.vad import CHUNK_SAMPLES

log = logging.getLogger(__name__)

SpeechProbability = Callable[[Samples], float]


def _chunks(seconds: float) -> int:
    return round(seconds * RATE_HZ / CHUNK_SAMPLES)


_BEGINS_ABOVE = 0.5
_ENDS_BELOW = 0.35
# The detector is sure only some way into the first word, so keep what came before it.
_PRE_ROLL = _chunks(0.4)
_POST_ROLL = _chunks(0.25)
_PAUSE = _chunks(0.6)
_LEAST_SPEECH = _chunks(0.06)
_LONGEST = MAX_UTTERANCE_S * RATE_HZ // CHUNK_SAMPLES


class Endpointer:
    """Cuts an endless stream into utterances."""

    def __init__(self, probability: SpeechProbability) -> None:
        self._probability = probability
        self._leftover = NO_SAMPLES
        self._recent: deque[Samples] = deque(maxlen=_LONGEST)
        self._length = 0  # of the utterance under way, with its pre-roll
        self._speech = 0
        self._quiet = 0

    def feed(self, samples: Samples) -> list[Samples]:
        """The utterances that these samples complete."""
        samples = np.concatenate([self._leftover, samples])
        whole = len(samples) - len(samples) % CHUNK_SAMPLES
        self._leftover = samples[whole:]
        ended = (self._step(chunk) for chunk in samples[:whole].reshape(-1, CHUNK_SAMPLES))
        return [utterance for utterance in ended if utterance is not None]

    def _step(self, chunk: Samples) -> Samples | None:
        self._recent.append(chunk)
        if self._probability(chunk) >= (_ENDS_BELOW if self._speech else _BEGINS_ABOVE):
            self._speech, self._quiet = self._speech + 1, 0
        elif self._speech:
            self._quiet += 1
        else:
            return None
        self._length = self._length + 1 if self._length else min(len(self._recent), _PRE_ROLL + 1)
        return self._finish() if self._quiet >= _PAUSE else None

    def _finish(self) -> Samples | None:
        length, speech = self._length, self._speech
        self._length = self._speech = self._quiet = 0
        if length > _LONGEST:  # a part of it could mean the opposite of the whole
            log.info("Ignored over %d s of unbroken speech.", MAX_UTTERANCE_S)
            return None
        if speech < _LEAST_SPEECH:
            return None
        return np.concatenate(list(self._recent)[-length : _POST_ROLL - _PAUSE])


def spoken_part(samples: Samples, probability: SpeechProbability) -> Samples:
    """A recording from its first word to its last; empty when nobody speaks."""
    chunks = np.pad(samples, (0, -len(samples) % CHUNK_SAMPLES)).reshape(-1, CHUNK_SAMPLES)
    likelihood = np.array([probability(chunk) for chunk in chunks])
    spoken = np.flatnonzero(likelihood >= _ENDS_BELOW)
    if len(spoken) < _LEAST_SPEECH or likelihood.max() < _BEGINS_ABOVE:
        return NO_SAMPLES
    first, last = max(0, spoken[0] - _PRE_ROLL), spoken[-1] + 1 + _POST_ROLL
    return samples[first * CHUNK_SAMPLES : last * CHUNK_SAMPLES]
