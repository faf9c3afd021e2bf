"""Reads one duration, time of day or bare number from a place among a time's tokens."""

import math
import re
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.understand.time_values import BareNumber, Clock
from lampd.understand.values.times.tokens import HOUR_S, MINUTE_S, Token, letters_of

UNCLEAR_LENGTH = 'I could not tell how long that is; try a time such as "ten minutes".'
_NO_TIME_OF_DAY = 'That is not a time of day; try one such as "7:30 am".'

_AND_A_HALF = r"&a?f(?!o?a?u|[pb]?n)"
_TERM = re.compile(rf"(?:a?[nk](?:&?a?f)?|a?fo?a?|a)?u(?:{_AND_A_HALF})?")
_LONE_UNITS = ("hour", "minute", "fortnight")
_BETWEEN_TERMS = re.compile(r",?&?")
_LAST_NUMBER = re.compile(r"&?n(?![unfzMOpb])")
_NO_UNIT = r"(?!u|&?a?f)"
_RELATIVE = re.compile(rf"(?:a?f[pboU]?|nu?[pbo])[nN]{_NO_UNIT}O?(?:,?M)*")
_NO_HOUR = re.compile(r"(?:a?f|nu?)[pb]$")
_CLOCK = re.compile(rf"z?(?:c|nzn|n[,O]?n{_NO_UNIT}|n&a?f(?=[dMO]|$)|n|N)O?(?:,?M)*")
_DIGITS = re.compile(r"([0-9]{1,2})(?:[:.]?([0-9]{2}))??(?::00)?")
_HOURS_AND_MINUTES = re.compile(r"\d\d? h(?: \d\d)?|\d\d? hours \d\d|\d{3,4} (?:hours|hrs)")


class PastHour(NamedTuple):
    minutes: int


Quantity = float | Clock | BareNumber | PastHour
"""A float is a duration in seconds. It is NaN for "a few minutes"."""
_Found = tuple[Quantity, int]


def quantity_at(tokens: list[Token], lead: str) -> _Found | None:
    """The quantity that the tokens begin with, and how many it takes.

    `lead` is the letter of the word before it, such as "A" for "at".
    """
    letters = letters_of(tokens)
    if letters[0] == "S":
        return Clock.by_sun(tokens[0].meaning, tokens[0].number), 1
    return (
        _relative_clock(tokens, letters, lead)
        or _clock_with_unit(tokens, letters, lead)
        or _duration(tokens, letters)
        or _clock(tokens, letters, lead)
    )


def _duration(tokens: list[Token], letters: str) -> _Found | None:
    if letters[0] == "c":
        return _colon_duration(tokens, letters)
    end = at = 0
    total_s, unit_s = 0.0, math.inf
    while term := _TERM.match(letters, at):
        unit = tokens[letters.index("u", at)]
        if unit.number >= unit_s:
            break
        if term[0] == "u" and (at or unit.words not in _LONE_UNITS or letters[1:2] == "n"):
            break
        unit_s, end = unit.number, term.end()
        amounts = [token.number for token in tokens[at:end] if token.letter in "nkf"]
        is_one_unsaid = not re.match("a?[nkf]", term[0])
        total_s += unit_s * (sum(amounts) + is_one_unsaid)
        between = _BETWEEN_TERMS.match(letters, end)
        at = between.end() if between else end
    if not end:
        return None
    last = _LAST_NUMBER.match(letters, end)  # "1 hour 5"
    if last and unit_s in (HOUR_S, MINUTE_S) and 1 < tokens[last.end() - 1].number < 60:
        end = last.end()
        total_s += tokens[end - 1].number * unit_s / 60
    return round(total_s, 3), end


def _colon_duration(tokens: list[Token], letters: str) -> _Found | None:
    """1:30:00, or 1:30 with a unit."""
    fields = [int(field) for field in tokens[0].words.split(":")]
    has_unit = letters.startswith("cu")
    if not has_unit and (len(fields) < 3 or letters.startswith("cM")):
        return None
    if max(fields[1:]) >= 60:
        raise BadInput(UNCLEAR_LENGTH)
    unit_s = HOUR_S if len(fields) == 3 else max(MINUTE_S, tokens[1].number)
    return float(sum(n * unit_s / 60**place for place, n in enumerate(fields))), 1 + has_unit


