"""Performs the actions of a reading, and remembers what later requests may refer to."""

import copy
import itertools
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import UnionType
from typing import NamedTuple

from lampd.lamp import actions as do
from lampd.lamp.answer_cache import AnswerCache, CachedAnswer
from lampd.lamp.dialogue import Dialogue
from lampd.lamp.hours import in_own_hours, owners_words
from lampd.lamp.light_actions import lamp_after, perform
from lampd.lamp.limiting import names_a_level, within_limits
from lampd.lamp.moment import Moment
from lampd.lamp.overruling import overruled
from lampd.lamp.phrases import phrase
from lampd.lamp.phrases.last_request import LastRequest
from lampd.lamp.phrases.renaming import with_scene_renamed
from lampd.lamp.phrases.scheduled import with_cues
from lampd.lamp.reading import LastAdjustment, Reading, Situation
from lampd.lamp.saved_scenes import SavedLook, scene_key
from lampd.lamp.state import Lamp, Muted
from lampd.lamp.timing.actions import Schedule, TimingAction
from lampd.lamp.timing.dispatch import perform_timing
from lampd.lamp.timing.ticking import dismiss
from lampd.lamp.timing.timers import Cue
from lampd.lamp.timing.times import For
from lampd.lamp.undo import UndoEntry, UndoHistory, differs
from lampd.looks.wish import Wish

_LATELY_SHOWN_KEPT = 20
_MUTED = "Muted. Unmute me on the page, or with `lampd unmute`."


class ActionResult(NamedTuple):
    moment: Moment
    reply: str
    changed: bool = True
    is_answer: bool = False
    """Whether it only answers a question about time, which the lamp shows for a moment."""


