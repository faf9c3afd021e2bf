"""Settles what a request leaves unsaid, from the lamp's open question and the last request."""

from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver import timing
from lampd.lamp.resolver.edits import is_moving, resolve_hold
from lampd.lamp.resolver.looks import saved_as
from lampd.lamp.resolver.policy import ACTS_FROM
from lampd.lamp.resolver.sound import about_the_volume
from lampd.lamp.saved_scenes import scene_key
from lampd.understand.meaning import Amount, Meaning, MeaningFrame
from lampd.understand.operations import WHOLE_LINE
from lampd.understand.time_values import Selector, Time

Frames = tuple[MeaningFrame, ...]

_NAMED = ("timer", "alarm", "stopwatch")
_FRAGMENTS = ("value", "another", "again", "level")
_REPEATABLE = (
    *("timer.add", "timer.cut", "alarm.later", "alarm.earlier"),
    *("undo", "redo", "surprise", "any_color", "retry", "signal"),
)
# After these, "cancel it" means the timer, and not the request.
_OF_A_RUNNING_TIMER = ("ask.timer", "timer.pause", "timer.resume", "timer.restart")
# "More", after a request that comes in no amounts.
_FURTHER = {"on": "brighter", "color": "richer", "paint": "richer"}


def answered(situation: Situation, meaning: Meaning, words: str) -> Frames | None:
    """The request that the lamp asked about, now complete. None if these words are no answer."""
    question, frames = situation.question, meaning.frames
    if question and frames and frames[0].operation == "yes":  # "yes, erase it"
        frames = (frames[0], *(frame for frame in frames[1:] if frame not in question.frames))
    if question is None or not frames or (frames[1:] and frames[0].operation != "value"):
        return None
    answer, asked = frames[0], question.frames[question.index]
    named = scene_key(answer.look or " ".join(answer.colors) or words)
    timers = situation.moment.lamp.timers
    for name in [timer.name for timer in timers.running] + [w.name for w in timers.stopwatches]:
        if question.wants == "choice" and name and scene_key(name) == named:  # it is a picture too
            answer = MeaningFrame(operation="value", which=Selector(names=(name,)))
    whole: MeaningFrame | None = None
    if question.wants == "confirmation":
        whole = asked if answer.operation == "yes" and meaning.confidence >= ACTS_FROM else None
    elif question.wants != "name":
        whole = timing.completed(asked, answer, question.wants)
    elif answer.operation in ("show", "draw", "value", "talk", "save", "rename"):
        whole = asked.model_copy(update={"name": answer.name or answer.look or words.strip(".!")})
    before, after = question.frames[: question.index], question.frames[question.index + 1 :]
    return (*before, whole, *after, *frames[1:]) if whole else None


def in_full(frames: Frames, situation: Situation) -> Frames:
    """Puts a whole request in the place of each fragment, such as "only on weekdays"."""
    if len(frames) == 1 and (of_volume := about_the_volume(frames[0], situation)):
        return of_volume
    whole: list[MeaningFrame] = []
    frames = (_unless_unclear(frames[0], situation),) if len(frames) == 1 else frames
    for frame in _part_by_part(frames):
        earlier = replace(situation, last=tuple(whole)) if whole else situation
        meant = timing.in_context(frame, earlier) if frame.operation in _FRAGMENTS else None
        meant = meant or _repeated(frame, situation) or _of_the_level(frame, situation)
        if frame.operation == "rename" and whole and whole[-1].operation in _NAMED:
            whole[-1] = whole[-1].model_copy(update={"name": frame.name})
            continue
        if frame.operation == "signal" and whole and whole[-1].operation == "countdown":
            meant = (frame.model_copy(update={"time": frame.time or Time(is_at_end=True)}),)
        whole += meant or [_with_its_subject(frame, situation)]
    return tuple(whole)


def _part_by_part(frames: Frames) -> Frames:
    """Makes two requests of "navy on top and coral on the bottom"."""
    split: list[MeaningFrame] = []
    for frame in frames:
        parts = (frame.part or "").split(", ") if frame.operation in ("color", "paint") else []
        colors = frame.colors * len(parts) if len(frame.colors) == 1 else frame.colors
        pairs = zip(parts, colors, strict=True) if len(parts) == len(colors) > 1 else ()
        split += [frame.model_copy(update={"part": p, "colors": (c,)}) for p, c in pairs] or [frame]
    return tuple(split)


def _unless_unclear(frame: MeaningFrame, situation: Situation) -> MeaningFrame:
    """A number alone is a brightness only while the light is being set."""
    is_about_light = situation.is_last_fresh and not situation.is_after_timing
    if is_about_light or not (frame.time and frame.time.bare and frame.time.bare.is_level):
        return frame
    number = f"{frame.percent or 0:g}"
    advice = f'Say "{number} percent", "{number} minutes" or "show {number}".'
    return frame.model_copy(update={"unreadable": advice})


