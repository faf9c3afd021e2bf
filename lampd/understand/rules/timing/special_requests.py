"""Reads a clause about a pomodoro, a countdown, a sleep fade, snoozing or the time of day."""

from dataclasses import replace

from lampd.lamp.moment import Moment
from lampd.lamp.timing.actions import (
    OnTimers,
    Refusal,
    Schedule,
    Snooze,
    StartPomodoro,
    StartTimer,
    TellTime,
    TimingAction,
    Verb,
)
from lampd.lamp.timing.timer_actions import MAX_ROUNDS
from lampd.lamp.timing.timers import Cue, Kind
from lampd.lamp.timing.times import MINUTE_MS, SECOND_MS, After
from lampd.understand.rules.phrasebook import NUMBER, UNKNOWN, Phrase
from lampd.understand.rules.timing.clause import Clause
from lampd.understand.rules.timing.naming import NAME, NOUNS
from lampd.understand.rules.timing.quantities import CLOCK, DAYS, DURATION
from lampd.understand.rules.timing.timer_requests import NO_LENGTH, existing_timer, length_ms

WORK_MS = 25 * MINUTE_MS
BREAK_MS = 5 * MINUTE_MS
ROUNDS = 4
COUNTDOWN_MS = 10 * SECOND_MS
SLEEP_FADE_MS = 30 * MINUTE_MS
SNOOZE_MS = 9 * MINUTE_MS

_LENGTHS = (DURATION, NUMBER, CLOCK)


def pomodoro_request(clause: Clause, moment: Moment) -> TimingAction | None:
    if verb := _verb(clause):
        return existing_timer(_unnamed(clause), verb, moment, is_latest=False, kind=Kind.POMODORO)
    if clause.has(CLOCK, "in", "at") or any(
        UNKNOWN in n.meanings and len(n.text.split()) > 1 for n in clause.names
    ):
        return None
    if not clause.has("set", *_LENGTHS) and any(UNKNOWN in n.meanings for n in clause.names):
        return None  # "pasta al pomodoro"
    asked: dict[str, float] = {}
    parts = [phrase for phrase in clause.all(NAME) if "part" in phrase.value.meanings]
    lengths = clause.all(DURATION, NUMBER)
    # "Work fifty, break ten", or "fifty of work, ten of break".
    part_leads = (
        bool(parts and lengths) and clause.precedes(parts[0], lengths[0]) and len(parts) > 1
    )
    for length in lengths:
        part = _part_of(clause, length, part_leads=part_leads)
        if not part and not asked and length.meaning == NUMBER and length.value <= MAX_ROUNDS:
            part = "rounds"
        part = part or ("break" if "work" in asked else "work")
        if part in asked:
            return None
        asked[part] = length.value if part == "rounds" else length_ms(length)
    return StartPomodoro(
        asked.get("work", WORK_MS), asked.get("break", BREAK_MS), int(asked.get("rounds", ROUNDS))
    )


def _part_of(clause: Clause, length: Phrase, *, part_leads: bool) -> str | None:
    said = [phrase for phrase in clause.phrases if phrase.meaning not in ("of", "for", "a", "the")]
    at = next(at for at, phrase in enumerate(said) if phrase is length)
    before, after = said[max(0, at - 1) : at], said[at + 1 : at + 2]
    for near in before + after if part_leads else after + before:
        part: str | None = near.value.part if near.meaning == NAME else None
        if part and (part != "rounds" or length.meaning == NUMBER):
            return part
    return None


def countdown_request(clause: Clause, moment: Moment) -> TimingAction | None:
    if verb := _verb(clause):
        return existing_timer(clause, verb, moment, is_latest=False, kind=Kind.COUNTDOWN)
    said = [
        n
        for n in clause.all(*_LENGTHS)
        if n.meaning != NUMBER or clause.before(n) != "to" or n.value > 1
    ]
    if len(said) > 1 or clause.has("until", "at", "with", DAYS):
        return None
    if not said:
        return None if clause.names else StartTimer(COUNTDOWN_MS, kind=Kind.COUNTDOWN)
    if said[0].meaning != DURATION and clause.before(said[0]) == "to":
        return None
    return StartTimer(length_ms(said[0], SECOND_MS), clause.name, Kind.COUNTDOWN)


def fade_request(clause: Clause, moment: Moment) -> TimingAction | None:
    if clause.names or clause.has("at", "until", "with", CLOCK, DAYS):
        return None
    if verb := _verb(clause):
        return existing_timer(clause, verb, moment, is_latest=False, kind=Kind.FADE)
    said = clause.all(DURATION, NUMBER)
    if len(said) > 1:
        return None
    if clause.all("fade")[0].value == "described" and not clause.has(DURATION):
        return None  # "fade down to twenty" is a level, and "fade out" is off
    if clause.has("unit"):
        return NO_LENGTH
    return StartTimer(length_ms(said[0]) if said else SLEEP_FADE_MS, kind=Kind.FADE)


def off_timer_request(clause: Clause, moment: Moment) -> TimingAction | None:
    said = clause.all(DURATION, NUMBER)
    if clause.names or len(said) > 1 or clause.has(CLOCK):
        return None
    verb = _verb(clause)
    if verb is None and said:
        return Schedule(After(length_ms(said[0])), Cue(on=False), "off")
    if verb is None and clause.all("off_timer")[0].words[0] in ("turn", "switch", "shut"):
        return existing_timer(clause, Verb.STOP, moment, is_latest=False)  # "turn off timer"
    action = existing_timer(clause, verb, moment, is_latest=False) if verb else NO_LENGTH
    if isinstance(action, OnTimers):
        return replace(action, target=replace(action.target, name="off"))
    return action


def snooze_request(clause: Clause, moment: Moment) -> TimingAction | None:
    said = clause.all(DURATION, NUMBER)
    if clause.names or len(said) > 1:
        return None
    if clause.verb in (Verb.CANCEL, Verb.STOP, Verb.ASK):
        return existing_timer(clause, clause.verb, moment, is_latest=False, kind=Kind.SNOOZE)
    if clause.has(CLOCK, "until"):
        return Refusal('Say how long, such as "snooze for ten minutes".')
    if not moment.lamp.timers.is_ringing and clause.all("snooze")[0].words[0] == "let":
        return None  # "let me sleep"
    return Snooze(length_ms(said[0]) if said else SNOOZE_MS)


def clock_request(clause: Clause) -> TimingAction | None:
    asked = {phrase.value for phrase in clause.all("clock_question")} or {"time"}
    fits = clause.has_only(
        "clock_question", "time", "tell", "ask", "is", "it", "show", "set", "again", DAYS
    )
    if not fits or clause.marks - {"today"}:
        return None
    return TellTime(time=asked != {"date"}, date=asked != {"time"})


def _verb(clause: Clause) -> Verb | None:
    """None for a request to start one."""
    if clause.verb is None and clause.has("off") and not clause.has(DURATION, NUMBER):
        return Verb.STOP
    is_definite = clause.article(clause.all(*NOUNS)[0]) == "the"
    is_another = clause.has("add") and not is_definite and not clause.has("to")
    is_shown = clause.has("show") and not is_definite
    return None if is_another or is_shown else clause.verb


def _unnamed(clause: Clause) -> Clause:
    return Clause([p for p in clause.phrases if p.meaning != NAME or not p.value.part])
