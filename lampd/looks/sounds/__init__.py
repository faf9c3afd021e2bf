"""Finds the name that garbled words stand for, by their sound."""

import functools
from collections.abc import Iterable
from pathlib import Path

from lampd.looks.sounds.distance import MOST_SOUNDS, SoundDistance, Spoken
from lampd.looks.sounds.pronouncing import Pronouncer, run_together
from lampd.looks.wording import read_yaml

# How far a name may be from what was heard, for each sound. Two unlike sounds are 1 apart.
HOMOPHONE = 0.04
AMONG_MANY = 0.12
AMONG_FEW = 0.17
_FARTHEST = 1.0
_TIE_WITHIN = 0.2
_LISTS_KEPT = 8


class Sounds:
    def __init__(self, wording: Path) -> None:
        table = read_yaml(wording / "sounds.yaml")
        self._distance = SoundDistance(table)
        self._pronouncer = Pronouncer(wording / "pronunciations.txt.gz", table["spelling"])
        self._prepared = functools.lru_cache(_LISTS_KEPT)(self._spoken)

    def is_english(self, words: str) -> bool:
        return all(map(self._pronouncer.is_word, words.split()))

    def prepare(self, names: Iterable[str]) -> None:
        """Works out the sounds of a long list now, so that no request has to wait for that."""
        self._prepared(tuple(names))

    def closest(self, heard: str, names: Iterable[str], per_sound: float = AMONG_FEW) -> str | None:
        """Returns the name that sounds most like the words, unless another is about as near.

        Both are in lower case. The shorter the words are, the nearer the name must be.
        """
        sounds = self._sounds(heard)
        if not sounds:
            return None
        known, spoken = self._prepared(tuple(names))
        limit = min(_FARTHEST, per_sound * len(sounds))
        near = self._distance.near(self._distance.spoken([sounds]), spoken, [limit + _TIE_WITHIN])
        ranked = sorted((distance, known[place]) for _, place, distance in near)
        if not ranked or ranked[0][0] > limit:
            return None
        least, best = ranked[0]
        rivals = (name for distance, name in ranked if distance - least < _TIE_WITHIN)
        return best if len(set(map(self._sounds, rivals))) == 1 else None

    def _spoken(self, names: tuple[str, ...]) -> tuple[list[str], Spoken]:
        kept = {name: sounds for name in names if (sounds := self._sounds(name))}
        return list(kept), self._distance.spoken(list(kept.values()))

    def _sounds(self, text: str) -> str | None:
        words = text.split()
        if not all(word.isascii() and word.isalpha() for word in words):
            return None
        sounds = run_together([self._pronouncer.sounds(word) for word in words])
        return sounds if len(sounds) <= MOST_SOUNDS else None


@functools.lru_cache(maxsize=1)
def sounds_of(wording: Path) -> Sounds:
    """Loads the dictionary once, for all who use it."""
    return Sounds(wording)
