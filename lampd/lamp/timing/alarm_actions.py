"""Sets, changes and reports on alarms. A request that cannot be met raises `BadInput`."""

import math
from dataclasses import replace
from datetime import datetime

from lampd.errors import BadInput
from lampd.lamp.moment import Moment, TimingResult
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnAlarms, SetAlarm, TimerSelector, Verb
from lampd.lamp.timing.alarms import MAX_SUNRISE_MS, Alarm
from lampd.lamp.timing.clock_times import days_ahead_in, days_in
from lampd.lamp.timing.selection import alarms_meant
from lampd.lamp.timing.timer_actions import checked
from lampd.lamp.timing.times import MINUTE_MS, After, At, aimed, occurrences_s


def alarm_at(at: At, wall: datetime, *, is_waking: bool = False) -> Alarm:
    found = aimed(at, wall, is_waking=is_waking)
    if found is None:
        raise BadInput("That time has already passed today.")
    return Alarm(found[0], at.minute, found[1], at.days if at.repeats else ())


def set_alarm(action: SetAlarm, moment: Moment) -> TimingResult:
    wall = moment.wall
    if isinstance(action.when, After):
        alarm = _single_alarm(wall.timestamp() + checked(action.when.ms) / 1000, wall)
    else:
        alarm = alarm_at(action.when, wall, is_waking=action.is_waking)
    alarm = replace(alarm, sunrise_ms=_sunrise_ms(action.sunrise_ms), name=action.name)
    return moment.with_alarms(moment.alarms.added(alarm), f"Alarm set for {_plan(alarm, wall)}.")


def on_alarms(action: OnAlarms, moment: Moment) -> TimingResult:
    verb, target, wall, alarms = action.verb, action.target, moment.wall, moment.alarms
    timers = moment.lamp.timers
    if verb in (Verb.STOP, Verb.CANCEL) and timers.is_ringing and target == TimerSelector():
        return moment.with_timers(timers.dismissed(), "Dismissed.")
    found = alarms_meant(target, moment)
    if not found:
        if not alarms:
            raise BadInput("No alarm is set.")
        raise BadInput(f"There is no such alarm, only {_listing(list(alarms.entries), wall)}.")
    if verb is Verb.ASK:
        return _report(found, moment)
    if verb is Verb.SKIP and not target.marks:
        found = [min(found, key=lambda alarm: alarm.due_s)]
    is_whole_day = bool(target.marks) and verb in (Verb.CANCEL, Verb.STOP, Verb.SKIP)
    if len(found) > 1 and not (target.is_all or target.is_inverse or is_whole_day):
        raise BadInput(f"Say which alarm: {_listing(found, wall, 'or')}.")

    if verb in (Verb.CHANGE, Verb.SHIFT):
        for old in found:
            alarm = _changed(old, action, wall)
            alarms = alarms.without(old).added(alarm)
        return moment.with_alarms(alarms, f"Alarm changed to {_plan(alarm, wall)}.")

    notes = []
    for alarm in found:
        kept, note = _dropped(alarm, action, wall)
        alarms = alarms.updated(kept) if kept else alarms.without(alarm)
        notes.append(note)
    reply = replies.sentence(notes[0]) if len(found) == 1 else f"Cancelled {len(found)} alarms."
    lamp = moment.lamp.with_timers(timers.dismissed()) if timers.is_ringing else moment.lamp
    return TimingResult(lamp, alarms, reply)


def _dropped(alarm: Alarm, action: OnAlarms, wall: datetime) -> tuple[Alarm | None, str]:
    """Cancels or skips an alarm, and returns what is left of it with a note for the reply.

    An alarm that repeats loses only the days that were named.
    """
    marks, clock = action.target.marks, f"{alarm.hour:02}:{alarm.minute:02}"
    days, ahead = days_in(marks), days_ahead_in(marks)
    is_one_day = ahead is not None or (
        len(days) == 1 and "every" not in marks and alarm.days != days
    )
    is_rising = action.verb is Verb.STOP and alarm.risen_s == alarm.due_s
    if alarm.days and (action.verb is Verb.SKIP or is_one_day or is_rising):
        if ahead and wall.hour >= 4:
            days = ((wall.weekday() + ahead) % 7,)
        days = tuple(day for day in days if day in alarm.days)
        skipped_s = (
            next(occurrences_s(alarm.hour, alarm.minute, days, wall)) if days else alarm.due_s
        )
        note = f"the {clock} alarm will not ring {replies.day(skipped_s, wall)}"
        return replace(alarm, due_s=skipped_s).done(wall), note
    if days and (left := tuple(day for day in alarm.days if day not in days)):
        kept = replace(alarm, days=left).aimed_after(wall)
        return kept, f"the alarm is now for {replies.alarm_time(kept, wall)}"
    return None, f"cancelled the alarm for {replies.alarm_time(alarm, wall)}"


