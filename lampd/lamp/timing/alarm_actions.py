"""Sets, changes and reports on alarms. A request that cannot be met raises `BadInput`."""

import math
from dataclasses import replace
from datetime import date, datetime, timedelta

from lampd.errors import BadInput
from lampd.lamp.hours import on_the_panel
from lampd.lamp.moment import Moment, TimingResult
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnAlarms, SetAlarm, Verb
from lampd.lamp.timing.alarms import MAX_SUNRISE_MS, Alarm, Alarms, MovedDay
from lampd.lamp.timing.leaps import DAY_S
from lampd.lamp.timing.sun import known_place
from lampd.lamp.timing.timer_actions import checked
from lampd.lamp.timing.times import MINUTE_MS, After, At, aimed


def alarm_at(at: At, wall: datetime, *, is_waking: bool = False) -> Alarm:
    if at.sun:
        known_place(wall)
    found = aimed(at, wall, is_waking=is_waking)
    if found is None:
        raise BadInput("That time has already passed today.")
    hour, due_s = found
    if at.sun and not at.sun.happens(day := at.day_of(due_s, wall), wall):
        raise BadInput(f"{replies.sentence(replies.no_sun(at.sun, day, wall))} Say a time of day.")
    alarm = Alarm(hour, at.minute, due_s, at.days if at.repeats else (), sun=at.sun)
    alarm = alarm.due_at(due_s, wall)
    while alarm.days and at.days_ahead and (_day(alarm, wall) - wall.date()).days < at.days_ahead:
        alarm = alarm.done(wall)  # "every day from tomorrow"
    return alarm


def set_alarm(action: SetAlarm, moment: Moment) -> TimingResult:
    wall, alarms, new = moment.wall, moment.alarms, []
    for when in (action.when, *action.also_at):
        if isinstance(when, After):
            alarm = _single_alarm(wall.timestamp() + checked(when.ms) / 1000, wall)
        else:
            alarm = alarm_at(when, wall, is_waking=action.is_waking)
        new.append(replace(alarm, sunrise_ms=_sunrise_ms(action.sunrise_ms), name=action.name))
        alarms = alarms.added(new[-1])
    reply = replies.sentence(f"{replies.noun_for(new)} set for {_plan(new, wall)}")
    if moment.lamp.preferences.silences_alarms:
        reply += ' Sounds are off, so it will only light up; "sounds on" brings them back.'
    return moment.with_alarms(alarms, reply)


def on_alarms(action: OnAlarms, moment: Moment) -> TimingResult:
    wall, alarms = moment.wall, moment.alarms
    found = [alarm for alarm in alarms.entries if alarm.serial in action.serials]
    if not found:
        raise BadInput("That alarm is no longer set.")
    if action.verb is Verb.ASK:
        return _report(found, moment)
    action, notes = replace(action, is_once=True) if action.verb is Verb.SKIP else action, []
    for old in (alarm for alarm in found if alarm not in moment.alarms.ends_of(*found)):
        if all(old.serial != alarm.serial for alarm in alarms.entries):
            continue  # it was a moved day of one that came before it
        if action.verb is Verb.RENAME:
            alarms = alarms.updated(replace(old, name=action.name))
            called = f"is now called {action.name}" if action.name else "no longer has a name"
            notes.append(f"the {replies.alarm(old)} {called}")
            continue
        kept, note = (_resumed if action.verb is Verb.RESUME else _dropped)(old, action, wall)
        moved = alarms.moved_days(old, wall)
        overruled = _overruled(moved, old, action, wall)
        alarms = alarms.without(*overruled, *alarms.ends_of(*overruled))
        if overruled:
            times = replies.listing([replies.alarm_time(alarm, wall) for alarm in overruled], "or")
            note += f", {'and not' if action.verb is Verb.RESUME else 'nor'} at {times}"
        ends = alarms.ends_of(old)
        alarms = replace(alarms.updated(kept), latest=old.serial) if kept else alarms.without(old)
        starts = [kept] if kept else []
        if action.verb in (Verb.CHANGE, Verb.SHIFT):
            for part in _parts_meant(old, action, wall):
                if old.days and action.is_once:
                    part = replace(part, stands_for=MovedDay(old.serial, _day(part, wall)))
                alarms = alarms.added(_changed(part, action, wall), None if starts else old.serial)
                starts.append(alarms.entries[-1])
                notes.append(_change_note(starts[-1], action, wall))
            note = f"the {replies.alarm(old)} stays on its other days" if kept else ""
            alarms = _with_moved_days_following(alarms, moved, starts, wall)
        notes += [note] if note else []
        for end in ends:
            alarms, note = _with_end_following(alarms, end, old, starts, wall)
            notes.append(note)
    if action.verb is Verb.CANCEL and len(moment.alarms) - len(alarms) == len(found) > 1:
        gone = replies.plans(found, moment) if found[0].cue else replies.alarms(found, wall)
        noun = "changes" if found[0].cue else replies.noun_for(found)
        notes = [f"cancelled {len(found)} {noun}: {gone}"]
    return moment.with_alarms(alarms, replies.sentence("; ".join(notes)))


