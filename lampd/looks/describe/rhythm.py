"""Takes out of a description how often it plays, and for how long each of its parts shows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.looks.describe.phrases import SPAN, span_ms

MAX_TIMES = 100
REPEAT = "repeat"
"""This word is left wherever the description says that it goes round again."""

_NUMBER = r"\d{1,9}(?:\.\d{1,3})?"
_SPANS = rf"{SPAN}(?:(?: and)? {SPAN}(?! of\b))*"
_PART = r"(?:1|colou?r|scene|part|picture|side|way|step)"
_MULTIPLES = {"once": 1, "twice": 2, "thrice": 3}
_UNITS_MS = (("hour", 3_600_000), ("minute", 60_000), ("second", 1000))


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


_MILLISECONDS = _words(r"(\d{1,6}) (?:ms|milliseconds?)")
_ONE_UNIT = _words(r"(?:every|each) (other |half |couple of )?(second|minute|hour)s?")
_QUARTER = _words(r"(?:a )?quarter (?:of )?(?:a )?second")
_ONE_IN_EACH = _words(r"1 (\w+ every)")
_HOW_MANY = {None: "1", "other ": "2", "couple of ": "2", "half ": "0.5"}
_EACH = _words(
    rf"(?:for |at |with )?(?:about )?{_SPANS} (?:(?:for |on |at |in )?each(?: {_PART})?|apiece"
    rf"|at a time|(?:per|a) {_PART})"
    rf"|each(?: {_PART})?(?: for| lasting| gets| lasts)(?: about)? {_SPANS}"
    rf"|(?:(?:chang|switch|swapp?)(?:e|es|ing)?(?: colou?rs?)? )?(?P<every>every|each) {_SPANS}"
)
_COUNT = _words(
    r"(?:(?:and |then )*(?:repeat|repeated|loop|do|play)(?: it| that| this| them)? )?"
    r"(?:for |just )?"
    rf"(?:(?P<number>-?{_NUMBER}) (?:times?|x|rounds|cycles|loops|repeats|reps|passes"
    r"|(?:(?:deep|slow|long) )*(?P<breaths>breaths?))|x (?P<after>\d{1,9})"
    r"|(?P<word>twice|thrice|(?<!at )once(?= through|$)))"
    r"(?: over| through| round| around| in a row| in all| only)?"
    r"(?! as\b| (?!after)[a-z]+er\b| a minute| per)"
)
_AGAIN = _words(
    r"(?:and |then )+(?:(?:start |go |round )?again|so on|start over|loop|back to the start)$"
    r"|(?:going )?round and round|back and forth"
    r"|and back(?= every)|and keep going|non ?stop|over and over again"
)
_LENGTH = _words(
    rf"(?P<link>(?:for|over|across|during|in|after)(?: about| the next)? )?(?P<spans>{_SPANS})"
    rf"|for (?P<last>{_NUMBER})(?= ,|$| then| and(?! a half)| {REPEAT}| on )"
    rf"|(?:(?<=, )|(?<=and )|(?<=then ))(?P<first>{_NUMBER})(?= of )"
)


class Rhythm(NamedTuple):
    words: list[str]
    """The rest of the description."""
    each_ms: float | None
    times: int | None


def rhythm_of(words: Sequence[str]) -> Rhythm:
    """Leaves two counts, or two lengths for each part, in the words, since neither is for all."""
    text = _MILLISECONDS.sub(lambda found: f"{int(found[1]) / 1000:g} seconds", " ".join(words))
    text = _ONE_UNIT.sub(lambda found: f"every {_HOW_MANY[found[1]]} {found[2]}", text)
    text = _QUARTER.sub("0.25 seconds", _ONE_IN_EACH.sub(r"\1", text))
    text, each_ms, times = _AGAIN.sub(REPEAT, text), None, None
    if len(found := list(_EACH.finditer(text))) == 1:
        each_ms, text = span_ms(found[0][0]), _EACH.sub(REPEAT if found[0]["every"] else ",", text)
    if len(found := list(_COUNT.finditer(text))) == 1:
        count = found[0]
        number = _MULTIPLES.get(count["word"]) or float(count["number"] or count["after"])
        if number not in range(1, MAX_TIMES + 1):
            raise BadInput(f"The lamp can do that from 1 to {MAX_TIMES} times.")
        times = int(number)
        text = _COUNT.sub(f"breathing {REPEAT}" if count["breaths"] else REPEAT, text)
    return Rhythm(text.split(), each_ms, times)


def with_lengths_in_full(words: Sequence[str]) -> list[str]:
    """Gives each length its "for" and its unit: "red ten seconds, then blue for five"."""
    text = " ".join(words)
    said = [found["spans"].split() for found in _LENGTH.finditer(text) if found["spans"]]
    if not said:
        return list(words)
    unit = _unit_in(said[0])

    def in_full(found: re.Match[str]) -> str:
        nonlocal unit
        if not found["spans"]:
            return f"for {found['last'] or found['first']} {unit}"
        unit = _unit_in(found["spans"].split())
        return f"{found['link'] or 'for '}{found['spans']}"

    return _LENGTH.sub(in_full, text).split()


def _unit_in(words: Sequence[str]) -> str:
    return next(word for word in reversed(words) if re.fullmatch(SPAN, f"1 {word}"))


def spoken(length_ms: float) -> str:
    """Words a length exactly, in the largest unit that fits: "90 seconds", "2 minutes"."""
    unit, unit_ms = next((one for one in _UNITS_MS if length_ms % one[1] == 0), _UNITS_MS[-1])
    return f"{length_ms / unit_ms:g} {unit}{'' if length_ms == unit_ms else 's'}"


def counted(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")
