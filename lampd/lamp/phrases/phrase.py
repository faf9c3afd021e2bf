"""Defines a phrase, the key that it is filed under, and a change to the phrases."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from pydantic import Field

from lampd.understand.meaning import Meaning, MeaningFrame
from lampd.understand.time_values import Value
from lampd.words import bare_words, request_words

MAX_TAUGHT = 100
MAX_LEARNT = 200
MAX_TAUGHT_WORDS = 8
MAX_LEARNT_WORDS = 20
MAX_NAME_CHARS = 200
MAX_TEXT_CHARS = 1000

_UNHEEDED = {"a", "an", "the", "please", "um", "umm", "uh", "er", "erm", "hmm"}
_PRONOUNS = {"i", "you", "we", "they", "he", "she", "it"}
_SHORT = {"is": "s", "am": "m", "are": "re", "have": "ve", "will": "ll", "would": "d"}
_JOINED = {("let", "us"): "lets", ("do", "not"): "dont"}
_PLURAL = re.compile(r"(?<=\w{2}[^\Ws])s$")


class Phrase(Value):
    """Words, and what they stand for. This is a stored format: add a field only with a default."""

    name: str = Field(min_length=1, max_length=MAX_NAME_CHARS)
    text: str = Field(max_length=MAX_TEXT_CHARS)
    """The request as it was worded, for the owner and the lamp model to read."""
    meaning: Meaning
    learnt: bool = False

    @property
    def key(self) -> str:
        return phrase_key(self.name)

    @property
    def frames(self) -> tuple[MeaningFrame, ...]:
        return self.meaning.frames

    def meaning_instead(self, frames: Sequence[MeaningFrame], text: str) -> Self:
        return self.model_copy(update={"meaning": Meaning(frames=tuple(frames)), "text": text})

    def text_with(self, new: str, instead_of: str) -> str:
        """Returns its text after something that it names has been given another name."""
        named = rf"(?i)(?<!\w){re.escape(instead_of)}(?!\w)"
        return re.sub(named, lambda _: new, self.text)[:MAX_TEXT_CHARS]

    def to_dict(self) -> dict[str, Any]:
        meaning = {"frames": self.meaning.to_dict()["frames"]}
        return {"name": self.name, "text": self.text, "learnt": self.learnt, "meaning": meaning}


Phrases = Mapping[str, Phrase]
"""The phrases by their keys, with the one that was last taught or learnt at the end."""


class PhraseChange(NamedTuple):
    key: str
    before: Phrase | None
    after: Phrase | None


def words_of(text: str) -> list[str]:
    return [word for word in bare_words(request_words(text)) if word not in _UNHEEDED]


def contracted(words: Iterable[str]) -> list[str]:
    """Gives "I am home" the spelling of "I'm home", since a transcript may have either."""
    short: list[str] = []
    for word in words:
        before = short[-1] if short else ""
        if (word == "is" and before.isalpha()) or (word in _SHORT and before in _PRONOUNS):
            short[-1] += _SHORT[word]
        elif (before, word) in _JOINED:
            short[-1] = _JOINED[before, word]
        else:
            short.append(word)
    return short


def key_of(words: Iterable[str]) -> str:
    """Drops spaces and plurals, since a transcript may have "good nights" or "goodnight"."""
    return "".join(f" {word} " if word[-1].isdigit() else _PLURAL.sub("", word) for word in words)


def phrase_key(name: str) -> str:
    return key_of(contracted(words_of(name)))


def changed(phrases: Phrases, changes: Mapping[str, Phrase | None]) -> Phrases:
    """Returns the phrases with these put at the end. None forgets the phrase of that key."""
    if not changes:
        return phrases
    kept = {key: phrase for key, phrase in phrases.items() if key not in changes}
    return kept | {key: phrase for key, phrase in changes.items() if phrase}


def changes_between(before: Phrases, after: Phrases) -> tuple[PhraseChange, ...]:
    keys = () if before is after else {**before, **after}
    pairs = (PhraseChange(key, before.get(key), after.get(key)) for key in keys)
    return tuple(pair for pair in pairs if pair.before is not pair.after)


def told(phrases: Phrases, changes: Mapping[str, Phrase | None]) -> str:
    """Ends the reply to an undo or a redo that changes a phrase."""
    if len(changes) != 1:
        return ""
    ((key, phrase),) = changes.items()
    if phrase:
        return f': "{phrase.name}" means "{phrase.text}"'
    return f': "{phrases[key].name}" is forgotten' if key in phrases else ""


def if_taught(phrase: Phrase | None) -> Phrase | None:
    return None if phrase is None or phrase.learnt else phrase


def only_taught(phrases: Phrases) -> Phrases:
    return {key: phrase for key, phrase in phrases.items() if not phrase.learnt}