def _overruled(
    moved: dict[date, Alarm], usual: Alarm, action: OnAlarms, wall: datetime
) -> list[Alarm]:
    """Returns the moved days that an action puts back, skips or moves again."""
    if action.verb is Verb.RESUME and not (action.only_on or action.dates):
        return [*moved.values()]
    if not (moved and (action.is_once or action.verb is Verb.RESUME)):
        return []
    parts = _parts_meant(usual, replace(action, is_once=True), wall)
    return [moved[day] for part in parts if (day := _day(part, wall)) in moved]


def _with_moved_days_following(
    alarms: Alarms, moved: dict[date, Alarm], starts: list[Alarm], wall: datetime
) -> Alarms:
    """Ties each moved day to the part of a changed alarm that now has that day of the week."""
    for day, alarm in moved.items():
        usual = next((start for start in starts if day.weekday() in start.days), None)
        if usual and alarm in alarms.entries:
            alarms = alarms.updated(replace(alarm, stands_for=MovedDay(usual.serial, day)))
    return alarms


def _with_end_following(
    alarms: Alarms, end: Alarm, old: Alarm, starts: list[Alarm], wall: datetime
) -> tuple[Alarms, str]:
    """Gives an end to each start that takes the place of the old one, and a note of the last."""
    latest, note = alarms.latest, f"cancelled the {replies.item(end, wall)}"
    alarms = alarms.without(end)
    for start in starts:
        new = _end_of(start, end, old, wall)
        days_on = _day(new, wall) - _day(start, wall)
        skipped = {day + days_on for day in start.skipped_days(wall)}
        if new.usual_minutes == end.usual_minutes:  # days skipped of the end alone still are
            with_start = {day + days_on for day in old.skipped_days(wall)}
            skipped |= {*end.skipped_days(wall)} - with_start
        done_s = tuple(new.nearest_s(day, wall) for day in sorted(skipped))
        cue = end.cue and replace(end.cue, ends=start.serial)
        new = replace(new, name=end.name, cue=cue, done_s=done_s)
        alarms = alarms.added(new.aimed_after(wall) if new.days else new)
        note = f"it ends at {replies.time_of_day(new, wall)}"
    return replace(alarms, latest=latest), note


def _end_of(start: Alarm, end: Alarm, old: Alarm, wall: datetime) -> Alarm:
    """Returns a plain alarm for the time at which a start that has changed now ends."""
    is_until = end.cue and end.cue.is_until
    if is_until and (start.sun or end.sun):
        days_on = start.days_until(end)
        due_s = end.nearest_s(_day(start, wall) + timedelta(days_on), wall)
        if due_s <= start.due_s and not start.days:
            raise BadInput(f"That is after its end at {replies.instant(due_s, wall)}.")
        days = tuple(sorted((day + days_on) % 7 for day in start.days))
        return Alarm(end.hour, end.minute, due_s, days, sun=end.sun).due_at(due_s, wall)
    length_s = _apart_s(old, end) if old.days else end.due_s - old.due_s
    moved_s = (_apart_s(old, start) + DAY_S / 2) % DAY_S - DAY_S / 2
    is_staying = is_until and moved_s < length_s
    return _later_by(start, length_s - moved_s if is_staying else length_s, wall)


