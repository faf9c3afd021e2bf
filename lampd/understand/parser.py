"""The learned parser: text in, clauses out, by one pass of a tuned MiniLM on ONNX Runtime."""

import functools
import hashlib
import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open

from lampd.errors import Unavailable
from lampd.files import MODELS
from lampd.inference.downloads import copy_from_hub
from lampd.inference.text_model import TextModel
from lampd.understand.annotation import Clause, Parse
from lampd.understand.context import NO_CONTEXT, Context
from lampd.understand.decoding import Decoder, Floats
from lampd.understand.tokens import Vocabulary, Word

BASE_MODEL = "sentence-transformers/all-MiniLM-L12-v2"
"""The adapters fit this model alone, so no setting changes it."""
_BASE_FILES = ("model.safetensors", "tokenizer.json")
ADAPTERS = MODELS / "trained" / "parser.safetensors"
CURE = "Check the network, then run `lampd setup embeddings`."
WINDOW = 96
"""The most tokens that the model is trained on, and reads at once."""

# A longer text is read in pieces, each after the tokens that it opens with.
_OPENING = 24
_MAX_CHARACTERS = 2000
_MAX_PIECES = 8
# Training leaves the model surer than it is right on other writers, so its scores are divided.
_TEMPERATURE = 1.3
_OWN_TENSORS = ("head.transitions", "head.tag_odds", "context_odds")


@dataclass(frozen=True)
class ParserWeights:
    cache: Path
    adapters: Path = ADAPTERS

    @property
    def folder(self) -> Path:
        return self.cache / "parser"

    @property
    def base_file(self) -> Path:
        return self.folder / _BASE_FILES[0]

    @property
    def tokenizer_file(self) -> Path:
        return self.folder / _BASE_FILES[1]

    @functools.cached_property
    def model_file(self) -> Path:
        with self.adapters.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        return self.folder / f"{digest}.onnx"

    def are_downloaded(self) -> bool:
        return self.base_file.is_file() and self.tokenizer_file.is_file()

    def are_ready(self) -> bool:
        return self.are_downloaded() and self.adapters.is_file() and self.model_file.is_file()

    def download(self) -> None:
        try:
            if not self.are_downloaded():
                copy_from_hub(BASE_MODEL, _BASE_FILES, self.folder)
        except Exception as error:  # the hub client's errors share no base class
            raise self.failure(error, CURE) from error

    def fetch(self) -> None:
        """Downloads the encoder unless it is here, and joins the adapters to it."""
        if self.are_ready():
            return
        from safetensors.numpy import load_file

        from lampd.inference.tuned_encoder import join, read_weights

        self.download()
        try:
            tensors = load_file(self.adapters)
            adapters = {name: tensors[name].astype(np.float32) for name in tensors}
            self._keep(join(read_weights(self.base_file), adapters))
        except Exception as error:  # neither library has a base class for its errors
            raise self.failure(error) from error

    def _keep(self, joined: bytes) -> None:
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:  # whole or not at all
            with Path(scratch, "joined").open("wb") as file:
                file.write(joined)
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(self.model_file)
        # A few stay, since two versions of lampd may share the cache.
        by_age = sorted(self.folder.glob("*.onnx"), key=lambda path: path.stat().st_mtime)
        for outdated in by_age[:-3]:
            outdated.unlink(missing_ok=True)

    def failure(self, error: Exception, cure: str | None = None) -> Unavailable:
        reason = f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(".")
        cure = cure or f"Check the disk, remove {self.folder}, then run `lampd setup embeddings`."
        return Unavailable(f"The parser cannot be had ({reason}).", cure)


class Parser:
    """Needs the weights fetched. Everything here blocks, for milliseconds once it is loaded."""

    def __init__(self, weights: ParserWeights) -> None:
        try:
            with safe_open(weights.adapters, "numpy") as file:
                transitions, tag_odds, context_odds = (
                    file.get_tensor(name).astype(np.float32) for name in _OWN_TENSORS
                )
                labels = json.loads(file.metadata()["labels"])
            # Odds that training never moved are of a role that this model cannot give there.
            tag_odds[:, 1:][tag_odds[:, 1:] == 0] = -np.inf
            self._decoder = Decoder(
                labels["operations"],
                labels["roles"],
                transitions / _TEMPERATURE,
                tag_odds / _TEMPERATURE,
            )
            self._context_odds = dict(zip(labels["cues"], context_odds, strict=True))
            self._vocabulary = Vocabulary(weights.tokenizer_file)
            self._model = TextModel(weights.model_file, "tokens", self._vocabulary.size)
            self.parse("lamp")
        except Exception as error:  # none of the libraries has a base class for its errors
            raise weights.failure(error) from error

    def parse(self, text: str, context: Context = NO_CONTEXT) -> Parse:
        """A text that is empty, or too long to be read whole, has no chance."""
        words = self._vocabulary.words(text[:_MAX_CHARACTERS])
        pieces = _pieces(words)
        if not words or len(pieces) > _MAX_PIECES or len(text) > _MAX_CHARACTERS:
            return Parse([((Clause("talk", text.strip()),), 0.0)], 0.0)
        opening = _fitting(words, _OPENING)
        scores = [self._scores(pieces[0])]
        scores += [self._scores(opening + piece)[len(opening) :] for piece in pieces[1:]]
        odds = sum(self._context_odds.get(cue, 0.0) for cue in context.cues)
        parse = self._decoder.decode(text, words, np.concatenate(scores) / _TEMPERATURE, odds)
        # Only a description means the same when its pieces are read apart.
        if len(pieces) > 1 and [clause.operation for clause in parse.clauses] != ["show"]:
            return parse._replace(candidates=[(parse.clauses, 0.0)])
        return parse

    def _scores(self, words: list[Word]) -> Floats:
        """A row for each word, from the mean of its tokens."""
        ids = np.array([self._vocabulary.sentence(words)], dtype=np.int64)
        tokens = self._model.run(ids)[0][0, 1:-1]
        sizes = np.array([len(word.tokens) for word in words])
        sums = np.add.reduceat(tokens, sizes.cumsum() - sizes)
        return np.asarray(sums / sizes[:, None], dtype=np.float32)


def _fitting(words: list[Word], tokens: int) -> list[Word]:
    ends = np.cumsum([len(word.tokens) for word in words])
    return words[: int((ends <= tokens).sum())]


def _pieces(words: list[Word]) -> list[list[Word]]:
    pieces = [_fitting(words, WINDOW)]
    while rest := words[sum(map(len, pieces)) :]:
        pieces.append(_fitting(rest, WINDOW - _OPENING))
    return pieces
