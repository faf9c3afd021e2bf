"""Brings typed and transcribed text to one spelling before any rule looks at it."""

import itertools
import re
import unicodedata
from collections.abc import Sequence

from text_to_num import alpha2digit

BREAK = ","
"""In `request_words`, this stands for any punctuation that may end a clause."""

ARTICLES = ("a", "an", "the")
BEFORE_A_NOUN = (*ARTICLES, "some")

_APOSTROPHES = str.maketrans("’‘`´⁄", "''''/")
# A minus or a decimal point stays with its number, so that "-5%" and "2.5%" are not read as 5%.
_WORD = re.compile(r"(?<![^\s(])-\d+|\d+[.,]\d+|#?[^\W_]+(?:'[^\W_]+)?|%")
_REQUEST_WORD = re.compile(
    r"#[0-9a-f]+\b|\d+(?:st|nd|rd|th)\b|(?:(?<![^\s(])-|(?<!\S)\.)?\d+(?:[.,:/]\d+)*"
    r"|[ap]\.m\b\.?|[^\W\d_]+(?:'[^\W\d_]+)?|[%&,;]|[.!?:](?= |$)| [-–—] "
)
# Six such digits are a colour after "hex", or where letters and digits are mixed.
_BARE_HEX = re.compile(
    r"(?:\b(?:hex(?: code)?|hash) |(?<![#\w])(?=[a-f]*\d)(?=\d*[a-f]))([0-9a-f]{6})\b"
)
# "The lamp's too bright" has a verb that "the lamp's colour" has not.
_NOUN_IS = re.compile(
    r"\b((?:the|this|that|my) \w+)'s"
    r"(?= (?:a (?:bit|little|touch|tad)|too|so|not|way|far|really|very|quite|still|getting)\b)"
)
_IS_NOT = re.compile(r"\b(is|are)n'?t\b")
_RGB = re.compile(r"\brgb[ (]+([0-9]{1,3})[ ,]+([0-9]{1,3})[ ,]+([0-9]{1,3})\b")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+")
_NUMBER = re.compile(r"-?(?:[0-9]{1,9}(?:[.,][0-9]{1,9})?|\.[0-9]{1,9})")
_SIGNS = {"%": "percent", "&": "and"}
# Ordinals would be joined to the number before them: "thirty second timer" is no 32nd timer.
_NO_CARDINAL = re.compile(r"(?:first|second|third|\w+th)s?|oh?|nought|,")


def _folded(text: str) -> str:
    spaced = re.sub(r"(?<=\d)(?=[¼½¾])", " ", text)
    return (
        unicodedata.normalize("NFKC", spaced.replace("´", "'")).translate(_APOSTROPHES).casefold()
    )


def plain_words(text: str) -> list[str]:
    """Splits text into lower-case words with no punctuation.

    Apostrophes are dropped too, since people type "its" for "it's".
    """
    return [word.replace("'", "") for word in _WORD.findall(_folded(text))]


def request_words(text: str) -> list[str]:
    """Splits text like `plain_words`, but also marks the ends of clauses with `BREAK`.

    Numbers become digits, and are split from their units. For example,
    "Fifty%, at 7:30p.m. for 1½h" gives 50 percent , at 7:30 pm for 1 1/2 h.
    """
    folded = _BARE_HEX.sub(r"#\1", _RGB.sub(_as_hex, _folded(text)))
    folded = _IS_NOT.sub(r"\1 not", _NOUN_IS.sub(r"\1 is", folded))
    written = [_spelling(word) for word in _REQUEST_WORD.findall(folded)]
    words: list[str] = []
    for as_it_is, run in itertools.groupby(
        written, lambda word: bool(_NO_CARDINAL.fullmatch(word))
    ):
        stretch = " ".join(run)
        words += (stretch if as_it_is else alpha2digit(stretch, "en", 0)).split()
    return " ".join(words).strip(BREAK + " ").split()


def _as_hex(levels: re.Match[str]) -> str:
    return "#" + bytes(min(255, int(level)) for level in levels.groups()).hex()


def _spelling(word: str) -> str:
    if word.strip() in ",;.!?:-–—":
        return BREAK
    if _THOUSANDS.fullmatch(word):
        return word.replace(",", "")
    return word.replace(".", "") if word[1:3] == ".m" else _SIGNS.get(word, word).replace("'", "")


def number_of(word: str) -> float | None:
    """Returns the value of one of `request_words`, or None if it is not a plain number."""
    return float(word.replace(",", ".")) if _NUMBER.fullmatch(word) else None


def bare_words(words: Sequence[str]) -> list[str]:
    """Drops the breaks from `request_words`, so that punctuation cannot sway a model."""
    return [word for word in words if word != BREAK]


def spoken_form(text: str) -> str:
    """Returns the words alone, so that neither case nor punctuation can sway a trained model."""
    return " ".join(_WORD.findall(_folded(text)))
