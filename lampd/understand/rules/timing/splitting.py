"""Takes the time clauses out of a request that is about something else: "red for ten minutes"."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lampd.lamp.timing.clock_times import SpokenTime, at_of, clock_of
from lampd.lamp.timing.times import (
    DAY_MS,
    UNCLEAR_DURATION,
    After,
    At,
    For,
    Over,
    Unreadable,
    Until,
    When,
    duration_fault,
)
from lampd.understand.rules.phrasebook import NUMBER, UNKNOWN, Phrase
from lampd.understand.rules.timing.quantities import CLOCK, DAYS, DURATION
from lampd.words import BREAK

_SPANS: dict[str, type[After | For | Over]] = {"after": After, "for": For, "over": Over}
_NOTHING = Phrase("", None, ("",))
_MEASURES = ("percent", "per", "pct", "k", "kelvin", "kelvins", "degrees", "times", "bpm")
_UNCLEAR_TIME = Unreadable('I could not tell when that is; try "in ten minutes" or "at 7:30 pm".')
_UNCLEAR_ROLE = Unreadable('Say whether that is "in", "for" or "over" that long.')


@dataclass(frozen=True)
class Split:
    rest: list[str]
    whens: tuple[When, ...] = ()
    is_sure: bool = True
    """False where the words may as well be scenery or a level: "at midnight", "at 20"."""


class _TimeClause(NamedTuple):
    start: int
    end: int
    when: When | None
    is_sure: bool = True


def split(phrases: Sequence[Phrase]) -> Split:
    """`phrases` are quantities, and those of time_clauses.yaml."""
    padded = [_NOTHING, *phrases, _NOTHING, _NOTHING]
    days = [at for at in range(len(padded)) if _is_day(padded, at)]
    marks = frozenset[str]().union(*(padded[at].value for at in days))
    clauses: list[_TimeClause] = []
    for at in range(1, len(phrases) + 1):
        is_free = not clauses or clauses[-1].end <= at
        if is_free and (clause := _clause_at(padded, at, marks, clauses)):
            clauses.append(clause)

    if any(isinstance(clause.when, At | Until) for clause in clauses):
        clauses += [_TimeClause(at, at + 1, None) for at in days]
    elif not any(clause.when for clause in clauses):
        clauses += [clause for at in days if (clause := _day_alone(padded, at))][:1]
    # "A lake at midnight for ten minutes": beside a sure time, an unsure one is scenery. But "on
    # at 7 for an hour" has two times, and only the rest of the request can tell which it is.
    if any(clause.is_sure and clause.when for clause in clauses):
        clauses = [clause for clause in clauses if clause.is_sure or _has_digits(padded, clause)]

    taken = {at for clause in clauses for at in range(clause.start, clause.end)}
    kept = [phrase for at, phrase in enumerate(padded) if at not in taken and phrase.meaning]
    rest = [word for phrase in kept for word in phrase.words]
    is_on = any(at in taken and padded[at].words[0] == "on" for at in days)
    if is_on and all(phrase.meaning == "switch" for phrase in kept):
        rest.append("on")
    whens = tuple(clause.when for clause in clauses if clause.when)
    return Split(_tidied(rest) if taken else rest, whens, all(c.is_sure for c in clauses))


def _is_day(phrases: list[Phrase], at: int) -> bool:
    """Not the "night" of "night light"."""
    said = phrases[at]
    if said.meaning != DAYS:
        return False
    is_word = len(said.words) == 1 and said.value <= {"am", "pm", "night"}
    return not is_word or phrases[at - 1].meaning in (CLOCK, NUMBER, "until")


def _clause_at(
    phrases: list[Phrase], at: int, marks: frozenset[str], earlier: list[_TimeClause]
) -> _TimeClause | None:
    meaning = phrases[at].meaning
    if meaning == DURATION:
        return _span(phrases, at)
    if meaning in (CLOCK, NUMBER):
        follows_start = bool(earlier) and earlier[-1].end == at - 1
        return _time_of_day(phrases, at, marks, follows_start=follows_start)
    if meaning in ("vague", "scenery"):
        return _TimeClause(at, at + 1, _UNCLEAR_TIME, is_sure=meaning == "vague")
    if meaning == "open":
        return _TimeClause(at, at + 1, None)
    return _garbled_span(phrases, at) if meaning in _SPANS else None


def _span(phrases: list[Phrase], at: int) -> _TimeClause | None:
    lead, duration_ms = phrases[at - 1], phrases[at].value
    is_hence = phrases[at + 1].meaning == "hence" or phrases[at + 1].words == ("later",)
    end = at + 1 + (is_hence or phrases[at + 1].meaning == "tail")
    kind = _SPANS.get(lead.meaning)
    if kind is None and not is_hence:
        is_rhythm = phrases[at - 1].meaning == DAYS  # "every five seconds"
        return None if is_rhythm else _TimeClause(at, end, _UNCLEAR_ROLE, is_sure=False)
    start = at - (kind is not None)
    is_sure = not duration_ms >= DAY_MS or phrases[at].words[0] not in ("a", "an")  # "in a day"
    if fault := duration_fault(duration_ms, least_ms=1):
        return _TimeClause(start, end, Unreadable(fault), is_sure)
    return _TimeClause(start, end, (After if is_hence or not kind else kind)(duration_ms), is_sure)


def _garbled_span(phrases: list[Phrase], at: int) -> _TimeClause | None:
    """Such as "In blah minutes", "in 5 or 10 minutes", "in 20"."""
    for end in range(at + 1, min(at + 5, len(phrases))):
        meaning, between = phrases[end].meaning, phrases[at + 1 : end]
        if meaning == "unit" and between:
            is_scenery = between[0].words == ("the",)  # "in the small hours"
            return _TimeClause(at, end + 1, Unreadable(UNCLEAR_DURATION), is_sure=not is_scenery)
        if meaning == DURATION and between and between[0].meaning == NUMBER:
            is_range = all(p.meaning in (NUMBER, "to") or p.words == ("or",) for p in between)
            return _TimeClause(at, end + 1, Unreadable(UNCLEAR_DURATION)) if is_range else None
        if meaning not in (UNKNOWN, NUMBER, "article", "to") or phrases[end].words == (BREAK,):
            break
    if phrases[at + 1].meaning == NUMBER and phrases[at + 2].words[0] in ("", BREAK, "please"):
        return _TimeClause(at, at + 2, Unreadable(UNCLEAR_DURATION), is_sure=False)
    return None


def _time_of_day(
    phrases: list[Phrase], at: int, marks: frozenset[str], *, follows_start: bool
) -> _TimeClause | None:
    lead, said = phrases[at - 1].meaning, phrases[at]
    if phrases[at + 1].words[0] in _MEASURES:
        return None
    if lead == "to" and follows_start:
        lead = "until"
    is_led = lead in ("at", "until")
    has_day = DAYS in (phrases[at + 1].meaning, phrases[max(0, at - 2)].meaning) or bool(
        marks - {"am", "pm", "night"}
    )
    clock: SpokenTime = said.value if said.meaning == CLOCK else clock_of(said.words[0])
    if said.meaning == NUMBER:
        word = said.words[0]
        is_level = word == "100" or (len(word) == 4 and word[0] != "0") or not clock.is_possible
        is_range = lead == "by" and phrases[at + 1].meaning == "until"
        if not (is_led or is_range) or (is_level and not has_day) or word == "0":
            return None
        is_sure = has_day or is_range or lead == "until" or word[0] == "0"
    elif said.words[-1] in ("noon", "midday", "midnight"):
        if not is_led:
            return None
        is_sure = has_day or lead == "until" or len(said.words) > 1
    else:
        is_sure = clock.is_marked or is_led
        if not is_sure and not (clock.is_possible and ":" in said.words[0]):
            return None
    when: When = at_of(clock, marks)
    if lead == "until" and isinstance(when, At):
        when = Until(when)
    end = at + 1 + (phrases[at + 1].meaning == "tail")
    return _TimeClause(at - (is_led or lead == "by"), end, when, is_sure)


def _day_alone(phrases: list[Phrase], at: int) -> _TimeClause | None:
    """Such as "Tomorrow" or "in the morning", with no time. "Tonight" can mean now."""
    said, is_led = phrases[at], phrases[at - 1].meaning == "until"
    is_now = "today" in said.value or said.value == {"every"}
    if is_now and not is_led:
        return None
    return _TimeClause(at - is_led, at + 1, _UNCLEAR_TIME, is_sure=False)


def _has_digits(phrases: list[Phrase], clause: _TimeClause) -> bool:
    return isinstance(clause.when, At) and phrases[clause.end - 1].meaning == NUMBER


def _tidied(words: list[str]) -> list[str]:
    """Without the commas and joints that the clauses leave dangling."""
    kept = [
        word
        for word, run in itertools.groupby(words)
        for word in ([word] if word == BREAK else run)
    ]
    while kept and kept[0] in (BREAK, "and", "then"):
        del kept[0]
    while kept and kept[-1] in (BREAK, "and", "then"):
        del kept[-1]
    return kept
