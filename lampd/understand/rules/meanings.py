"""What kind of thing a sentence says: a linear model over its embedding and its words."""

import itertools
import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from lampd.inference.embeddings import Vectors

_MARK_WEIGHT = 0.15


def terms_of(words: Sequence[str], marks: Sequence[str]) -> dict[str, float]:
    """Words and `marks`, singly and in pairs, each with its weight.

    The embedding is weak on small words: "on" and "off", "play" and "draw". Marks stand for whole
    kinds of words, such as colours, so what is learnt of one holds for all.
    """
    own, kinds = (_with_pairs(items) for items in (words, [f"<{mark}>" for mark in marks]))
    # A long sentence weighs no more than a short one.
    return dict.fromkeys(own, 1 / math.sqrt(len(own))) | dict.fromkeys(kinds - own, _MARK_WEIGHT)


def _with_pairs(items: Sequence[str]) -> set[str]:
    return {*items, *map(" ".join, itertools.pairwise(["^", *items, "$"]))}


class Meanings:
    def __init__(self, path: Path) -> None:
        model = json.loads(path.read_bytes())
        self._labels: list[str] = model["labels"]
        self._bias = np.array(model["bias"])
        self._by_dimension = np.array(model["dimensions"])
        self._rows = {term: row for row, term in enumerate(model["terms"])}
        self._by_term = np.array(list(model["terms"].values()))

    def chances(self, terms: Mapping[str, float], vector: Vectors) -> dict[str, float]:
        """For each label."""
        known = sorted(term for term in terms if term in self._rows)
        by_term = (
            np.array([terms[t] for t in known]) @ self._by_term[[self._rows[t] for t in known]]
        )
        scores = vector @ self._by_dimension + by_term + self._bias
        odds = np.exp(scores - scores.max())
        return dict(zip(self._labels, (odds / odds.sum()).tolist(), strict=True))