def _changed(old: Alarm, action: OnAlarms, wall: datetime) -> Alarm:
    alarm = old
    if action.verb is Verb.SHIFT:
        checked(abs(action.ms), MINUTE_MS)
        alarm = _single_alarm(old.due_s + action.ms / 1000, wall)
        dates = [datetime.fromtimestamp(a.due_s, wall.tzinfo).date() for a in (old, alarm)]
        days = sorted((day + (dates[1] - dates[0]).days) % 7 for day in old.days)
        if days:
            alarm = replace(alarm, days=tuple(days)).aimed_after(wall)
        elif alarm.due_s <= wall.timestamp():
            raise BadInput("That time has already passed.")
    elif action.at:
        alarm = alarm_at(_in_place_of(old, action.at, wall), wall)
    elif action.days:
        alarm = replace(old, days=action.days).aimed_after(wall)
    sunrise_ms = old.sunrise_ms if action.sunrise_ms is None else action.sunrise_ms
    return replace(
        old,
        hour=alarm.hour,
        minute=alarm.minute,
        due_s=alarm.due_s,
        days=alarm.days,
        sunrise_ms=_sunrise_ms(sunrise_ms + max(action.sunrise_by_ms, -old.sunrise_ms)),
    )


def _in_place_of(old: Alarm, at: At, wall: datetime) -> At:
    """Fills in what a new time leaves unsaid from the old alarm: am or pm, and the days."""
    hour = min(at.hours, key=lambda hour: min((hour - old.hour) % 24, (old.hour - hour) % 24))
    at = replace(at, hour=hour, is_twelve_hour=False)
    if at.days or at.days_ahead is not None:
        return at
    if old.days:
        return replace(at, days=old.days, repeats=True)
    ahead = (datetime.fromtimestamp(old.due_s, wall.tzinfo).date() - wall.date()).days
    is_same_half = (hour < 12) == (old.hour < 12)
    return replace(at, days_ahead=ahead) if ahead > 1 or (ahead and is_same_half) else at


def _single_alarm(due_s: float, wall: datetime) -> Alarm:
    due = datetime.fromtimestamp(math.ceil(due_s), wall.tzinfo)
    return Alarm(due.hour, due.minute, due.timestamp())


def _sunrise_ms(asked_ms: float) -> float:
    if checked(asked_ms, 0) > MAX_SUNRISE_MS:
        raise BadInput(f"A sunrise lasts at most {replies.duration(MAX_SUNRISE_MS)}.")
    return asked_ms


def _plan(alarm: Alarm, wall: datetime) -> str:
    time = replies.alarm_time(alarm, wall)
    if not alarm.sunrise_ms:
        return time
    if alarm.sunrise_ms > (alarm.due_s - wall.timestamp()) * 1000:
        return f"{time}, with a sunrise from now"
    return f"{time}, with a sunrise of {replies.duration(alarm.sunrise_ms)}"


def _listing(alarms: list[Alarm], wall: datetime, joint: str = "and") -> str:
    times = [replies.alarm_time(a, wall) + (f" ({a.name})" if a.name else "") for a in alarms]
    return replies.listing(times, joint)


def _report(found: list[Alarm], moment: Moment) -> TimingResult:
    found = sorted(found, key=lambda alarm: alarm.due_s)
    lamp = moment.lamp.noticing(f"{found[0].hour}:{found[0].minute:02}", moment.now_ms)
    subject = "An alarm is" if len(found) == 1 else "Alarms are"
    reply = f"{subject} set for {_listing(found, moment.wall)}."
    for alarm in found:
        if skipped_s := [due_s for due_s in alarm.done_s if due_s > moment.wall.timestamp()]:
            days = replies.listing([replies.day(due_s, moment.wall) for due_s in skipped_s], "or")
            reply += f" The {alarm.hour:02}:{alarm.minute:02} alarm will not ring {days}."
    return TimingResult(lamp, replace(moment.alarms, latest=found[0].serial), reply)
