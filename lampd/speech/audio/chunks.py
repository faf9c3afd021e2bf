"""Cuts a stream into chunks, and tells of each whether it holds speech or ends the wake word."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lampd.speech.audio.samples import NO_SAMPLES, Samples
from lampd.speech.audio.voice_detector import CHUNK_SAMPLES, VoiceDetector
from lampd.speech.audio.wake_word import WakeWord

# Run together with a request, the wake word often scores well under its model's own cutoff.
_PERHAPS_FROM = 0.1


class Chunk(NamedTuple):
    samples: Samples
    speech: float
    """The probability that the chunk holds speech."""
    perhaps_wakes: bool = False
    wakes: bool = False


class ChunkAnalyser:
    """Analyses one stream, whose state it holds. Every method blocks."""

    def __init__(self, wake_word: str | None) -> None:
        self._speech: Callable[[Samples], float] = VoiceDetector().probability
        self._wake = WakeWord(wake_word) if wake_word else None
        self.wake_phrase = self._wake.phrase if self._wake else None
        self._leftover = NO_SAMPLES

    def hear(self, samples: Samples) -> list[Chunk]:
        samples = np.concatenate([self._leftover, samples])
        whole = len(samples) - len(samples) % CHUNK_SAMPLES
        self._leftover = samples[whole:]
        return [self._chunk(chunk) for chunk in samples[:whole].reshape(-1, CHUNK_SAMPLES)]

    def _chunk(self, samples: Samples) -> Chunk:
        if self._wake is None:
            return Chunk(samples, self._speech(samples))
        wake, cutoff = self._wake.probability(samples), self._wake.cutoff
        return Chunk(
            samples, self._speech(samples), wake > min(_PERHAPS_FROM, cutoff), wake > cutoff
        )
