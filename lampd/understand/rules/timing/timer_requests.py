"""Reads a clause about timers. Each reader gives None for a clause that is not wholly its own."""

from dataclasses import replace

from lampd.lamp.moment import Moment
from lampd.lamp.timing.actions import (
    OnTimers,
    Refusal,
    Schedule,
    Several,
    StartTimer,
    TimerSelector,
    TimingAction,
    Verb,
)
from lampd.lamp.timing.selection import timers_meant
from lampd.lamp.timing.timers import MAX_TIMERS, Cue, Kind
from lampd.lamp.timing.times import HOUR_MS, MINUTE_MS, SECOND_MS, UNCLEAR_DURATION, After
from lampd.understand.rules.phrasebook import NUMBER, Phrase
from lampd.understand.rules.timing.clause import Clause
from lampd.understand.rules.timing.naming import NAME, NOUNS, Rank
from lampd.understand.rules.timing.quantities import CLOCK, DURATION

NO_LENGTH = Refusal('Say how long, such as "timer for ten minutes".')
_OF_LENGTH = frozenset({"a", "of"})
_NO_SKIPPING = frozenset[str]()


def length_ms(phrase: Phrase, unit_ms: float = MINUTE_MS) -> float:
    """A bare number is in `unit_ms`, and 1:30 is a minute and a half."""
    if phrase.meaning == CLOCK:
        return float(phrase.value.hour * MINUTE_MS + phrase.value.minute * SECOND_MS)
    return float(phrase.value * (unit_ms if phrase.meaning == NUMBER else 1))


def lengths(clause: Clause) -> list[Phrase]:
    """What may be a length of time. The 2 of "timer 2 for five minutes" is a name."""
    said = clause.all(DURATION, NUMBER, CLOCK)
    label = _label(clause)
    return [phrase for phrase in said if phrase is not label]


def _label(clause: Clause) -> Phrase | None:
    needs_length = clause.verb in (None, Verb.SHIFT, Verb.CHANGE)
    if needs_length and len(clause.all(DURATION, NUMBER, CLOCK)) < 2:
        return None
    return next((n for n in clause.all(NUMBER) if clause.before(n, _NO_SKIPPING) in NOUNS), None)


def target_of(
    clause: Clause, kind: Kind | None = None, length: Phrase | None = None
) -> TimerSelector:
    label, ordinals, ranks = _label(clause), clause.all("ordinal"), clause.all("rank")
    names = [name.text for name in clause.names if name.rank is not Rank.GIVEN]
    if clause.verb is not Verb.RENAME and clause.name:
        names = [clause.name]
    return TimerSelector(
        kind=kind,
        name=names[0] if names else label.words[0] if label else None,
        duration_ms=length_ms(length) if length else None,
        ordinal=int(ordinals[0].value) if ordinals else None,
        rank=ranks[0].value if ranks else None,
        is_all=clause.is_plural,
        is_inverse=clause.has("except"),
    )


def new_timer(clause: Clause, name: str | None = None) -> TimingAction | None:
    said, label = lengths(clause), _label(clause)
    is_with_more = any(
        (clause.before(p), clause.after(p, _OF_LENGTH)) != ("timer", DURATION)
        for p in clause.all("with")
    )
    if clause.has("off", "except") or is_with_more:
        return None
    if clause.marks - {"today", "am", "pm", "night"}:
        return Refusal("A timer starts now and runs once; for other days, set an alarm.")
    aims = [n.meanings for n in clause.names if n.rank is Rank.PURPOSE and not clause.has("remind")]
    if any("foreign" in aim for aim in aims):
        return None  # "a timer to dim the lights" is a change to come
    is_off = clause.has("lights_off") or any(
        aim & {"stop", "off"} and aim <= {"stop", "off", "it", "filler"} for aim in aims
    )
    if not said:
        is_named_well = len(clause.names) < 2 and (
            clause.has("set", "add", "unit") or all(n.rank is not Rank.LOOSE for n in clause.names)
        )
        return NO_LENGTH if is_named_well else None
    if clause.has("unit") and not clause.has(DURATION):
        return Refusal(UNCLEAR_DURATION)
    if len(said) > 1:
        if len(said) > 2 or said[0].meaning != NUMBER or len(clause.pieces) > 1:
            return None
        if not clause.is_plural or said[0].value not in range(2, MAX_TIMERS + 1):
            return Refusal(UNCLEAR_DURATION)  # "five or ten minutes"
        return Several((StartTimer(length_ms(said[1])),) * int(said[0].value))
    if is_off:
        return Schedule(After(length_ms(said[0])), Cue(on=False), "off")
    if said[0].meaning == NUMBER and clause.after(said[0], _NO_SKIPPING) == NAME:
        return Refusal(UNCLEAR_DURATION)  # "ten parsecs"
    return StartTimer(length_ms(said[0]), clause.name or (label.words[0] if label else name))


