"""Runs the three ONNX models of our tuned Whisper, in a window no longer than the speech."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers.decoders import ByteLevel

from lampd.inference.text_model import TextModel, open_session
from lampd.speech.audio.samples import Samples
from lampd.speech.hearing import Hearing
from lampd.speech.whisper.decoded import Decoded, Encoded, hearing_of, spectrogram
from lampd.speech.whisper.tuned import files
from lampd.speech.whisper.tuned.prior import Prior, Tokens
from lampd.speech.whisper.tuned.search import Floats, search

_SILENCE_S = 0.2
_MOST_TOKENS = 224
_HIDDEN = -1e4


class TunedWhisper:
    def __init__(self, folder: Path, *, threads: int) -> None:
        self._tokens = (folder / files.VOCABULARY).read_text("utf-8").split("\n")
        self._encoder, self._bridge = (
            open_session((folder / name).resolve(), None, threads)[0]
            for name in (files.ENCODER, files.BRIDGE)
        )
        self._decoder = TextModel(
            folder / files.DECODER, "tokens", len(self._tokens), threads=threads
        )
        self._tails: Encoded = np.load(folder / files.TAILS)[:, None]
        self._prompt = tuple(map(self._tokens.index, files.PROMPT))
        self._end = self._tokens.index(files.END)
        self._prior = Prior(folder / files.PRIOR)
        self._mel = FeatureExtractor()

    def window_s(self, speech_s: float) -> float:
        return speech_s + _SILENCE_S

    def encode(self, utterance: Samples, window_s: float) -> Encoded:
        mel = spectrogram(self._mel, utterance, window_s)
        return np.asarray(self._encoder.run(None, {"mel": mel})[0])

    def decode(self, encoded: Encoded, *, most_tokens: int, is_from_npu: bool) -> list[Decoded]:
        """Gives the likeliest texts, best first. It writes none for noise."""
        whole = np.concatenate([encoded, self._tails[int(is_from_npu)]], axis=1)
        heard = self._bridge.run(None, {"encoded": whole})
        step = _Steps(self._decoder, self._prompt, heard)
        paths = search(step, self._prior, end=self._end, most_tokens=min(most_tokens, _MOST_TOKENS))
        return [
            Decoded(self._text(path.tokens), path.heard, len(path.tokens), path.score - path.heard)
            for path in paths
        ]

    def hearing(self, decoded: Sequence[Decoded], encoded: Encoded) -> tuple[Hearing, float]:
        """Also gives the chance that there was no speech."""
        hearing = hearing_of(decoded)
        return hearing, hearing.chance_of("")

    def _text(self, tokens: Sequence[int]) -> str:
        pieces = [self._tokens[token] for token in tokens if token != self._end]
        return str(ByteLevel().decode(pieces)).strip()


class _Steps:
    """Takes the decoder through one utterance. Sentences that begin alike share that work."""

    def __init__(self, decoder: TextModel, prompt: tuple[int, ...], heard: list[Floats]) -> None:
        self._decoder, self._prompt = decoder, prompt
        self._heard = {f"heard{number}": part for number, part in enumerate(heard)}
        self._past = [part[:, :, :0] for part in heard]
        self._places: dict[tuple[int, ...], int] = {}

    def __call__(self, sentences: Sequence[Sequence[int]]) -> tuple[Tokens, Floats]:
        """Each sentence is one token longer than one of the last call's."""
        new = [(*self._prompt, *sentence) for sentence in sentences]
        if not self._places:
            new = _beginnings(*new)
        for tokens in new:
            self._places[tokens] = len(self._places)
        mask = np.full((len(new), len(self._places)), _HIDDEN, np.float32)
        for row, tokens in zip(mask, new, strict=True):
            row[[self._places[beginning] for beginning in _beginnings(tokens)]] = 0
        choices, chances, *self._past = self._decoder.run(
            np.array([[tokens[-1] for tokens in new]]),
            places=np.array([[len(tokens) - 1 for tokens in new]]),
            mask=mask[None, None],
            **self._heard,
            **{f"past{number}": part for number, part in enumerate(self._past)},
        )
        return choices[0, -len(sentences) :], chances[0, -len(sentences) :]


def _beginnings(tokens: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [tokens[: end + 1] for end in range(len(tokens))]