def _relative_clock(tokens: list[Token], letters: str, lead: str) -> _Found | None:
    """Ten past six, quarter to eight, half seven."""
    if not (found := _RELATIVE.match(letters) or _NO_HOUR.match(letters)):
        return None
    shape, said = found[0].lstrip("a"), tokens[found[0].count("a") : found.end()]
    minutes = round(said[0].number * (60 if shape[0] == "f" else 1))
    if not 0 < minutes < 60 or ("u" in shape and said[1].number != MINUTE_S):
        return None
    if shape[1] in "nN" and minutes != 30:
        return None
    # "From 5 to 6" and "7 to 8" name two hours.
    if shape.startswith("nb") and (lead == "B" or minutes not in (5, 10, 20, 25)):
        return None
    minutes *= -1 if set(shape) & set("boU") else 1
    if shape[-1] in "pb":
        return PastHour(minutes), found.end()
    hour = said[max(shape.rfind("n"), shape.rfind("N"))]
    clock = _clock_of(str(int(hour.number)) if hour.letter == "N" else hour.words, said)
    if clock is None or clock.minute:
        raise BadInput(_NO_TIME_OF_DAY)
    hours, minute = divmod(
        (clock.hour * 60 + minutes) % (720 if clock.is_twelve_hour else 1440), 60
    )
    return Clock(hour=hours, minute=minute, is_twelve_hour=clock.is_twelve_hour), found.end()


def _clock_with_unit(tokens: list[Token], letters: str, lead: str) -> _Found | None:
    """7h30 and 0630 hours, which may as well be lengths."""
    found = re.match(r"z?(nu(?:n(?!u))?)M?(?!n)", letters)
    words = " ".join(token.words for token in tokens[slice(*found.span(1))]) if found else ""
    if not found or not _HOURS_AND_MINUTES.fullmatch(words) or lead in ("I", "V"):
        return None
    clock = _clock_of(re.sub(r"\D", "", words), tokens[: found.end()])
    if lead in ("A", "U", "B") or words[0] == "0" or re.search("[zM]", found[0]):
        return (clock, found.end()) if clock else None
    if len(parts := words.split()) < 3 or parts[1] != "h":
        return None
    return BareNumber(number=int(parts[0]) * 60 + int(parts[2]), clock=clock), found.end()


def _clock(tokens: list[Token], letters: str, lead: str) -> _Found | None:
    if re.match(f"n&n{_NO_UNIT}", letters) and lead != "B" and tokens[2].number > 12:
        letters = f"n,{letters[2:]}"  # "six and twenty"
    elif re.match("n,n[,&]", letters) and tokens[2].number <= 12:
        letters = "n"  # the first of "ten, two and six"
    if not (found := _CLOCK.match(letters)):
        return None
    shape, said = found[0], tokens[: found.end()]
    first, *later = (token for token in said if token.letter in "cnN")
    digits = str(int(first.number)) if first.letter == "N" else first.words
    if later:
        digits += ":" + "0" * ("nz" in shape) + later[0].words
    elif "f" in shape:  # "six and a half in the morning"
        digits += f":{round(said[shape.index('f')].number * 60)}"
    clock = _clock_of(digits, said)
    is_plain = set(shape) & set("NOM") or re.match(r"0[0-9]{3}", digits)
    if is_plain or lead in ("A", "U"):
        if clock is None:
            raise BadInput(_NO_TIME_OF_DAY)
        return clock, found.end()
    if ":" not in digits:
        return BareNumber(number=first.number, clock=clock), found.end()
    if not (fields := re.fullmatch(r"([0-9]+):([0-5][0-9])", digits)):
        raise BadInput(_NO_TIME_OF_DAY)
    return BareNumber(number=int(fields[1]) + int(fields[2]) / 60, clock=clock), found.end()


def _clock_of(digits: str, said: list[Token]) -> Clock | None:
    """Reads 7, 7:30, 7.30, 730 or 0730, with the last am or pm that was said."""
    if not (found := _DIGITS.fullmatch(digits)):
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    half = next((token.meaning for token in reversed(said) if token.letter == "M"), None)
    if hour > {"am": 12, "pm": 23, None: 23 if minute else 24}[half] or minute > 59:
        return None
    is_military = digits[0] == "0" or said[0].letter == "z" or "N" in letters_of(said)
    is_twelve_hour = half is None and not is_military and 1 <= hour <= 12
    if is_twelve_hour or (half and hour <= 12):
        hour = hour % 12 + 12 * (half == "pm")
    return Clock(hour=hour % 24, minute=minute, is_twelve_hour=is_twelve_hour)
