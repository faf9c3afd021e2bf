"""Performs each kind of action on timers and alarms."""

from dataclasses import replace

from lampd.errors import BadInput
from lampd.lamp.hours import on_the_panel
from lampd.lamp.moment import Moment, TimingResult
from lampd.lamp.timing import alarm_actions, replies, stopwatch_actions, timer_actions
from lampd.lamp.timing.actions import (
    Mention,
    OnAlarms,
    OnStopwatches,
    OnTimers,
    Schedule,
    SetAlarm,
    Snooze,
    StartPomodoro,
    StartStopwatch,
    StartTimer,
    TellTime,
    TimingAction,
)
from lampd.lamp.timing.timers import Kind, Timer
from lampd.lamp.timing.times import After, At, Until, at_bedtime


def perform_timing(action: TimingAction, moment: Moment) -> TimingResult:
    """Performs an action. One that cannot be done changes nothing, and the reply says why."""
    try:
        return _performed(action, moment)
    except BadInput as refusal:
        return moment.unchanged(str(refusal))


def _performed(action: TimingAction, moment: Moment) -> TimingResult:
    match action:
        case StartTimer():
            return timer_actions.start_timer(action, moment)
        case StartPomodoro():
            return timer_actions.start_pomodoro(action, moment)
        case OnTimers():
            return timer_actions.on_timers(action, moment)
        case StartStopwatch():
            return stopwatch_actions.start_stopwatch(action, moment)
        case OnStopwatches():
            return stopwatch_actions.on_stopwatches(action, moment)
        case Snooze():
            return timer_actions.snooze(action, moment)
        case SetAlarm():
            return alarm_actions.set_alarm(action, moment)
        case OnAlarms():
            return alarm_actions.on_alarms(action, moment)
        case Schedule():
            return _scheduled(action, moment)
        case Mention(serial, is_alarm=True):
            return moment.with_alarms(replace(moment.alarms, latest=serial), action.reply)
        case Mention(serial):
            return moment.with_timers(replace(moment.lamp.timers, latest=serial), action.reply)
        case TellTime():
            return _tell_time(action, moment)
    raise TypeError(action)


def _scheduled(action: Schedule, moment: Moment) -> TimingResult:
    when, label, wall, timers = action.when, action.label, moment.wall, moment.lamp.timers
    if isinstance(when, At):
        when = at_bedtime(when) if action.cue.on is False else when
        alarm = replace(alarm_actions.alarm_at(when, wall), name=label, cue=action.cue)
        reply, alarms = f"{label} at {replies.alarm_time(alarm, wall)}", moment.alarms.added(alarm)
        if lost := [old for old in moment.alarms.entries if not alarms.has_time_of(old)]:
            reply += f", and no longer {replies.plans(lost, moment)}"
        return moment.with_alarms(alarms, replies.sentence(reply))

    if isinstance(when, Until):
        end = alarm_actions.alarm_at(when.at, wall)
        duration_ms = (end.due_s - wall.timestamp()) * 1000
        reply = f"{label} until {replies.alarm_time(end, wall)}"
    else:
        duration_ms = timer_actions.checked(when.ms, least_ms=1)
        joint = "in" if isinstance(when, After) else "for"
        reply = f"{label} {joint} {replies.duration(duration_ms)}"

    cue, kind = action.cue, Kind.ACTION if isinstance(when, After) else Kind.RETURN
    earlier, parts_ms = list[Timer](), (duration_ms,) * (action.times - 1)
    if cue.signal:
        kind = Kind.SIGNAL
        if parts_ms:
            reply = f"{label} every {replies.duration(duration_ms)}, {action.times} times"
    elif kind is Kind.RETURN:
        # After "red for ten minutes" and "blue for five", the way back is to what was before red.
        earlier = [timer for timer in timers.running if timer.kind is Kind.RETURN]
        if earlier and (first := earlier[0].cue):
            cue = replace(
                cue,
                on=cue.on if first.on is None else first.on,
                brightness=first.brightness or cue.brightness,
                program=first.program or cue.program,
                began_ms=first.began_ms if first.program else cue.began_ms,
            )
    else:  # a second "off in…" corrects the first
        earlier = [timer for timer in timers.running if (timer.kind, timer.name) == (kind, label)]
        if earlier := earlier + timers.ends_of(*earlier):
            reply += f", and no longer {replies.plans(earlier, moment)}"
    timer = Timer(duration_ms, moment.now_ms + duration_ms, label, kind, cue=cue, parts_ms=parts_ms)
    return moment.with_timers(timers.without(*earlier).added(timer), replies.sentence(reply))


def _tell_time(action: TellTime, moment: Moment) -> TimingResult:
    wall = moment.wall
    time = f"{wall.hour}:{wall.minute:02}"
    date = f"{replies.DAY_NAMES[wall.weekday()]} {wall.day} {wall:%B %Y}"
    said = [text for text, is_asked in ((time, action.time), (date, action.date)) if is_asked]
    shown = on_the_panel(wall.hour, wall.minute, moment) if action.time else f"{wall.day} {wall:%b}"
    lamp = moment.lamp.noticing(shown, moment.now_ms)
    return TimingResult(lamp, moment.alarms, f"It is {' on '.join(said)}.")
