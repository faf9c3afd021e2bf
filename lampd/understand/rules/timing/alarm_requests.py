"""Reads a clause about alarms, waking or reminders."""

from dataclasses import replace

from lampd.lamp.moment import Moment
from lampd.lamp.timing.actions import (
    OnAlarms,
    Refusal,
    Schedule,
    SetAlarm,
    TimerSelector,
    TimingAction,
    Verb,
)
from lampd.lamp.timing.alarms import SUNRISE_MS
from lampd.lamp.timing.clock_times import at_of, clock_of, days_in
from lampd.lamp.timing.selection import alarms_meant, named
from lampd.lamp.timing.timers import Cue
from lampd.lamp.timing.times import After, At, Unreadable
from lampd.understand.rules.phrasebook import NUMBER, Phrase
from lampd.understand.rules.timing.clause import Clause
from lampd.understand.rules.timing.naming import NAME, NOUNS, Rank
from lampd.understand.rules.timing.quantities import CLOCK, DAYS, DURATION
from lampd.understand.rules.timing.timer_requests import new_timer, target_of, timer_request

_NO_TIME = Refusal('Say when, such as "wake me at 7:30".')
_OF_LENGTH = {"shorter", "longer", "shorten", "lengthen", "extend", "prolong", "reduce", "increase"}


def alarm_request(clause: Clause, moment: Moment, *, after_timing: bool) -> TimingAction | None:
    verb, times = clause.verb, clause.all(CLOCK, NUMBER)
    noun = clause.all(*NOUNS, "sunrise")[0]
    is_definite = clause.article(noun) in ("the", "it", "all")
    is_stopped = clause.has("off") or (clause.before(noun, frozenset()) == "no" and not times)
    if clause.has("dont") or (verb is None and is_stopped):
        verb = Verb.STOP
    elif (
        verb is Verb.SHIFT
        and not is_definite
        and (times or not clause.has("more", "less") or clause.article(noun) == "a")
    ):
        verb = None  # "add an alarm for seven"
    elif verb is Verb.RESTART and not times:
        return None
    elif verb in (None, Verb.RESTART) and noun.value != "new" and moment.alarms:
        is_moved = is_definite and any(clause.before(time) == "to" for time in times)
        is_corrected = clause.has("correction", "no") and after_timing and moment.alarms.latest
        is_tuned = is_definite and not times and ("every" in clause.marks or clause.has("sunrise"))
        if (
            is_moved
            or (times and is_corrected)
            or is_tuned
            or (times and "instead" in _words(clause))
        ):
            verb = Verb.CHANGE
    if verb is None and not times and clause.has_only("alarm", "all", "tell", "about", DAYS, "for"):
        verb = Verb.ASK if clause.is_plural or is_definite else None
    if verb in (None, Verb.RESTART):
        return new_alarm(clause)
    if clause.has("show") and clause.article(noun) == "a":
        return None  # "show an alarm clock" is a picture
    timers = moment.lamp.timers
    is_timer = not moment.alarms and timers.running and not timers.is_ringing
    # "Alarm in ten minutes" set a timer.
    is_timer = is_timer and (not clause.is_plural or bool(named(timers.running, "alarm")))
    if is_timer and not clause.has(CLOCK, NUMBER, DAYS) and clause.has(*NOUNS):
        return timer_request(clause, moment, after_timing=after_timing)
    is_latest = after_timing and bool(moment.alarms.latest) and clause.has("it", "correction", "no")
    action = existing_alarm(clause, verb, is_latest=is_latest)
    if isinstance(action, OnAlarms) and clause.names and not alarms_meant(action.target, moment):
        # The word that is no alarm's name may be one that we do not know.
        is_loose = len(clause.names) == 1 and clause.names[0].rank is Rank.LOOSE
        is_clear = is_loose and verb is Verb.ASK
        return replace(action, target=replace(action.target, name=None)) if is_clear else action
    return action


