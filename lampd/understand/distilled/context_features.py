"""Finds features that a bag of terms misses: a text's shape, and its echoes of earlier ones."""

import bisect
import math
import re
from collections.abc import Container, Sequence

_WORD = re.compile(r"\w+(?:'\w+)?")
_ENDING = re.compile(r"(?:er|ing|ly|ed|s|y|n't)?$")
_LENGTHS = (1, 2, 3, 4, 6, 9, 14)
_LONGEST_SHAPE = 4
_MOST_WORDS = 40
_STEM_CHARS = 5
_MARK_VALUE = 0.2


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())[:_MOST_WORDS]


def context_features(text: str, after: Sequence[str], common: Container[str]) -> dict[str, float]:
    """Returns the features of a text that follows the requests in `after`, with their values.

    In a shape, a word outside `common` is reduced to its ending. So "make the flames taller" has
    the same shape as "make the petals softer".
    """
    words = words_in(text)
    if not (words and after):
        return {}
    shape = ["^", *(word if word in common else _kind(word) for word in words), "$"]
    shapes = [
        " ".join(shape[start : start + size])
        for size in range(1, _LONGEST_SHAPE + 1)
        for start in range(len(shape) - size + 1)
    ]
    marks = [
        f"first:{words[0]}",
        f"opens:{' '.join(words[:2])}",
        f"last:{words[-1]}",
        f"length:{bisect.bisect_left(_LENGTHS, len(words))}",
    ]
    said = {_stem(word) for earlier in after for word in words_in(earlier) if word not in common}
    for place, word in enumerate(words):
        if word not in common and _stem(word) in said:
            marks += ["echo", f"echo after:{shape[place]}"]
    return (
        _as_one_block(shapes)
        | _as_one_block([f"word:{word}" for word in words])
        | dict.fromkeys(marks, _MARK_VALUE)
    )


def _kind(word: str) -> str:
    ending = _ENDING.search(word[-3:])
    return "#" if word.isdigit() else f"_{ending[0] if ending else ''}"


def _stem(word: str) -> str:
    return word[:_STEM_CHARS].rstrip("s")


def _as_one_block(features: Sequence[str]) -> dict[str, float]:
    return dict.fromkeys(features, 1 / math.sqrt(len(set(features))))
