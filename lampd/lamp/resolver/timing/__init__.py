"""Timers, alarms, and the times of changes to the light."""

from collections.abc import Callable
from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.light_actions import lamp_after
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.timing import alarms, starting
from lampd.lamp.resolver.timing.changes import fade_out, in_turn, timed
from lampd.lamp.resolver.timing.clocks import clock_in
from lampd.lamp.resolver.timing.fragments import completed, in_context
from lampd.lamp.resolver.timing.timers import on_timers, timers_meant
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnTimers, TellTime, TimingAction, Verb
from lampd.lamp.timing.dispatch import perform_timing
from lampd.lamp.timing.timers import Kind
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Selector, Time

__all__ = ["completed", "in_context", "in_turn", "moment_after", "resolve_timing", "timed"]

_RESOLVERS: dict[str, Callable[[MeaningFrame, Situation], Reading]] = {
    "timer": starting.start_timer,
    "remind": starting.start_timer,
    "countdown": starting.start_countdown,
    "pomodoro": starting.start_pomodoro,
    "alarm": starting.set_alarm,
    "snooze": starting.snooze,
    "fade_out": fade_out,
    "schedule.cancel": alarms.cancel_schedule,
    "ask.schedule": alarms.tell_schedule,
    "ask.time": lambda *_: starting.doing(TellTime(time=True, date=False)),
    "ask.date": lambda *_: starting.doing(TellTime(time=False, date=True)),
}
# People call a reminder at six a timer, and "wake me in an hour" an alarm.
_FOR_ALARMS = {
    "timer.cancel": "alarm.cancel",
    "timer.change": "alarm.change",
    "timer.add": "alarm.later",
    "timer.cut": "alarm.earlier",
    "ask.timer": "ask.alarm",
    "rename": "rename",
}
_FOR_TIMERS = {alarm: timer for timer, alarm in _FOR_ALARMS.items()}


def resolve_timing(frame: MeaningFrame, situation: Situation) -> Reading:
    """Every `TimeOperation`, fade_out, rename, and the questions about time."""
    if resolve := _RESOLVERS.get(frame.operation):
        return resolve(frame, situation)
    if "alarm" in frame.operation:
        return _about_alarms(frame, situation)
    if which := _alarm_instead(frame, situation):
        update = {"operation": _FOR_ALARMS[frame.operation], "which": which}
        return alarms.on_alarms(frame.model_copy(update=update), situation)
    reading, moment = on_timers(frame, situation), situation.moment
    is_idle = not (moment.lamp.timers.running or moment.lamp.timers.is_ringing)
    if frame.operation == "ask.timer" and is_idle and moment.alarms.entries:
        waiting = replies.alarms(moment.alarms.entries, moment.wall)
        return replace(reading, remark=f"{reading.remark} Set for later: {waiting}.")
    return reading


def _alarm_instead(frame: MeaningFrame, situation: Situation) -> Selector | None:
    """Picks out the alarm that a request about a timer means, if it means one."""
    moment, which = situation.moment, frame.which or Selector()
    if frame.operation not in _FOR_ALARMS or which.id is not None:
        return None
    has_timer = timers_meant(which, moment) or moment.lamp.timers.is_ringing
    if which == Selector() and situation.is_after_timing:
        was_timer = any(last.operation in ("timer", "remind") for last in situation.last)
        is_it = was_timer or frame.operation != "timer.cancel"
        which = Selector(rank="latest") if is_it else which
        has_timer = has_timer and (frame.operation != "rename" or frame.which is not None)
    is_picked = which.names or which.rank == "latest" or any(time.at for time in which.times)
    is_picked = is_picked or frame.operation == "rename"
    return which if is_picked and not has_timer and alarms.alarms_meant(which, moment) else None


def _about_alarms(frame: MeaningFrame, situation: Situation) -> Reading:
    moment, which, time = situation.moment, frame.which or Selector(), frame.time or Time()
    reading, timers = alarms.on_alarms(frame, situation), moment.lamp.timers
    waking = [t for t in timers.running if t.name == "alarm" or t.kind is Kind.SNOOZE]
    if frame.operation == "alarm.cancel" and which == Selector(is_all=True) and waking:
        cancel = OnTimers(Verb.CANCEL, tuple(timer.serial for timer in waking))
        return Reading((*reading.actions, cancel), adjusts=True)
    has_none = not (reading.actions or alarms.alarms_meant(Selector(), moment))
    if has_none and frame.operation == "alarm.change" and clock_in(time) and not waking:
        return starting.set_alarm(frame, situation)  # "set my alarm to seven"
    is_of_clock = frame.sunrise or time.days or time.at or which.id is not None
    if frame.operation not in _FOR_TIMERS or is_of_clock or timers.is_ringing:
        return reading
    # After a snooze, "turn off the alarm" is not about tomorrow's.
    is_snoozing = not frame.which and any(timer.kind is Kind.SNOOZE for timer in waking)
    if waking and (is_snoozing or (has_none and which in (Selector(), Selector(is_all=True)))):
        which = Selector(id=waking[-1].serial)
    elif not has_none or which.is_all or all(timer.cue for timer in timers_meant(which, moment)):
        return reading
    update = {"operation": _FOR_TIMERS[frame.operation], "which": which}
    return on_timers(frame.model_copy(update=update), situation)


def moment_after(reading: Reading, moment: Moment) -> Moment:
    """The lamp as the next part of the same request speaks of it."""
    for action in reading.actions:
        if isinstance(action, TimingAction):
            result = perform_timing(action, moment)
            moment = replace(moment, lamp=result.lamp, alarms=result.alarms)
            continue
        changes = action.actions if isinstance(action, do.Briefly) else (action,)
        if isinstance(action, do.Later) and action is reading.actions[0]:
            # In "campfire at eight, but slower", it is the campfire that is slowed.
            changes = tuple(change for change in action.actions if isinstance(change, do.Play))
        moment = replace(moment, lamp=lamp_after(changes, moment.lamp, moment.now_ms))
    return moment
