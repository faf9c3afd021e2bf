"""Wording as data: finds the phrases of a request, and says what each means.

The phrases are hassil templates. They are written out in full at the start, so that finding them
is a few dictionary look-ups, in any order in which they were said.
"""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from lampd.looks.wording import read_yaml, written_out
from lampd.words import number_of

NUMBER = "number"
UNKNOWN = "unknown"


class Phrase(NamedTuple):
    meaning: str
    value: Any
    words: tuple[str, ...]


class Phrasebook:
    def __init__(self) -> None:
        self._phrases: dict[tuple[str, ...], Phrase] = {}
        self._longest: dict[str, int] = {}

    @classmethod
    @functools.lru_cache(maxsize=8)
    def from_files(cls, *paths: Path) -> Self:
        """Each file holds `rules`, and `phrases`: templates by meaning, or by meaning and value.

        The files are read once, and the book is shared, so add nothing to it.
        """
        book, rules = cls(), dict[str, str]()
        for path in paths:
            data = read_yaml(path)
            rules |= data.get("rules", {})
            for meaning, listed in data["phrases"].items():
                by_value = listed if isinstance(listed, dict) else {None: listed}
                for value, templates in by_value.items():
                    for words in written_out(templates, rules):
                        book.add(Phrase(meaning, value, words))
        return book

    def add(self, phrase: Phrase) -> None:
        """Where two meanings share a wording, the first keeps it."""
        if phrase.words:
            first = phrase.words[0]
            self._phrases.setdefault(phrase.words, phrase)
            self._longest[first] = max(self._longest.get(first, 0), len(phrase.words))

    def find(self, words: Sequence[str]) -> list[Phrase]:
        """The longest phrase at each place. A word in none is a `NUMBER`, or `UNKNOWN`."""
        found: list[Phrase] = []
        start = 0
        while start < len(words):
            found.append(self.longest_at(words, start))
            start += len(found[-1].words)
        return found

    def longest_at(self, words: Sequence[str], start: int) -> Phrase:
        word = words[start]
        for length in range(min(self._longest.get(word, 0), len(words) - start), 0, -1):
            if phrase := self._phrases.get(tuple(words[start : start + length])):
                return phrase
        number = number_of(word)
        return Phrase(UNKNOWN, word, (word,)) if number is None else Phrase(NUMBER, number, (word,))
