"""Cuts a description into phrases, and says what each means."""

import functools
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lampd.looks.describe.colors import ColorNames
from lampd.looks.wording import read_yaml, written_out
from lampd.words import number_of

UNKNOWN = "unknown"
GLUE = frozenset({"filler", "a", "and", "to", "on", "within", "amount", "drawn", "name"})
"""These hold a description together, and need not be used for it to be understood."""

_LONGEST_PHRASE = 5
_LONGEST_LENGTH = 9
_REMEMBERED = 512
_UNITS_MS = {"s": 1000, "m": 60_000, "h": 3_600_000}
_LINKS = {"for": "for", "over": "over", "across": "over", "during": "over"}
_SHARES = {"a": 1, "an": 1, "half a": 0.5, "half an": 0.5, "a quarter of an": 0.25}
_SPAN = re.compile(
    rf"({'|'.join(_SHARES)}|[0-9]{{1,6}}(?:\.[0-9]{{1,3}})?)( and a half)?"
    r" (seconds?|secs?|s|minutes?|mins?|hours?|hrs?|h)\b( and a half)?"
)
SPAN = _SPAN.pattern
"""The pattern of a length of time in one unit, such as "half a minute"."""
_LENGTH = re.compile(
    rf"({'|'.join(_LINKS)}|in|after)(?: about| the next)?(?:(?: and)? {_SPAN.pattern})+(?= |$)"
)


class Phrase(NamedTuple):
    meaning: str
    value: Any = None
    words: tuple[str, ...] = ()


class Length(NamedTuple):
    link: str
    """Whether it is "for", "over" or "after" that long."""
    ms: float


class Vocabulary:
    def __init__(self, path: Path, colors: ColorNames) -> None:
        self._colors = colors
        # A description is read several times over, round each name that it may hold.
        self._remembered = functools.lru_cache(_REMEMBERED)(self._opening)
        self._known = {
            words: Phrase(meaning, value, words)
            for meaning, listed in read_yaml(path).items()
            for value, templates in (listed if isinstance(listed, dict) else {None: listed}).items()
            for words in written_out(templates, {})
        }

    def phrases(self, words: Sequence[str]) -> list[Phrase]:
        """Finds the longest phrase at each place of some `request_words`."""
        found: list[Phrase] = []
        start = 0
        while start < len(words):
            found.append(self._remembered(tuple(words[start : start + _LONGEST_LENGTH])))
            start += len(found[-1].words)
        return found

    def _opening(self, words: tuple[str, ...]) -> Phrase:
        if match := _LENGTH.match(" ".join(words)):
            ms = span_ms(match[0])
            return Phrase("length", Length(_LINKS.get(match[1], "after"), ms), (*match[0].split(),))
        if words[1:2] == ("percent",) and 1 <= (percent := number_of(words[0]) or 0) <= 100:
            return Phrase("level", round(percent), words[:2])
        known = (self._known.get(words[:length]) for length in range(_LONGEST_PHRASE, 0, -1))
        phrase = next(filter(None, known), Phrase(UNKNOWN, None, words[:1]))
        color = self._colors.longest_at(words, 0)
        if color and color[1] >= len(phrase.words):
            return Phrase("color", color[0], words[: color[1]])
        return phrase


def span_ms(text: str) -> float:
    """Adds up the lengths of time in a text."""
    return sum(
        (_SHARES.get(count) or float(count)) * _UNITS_MS[unit[0]]
        + bool(half or later_half) * _UNITS_MS[unit[0]] / 2
        for count, half, unit, later_half in _SPAN.findall(text)
    )


def words_of(phrases: Iterable[Phrase]) -> list[str]:
    return [word for phrase in phrases for word in phrase.words]


def values_of(phrases: Iterable[Phrase], meaning: str) -> list[Any]:
    return [phrase.value for phrase in phrases if phrase.meaning == meaning]


def without_reason(phrases: list[Phrase]) -> list[Phrase]:
    """Gives "June" for "I'm tired of winter, give me June", and leaves out a "because"."""
    start = max((i for i, phrase in enumerate(phrases) if phrase.value == "asking"), default=0)
    ends = (i for i, phrase in enumerate(phrases) if phrase.meaning == "because" and i > start)
    return phrases[start : next(ends, None)]


def holds_only(phrases: Iterable[Phrase], *meanings: str) -> bool:
    """Whether every phrase has one of the meanings, or is glue."""
    return all(phrase.meaning in GLUE or phrase.meaning in meanings for phrase in phrases)
