"""Runs Whisper's encoder and decoder in CTranslate2, in windows far shorter than 30 s.

The decoder learnt to stop by looking at the very last frame of a full window. A short window lacks
that frame, and the decoder then repeats itself. So each window gets a tail: copies of the last
frame of 30 s of silence.
"""

import contextlib
import re
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import Tokenizer, decoders

from lampd.errors import Unavailable
from lampd.speech.audio.samples import MAX_UTTERANCE_S, NO_SAMPLES, RATE_HZ, Samples
from lampd.speech.whisper import heap

Encoded = NDArray[np.float32]
"""The encoder's output has the shape (1, 50 frames a second, the model's width)."""

LAST_FRAME_FILE = "last_frame.npy"
"""This optional file beside the weights spares each start a full window, and 100 MB at the peak."""

_MEL_FRAME_SAMPLES = 160
_ENCODED_FRAME_SAMPLES = 2 * _MEL_FRAME_SAMPLES
# Fewer copies let loops through.
_TAIL_FRAMES = 6
_MOST_POSITIONS = 448
_TINY_WIDTH = 384
_WIDE_WINDOW_S = 12
# What Whisper writes for noise, even where it gives speech a fair chance.
_FILLER = re.compile(r"(you\W*)+|thank you|thanks for watching", re.IGNORECASE)
_FILLER_TOKENS = 5
_REPEATED = re.compile(r"(.+? )\1+")


@dataclass(frozen=True, kw_only=True)
class Decoded:
    text: str
    mean_log_probability: float
    is_cut_off: bool
    """Whether the token limit ended the text."""

    @property
    def may_be_loop(self) -> bool:
        return self.is_cut_off or bool(_REPEATED.fullmatch(_spaced_words(self.text)))

    def recites(self, hint: str) -> bool:
        """Returns whether the text only repeats a run of two or more of the hint's words."""
        words = _spaced_words(self.text)
        return words.count(" ") > 1 and f" {words}" in f" {_spaced_words(hint)}"


class ShortWhisper:
    def __init__(self, folder: Path, *, hint: str, threads: int) -> None:
        try:
            with heap.sparing():
                self._model = ctranslate2.models.Whisper(
                    str(folder), compute_type="int8", intra_threads=threads
                )
                task = "<|en|><|transcribe|>" if self._model.is_multilingual else ""
                self._bare_prompt, hinted, self._special = _tokenized(
                    folder,
                    f"<|startoftranscript|>{task}<|notimestamps|>",
                    f"<|startofprev|> {hint}",
                )
        except Exception as error:  # tokenizers raises the bare class
            raise Unavailable(
                f"The Whisper model in {folder} cannot be loaded: {error}.",
                "Move that folder away and run `lampd setup speech`.",
            ) from error
        self._mel = FeatureExtractor(feature_size=self._model.n_mels)
        try:
            self.last_frame: Encoded = np.load(folder / LAST_FRAME_FILE)
        except (OSError, ValueError, EOFError):
            self.last_frame = self.encode(NO_SAMPLES, MAX_UTTERANCE_S)[:, -1:].copy()
        self._tail = self.last_frame.repeat(_TAIL_FRAMES, axis=1)

        is_tiny = self._tail.shape[-1] == _TINY_WIDTH  # the tiny model recites a hint
        self._hint = [] if is_tiny else hinted

    def encode(self, utterance: Samples, window_s: float) -> Encoded:
        length = round(window_s * RATE_HZ / _ENCODED_FRAME_SAMPLES) * _ENCODED_FRAME_SAMPLES
        with _heap_for(length):
            mel = self._mel(np.pad(utterance, (0, length - len(utterance))))
            frames = mel[None, :, : length // _MEL_FRAME_SAMPLES]
            return np.array(self._model.encode(_view(frames)))

    def decode(self, encoded: Encoded, *, beams: int, most_tokens: int) -> Decoded:
        prompt = self._hint + self._bare_prompt
        # CTranslate2 writes at most half of max_length, and counts the prompt within it.
        positions = min(_MOST_POSITIONS, most_tokens + max(most_tokens, len(prompt)))
        # No repetition penalty: it drops words that rightly recur.
        (result,) = self._model.generate(
            _view(np.concatenate([encoded, self._tail], axis=1)),
            [prompt],
            beam_size=beams,
            max_length=positions,
            return_scores=True,
        )
        tokens = result.sequences[0]
        return Decoded(
            text=self._text(tokens).strip(),
            mean_log_probability=result.scores[0],
            is_cut_off=len(tokens) >= most_tokens,
        )

    def no_speech_probability(self, encoded: Encoded) -> float:
        """Returns the probability that there is no speech.

        It asks with no hint and no tail, since either makes noise pass for speech.
        """
        (result,) = self._model.generate(
            _view(encoded),
            [self._bare_prompt],
            beam_size=1,
            max_length=2 * _FILLER_TOKENS,
            return_no_speech_prob=True,
        )
        if _FILLER.fullmatch(self._text(result.sequences[0]).strip(" .!")):
            return 1.0
        return float(result.no_speech_prob)

    def _text(self, tokens: list[str]) -> str:
        return str(decoders.ByteLevel().decode([t for t in tokens if t not in self._special]))


def _tokenized(folder: Path, prompt: str, hint: str) -> tuple[list[int], list[int], set[str]]:
    """Returns the prompt's tokens, the hint's tokens, and the special tokens that are no text.

    The tokenizer takes 13 MB, so it is not kept.
    """
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    special = {t.content for t in tokenizer.get_added_tokens_decoder().values() if t.special}
    first, second = (tokenizer.encode(t, add_special_tokens=False).ids for t in (prompt, hint))
    return first, second, special


def _heap_for(window_samples: int) -> contextlib.AbstractContextManager[None]:
    """Spares memory in a wide window, since the encoder's grows with its square, to 100 MB."""
    return heap.sparing() if window_samples > _WIDE_WINDOW_S * RATE_HZ else contextlib.nullcontext()


def _spaced_words(text: str) -> str:
    return "".join(f"{word} " for word in re.findall(r"\w+", text.casefold()))


def _view(array: NDArray[np.float32]) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(array, dtype=np.float32))
