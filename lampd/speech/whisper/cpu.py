"""Runs Whisper on the CPU in one look, and says how sure it is of what it heard.

Stock Whisper pads every utterance to 30 s, and the encoder's time grows with the window.
"""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lampd.errors import Unavailable
from lampd.speech.audio.samples import NO_SAMPLES, RATE_HZ, Samples
from lampd.speech.conditioning import conditioned
from lampd.speech.hearing import NOTHING_HEARD, Hearing
from lampd.speech.whisper import heap
from lampd.speech.whisper.decoded import Encoded, frames_in
from lampd.speech.whisper.stock import ShortWhisper
from lampd.speech.whisper.tuned.files import DECODER
from lampd.speech.whisper.tuned.model import TunedWhisper

# A Pi has four cores, and needs one for the frames.
THREADS = min(3, os.cpu_count() or 1)

# The encoder's memory grows with the square of its window, to 100 MB at 30 s.
_LONGEST_PIECE_S = 14
_PAUSE_SAMPLES = RATE_HZ // 5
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
        self.folder, self.gate = folder, gate
        kind = TunedWhisper if (folder / DECODER).exists() else ShortWhisper
        try:
            with heap.sparing():
                whisper = self._whisper = kind(folder, threads=THREADS)
        except Exception as error:  # neither runtime has a base class for its errors
            raise Unavailable(
                f"The Whisper model in {folder} cannot be loaded: {error}.",
                "Move that folder away and run `lampd setup speech`.",
            ) from error
        whisper.decode(whisper.encode(NO_SAMPLES, 1), most_tokens=2, is_from_npu=False)

    def transcribe(self, utterance: Samples) -> Hearing:
        if len(utterance) > _LONGEST_PIECE_S * RATE_HZ:
            return _joined(*map(self.transcribe, _cut_in_two(utterance)))
        utterance = conditioned(utterance)
        speech_s = len(utterance) / RATE_HZ
        encoded = self._whisper.encode(utterance, self._whisper.window_s(speech_s))
        return self._hearing(encoded, speech_s, is_from_npu=False)

    def transcribe_encoded(self, encoded: Encoded, speech_s: float) -> Hearing:
        """Reads what the stock encoder made of an utterance on an NPU, in its own fixed window."""
        cut = encoded[:, : frames_in(self._whisper.window_s(speech_s))]
        return self._hearing(cut, speech_s, is_from_npu=True)

    def _hearing(self, encoded: Encoded, speech_s: float, *, is_from_npu: bool) -> Hearing:
        whisper, gate = self._whisper, self.gate
        most_tokens = _SPARE_TOKENS + round(_TOKENS_PER_S * speech_s)
        decoded = whisper.decode(encoded, most_tokens=most_tokens, is_from_npu=is_from_npu)
        hearing, no_speech = whisper.hearing(decoded, encoded)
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
