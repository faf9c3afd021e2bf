"""Requests about the alarms that are set."""

from dataclasses import replace
from datetime import datetime, timedelta

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing.clocks import (
    at_of,
    clock_in,
    clock_of,
    in_days,
    is_dated,
    length_ms,
    names_a_day,
    past_the_hour,
    weekdays_meant,
    weekdays_of,
)
from lampd.lamp.resolver.timing.dates import dates_of, times_of
from lampd.lamp.resolver.timing.selection import is_far_off, is_several, narrowed, selected
from lampd.lamp.resolver.timing.starting import (
    HOW_MUCH,
    asking_when,
    doing,
    name_of,
    set_alarm,
    snooze,
    sunrise_length_ms,
)
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnAlarms, OnTimers, SetAlarm, Verb
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timer_actions import checked
from lampd.lamp.timing.times import SECOND_MS
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Clock, Days, Selector, Time

_VERBS = {
    "alarm.cancel": Verb.CANCEL,
    "alarm.skip": Verb.SKIP,
    "alarm.change": Verb.CHANGE,
    "alarm.later": Verb.SHIFT,
    "alarm.earlier": Verb.SHIFT,
    "timer.resume": Verb.RESUME,
    "rename": Verb.RENAME,
    "ask.alarm": Verb.ASK,
}
_NEAR_HOURS = 3
_MOVING = (Verb.CHANGE, Verb.SHIFT)


def alarms_meant(which: Selector, moment: Moment) -> list[Alarm]:
    """A change of the light at a time is meant only where it alone is picked out."""
    entries = moment.alarms.entries
    found = selected([alarm for alarm in entries if not alarm.cue], which, moment)
    is_picked = which.id is not None or which.names or which.rank == "latest"
    is_picked = is_picked or any(map(clock_in, which.times))
    return found or (selected(entries, which, moment) if is_picked else [])


def _of_the_kind_said(found: list[Alarm], which: Selector, *, is_reminder: bool) -> list[Alarm]:
    """ "No alarm tomorrow" leaves the reminders, and "no reminder tomorrow" leaves the alarm."""
    is_picked = which.id is not None or which.names or which.rank in ("latest", "other")
    if is_picked or which.ordinal or which.excepted or any(map(clock_in, which.times)):
        return found
    own = [alarm for alarm in found if alarm.is_reminder == is_reminder]
    if is_reminder:  # one with no words has no sunrise either
        return own or [alarm for alarm in found if not alarm.sunrise_ms]
    return own or found


