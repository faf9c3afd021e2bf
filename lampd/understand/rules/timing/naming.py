"""Picks the free words out of a request: names, what a reminder is for, and background."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from lampd.understand.rules.phrasebook import NUMBER, UNKNOWN, Phrase
from lampd.understand.rules.timing.quantities import CLOCK, DAYS, DURATION

NAME = "name"
NOUNS = frozenset(
    {"timer", "alarm", "wake", "remind", "pomodoro", "countdown", "fade", "off_timer"}
)
QUANTITIES = frozenset({DURATION, CLOCK, NUMBER})
EDITS = frozenset({"add", "more", "less", "change", "correction", "rename"})
MAX_NAME_CHARS = 60

_FREE = frozenset({UNKNOWN, "hue", "event", "part", "pastime"})
_LINKS = frozenset({"and", "of", "in", "on", "the", "a"})
_LEADS = frozenset({"for", "in", "at", "to", "a", "on", "of", "and", "over", "set", "with"})
_PARTICLES = frozenset({"up", "down", "out"})
_UNSAID = frozenset({"filler", "polite", "because", "aside"})
_WITHIN = {
    **dict.fromkeys(("more", "extra", "additional", "further"), "more"),
    **{"another": "add", "less": "less", "fewer": "less"},
}
_OPENERS = frozenset({"set", "wake", "remind", "cancel", "pause", "add", "how_long", "and"})
_TIMED = NOUNS | {DURATION, CLOCK, "clock_question", "how_long", "snooze", "sunrise"}


class Rank(IntEnum):
    """How surely some words are a name."""

    LOOSE = 0
    PURPOSE = 1
    PLACED = 2
    GIVEN = 3


class TimerName(NamedTuple):
    text: str
    rank: Rank
    meanings: frozenset[str]
    """What its words mean elsewhere."""
    part: str | None
    """The part of a pomodoro that it can be: work, break or rounds."""


def with_names(phrases: Sequence[Phrase]) -> list[Phrase]:
    """The phrases that matter, with each run of free words as one `NAME`."""
    meant = [part for phrase in phrases for part in _as_meant(phrase)]
    said = _without_background(_without_denied(meant))
    kept: list[Phrase] = []
    at = 0
    while at < len(said):
        phrase = said[at]
        if phrase.meaning == "called" or _leads_new_name(phrase, kept):
            start = at + 1 + (_meaning(said, at + 1) == "comma")
            end, rank = _clause_end(said, start, is_name=True), Rank.GIVEN
        elif _leads_purpose(said, at, kept):
            start = at + 1
            end, rank = _clause_end(said, start, is_name=False), Rank.PURPOSE
        elif phrase.meaning in _FREE or _opens_name(said, at, kept):
            start, end = at, _run_end(said, at)
            rank = Rank.PLACED if _is_placed(kept, said[end:]) else Rank.LOOSE
        else:
            start = end = at
            kept += [] if phrase.meaning in _UNSAID else [*_verbs_within(phrase), phrase]
        if end > start:
            kept.append(_name(said[start:end], rank))
        at = max(end, at + 1)
    return kept


def _meaning(phrases: Sequence[Phrase], at: int) -> str:
    return phrases[at].meaning if 0 <= at < len(phrases) else ""


def _as_meant(phrase: Phrase) -> list[Phrase]:
    if phrase.meaning == "misheard":
        return [Phrase(DURATION, float(phrase.value), phrase.words)]
    if phrase.meaning == "set" and phrase.words[-1] == "for":  # "another for the rice"
        return [phrase._replace(words=phrase.words[:-1]), Phrase("for", None, ("for",))]
    return [phrase]


def _verbs_within(phrase: Phrase) -> list[Phrase]:
    """The "more" of "five more minutes"."""
    words = phrase.words if phrase.meaning == DURATION else ()
    return [Phrase(_WITHIN[word], None, ()) for word in words if word in _WITHIN]


def _without_denied(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Drops the "not five" of "ten minutes, not five"."""
    kept: list[Phrase] = []
    for phrase in phrases:
        lead = len(kept) - 1 - (_meaning(kept, len(kept) - 1) in ("a", "for", "at", "in"))
        if phrase.meaning in QUANTITIES and _meaning(kept, lead) == "not":
            kept[lead:] = [Phrase("correction", None, kept[lead].words)]
        else:
            kept.append(phrase)
    return kept


def _without_background(phrases: list[Phrase]) -> list[Phrase]:
    """Drops "I'm boiling eggs," and "so that I don't forget", but for any day that they name."""
    kept: list[Phrase] = []
    at = 0
    while at < len(phrases):
        said = [phrase.meaning for phrase in kept if phrase.meaning not in _UNSAID]
        opens = said[-1:] in ([], ["comma"])
        end = _background_end(phrases, at, opens=opens)
        kept += [p for p in phrases[at:end] if p.meaning == DAYS] if end > at else [phrases[at]]
        at = max(end, at + 1)
    return kept