def _repeated(frame: MeaningFrame, situation: Situation) -> Frames:
    """After "two more minutes", "and again" asks for the same once more."""
    last = situation.last[-1:] if frame.operation == "again" else ()
    if last and (further := _FURTHER.get(last[0].operation)) and situation.is_last_fresh:
        return (frame.model_copy(update={"operation": further, "part": last[0].part}),)
    return tuple(earlier for earlier in last if earlier.operation in _REPEATABLE)


def _of_the_level(frame: MeaningFrame, situation: Situation) -> Frames:
    """Just after "forty percent", "ten more" is of the brightness and not of a timer."""
    bare, last = frame.time and frame.time.bare, situation.last[-1:]
    if frame.operation not in ("timer.add", "timer.cut") or frame.which or frame.says_timer:
        return ()
    if not (bare and last and situation.is_last_fresh) or situation.is_after_timing:
        return ()
    if last[0].operation not in ("level", "brighter", "dimmer"):
        return ()
    if situation.moment.lamp.timers.running and not (last[0].percent or last[0].by):
        return ()
    is_down = frame.operation == "timer.cut" or (last[0].operation == "dimmer" and last[0].by)
    by = Amount(number=bare.number, unit="percent")
    return (MeaningFrame(operation="dimmer" if is_down else "brighter", by=by, part=last[0].part),)


def resolve_bare(frame: MeaningFrame, situation: Situation) -> Reading:
    """Stop, pause, resume, cancel, yes and no, where they are not about a timer."""
    lamp, operation = situation.moment.lamp, frame.operation
    if operation != "resume" and lamp.timers.is_ringing:
        return Reading((do.Dismiss(),))
    if situation.question and operation in ("no", "cancel", "stop"):
        return Reading(remark="All right; nothing has changed.")
    if operation in ("stop", "cancel") and situation.is_pending:
        return Reading((do.Dismiss(),), adjusts=True)
    if operation == "cancel" and situation.is_last_fresh and not _was_refused(situation):
        return Reading((do.UndoOrRedo("undo"),), adjusts=True)
    if operation in ("yes", "no", "cancel"):
        return Reading()
    return resolve_hold(situation, frozen=operation != "resume")


def _was_refused(situation: Situation) -> bool:
    """Whether the request just before came to nothing, so that there is nothing to cancel."""
    previous, performer = situation.previous, situation.performer
    if not (previous and performer) or previous.change_before is not performer.latest_change:
        return False
    return any(one not in WHOLE_LINE and not one.startswith("ask.") for one in previous.operations)


def _is_named_so(name: str, situation: Situation) -> bool:
    """Whether a timer or an alarm has that name."""
    moment = situation.moment
    names = [t.name for t in moment.lamp.timers.running] + [a.name for a in moment.alarms.entries]
    return scene_key(name) in map(scene_key, filter(None, names))


def _with_its_subject(frame: MeaningFrame, situation: Situation) -> MeaningFrame:
    """A bare "pause" is about a timer if one was just spoken of, or if the light is at rest."""
    lamp, operation = situation.moment.lamp, frame.operation
    if operation == "rename":
        just_saved = [last.name or "" for last in situation.last if last.operation == "save"]
        old = frame.old_name or " ".join(frame.which.names if frame.which else just_saved)
        scene = saved_as(old, situation)
        if scene and not (frame.says_timer and _is_named_so(old, situation)):
            own = Selector(names=(scene.name,))
            return frame.model_copy(update={"operation": "save", "which": own})
        if not (frame.which or situation.is_after_timing):
            return frame.model_copy(update={"operation": "save"})
    if operation in ("undo", "overshot") and situation.question:  # it was asked about, not done
        return frame.model_copy(update={"operation": "cancel"})
    if operation not in ("stop", "pause", "resume", "cancel") or situation.question or lamp.signals:
        return frame
    timers = [t for t in lamp.timers.running if not t.cue]
    if operation in ("pause", "resume"):
        timers = [timer for timer in timers if timer.is_paused == (operation == "resume")]
    is_held = lamp.frozen_ms is not None or bool(lamp.playback and lamp.playback.paused_ms)
    is_for_the_light = is_held if operation == "resume" else is_moving(situation.moment)
    if meant := timing.bare_for_stopwatch(frame, situation, is_for_the_light=is_for_the_light):
        return meant
    is_new = not any(last.operation in _OF_A_RUNNING_TIMER for last in situation.last)
    is_of_timer = {
        "stop": situation.is_after_timing,
        "cancel": situation.is_after_timing and not (situation.is_last_fresh and is_new),
        "pause": situation.is_after_timing or not is_moving(situation.moment),
        "resume": situation.is_after_timing or not is_held,
    }[operation]
    if not (timers and is_of_timer) or lamp.timers.is_ringing or situation.is_pending:
        return frame
    verb = "cancel" if operation == "stop" else operation
    which = Selector(rank="latest") if situation.is_after_timing and verb != "resume" else None
    if verb == "resume" and situation.last and situation.last[-1].operation == "timer.pause":
        which = situation.last[-1].which
    return frame.model_copy(update={"operation": f"timer.{verb}", "which": frame.which or which})