def _apart_s(first: Alarm, second: Alarm) -> float:
    if first.sun and second.sun:
        return second.sun.offset_s - first.sun.offset_s
    return ((second.hour - first.hour) * 3600 + (second.minute - first.minute) * 60) % DAY_S


def _later_by(old: Alarm, by_s: float, wall: datetime) -> Alarm:
    """A plain alarm that much later, on days that move with it past midnight."""
    alarm = _single_alarm(old.due_s + by_s, wall)
    alarm = replace(alarm, sun=old.sun and old.sun.later_by(by_s))
    days_on = (_day(alarm, wall) - _day(old, wall)).days
    return replace(alarm, days=tuple(sorted((day + days_on) % 7 for day in old.days)))


def _parts_meant(alarm: Alarm, action: OnAlarms, wall: datetime) -> list[Alarm]:
    """The times of an alarm that an action is about, as alarms of their own."""
    if not alarm.days:
        return [alarm]
    if action.is_once:
        # Of several days, those on which it does not ring are no part of it.
        days = [day for day in action.only_on if day in alarm.days] or action.only_on
        dates = [day for day in action.dates if day.weekday() in alarm.days] or action.dates
        times_s = [next(alarm.times_after(wall, (day,))) for day in days]
        times_s += [alarm.nearest_s(day, wall) for day in dates]
        times_s = [due_s for due_s in times_s if due_s > wall.timestamp()]
        if dates and not times_s:
            raise BadInput("That time has already passed today.")
        singles = [alarm.due_at(due_s, wall) for due_s in sorted(times_s)] or [alarm]
        return [replace(single, days=(), done_s=()) for single in singles]
    days = tuple(day for day in alarm.days if day in action.only_on) or alarm.days
    return [replace(alarm, days=days).aimed_after(wall)]


def _dropped(alarm: Alarm, action: OnAlarms, wall: datetime) -> tuple[Alarm | None, str]:
    """Takes the times that are meant from an alarm. Returns what is left, and a note of it."""
    parts = _parts_meant(alarm, action, wall)
    if alarm.days and action.is_once:
        note = replies.will_not(alarm, [part.due_s for part in parts], wall)
        for part in parts:
            is_due = _day(part, wall).weekday() in alarm.days
            if is_due and part.due_s not in alarm.done_s:
                alarm = replace(alarm, due_s=part.due_s).done(wall)
        return alarm, f"the {replies.alarm(alarm)} {note}"
    if left := tuple(day for day in alarm.days if day not in parts[0].days):
        done_s = tuple(
            due_s for due_s in alarm.done_s if alarm.day_of(due_s, wall).weekday() in left
        )
        kept = replace(alarm, days=left, done_s=done_s).aimed_after(wall)
        return kept, f"the {replies.kind(alarm)} is now for {replies.alarm_time(kept, wall)}"
    return None, f"cancelled the {replies.item(alarm, wall)}"


def _resumed(alarm: Alarm, action: OnAlarms, wall: datetime) -> tuple[Alarm, str]:
    """Lets an alarm ring on days that were skipped."""
    back_s = alarm.skipped_s(wall)
    if action.only_on or action.dates:
        meant_s = [part.due_s for part in _parts_meant(alarm, replace(action, is_once=True), wall)]
        back_s = [due_s for due_s in back_s if due_s in meant_s]
    if not back_s:
        raise BadInput(f"The {replies.alarm(alarm)} is not being skipped.")
    alarm = replace(alarm, done_s=tuple(due_s for due_s in alarm.done_s if due_s not in back_s))
    does, days = "happen" if alarm.cue else "ring", replies.days(back_s, wall, "and")
    return alarm.aimed_after(wall), f"the {replies.alarm(alarm)} will {does} {days}"


