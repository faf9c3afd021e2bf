"""Turns a request's words into phrases with meanings, and keeps count of which have been used."""

import functools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from lampd.understand.rules.color_names import BASIC, ColorNames
from lampd.understand.rules.literals import literal_in
from lampd.understand.rules.phrasebook import NUMBER, UNKNOWN, Phrase, Phrasebook
from lampd.words import BREAK, number_of, request_words

_FILES = ("common.yaml", "commands.yaml", "edits.yaml", "looks.yaml")
_REMEMBERED = 256
_BEFORE_ONE = ("color", "either", "is_now", "become")

GLUE = frozenset(
    {"polite", "verb", "want", "the", "a", "it", "is", "to", "at", "by", "in", "break", "back"}
    | {
        "correction",
        "instead",
        "same",
        "lamp",
        "anywhere",
        "room",
        "own_name",
        "color_noun",
        "on_lamp",
    }
)
"""Meanings that hold a request together, and ask for nothing."""


class Vocabulary:
    def __init__(self, folder: Path, lamp_name: str | None = None) -> None:
        self.colors = ColorNames(folder / "colors.yaml")
        self._book = Phrasebook.from_files(*(folder / name for name in _FILES))
        # Every source looks at the same words, and at parts of them.
        self._remembered = functools.lru_cache(_REMEMBERED)(self._phrases)
        named = self._book.find(request_words(lamp_name or ""))
        self._own_name = "".join(
            word
            for phrase in named
            if phrase.meaning not in ("the", "lamp")
            for word in phrase.words
        )

    def phrases(self, words: Sequence[str]) -> list[Phrase]:
        return list(self._remembered(tuple(words)))

    def _phrases(self, words: tuple[str, ...]) -> list[Phrase]:
        found: list[Phrase] = []
        start = 0
        while start < len(words):
            phrase = self._phrase_at(words, start, found)
            start += len(phrase.words)
            if found and (joined := _with_unit(found[-1], phrase)):
                found[-1] = joined
            else:
                found.append(Phrase(*phrase))  # a `PhraseBag` tells two alike apart by identity
        return found

    def _phrase_at(self, words: tuple[str, ...], start: int, before: list[Phrase]) -> Phrase:
        if (text := literal_in(words[start])) is not None:
            return Phrase("literal", text, (words[start],))
        for end in range(start + 1, min(len(words), start + 5) + 1) if self._own_name else ():
            if "".join(words[start:end]) in (self._own_name, self._own_name + "s"):
                return Phrase("own_name", None, tuple(words[start:end]))
        phrase = self._book.longest_at(words, start)
        if phrase.meaning == "on_lamp" and before and before[-1].meaning in ("verb", "back"):
            return Phrase("on", None, phrase.words[:1])  # "put on the lamp"
        following = [word for word in words[start + 1 :] if word not in (BREAK, "please")]
        last = before[-1].meaning if before else None
        if phrase.words == ("of",) and last in ("lamp", "it") and not following:
            return Phrase("off", None, phrase.words)
        if phrase.words == ("1",) and last in _BEFORE_ONE and following[:1] != ["percent"]:
            return Phrase("it", None, phrase.words)  # "a blue one"
        if (
            phrase.meaning == "device"
            and following
            and self._book.longest_at(following, 0).meaning == "lamp"
        ):
            return phrase._replace(meaning="room")
        if phrase.meaning in ("cooked", "errand"):  # to most rules, a word like any other
            phrase = phrase._replace(meaning=UNKNOWN, value=phrase.meaning)
        if phrase.words == ("too",) and any(map(number_of, words[start + 1 : start + 2])):
            return Phrase("to", None, phrase.words)  # Whisper's spelling
        if words[start] == "light" and _names_the_lamp(before):
            return phrase
        color = self.colors.longest_at(words, start)
        if color and color[1] == 2 and words[max(0, start - 2) : start] == ("make", "the"):
            is_two = all(
                word in BASIC for word in words[start : start + 2]
            )  # "make the blue green"
            color = self.colors.longest_at(words[: start + 1], start) if is_two else color
        if color and (color[1] >= len(phrase.words) or phrase.meaning == UNKNOWN):
            return Phrase("color", color[0], tuple(words[start : start + color[1]]))
        return phrase


def words_of(phrases: Iterable[Phrase]) -> list[str]:
    return [word for phrase in phrases for word in phrase.words]


def _names_the_lamp(before: Sequence[Phrase]) -> bool:
    """ "The light blue" is blue, and "light blue" is not."""
    lamps = [phrase for phrase in before if phrase.meaning == "lamp"]
    if lamps:  # but "the pendant light" is one name
        return lamps == [before[-1]] and not lamps[0].words[-1].startswith(("light", "lamp"))
    if len(before) > 1 and before[-2].meaning == "in":  # "in the kitchen light blue"
        return False
    return bool(before) and (
        before[-1].meaning in ("the", "room", "anywhere", "own_name")
        or before[-1].words in (("this",), ("turn",), ("make",), ("set",), ("change",))
    )


def _with_unit(first: Phrase, unit: Phrase) -> Phrase | None:
    words = first.words + unit.words
    if unit.meaning == NUMBER and first.meaning in ("percent", "kelvin"):  # "kelvin 3000"
        return Phrase("percentage" if first.meaning == "percent" else "kelvins", unit.value, words)
    if unit.meaning == "percent" and first.meaning in (NUMBER, "level"):
        return Phrase("percentage", float(first.value), words)
    if first.meaning == NUMBER and unit.meaning == "tenths":
        return Phrase("percentage", first.value * 10, words)
    if first.meaning == NUMBER and unit.meaning == "kelvin":
        # "2.7K" is thousands.
        return Phrase("kelvins", first.value * (1000 if first.value <= 12 else 1), words)
    return None


class PhraseBag:
    """The phrases of a clause. A rule takes what it uses, and must leave only glue."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.refill(phrases)

    def refill(self, phrases: Iterable[Phrase]) -> None:
        self.all = list(phrases)
        self.left = list(self.all)
        self._meanings = {phrase.meaning for phrase in self.all}

    def has(self, *meanings: str) -> bool:
        return not self._meanings.isdisjoint(meanings)

    def take(self, *meanings: str) -> list[Phrase]:
        taken = [phrase for phrase in self.left if phrase.meaning in meanings]
        if taken:
            self.left = [phrase for phrase in self.left if phrase.meaning not in meanings]
        return taken

    def values(self, *meanings: str) -> list[Any]:
        return [phrase.value for phrase in self.take(*meanings)]

    def drop(self, *wordings: str) -> bool:
        """Take phrases by their words, where a word means something else in this rule."""
        kept = [phrase for phrase in self.left if " ".join(phrase.words) not in wordings]
        dropped, self.left = len(kept) < len(self.left), kept
        return dropped

    def after(self, phrase: Phrase, skipping: Iterable[str] = ()) -> str | None:
        """The meaning of the phrase after this one."""
        return PhraseBag(reversed(self.all)).before(phrase, skipping)

    def before(self, phrase: Phrase, skipping: Iterable[str] = ()) -> str | None:
        """The meaning of the phrase before this one."""
        place = next(index for index, other in enumerate(self.all) if other is phrase)
        earlier = (other.meaning for other in reversed(self.all[:place]))
        return next((meaning for meaning in earlier if meaning not in skipping), None)

    @property
    def is_spent(self) -> bool:
        return all(phrase.meaning in GLUE for phrase in self.left)
