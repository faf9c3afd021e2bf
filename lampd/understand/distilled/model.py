"""Reads and runs a linear model over TF-IDF features that tells two classes apart.

The features are scikit-learn's, term for term, so that it can train what we run without it.
"""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import (
    BaseModel,
    Field,
    PlainSerializer,
    StrictBool,
    ValidationError,
    model_validator,
)
from pydantic_core import from_json

from lampd.errors import BadInput, describe_invalid
from lampd.understand.distilled.context_features import context_features
from lampd.words import spoken_form

MAX_FILE_BYTES = 16 * 1024 * 1024
_WORD = re.compile(r"\b\w+\b")

_StrictFloat = Annotated[float, Field(strict=True, ge=-1e9, le=1e9, allow_inf_nan=False)]
_Threshold = Annotated[float, Field(ge=0.5, le=1)]
_Size = Annotated[int, Field(ge=1, le=10)]
NgramSizes = tuple[int, int]


def word_terms(text: str, sizes: NgramSizes) -> Iterator[str]:
    words = _WORD.findall(text.lower())
    for size in range(sizes[0], sizes[1] + 1):
        for start in range(len(words) - size + 1):
            yield " ".join(words[start : start + size])


def char_terms(text: str, sizes: NgramSizes) -> Iterator[str]:
    """Yields the character n-grams of each word, padded with a space on either side.

    A word that is too short for a size counts once.
    """
    for word in text.lower().split():
        padded = f" {word} "
        for size in range(sizes[0], sizes[1] + 1):
            if size >= len(padded):
                yield padded
                break
            for start in range(len(padded) - size + 1):
                yield padded[start : start + size]


class FeatureBlock(BaseModel, frozen=True):
    vocabulary: dict[str, Annotated[int, Field(strict=True, ge=0)]]
    idf: list[_StrictFloat]
    weights: list[_StrictFloat]
    ngram_range: tuple[_Size, _Size]
    binary: StrictBool
    sublinear_tf: StrictBool

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.ngram_range[0] > self.ngram_range[1]:
            raise ValueError("ngram_range must give the smaller size first")
        if len(self.weights) != len(self.idf):
            raise ValueError(f"weights has {len(self.weights)} numbers, and idf {len(self.idf)}")
        for term, index in self.vocabulary.items():
            if index >= len(self.idf):
                raise ValueError(f"vocabulary gives {term!r} an index past idf and weights")
        return self

    def score(self, text: str, terms: Callable[[str, NgramSizes], Iterable[str]]) -> float:
        counts = Counter(map(self.vocabulary.get, terms(text, self.ngram_range)))
        dot = squares = 0.0
        for index, count in counts.items():
            if index is not None:
                tf = 1 if self.binary else 1 + math.log(count) if self.sublinear_tf else count
                value = tf * self.idf[index]
                dot += value * self.weights[index]
                squares += value * value
        return dot / math.sqrt(squares) if squares else 0.0


class Context(BaseModel, frozen=True):
    common: Annotated[frozenset[str], PlainSerializer(sorted)]
    weights: dict[str, _StrictFloat]

    def score(self, text: str, after: Sequence[str]) -> float:
        features = context_features(text, after, self.common)
        return sum(value * self.weights.get(name, 0) for name, value in features.items())


class Prediction(NamedTuple):
    label: str
    confidence: float
    """The confidence in that label, so it is 0.5 or more."""
    is_sure: bool


class DistilledModel(BaseModel, frozen=True, coerce_numbers_to_str=True):
    """The contents of a classifier's JSON file. docs/reference/training.md explains each key."""

    classes: tuple[str, str]
    word: FeatureBlock
    char: FeatureBlock
    bias: _StrictFloat
    thresholds: tuple[_Threshold, _Threshold] = (0.6, 0.6)
    context: Context | None = None
    corrections: dict[str, str] = {}

    @model_validator(mode="after")
    def _has_two_classes(self) -> Self:
        if self.classes[0] == self.classes[1]:
            raise ValueError("classes: the two must differ")
        if set(self.corrections.values()) - set(self.classes):
            raise ValueError("corrections: each label must be one of classes")
        return self

    def score(self, text: str, after: Sequence[str] = ()) -> float:
        """Returns a score that is above 0 if the text belongs to the second class."""
        score = self.word.score(text, word_terms) + self.char.score(text, char_terms) + self.bias
        return score + self.context.score(text, after) if self.context else score

    def corrected(self, text: str) -> str | None:
        """Returns the label that the owner gave exactly these words, if any."""
        return self.corrections.get(spoken_form(text)) if self.corrections else None

    def predict(self, text: str, after: Sequence[str] = ()) -> Prediction:
        if label := self.corrected(text):
            return Prediction(label, 1.0, is_sure=True)
        return self.prediction(self.score(text, after))

    def prediction(self, score: float) -> Prediction:
        confidence = sigmoid(abs(score))
        return Prediction(
            self.classes[score > 0], confidence, confidence >= self.thresholds[score > 0]
        )


def sigmoid(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2  # this form cannot overflow


class LoadedClassifier(NamedTuple):
    model: DistilledModel
    path: Path
    digest: str
    """The start of the file's SHA-256."""


def read_model(path: Path) -> LoadedClassifier:
    """Reads a classifier's file. Raises `BadInput` naming the key at fault."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES or not path.is_file():
            raise BadInput(
                f"The model {path} must be a file of {MAX_FILE_BYTES >> 20} MiB or less."
            )
        data = path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read the model {path}: {error.strerror}.") from error
    try:
        model = DistilledModel.model_validate(from_json(data.decode("utf-8-sig")))
    except ValidationError as error:
        problem = describe_invalid(error.errors())
        raise BadInput(f"The model {path} is malformed: {problem}.") from error
    except ValueError as error:
        raise BadInput(f"The model {path} is not JSON in UTF-8: {error}.") from error
    return LoadedClassifier(model, path, hashlib.sha256(data).hexdigest()[:12])
