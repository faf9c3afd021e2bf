"""Runs any Whisper as it comes, in CTranslate2, in windows far shorter than 30 s.

Its decoder learnt to stop by looking at the very last frame of a full window. A short window lacks
that frame, and the decoder then repeats itself. So each encoding gets a tail: copies of the last
frame of 30 s of silence.
"""

import contextlib
import functools
import re
from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import decoders

from lampd.speech.audio.samples import MAX_UTTERANCE_S, NO_SAMPLES, Samples
from lampd.speech.hearing import Hearing
from lampd.speech.whisper import heap
from lampd.speech.whisper.decoded import Decoded, Encoded, frames_in, hearing_of, spectrogram

LAST_FRAME_FILE = "last_frame.npy"
"""This optional file beside the weights spares each start a full window, and 100 MB at the peak."""

# In less than this, it loops or goes wrong without losing its confidence.
_SILENCE_S = 3
_SHORTEST_WINDOW_S = 8
# Fewer copies let loops through.
_TAIL_FRAMES = 6
_BEAMS = 5
_MOST_POSITIONS = 448
_WIDE_WINDOW_S = 12
# What it writes for noise, even where it gives speech a fair chance.
_FILLER = re.compile(r"(you\W*)+|thank you|thanks for watching", re.IGNORECASE)
_FILLER_TOKENS = 5


class ShortWhisper:
    def __init__(self, folder: Path, *, threads: int) -> None:
        self._folder = folder
        self._model = ctranslate2.models.Whisper(
            str(folder), compute_type="int8", intra_threads=threads
        )
        self._mel = FeatureExtractor(feature_size=self._model.n_mels)
        self._tail = np.tile(self.last_frame, (1, _TAIL_FRAMES, 1))
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._prompt = ["<|startoftranscript|>", *task, "<|notimestamps|>"]

    @functools.cached_property
    def last_frame(self) -> Encoded:
        try:
            return np.asarray(np.load(self._folder / LAST_FRAME_FILE))
        except (OSError, ValueError, EOFError):
            return self.encode(NO_SAMPLES, MAX_UTTERANCE_S)[:, -1:].copy()

    def window_s(self, speech_s: float) -> float:
        return max(_SHORTEST_WINDOW_S, speech_s + _SILENCE_S)

    def encode(self, utterance: Samples, window_s: float) -> Encoded:
        with _heap_for(frames_in(window_s)):
            return np.array(self._model.encode(_view(spectrogram(self._mel, utterance, window_s))))

    def decode(self, encoded: Encoded, *, most_tokens: int, is_from_npu: bool) -> list[Decoded]:
        """Gives the likeliest texts, best first. An NPU's encoder is the same as its own."""
        # CTranslate2 takes an encoding with as many frames as there are bands for a spectrogram.
        if encoded.shape[1] + _TAIL_FRAMES == self._model.n_mels:
            encoded = encoded[:, :-1]
        # No repetition penalty: it drops words that rightly recur.
        with _heap_for(encoded.shape[1]):
            (result,) = self._model.generate(
                _view(np.concatenate([encoded, self._tail], axis=1)),
                [self._prompt],
                beam_size=_BEAMS,
                num_hypotheses=_BEAMS,
                length_penalty=0,
                # CTranslate2 writes at most half of this.
                max_length=min(_MOST_POSITIONS, 2 * most_tokens),
                return_scores=True,
            )
        return [
            Decoded(_text(tokens), score, len(tokens) + 1)
            for tokens, score in zip(result.sequences, result.scores, strict=True)
        ]

    def hearing(self, decoded: Sequence[Decoded], encoded: Encoded) -> tuple[Hearing, float]:
        """Also gives the chance that there was no speech.

        That is asked with no tail, which makes noise pass for speech.
        """
        (result,) = self._model.generate(
            _view(encoded),
            [self._prompt],
            beam_size=1,
            max_length=2 * _FILLER_TOKENS,
            return_no_speech_prob=True,
        )
        is_filler = _FILLER.fullmatch(_text(result.sequences[0]).strip(" .!"))
        no_speech = 1.0 if is_filler else float(result.no_speech_prob)
        return hearing_of(decoded, doubts_the_unseen=False), no_speech


def _text(tokens: list[str]) -> str:
    return str(decoders.ByteLevel().decode([t for t in tokens if not t.startswith("<|")])).strip()


def _heap_for(frames: int) -> contextlib.AbstractContextManager[None]:
    """Spares memory in a wide window, since the encoder's grows with its square, to 100 MB."""
    return heap.sparing() if frames > frames_in(_WIDE_WINDOW_S) else contextlib.nullcontext()


def _view(array: NDArray[np.float32]) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(array, dtype=np.float32))
