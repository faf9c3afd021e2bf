"""Reads a request that may have times in it, or several parts. No time is ever dropped."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.light_actions import lamp_after
from lampd.lamp.reading import STAYS, Reading, Situation
from lampd.lamp.timing.actions import Refusal, TimingAction
from lampd.lamp.timing.times import After, At, For
from lampd.light.edits import UnsupportedEdit
from lampd.looks.compact import STEP_MS
from lampd.understand.rules import saved
from lampd.understand.rules.commands import MAX_CLAUSES, clauses_of, read_command
from lampd.understand.rules.commands.orders import Paint
from lampd.understand.rules.exact import ExactReader, main_color
from lampd.understand.rules.fades import read_fade
from lampd.understand.rules.literals import literal_in
from lampd.understand.rules.looks import Look
from lampd.understand.rules.looks.sequences import ReadPart, parts_of, read_sequence
from lampd.understand.rules.phrasebook import Phrase
from lampd.understand.rules.resolving import joined
from lampd.understand.rules.time_clauses import NO_TIME_FOR_THE_MODEL, at_times
from lampd.understand.rules.timing.reader import TimingReader
from lampd.understand.rules.timing.splitting import Split
from lampd.understand.rules.vocabulary import PhraseBag, words_of

_LONGEST_COMMAND = 16


class TimedReader:
    def __init__(self, timing: TimingReader, exact: ExactReader) -> None:
        self.timing = timing
        self.exact = exact

    def read(self, words: Sequence[str], situation: Situation) -> Reading | None:
        phrases = self.exact.vocabulary.phrases(words)
        if reading := self._on_timers(words, situation):
            return reading
        if PhraseBag(phrases).has("dont") and (refusal := self._negated(phrases, situation)):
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
        return (
            None
            if action is None
            else Reading((action,), adjusts=action.adjusts, words=" ".join(words))
        )

    def _negated(self, phrases: Sequence[Phrase], situation: Situation) -> Reading | None:
        """ "Don't go off in ten minutes" must not be read as a change to come."""
        split = self.timing.split_when(words_of(phrases))
        reading = self.exact.read(split.rest, situation) if split.whens else None
        return reading if reading and not reading.actions else None

    def _one(self, words: Sequence[str], situation: Situation) -> Reading | None:
        split = self.timing.split_when(words)
        if fade := read_fade(split, situation, self.exact):
            return fade
        if not self._is_timed_command(split, words):
            reading = self.exact.read(words, situation)
            if not split.whens or (reading and not (split.is_sure and _has_number(words))):
                return reading
        rest = PhraseBag(self.exact.vocabulary.phrases(split.rest))
        if rest.take("leave") and rest.take("on") and rest.is_spent:  # "stay on for an hour"
            return at_times(Reading((do.Switch(on=True),)), split.whens)
        try:
            reading = self.exact.read(split.rest, situation)
        except UnsupportedEdit:
            if len(clauses_of(self.exact.vocabulary.phrases(words))) > 1:
                raise  # the time may belong to another clause
            return Reading(remark=NO_TIME_FOR_THE_MODEL)
        if reading is None or not (split.is_sure or reading.source == "command"):
            return None
        if not reading.actions:
            return (
                None if PhraseBag(self.exact.vocabulary.phrases(split.rest)).is_spent else reading
            )
        return at_times(reading, split.whens)

    def _is_timed_command(self, split: Split, words: Sequence[str]) -> bool:
        """Beside a plain command, "at sunset" is no scene and "in a bit" no amount."""
        phrases = self.exact.vocabulary.phrases(words)
        if any(isinstance(when, At) for when in split.whens) and _has_number(words):
            return _is_hour(phrases)
        rest = self.exact.vocabulary.phrases(split.rest)
        orders = read_command(rest) if split.whens and not PhraseBag(rest).is_spent else None
        return bool(orders) and all(
            isinstance(o, do.Switch | do.Brightness | Paint) for o in orders or ()
        )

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
        if PhraseBag(phrases).is_spent:
            return Reading()
        split = self.timing.split_when(words)
        if split.whens and PhraseBag(self.exact.vocabulary.phrases(split.rest)).is_spent:
            return None  # a time alone belongs to the clause beside it
        reading = (
            saved.read_saving(phrases, situation, self.exact.is_command)
            or self._on_timers(words, situation)
            or self._one(words, situation)
        )
        # A clause for another device is passed over, and the lamp's own are obeyed.
        is_played = "play" in words[:3] and not PhraseBag(phrases).has("lamp", "color")
        return Reading() if is_played or (reading and reading.is_other_talk) else reading

    def without_commands(
        self, words: list[str], situation: Situation
    ) -> tuple[list[str], Reading | None]:
        """Take the clauses that are plain commands off both ends of a free wish."""
        phrases = self.exact.vocabulary.phrases(words)
        clauses = clauses_of(phrases)
        readings: list[Reading] = []
        for end in (-1, 0):
            while len(clauses) > 1 and len(readings) < MAX_CLAUSES:
                start, stop = clauses[end]
                joints = PhraseBag(
                    phrases[clauses[-2][1] : start] if end else phrases[stop : clauses[1][0]]
                )
                reading = self._apart(phrases[start:stop], joints, situation)
                if reading is None:
                    break
                readings.append(reading)
                clauses.pop(end)
        if not readings:
            return words, None
        refusals = [reading for reading in readings if not reading.actions]
        return words_of(phrases[clauses[0][0] : clauses[-1][1]]), joined(refusals or readings)

    def _apart(
        self, clause: Sequence[Phrase], joints: PhraseBag, situation: Situation
    ) -> Reading | None:
        """In a story, "dim" and "then off" are stages. "And dim it" and a timer are not."""
        try:
            reading = self._clause(clause, situation) if len(clause) <= _LONGEST_COMMAND else None
        except UnsupportedEdit:
            return None
        if reading is None or (reading.remark != STAYS and not joints.has("and")):
            return None
        if not reading.actions:
            return None if reading.remark == STAYS or reading.adjusts else reading
        is_timed = all(isinstance(action, do.Later | TimingAction) for action in reading.actions)
        is_plain = all(isinstance(action, do.Switch | do.Brightness) for action in reading.actions)
        is_told = joints.has("and") and PhraseBag(clause).has(
            "it", "lamp", "percentage", "off", "become"
        )
        is_scene = reading.is_doubtful or any(
            isinstance(action, Refusal) for action in reading.actions
        )
        return reading if (is_timed and not is_scene) or (is_plain and is_told) else None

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


def _is_hour(phrases: Sequence[Phrase]) -> bool:
    """ "Come on at 7" is a time, where "lights at 7" and "on at 40" are levels."""
    is_small = any(phrase.meaning == "number" and 1 <= phrase.value <= 12 for phrase in phrases)
    return is_small and PhraseBag(phrases).has("on", "off") and not PhraseBag(phrases).has("noun")


def _length_ms(look: Look) -> float:
    return sum(step.duration_ms or STEP_MS for step in look.program.steps)


def _after(reading: Reading, situation: Situation) -> Situation:
    """So that "campfire, but slower" slows the campfire."""
    moment = situation.moment
    lamp = lamp_after(reading.actions, moment.lamp, moment.now_ms)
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
