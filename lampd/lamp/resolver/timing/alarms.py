"""Requests about the alarms that are set, and the changes of the light that are set for later."""

from dataclasses import replace
from datetime import datetime

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing.clocks import (
    at_of,
    clock_in,
    length_ms,
    names_a_day,
    past_the_hour,
    weekdays_meant,
    weekdays_of,
)
from lampd.lamp.resolver.timing.selection import due_ms, is_several, selected
from lampd.lamp.resolver.timing.starting import asking_when, doing, name_of, sunrise_length_ms
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnAlarms, OnTimers, SetAlarm, TimingAction, Verb
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timers import Timer
from lampd.lamp.timing.times import SECOND_MS
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Clock, Days, Selector, Time

_VERBS = {
    "alarm.cancel": Verb.CANCEL,
    "alarm.skip": Verb.SKIP,
    "alarm.change": Verb.CHANGE,
    "alarm.later": Verb.SHIFT,
    "alarm.earlier": Verb.SHIFT,
    "rename": Verb.RENAME,
    "ask.alarm": Verb.ASK,
}
_DAY_S = 86_400
_MOVING = (Verb.CHANGE, Verb.SHIFT)


def alarms_meant(which: Selector, moment: Moment) -> list[Alarm]:
    """A change of the light at a time is meant only where it alone is picked out."""
    entries = moment.alarms.entries
    found = selected([alarm for alarm in entries if not alarm.cue], which, moment)
    is_picked = which.id is not None or which.names or which.rank == "latest"
    is_picked = is_picked or any(map(clock_in, which.times))
    return found or (selected(entries, which, moment) if is_picked else [])


def on_alarms(frame: MeaningFrame, situation: Situation) -> Reading:
    moment, time, verb = situation.moment, frame.time or Time(), _VERBS[frame.operation]
    which, is_ringing = frame.which or Selector(), moment.lamp.timers.is_ringing
    if verb is Verb.SHIFT and (time.at or (time.bare and time.bare.number % 1)):
        verb = Verb.CHANGE  # "push my alarm back to 7:30"
    if verb is Verb.CANCEL and is_ringing and not (frame.which or frame.time):
        return Reading((do.Dismiss(),), adjusts=True)
    if verb is Verb.SKIP and time.length_s and time.length_s / _DAY_S in range(1, 8):
        count = round(time.length_s / _DAY_S)  # "for the next three days"
        coming = {(moment.wall.weekday() + ahead + 1) % 7 for ahead in range(count)}
        time = Time(days=Days(weekdays=tuple(sorted(coming)), is_once=True))
    if verb not in _MOVING and frame.time:
        if not (time.days or clock_in(time)) or time.until:
            return asking('Say which day, such as "tomorrow".', "time")
        which = _narrowed(which, time)
    if verb is Verb.SHIFT and length_ms(time) is None and moment.alarms:
        return asking('Say how much, such as "ten minutes".', "time")
    found = alarms_meant(which, moment)
    if verb is Verb.SKIP and situation.is_after_timing:  # "on at 7 every day", "skip tomorrow"
        found = found or selected(moment.alarms.entries, which, moment)
    if verb in _MOVING and len(found) > 1 and time.days and not which.times:
        found = alarms_meant(_narrowed(which, Time(days=time.days)), moment) or found
    if not found:
        return _with_none(verb, which, moment)

    days = next((said.days for said in which.times if names_any_day(said.days)), None)
    if verb is Verb.SKIP and not (days or is_several(which)):
        found = [min(found, key=lambda alarm: alarm.due_s)]
    elif verb in _MOVING and len(found) > 1 and not frame.which and situation.is_after_timing:
        found = selected(found, Selector(rank="latest"), moment) or found
    is_whole_day = verb is Verb.SKIP or (verb is Verb.CANCEL and days is not None)
    if len(found) > 1 and not (verb is Verb.ASK or is_whole_day or is_several(which)):
        return asking(f"Say which alarm: {replies.alarms(found, moment.wall, 'or')}.", "choice")

    action = OnAlarms(verb, tuple(alarm.serial for alarm in found), name=name_of(frame))
    action = _on_days(action, days, found[0], moment.wall)
    if verb in _MOVING:
        return _moved(action, frame, found[0], situation)
    # Whoever turns off an alarm during its sunrise wants it back tomorrow.
    if which == Selector() and found[0].risen_s == found[0].due_s:
        action = replace(action, is_once=True)
    if is_ringing and verb is Verb.CANCEL and which.id is None:
        return Reading((do.Dismiss(), action), adjusts=True)
    return doing(action)


def names_any_day(days: Days | None) -> bool:
    return days is not None and (names_a_day(days) or days.ahead == 0)


