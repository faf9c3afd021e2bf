"""Reads requests about timers and alarms, and the time clauses of other requests."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lampd.lamp.moment import Moment
from lampd.lamp.timing.actions import (
    OnTimers,
    Refusal,
    Several,
    StartTimer,
    TimerSelector,
    TimingAction,
    Verb,
)
from lampd.lamp.timing.dispatch import perform_timing
from lampd.understand.rules.phrasebook import NUMBER, Phrase, Phrasebook
from lampd.understand.rules.timing import special_requests as special
from lampd.understand.rules.timing.alarm_requests import alarm_request, new_alarm, reminder_request
from lampd.understand.rules.timing.bare_requests import bare_request
from lampd.understand.rules.timing.clause import VERBS, Clause
from lampd.understand.rules.timing.naming import NAME, NOUNS, QUANTITIES, with_names
from lampd.understand.rules.timing.quantities import CLOCK, DURATION, Quantities
from lampd.understand.rules.timing.splitting import Split, split
from lampd.understand.rules.timing.timer_requests import new_timer, timer_request

MAX_WORDS = 80
_SUBJECTS = NOUNS | {
    DURATION,
    CLOCK,
    "clock_question",
    "how_long",
    "snooze",
    "time",
    "sunrise",
    "awake",
}
_RATIO = re.compile(r"([1-9][0-9]{1,2})/([0-9]{1,2})")


class TimingReader:
    def __init__(self, folder: Path) -> None:
        self._quantities = Quantities(folder)
        self._requests = Phrasebook.from_files(folder / "time_requests.yaml")
        self._clauses = Phrasebook.from_files(folder / "time_clauses.yaml")

    def read(
        self, words: Sequence[str], moment: Moment, *, after_timing: bool
    ) -> TimingAction | None:
        """None unless the whole request is about timers or alarms. `words` are `request_words`."""
        if len(words) > MAX_WORDS:
            return None
        if any(word.startswith("pom") for word in words):  # "a 50/10 pomodoro"
            words = _RATIO.sub(r"\1 minutes , \2 minutes", " ".join(words)).split()
        phrases = self._quantities.find(words, self._requests)
        timers = moment.lamp.timers
        is_busy = after_timing or timers.running or timers.ring
        if not is_busy and _SUBJECTS.isdisjoint(phrase.meaning for phrase in phrases):
            return None
        actions = _read_all(with_names(phrases), moment, after_timing=after_timing)
        if not actions:
            return None
        return actions[0] if len(actions) == 1 else Several(tuple(actions))

    def split_when(self, words: Sequence[str]) -> Split:
        """The time clauses of any other request, and the words that remain."""
        return split(self._quantities.find(words, self._clauses))

    def duration_ms(self, words: Sequence[str]) -> float | None:
        """The length of time that the words are, if they are one and nothing else."""
        found = self._quantities.find(words, self._clauses)
        if len(found) != 1 or found[0].meaning != DURATION:
            return None
        return None if math.isnan(found[0].value) or found[0].value < 0 else float(found[0].value)


def _read_all(
    phrases: list[Phrase], moment: Moment, *, after_timing: bool
) -> list[TimingAction] | None:
    """Whisper's commas fall anywhere, so each clause is the longest run that makes sense."""
    joints = [at for at, phrase in enumerate(phrases) if phrase.meaning in ("comma", "and")]
    actions: list[TimingAction] = []
    earlier: Clause | None = None
    start = 0
    while start < len(phrases):
        if start in joints:
            start += 1
            continue
        for end in reversed([*(at for at in joints if at > start), len(phrases)]):
            clause = _continuing(Clause(phrases[start:end]), earlier)
            if end < len(phrases) and Clause(clause.pieces[-1]).has_only("no", "correction"):
                continue  # "five minutes, no, ten": the "no" belongs to what follows
            if action := _read_clause(clause, moment, after_timing=after_timing or bool(actions)):
                break
        else:
            return None
        # "Let me sleep for an hour, then wake me" says the same thing twice.
        is_echo = actions and clause.has_only("wake")
        actions = actions if is_echo else _corrected(actions, action)
        earlier, start = clause, end
        if start < len(phrases):  # what follows may speak of what this sets
            result = perform_timing(action, moment)
            moment = replace(moment, lamp=result.lamp, alarms=result.alarms)
    return actions


