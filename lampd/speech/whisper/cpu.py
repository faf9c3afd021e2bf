"""Runs Whisper on the CPU, with a quick pass for short speech and a careful one if needed.

Stock Whisper pads every utterance to 30 s, and the encoder's time grows with the window.
"""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from lampd.speech.audio.samples import MAX_UTTERANCE_S, NO_SAMPLES, RATE_HZ, Samples
from lampd.speech.conditioning import conditioned
from lampd.speech.transcriber import without_loop
from lampd.speech.whisper.short_window import Decoded, Encoded, ShortWhisper

# A Pi has four cores, and needs one for the frames.
THREADS = min(3, os.cpu_count() or 1)

# In longer speech the quick pass goes wrong without losing its confidence.
_LONGEST_FOR_QUICK_S = 3.5
# Noise scores under this, and so does speech that a wider window often mends.
_SURE_LOG_PROBABILITY = -0.9
# Over this, a search with several beams seldom finds a better text than a single one does.
# People score lower than synthetic voices, and one beam mishears them at -0.6.
_PLAIN_LOG_PROBABILITY = -0.5
_SPARE_TOKENS = 12
_TOKENS_PER_S = 8


@dataclass(frozen=True, kw_only=True)
class _DecodingPass:
    shortest_window_s: float
    silence_after_s: float
    beams: int

    def window_s(self, speech_s: float) -> float:
        return min(MAX_UTTERANCE_S, max(self.shortest_window_s, speech_s + self.silence_after_s))


_QUICK = _DecodingPass(shortest_window_s=4, silence_after_s=1, beams=3)
_CAREFUL = _DecodingPass(shortest_window_s=8, silence_after_s=3, beams=5)


@dataclass(frozen=True, kw_only=True)
class NoiseGate:
    """The limits past which a doubtful transcript is taken for noise."""

    max_no_speech: float
    min_log_probability: float


class Encoder(Protocol):
    """Whisper's encoder on another device, with a fixed window."""

    @property
    def window_s(self) -> float: ...

    def encode(self, utterance: Samples) -> Encoded:
        """Encodes an utterance that fits the window, to shape (1, 50 * window_s, model width)."""


class CpuWhisper:
    def __init__(
        self, folder: Path, *, hint: str, gate: NoiseGate, encoder: Encoder | None = None
    ) -> None:
        """Loads the model, and warms it up.

        Speech that is too long for `encoder` is encoded on the CPU. The errors of `encoder` are not
        caught here.
        """
        self._whisper = ShortWhisper(folder, hint=hint, threads=THREADS)
        self._hint = hint
        self._gate = gate
        self._encoder = encoder
        # A first call is slower, and should not be the owner's.
        silence = self._whisper.encode(NO_SAMPLES, _QUICK.shortest_window_s)
        self._whisper.decode(silence, beams=_QUICK.beams, most_tokens=2)

    def transcribe(self, utterance: Samples) -> str:
        utterance = conditioned(utterance)
        speech_s = len(utterance) / RATE_HZ
        # The device's encoding serves both passes: a second try on the CPU would hide a broken
        # device.
        from_device = None
        if self._encoder and speech_s <= self._encoder.window_s:
            from_device = self._encoder.encode(utterance)

        def encode(decoding: _DecodingPass) -> Encoded:
            if from_device is not None:
                return from_device
            return self._whisper.encode(utterance, decoding.window_s(speech_s))

        def decode(encoded: Encoded, beams: int) -> Decoded:
            most_tokens = _SPARE_TOKENS + round(_TOKENS_PER_S * speech_s)
            return self._whisper.decode(encoded, beams=beams, most_tokens=most_tokens)

        if speech_s <= _LONGEST_FOR_QUICK_S:
            encoded = encode(_QUICK)
            for beams, sure in ((1, _PLAIN_LOG_PROBABILITY), (_QUICK.beams, _SURE_LOG_PROBABILITY)):
                quick = decode(encoded, beams)
                if self._is_sure(quick, sure):
                    return without_loop(quick.text)

        encoded = encode(_CAREFUL)
        no_speech = self._whisper.no_speech_probability(encoded)
        if no_speech > self._gate.max_no_speech:
            return ""
        careful = decode(encoded, _CAREFUL.beams)
        # One word across a room scores as low as noise does, but is plainly speech.
        may_be_noise = no_speech > self._gate.max_no_speech / 2
        if may_be_noise and self._seems_invented(careful):
            return ""
        return without_loop(careful.text)

    def _seems_invented(self, decoded: Decoded) -> bool:
        # A loop or a recital scores well, since each word follows from the last.
        return (
            decoded.mean_log_probability < self._gate.min_log_probability
            or decoded.may_be_loop
            or decoded.recites(self._hint)
        )

    def _is_sure(self, decoded: Decoded, log_probability: float) -> bool:
        least = max(log_probability, self._gate.min_log_probability)
        return decoded.mean_log_probability >= least and not decoded.may_be_loop
