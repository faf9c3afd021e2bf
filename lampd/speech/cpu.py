"""Whisper on the CPU: int8 weights, greedy decoding, and a window little longer than the speech.

Stock Whisper pads every utterance to 30 s, and the encoder's time grows with the window.
"""

import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import Tokenizer

from lampd.audio.samples import MAX_UTTERANCE_S, RATE_HZ, Samples
from lampd.errors import Unavailable
from lampd.speech.transcriber import without_loop

# In a shorter window Whisper repeats its sentence up to the token limit.
_SHORTEST_WINDOW_S = 8
_MEL_FRAMES_PER_S = 100
_TOKENS_PER_S = 8
_TINY_WIDTH = 384
# A Pi has four cores, and needs one for the frames.
THREADS = min(3, os.cpu_count() or 1)


@dataclass(frozen=True, kw_only=True)
class Gate:
    """A transcript that fails either test is taken for noise."""

    max_no_speech: float
    min_log_probability: float


class Encoder(Protocol):
    """Whisper's encoder on another device, with a fixed window."""

    @property
    def window_s(self) -> float: ...

    def encode(self, utterance: Samples) -> NDArray[np.float32]:
        """Of shape (1, 50 * window_s, the model's width). The utterance fits the window."""


class CpuWhisper:
    def __init__(
        self, folder: Path, *, hint: str, gate: Gate, encoder: Encoder | None = None
    ) -> None:
        """Speech too long for `encoder` is encoded on the CPU. Its errors pass through."""
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder),
                compute_type="int8",
                intra_threads=THREADS,
            )
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # tokenizers raises the bare class
            raise Unavailable(
                f"The Whisper model in {folder} cannot be loaded: {error}.",
                "Move that folder away and run `lampd setup speech`.",
            ) from error
        self._gate = gate
        self._encoder = encoder
        self._mel = FeatureExtractor(feature_size=self._model.n_mels)

        # Encoding once also warms the model up.
        silence = self._features(np.zeros(0, dtype=np.float32))
        is_tiny = self._model.encode(silence).shape[-1] == _TINY_WIDTH
        # Tiny loops sooner, and recites a hint. In larger models 1.3 drops words that do recur.
        self._repetition_penalty = 1.3 if is_tiny else 1.1
        task = "<|en|><|transcribe|>" if self._model.is_multilingual else ""
        prompt = f"<|startoftranscript|>{task}<|notimestamps|>"
        if not is_tiny:
            prompt = f"<|startofprev|> {hint}{prompt}"
        self._prompt = self._tokenizer.encode(prompt, add_special_tokens=False).ids

    def transcribe(self, utterance: Samples) -> str:
        most_tokens = 16 + round(_TOKENS_PER_S * len(utterance) / RATE_HZ)
        (result,) = self._model.generate(
            self._encoded(utterance),
            [self._prompt],
            beam_size=1,
            repetition_penalty=self._repetition_penalty,
            # CTranslate2 keeps half of this for the prompt.
            max_length=min(448, 2 * max(most_tokens, len(self._prompt))),
            return_scores=True,
            return_no_speech_prob=True,
        )
        if (
            result.no_speech_prob > self._gate.max_no_speech
            or result.scores[0] < self._gate.min_log_probability
        ):
            return ""
        return without_loop(self._tokenizer.decode(result.sequences_ids[0]))

    def _encoded(self, utterance: Samples) -> ctranslate2.StorageView:
        if self._encoder and len(utterance) <= self._encoder.window_s * RATE_HZ:
            encoded = np.ascontiguousarray(self._encoder.encode(utterance), dtype=np.float32)
            return ctranslate2.StorageView.from_array(encoded)
        return self._model.encode(self._features(utterance))

    def _features(self, utterance: Samples) -> ctranslate2.StorageView:
        window_s = math.ceil(len(utterance) / RATE_HZ) + 2
        window_s = min(MAX_UTTERANCE_S, max(_SHORTEST_WINDOW_S, window_s))
        mel = self._mel(np.pad(utterance, (0, window_s * RATE_HZ - len(utterance))))
        mel = mel[None, :, : window_s * _MEL_FRAMES_PER_S]
        return ctranslate2.StorageView.from_array(np.ascontiguousarray(mel, dtype=np.float32))
