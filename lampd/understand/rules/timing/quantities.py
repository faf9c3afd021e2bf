"""Finds the durations, times of day and days among a request's words.

Each word or phrase is written as one letter, so that the shapes of a time are regular expressions.
"""

import itertools
import math
import re
from collections.abc import Sequence
from pathlib import Path

from lampd.lamp.timing.clock_times import SpokenTime, clock_of
from lampd.lamp.timing.times import HOUR_MS, MINUTE_MS, WEEKDAYS
from lampd.understand.rules.phrasebook import NUMBER, Phrase, Phrasebook
from lampd.words import BREAK

DURATION = "duration"
"""Its value is in ms, and is NaN for "a few minutes"."""
CLOCK = "clock"
DAYS = "days"

_LETTERS = {
    **{NUMBER: "n", "count": "k", "vague": "v", "fraction": "f", "unit": "u", "minus": "-"},
    **{"a": "a", "and": "&", "of": "o", "more": "m", "less": "m", "next": "x", "whole": "w"},
    **{"timer": "t", "measure": "%", "oh": "z", "past": "p", "to": "b", "through": "r"},
    **{"oclock": "O", "noon": "N", "meridiem": "M", "day": "d", "except": "e", "on": "_"},
}
_COLONS = re.compile(r"[0-9]{1,4}(?::[0-9]{1,4}){1,2}")
_DOTTED = re.compile(r"[0-9]{1,2}\.[0-9]{2}")

_AND_A_HALF = r"&a?f(?!o?a?u|[pb]?n)"
_TERM = re.compile(
    rf"(?:(?:[nk](?:&?a?f)?|fo?a?|v)m?w?|a[mw]?|x)u(?:{_AND_A_HALF})?|u{_AND_A_HALF}|u(?=t)"
)
_BEFORE_TERMS = re.compile(r"-?(?:x(?!u))?(?:a(?=[nkfv]))?")
_BETWEEN_TERMS = re.compile(r",?&?")
_LAST_NUMBER = re.compile(r"&?n(?![unfzMO%pb])")
_RELATIVE = re.compile(r"(?:a?f[pbo]?|nu?[pb])[nN](?![u%]|&?a?f)O?M?")
_CLOCK = re.compile(r"(?:c|nzn|nn(?![u%]|&?a?f)|zn|N)O?(?:,?M)?|nO?,?M|nO")
_DAYS = re.compile(r"(?:_|e)?d(?:(?:[br]|,?&?_?|,?e)d)*")

_Found = tuple[int, str, object]


class Quantities:
    def __init__(self, folder: Path) -> None:
        self._book = Phrasebook.from_files(folder / "time_quantities.yaml")

    def find(self, words: Sequence[str], others: Phrasebook) -> list[Phrase]:
        """The quantities, and between them the phrases of `others`."""
        parts = self._book.find(words)
        letters = "".join(map(_letter, parts))
        found: list[Phrase] = []
        between: list[str] = []
        start = 0
        while start < len(parts):
            quantity = letters[start] not in ".," and _quantity(parts, letters, start)
            if not quantity:
                between += parts[start].words
                start += 1
                continue
            end, meaning, value = quantity
            said = tuple(word for part in parts[start:end] for word in part.words)
            found += [*others.find(between), Phrase(meaning, value, said)]
            between, start = [], end
        return found + others.find(between)


def _letter(part: Phrase) -> str:
    if letter := _LETTERS.get(part.meaning):
        return letter
    return "," if part.words == (BREAK,) else "c" if _COLONS.fullmatch(part.words[0]) else "."


def _quantity(parts: list[Phrase], letters: str, start: int) -> _Found | None:
    for read in (_relative_clock, _military_clock, _duration, _clock, _days):
        if found := read(parts, letters, start):
            return found
    return None


def _duration(parts: list[Phrase], letters: str, start: int) -> _Found | None:
    if letters[start] == "c":
        return _colon_duration(parts, letters, start)
    end = at = _end_of(_BEFORE_TERMS, letters, start)
    total_ms, unit_ms = 0.0, math.inf
    while term := _TERM.match(letters, at):
        unit_at = letters.index("u", at)
        if (next_unit_ms := float(parts[unit_at].value)) >= unit_ms:
            break
        if term[0] == "u" and parts[at].words != ("hour",):
            break
        unit_ms, end = next_unit_ms, term.end()
        amounts = [_amounts(parts[at:unit_at]) or [1], _amounts(parts[unit_at:end])]
        total_ms += unit_ms * sum(itertools.chain(*amounts))
        at = _end_of(_BETWEEN_TERMS, letters, end)
    if unit_ms == math.inf:
        return None
    last = _LAST_NUMBER.match(letters, end)  # "1 hour 5"
    if last and unit_ms in (HOUR_MS, MINUTE_MS) and 1 < parts[last.end() - 1].value < 60:
        end = last.end()
        total_ms += parts[end - 1].value * unit_ms / 60
    if math.isfinite(total_ms):
        total_ms = float(round(total_ms))
    return end, DURATION, -total_ms if letters[start] == "-" else total_ms