class Performer:
    def __init__(
        self,
        saved: Iterable[SavedLook] = (),
        answers: Iterable[CachedAnswer] = (),
        phrases: Iterable[phrase.Phrase] = (),
    ) -> None:
        self.cache = AnswerCache(answers)
        self.wish: Wish | None = None
        self._changes = UndoHistory()
        self.saved: Mapping[str, SavedLook] = {scene_key(scene.name): scene for scene in saved}
        """The saved scenes. Each change replaces the mapping, so other threads may hold it."""
        self.phrases: phrase.Phrases = {one.key: one for one in phrases}
        self.previous: LastRequest | None = None
        self.additions = 0
        """Counts the imports and late restores, which going back to a snapshot would lose."""
        self._change: LastAdjustment | None = None
        self._saved_before: Mapping[str, SavedLook] | None = None
        self._has_just_erased = False
        self.dialogue = Dialogue()
        self.said = ""
        """The last reply or announcement, which "say that again" repeats."""
        self._lately_shown: deque[str] = deque(maxlen=_LATELY_SHOWN_KEPT)

    def copy(self) -> "Performer":
        """Returns a snapshot for `go_back_to`. The snapshot shares the cache."""
        twin = Performer()
        vars(twin).update(vars(self))
        twin._changes = copy.copy(self._changes)
        twin._lately_shown = self._lately_shown.copy()
        return twin

    def go_back_to(self, earlier: "Performer") -> None:
        """Forgets all that was done since that copy was made."""
        vars(self).update(vars(earlier))

    def reopen_as(self, earlier: "Performer") -> None:
        """Goes back only to that copy's open question, and to the request open to correction."""
        asked, self.previous = earlier.dialogue, earlier.previous
        self.dialogue = replace(self.dialogue, question=asked.question, asked_ms=asked.asked_ms)

    def situation(self, moment: Moment, *, is_pending: bool = False) -> Situation:
        return Situation(
            moment,
            self.saved,
            self._change if self._change and self._change.program is moment.lamp.program else None,
            self.wish,
            last=self.dialogue.last,
            is_last_fresh=self.dialogue.is_fresh(moment.now_ms),
            is_after_timing=self.dialogue.is_after_timing,
            question=self.dialogue.open_question(moment.now_ms),
            is_pending=is_pending,
            earlier_looks=self.dialogue.looks,
            versions=self.dialogue.versions,
            run=self.dialogue.run,
            start=self.dialogue.start,
            performer=self.copy(),
            lately_shown=tuple(self._lately_shown),
            phrases=self.phrases,
            previous=self.previous and self.previous.if_fresh(moment.now_ms),
        )

    @property
    def latest_change(self) -> UndoEntry | None:
        return self._changes.latest

    def has_one_change_since(self, earlier: UndoEntry | None) -> bool:
        return self._changes.has_one_since(earlier)

    def phrases_before_latest(self) -> phrase.Phrases:
        made = self._changes.latest
        return phrase.changed(self.phrases, made.phrases_for(back=True) if made else {})

    def perform(self, reading: Reading, before: Moment, *, amends: bool = False) -> ActionResult:
        """Performs all of a reading's actions, or none of them.

        With `amends`, the reading replaces a stand-in and keeps its time limit.
        """
        moment, replies, phrases_before = before, [], self.phrases
        saved_before = self.saved
        if not amends:
            moment = replace(moment, lamp=_overruling(reading.actions, moment.lamp).unsignalled())
        is_off_overruled = _goes_off(before.lamp) and not _goes_off(moment.lamp)
        is_overridden = names_a_level(reading.actions)
        for action in reading.actions:
            after, reply, changed, _ = self._perform(action, moment)
            if not changed:
                self.dialogue = self.dialogue.after_remark(reading, before.now_ms)
                self.saved = saved_before
                self.phrases = phrases_before
                names = owners_words(reading.frames, saved_before.values(), before)
                return ActionResult(before, in_own_hours(reply, before, names), changed=False)
            moment, reply = within_limits(action, moment, after, reply, is_overridden=is_overridden)
            replies.append(reply)
        if is_off_overruled and moment.lamp.on and not _goes_off(moment.lamp):
            replies.append("The lamp will now stay on.")
        is_saving = all(
            isinstance(action, do.Save | do.Rename | do.Forget) for action in reading.actions
        )
        if not any(isinstance(action, do.UndoOrRedo) for action in reading.actions):
            answers = reading.wish.text if reading.wish and reading.source == "cache" else None
            phrases = () if is_saving else phrase.changes_between(phrases_before, self.phrases)
            self._changes.add(UndoEntry(before, moment, answers, phrases=phrases), amends=amends)
        self._remember(reading, before, moment)
        self._saved_before = saved_before if is_saving else None
        self._has_just_erased = reading.actions == (do.Erase(),)
        is_timing = all(isinstance(action, TimingAction | do.Tell) for action in reading.actions)
        is_answer = is_timing and not differs(before, moment)
        self.dialogue = self.dialogue.after_doing(reading, before, moment, is_change=not is_answer)
        names = owners_words(reading.frames, saved_before.values(), before, moment)
        reply = in_own_hours(_joined_replies(replies), moment, names)
        return ActionResult(moment, reply, is_answer=is_answer)

    def rehearse(self, reading: Reading, before: Moment) -> ActionResult:
        """Returns what `perform` would, and changes nothing."""
        twin = self.copy()
        twin.cache = AnswerCache()
        return twin.perform(reading, before)

    def forget_learnt(self) -> None:
        self.phrases = phrase.only_taught(self.phrases)
        self._changes.forget_learnt()

    def forget_words(self) -> None:
        self.previous = None
        self.wish, self.dialogue, self.said = None, Dialogue(), ""

    def forget_change(self) -> None:
        """After a change that was left to the model, "more" does not mean the one before it."""
        self._change = None

    def add_saved(self, scenes: Iterable[SavedLook]) -> None:
        self._saved_before, self.additions = self.saved, self.additions + 1
        self.saved = {**self.saved, **{scene_key(scene.name): scene for scene in scenes}}

    def add_older(
        self,
        saved: Iterable[SavedLook],
        answers: Iterable[CachedAnswer],
        phrases: Iterable[phrase.Phrase],
    ) -> None:
        """Adds what was stored before this run. A scene saved since under the same name stays."""
        older = {scene_key(scene.name): scene for scene in saved}
        self.saved, self._saved_before = {**older, **self.saved}, None
        self.phrases = {**{one.key: one for one in phrases}, **self.phrases}
        self.cache.add_older(answers)
        self.additions += 1

    def note_direct(self, before: Moment, after: Moment) -> None:
        """Records a direct change, one that was made without words, so that it can be undone."""
        self._changes.add(UndoEntry(before, after, is_direct=True))
        self._change = self._saved_before = None
        self._has_just_erased = False
        if after.lamp.program is not before.lamp.program:
            self.wish = None

    def _remember(self, reading: Reading, before: Moment, after: Moment) -> None:
        actions = reading.actions
        is_replaced = any(
            isinstance(action, do.Play | do.UndoOrRedo | do.Briefly) for action in actions
        )
        if is_replaced or reading.wish:
            is_same = after.lamp.program.name == before.lamp.program.name
            is_kept = is_same and isinstance(actions[0], do.UndoOrRedo)  # only an edit was undone
            self.wish, self._change = self.wish if is_kept else reading.wish, None
            self._lately_shown.append(after.lamp.program.name or "")
            # In "campfire, but slower" there is still a change to go on from.
            actions = tuple(itertools.dropwhile(lambda a: not isinstance(a, do.Play), actions))
        if graded := tuple(a for a in actions if isinstance(a, do.Revise | do.Brightness)):
            # "Too much" of a new look that came dimmed is still too much light.
            start = before.lamp.brightness
            start = min(start, after.lamp.brightness) if is_replaced else start
            if reading.is_halfway and self._change:
                start = self._change.brightness_before
            self._change = LastAdjustment(graded, start, after.lamp.program, reading.is_halfway)

    def _perform(self, action: do.Action, moment: Moment) -> ActionResult:
        lamp = moment.lamp
        match action:
            case TimingAction():
                result = perform_timing(action, moment)
                moment = replace(moment, lamp=result.lamp, alarms=result.alarms)
                return ActionResult(moment, result.reply, result.changed)
            case do.Dismiss():
                lamp, alarms = dismiss(moment) or (lamp, moment.alarms)
                return ActionResult(replace(moment, lamp=lamp, alarms=alarms), "Stopped.")
            case do.Flash(signal, label):
                lamp = lamp.signalling(signal, moment.now_ms)
                return ActionResult(replace(moment, lamp=lamp), f"Showing {label}.")
            case do.Prefer(changes, reply):
                return ActionResult(replace(moment, lamp=lamp.preferring(**changes)), reply)
            case do.Tell(answer):
                return ActionResult(moment, answer)
            case do.Mute(until_s, said):
                reply = f"Muted {said}." if said else _MUTED
                return ActionResult(replace(moment, lamp=replace(lamp, mute=Muted(until_s))), reply)
            case do.Erase():
                return ActionResult(moment, "Erased the history.")
            case do.UndoOrRedo(way):
                return self._undo_or_redo(way, moment)
            case do.Save(name):
                program = lamp.program.model_copy(update={"name": name.capitalize()})
                instead = ", in place of the old one" if scene_key(name) in self.saved else ""
                self.saved = {
                    **self.saved,
                    scene_key(name): SavedLook(name, program, lamp.brightness),
                }
                return ActionResult(moment, f"Saved as {name}{instead}.")
            case do.Rename(old, name):
                if not (scene := self.saved.get(scene_key(old))):
                    return ActionResult(moment, f"No scene is saved as {old}.", changed=False)
                if self.saved.get(scene_key(name), scene) is not scene:
                    reply = f"Another scene is already saved as {name}, so nothing has changed."
                    return ActionResult(moment, reply, changed=False)
                program = scene.program.model_copy(update={"name": name.capitalize()})
                new = SavedLook(name, program, scene.brightness)
                scenes = (new if other is scene else other for other in self.saved.values())
                self.saved = {scene_key(each.name): each for each in scenes}
                self.phrases = with_scene_renamed(self.phrases, old, name)
                return ActionResult(moment, f"Renamed {old} as {name}.")
            case do.Forget(name):
                gone = scene_key(name)
                self.saved = {key: scene for key, scene in self.saved.items() if key != gone}
                return ActionResult(moment, f"Forgot {name}.")
            case do.ChangePhrases(changes, remark, cues):
                self.phrases = phrase.changed(self.phrases, changes)
                return ActionResult(with_cues(moment, cues), remark)
            case do.TakeBack():
                return self._take_back(moment)
            case do.Later(when, actions, ends):
                cue, label = _put_off(actions, moment)
                if ends:
                    start = moment.alarms.latest or lamp.timers.latest
                    cue = replace(cue, ends=start, is_until=ends == "until")
                return self._perform(Schedule(when, cue, label), moment)
            case do.Briefly(when, actions):
                after = lamp_after(actions, lamp, moment.now_ms)
                back, label = lamp.way_back_from(after), _cue(actions, after)[1]
                return self._perform(Schedule(when, back, label), replace(moment, lamp=after))
            case _:
                lamp, reply = perform(action, lamp, moment.now_ms)
                return ActionResult(replace(moment, lamp=lamp), reply)

    def _take_back(self, moment: Moment) -> ActionResult:
        after, taught = self._changes.without_latest(moment), phrase.only_taught(self.phrases)
        self.phrases = self.phrases_before_latest()
        # What a correction taught is not named, since the next one teaches those words anew.
        changes = phrase.changes_between(taught, phrase.only_taught(self.phrases))
        note = phrase.told(taught, {change.key: change.after for change in changes})
        return ActionResult(after, f"Took that back{note}{_if_unmuted(moment, after)}.")

    def _undo_or_redo(self, way: str, moment: Moment) -> ActionResult:
        if way == "undo" and self._has_just_erased:
            self._has_just_erased = False
            return ActionResult(moment, "An erased history cannot be brought back.", changed=False)
        if way == "undo" and self._saved_before is not None:
            gone = [
                scene.name for key, scene in self.saved.items() if key not in self._saved_before
            ]
            back = [
                scene.name for key, scene in self._saved_before.items() if key not in self.saved
            ]
            self.saved = self._saved_before
            note = f": {gone[0]} is no longer saved" if len(gone) == 1 else ""
            if len(gone) == len(back) == 1:
                self.phrases = with_scene_renamed(self.phrases, gone[0], back[0])
                note = f": it is called {back[0]} again"
            return ActionResult(moment, f"Undone{note}.")
        stepped = self._changes.step(moment, back=way == "undo")
        if stepped is None:
            return ActionResult(moment, f"There is nothing to {way}.", changed=False)
        after, made = stepped
        if way == "undo" and made.answers:
            self.cache.drop(made.answers)
        changes = made.phrases_for(back=way == "undo")
        note = phrase.told(self.phrases, changes) + _if_unmuted(moment, after)
        self.phrases = phrase.changed(self.phrases, changes)
        return ActionResult(after, f"{'Undone' if way == 'undo' else 'Redone'}{note}.")