def on_alarms(frame: MeaningFrame, situation: Situation, *, is_reminder: bool = False) -> Reading:
    moment, time, verb = situation.moment, frame.time or Time(), _VERBS[frame.operation]
    which, is_ringing = frame.which or Selector(), moment.lamp.timers.is_ringing
    if verb is Verb.SHIFT and (time.at or (time.bare and time.bare.number % 1)):
        verb = Verb.CHANGE  # "push my alarm back to 7:30"
    if verb is Verb.CANCEL and is_ringing and not (frame.which or frame.time):
        return Reading((do.Dismiss(),), adjusts=True)
    if frame.operation == "alarm.later" and is_ringing and not (frame.which or time.days):
        return snooze(frame, situation)
    if verb in (Verb.SKIP, Verb.CHANGE, Verb.CANCEL):
        time = in_days(time)
    if verb is Verb.CHANGE and time.until and not clock_in(time):  # "till half eight is better"
        time = time.model_copy(update={"at": time.until, "until": None})
    frame = frame.model_copy(update={"time": time if frame.time else None})
    if verb not in _MOVING and frame.time:
        if (time.days or clock_in(time)) and not time.until:
            which = narrowed(which, time)
        elif verb is not Verb.ASK:
            return asking('On which day? Say one, such as "tomorrow".', "time")
    if verb is Verb.SHIFT and length_ms(time) is None and moment.alarms:
        return asking(HOW_MUCH, "time")
    found = alarms_meant(which, moment)
    is_everything = which == Selector(is_all=True) and verb in (Verb.CANCEL, Verb.ASK)
    if not is_everything:
        found = _of_the_kind_said(found, which, is_reminder=is_reminder)
    is_one_day = verb in _MOVING and time.days and time.days.is_once and not frame.says_timer
    if (verb is Verb.SKIP or is_one_day) and situation.is_after_timing and not is_reminder:
        # After "on at 7 every day", "skip tomorrow" and "make it 8 tomorrow only" mean that.
        found = found or selected(moment.alarms.entries, which, moment)
    if verb in _MOVING and len(found) > 1 and time.days and not which.times:
        found = selected(found, narrowed(which, Time(days=time.days)), moment) or found
    if verb in _MOVING and (day := time.days or days_in(which)) and not day.repeats:
        # A day that was moved already is moved on from where it is now.
        usual = [moment.alarms.usual_of(alarm, moment.wall) for alarm in found]
        found = [alarm for alarm in found if alarm not in usual]
    if (said := days_in(frame.which or Selector())) and said.repeats and not which.is_all:
        # "The weekday alarm" is not a single one that happens to fall on a weekday.
        found = [alarm for alarm in found if alarm.days] or found
    if verb is Verb.SKIP and days_in(which) and not is_dated(days_in(which)):
        found = [alarm for alarm in found if not is_far_off(alarm, moment.wall)]
    if verb is Verb.CANCEL and which == Selector(is_all=True):
        naps = tuple(timer.serial for timer in moment.lamp.timers.running if timer.is_waking)
        cancel = [OnAlarms(verb, tuple(alarm.serial for alarm in found))] if found else []
        if naps:
            return doing(*cancel, OnTimers(verb, naps))
    if not found and verb is Verb.CANCEL and is_ringing and moment.lamp.timers.is_alarm_ringing:
        return Reading((do.Dismiss(),), adjusts=True)  # a single alarm is gone once it rings
    if verb is Verb.CHANGE and clock_in(time) and not (found or alarms_meant(Selector(), moment)):
        return set_alarm(frame, situation)  # "set my alarm to seven"
    if not found:
        return _with_none(verb, which, moment, "reminder" if is_reminder else "alarm")

    days = days_in(which)
    rising = [alarm for alarm in found if alarm.risen_s == alarm.due_s and which == Selector()]
    found = rising if rising and verb is not Verb.ASK and not time.days else found
    if verb is Verb.SKIP and not (days or is_several(which)):
        found = [min(found, key=lambda alarm: alarm.due_s)]
    elif verb in _MOVING and len(found) > 1 and not frame.which and situation.is_after_timing:
        found = selected(found, Selector(rank="latest"), moment) or found
    is_whole_day = verb is Verb.SKIP or (verb is Verb.CANCEL and days is not None)
    if len(found) > 1 and not (verb is Verb.ASK or is_whole_day or is_several(which)):
        return asking(f"Which alarm: {replies.alarms(found, moment.wall, 'or')}?", "choice")

    action = OnAlarms(verb, tuple(alarm.serial for alarm in found), name=name_of(frame))
    action = on_days(action, which, found[0], moment.wall)
    # Whoever turns off or puts off an alarm during its sunrise wants it as ever tomorrow.
    if found == rising and verb is not Verb.CHANGE and not time.days:
        action = replace(action, is_once=True)
    if verb in _MOVING:
        return _moved(action, frame, found[0], situation)
    if is_ringing and verb is Verb.CANCEL and which.id is None:
        return Reading((do.Dismiss(), action), adjusts=True)
    return doing(action)


def names_any_day(days: Days | None) -> bool:
    return days is not None and (names_a_day(days) or days.ahead == 0)


def days_in(which: Selector) -> Days | None:
    return next((said.days for said in which.times if names_any_day(said.days)), None)


def on_days(action: OnAlarms, which: Selector, alarm: Alarm, wall: datetime) -> OnAlarms:
    """ "Friday" is the next Friday alone, and "Fridays" is every one."""
    if (days := days_in(which)) is None:
        return action
    if is_dated(days):
        return replace(action, dates=dates_of(days, wall), is_once=True)
    only_on = weekdays_meant(days, wall, alarm.hour)
    if days.ahead is not None and days.weekdays and not days.repeats:  # "tomorrow and Thursday"
        ahead = weekdays_meant(Days(ahead=days.ahead), wall, alarm.hour)
        only_on = tuple(sorted({*only_on, *ahead}))
    is_today = only_on == (wall.weekday(),) and days.ahead == 0 and action.verb is not Verb.ASK
    if is_today and (alarm.hour, alarm.minute) <= (wall.hour, wall.minute):
        raise BadInput("That time has already passed today.")
    is_whole = days.ahead is None and not days.is_once and set(alarm.days) <= set(only_on)
    if action.verb is Verb.SKIP and days.repeats and len(only_on) == 1 and not is_whole:
        return replace(action, verb=Verb.CANCEL, only_on=only_on)  # "no alarm on Fridays"
    return replace(action, only_on=only_on, is_once=not (days.repeats or is_whole))