def _changed(old: Alarm, action: OnAlarms, wall: datetime) -> Alarm:
    alarm, days_on = old, 0
    if action.verb is Verb.SHIFT:
        checked(abs(action.ms), MINUTE_MS)
        alarm = _later_by(old, action.ms / 1000, wall)
        days_on = (_day(alarm, wall) - _day(old, wall)).days
        if not alarm.days and alarm.due_s <= wall.timestamp():
            raise BadInput("That time has already passed.")
    elif action.at:
        alarm = alarm_at(_in_place_of(old, action.at, wall), wall)
    elif action.days:
        alarm = replace(old, days=action.days)
    sunrise_ms = old.sunrise_ms if action.sunrise_ms is None else action.sunrise_ms
    # A day that was skipped stays skipped at the new time.
    skipped = [day + timedelta(days_on) for day in old.skipped_days(wall)]
    is_revertible = old.days and old.days == alarm.days and not old.sun
    alarm = replace(
        old,
        hour=alarm.hour,
        minute=alarm.minute,
        sun=alarm.sun,
        due_s=alarm.due_s,
        days=alarm.days,
        moved_from=(old.hour, old.minute) if is_revertible else None,
        sunrise_ms=_sunrise_ms(sunrise_ms + max(action.sunrise_by_ms, -old.sunrise_ms)),
        done_s=(
            *(due_s for due_s in old.done_s if due_s <= wall.timestamp() and alarm.sun == old.sun),
            *(alarm.nearest_s(day, wall) for day in skipped if day.weekday() in alarm.days),
        ),
    )
    return alarm.aimed_after(wall) if alarm.days else alarm


def _change_note(alarm: Alarm, action: OnAlarms, wall: datetime) -> str:
    note = f"{replies.kind(alarm)} changed to {_plan([alarm], wall)}"
    if not alarm.sunrise_ms and (action.sunrise_ms is not None or action.sunrise_by_ms):
        note += ", with no sunrise"
    skipped_s = alarm.skipped_s(wall)
    return f"{note}; it still {replies.will_not(alarm, skipped_s, wall)}" if skipped_s else note


def _day(alarm: Alarm, wall: datetime) -> date:
    return alarm.day_of(alarm.due_s, wall)


def _in_place_of(old: Alarm, at: At, wall: datetime) -> At:
    """Fills in what a new time leaves unsaid from the old alarm: am or pm, and the days."""
    hour = min(at.hours, key=lambda hour: min((hour - old.hour) % 24, (old.hour - hour) % 24))
    at = replace(at, hour=hour, is_twelve_hour=False)
    if at.days or at.days_ahead is not None:
        return at
    if old.days:
        return replace(at, days=old.days, repeats=True)
    ahead = (_day(old, wall) - wall.date()).days
    is_same_half = (hour < 12) == (old.hour < 12)
    return replace(at, days_ahead=ahead) if ahead > 1 or (ahead and is_same_half) else at


def _single_alarm(due_s: float, wall: datetime) -> Alarm:
    due = datetime.fromtimestamp(math.ceil(due_s), wall.tzinfo)
    return Alarm(due.hour, due.minute, due.timestamp())


def _sunrise_ms(asked_ms: float) -> float:
    if checked(asked_ms, 0) > MAX_SUNRISE_MS:
        raise BadInput(f"A sunrise lasts at most {replies.duration(MAX_SUNRISE_MS)}.")
    return asked_ms


def _plan(alike: list[Alarm], wall: datetime) -> str:
    """Words alarms that differ only in their times. What they share is said once."""
    alarm, times = alike[-1], [replies.alarm_time(one, wall).partition(" ") for one in alike]
    is_one_day = len({day for _, _, day in times}) == 1 and not any(one.sun for one in alike)
    earlier = [time[0] if is_one_day else "".join(time) for time in times[:-1]]
    time = replies.listing([*earlier, "".join(times[-1])])
    time += f" ({alarm.name})" if alarm.name and not alarm.cue else ""
    if alarm.sunrise_ms > max(0, alarm.due_s - wall.timestamp()) * 1000:
        return f"{time}, with a sunrise from now"
    length = replies.duration(alarm.sunrise_ms)
    return f"{time}, with a sunrise of {length}" if alarm.sunrise_ms else time


def _report(found: list[Alarm], moment: Moment) -> TimingResult:
    found = sorted(found, key=lambda alarm: alarm.due_s)
    lamp = moment.lamp.noticing(on_the_panel(found[0].hour, found[0].minute, moment), moment.now_ms)
    reply = replies.are_set(found, moment.wall)
    if found[0].days and not found[0].sun:
        reply += f" The next is at {replies.alarm_time(replace(found[0], days=()), moment.wall)}."
    reply += replies.skips(found, moment.wall)
    return TimingResult(lamp, replace(moment.alarms, latest=found[0].serial), reply)