def _if_unmuted(before: Moment, after: Moment) -> str:
    return "; the microphone is on again" if before.lamp.mute and not after.lamp.mute else ""


def _joined_replies(replies: list[str]) -> str:
    first, *later = (reply.removesuffix(".") for reply in replies)
    return "; ".join([first, *(reply[0].lower() + reply[1:] for reply in later)]) + "."


def _goes_off(lamp: Lamp) -> bool:
    return any(timer.cue and timer.cue.on is False for timer in lamp.timers.running)


def _overruling(actions: tuple[do.Action, ...], lamp: Lamp) -> Lamp:
    def has(kind: type | UnionType) -> bool:
        return any(isinstance(action, kind) for action in actions)

    is_switched = any(isinstance(a, do.Switch) and a.on != lamp.on for a in actions) or actions == (
        do.Switch(on=True),
    )
    return overruled(
        lamp,
        program=has(do.Play),
        power=is_switched,
        brightness=has(do.Brightness | do.RampBrightness),
        is_dimming=any(map(_is_dimming, actions)),
    )


def _is_dimming(action: do.Action) -> bool:
    match action:
        case do.ScaleBrightness(factor):
            return factor < 1
        case do.ShiftBrightness(points):
            return points < 0
    return False


def _put_off(actions: tuple[do.Action, ...], moment: Moment) -> tuple[Cue, str]:
    """Returns the cue and the words for actions that are to be done later."""
    match actions:
        case (do.Flash(signal, label),):
            return Cue(signal=signal), label
        case (do.Briefly(For(ms), own), *others):
            cue, label = _put_off((*own, *others), moment)
            return replace(cue, lasts_ms=ms), label
    return _cue(actions, lamp_after(actions, moment.lamp, moment.now_ms))


def _cue(actions: tuple[do.Action, ...], after: Lamp) -> tuple[Cue, str]:
    """Returns a cue for what the actions set, and a few words that describe it."""
    program = after.program if any(isinstance(a, do.Play | do.Revise) for a in actions) else None
    level = after.brightness if any(isinstance(a, do.Brightness) for a in actions) else None
    on = next((action.on for action in actions if isinstance(action, do.Switch)), None)
    edit = next((a for a in actions if isinstance(a, do.Revise)), None)
    play = next((a for a in reversed(actions) if isinstance(a, do.Play)), None)
    name = play.title if play and not edit else program and (program.name or "a program")
    if edit and name == edit.base.name and not play:
        name = edit.remark.rstrip(".").lower()  # "warmer for an hour"
    label = " at ".join(part for part in (name, level and f"{level}%") if part)
    compiled = after.playback.compiled if program and after.playback else None
    cue = Cue(on, level, program, compiled=compiled)
    return cue, label if label and on is not False else "on" if on else "off"


def rehearsed(actions: tuple[do.Action, ...], situation: Situation) -> ActionResult:
    """Returns what the actions would do in this situation, and changes nothing."""
    return (situation.performer or Performer()).rehearse(Reading(actions), situation.moment)
