"""Finds the phrase that some words are, despite small differences of wording or of hearing.

Only words that add nothing may differ. So a phrase inside a longer sentence, a negated one and one
with another number never match.
"""

from collections.abc import Iterator, Sequence

from lampd.lamp.phrases.phrase import Phrase, Phrases, contracted, key_of, words_of
from lampd.looks.sounds import Sounds

_BEFORE = {
    *("ok", "okay", "hey", "hi", "oh", "so", "well", "right", "alright", "and", "now", "lamp"),
    *("can", "could", "would", "you", "just", "lets", "its", "time", "for", "my", "our"),
    *("run", "do", "start", "activate"),
}
_AFTER = {"now", "then", "lamp", "thanks", "thank", "you", "again", "routine", "phrase", "mode"}
_MOST_AROUND = 5
# These sound much like their opposites, or like nothing at all, and yet decide what is meant.
_DECISIVE = {"no", "not", "dont", "never", "on", "off", "up", "down", "in", "out", "more", "less"}


def called(text: str, phrases: Phrases) -> Phrase | None:
    """Returns the phrase that the whole of the text is, but for fillers at its edges."""
    found = (phrases.get(key_of(core)) for core in cores_of(contracted(words_of(text))))
    return next(filter(None, found), None) if phrases else None


def sounding_like(text: str, phrases: Phrases, sounds: Sounds, per_sound: float) -> Phrase | None:
    names = {" ".join(words_of(phrase.name)): phrase for phrase in phrases.values()}
    for core in cores_of(words_of(text)) if names else ():
        name = sounds.closest(" ".join(core), names, per_sound)
        if name and _DECISIVE.intersection(core) == _DECISIVE.intersection(name.split()):
            return names[name]
    return None


def cores_of(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """Yields the words as they are, and then with fewer and fewer of the fillers around them."""
    before = next((i for i, word in enumerate(words) if word not in _BEFORE), len(words))
    after = next((i for i, word in enumerate(reversed(words)) if word not in _AFTER), len(words))
    cuts = [
        (start, end)
        for start in range(min(before, _MOST_AROUND) + 1)
        for end in range(min(after, _MOST_AROUND) + 1)
        if start + end < len(words)
    ]
    for start, end in sorted(cuts, key=sum):
        yield words[start : len(words) - end]