def _amounts(parts: list[Phrase]) -> list[float]:
    return [
        math.nan if part.meaning == "vague" else float(part.value)
        for part in parts
        if part.meaning in (NUMBER, "count", "fraction", "vague")
    ]


def _colon_duration(parts: list[Phrase], letters: str, start: int) -> _Found | None:
    """1:30:00, or 1:30 with a unit."""
    fields = [int(field) for field in parts[start].words[0].split(":")]
    has_unit = letters.startswith("cu", start)
    if not has_unit and (len(fields) < 3 or letters.startswith("cM", start)):
        return None
    unit_ms = HOUR_MS if len(fields) == 3 else max(MINUTE_MS, float(parts[start + 1].value))
    total_ms = sum(field * unit_ms / 60**place for place, field in enumerate(fields))
    return start + 1 + has_unit, DURATION, total_ms if max(fields[1:]) < 60 else math.nan


def _relative_clock(parts: list[Phrase], letters: str, start: int) -> _Found | None:
    """Ten past six, quarter to eight, half seven."""
    if not (found := _RELATIVE.match(letters, start)):
        return None
    shape, said = found[0].lstrip("a"), parts[start + (found[0][0] == "a") : found.end()]
    minutes = float(said[0].value) * (60 if shape[0] == "f" else 1)
    is_early = "b" in shape or "o" in shape
    if "u" in shape and float(said[1].value) != MINUTE_MS:
        return None
    if shape[1] in "nN" and minutes != 30:
        return None
    # "From 5 to 6" and "change 7 to 8" name two hours.
    after_from = start > 0 and parts[start - 1].words == ("from",)
    if shape.startswith("nb") and (after_from or minutes not in (5, 10, 20, 25)):
        return None
    hour_at = max(shape.rfind("n"), shape.rfind("N"))
    clock = _hour(said[hour_at], said[-1])
    if clock.minute or not 0 <= clock.hour <= 12 or not 0 < minutes < 60:
        return None
    whole = round(minutes)
    clock = clock._replace(early_minutes=whole) if is_early else clock._replace(minute=whole)
    return found.end(), CLOCK, clock._replace(is_marked=clock.is_marked or shape[:2] != "nb")


def _military_clock(parts: list[Phrase], letters: str, start: int) -> _Found | None:
    """0630 hours, and 7.30 where no unit follows."""
    word = parts[start].words[0]
    if letters.startswith("nu", start):
        is_military = word[0] == "0" or (start > 0 and parts[start - 1].words == ("at",))
        if len(word) == 4 and word.isdigit() and is_military:
            return start + 2, CLOCK, clock_of(word)._replace(half="24", is_marked=True)
    elif _DOTTED.fullmatch(word) and not re.match("n(?:%|O|,?M)", letters[start:]):
        return start + 1, CLOCK, clock_of(word)
    return None


def _clock(parts: list[Phrase], letters: str, start: int) -> _Found | None:
    if not (found := _CLOCK.match(letters, start)):
        return None
    shape, said = found[0], parts[start : found.end()]
    clock = _hour(said[shape[0] == "z"], said[-1])
    if shape.startswith(("nn", "nz")):
        minutes = said[shape.rindex("n")].words[0]
        if not minutes.isdigit() or len(minutes) != (1 if "z" in shape else 2) or clock.minute:
            return None
        clock = clock._replace(minute=int(minutes))
    elif shape[0] == "z" and len(said[1].words[0]) < 3:  # "oh 700", but not "oh, 7"
        return None
    return found.end(), CLOCK, clock._replace(is_marked=clock.is_marked or "O" in shape)


def _hour(hour: Phrase, last: Phrase) -> SpokenTime:
    if hour.meaning == "noon":
        return SpokenTime(int(hour.value), half="24")
    clock = clock_of(hour.words[0])
    return clock._replace(half=last.value, is_marked=True) if last.meaning == "meridiem" else clock


def _days(parts: list[Phrase], letters: str, start: int) -> _Found | None:
    """Its value is a set of marks, as `at_of` takes them."""
    if not (found := _DAYS.match(letters, start)):
        return None
    marks: list[str] = []
    sign = ""
    for at in range(start, found.end()):
        sign = "-" if letters[at] == "e" else sign
        if letters[at] != "d":
            continue
        said = parts[at].value.split()
        if at > start and letters[at - 1] in "br" and {marks[-1], said[-1]} <= set(WEEKDAYS):
            first, last = WEEKDAYS.index(marks[-1]), WEEKDAYS.index(said[-1])
            said = [WEEKDAYS[(first + ahead) % 7] for ahead in range((last - first) % 7 + 1)]
        marks += [sign + mark for mark in said]
    return found.end(), DAYS, frozenset(marks)


def _end_of(optional: re.Pattern[str], letters: str, start: int) -> int:
    found = optional.match(letters, start)
    return found.end() if found else start
