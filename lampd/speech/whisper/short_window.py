"""Runs Whisper's encoder and decoder in CTranslate2, in windows far shorter than 30 s.

The stock decoder learnt to stop by looking at the very last frame of a full window. A short window
lacks that frame, and the decoder then repeats itself. So each encoding gets a tail. For a stock
model that is copies of the last frame of 30 s of silence, and a tuned model has learnt its own.
"""

import contextlib
import functools
import re
from pathlib import Path
from typing import NamedTuple

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import decoders

from lampd.errors import Unavailable
from lampd.speech.audio.samples import MAX_UTTERANCE_S, NO_SAMPLES, RATE_HZ, Samples
from lampd.speech.whisper import heap

Encoded = NDArray[np.float32]
"""The encoder's output has the shape (1, 50 frames a second, the model's width)."""

LAST_FRAME_FILE = "last_frame.npy"
"""This optional file beside the weights spares each start a full window, and 100 MB at the peak."""
TAILS_FILE = "tails.npy"
"""Only a tuned model has this file."""

_MEL_FRAME_SAMPLES = 160
_ENCODED_FRAME_SAMPLES = 2 * _MEL_FRAME_SAMPLES
# Fewer copies let loops through.
_TAIL_FRAMES = 6
_BEAMS = 5
_MOST_POSITIONS = 448
_WIDE_WINDOW_S = 12
# What a stock model writes for noise, even where it gives speech a fair chance.
_FILLER = re.compile(r"(you\W*)+|thank you|thanks for watching", re.IGNORECASE)
_FILLER_TOKENS = 5


class Decoded(NamedTuple):
    text: str
    log_probability: float
    tokens: int
    """The end mark counts as one."""


class ShortWhisper:
    def __init__(self, folder: Path, *, threads: int) -> None:
        self._folder = folder
        self.is_tuned = (folder / TAILS_FILE).exists()
        try:
            with heap.sparing():
                self._model = ctranslate2.models.Whisper(
                    str(folder), compute_type="int8", intra_threads=threads
                )
            self._mel = FeatureExtractor(feature_size=self._model.n_mels)
            self._tails: Encoded = (
                np.load(folder / TAILS_FILE)[:, None]
                if self.is_tuned
                else np.tile(self.last_frame, (2, 1, _TAIL_FRAMES, 1))
            )
        except (OSError, ValueError, EOFError, RuntimeError, IndexError) as error:
            raise Unavailable(
                f"The Whisper model in {folder} cannot be loaded: {error}.",
                "Move that folder away and run `lampd setup speech`.",
            ) from error
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._prompt = ["<|startoftranscript|>", *task, "<|notimestamps|>"]

    @functools.cached_property
    def last_frame(self) -> Encoded:
        try:
            return np.asarray(np.load(self._folder / LAST_FRAME_FILE))
        except (OSError, ValueError, EOFError):
            return self.encode(NO_SAMPLES, MAX_UTTERANCE_S)[:, -1:].copy()

    def encode(self, utterance: Samples, window_s: float) -> Encoded:
        length = frames_in(window_s) * _ENCODED_FRAME_SAMPLES
        with _heap_for(length):
            mel = self._mel(np.pad(utterance, (0, length - len(utterance))))
            frames = mel[None, :, : length // _MEL_FRAME_SAMPLES]
            return np.array(self._model.encode(_view(frames)))

    def decode(self, encoded: Encoded, *, most_tokens: int, is_from_npu: bool) -> list[Decoded]:
        """Gives the likeliest texts, best first. A tuned model writes none for noise."""
        tail = self._tails[int(is_from_npu)]
        # CTranslate2 takes an encoding with as many frames as there are bands for a spectrogram.
        if encoded.shape[1] + tail.shape[1] == self._model.n_mels:
            encoded = encoded[:, :-1]
        # No repetition penalty: it drops words that rightly recur.
        with _heap_for(encoded.shape[1] * _ENCODED_FRAME_SAMPLES):
            (result,) = self._model.generate(
                _view(np.concatenate([encoded, tail], axis=1)),
                [self._prompt],
                beam_size=_BEAMS,
                num_hypotheses=_BEAMS,
                length_penalty=0,
                # CTranslate2 writes at most half of this.
                max_length=min(_MOST_POSITIONS, 2 * most_tokens),
                return_scores=True,
                suppress_blank=not self.is_tuned,
            )
        return [
            Decoded(_text(tokens), score, len(tokens) + 1)
            for tokens, score in zip(result.sequences, result.scores, strict=True)
        ]

    def no_speech_probability(self, encoded: Encoded) -> float:
        """Asks a stock model, with no tail, since that makes noise pass for speech."""
        (result,) = self._model.generate(
            _view(encoded),
            [self._prompt],
            beam_size=1,
            max_length=2 * _FILLER_TOKENS,
            return_no_speech_prob=True,
        )
        if _FILLER.fullmatch(_text(result.sequences[0]).strip(" .!")):
            return 1.0
        return float(result.no_speech_prob)


def frames_in(window_s: float) -> int:
    """Counts the encoder's frames in a window."""
    return round(window_s * RATE_HZ / _ENCODED_FRAME_SAMPLES)


def _text(tokens: list[str]) -> str:
    return str(decoders.ByteLevel().decode([t for t in tokens if not t.startswith("<|")])).strip()


def _heap_for(window_samples: int) -> contextlib.AbstractContextManager[None]:
    """Spares memory in a wide window, since the encoder's grows with its square, to 100 MB."""
    return heap.sparing() if window_samples > _WIDE_WINDOW_S * RATE_HZ else contextlib.nullcontext()


def _view(array: NDArray[np.float32]) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(array, dtype=np.float32))
