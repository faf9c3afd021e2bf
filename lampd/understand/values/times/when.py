"""Puts the quantities and days of one clause together as a `Time`."""

import math
import re
from typing import Any

from lampd.errors import BadInput
from lampd.understand.time_values import BareNumber, Clock, Days, Sun, Time
from lampd.understand.values.times.quantities import (
    UNCLEAR_LENGTH,
    PastHour,
    Quantity,
    quantity_at,
)
from lampd.understand.values.times.tokens import DAY_S, MINUTE_S, Token, letters_of

_UNCLEAR_TIME = 'I could not tell when that is; try "in ten minutes" or "at 7:30 pm".'
_LACKING = (
    ("D", "The lamp takes a time and days of the week, not a date."),
    (r"R|Ea?[nkf]?o?a?u", "The lamp can repeat only on days of the week, such as every Monday."),
    ("-", "That is too short; the time must be a second or more."),
    (r"[nk][%b]?[nk]u", UNCLEAR_LENGTH),
    # A condition, a time that is left out, one that hangs on an event, or a day to end on.
    (r"%|e[AFI]?[ncN]|u[pb](?![nNS]|$)|U[dj.]+$|^j?Bj?d$", _UNCLEAR_TIME),
)
_LEADS = "IFAUBVpb"
_LENGTHS = {"length_s", "after_s", "over_s"}
_MOST_S = 1e12


def time_of(tokens: list[Token]) -> Time | None:
    """None where the words ask for no time, as "for a bit" does. Raises `BadInput`."""
    letters = letters_of(tokens)
    for shape, reason in _LACKING:
        if re.search(shape, re.sub(r"(?<=d)U(?=d)", "b", letters)):
            raise BadInput(reason)
    said = _quantities(tokens, letters)
    if days := _days(tokens, letters, is_length=bool(said.keys() & _LENGTHS)):
        said["days"] = days
    after_s = said.get("after_s", 0)
    if "at" in said and not days and after_s % DAY_S == 0 and 0 < after_s <= 7 * DAY_S:
        said["days"] = Days(ahead=round(said.pop("after_s") / DAY_S))  # "in two days at seven"
    if "bare" in said and said.keys() & {"length_s", "over_s"}:  # "7:30 for an hour"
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
            quantity, at = found[0], at + found[1]
            if sun := re.match("[pb]S", letters[at:]):
                said["sun"], at = _sun(tokens[at + 1], quantity, sun[0][0]), at + 2
                continue
            if isinstance(quantity, BareNumber) and letters[at:] == "." and lead != "B":
                raise BadInput(UNCLEAR_LENGTH)  # "ten parsecs"
            lead = "I" if letters.startswith("H", at) else lead
            _add(said, quantity, lead)
            # "From 7 to 9" and "between 7 and 9" have an end.
            is_range = letters[at : at + 1] == "b" or (lead, letters[at : at + 1]) == ("B", "&")
            lead = "U" if is_range and not isinstance(quantity, float) else ""
            continue
        if letter in "ufk":
            raise BadInput(UNCLEAR_LENGTH)
        if letter == "S":
            said["sun"] = _sun(tokens[at], 0.0, "p")
        elif letter in _LEADS and (letter, lead) != ("b", "U"):
            lead = letter
            said |= {"is_limit": True} if letter == "F" else {}
        elif letter == "d" and lead != "U":
            lead = ""
        at += 1
    return said


def _add(said: dict[str, Any], quantity: Quantity, lead: str) -> None:
    """Gives the quantity the use that its leading word and its kind say."""
    if isinstance(quantity, BareNumber) and lead == "p" and quantity.number < 13:
        quantity = quantity.clock or quantity  # "after eight"
    if isinstance(quantity, BareNumber) and lead in ("I", "V", "p"):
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
        key = {"I": "after_s", "p": "after_s", "V": "over_s"}.get(lead, "length_s")
        quantity = min(quantity, _MOST_S)
    if key == "until" and (start := said.pop("bare", None)):  # "from 7 to 9"
        if start.clock is None:
            raise BadInput(_UNCLEAR_TIME)
        said["at"] = start.clock
    if said.setdefault(key, quantity) != quantity or said.keys() >= {"bare", "at"}:
        raise BadInput("That has two times where one is needed; ask for one at a time.")


def _sun(event: Token, offset: Quantity, side: str) -> Sun:
    if not isinstance(offset, float) or not offset <= DAY_S:
        raise BadInput(_UNCLEAR_TIME)
    offset_s = offset if side == "p" else -offset
    return Sun.model_validate({"event": event.meaning, "offset_s": offset_s})


def _days(tokens: list[Token], letters: str, *, is_length: bool) -> Days | None:
    marks: list[str] = []
    left_out: list[str] = []
    into = marks
    for at, token in enumerate(tokens):
        own = token.meaning.split() if token.letter in "dj" else []
        if token.letter == "e":
            into = left_out
        elif token.letter == "E":
            marks.append("every")
        elif token.letter == "M" and not re.search("[ncNOMuf],?$", letters[:at]):
            marks.append(token.meaning)  # "sorry, p.m."
        elif own and re.search("d[bU]$", letters[:at]):
            if not (into and (into[-1] + own[-1]).isdecimal()):  # "every day until Friday"
                raise BadInput(_UNCLEAR_TIME)
            first, last = int(into[-1]), int(own[-1])
            into += [str((first + ahead) % 7) for ahead in range((last - first) % 7 + 1)]
        else:
            into += own
    weekdays, excepted = (
        tuple(sorted({int(mark) for mark in said if mark.isdecimal()}))
        for said in (marks, left_out)
    )
    is_start = "every" in marks and re.search("Bd(?![bU]d)", letters) and len(weekdays) == 1
    if is_start or ("e" in letters and not excepted) or any("+" in mark for mark in left_out):
        raise BadInput("I can leave out only days of the week. Set it first, and then skip a day.")
    if set(weekdays) <= set(excepted) and weekdays:
        raise BadInput(_UNCLEAR_TIME)
    repeats = "every" in marks or bool(excepted) or (len(weekdays) > 1 and "once" not in marks)
    parts = [mark for mark in marks + left_out if mark in ("am", "pm", "night")]
    days = Days.model_validate(
        {
            "weekdays": weekdays,
            "excepted": excepted,
            "ahead": max((int(mark) for mark in marks if mark[0] == "+"), default=None),
            "repeats": repeats,
            "is_extra": "extra" in marks and bool(weekdays),
            "is_once": "once" in marks and not repeats,
            "part": parts[-1] if parts else None,
        }
    )
    # The "only" of "only ten minutes" is about no day.
    return None if days == Days() or (days == Days(is_once=True) and is_length) else days
