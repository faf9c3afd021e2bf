"""Timers, alarms, and the times of changes to the light."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.light_actions import lamp_after
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing import starting
from lampd.lamp.resolver.timing.anchors import anchored
from lampd.lamp.resolver.timing.changes import fade_out, in_turn, timed
from lampd.lamp.resolver.timing.clocks import length_ms
from lampd.lamp.resolver.timing.fragments import completed, in_context
from lampd.lamp.resolver.timing.selection import latest_in
from lampd.lamp.resolver.timing.stopwatches import (
    bare_for_stopwatch,
    on_stopwatches,
    start_stopwatch,
)
from lampd.lamp.resolver.timing.subjects import on_its_subject
from lampd.lamp.resolver.timing.unskipping import back_on, unskip
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import SetAlarm, TellTime, TimingAction
from lampd.lamp.timing.alarm_actions import alarm_at
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.dispatch import perform_timing
from lampd.lamp.timing.timers import Kind
from lampd.lamp.timing.times import SECOND_MS, At
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Time

__all__ = [
    "bare_for_stopwatch",
    "completed",
    "in_context",
    "in_turn",
    "moment_after",
    "resolve_timing",
    "timed",
]

_RESOLVERS: dict[str, Callable[[MeaningFrame, Situation], Reading]] = {
    "timer": starting.start_timer,
    "remind": starting.start_timer,
    "countdown": starting.start_countdown,
    "pomodoro": starting.start_pomodoro,
    "alarm": starting.set_alarm,
    "alarm.unskip": unskip,
    "stopwatch": start_stopwatch,
    "snooze": starting.snooze,
    "fade_out": fade_out,
    "ask.time": lambda *_: starting.doing(TellTime(time=True, date=False)),
    "ask.date": lambda *_: starting.doing(TellTime(time=False, date=True)),
}


def resolve_timing(frame: MeaningFrame, situation: Situation) -> Reading:
    """Every `TimeOperation`, fade_out, rename, and the questions about time."""
    moment = situation.moment
    if frame.time and frame.time.is_doubtful:
        latest = latest_in(moment) if frame.which else None
        question = latest and f"Shall I change the {replies.item(latest, moment.wall)}?"
        return asking(question or "Shall I go ahead?", "choice")
    if of_stopwatch := on_stopwatches(frame, situation):
        return of_stopwatch
    frame = anchored(frame, situation)
    if frame.operation == "snooze" and not moment.lamp.timers.is_ringing:
        frame = _instead_of_snooze(frame, moment)
    if frame.operation == "alarm" and (back := back_on(frame, moment)):
        return back
    return _RESOLVERS.get(frame.operation, on_its_subject)(frame, situation)


def _instead_of_snooze(frame: MeaningFrame, moment: Moment) -> MeaningFrame:
    """With nothing ringing, "ten more minutes" puts off whatever is about to end, or starts now."""
    timers, time, said_ms = moment.lamp.timers.running, frame.time or Time(), length_ms(frame.time)
    is_snoozing = any(timer.kind is Kind.SNOOZE for timer in timers)
    is_rising = any(alarm.risen_s == alarm.due_s for alarm in moment.alarms.entries)
    if time.at or time.until or not (is_snoozing or is_rising or said_ms):
        raise BadInput("Nothing is ringing.")
    operation = "alarm.later" if is_snoozing or is_rising else "timer.add" if timers else "alarm"
    length = Time(length_s=(said_ms or starting.SNOOZE_MS) / SECOND_MS)
    return frame.model_copy(update={"operation": operation, "time": length})


def _pending(alarm: Alarm, moment: Moment) -> Moment:
    return replace(moment, alarms=replace(moment.alarms, pending=alarm))


def moment_after(reading: Reading, moment: Moment) -> Moment:
    """The lamp as the next part of the same request speaks of it."""
    for action in reading.actions:
        if isinstance(action, TimingAction):
            result = perform_timing(action, moment)
            moment = replace(moment, lamp=result.lamp, alarms=result.alarms)
            if isinstance(action, SetAlarm) and result.changed:
                moment = _pending(moment.alarms.entries[-1], moment)
            continue
        if isinstance(action, do.Prefer):
            moment = replace(moment, lamp=moment.lamp.preferring(**action.changes))
        if isinstance(action, do.Later) and isinstance(action.when, At):
            with contextlib.suppress(BadInput):  # it is refused when it is performed
                moment = _pending(alarm_at(action.when, moment.wall), moment)
        changes = action.actions if isinstance(action, do.Briefly) else (action,)
        if isinstance(action, do.Later) and action is reading.actions[0]:
            # In "campfire at eight, but slower", it is the campfire that is slowed.
            changes = tuple(change for change in action.actions if isinstance(change, do.Play))
        moment = replace(moment, lamp=lamp_after(changes, moment.lamp, moment.now_ms))
    return moment
