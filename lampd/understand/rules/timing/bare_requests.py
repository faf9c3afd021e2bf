"""Reads a clause that names no timer or alarm: "add two minutes", "cancel it", "ten minutes".

These words are common in other requests too, so each kind admits only the phrases that it needs.
"""

import math

from lampd.lamp.moment import Moment
from lampd.lamp.timing.actions import (
    OnTimers,
    Snooze,
    StartTimer,
    TimerSelector,
    TimingAction,
    Verb,
)
from lampd.lamp.timing.selection import named
from lampd.understand.rules.phrasebook import NUMBER
from lampd.understand.rules.timing.alarm_requests import existing_alarm, new_alarm
from lampd.understand.rules.timing.clause import Clause
from lampd.understand.rules.timing.naming import NAME, Rank
from lampd.understand.rules.timing.quantities import CLOCK, DAYS, DURATION
from lampd.understand.rules.timing.timer_requests import existing_timer, length_ms

_CORRECTING = ("correction", "change", "no", "it", "set", "is", "to", "for", "from")
_SHIFTING = ("add", "more", "less", "cancel", "off", "on", "by", "time", "of", "all")
_CHOOSING = (NAME, "ordinal", "rank")
_ABOUT = ("on", "for", "to", "of", "until", "is", "it", "left", "time", "ask", "all", "set")


def bare_request(clause: Clause, moment: Moment, *, after_timing: bool) -> TimingAction | None:
    timers = moment.lamp.timers
    own = [timer for timer in timers.running if not timer.cue]
    own += [timers.ring.timer] if timers.ring and timers.ring.timer else []
    is_given = bool(clause.names) and clause.names[0].rank is Rank.GIVEN
    if is_given and after_timing and clause.has_only(NAME, "it", "rename", "correction", "no"):
        return OnTimers(Verb.RENAME, TimerSelector(is_latest=True), name=clause.name)
    if not all(named(own, name.text) for name in clause.names):
        is_shift = clause.verb is Verb.SHIFT and clause.has(DURATION) and len(clause.names) == 1
        if own and is_shift and clause.before(clause.all(NAME)[0], frozenset()) == "the":
            # "Give the rice two more minutes" is told that there is no such timer.
            return _on_timer(clause, moment, after_timing=after_timing)
        return _new(clause, after_timing=after_timing)
    is_on_alarm = after_timing and moment.alarms.latest and not (clause.names or timers.ring)
    action = _on_latest_alarm(clause) if is_on_alarm else None
    action = action or _on_timer(clause, moment, after_timing=after_timing)
    return action or _new(clause, after_timing=after_timing)


def _on_timer(clause: Clause, moment: Moment, *, after_timing: bool) -> TimingAction | None:
    timers, verb = moment.lamp.timers, clause.verb
    durations, said = clause.all(DURATION), clause.all(DURATION, NUMBER)
    is_chosen = clause.has(NAME) or (
        bool(timers.running) and any(clause.before(p, frozenset()) == "the" for p in durations)
    )
    is_chosen |= clause.has("ordinal", "rank") and (after_timing or len(timers.running) > 1)
    is_meant = is_chosen or after_timing

    def on_it(verb: Verb) -> TimingAction | None:
        is_latest = after_timing and (verb is not Verb.ASK or clause.has("it"))
        return existing_timer(clause, verb, moment, is_latest=is_latest)

    if verb is Verb.ASK:
        is_asked = (is_chosen and clause.has("the", "how_long", "left")) or (
            clause.has("how_long") and (is_meant or _could_ask(clause, moment))
        )
        fits = clause.has_only("how_long", DURATION, *_ABOUT, *_CHOOSING)
        return on_it(verb) if is_asked and fits else None
    is_shift = (
        verb in (Verb.SHIFT, Verb.CANCEL) or clause.has("off") or any(n.value < 0 for n in said)
    )
    if (
        said
        and is_shift
        and clause.has_only(DURATION, NUMBER, *_SHIFTING, *_CORRECTING, *_CHOOSING)
    ):
        if clause.has("off") and verb is None and clause.after(said[0]) != "off":
            return None  # "off for ten minutes"
        if not durations and not (
            is_meant and clause.has("add", "less") and not clause.has("by", "to")
        ):
            return None  # "increase by ten" is the brightness
        if timers.ring and not clause.has("less", "cancel", "off", NAME):
            return Snooze(length_ms(said[0]))
        if not timers.running and not clause.has("less", "cancel", "off") and _wants_time(clause):
            return StartTimer(length_ms(said[0]))
        return on_it(Verb.CANCEL if verb is Verb.CANCEL else Verb.SHIFT)
    if said and verb in (None, Verb.CHANGE, Verb.RESTART):
        fits = clause.has_only(DURATION, NUMBER, "restart", *_CORRECTING, *_CHOOSING)
        is_change = clause.is_correction or verb or (is_chosen and clause.has("set", "to"))
        return on_it(Verb.CHANGE) if fits and is_change and is_meant and timers.running else None
    if verb in (Verb.CANCEL, Verb.STOP, Verb.PAUSE, Verb.RESUME, Verb.RESTART):
        verbs = ("cancel", "stop", "pause", "resume", "restart", "set", "again", "briefly")
        fits = clause.has_only(*verbs, *_CHOOSING, DURATION, "it", "all", "of", "correction", "no")
        # Bare "pause", and "stop it", are for the light.
        is_pointed = verb is Verb.CANCEL or (verb is not Verb.STOP and clause.has("it", "all"))
        is_all = verb is Verb.CANCEL and clause.has("all") and bool(timers.running)
        is_meant = is_chosen or (not said and ((after_timing and is_pointed) or is_all))
        return on_it(verb) if fits and is_meant else None
    if clause.has("again") and clause.has("set") and is_meant:
        is_paused = any(timer.is_paused for timer in timers.running)
        fits = clause.has_only("again", "set", "it", *_CHOOSING)
        is_start = clause.all("set")[0].words == ("start",)
        return on_it(Verb.RESUME if is_paused else Verb.RESTART) if fits and is_start else None
    return None


