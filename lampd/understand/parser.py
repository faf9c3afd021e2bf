"""The learned parser: text in, clauses out, by one pass of a tuned MiniLM on ONNX Runtime."""

import functools
import hashlib
import json
import math
import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open

from lampd.errors import Unavailable
from lampd.files import MODELS
from lampd.inference.embeddings import EmbeddingWeights, open_session
from lampd.understand.annotation import Clause, Parse
from lampd.understand.decoding import Decoder, Evidence, Floats
from lampd.understand.tokens import Vocabulary, Word

BASE_MODEL = "Xenova/all-MiniLM-L6-v2"
"""The adapters fit this model alone, so no setting changes it."""
ADAPTERS = MODELS / "trained" / "parser.safetensors"
CURE = "Check the network, then run `lampd setup embeddings`."
WINDOW = 96
"""The most tokens that the model is trained on, and reads at once."""

# A longer text is read in pieces, each after the tokens that it opens with.
_OPENING = 24
_MAX_CHARACTERS = 2000
_MAX_PIECES = 8
_PLAINLY = 0.8
_OWN_TENSORS = ("head.weight", "head.bias", "head.transitions", "confidence", "for_lamp")


@dataclass(frozen=True)
class ParserWeights:
    cache: Path
    adapters: Path = ADAPTERS

    @property
    def base(self) -> EmbeddingWeights:
        return EmbeddingWeights(BASE_MODEL, self.cache)

    @functools.cached_property
    def model_file(self) -> Path:
        with self.adapters.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        return self.cache / "parser" / f"{digest}.onnx"

    def are_ready(self) -> bool:
        return self.base.are_ready() and self.adapters.is_file() and self.model_file.is_file()

    def fetch(self) -> None:
        """Downloads MiniLM unless the embeddings have, and joins the adapters to it."""
        if self.are_ready():
            return
        from safetensors.numpy import load_file

        from lampd.inference.adapters import join

        try:
            self.base.fetch()
        except Unavailable as error:
            raise Unavailable(error.cause, CURE) from error
        try:
            tensors = load_file(self.adapters)
            joined = join(
                self.base.model_file, {name: tensors[name].astype(np.float32) for name in tensors}
            )
            self._keep(joined)
        except Exception as error:  # neither library has a base class for its errors
            raise self.failure(error, self.base.folder) from error

    def _keep(self, joined: bytes) -> None:
        folder = self.model_file.parent
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:  # whole or not at all
            with Path(scratch, "joined").open("wb") as file:
                file.write(joined)
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(self.model_file)
        # A few stay, since two versions of lampd may share the cache.
        for outdated in sorted(folder.glob("*.onnx"), key=lambda path: path.stat().st_mtime)[:-3]:
            outdated.unlink(missing_ok=True)

    def failure(self, error: Exception, suspect: Path) -> Unavailable:
        reason = f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(".")
        cure = f"Check the disk, remove {suspect}, then run `lampd setup embeddings`."
        return Unavailable(f"The parser cannot be had ({reason}).", cure)


class Parser:
    """Needs the weights fetched. Everything here blocks, for milliseconds once it is loaded."""

    def __init__(self, weights: ParserWeights) -> None:
        try:
            with safe_open(weights.adapters, "numpy") as file:
                self._head, self._bias, transitions, self._confidence, self._for_lamp = (
                    file.get_tensor(name).astype(np.float32) for name in _OWN_TENSORS
                )
                labels = json.loads(file.metadata()["labels"])
            self._decoder = Decoder(labels["operations"], labels["roles"], transitions)
            self._session = open_session(weights.model_file)
            self._vocabulary = Vocabulary(weights.base.tokenizer_file)
            self.parse("lamp")
        except Exception as error:  # none of the libraries has a base class for its errors
            raise weights.failure(error, weights.cache / "parser") from error

    def parse(self, text: str) -> Parse:
        clauses, evidence = self.read(text)
        if evidence is None:
            return Parse(clauses, 0.0, 0.0)
        for_lamp = _chance(self._for_lamp, for_lamp_features(evidence))
        confidence = _chance(self._confidence, confidence_features(clauses, evidence))
        is_sure = evidence.starts + evidence.operations > math.log(_PLAINLY)
        is_plain_look = is_sure and [clause.operation for clause in clauses] == ["show"]
        is_read_whole = evidence.tokens <= WINDOW or is_plain_look
        return Parse(clauses, confidence if is_read_whole else 0.0, for_lamp)

    def read(self, text: str) -> tuple[tuple[Clause, ...], Evidence | None]:
        """The clauses before calibration. There is no evidence if the text is empty or endless."""
        words = self._vocabulary.words(text[:_MAX_CHARACTERS])
        pieces = _pieces(words)
        if not words or len(pieces) > _MAX_PIECES or len(text) > _MAX_CHARACTERS:
            return (Clause("talk", text.strip()),), None
        opening = _fitting(words, _OPENING)
        scores = [self._scores(pieces[0])]
        scores += [self._scores(opening + piece)[len(opening) :] for piece in pieces[1:]]
        return self._decoder.decode(text, words, np.concatenate(scores))

    def _scores(self, words: list[Word]) -> Floats:
        """A row for each word, from the mean of its tokens."""
        ids = np.array([self._vocabulary.sentence(words)], dtype=np.int64)
        ones, zeros = np.ones_like(ids), np.zeros_like(ids)
        inputs = {"input_ids": ids, "attention_mask": ones, "token_type_ids": zeros}
        tokens = self._session.run(None, inputs)[0][0, 1:-1]
        sizes = np.array([len(word.tokens) for word in words])
        sums = np.add.reduceat(tokens, sizes.cumsum() - sizes)
        # Unlike a matrix product, this never wakes BLAS's threads, which then spin on every core.
        scores = np.einsum("wd,sd->ws", sums, self._head) / sizes[:, None] + self._bias
        return np.asarray(scores, dtype=np.float32)


def confidence_features(clauses: Sequence[Clause], evidence: Evidence) -> list[float]:
    """Doubt about where a look ends matters less than other doubt, so it has its own weight."""
    of_clauses = evidence.starts + evidence.operations
    has_look = any(clause.words("look") for clause in clauses)
    of_look = max(evidence.roles, -2.0) if has_look else 0.0
    return [1.0, _log_odds(of_clauses + evidence.roles), _log_odds(of_clauses), of_look]


def for_lamp_features(evidence: Evidence) -> list[float]:
    return [1.0, -_log_odds(evidence.not_for_lamp)]


def _log_odds(log_chance: float) -> float:
    bounded = min(max(log_chance, -20.0), -1e-5)
    return bounded - math.log(-math.expm1(bounded))


def _chance(weights: Floats, features: Sequence[float]) -> float:
    return 0.5 + 0.5 * math.tanh(float(np.dot(weights, features)) / 2)


def _fitting(words: list[Word], tokens: int) -> list[Word]:
    ends = np.cumsum([len(word.tokens) for word in words])
    return words[: int((ends <= tokens).sum())]


def _pieces(words: list[Word]) -> list[list[Word]]:
    pieces = [_fitting(words, WINDOW)]
    while rest := words[sum(map(len, pieces)) :]:
        pieces.append(_fitting(rest, WINDOW - _OPENING))
    return pieces
