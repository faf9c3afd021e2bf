"""Runs Whisper on the CPU in one look, and says how sure it is of what it heard.

Stock Whisper pads every utterance to 30 s, and the encoder's time grows with the window.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lampd.speech.audio.samples import NO_SAMPLES, RATE_HZ, Samples
from lampd.speech.conditioning import conditioned
from lampd.speech.hearing import NOTHING_HEARD, Hearing
from lampd.speech.transcriber import without_loop
from lampd.speech.whisper.short_window import Decoded, Encoded, ShortWhisper, frames_in

# A Pi has four cores, and needs one for the frames.
THREADS = min(3, os.cpu_count() or 1)

# The encoder's memory grows with the square of its window, to 100 MB at 30 s.
_LONGEST_PIECE_S = 14
_PAUSE_SAMPLES = RATE_HZ // 5
_TUNED_SILENCE_S = 0.2
# In less than this, a stock model loops or goes wrong without losing its confidence.
_STOCK_SILENCE_S = 3
_STOCK_SHORTEST_WINDOW_S = 8
_SPARE_TOKENS = 12
_TOKENS_PER_S = 8


@dataclass(frozen=True, kw_only=True)
class NoiseGate:
    """The limits past which a doubtful transcript is taken for noise."""

    max_no_speech: float
    min_log_probability: float


class CpuWhisper:
    def __init__(self, folder: Path, gate: NoiseGate) -> None:
        """Loads the model, and warms it up, since a first call is slower."""
        self._whisper = ShortWhisper(folder, threads=THREADS)
        self.folder, self.gate = folder, gate
        self._whisper.decode(self._whisper.encode(NO_SAMPLES, 1), most_tokens=2, is_from_npu=False)

    def transcribe(self, utterance: Samples) -> Hearing:
        if len(utterance) > _LONGEST_PIECE_S * RATE_HZ:
            return _joined(*map(self.transcribe, _cut_in_two(utterance)))
        utterance = conditioned(utterance)
        speech_s = len(utterance) / RATE_HZ
        encoded = self._whisper.encode(utterance, self._window_s(speech_s))
        return self._hearing(encoded, speech_s, is_from_npu=False)

    def transcribe_encoded(self, encoded: Encoded, speech_s: float) -> Hearing:
        """Reads what the stock encoder made of an utterance on an NPU, in its own fixed window."""
        cut = encoded[:, : frames_in(self._window_s(speech_s))]
        return self._hearing(cut, speech_s, is_from_npu=True)

    def _window_s(self, speech_s: float) -> float:
        if self._whisper.is_tuned:
            return speech_s + _TUNED_SILENCE_S
        return max(_STOCK_SHORTEST_WINDOW_S, speech_s + _STOCK_SILENCE_S)

    def _hearing(self, encoded: Encoded, speech_s: float, *, is_from_npu: bool) -> Hearing:
        whisper, gate = self._whisper, self.gate
        most_tokens = _SPARE_TOKENS + round(_TOKENS_PER_S * speech_s)
        decoded = whisper.decode(encoded, most_tokens=most_tokens, is_from_npu=is_from_npu)
        hearing = hearing_of(decoded, doubts_the_unseen=whisper.is_tuned)
        no_speech = (
            hearing.chance_of("") if whisper.is_tuned else whisper.no_speech_probability(encoded)
        )
        # One word across a room scores as low as noise does, but is plainly speech.
        scores_low = decoded[0].log_probability / decoded[0].tokens < gate.min_log_probability
        is_noise = no_speech > gate.max_no_speech / (2 if scores_low else 1)
        return NOTHING_HEARD if is_noise else hearing


def _cut_in_two(utterance: Samples) -> list[Samples]:
    """Cuts at the quietest place in the middle half."""
    energy = np.cumsum(np.square(utterance, dtype=np.float64))
    starts = np.arange(len(utterance) // 4, len(utterance) * 3 // 4, _PAUSE_SAMPLES // 10)
    quietest = starts[np.argmin(energy[starts + _PAUSE_SAMPLES] - energy[starts])]
    return np.split(utterance, [quietest + _PAUSE_SAMPLES // 2])


def _joined(first: Hearing, second: Hearing) -> Hearing:
    """Whisper closes the first piece with a full stop, wherever the sentence had got to."""
    return Hearing.among(
        (", ".join(filter(None, (one.removesuffix(".") if other else one, other))), chance * more)
        for one, chance in first.transcripts[:2]
        for other, more in second.transcripts[:2]
    )


def hearing_of(decoded: Sequence[Decoded], *, doubts_the_unseen: bool = True) -> Hearing:
    """Shares the chance among the texts, less some for all those that the beams missed.

    That part is reckoned by the token, or no long sentence could be sure. A stock model spreads its
    chance over so many spellings that it tells nothing.
    """
    scores = np.array([one.log_probability for one in decoded])
    seen = np.logaddexp.reduce(scores)
    chances = np.exp(scores - seen + doubts_the_unseen * min(0, seen) / decoded[0].tokens)
    texts = (without_loop(one.text) for one in decoded)
    return Hearing.among(zip(texts, chances.tolist(), strict=True))