def _wants_time(clause: Clause) -> bool:
    """With no timer, "five more minutes" starts one, and "add five minutes" has none to add to."""
    is_verb_said = any(phrase.words for phrase in clause.all("add", "more"))
    return clause.has("add", "more") and clause.has(DURATION) and not is_verb_said


def _could_ask(clause: Clause, moment: Moment) -> bool:
    """ "How long is it?" needs a timer to be about one; "how long is left?" does not."""
    words = {word for phrase in clause.phrases for word in phrase.words}
    return bool(moment.lamp.timers.running or words & {"left", "remaining", "longer", "go"})


def _on_latest_alarm(clause: Clause) -> TimingAction | None:
    verb = clause.verb
    if verb is Verb.ASK:
        fits = clause.has("how_long") and clause.has("it") and clause.has_only("how_long", *_ABOUT)
    elif verb is Verb.CANCEL and not clause.has(DURATION):
        fits = clause.has_only("cancel", "it", "all", "correction", "no", "ordinal", CLOCK, DAYS)
    elif verb is Verb.SHIFT:
        fits = clause.has(DURATION) and clause.has_only(DURATION, *_SHIFTING, *_CORRECTING)
    else:
        is_time = clause.has(CLOCK, NUMBER) and clause.is_correction
        is_days = "every" in clause.marks and not clause.has(CLOCK, NUMBER)
        is_sunrise = clause.has("sunrise") and (clause.is_correction or clause.has("with"))
        is_sunrise |= any(phrase.value == "without" for phrase in clause.all("sunrise"))
        sunrise = ("sunrise", DURATION, "with") if is_sunrise else ()
        fits = (is_time or is_days or is_sunrise) and clause.has_only(
            CLOCK, NUMBER, DAYS, "at", "restart", *sunrise, *_CORRECTING
        )
        verb = Verb.CHANGE
    return existing_alarm(clause, verb, is_latest=True) if fits else None


def _new(clause: Clause, *, after_timing: bool) -> TimingAction | None:
    """A length alone starts a timer. A time alone is the answer to "say when"."""
    durations, clocks = clause.all(DURATION), clause.all(CLOCK)
    if after_timing and len(clocks) == 1 and clause.has_only(CLOCK, DAYS, "at", "for", "set"):
        return new_alarm(clause)
    if len(durations) != 1 or durations[0].words in (
        ("a", "second"),
        ("a", "minute"),
    ):
        return None
    names = clause.all(NAME)
    # "Ten minutes for the pasta", but not "red for ten minutes" or "for ten minutes, red".
    is_named_well = all(
        name.value.rank is Rank.GIVEN
        or (clause.before(name) == "for" and "hue" not in name.value.meanings)
        for name in names
    )
    spare = ("it", "no", "correction") if after_timing else ()
    if (
        len(names) > 1
        or not is_named_well
        or not clause.has_only(DURATION, NAME, "set", "for", *spare)
    ):
        return None
    if clause.before(durations[0]) == "for" and not after_timing:
        return None  # "turn on for ten minutes"
    if any(phrase.words[-1] == "on" for phrase in clause.all("set")):
        return None
    is_vague = math.isnan(durations[0].value)
    return None if is_vague else StartTimer(durations[0].value, clause.name)