def _continuing(clause: Clause, earlier: Clause | None) -> Clause:
    """Lends a clause what it leaves unsaid: "…and one for ten minutes", "…and the egg timer"."""
    if earlier is None or clause.verb or clause.is_correction:
        return clause
    has_quantity = clause.has(*QUANTITIES)
    if earlier.verb in (None, Verb.SHIFT) or clause.has("set"):
        nouns = earlier.all(*NOUNS)[:1] if has_quantity and not clause.has(*NOUNS) else []
        # "…and red for ten minutes" is a light.
        is_light = any("hue" in name.meanings for name in clause.names) or clause.has("on", "off")
        verbs = earlier.all(*VERBS) if not clause.has("set", *NOUNS) else []
        lent = [*verbs, *(noun._replace(value="one") for noun in nouns if not is_light)]
        return Clause([*clause.phrases, *lent]) if lent and has_quantity else clause
    nouns = [] if clause.has(NAME, *NOUNS) else earlier.all(*NOUNS)[:1]
    if nouns and not clause.has(*QUANTITIES, "ordinal"):
        return clause
    return Clause([*earlier.all(*VERBS, "all"), *clause.phrases, *nouns])


def _corrected(actions: list[TimingAction], action: TimingAction) -> list[TimingAction]:
    """ "Five minutes, no, ten" is one timer."""
    last = actions[-1] if actions else None
    is_change = isinstance(action, OnTimers) and action.verb is Verb.CHANGE
    if (
        isinstance(last, StartTimer)
        and isinstance(action, OnTimers)
        and is_change
        and action.target.is_latest
    ):
        return [*actions[:-1], replace(last, duration_ms=action.ms)]
    return [*actions, action]


def _read_clause(clause: Clause, moment: Moment, *, after_timing: bool) -> TimingAction | None:
    if not clause.phrases:
        return None
    if clause.has("pomodoro") and not clause.has("foreign", "dont", "alarm", "wake"):
        is_start = clause.verb is None or not clause.has("and")
        return special.pomodoro_request(clause, moment) if is_start else None
    if clause.has("and") or not clause.is_one_request():
        return None
    is_denied = clause.has("keep", "not") or (clause.has("dont") and not clause.has("wake"))
    if is_denied:
        return _denied(clause, moment, after_timing=after_timing)
    if clause.has("awake") and moment.lamp.timers.is_ringing and not clause.names:
        return OnTimers(Verb.STOP, TimerSelector())
    if clause.has("awake") and clause.has("at", "by") and not clause.has(*NOUNS):
        return new_alarm(clause) if clause.has(CLOCK, NUMBER) else None  # "make sure I'm up by six"
    if clause.has("snooze"):
        return special.snooze_request(clause, moment)
    if clause.has("fade"):
        return special.fade_request(clause, moment)
    if clause.has("off_timer"):
        return special.off_timer_request(clause, moment)
    if clause.has("countdown"):
        return special.countdown_request(clause, moment)
    if clause.has("timer"):
        if _has_time_of_day(clause) and clause.verb is None:
            return new_alarm(clause)  # "a timer for 7 pm"
        return timer_request(clause, moment, after_timing=after_timing)
    if clause.has("alarm", "wake") or _is_about_sunrise(clause, moment):
        return alarm_request(clause, moment, after_timing=after_timing)
    if clause.has("clock_question") or (clause.has("time") and clause.has_only("time", "ask")):
        return special.clock_request(clause)
    if clause.has("remind") or (clause.has("tell") and not clause.has("how_long")):
        return reminder_request(clause, moment, after_timing=after_timing)
    is_timing = clause.has("time") and (clause.phrases[0].meaning == "time" or clause.has("set"))
    if is_timing and clause.has(DURATION) and clause.verb is None:
        return None if clause.has("in") else new_timer(clause)  # "time the eggs for six minutes"
    said = [phrase for phrase in clause.phrases if phrase.meaning != "tell"]
    return bare_request(Clause(said), moment, after_timing=after_timing) if said else None


def _denied(clause: Clause, moment: Moment, *, after_timing: bool) -> TimingAction | None:
    """ "Don't cancel the timer" is about timers, and asks for nothing."""
    said = Clause([p for p in clause.phrases if p.meaning not in ("keep", "not", "dont")])
    if said.has(*NOUNS) or _read_clause(said, moment, after_timing=after_timing):
        return Refusal("Nothing was changed.")
    return None


def _has_time_of_day(clause: Clause) -> bool:
    return any(
        clause.before(time) in ("at", "until")
        or (time.meaning == CLOCK and (time.value.is_marked or not time.words[0][0].isdigit()))
        for time in clause.all(CLOCK, NUMBER)
    )


def _is_about_sunrise(clause: Clause, moment: Moment) -> bool:
    """A sunrise is an alarm's if it has a time, or is "the" sunrise and is not showing."""
    if not clause.has("sunrise") or clause.names or clause.has("it", "correction", "no"):
        return False
    if clause.has(CLOCK) or any(clause.before(n) in ("at", "for") for n in clause.all(NUMBER)):
        return True
    is_tuned = clause.verb is Verb.CANCEL or (clause.has(DURATION) and not clause.has("in", "over"))
    is_tuned |= clause.verb is Verb.SHIFT and not clause.has(DURATION)
    is_showing = moment.lamp.on and moment.lamp.program.name == "Sunrise"
    return is_tuned and clause.has("the") and bool(moment.alarms) and not is_showing
