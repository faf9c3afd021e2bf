"""Reads a request that may have times in it, or several parts. No time is ever dropped."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from lampd.compose import actions as do
from lampd.compose import saved
from lampd.compose.commands import MAX_CLAUSES, clauses_of, read_command
from lampd.compose.edits import Beyond
from lampd.compose.exact import ExactReader, main_color
from lampd.compose.literals import literal_in
from lampd.compose.looks import Look
from lampd.compose.looks.sequences import ReadPart, parts_of, read_sequence
from lampd.compose.performing import perform
from lampd.compose.reading import STAYS, Reading, Situation
from lampd.compose.resolving import joined
from lampd.compose.timing import (
    After,
    At,
    For,
    Over,
    Refusal,
    Split,
    TimingReader,
    Unreadable,
    Until,
    When,
)
from lampd.compose.vocabulary import Bag, words_of
from lampd.language.phrasebook import Phrase
from lampd.light.lamp import MAX_BRIGHTNESS

_DIMMED_TO = 0.2
_TWO_TIMES = "That has more times than the lamp can keep apart; ask for one change at a time."


class TimedReader:
    def __init__(self, timing: TimingReader, exact: ExactReader) -> None:
        self.timing = timing
        self.exact = exact

    def read(self, words: Sequence[str], situation: Situation) -> Reading | None:
        phrases = self.exact.vocabulary.phrases(words)
        if reading := self._on_timers(words, situation):
            return reading
        if Bag(phrases).has("dont") and (refusal := self._negated(phrases, situation)):
            return refusal
        showing = main_color(situation)
        if sequence := self.sequence(
            phrases, situation, lambda part, over_ms: self.exact.looks.read(part, showing, over_ms)
        ):
            return sequence
        split = self.timing.split_when(words)
        # In "campfire, and off in an hour" the time belongs to its own clause.
        is_for_all = not split.whens or split.rest[:1] != list(words[:1])
        readers = (self._one, self._several) if is_for_all else (self._several, self._one)
        return next(filter(None, (read(words, situation) for read in readers)), None)

    def _on_timers(self, words: Sequence[str], situation: Situation) -> Reading | None:
        if any(map(literal_in, words)):
            return None
        action = self.timing.read(words, situation.moment, after_timing=situation.after_timing)
        return None if action is None else Reading((action,), adjusts=action.adjusts)

    def _negated(self, phrases: Sequence[Phrase], situation: Situation) -> Reading | None:
        """ "Don't go off in ten minutes" must not be read as a change to come."""
        split = self.timing.split_when(words_of(phrases))
        reading = self.exact.read(split.rest, situation) if split.whens else None
        return reading if reading and not reading.actions else None

    def _one(self, words: Sequence[str], situation: Situation) -> Reading | None:
        split = self.timing.split_when(words)
        if not _is_hour(split, self.exact.vocabulary.phrases(words)):
            reading = self.exact.read(words, situation)
            if not split.whens or (reading and not (split.is_sure and _has_number(words))):
                return reading
        if fade := self._fade(split, situation):
            return fade
        try:
            reading = self.exact.read(split.rest, situation)
        except Beyond:
            return Reading(remark="That change needs the model, so it cannot be given a time.")
        if reading is None or not (split.is_sure or reading.source == "command"):
            return None
        if not reading.actions:
            return None if Bag(self.exact.vocabulary.phrases(split.rest)).is_spent else reading
        return at_times(reading, split.whens)

    def _fade(self, split: Split, situation: Situation) -> Reading | None:
        """A colour or a brightness, reached over a time."""
        phrases = self.exact.vocabulary.phrases(split.rest)
        bag = Bag(phrases)
        is_gradual = bag.has("from") or "fade" in bag.values("pattern") or bag.drop("transition")
        spans = [
            w
            for w in split.whens
            if isinstance(w, Over) or (is_gradual and isinstance(w, After | For))
        ]
        if not spans:
            return None
        span = next((when for when in spans if isinstance(when, Over)), spans[0])
        others = [when for when in split.whens if when is not span]
        if look := self.exact.looks.read(split.rest, main_color(situation), span.ms):
            return at_times(self.exact.shown(look, situation), others)
        ramp = _ramp(phrases, span.ms, situation)
        return ramp and (self.exact.elsewhere(phrases) or at_times(ramp, others))

    def _several(self, words: Sequence[str], situation: Situation) -> Reading | None:
        """Clauses of different kinds: "campfire at 30%, and a timer for an hour"."""
        phrases = self.exact.vocabulary.phrases(words)
        clauses = clauses_of(phrases)
        if not 1 < len(clauses) <= MAX_CLAUSES:
            return None
        readings: list[Reading] = []
        first = 0
        while first < len(clauses):
            for last in range(first, len(clauses) - (first == 0)):
                clause = phrases[clauses[first][0] : clauses[last][1]]
                if reading := self._clause(clause, situation):
                    break
            else:
                return None
            readings.append(reading)
            situation = _after(reading, situation)
            first = last + 1
        actions = [action for reading in readings for action in reading.actions]
        clash = any(
            sum(isinstance(action, kind) for action in actions) > 1 for kind in (do.Play, do.Switch)
        )
        if clash or not actions:
            return None
        refusals = [Reading((a,)) for a in actions if isinstance(a, Refusal)]
        refusals += [r for r in readings if not (r.actions or r.adjusts) and r.remark != STAYS]
        return refusals[0] if refusals else joined(_in_turn(readings))

    def _clause(self, phrases: Sequence[Phrase], situation: Situation) -> Reading | None:
        words = words_of(phrases)
        if Bag(phrases).is_spent:
            return Reading()
        split = self.timing.split_when(words)
        if split.whens and Bag(self.exact.vocabulary.phrases(split.rest)).is_spent:
            return None  # a time alone belongs to the clause beside it
        return (
            saved.read_saving(phrases, situation, self.exact.is_command)
            or self._on_timers(words, situation)
            or self._one(words, situation)
        )

    def sequence(
        self, phrases: Sequence[Phrase], situation: Situation, read_part: ReadPart
    ) -> Reading | None:
        parts = parts_of(phrases, self.timing)
        goes_off = len(parts) > 1 and read_command(parts[-1]) == [do.Switch(on=False)]
        if len(parts) < 2:
            return None
        look = read_sequence(parts[: len(parts) - goes_off], self.timing, read_part)
        if look is None:
            return None
        reading = self.exact.shown(look, situation)
        if not goes_off:
            return reading
        off = do.Later(After(_length_ms(look)), (do.Switch(on=False),))
        return replace(reading, actions=(*reading.actions, off))


def _has_number(words: Sequence[str]) -> bool:
    return any(word[0].isdigit() for word in words)


def _is_hour(split: Split, phrases: Sequence[Phrase]) -> bool:
    """ "Come on at 7" is a time, where "lights at 7" and "on at 40" are levels."""
    is_small = any(phrase.meaning == "number" and 1 <= phrase.value <= 12 for phrase in phrases)
    return (
        bool(split.whens)
        and is_small
        and Bag(phrases).has("on", "off")
        and not Bag(phrases).has("noun")
    )


def _length_ms(look: Look) -> float:
    return sum(step.duration_ms or 5000 for step in look.program.steps)


def _after(reading: Reading, situation: Situation) -> Situation:
    """So that "campfire, but slower" slows the campfire."""
    moment = situation.moment
    lamp = moment.lamp
    for action in reading.actions:
        if isinstance(action, do.LightAction):
            lamp, _ = perform(action, lamp, moment.now_ms)
    return replace(situation, moment=replace(moment, lamp=lamp))


def _in_turn(readings: list[Reading]) -> list[Reading]:
    """ "Dim for ten minutes, then off": what follows a length waits for its end."""
    for index, (first, second) in enumerate(itertools.pairwise(readings)):
        match first.actions, second.actions:
            case (do.Briefly(For(length_ms), now),), (_, *_) if _is_end(second):
                later = do.Later(After(length_ms), second.actions)
                readings[index] = replace(first, actions=now)
                readings[index + 1] = replace(second, actions=(later,))
    return readings


def _is_end(reading: Reading) -> bool:
    return all(isinstance(action, do.LightAction) for action in reading.actions)


def _ramp(phrases: Sequence[Phrase], over_ms: float, situation: Situation) -> Reading | None:
    bag = Bag(phrases)
    levels = [p for p in phrases if p.meaning in ("percentage", "level", "number")]
    start = levels[0] if len(levels) == 2 else None
    ignored = ("pattern", "from", "showing")
    rest = [
        p
        for p in phrases
        if p.meaning not in ignored and p is not start and p.words[0] not in ("slowly", "gently")
    ]
    orders = read_command(rest) or (
        [do.Switch(on=True)] if bag.has("in") and bag.has("pattern") else []
    )
    orders = [order for order in orders if order != do.Switch(on=True) or len(orders) == 1]
    lamp = situation.moment.lamp
    origin = round(float(start.value)) if start else lamp.brightness if lamp.on else 1
    match orders:
        case [do.SetBrightness(percent)]:
            goal = percent
        case [do.ShiftBrightness(points)]:
            goal = origin + points
        case [do.ScaleBrightness(factor)]:
            goal = MAX_BRIGHTNESS if factor > 1 else round(origin * _DIMMED_TO)
        case [do.Switch(on=True)]:
            origin, goal = 1, lamp.brightness
        case _:
            return None
    if not 0 <= origin <= MAX_BRIGHTNESS:
        return Reading(remark=f"Brightness goes from 0 up to 100%, not {origin}%.")
    return Reading((do.RampBrightness(origin, goal, over_ms),), adjusts=True)


def at_times(reading: Reading, whens: Sequence[When]) -> Reading | None:
    """The reading, put off or limited as the time clauses say."""
    for when in whens:
        if isinstance(when, Unreadable):
            return Reading(remark=when.reason)
    if not whens:
        return reading
    if any(isinstance(when, Over) for when in whens):
        return None
    is_plain = all(
        isinstance(a, do.Switch | do.Brightness | do.Play | do.Revise) for a in reading.actions
    )
    starts = [when for when in whens if isinstance(when, After | At)]
    ends = [when for when in whens if isinstance(when, For | Until)]
    if not is_plain:
        return Reading(remark="That cannot be given a time; only power, brightness and looks can.")
    if len(whens) > 1:
        return Reading(remark=_TWO_TIMES)
    if starts:
        return Reading((do.Later(starts[0], reading.actions),), is_doubtful=reading.is_doubtful)
    return replace(reading, actions=(do.Briefly(ends[0], reading.actions),))
