"""Finds what a doubtful hearing most likely meant, and how likely it is that this was said.

Doubt between "dim the light" and "dim the lights" is no doubt, but that between "on" and "off" is.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable

from lampd.speech.hearing import Hearing
from lampd.understand.meaning import Meaning
from lampd.understand.operations import WHOLE_LINE
from lampd.understand.understander import gist_of
from lampd.words import BEFORE_A_NOUN, plain_words

# Each text costs a pass of the parser, so those that could not change the outcome are left out.
_ENOUGH = 0.9
_LEAST_SHARE = 0.02
# A description of more words than this is much the same with one of them misheard.
_LONGEST_NAME = 3


def heard_meaning(hearing: Hearing, understand: Callable[[str], Meaning]) -> tuple[str, Meaning]:
    """Returns the words to go by, and their meaning."""
    firsts: dict[Hashable, tuple[str, Meaning]] = {}
    chances = defaultdict[Hashable, float](float)
    for text, chance in hearing.transcripts:
        if chances and (
            chance < _LEAST_SHARE * hearing.confidence or max(chances.values()) >= _ENOUGH
        ):
            break
        meaning = understand(text)
        firsts.setdefault(asked := _what_is_asked(text, meaning), (text, meaning))
        chances[asked] += chance
    likeliest = max(chances, key=chances.__getitem__)
    text, meaning = firsts[likeliest]
    return text, meaning.model_copy(update={"heard": round(min(1, chances[likeliest]), 4)})


def _what_is_asked(text: str, meaning: Meaning) -> Hashable:
    """Words that ask for nothing may yet be one of the owner's names, so they count as they are."""
    if all(frame.operation in WHOLE_LINE for frame in meaning.frames):
        return tuple(plain_words(text))
    names = (name for frame in meaning.frames for name in (frame.look, frame.name, *frame.rooms))
    return gist_of(meaning.frames), tuple(_as_a_name(name or "") for name in names)


def _as_a_name(name: str) -> str:
    words = [word for word in plain_words(name) if word not in BEFORE_A_NOUN]
    return re.sub(r"s\b| ", "", " ".join(words)) if len(words) <= _LONGEST_NAME else ""
