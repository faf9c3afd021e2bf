"""What else the words of a request may have been, going by their sound."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lampd.understand.rules.repair.lexicon import Lexicon, Terms
from lampd.understand.rules.repair.word_pairs import EDGE

_LONGEST_RUN = 3
_MOST_FOREIGN = 2
_MOST_WORDS = 12
_MOST_UNANCHORED = 5
_FARTHEST = 2.0
_FARTHEST_PER_SOUND = 0.34
_SAME_WITHIN = 0.2
_GRAVE_WITHIN = 0.62
_NATS_PER_DISTANCE = 9
_SWAPS_PER_RUN = 6
_SWAPS_OF_A_LONE_WORD = 24
_SWAPS_PAIRED = 12

# What makes a hearing likely. Rounded from a logistic regression of right repairs against bent
# requests, apart from the anchor; the first sets how many of each get through.
_AT_BEST = 4.1
_PER_DISTANCE = -1.9
_PER_SHARE_CHANGED = -6.3
_PER_UNUSUAL_PAIR = -0.5
_PER_NAT_GAINED = 0.1
_PER_NAT_A_WORD = -0.5
_FOR_A_NON_WORD = 0.8
_FOR_AN_ANCHOR = 1.0

NamesByWords = Mapping[tuple[str, ...], str]
"""Of saved scenes and running timers, each with a usual word that could stand in its place."""


class Swap(NamedTuple):
    """Other words for those from `start` to `end`."""

    start: int
    end: int
    words: tuple[str, ...]
    distance: float
    sounds: int
    """How many the heard words have."""
    is_name: bool
    """Of a saved scene or a running timer."""


class SoundAlike(NamedTuple):
    words: list[str]
    swaps: tuple[Swap, ...]
    odds: float
    """Roughly the log odds that this was said, and not what was heard."""
    is_anchored: bool
    """A word that was heard rightly points at the lamp: "lights", "percent"."""
    mends_non_word: bool

    @property
    def distance(self) -> float:
        return sum(swap.distance for swap in self.swaps)

    @property
    def is_of_names(self) -> bool:
        return all(swap.is_name for swap in self.swaps)

    @property
    def sounds_the_same(self) -> bool:
        return self.distance <= _SAME_WITHIN


class _Heard(NamedTuple):
    words: Sequence[str]
    foreign: set[int]
    """The places of the words that the lamp does not know."""
    non_words: set[int]
    surprise: float


class SoundAlikes:
    def __init__(self, lexicon: Lexicon, lists: Mapping[str, Sequence[str]]) -> None:
        """`lists` is wording/repairs.yaml."""
        self._lexicon = lexicon
        self._lists = {name: frozenset(words) for name, words in lists.items()}

    def of(self, words: Sequence[str], names: NamesByWords) -> list[SoundAlike]:
        """With one or two runs of the `bare_words` swapped, the likeliest first."""
        is_anchored = not self._lists["anchors"].isdisjoint(words)
        is_told = is_anchored or any(word[0].isdigit() for word in words)
        if len(words) > (_MOST_WORDS if is_told else _MOST_UNANCHORED):
            return []
        own = {word for name in names for word in name}
        foreign = {i for i, w in enumerate(words) if self._lexicon.is_foreign(w) and w not in own}
        if len(foreign) > _MOST_FOREIGN:
            return []
        swaps = self._swaps(words, foreign or set(range(len(words))), names)
        pairs = itertools.permutations(swaps[:_SWAPS_PAIRED], 2)
        choices = [*((swap,) for swap in swaps), *((a, b) for a, b in pairs if a.end <= b.start)]
        heard = _Heard(
            words,
            foreign,
            {i for i in foreign if not self._lexicon.is_english(words[i])},
            self._lexicon.surprise([EDGE, *words, EDGE]),
        )
        found = filter(None, (self._hearing(heard, chosen, names) for chosen in choices))
        best: dict[tuple[str, ...], SoundAlike] = {}
        for hearing in sorted(found, key=lambda hearing: -hearing.odds):
            best.setdefault(tuple(hearing.words), hearing)
        return list(best.values())

    def _hearing(
        self, heard: _Heard, swaps: tuple[Swap, ...], names: NamesByWords
    ) -> SoundAlike | None:
        """None if it leaves a foreign word, or is not how people put things."""
        places = {i for swap in swaps for i in range(swap.start, swap.end)}
        said = _swapped(heard.words, swaps)
        if not all(self._is_a_name(heard.words[i], said) for i in heard.foreign - places):
            return None
        kept = (word for i, word in enumerate(heard.words) if i not in places)
        is_anchored = not self._lists["anchors"].isdisjoint(kept)
        mends_non_word = bool(heard.non_words & places)
        usual = [EDGE, *_swapped(heard.words, [_as_usual(swap, names) for swap in swaps]), EDGE]
        unusual = [pair for pair in itertools.pairwise(usual) if not self._lexicon.is_usual(*pair)]
        distance = sum(swap.distance for swap in swaps)
        if unusual and not (mends_non_word or any(swap.is_name for swap in swaps)):
            brought = {word for swap in swaps for word in swap.words}
            if not is_anchored or any(brought.intersection(pair) for pair in unusual):
                return None
        surprise = self._lexicon.surprise(usual)
        odds = (
            _AT_BEST
            + _PER_DISTANCE * distance
            + _PER_SHARE_CHANGED * max(swap.distance / swap.sounds for swap in swaps)
            + _PER_UNUSUAL_PAIR * len(unusual)
            + _PER_NAT_GAINED * (heard.surprise - surprise)
            + _PER_NAT_A_WORD * surprise / (len(usual) - 1)
            + _FOR_A_NON_WORD * mends_non_word
            + _FOR_AN_ANCHOR * is_anchored
        )
        return SoundAlike(said, swaps, odds, is_anchored, mends_non_word)

    def _is_a_name(self, word: str, said: Sequence[str]) -> bool:
        place = said.index(word)
        return not (
            self._lists["after_a_name"].isdisjoint(said[place + 1 : place + 2])
            and self._lists["before_a_name"].isdisjoint(said[:place][-1:])
        )

    def _swaps(self, words: Sequence[str], doubted: set[int], names: NamesByWords) -> list[Swap]:
        """The best few for each run that is doubted or in an odd place, the best first."""
        lexicon = self._lexicon
        edged = [EDGE, *words, EDGE]
        is_odd = [not lexicon.is_usual(*pair) for pair in itertools.pairwise(edged)]
        starts: dict[tuple[str, ...], list[int]] = {}
        for start, end in itertools.combinations(range(len(words) + 1), 2):
            is_suspect = any(is_odd[start : end + 1]) or not doubted.isdisjoint(range(start, end))
            if end - start <= _LONGEST_RUN and is_suspect:
                starts.setdefault(tuple(words[start:end]), []).append(start)
        runs = lexicon.terms_of(list(starts))
        if not runs.words:
            return []
        swaps = list(self._alike(runs, starts, lexicon.terms, names))
        if names:
            swaps += self._alike(runs, starts, lexicon.terms_named(tuple(names)), names)

        def loss(swap: Swap) -> float:
            before, *heard, after = edged[swap.start : swap.end + 2]
            change = lexicon.surprise([before, *_as_usual(swap, names).words, after])
            change -= lexicon.surprise([before, *heard, after])
            return _NATS_PER_DISTANCE * swap.distance + change

        most = _SWAPS_PER_RUN if len(words) > 1 else _SWAPS_OF_A_LONE_WORD
        kept: list[Swap] = []
        of_run = Counter[tuple[int, int]]()
        for swap in sorted((swap for swap in swaps if self._is_safe(swap, words)), key=loss):
            of_run[swap.start, swap.end] += 1
            if of_run[swap.start, swap.end] <= most:
                kept.append(swap)
        return kept

    def _alike(
        self,
        runs: Terms,
        starts: Mapping[tuple[str, ...], list[int]],
        terms: Terms,
        names: NamesByWords,
    ) -> Iterator[Swap]:
        lengths = runs.spoken.lengths.tolist()
        limits = [min(_FARTHEST, _FARTHEST_PER_SOUND * length) for length in lengths]
        near = self._lexicon.distance.near(runs.spoken, terms.spoken, limits)
        for ours, theirs, distance in near:
            run, term = runs.words[ours], terms.words[theirs]
            is_name = term in names
            # A word that stays is no part of the swap, and must not make it seem closer.
            if is_name or (run[0] != term[0] and run[-1] != term[-1]):
                for start in starts[run] if run != term else ():
                    yield Swap(start, start + len(run), term, distance, lengths[ours], is_name)

    def _is_safe(self, swap: Swap, words: Sequence[str]) -> bool:
        lists = self._lists
        heard, said = set(words[swap.start : swap.end]), set(swap.words)
        if (heard - said) & lists["kept"] or (said - heard) & lists["never"]:
            return False
        if (said - heard) & lists["grave"] and swap.distance > _GRAVE_WITHIN:
            return False
        # "Less haze" is not "less is": a word with a meaning must not vanish.
        is_lost = said - heard <= lists["small"] and not heard <= lists["small"]
        if is_lost and swap.distance > _SAME_WITHIN:
            return False
        if said.isdisjoint(lists["numbers"]):
            return True
        # After another number it would make a new one: "twenty fine percent".
        is_joined = swap.start > 0 and words[swap.start - 1][0].isdigit()
        return not is_joined and not lists["units"].isdisjoint(words[swap.end : swap.end + 1])


def _as_usual(swap: Swap, names: NamesByWords) -> Swap:
    return swap._replace(words=(names[swap.words],)) if swap.is_name else swap


def _swapped(words: Sequence[str], swaps: Sequence[Swap]) -> list[str]:
    said = list(words)
    for swap in reversed(swaps):
        said[swap.start : swap.end] = swap.words
    return said