def reminder_request(clause: Clause, moment: Moment, *, after_timing: bool) -> TimingAction | None:
    """Only one that is soon, or at a time of day, is for a lamp; the rest are for a calendar."""
    times = clause.all(CLOCK) or [n for n in clause.all(NUMBER) if clause.before(n) == "at"]
    is_event = any("event" in name.meanings for name in clause.names)
    if clause.verb not in (None, Verb.SHIFT) and not clause.has("elapsed"):
        is_known = not clause.names or named(moment.lamp.timers.running, clause.names[0].text)
        if not clause.has("remind") or not is_known or clause.has(DAYS):
            return None
        if moment.lamp.timers.running and not times:
            return timer_request(clause, moment, after_timing=after_timing)
        is_alarm = moment.alarms and clause.verb
        return (
            existing_alarm(clause, clause.verb, is_latest=False)
            if is_alarm and clause.verb
            else None
        )
    if times:
        is_ours = clause.has("remind") and not is_event and not clause.has(DURATION)
        return new_alarm(clause) if is_ours and len(clause.names) < 2 else None
    said = clause.all(DURATION) or [n for n in clause.all(NUMBER) if clause.before(n) == "in"]
    if (
        len(said) != 1
        or clause.has("until", DAYS)
        or (clause.has("tell") and clause.names and not clause.has("in"))
    ):
        return None
    return new_timer(clause)


def new_alarm(clause: Clause) -> TimingAction | None:
    times, durations = clause.all(CLOCK, NUMBER), clause.all(DURATION)
    is_waking = clause.has("alarm", "wake", "sunrise") or not clause.has("remind", "timer")
    sunrise = _sunrise_length(clause)
    waits = [duration for duration in durations if duration is not sunrise]
    if len(times) + len(waits) > 1 or clause.has("and", "except"):
        return None
    if clause.has("with") and not (clause.has("sunrise") or clause.has("wake")):
        return None
    sunrise_ms = _sunrise_ms(clause)
    if waits:
        if clause.has("until") or (clause.names and not clause.has("in", "for")):
            return None
        if sunrise_ms:
            return SetAlarm(After(waits[0].value), sunrise_ms, clause.name)
        return new_timer(clause, "alarm")
    if not times:
        is_asked = clause.has("set", "add", DAYS, "unit") or _words(clause) & {"me", "us"}
        is_named_well = all(
            clause.before(name) in ("at", "for") or name.value.rank is Rank.GIVEN
            for name in clause.all(NAME)
        )
        return _NO_TIME if is_asked and is_named_well else None
    if times[0].meaning == NUMBER and clause.before(times[0]) == "in":
        return new_timer(clause, "alarm")  # "wake me in twenty"
    if any(_is_date(clause, name) for name in clause.all(NAME)):
        return Refusal("An alarm takes a time and days of the week, not a date.")
    at = _at(times[0], clause.marks)
    if isinstance(at, Unreadable):
        return Refusal(at.reason)
    if clause.has("lights_off"):
        return Schedule(at, Cue(on=False), "off")
    if sunrise_ms is None:
        sunrise_ms = SUNRISE_MS if is_waking else 0
    is_named = clause.names and (clause.names[0].rank is not Rank.LOOSE or not is_waking)
    return SetAlarm(at, sunrise_ms, clause.name if is_named else None, is_waking)


