"""Runs a routine: now, by putting its frames in its place, or later, by making a cue of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.light_actions import lamp_after
from lampd.lamp.performer import rehearsed
from lampd.lamp.phrases.matching import called, sounding_like
from lampd.lamp.phrases.phrase import Phrase, Phrases, only_taught
from lampd.lamp.reading import NeedsModel, Reading, Situation, asking
from lampd.lamp.resolver import timing
from lampd.lamp.resolver.conversation import Frames
from lampd.lamp.resolver.looks import saved_called
from lampd.lamp.timing.actions import Schedule, StartPomodoro, StartTimer
from lampd.lamp.timing.timers import Cue, Kind, Timer, Timers
from lampd.lamp.timing.times import After, For
from lampd.looks.sounds import AMONG_MANY
from lampd.understand.meaning import MAX_FRAMES, MeaningFrame
from lampd.understand.time_values import Selector

if TYPE_CHECKING:
    from lampd.lamp.resolver import Resolver

TOO_LONG = f"That makes more than {MAX_FRAMES} things to do, which is the most for one phrase."
_OF_WHAT_IS_SET = ("timer.", "alarm.", "schedule.", "limit.", "snooze")
_OF_A_RING = ("stop", "cancel", "snooze", "off", "timer.", "alarm.")
_AT_ONCE_MS = 1


def steps_of(
    frames: Sequence[MeaningFrame], phrases: Phrases, within: Sequence[str] = ()
) -> Frames:
    """Puts the frames of each routine in its place. `within` has the keys of those that call."""
    steps: list[MeaningFrame] = []
    for frame in frames:
        phrase = called(frame.name or "", phrases) if frame.operation == "routine" else None
        if phrase and phrase.key in within:
            raise BadInput(f'"{phrase.name}" would call itself, and never end.')
        if phrase and len(within) > MAX_FRAMES:
            raise BadInput(f"Phrases may call each other only {MAX_FRAMES} deep.")
        own = steps_of(phrase.frames, phrases, (*within, phrase.key)) if phrase else ()
        steps += own if phrase and not frame.time else [frame]
        if len(steps) > MAX_FRAMES:
            raise BadInput(TOO_LONG)
    return tuple(steps)


def spelt_out(frames: Frames, situation: Situation, resolver: "Resolver") -> Frames:
    """Returns what a request asks for, with the steps of its routines in their place."""
    frames = tuple(_with_its_phrase(frame, situation, resolver) for frame in frames)
    if not any(frame.operation == "routine" and not frame.time for frame in frames):
        return frames
    steps = steps_of(frames, situation.phrases)
    steps = (
        tuple(
            step
            for index, step in enumerate(steps)
            if step in frames or not _is_idle(step, steps[:index], situation, resolver)
        )
        or steps[:1]
    )
    # "I'm up" must still stop the alarm once it has been given a meaning.
    is_heeded = any(step.operation.startswith((*_OF_A_RING, "routine")) for step in steps)
    if situation.moment.lamp.timers.is_ringing and not is_heeded and len(steps) < MAX_FRAMES:
        return (MeaningFrame(operation="stop"), *steps)
    return steps


def needs_something_set(frame: MeaningFrame) -> bool:
    return frame.operation.startswith(_OF_WHAT_IS_SET)


def _is_idle(step: MeaningFrame, earlier: Frames, now: Situation, resolver: "Resolver") -> bool:
    """A routine that cancels the timers must do the rest on a day with no timer."""
    kind = step.operation.partition(".")[0]
    if not needs_something_set(step) or any(other.operation == kind for other in earlier):
        return False
    read = resolver.read((step,), now)
    if isinstance(read, NeedsModel) or read.question:
        return False
    return not (read.actions and rehearsed(read.actions, now).changed)


def _with_its_phrase(frame: MeaningFrame, now: Situation, resolver: "Resolver") -> MeaningFrame:
    """Settles a name that is a scene's, was misheard, or was left unsaid."""
    looks, name = resolver.looks, frame.name or ""
    if frame.operation == "routine" and not called(name, now.phrases):
        if saved_called(name, now):
            return MeaningFrame(operation="show", look=name, time=frame.time)
        if phrase := sounding_like(name, only_taught(now.phrases), looks.sounds, AMONG_MANY):
            return frame.model_copy(update={"name": phrase.name})
    elif frame.operation == "rename" and not frame.which and now.is_last_fresh:
        taught = tuple(last.name or "" for last in now.last if last.operation.startswith("teach"))
        return frame.model_copy(update={"which": Selector(names=taught)}) if taught else frame
    return frame


def unknown(name: str, phrases: Phrases) -> Reading:
    advice = "" if only_taught(phrases) else ' Teach one with "when I say".'
    return Reading(remark=f'No phrase is called "{name}".{advice}')


