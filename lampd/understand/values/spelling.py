"""Mends what a recogniser makes of numbers and times. It is only for words marked as such."""

import re
import tomllib
from difflib import SequenceMatcher

from lampd.files import MODELS

WORDING = tomllib.loads((MODELS / "wording" / "values.toml").read_text("utf-8"))
_ALIKE: dict[str, str] = WORDING["sound_alikes"]
_KNOWN: list[str] = WORDING["spellings"]
_ANY = f"(?:{'|'.join(_ALIKE)})"
_UNIT = r"(?:more )?(?:minutes|hours|seconds|per ?cent|times|[ap]\.?m|o'clock)\b| ?%"
_AS_A_NUMBER = re.compile(
    rf"\b{_ANY}(?= (?:{_UNIT}))|^{_ANY}$|(?<=\bat )(?!to\b){_ANY}\b(?! tea)|\b(?:ate|sicks|won)\b"
)
_LONG_WORD = re.compile(r"\b(?!eight\b|over)[a-z]{5,20}?(?<!th)(?=s?\b)")


def in_numbers(words: str) -> str:
    return _AS_A_NUMBER.sub(lambda found: _ALIKE[found[0]], words.lower())


def respelt(words: str) -> str:
    words = in_numbers(words)
    for slip, meant in WORDING["replacements"].items():
        words = re.sub(rf"\b{slip}\b", meant, words)
    return _LONG_WORD.sub(lambda found: _nearest(found[0]), words)


def _nearest(word: str) -> str:
    """A word stays as it is if two are about as near: "firty"."""
    ranked = sorted((SequenceMatcher(None, word, known).ratio(), known) for known in _KNOWN)
    (second, _), (best, known) = ranked[-2:]
    return known if best >= max(0.8, second + 0.1) else word