def timer_request(clause: Clause, moment: Moment, *, after_timing: bool) -> TimingAction | None:
    """A clause that names timers."""
    verb, noun = clause.verb, clause.all(*NOUNS, "tell", "time")[0]
    is_definite = clause.article(noun) in ("the", "it", "all")
    if verb is Verb.SHIFT and not clause.has("less"):
        adds = clause.all("add")
        is_onto = clause.before(noun, frozenset({"a", NAME, DURATION})) in ("to", "on")
        is_new = bool(adds) and clause.precedes(adds[0], noun) and not (is_definite or is_onto)
        verb = None if is_new or noun.value == "new" or clause.article(noun) == "a" else verb
    if verb is None and (clause.has("off") or clause.before(noun) == "no"):
        verb = Verb.SHIFT if _takes_off(clause) else Verb.STOP
        if verb is Verb.STOP and lengths(clause) and not is_definite:
            verb = None
    if verb is None and noun.value != "new":
        verb = _implied_verb(clause, moment, is_definite=is_definite, after_timing=after_timing)
    if verb is None:
        # In "scrub the five minute timer", the word that we do not know is the verb.
        is_verb_unknown = is_definite and clause.phrases[0].meaning == NAME
        is_described = any(_describes(clause, length) for length in lengths(clause))
        return None if is_verb_unknown and is_described else new_timer(clause)
    if verb is Verb.ASK and clause.has("show") and clause.article(noun) == "a":
        return new_timer(clause) if lengths(clause) else None  # "show an egg timer" is a picture
    return existing_timer(clause, verb, moment, is_latest=after_timing and _says_it(clause))


def _implied_verb(
    clause: Clause, moment: Moment, *, is_definite: bool, after_timing: bool
) -> Verb | None:
    said, found = lengths(clause), timers_meant(target_of(clause), moment)
    if said:
        is_reset = is_definite and clause.before(said[-1]) == "to"
        is_corrected = after_timing and clause.has("correction", "no", "it") and not clause.names
        is_corrected |= is_definite and (clause.has("correction") or len(said) > 1)
        is_made = is_definite and any(p.words == ("make",) for p in clause.all("set"))
        return Verb.CHANGE if found and (is_reset or is_corrected or is_made) else None
    if clause.has("set", "again", "on") and any(timer.is_paused for timer in found):
        return Verb.RESUME
    if clause.has("again", "over"):
        return Verb.RESTART
    return Verb.ASK if not clause.has("set", "a", "unit") and (found or clause.is_plural) else None


def _says_it(clause: Clause) -> bool:
    return clause.has("it", "correction", "no") and not clause.is_plural


def _takes_off(clause: Clause) -> bool:
    """ "Two minutes off the timer", but not "turn the two minute timer off"."""
    return any(clause.after(length) in ("off", "from") for length in lengths(clause))


def existing_timer(
    clause: Clause, verb: Verb, moment: Moment, *, is_latest: bool, kind: Kind | None = None
) -> TimingAction | None:
    said = lengths(clause)
    if clause.has("with", "lights_off") or (verb is Verb.SKIP and kind is None):
        return None
    if verb is Verb.CANCEL and said and (_takes_off(clause) or not clause.has(*NOUNS, "the")):
        verb = Verb.SHIFT  # "remove two minutes"
    amounts = [length for length in said if not _describes(clause, length)] or said[:1]
    is_to = bool(amounts) and clause.before(amounts[-1]) == "to"
    if (verb is Verb.SHIFT and is_to) or (
        verb is Verb.RESTART and amounts and not _describes(clause, amounts[-1])
    ):
        verb = Verb.CHANGE
    amount = amounts[-1] if amounts and verb in (Verb.SHIFT, Verb.CHANGE) else None
    described = [length for length in said if length is not amount]
    if len(described) > 1:
        return None
    target = target_of(clause, kind, described[0] if described else None)
    if is_latest and target == TimerSelector(kind):
        target = replace(target, is_latest=True)
    if target.name and " and " in target.name and len(timers_meant(target, moment)) > 1:
        target = replace(target, is_all=True)
    if verb is Verb.RENAME:
        is_given = clause.names and clause.names[0].rank is Rank.GIVEN
        return OnTimers(verb, target, name=clause.name) if is_given else None
    if len(clause.names) > 1 and not timers_meant(target, moment):
        return None
    if verb not in (Verb.SHIFT, Verb.CHANGE):
        return OnTimers(verb, target)
    if amount is None:
        return Refusal('Say how much, such as "add two minutes".')
    ms = length_ms(amount, _unit_of(target, moment) if verb is Verb.CHANGE else MINUTE_MS)
    is_less = clause.has("less", "cancel", "off")
    return OnTimers(verb, target, -abs(ms) if verb is Verb.SHIFT and is_less else ms)


def _describes(clause: Clause, length: Phrase) -> bool:
    """Whether a length says which timer: "the five minute timer", "from five minutes"."""
    is_before_noun = clause.after(length, frozenset({NAME})) in NOUNS
    return is_before_noun or clause.before(length, _NO_SKIPPING) in ("the", "from")


def _unit_of(target: TimerSelector, moment: Moment) -> float:
    """ "Make that fifteen" keeps the unit that the timer was set in."""
    found = timers_meant(target, moment)
    duration_ms = found[0].duration_ms if found else MINUTE_MS
    return next((unit for unit in (HOUR_MS, MINUTE_MS) if duration_ms % unit == 0), None) or (
        SECOND_MS if duration_ms < 2 * MINUTE_MS else MINUTE_MS
    )
