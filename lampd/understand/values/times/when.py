"""Puts the quantities and days of one clause together as a `Time`."""

import math
import re
from string import digits
from typing import Any

from lampd.errors import BadInput
from lampd.understand.time_values import MAX_SELECTED, TWO_TIMES, BareNumber, Clock, Days, Time
from lampd.understand.values.times.quantities import (
    UNCLEAR_LENGTH,
    PastHour,
    Quantity,
    quantity_at,
)
from lampd.understand.values.times.sun import with_offsets_joined
from lampd.understand.values.times.tokens import DAY_S, MINUTE_S, Token, letters_of

_UNCLEAR_TIME = 'I could not tell when that is; try "in ten minutes" or "at 7:30 pm".'
NO_REPEAT = "The lamp can repeat that only on days of the week, such as every Monday."
_NO_DATE = 'I could not tell which day that is; try "on Friday" or "on the 15th of March".'
_LACKING = (
    ("D", _NO_DATE),
    ("R", NO_REPEAT),
    ("-", "That is too short; the time must be a second or more."),
    (r"[nk][%b]?[nk]u", UNCLEAR_LENGTH),
    (r"(?<![FV].)u\.+o?S", _UNCLEAR_TIME),  # "an hour either side of sunrise"
    # A condition, a time that is left out, one that hangs on an event, or a day to begin on.
    (r"%|e[AFI]?[ncNS]|u[pb](?![nN]|$)|U\.+$|^j?Bj?d$", _UNCLEAR_TIME),
)
_SIGNS = {"ahead": "+", "month": "m", "date": "#", "week": "w"}
_LEADS = "IFAUBVEpb"
_LENGTHS = {"length_s", "after_s", "over_s"}
_KEYS = {"I": "after_s", "p": "after_s", "V": "over_s", "E": "every_s"}
_KEYS |= dict.fromkeys("<>", "shift_s")
_MOST_S = 1e12


def time_of(tokens: list[Token]) -> Time | None:
    """None where the words ask for no time, as "for a bit" does. Raises `BadInput`."""
    tokens = with_offsets_joined(tokens)
    letters = letters_of(tokens)
    for shape, reason in _LACKING:
        if re.search(shape, letters):
            raise BadInput(reason)
    said = _quantities(tokens, letters)
    if days := _days(tokens, letters, is_length=bool(said.keys() & _LENGTHS)):
        said["days"] = days
    after_s = said.get("after_s", 0)
    if "at" in said and not days and after_s % DAY_S == 0 and 0 < after_s <= 7 * DAY_S:
        said["days"] = Days(ahead=round(said.pop("after_s") / DAY_S))  # "in two days at seven"
    if "bare" in said and said.keys() & {"length_s", "over_s", "shift_s"}:  # "7:30 for an hour"
        said["at"] = said.pop("bare").clock
        if said["at"] is None:
            raise BadInput(UNCLEAR_LENGTH)
    if "past_hour" in said and said.keys() & {"bare", "at", "until", *_LENGTHS}:
        raise BadInput(_UNCLEAR_TIME)
    if "s" in letters:
        said["is_slow"] = True
    if not said.keys() - {"is_limit"} and set(letters) & set("?.HU"):
        said["is_vague"] = True
    return Time(**said) if said.keys() - {"is_limit"} else None


def _quantities(tokens: list[Token], letters: str) -> dict[str, Any]:
    said: dict[str, Any] = {}
    at, lead = 0, ""
    while at < len(tokens):
        letter = letters[at]
        if found := quantity_at(tokens[at:], lead):
            quantity, start, at = found[0], at, at + found[1]
            if isinstance(quantity, BareNumber) and letters[at:] == "." and lead != "B":
                raise BadInput(UNCLEAR_LENGTH)  # "ten parsecs"
            if letters.startswith("H", at) and not (tokens[at].number and lead in ("I", "F", "E")):
                lead = "<I>"[int(tokens[at].number) + 1]
            _add(said, quantity, lead, is_listed=bool(re.search("[,&]A?$", letters[:start])))
            # "From 7 to 9" and "between 7 and 9" have an end.
            is_range = letters[at : at + 1] == "b" or (lead, letters[at : at + 1]) == ("B", "&")
            is_range &= not isinstance(quantity, float)
            lead = "U" if is_range else lead if lead == "A" and "at" in said else ""
            continue
        if letter in "ufk":
            raise BadInput(UNCLEAR_LENGTH)
        if letter in _LEADS and not (letter in "bA" and lead == "U"):
            lead = letter
            said |= {"is_limit": True} if letter == "F" else {}
        elif letter == "d" and (lead != "U" or "d" in letters.partition("U")[0]):
            lead = ""
        at += 1
    return said