def out_of_context(situation: Situation) -> Situation:
    """Returns the situation for a request that is to be done at some other time."""
    return replace(
        situation,
        change=None,
        last=(),
        is_last_fresh=False,
        is_after_timing=False,
        question=None,
        is_pending=False,
        followup=None,
    )


def at_a_time(frame: MeaningFrame, now: Situation, resolver: "Resolver") -> Reading:
    """Resolves a routine that `spelt_out` has left, since it has a time or is not known."""
    if not frame.name:
        return asking("Which routine?", "name") if now.phrases else unknown("that", now.phrases)
    if not (phrase := called(frame.name, now.phrases)):
        return unknown(frame.name, now.phrases)
    actions = _actions_of(phrase, now, resolver)
    # A switch stands in for the routine, so that its time is read as that of any other change.
    is_bedtime = any(do.Switch(on=False) in getattr(a, "actions", (a,)) for a in actions)
    is_bedtime |= any(isinstance(a, StartTimer) and a.kind is Kind.FADE for a in actions)
    has_end = frame.time and (frame.time.until or frame.time.is_limit)
    switch = do.Switch(on=bool(has_end) or not is_bedtime)
    timed = timing.timed(Reading((switch,)), frame, now)
    if not timed.actions:
        return timed
    if not all(isinstance(action, do.Later) for action in timed.actions):
        return timing.timed(Reading(actions), frame, now)  # as in "for an hour"
    cue = cue_of(phrase, now, resolver)
    runs = (
        Schedule(action.when, cue, phrase.name)
        if isinstance(action, do.Later) and action.actions == (switch,)
        else action
        for action in timed.actions
    )
    return Reading(tuple(runs))


def _actions_of(phrase: Phrase, now: Situation, resolver: "Resolver") -> tuple[do.Action, ...]:
    steps = steps_of(phrase.frames, now.phrases, (phrase.key,))
    if any(map(needs_something_set, steps)):
        raise _untimely(phrase)
    read = resolver.read(steps, out_of_context(now), phrase.text)
    if isinstance(read, NeedsModel):
        raise BadInput(f'"{phrase.name}" needs the language model, so it cannot be given a time.')
    if not read.actions:
        raise _untimely(phrase)
    return read.actions


def cue_of(phrase: Phrase, now: Situation, resolver: "Resolver") -> Cue:
    """Returns the cue that does a routine later, or raises `BadInput` if none could."""
    actions = _actions_of(phrase, now, resolver)
    cue, then = Cue(routine=phrase.name), list[Timer]()
    lamp = now.moment.lamp.with_timers(Timers())
    for action in actions:
        if isinstance(action, do.Briefly) and isinstance(action.when, For):
            cue = replace(cue, lasts_ms=action.when.ms)
        for own in action.actions if cue.lasts_ms and isinstance(action, do.Briefly) else (action,):
            lamp = lamp_after((own,), lamp, now.moment.now_ms)
            match own:
                case do.Switch(on):
                    cue = replace(cue, on=on)
                case do.SetBrightness():
                    cue = replace(cue, brightness=lamp.brightness)
                case do.RampBrightness(start, percent, over_ms):
                    is_said = any(step.from_percent is not None for step in phrase.frames)
                    first = max(1, start) if is_said else cue.brightness
                    goal = lamp.at_brightness(percent).brightness
                    cue = replace(cue, brightness=goal, fade_ms=over_ms, from_brightness=first)
                case do.Play(compiled):
                    cue = replace(cue, program=compiled.program, compiled=compiled)
                case do.Revise(compiled=compiled) if cue.program:
                    cue = replace(cue, program=compiled.program, compiled=compiled)
                case do.Flash(signal, label):
                    then.append(_at_once(label, Kind.SIGNAL, Cue(signal=signal)))
                case StartTimer(over_ms, kind=Kind.FADE):
                    then.append(_at_once("fade out", Kind.ACTION, Cue(on=False, fade_ms=over_ms)))
                case StartTimer() | StartPomodoro() | do.Later(After()) | Schedule(After()):
                    alone = replace(now, moment=replace(now.moment, lamp=lamp))
                    then += rehearsed((own,), alone).moment.lamp.timers.running
                case _:
                    raise _untimely(phrase)
    return replace(cue, then=tuple(replace(timer, due_ms=0, serial=0) for timer in then))


def _at_once(name: str, kind: Kind, cue: Cue) -> Timer:
    return Timer(_AT_ONCE_MS, 0, name, kind, cue=cue)


def _untimely(phrase: Phrase) -> BadInput:
    return BadInput(
        f'"{phrase.name}" cannot be given a time: a routine can be only if it just sets the '
        "light, and starts fades and timers."
    )