def _background_end(phrases: list[Phrase], start: int, *, opens: bool) -> int:
    first = phrases[start].meaning
    is_marked = first in ("because", "aside")
    if not is_marked and not (opens and first in ("the", UNKNOWN)):
        return start
    end = start + 1
    while _meaning(phrases, end) not in ("", "comma", *_TIMED):
        end += 1
    if _meaning(phrases, end) in _TIMED:  # no comma: it runs up to the request's own verb
        verbs = [at for at in range(start + 1, end + 1) if phrases[at].meaning in _OPENERS]
        end = verbs[-1] if verbs else start
    meanings = {phrase.meaning for phrase in phrases[start:end]}
    is_statement = is_marked or ("is" in meanings) or (first == "the" and end - start > 3)
    is_light = first != "because" and meanings & {"foreign", "hue", "lights_off"}
    return end if is_statement and not is_light and meanings & _FREE else start


def _leads_new_name(phrase: Phrase, before: list[Phrase]) -> bool:
    is_lead = phrase.meaning == "to" or phrase.words == ("as",)
    return is_lead and any(earlier.meaning == "rename" for earlier in before)


def _leads_purpose(phrases: list[Phrase], at: int, before: list[Phrase]) -> bool:
    """Whether "to" or "about" opens what the timer is for: "remind me to turn off the oven"."""
    lead, following = phrases[at], _meaning(phrases, at + 1)
    said = {phrase.meaning for phrase in before}
    if following in ("", "comma", "wake", "remind", *QUANTITIES) or said & EDITS:
        return False
    if following == "lights_off" and "remind" not in said:
        return False
    if "remind" in said and (lead.meaning == "about" or lead.words in (("that",), ("of",))):
        return True
    return lead.meaning == "to" and bool(said & {"timer", "alarm", "remind", "wake"})


def _clause_end(phrases: list[Phrase], start: int, *, is_name: bool) -> int:
    stops = {"", "comma", "polite", DURATION, CLOCK, *(NOUNS if is_name else ())}
    end = start
    while (meaning := _meaning(phrases, end)) not in stops:
        is_time = meaning == DAYS or (meaning == NUMBER and _meaning(phrases, end - 1) in _LEADS)
        is_joint = meaning == "and" and _meaning(phrases, end + 1) not in _FREE
        if end > start and (is_time or is_joint):
            break
        end += 1
    if _meaning(phrases, end) in QUANTITIES | NOUNS:
        # What leads to the time is not part of the name: "…in about", "…for a".
        for leads in ({"a", "filler", "about"}, _LEADS):
            if end > start + 1 and phrases[end - 1].meaning in leads:
                end -= 1
    return end


def _opens_name(phrases: list[Phrase], at: int, before: list[Phrase]) -> bool:
    """A word of ours that begins a name: "for my second load", "time out timer"."""
    meaning = phrases[at].meaning
    if meaning == "time":
        return _meaning(phrases, _run_end(phrases, at)) == "timer"
    if meaning == "set":  # after an article, a verb is a noun: "time my run"
        return _meaning(phrases, at - 1) == "the" and len(phrases[at].words) == 1
    is_after_for = [phrase.meaning for phrase in before[-2:]] == ["for", "the"]
    return meaning == "ordinal" and is_after_for and _meaning(phrases, at + 1) in _FREE


def _run_end(phrases: list[Phrase], start: int) -> int:
    """Free words, and small ones between them: "mac and cheese", "bath time", "warm up"."""
    end = start + 1
    for at in range(start + 1, len(phrases)):
        meaning = phrases[at].meaning
        if meaning == "and" and _starts_another(phrases, start, at):
            break
        is_particle = phrases[at].words[0] in _PARTICLES and _meaning(phrases, at + 1) == "timer"
        if meaning in _FREE or (at == end and (meaning == "time" or is_particle)):
            end = at + 1
        elif meaning not in _LINKS or at - end == 2:
            break
    return end


def _starts_another(phrases: list[Phrase], start: int, joint: int) -> bool:
    """Whether "and" joins two timers, as in "ten minutes for pasta and eggs for five minutes"."""
    sides = [{phrase.meaning for phrase in side} for side in (phrases[:start], phrases[joint:])]
    return _meaning(phrases, joint + 1) not in _FREE or all(DURATION in side for side in sides)


def _is_placed(before: list[Phrase], after: Sequence[Phrase]) -> bool:
    earlier = [phrase.meaning for phrase in before if phrase.meaning not in ("the", "a")]
    later = [phrase.meaning for phrase in after if phrase.meaning not in _UNSAID]
    return _meaning(after, 0) in NOUNS or later[:1] == ["timer"] or earlier[-1:] == ["for"]


def _name(phrases: Sequence[Phrase], rank: Rank) -> Phrase:
    if len(phrases) > 1 and phrases[0].meaning in ("the", "a"):
        phrases = phrases[1:]
    words = tuple(word for phrase in phrases for word in phrase.words)
    meanings = frozenset(phrase.meaning for phrase in phrases)
    part = next((phrase.value for phrase in phrases if phrase.meaning == "part"), None)
    text = " ".join(words)[:MAX_NAME_CHARS].strip()
    return Phrase(NAME, TimerName(text, rank, meanings, part), words)
