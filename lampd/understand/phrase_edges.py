"""Finds where the name and the text of a taught phrase lie, since the parser may be a word off."""

import re
from typing import NamedTuple

_WORD = re.compile(r"\S+")
_PUNCTUATION = ",.;:!?…-–—\"“”'‘’"
_STOPS = (*",.;:!?…", '"', "”")

_BEFORE_A_NAME = {"say", "says", "said", "saying", "called", "named"}
_AFTER_A_NAME = {"routine", "phrase", "means", "mean", "should", "also"}
_BEFORE_A_TEXT = {*_AFTER_A_NAME, "to", "that", "which", "then", "and", "so"}
_AFTER_A_TEXT = {"when", "whenever", "if", "to"}
_FRAMING = {
    *_BEFORE_A_NAME,
    *_BEFORE_A_TEXT,
    *_AFTER_A_TEXT,
    *("i", "we", "you", "it", "the", "my", "our", "in", "into", "every", "each", "any", "from"),
    *("please", "just", "can", "could", "would", "will", "do", "does", "is", "be", "add", "as"),
    *("um", "uh", "er", "for", "with", "instead", "too", "ok", "okay", "thanks"),
    *("a", "an", "one", "besides", "now", "though", "again", "but", "command", "added", "always"),
}
_VERBS = {
    *("go", "turn", "switch", "make", "set", "show", "put", "dim", "fade", "start", "play", "do"),
    *("remind", "wake", "flash", "blink", "write", "draw", "give", "cancel", "stop", "run"),
}
_OF_A_VERB = ("ly", "n't", "n’t", "dont", "never")


class _Word(NamedTuple):
    bare: str
    start: int
    end: int
    is_last: bool
    """Punctuation follows it."""


def mended(said: str, name: str | None, text: str | None) -> tuple[str | None, str | None]:
    """Returns the name and the text, with their edges where the rest of the sentence puts them."""
    words = [
        _Word(w[0].strip(_PUNCTUATION).lower(), w.start(), w.end(), w[0].endswith(_STOPS))
        for w in _WORD.finditer(said)
    ]
    of_text = _places(words, said, text, [])
    of_name = _places(words, said, name, of_text)
    if bool(name) != bool(of_name) or bool(text) != bool(of_text):
        return name, text
    if of_name and of_text and of_name[-1] + 1 == of_text[0]:
        _move_boundary(words, of_name, of_text)
    _trim(words, of_name, _BEFORE_A_NAME, _AFTER_A_NAME)
    _trim(words, of_text, _BEFORE_A_TEXT, _AFTER_A_TEXT)
    if of_name:
        _grow_name(words, of_name, of_text)
    if of_text:
        _grow_text(words, of_text, of_name)

    def written(places: list[int]) -> str | None:
        found = said[words[places[0]].start : words[places[-1]].end] if places else ""
        is_quoting = sum(map(found.count, '"“”')) == 2 and found[0] not in '"“'
        return (found.rstrip(",.;:!?…") if is_quoting else found.strip(",.;:!?…\"“”'‘’ ")) or None

    return written(of_name), written(of_text)


def _places(words: list[_Word], said: str, part: str | None, taken: list[int]) -> list[int]:
    """Returns the places of the words of a part, where it first stands apart from the other."""
    for found in re.finditer(rf"(?<!\w){re.escape(part)}(?!\w)", said) if part else ():
        places = [i for i, w in enumerate(words) if w.start < found.end() and found.start() < w.end]
        if not any(place in taken for place in places):
            return places
    return []


def _move_boundary(words: list[_Word], name: list[int], text: list[int]) -> None:
    """Where the two touch, a comma or the text's verb shows where they should."""
    last, first = words[name[-1]], words[text[0]]
    if last.is_last:
        return
    if len(name) > 1 and words[name[-2]].is_last:
        text.insert(0, name.pop())
    elif first.bare in _VERBS:
        return
    elif len(name) > 1 and last.bare in _VERBS:
        text.insert(0, name.pop())
    elif len(text) > 1 and first.bare not in _FRAMING:
        is_before_verb = words[text[1]].bare in _VERBS
        if is_before_verb and (first.is_last or not first.bare.endswith(_OF_A_VERB)):
            name.append(text.pop(0))


def _trim(words: list[_Word], places: list[int], before: set[str], after: set[str]) -> None:
    if len(places) > 1 and words[places[0]].bare in before:
        is_doubled = places[0] > 0 and words[places[0] - 1].bare in _BEFORE_A_NAME
        if not (is_doubled and before is _BEFORE_A_NAME):  # as in "when I say say cheese"
            del places[0]
    if len(places) > 1 and words[places[-1]].bare in after:
        del places[-1]


def _is_free(words: list[_Word], place: int, other: list[int]) -> bool:
    return 0 <= place < len(words) and place not in other and words[place].bare not in _FRAMING


def _grow_name(words: list[_Word], name: list[int], text: list[int]) -> None:
    before, after = name[0] - 1, name[-1] + 1
    is_after_say = before > 0 and words[before - 1].bare in _BEFORE_A_NAME
    if is_after_say and _is_free(words, before, text) and not words[before].is_last:
        name.insert(0, before)
    if _is_free(words, after, text) and not words[name[-1]].is_last:
        following = words[after + 1].bare if after + 1 < len(words) else None
        ends_there = words[after].is_last or following in (None, *_VERBS, *_AFTER_A_NAME)
        if ends_there and not words[after].bare.endswith(_OF_A_VERB):
            name.append(after)


def _grow_text(words: list[_Word], text: list[int], name: list[int]) -> None:
    before, after = text[0] - 1, text[-1] + 1
    if _is_free(words, before, name) and not words[before].is_last:
        # Ahead of the name, the verb is the sentence's own: "put a timer in the homework routine".
        is_verb = words[before].bare in _VERBS and bool(name) and name[0] < before
        if is_verb or words[before].bare.endswith(_OF_A_VERB):
            text.insert(0, before)
    is_at_end = after + 1 == len(words)
    is_free = _is_free(words, after, name) and not words[text[-1]].is_last
    if is_free and (is_at_end or words[after].is_last or words[after + 1].bare in _AFTER_A_TEXT):
        text.append(after)