def cancel_schedule(frame: MeaningFrame, situation: Situation) -> Reading:
    moment, which = situation.moment, frame.which or Selector()
    which = _narrowed(which, frame.time) if frame.time and not frame.time.is_vague else which
    scheduled = _scheduled(moment)
    found = selected(scheduled, which, moment)
    if not found and situation.is_ramping and not which.times:
        return Reading((do.SetBrightness(moment.lamp.brightness),), adjusts=True)
    if not scheduled:
        raise BadInput("No change is set for later.")
    if not found:
        raise BadInput(f"There is no such change, only {replies.plans(scheduled, moment)}.")
    if len(found) > 1 and not is_several(which):
        return asking(f"Say which: {replies.plans(found, moment, 'or')}.", "choice")
    actions: list[TimingAction] = []
    if timers := tuple(item.serial for item in found if isinstance(item, Timer)):
        actions.append(OnTimers(Verb.CANCEL, timers))
    if alarms := [item for item in found if isinstance(item, Alarm)]:
        days = next((said.days for said in which.times if names_any_day(said.days)), None)
        action = OnAlarms(Verb.CANCEL, tuple(alarm.serial for alarm in alarms))
        actions.append(_on_days(action, days, alarms[0], moment.wall))
    return doing(*actions)


def tell_schedule(frame: MeaningFrame, situation: Situation) -> Reading:
    moment, which = situation.moment, frame.which or Selector()
    ways = {word for name in which.names for word in name.split()} & {"on", "off"}
    scheduled = sorted(_scheduled(moment), key=lambda item: due_ms(item, moment))
    if len(ways) == 1:
        remark = replies.next_switch(moment, on="on" in ways)
    elif scheduled:
        remark = replies.sentence(replies.plans(scheduled, moment))
    else:
        remark = "No change is set for later."
    alarms = [alarm for alarm in moment.alarms.entries if not alarm.cue]
    if alarms and len(ways) != 1:
        subject = "An alarm is" if len(alarms) == 1 else "Alarms are"
        remark += f" {subject} set for {replies.alarms(alarms, moment.wall)}."
    return Reading(remark=remark, is_answer=True)


def _scheduled(moment: Moment) -> list[Timer | Alarm]:
    listed: tuple[Timer | Alarm, ...] = (*moment.lamp.timers.running, *moment.alarms.entries)
    return [item for item in listed if item.cue]


def _narrowed(which: Selector, time: Time) -> Selector:
    """Adds a time to each that the selector has: "the 7 o'clock alarm, tomorrow"."""
    said = {key: value for key, value in time if value is not None}
    times = tuple(own.model_copy(update=said) for own in which.times) or (time,)
    return which.model_copy(update={"times": times})


def _on_days(action: OnAlarms, days: Days | None, alarm: Alarm, wall: datetime) -> OnAlarms:
    """ "Friday" is the next Friday alone, and "Fridays" is every one."""
    only_on = weekdays_meant(days, wall, alarm.hour)
    if days is None:
        return action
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
    is_new_time = action.verb is Verb.SHIFT or clock or sunrise
    # Straight after an alarm is set, "no, tomorrow at eight" takes its place.
    was_set = any("." not in last.operation for last in situation.last)
    is_correction = (
        was_set and frame.which == Selector(rank="latest") and not (days and days.is_once)
    )
    if days and old.days and is_new_time and not is_correction:
        # "At eight tomorrow" moves that day of a repeating alarm, and leaves the others.
        meant = set(weekdays_meant(days, wall, old.hour))
        if days.is_once or (meant and (not days.repeats or meant < set(old.days))):
            action = replace(action, only_on=tuple(sorted(meant)), is_once=not days.repeats)
            days = Days(part=days.part)

    if action.verb is Verb.SHIFT:
        ms = length_ms(time) or 0
        return doing(replace(action, ms=-ms if frame.operation == "alarm.earlier" else ms))
    if time.sun or time.is_vague or (length_ms(time) is not None and not clock):
        return asking_when(time, '"at 7:30"')
    if days and days.excepted and not (clock or days.weekdays) and old.days:  # "not on Fridays"
        return doing(replace(action, verb=Verb.CANCEL, only_on=days.excepted))
    if days and days.is_extra and not clock:
        own = old.days or (datetime.fromtimestamp(old.due_s, wall.tzinfo).weekday(),)
        if days.repeats:
            return doing(replace(action, days=tuple(sorted({*own, *weekdays_of(days)}))))
        extra = at_of(Clock(hour=old.hour, minute=old.minute), days)
        return (
            doing(SetAlarm(extra, old.sunrise_ms, old.name))
            if not old.cue
            else Reading(remark="Ask for that day's change by itself.")
        )
    if days and days.repeats and not (clock or days.part):
        return doing(replace(action, days=weekdays_of(days)))
    if clock or days:
        is_half_said = days is not None and days.part is not None
        hour = old.hour % 12 if is_half_said else old.hour
        at = at_of(clock or Clock(hour=hour, minute=old.minute, is_twelve_hour=is_half_said), days)
        if days and days.is_once and not names_any_day(days):  # "only this once"
            at = replace(at, days=(datetime.fromtimestamp(old.due_s, wall.tzinfo).weekday(),))
        return doing(replace(action, at=at))
    return doing(action) if sunrise else asking_when(time, '"at 7:30"')


def _with_none(verb: Verb, which: Selector, moment: Moment) -> Reading:
    remark = "No alarm is set."
    if alarms := [alarm for alarm in moment.alarms.entries if not alarm.cue]:
        remark = f"There is no such alarm, only {replies.alarms(alarms, moment.wall)}."
    # "Cancel all alarms and timers" holds where there are only timers.
    return Reading(remark=remark, is_answer=verb is Verb.ASK or which == Selector(is_all=True))
