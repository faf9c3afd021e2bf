"""The one resolver: a `Meaning` and the lamp as it stands, to what the lamp will do.

It changes nothing. A request is done whole or not at all, so one frame that is refused or must be
asked about holds back the others.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from lampd.errors import LampError
from lampd.lamp import actions as do
from lampd.lamp.hours import in_own_hours, owners_words
from lampd.lamp.reading import (
    OTHER_TALK,
    STAYS,
    NeedsModel,
    OpenQuestion,
    Reading,
    Situation,
    joined,
)
from lampd.lamp.resolver import conversation, policy, timing
from lampd.lamp.resolver.confirming import asked_first
from lampd.lamp.resolver.conversation import Frames
from lampd.lamp.resolver.edits import resolve_back, resolve_edit, resolve_part_level, resolve_placed
from lampd.lamp.resolver.edits.asking import color_of_part
from lampd.lamp.resolver.edits.presuming import presumes
from lampd.lamp.resolver.household import HOUSEHOLD_OPERATIONS, is_clear_yes, resolve_household
from lampd.lamp.resolver.levels import resolve_level
from lampd.lamp.resolver.limits import is_about_limits, resolve_limit
from lampd.lamp.resolver.looks import is_for_a_part, is_name, resolve_look, with_its_level
from lampd.lamp.resolver.misheard import with_known_names
from lampd.lamp.resolver.music import is_about_music, resolve_music
from lampd.lamp.resolver.phrases import resolve_phrase
from lampd.lamp.resolver.phrases.routines import spelt_out
from lampd.lamp.resolver.questions import resolve_question, with_what_is_coming
from lampd.lamp.resolver.rooms import is_for_another_lamp
from lampd.lamp.resolver.shuffles import asks_for_shuffle, resolve_shuffle, steered
from lampd.lamp.resolver.signals import called_off, resolve_signal
from lampd.lamp.resolver.sound import SOUND_OPERATIONS, resolve_sound
from lampd.lamp.resolver.sun import is_about_daylight, resolve_daylight, tell_sun
from lampd.lamp.resolver.weighing import Candidate, likeliest
from lampd.lamp.saved_scenes import scene_key
from lampd.light.edits import UnsupportedEdit
from lampd.looks.describe import LookReader
from lampd.looks.wish import Wish
from lampd.understand import operations as kinds
from lampd.understand.meaning import Meaning, MeaningFrame

NOT_UNDERSTOOD = Reading(remark="I did not understand that, so the light stays as it is.")
_NOT_HEARD = "I did not catch that. Please say it again."
_NO_TIME_FOR_THE_MODEL = "That change needs the model, so it cannot be given a time."
_IDLE = {
    "keep": Reading(),
    "talk": Reading(is_other_talk=True),
    "other": OTHER_TALK,
    "foreign": Reading(remark="I understand only English.", is_other_talk=True),
    "unknowable": Reading(
        remark="I cannot know that: I see only the time, and not the weather or the world."
    ),
    "unfinished": Reading(remark="That broke off, so the light stays as it is."),
    "value": Reading(remark="I do not know what that is for. Say the whole request."),
    "another": Reading(remark="I do not know what to set another of. Say the whole request."),
}
_ABOUT_TIME = (
    *get_args(kinds.TimeOperation),
    *("fade_out", "rename", "ask.timer", "ask.alarm", "ask.schedule", "ask.time", "ask.date"),
)
# An owner's name may be any words, and "forget grandma" sounds like talk to the parser.
_FORGET = re.compile(r"(?:forget|delete) ([^?]+)", re.IGNORECASE)
_BARE = ("stop", "pause", "resume", "cancel", "yes", "no")


class Resolver:
    def __init__(
        self, looks: LookReader, *, lamp_name: str | None = None, commands_only: bool = False
    ) -> None:
        """With `commands_only`, every look and edit is left to the lamp model."""
        self.looks = looks
        self.commands_only = commands_only
        self._lamp_name = lamp_name

    def resolve(
        self, meaning: Meaning, situation: Situation, words: str = ""
    ) -> Reading | NeedsModel:
        """`words` are what was said, if anything was. The lamp model is given them."""
        heard = meaning.heard
        if frames := conversation.answered(situation, meaning, words):
            is_clear, meaning = is_clear_yes(meaning, situation), Meaning(frames=frames)
            if situation.question and situation.question.wants == "confirmation":
                # It is read again as it was when the lamp asked about it.
                words = situation.question.words
                situation = replace(situation, question=None, has_clear_yes=is_clear)
            elif situation.question:
                heard = min(heard, situation.question.heard)
        elif self._is_only_a_name(meaning, words, situation):
            meaning = Meaning(frames=(MeaningFrame(operation="show", look=words),))
        elif (named := _FORGET.fullmatch(words)) and scene_key(named[1]) in situation.saved:
            meaning = Meaning(frames=(MeaningFrame(operation="forget", name=named[1]),))
        elif offered := self._presumed(meaning, situation):
            whole = {"frames": (*offered, *meaning.frames)}
            others = tuple(((*offered, *one), chance) for one, chance in meaning.runners_up)
            meaning = meaning.model_copy(update=whole | {"runners_up": others})
        candidates = [self._candidate(meaning.frames, meaning.confidence, situation, words)]
        if meaning.confidence < policy.BEYOND_DOUBT_FROM:
            candidates += [self._candidate(*one, situation, words) for one in meaning.runners_up]
        frames, read, confidence = likeliest(candidates, situation)
        meaning = meaning.model_copy(
            update={"frames": frames, "confidence": confidence, "heard": heard}
        )
        read = self._by_policy(read, meaning, situation, words)
        if isinstance(read, Reading) and read.question and read.question is not situation.question:
            read = replace(read, question=replace(read.question, heard=heard))
        if isinstance(read, Reading) and not (read.actions or read.is_other_talk):
            read = with_what_is_coming(read, situation) if read.remark == STAYS else read
        if isinstance(read, Reading) and read.is_either and situation.followup is not None:
            read = replace(read, adjusts=situation.is_followup)
        if isinstance(read, Reading):
            names = owners_words(frames, situation.saved.values(), situation.moment)
            remark = in_own_hours(read.remark, situation.moment, names)
            read = read if remark == read.remark else replace(read, remark=remark)
        is_for_model = self.commands_only and words and heard >= policy.ACTS_FROM
        return self._for_model(read, words) if is_for_model else read

    def read(self, frames: Frames, situation: Situation, words: str = "") -> Reading | NeedsModel:
        """Resolves frames that are beyond doubt, so that the policy has no say."""
        return self._candidate(frames, 1, situation, words).read

    def _candidate(
        self, frames: Frames, chance: float, situation: Situation, words: str
    ) -> Candidate:
        try:
            frames = spelt_out(frames, situation, self)
            frames = conversation.in_full(with_its_level(frames, words, self.looks), situation)
            if not frames:
                return Candidate(frames, NOT_UNDERSTOOD, chance)
            read = self._resolve_all(frames, situation, _wish_for(frames, words))
        except LampError as refusal:
            read = Reading(remark=str(refusal))
        return Candidate(frames, read, chance)

    def _presumed(self, meaning: Meaning, situation: Situation) -> Frames:
        """The request that the lamp has asked about, if these words take it as done."""
        question = situation.question
        if question is None or question.wants != "confirmation":
            return ()
        offered = self.read(question.frames, replace(situation, question=None), question.words)
        return question.frames if presumes(meaning.frames, offered, situation, self.looks) else ()

    def _is_only_a_name(self, meaning: Meaning, words: str, situation: Situation) -> bool:
        """The parser cannot know the owner's names, and need not know every scene's."""
        if situation.is_after_timing and any(frame.time for frame in meaning.frames):
            return False  # "morning", said of the alarm
        is_saved = scene_key(words) in situation.saved
        operations = {frame.operation for frame in meaning.frames}
        is_plain = meaning.confidence >= policy.COSTLY_FROM and operations.isdisjoint(_IDLE)
        is_named = is_saved or (not is_plain and is_name(words, situation, self.looks))
        return is_named and not self.looks.is_command([words])

    def _by_policy(
        self,
        read: Reading | NeedsModel,
        meaning: Meaning,
        situation: Situation,
        words: str,
    ) -> Reading | NeedsModel:
        frames = meaning.frames
        is_costly = policy.is_costly(meaning, read, situation)
        course = policy.course_for(meaning, is_costly=is_costly)
        is_question = all(frame.operation.startswith("ask.") for frame in frames)
        is_idle = is_question or (isinstance(read, Reading) and not (read.actions or read.question))
        if course is policy.Course.ACT or (is_idle and course is policy.Course.ASK):
            return read
        if meaning.for_lamp < policy.FOR_LAMP_FROM:
            has_reason = isinstance(read, Reading) and read.is_other_talk
            is_sure = meaning.confidence >= policy.ACTS_FROM
            return read if has_reason and is_sure else _IDLE["talk"]
        if course is policy.Course.LEAVE:
            is_misheard = meaning.heard < meaning.confidence
            return (
                Reading(remark=_NOT_HEARD, question=situation.question)
                if is_misheard
                else NOT_UNDERSTOOD
            )
        if isinstance(read, Reading) and read.question:
            # Any words would answer for a name, so a guess must not ask for one.
            is_guess = read.question.wants == "name" and not situation.question
            return NOT_UNDERSTOOD if is_guess else read
        return asked_first(OpenQuestion("confirmation", frames, words=words), read, situation)

    def _resolve_all(
        self, frames: Frames, situation: Situation, wish: Wish
    ) -> Reading | NeedsModel:
        readings: list[Reading] = []
        for_model: NeedsModel | None = None
        for index, frame in enumerate(frames):
            if is_for_another_lamp(frame, self._lamp_name):
                continue
            read = self._resolve_one(frame, situation, wish)
            if isinstance(read, NeedsModel):
                for_model = for_model or read
                situation = _after(read.stand_in, situation) if read.stand_in else situation
            elif read.question:
                return replace(read, question=replace(read.question, frames=frames, index=index))
            elif not (read.actions or read.adjusts or read.is_answer or read.remark == STAYS):
                return read
            else:
                readings.append(read)
                situation = _after(read, situation)
        if for_model:
            return _beside(for_model, readings)
        if not readings:
            return Reading(
                remark=f"That is for another lamp; this one is called {self._lamp_name}."
            )
        reading = joined(timing.in_turn(readings, situation.moment.wall))
        is_unnamed_wish = reading.opens and reading.wish is None
        return replace(reading, frames=frames, wish=wish if is_unnamed_wish else reading.wish)

    def _resolve_one(
        self, frame: MeaningFrame, situation: Situation, wish: Wish
    ) -> Reading | NeedsModel:
        operation = frame.operation
        if frame.unreadable:
            return Reading(remark=frame.unreadable)
        if of_a_phrase := resolve_phrase(frame, situation, self):
            return of_a_phrase
        if passing := called_off(frame, situation, self.looks) or steered(frame, situation):
            return passing
        if operation in SOUND_OPERATIONS:
            return resolve_sound(frame, situation)
        if is_about_limits(frame):
            return resolve_limit(frame, situation.moment)
        if operation == "ask.sun":
            return tell_sun(frame, situation.moment)
        if operation in HOUSEHOLD_OPERATIONS:
            return resolve_household(frame, situation)
        if operation == "signal":
            return resolve_signal(frame, situation, self.looks)
        if asks_for_shuffle(frame):
            return resolve_shuffle(frame, situation, self.looks)
        if operation in _IDLE:
            return _IDLE[operation]
        if operation in _ABOUT_TIME:
            if not operation.startswith(("alarm", "ask.alarm")):
                frame = with_known_names(frame, situation.moment, self.looks.sounds)
            return _resolve_timing(frame, situation)
        if operation in get_args(kinds.QuestionOperation):
            answer = color_of_part(frame, situation, self.looks)
            return replace(answer or resolve_question(frame, situation), is_answer=True)
        read = self._resolve_change(frame, situation, wish)
        if frame.time is None:
            return read
        if isinstance(read, Reading):
            return timing.timed(read, frame, situation) if read.actions else read
        if read.adjusts or read.stand_in is None:
            return Reading(remark=_NO_TIME_FOR_THE_MODEL)
        stand_in = timing.timed(read.stand_in, frame, situation)
        # A model's program would show now, and not at the time that was asked for.
        is_now = any(isinstance(a, do.Play | do.Briefly) for a in stand_in.actions)
        is_now &= frame.time.over_s is None
        return replace(read, stand_in=stand_in) if is_now else stand_in

    def _resolve_change(
        self, frame: MeaningFrame, situation: Situation, wish: Wish
    ) -> Reading | NeedsModel:
        operation = frame.operation
        if operation == "undo" or operation == "redo":
            return Reading((do.UndoOrRedo(operation),), adjusts=True)
        if is_about_daylight(frame, situation):
            return resolve_daylight(frame, situation.moment)
        if is_about_music(frame, situation):
            return resolve_music(frame, situation, self.looks, wish, self._resolve_change)
        if operation in _BARE:
            return conversation.resolve_bare(frame, situation)
        is_level = operation in get_args(kinds.LevelOperation)
        if is_level and not frame.part:
            return resolve_level(frame, situation)
        if operation == "back":
            if earlier := resolve_back(frame, situation, self.looks):
                return earlier
            frame = frame.model_copy(update={"operation": "color" if frame.colors else "show"})
        if frame.operation == "color" and frame.colors and is_for_a_part(frame):
            frame, operation = frame.model_copy(update={"operation": "paint"}), "paint"
        if not is_level and operation not in kinds.EDITS:
            placed = resolve_placed(frame, situation, self.looks)
            return placed or resolve_look(frame, situation, self.looks, wish)
        if operation == "change":  # the classifier has the last word on whether it follows up
            return NeedsModel(wish, needs_no_history=True)
        try:
            read = (resolve_part_level if is_level else resolve_edit)(frame, situation, self.looks)
        except UnsupportedEdit:
            return NeedsModel(wish, adjusts=True)
        # With nothing to act on, it may be meant for the look that the model is still writing.
        return NeedsModel(wish, adjusts=True) if situation.is_pending and not read.actions else read

    def _for_model(self, read: Reading | NeedsModel, words: str) -> Reading | NeedsModel:
        if isinstance(read, NeedsModel):
            return read
        if read.is_other_talk or read is NOT_UNDERSTOOD:
            return NeedsModel(Wish(words))
        is_retry = read.wish and read.wish.take and read.source != "command" and not read.is_recall
        if not (read.is_for_model or is_retry):
            return read
        if read.source != "edit":
            return NeedsModel(read.wish or Wish(words), read, adjusts=False)
        others = tuple(action for action in read.actions if not isinstance(action, do.Revise))
        if do.Switch(on=False) in others:
            return Reading(others)
        return NeedsModel(Wish(words), adjusts=True, also=Reading(others) if others else None)


def _resolve_timing(frame: MeaningFrame, situation: Situation) -> Reading:
    """Where the use of a time is a guess, the lamp asks first."""
    if frame.time and frame.time.is_doubtful:
        sure = {"time": frame.time.model_copy(update={"is_doubtful": False})}
        read = timing.resolve_timing(frame.model_copy(update=sure), situation)
        if read.actions:
            return asked_first(OpenQuestion("choice", (frame,)), read, situation)
        if not read.question:
            return read
    return timing.resolve_timing(frame, situation)


def _wish_for(frames: Frames, words: str) -> Wish:
    """With no words, the lamp model is given what the frames describe."""
    return Wish(words or ", ".join(frame.look or frame.operation for frame in frames))


def _after(reading: Reading, situation: Situation) -> Situation:
    """So that "campfire, but slower" slows the campfire."""
    return replace(situation, moment=timing.moment_after(reading, situation.moment))


def _beside(for_model: NeedsModel, readings: Sequence[Reading]) -> Reading | NeedsModel:
    """The frames that need no model are done at once, and an edit is made of the stand-in."""
    edits = [reading for reading in readings if reading.source == "edit"]
    also = joined([reading for reading in readings if reading.source != "edit"])
    if do.Switch(on=False) in also.actions:
        return also  # it leaves nothing to show
    if edits and for_model.needs_no_history:  # an edit beside it shows that it follows up
        for_model = replace(for_model, adjusts=True)
    stand_in = joined([*filter(None, [for_model.stand_in]), *edits])
    return replace(
        for_model,
        stand_in=stand_in
        if stand_in.actions and (for_model.stand_in or for_model.adjusts)
        else None,
        also=also if also.actions else None,
    )