def existing_alarm(clause: Clause, verb: Verb, *, is_latest: bool) -> TimingAction | None:
    if verb in (Verb.PAUSE, Verb.RESUME, Verb.RENAME, Verb.RESTART):
        return Refusal("An alarm can be set, changed, skipped or cancelled.")
    times, marks, durations = clause.all(CLOCK, NUMBER), clause.marks, clause.all(DURATION)
    target = target_of(clause)
    times = [time for time in times if time.words[0] != target.name]
    if verb is Verb.SHIFT and clause.has("sunrise") and _words(clause) & _OF_LENGTH:
        return _resized_sunrise(clause, replace(target, marks=marks, is_latest=is_latest))
    if verb is Verb.SHIFT and times and not durations:
        verb = Verb.CHANGE  # "push my alarm to eight"
    elif verb is Verb.CHANGE and durations and not clause.has("sunrise"):
        verb = Verb.SHIFT
    elif verb is Verb.CANCEL and clause.has("sunrise") and not clause.has("alarm"):
        return OnAlarms(Verb.CHANGE, replace(target, is_latest=is_latest), sunrise_ms=0)
    action = OnAlarms(verb, target)
    if verb is Verb.CHANGE:
        # Days before the noun say which alarm; any others are its new days.
        which = [d for d in clause.all(DAYS) if clause.after(d, frozenset({CLOCK})) in NOUNS]
        new_marks = frozenset[str]().union(*(d.value for d in clause.all(DAYS) if d not in which))
        marks = frozenset[str]().union(*(days.value for days in which))
        action = replace(action, sunrise_ms=_sunrise_ms(clause))
        if times and clause.after(times[-1]) not in NOUNS:
            new = _at(times.pop(), new_marks)
            if isinstance(new, Unreadable):
                return Refusal(new.reason)
            action = replace(action, at=new)
        elif days_in(new_marks):
            action = replace(action, days=days_in(new_marks))
        elif action.sunrise_ms is None:
            return _NO_TIME
    elif verb is Verb.SHIFT:
        if len(durations) != 1:
            return Refusal('Say how much, such as "ten minutes later".')
        action = replace(action, ms=durations[0].value * (-1 if clause.has("less") else 1))
    if len(times) > 1 or clause.has("and"):
        return None
    at = _at(times[0], marks) if times else None
    if isinstance(at, Unreadable):
        return Refusal(at.reason)
    target = replace(target, at=at, marks=marks)
    return replace(
        action, target=replace(target, is_latest=is_latest and target == TimerSelector())
    )


def _resized_sunrise(clause: Clause, target: TimerSelector) -> TimingAction:
    """ "Ten minutes shorter" is by that much, and "shorter, ten minutes" is to it."""
    durations = clause.all(DURATION)
    if len(durations) != 1:
        return Refusal('Say how long, such as "make the sunrise ten minutes".')
    length = durations[0]
    if clause.before(length) == "by" or clause.after(length) in ("more", "less"):
        sign = -1 if clause.has("less") else 1
        return OnAlarms(Verb.CHANGE, target, sunrise_by_ms=sign * length.value)
    return OnAlarms(Verb.CHANGE, target, sunrise_ms=length.value)


def _is_date(clause: Clause, name: Phrase) -> bool:
    """Such as "on the 15th of March" or "next week"."""
    is_led = clause.before(name) in ("on", "rank", "in")
    return any(word[0].isdigit() for word in name.words) or (
        is_led and name.value.rank is Rank.LOOSE
    )


def _at(time: Phrase, marks: frozenset[str]) -> At | Unreadable:
    return at_of(time.value if time.meaning == CLOCK else clock_of(time.words[0]), marks)


def _sunrise_length(clause: Clause) -> Phrase | None:
    if not clause.has("sunrise"):
        return None
    has_time = clause.has(CLOCK, NUMBER)
    durations = clause.all(DURATION)
    is_lone = has_time or clause.is_correction or clause.has("the")
    return next(
        (
            duration
            for duration in durations
            if clause.after(duration, frozenset({"of"})) == "sunrise"
            or clause.before(duration) in ("sunrise", "of", "over")
            or (is_lone and len(durations) == 1 and clause.before(duration) != "in")
        ),
        None,
    )


def _sunrise_ms(clause: Clause) -> float | None:
    """None where nothing is said of it."""
    if not clause.has("sunrise"):
        return None
    if any(phrase.value == "without" for phrase in clause.all("sunrise")):
        return 0
    length = _sunrise_length(clause)
    return float(length.value) if length else SUNRISE_MS


def _words(clause: Clause) -> set[str]:
    return {word for phrase in clause.phrases for word in phrase.words}
