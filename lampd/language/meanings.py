"""What kind of thing a sentence says: a linear model over its embedding and its words."""

import itertools
import json
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lampd.language.embeddings import Vectors


def terms_of(words: Sequence[str]) -> set[str]:
    """Words and pairs. The embedding is weak on small words: "on" and "off", "play" and "draw"."""
    return {*words, *map(" ".join, itertools.pairwise(["^", *words, "$"]))}


def term_weight(terms: set[str]) -> float:
    """So that a long sentence weighs no more than a short one."""
    return 1 / math.sqrt(max(1, len(terms)))


def sentence_of(words: Sequence[str]) -> str:
    return " ".join(words)


class Meanings:
    def __init__(self, path: Path) -> None:
        model = json.loads(path.read_bytes())
        self._labels: list[str] = model["labels"]
        self._bias = np.array(model["bias"])
        self._by_dimension = np.array(model["dimensions"])
        self._rows = {term: row for row, term in enumerate(model["terms"])}
        self._by_term = np.array(list(model["terms"].values()))

    def chances(self, words: Sequence[str], vector: Vectors) -> dict[str, float]:
        """For each label. `vector` is the embedding of `sentence_of(words)`."""
        terms = terms_of(words)
        rows = sorted(self._rows[term] for term in terms if term in self._rows)
        scores = vector @ self._by_dimension + self._by_term[rows].sum(axis=0) * term_weight(terms)
        odds = np.exp(scores + self._bias - (scores + self._bias).max())
        return dict(zip(self._labels, (odds / odds.sum()).tolist(), strict=True))