def _moved(action: OnAlarms, frame: MeaningFrame, old: Alarm, situation: Situation) -> Reading:
    wall = situation.moment.wall
    time = frame.time or Time()
    days = time.days
    if sunrise := frame.sunrise:
        is_by = sunrise.by_s is not None
        action = replace(
            action,
            sunrise_ms=None if is_by else sunrise_length_ms(sunrise),
            sunrise_by_ms=(sunrise.by_s or 0) * SECOND_MS,
        )
    clock = clock_in(time) if action.verb is Verb.CHANGE else None
    if time.past_hour is not None:
        clock = past_the_hour(Clock(hour=old.hour, minute=old.minute), time.past_hour)
    elif action.verb is Verb.CHANGE and (minute := _minute_in(time, old)):
        clock = Clock(hour=old.hour, minute=minute)
    elif action.verb is Verb.CHANGE and time.after_s and not (clock or days or old.days):
        due = wall + timedelta(milliseconds=checked(time.after_s * SECOND_MS), seconds=59)
        clock, days = Clock(hour=due.hour, minute=due.minute), Days(month=due.month, date=due.day)
    if time.also_at or time.every_s:
        raise BadInput("An alarm has one time; ask for another beside it.")
    is_new_time = action.verb is Verb.SHIFT or clock or sunrise
    # Straight after an alarm is set, "no, tomorrow at eight" takes its place.
    was_set = any("." not in last.operation for last in situation.last)
    is_correction = (
        was_set and frame.which == Selector(rank="latest") and not (days and days.is_once)
    )
    if days and is_dated(days) and (old.days or action.verb is Verb.SHIFT):
        if not is_new_time:
            raise BadInput("An alarm that repeats has no end; skip the days that you do not want.")
        action = replace(action, dates=dates_of(days, wall), is_once=True)
        days = Days(part=days.part)
    elif days and old.days and is_new_time and (days.repeats or not is_correction):
        # "At eight tomorrow" moves that day of a repeating alarm, and leaves the others.
        meant = set(weekdays_meant(days, wall, old.hour))
        if days.is_once or (meant and (not days.repeats or meant < set(old.days))):
            action = replace(action, only_on=tuple(sorted(meant)), is_once=not days.repeats)
            days = Days(part=days.part)

    if action.verb is Verb.SHIFT:
        ms = length_ms(time) or 0
        return doing(replace(action, ms=-ms if frame.operation == "alarm.earlier" else ms))
    if time.is_vague or (length_ms(time) is not None and not clock):
        return asking_when('"at 7:30"')
    if days and days.excepted and not (clock or days.weekdays) and old.days:  # "not on Fridays"
        return doing(replace(action, verb=Verb.CANCEL, only_on=days.excepted))
    if days and (days.is_extra or (time.is_extra and days.weekdays)) and not clock:
        own = old.days or (datetime.fromtimestamp(old.due_s, wall.tzinfo).weekday(),)
        if days.repeats or (old.days and not days.is_once):
            return doing(replace(action, days=tuple(sorted({*own, *weekdays_of(days)}))))
        extra = at_of(clock_of(old), days)
        return (
            doing(SetAlarm(extra, old.sunrise_ms, old.name))
            if not old.cue
            else Reading(remark="Ask for that day's change by itself.")
        )
    if days and days.weekdays and old.days and not (clock or days.is_once or is_dated(days)):
        days = days.model_copy(update={"repeats": True})  # "every Monday", "sorry, Tuesday"
    if days and days.repeats and not (clock or days.part or is_dated(days)):
        return doing(replace(action, days=weekdays_of(days)))
    if clock or days:
        clock = clock or (clock_of(old) if old.sun else None)
        is_half_said = days is not None and days.part is not None
        hour = old.hour % 12 if is_half_said else old.hour
        clock = clock or Clock(hour=hour, minute=old.minute, is_twelve_hour=is_half_said)
        at, *others = times_of(clock, days, wall)
        if others and old.cue:
            raise BadInput("Say the whole request for those days.")
        if days and days.is_once and not names_any_day(days):  # "only this once"
            at = replace(at, days=(datetime.fromtimestamp(old.due_s, wall.tzinfo).weekday(),))
        hour = min(at.hours, key=lambda hour: abs((hour - old.hour + 12) % 24 - 12))
        others = [replace(other, hour=hour, is_twelve_hour=False) for other in others]
        more = [SetAlarm(other, old.sunrise_ms, old.name) for other in others]
        return Reading((replace(action, at=at), *more), adjusts=True)
    return doing(action) if sunrise else asking_when('"at 7:30"')


def _minute_in(time: Time, old: Alarm) -> int | None:
    """In "fifteen, not fifty", the number is the minutes, unless it is an hour near the old one."""
    number = time.bare.number if time.bare else 0
    is_hour = number < 24 and abs(number - old.hour) <= _NEAR_HOURS
    return int(number) if number in range(13, 60) and not is_hour else None


def _with_none(verb: Verb, which: Selector, moment: Moment, noun: str) -> Reading:
    remark = f"No {noun} is set."
    if alarms := [alarm for alarm in moment.alarms.entries if not alarm.cue]:
        remark = f"There is no such {noun}, only {replies.alarms(alarms, moment.wall)}."
    elif verb is Verb.ASK:
        remark += replies.what_rings(moment)
    # "Cancel all alarms and timers" holds where there are only timers.
    is_met = which == Selector(is_all=True) or (verb is Verb.CANCEL and not alarms)
    return Reading(remark=remark, is_answer=verb is Verb.ASK or is_met)