def _add(said: dict[str, Any], quantity: Quantity, lead: str, *, is_listed: bool) -> None:
    """Gives the quantity the use that its leading word and its kind say."""
    if isinstance(quantity, BareNumber):
        is_hour = lead in ("p", "b") and quantity.number < 13  # "after eight"
        if quantity.clock and (is_hour or (lead == "I" and quantity.clock.minute)):
            quantity = quantity.clock
        elif lead and lead in "IVpE<>":
            quantity = quantity.number * MINUTE_S
    if isinstance(quantity, PastHour):
        said["past_hour"] = quantity.minutes
        return
    if isinstance(quantity, BareNumber | Clock):
        key = "until" if lead == "U" else "at" if isinstance(quantity, Clock) else "bare"
    elif math.isnan(quantity):
        said["is_vague"] = True
        return
    else:
        key = _KEYS.get(lead, "length_s")
        quantity = min(quantity, _MOST_S) * (-1 if lead == "<" else 1)
    if key == "at" and is_listed and said.get("at", quantity) != quantity:
        said["also_at"] = (*said.get("also_at", ()), quantity)[:MAX_SELECTED]
        return
    if key == "until" and (start := said.pop("bare", None)):  # "from 7 to 9"
        if start.clock is None:
            raise BadInput(_UNCLEAR_TIME)
        said["at"] = start.clock
    if said.setdefault(key, quantity) != quantity or said.keys() >= {"bare", "at"}:
        raise BadInput(TWO_TIMES)


def _days(tokens: list[Token], letters: str, *, is_length: bool) -> Days | None:
    marks, left_out, ends = list[str](), list[str](), list[str]()
    into = marks
    for at, token in enumerate(tokens):
        own = token.meaning.split() if token.letter in "dj" else []
        if token.letter == "e":
            into = left_out
        elif token.letter == "E" and not re.match("Ea?[nkf]?o?a?u", letters[at:]):
            marks.append("every")
        elif token.letter == "M" and not re.search("[ncNOMuf],?$", letters[:at]):
            marks.append(token.meaning)  # "sorry, p.m."
        elif own and re.search("(?:d[bU]|U)j?$", letters[:at]):
            if into and (into[-1] + own[-1]).isdecimal():
                first, last = int(into[-1]), int(own[-1])
                into += [str((first + ahead) % 7) for ahead in range((last - first) % 7 + 1)]
            else:  # "until Friday", unless the end is a time of day
                into = into if re.match("[^d]*U[dj]+A?[ncNS]", letters) else ends
                into += own
        else:
            into += own
    days, others = _days_of(marks, ends), _days_of(left_out, [])
    excepted = others.weekdays
    is_start = "every" in marks and re.search("Bd(?![bU]d)", letters) and days.ahead is None
    if is_start and (len(days.weekdays) == 1 or days.date or days.week):
        raise BadInput("I can begin to repeat only today or tomorrow.")
    if ("e" in letters and not excepted) or any(mark[0] in "+#w" for mark in left_out):
        raise BadInput("I can leave out only days of the week. Set it first, and then skip a day.")
    if days.weekdays and set(days.weekdays) <= set(excepted):
        raise BadInput(_UNCLEAR_TIME)
    if excepted:
        said = {"excepted": excepted, "part": others.part or days.part, "repeats": True}
        days = days.model_copy(update=said | {"is_once": False})
    # The "only" of "only ten minutes" is about no day.
    return None if days == Days() or (days == Days(is_once=True) and is_length) else days


def _days_of(marks: list[str], ends: list[str]) -> Days:
    def numbers(sign: str) -> list[int]:
        return sorted({int(m[len(sign) :]) for m in marks if m.rstrip(digits) == sign})

    weekdays, dates = numbers(""), numbers("#")
    if len(dates) > 1 or not set(dates) <= set(range(1, 32)) or (numbers("m") and not dates):
        raise BadInput(_NO_DATE)
    repeats = "every" in marks or (len(weekdays) > 1 and "once" not in marks)
    said: dict[str, Any] = {key: max(numbers(s), default=None) for key, s in _SIGNS.items()}
    said |= {
        "weekdays": weekdays,
        "repeats": repeats,
        "is_extra": "extra" in marks and bool(weekdays),
        "is_once": bool({"once", "only"} & {*marks}) and not repeats,
        "part": next((mark for mark in marks[::-1] if mark in ("am", "pm", "night")), None),
        "until": _days_of(ends, []) if ends else None,
    }
    return Days(**said)
