"""Finds the reference examples that are nearest to a request, and lets them vote on its label."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lampd.inference.embeddings import Embedder
from lampd.store.labels import Label, Labelling
from lampd.training.corpus import CorpusLine, labels_of
from lampd.training.review.items import labelling
from lampd.understand.distilled.model import word_terms
from lampd.words import spoken_form

NEAREST = 7
# The embedding captures the subject, and the words capture the kind of request. Compare "draw a
# cat" with "write CAT".
_WORDS_SHARE = 0.4
# An example that is this much further away than the nearest has about a third of its vote.
_VOTE_DECAY = 0.1
# Between these, the nearest example goes from unrelated to a fair match.
_UNRELATED, _RELATED = 0.05, 0.25
_QUOTED_CHARS = 80


class Neighbour(NamedTuple):
    text: str
    category: str
    nearness: float


def _plain(text: str) -> str:
    return spoken_form(text) or text


def _terms(text: str) -> list[str]:
    return list(dict.fromkeys(word_terms(text, (1, 2))))


class Examples:
    def __init__(self, lines: Sequence[CorpusLine], embedder: Embedder, *, shelf: str) -> None:
        """The examples' vectors are cached under the name `shelf`."""
        self.categories = labels_of(lines)
        self.digest = hashlib.sha256(
            repr([(line.text, line.label) for line in lines]).encode()
        ).hexdigest()[:12]
        self._lines = lines
        self._embedder = embedder
        texts = [_plain(line.text) for line in lines]
        self._vectors = embedder.embed_kept(texts, shelf)

        self._examples_with: dict[str, list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            for term in _terms(text):
                self._examples_with[term].append(index)
        self._lengths = np.array([self._length(_terms(text)) for text in texts])

    def nearest(self, text: str) -> list[Neighbour]:
        """Returns the nearest examples, starting with the very nearest."""
        plain = _plain(text)
        terms = _terms(plain)
        shared = np.zeros(len(self._lines))
        for term in terms:
            shared[self._examples_with.get(term, [])] += self._idf(term) ** 2
        by_words = shared / (self._lengths * self._length(terms))
        by_meaning = self._vectors @ self._embedder.embed(plain)
        nearness = _WORDS_SHARE * by_words + (1 - _WORDS_SHARE) * by_meaning
        return [
            Neighbour(self._lines[i].text, str(self._lines[i].label), float(nearness[i]))
            for i in np.argsort(-nearness, kind="stable")[:NEAREST]
        ]

    def _idf(self, term: str) -> float:
        return 1 + math.log((1 + len(self._lines)) / (1 + len(self._examples_with.get(term, ()))))

    def _length(self, terms: Sequence[str]) -> float:
        return math.hypot(*(self._idf(term) for term in terms if term in self._examples_with)) or 1


def vote(neighbours: Sequence[Neighbour]) -> Labelling:
    best = neighbours[0].nearness
    votes: dict[str, float] = defaultdict(float)
    for neighbour in neighbours:
        votes[neighbour.category] += math.exp((neighbour.nearness - best) / _VOTE_DECAY)
    trust = min(1, max(0, (best - _UNRELATED) / (_RELATED - _UNRELATED)))
    ranked = [
        Label(category, trust * votes[category] / sum(votes.values()))
        for category in sorted(votes, key=lambda category: -votes[category])
    ]
    winner = ranked[0].category
    agreeing = Counter(neighbour.category for neighbour in neighbours)[winner]
    example = next(neighbour.text for neighbour in neighbours if neighbour.category == winner)
    rationale = f"{agreeing} of the {len(neighbours)} nearest examples say {winner}"
    return labelling(ranked, f'{rationale}, such as "{example[:_QUOTED_CHARS]}".', None)
