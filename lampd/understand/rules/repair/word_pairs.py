"""How likely a run of words is, from which words follow which in some sentences."""

import itertools
import math
import sys
from collections import Counter
from collections.abc import Iterable, Sequence

EDGE = ""
"""Stands before a sentence and after it."""
_DISCOUNT = 0.85
_UNSEEN_COUNT = 0.3


class WordPairs:
    """A bigram model with absolute discounting."""

    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        words = [sys.intern(word) for sentence in sentences for word in (EDGE, *sentence)]
        self.pairs = Counter(itertools.pairwise([*words, EDGE]))
        self.counts = Counter(words)
        self._followers = Counter(first for first, _ in self.pairs)
        self._total = len(words)

    def surprise(self, words: Sequence[str]) -> float:
        """Of each word but the first after the one before it, in nats."""
        return -sum(math.log(self._chance(*pair)) for pair in itertools.pairwise(words))

    def _chance(self, first: str, second: str) -> float:
        alone = self.counts.get(second, _UNSEEN_COUNT) / self._total
        if not (count := self.counts.get(first)):
            return alone
        together = max(0, self.pairs.get((first, second), 0) - _DISCOUNT)
        return (together + _DISCOUNT * self._followers[first] * alone) / count
