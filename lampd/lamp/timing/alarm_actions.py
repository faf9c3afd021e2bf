"""Sets, changes and reports on alarms. A request that cannot be met raises `BadInput`."""

import math
from dataclasses import replace
from datetime import date, datetime, timedelta

from lampd.errors import BadInput
from lampd.lamp.moment import Moment, TimingResult
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnAlarms, SetAlarm, Verb
from lampd.lamp.timing.alarms import MAX_SUNRISE_MS, Alarm
from lampd.lamp.timing.timer_actions import checked
from lampd.lamp.timing.times import MINUTE_MS, After, At, aimed, instant_s, occurrences_s


def alarm_at(at: At, wall: datetime, *, is_waking: bool = False) -> Alarm:
    found = aimed(at, wall, is_waking=is_waking)
    if found is None:
        raise BadInput("That time has already passed today.")
    alarm = Alarm(found[0], at.minute, found[1], at.days if at.repeats else ())
    while alarm.days and (_date(alarm.due_s, wall) - wall.date()).days < (at.days_ahead or 0):
        alarm = alarm.done(wall)  # "every day from tomorrow"
    return alarm


def set_alarm(action: SetAlarm, moment: Moment) -> TimingResult:
    wall = moment.wall
    if isinstance(action.when, After):
        alarm = _single_alarm(wall.timestamp() + checked(action.when.ms) / 1000, wall)
    else:
        alarm = alarm_at(action.when, wall, is_waking=action.is_waking)
    alarm = replace(alarm, sunrise_ms=_sunrise_ms(action.sunrise_ms), name=action.name)
    return moment.with_alarms(moment.alarms.added(alarm), f"Alarm set for {_plan(alarm, wall)}.")


def on_alarms(action: OnAlarms, moment: Moment) -> TimingResult:
    wall, alarms = moment.wall, moment.alarms
    found = [alarm for alarm in alarms.entries if alarm.serial in action.serials]
    if not found:
        raise BadInput("That alarm is no longer set.")
    if action.verb is Verb.ASK:
        return _report(found, moment)
    action = replace(action, is_once=True) if action.verb is Verb.SKIP else action
    notes = []
    for old in found:
        if action.verb is Verb.RENAME:
            alarms = alarms.updated(replace(old, name=action.name))
            notes.append(f"the {replies.alarm(old)} is now called {action.name}")
            continue
        if action.verb is Verb.RESUME:
            alarm, note = _resumed(old, action, wall)
            alarms = replace(alarms.updated(alarm), latest=alarm.serial)
            notes.append(note)
            continue
        kept, note = _dropped(old, action, wall)
        alarms = alarms.updated(kept) if kept else alarms.without(old)
        alarms = replace(alarms, latest=old.serial) if kept else alarms
        if action.verb in (Verb.CHANGE, Verb.SHIFT):
            moved = [_changed(part, action, wall) for part in _parts_meant(old, action, wall)]
            for alarm in moved:
                alarms = alarms.added(alarm)
            notes += [_change_note(alarm, wall) for alarm in moved]
            note = f"the {replies.alarm(old)} stays on its other days" if kept else ""
        notes += [note] if note else []
    if action.verb is Verb.CANCEL and len(moment.alarms) - len(alarms) == len(found) > 1:
        notes = [f"cancelled {len(found)} {'changes' if found[0].cue else 'alarms'}"]
    return moment.with_alarms(alarms, replies.sentence("; ".join(notes)))


def _parts_meant(alarm: Alarm, action: OnAlarms, wall: datetime) -> list[Alarm]:
    """The times of an alarm that an action is about, as alarms of their own."""
    if not alarm.days:
        return [alarm]
    if action.is_once:
        # Of several days, those on which it does not ring are no part of it.
        days = [day for day in action.only_on if day in alarm.days] or action.only_on
        dates = [day for day in action.dates if day.weekday() in alarm.days] or action.dates
        times_s = [next(occurrences_s(alarm.hour, alarm.minute, (day,), wall)) for day in days]
        times_s += [instant_s(day, alarm.hour, alarm.minute, wall.tzinfo) for day in dates]
        times_s = [due_s for due_s in times_s if due_s > wall.timestamp()]
        if dates and not times_s:
            raise BadInput("That time has already passed today.")
        singles = [replace(alarm, due_s=due_s) for due_s in sorted(times_s)] or [alarm]
        return [replace(single, days=(), done_s=()) for single in singles]
    days = tuple(day for day in alarm.days if day in action.only_on) or alarm.days
    return [replace(alarm, days=days).aimed_after(wall)]


def _dropped(alarm: Alarm, action: OnAlarms, wall: datetime) -> tuple[Alarm | None, str]:
    """Takes the times that are meant from an alarm. Returns what is left, and a note of it."""
    parts = _parts_meant(alarm, action, wall)
    if alarm.days and action.is_once:
        days = replies.days([part.due_s for part in parts], wall, "or")
        for part in parts:
            is_due = _date(part.due_s, wall).weekday() in alarm.days
            if is_due and part.due_s not in alarm.done_s:
                alarm = replace(alarm, due_s=part.due_s).done(wall)
        return alarm, f"the {replies.alarm(alarm)} will not {_does(alarm)} {days}"
    if left := tuple(day for day in alarm.days if day not in parts[0].days):
        kept = replace(alarm, days=left).aimed_after(wall)
        return kept, f"the {replies.kind(alarm)} is now for {replies.alarm_time(kept, wall)}"
    return None, f"cancelled the {replies.kind(alarm)} for {replies.alarm_time(alarm, wall)}"


def _resumed(alarm: Alarm, action: OnAlarms, wall: datetime) -> tuple[Alarm, str]:
    """Lets an alarm ring on days that were skipped."""
    back_s = alarm.skipped_s(wall)
    if action.only_on or action.dates:
        meant_s = [part.due_s for part in _parts_meant(alarm, replace(action, is_once=True), wall)]
        back_s = [due_s for due_s in back_s if due_s in meant_s]
    if not back_s:
        raise BadInput(f"The {replies.alarm(alarm)} is not being skipped.")
    alarm = replace(alarm, done_s=tuple(due_s for due_s in alarm.done_s if due_s not in back_s))
    days = replies.days(back_s, wall, "and")
    return alarm.aimed_after(wall), f"the {replies.alarm(alarm)} will {_does(alarm)} {days}"


def _changed(old: Alarm, action: OnAlarms, wall: datetime) -> Alarm:
    alarm, days_on = old, 0
    if action.verb is Verb.SHIFT:
        checked(abs(action.ms), MINUTE_MS)
        alarm = _single_alarm(old.due_s + action.ms / 1000, wall)
        days_on = (_date(alarm.due_s, wall) - _date(old.due_s, wall)).days
        alarm = replace(alarm, days=tuple(sorted((day + days_on) % 7 for day in old.days)))
        if not alarm.days and alarm.due_s <= wall.timestamp():
            raise BadInput("That time has already passed.")
    elif action.at:
        alarm = alarm_at(_in_place_of(old, action.at, wall), wall)
    elif action.days:
        alarm = replace(old, days=action.days)
    sunrise_ms = old.sunrise_ms if action.sunrise_ms is None else action.sunrise_ms
    # A day that was skipped stays skipped at the new time.
    skipped = [_date(due_s, wall) + timedelta(days_on) for due_s in old.skipped_s(wall)]
    alarm = replace(
        old,
        hour=alarm.hour,
        minute=alarm.minute,
        due_s=alarm.due_s,
        days=alarm.days,
        moved_from=(old.hour, old.minute) if old.days and old.days == alarm.days else None,
        sunrise_ms=_sunrise_ms(sunrise_ms + max(action.sunrise_by_ms, -old.sunrise_ms)),
        done_s=(
            *(due_s for due_s in old.done_s if due_s <= wall.timestamp()),
            *(
                instant_s(day, alarm.hour, alarm.minute, wall.tzinfo)
                for day in skipped
                if day.weekday() in alarm.days
            ),
        ),
    )
    return alarm.aimed_after(wall) if alarm.days else alarm


def _change_note(alarm: Alarm, wall: datetime) -> str:
    note = f"{replies.kind(alarm)} changed to {_plan(alarm, wall)}"
    skipped = _skipped_days(alarm, wall)
    return f"{note}; it still will not {_does(alarm)} {skipped}" if skipped else note


def _skipped_days(alarm: Alarm, wall: datetime) -> str:
    skipped_s = alarm.skipped_s(wall)
    return replies.days(skipped_s, wall, "or") if skipped_s else ""


def _does(alarm: Alarm) -> str:
    return "happen" if alarm.cue else "ring"


def _date(due_s: float, wall: datetime) -> date:
    return datetime.fromtimestamp(due_s, wall.tzinfo).date()


def _in_place_of(old: Alarm, at: At, wall: datetime) -> At:
    """Fills in what a new time leaves unsaid from the old alarm: am or pm, and the days."""
    hour = min(at.hours, key=lambda hour: min((hour - old.hour) % 24, (old.hour - hour) % 24))
    at = replace(at, hour=hour, is_twelve_hour=False)
    if at.days or at.days_ahead is not None:
        return at
    if old.days:
        return replace(at, days=old.days, repeats=True)
    ahead = (_date(old.due_s, wall) - wall.date()).days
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


def _report(found: list[Alarm], moment: Moment) -> TimingResult:
    found = sorted(found, key=lambda alarm: alarm.due_s)
    lamp = moment.lamp.noticing(f"{found[0].hour}:{found[0].minute:02}", moment.now_ms)
    subject = "An alarm is" if len(found) == 1 else "Alarms are"
    reply = f"{subject} set for {replies.alarms(found, moment.wall)}."
    for alarm in found:
        if days := _skipped_days(alarm, moment.wall):
            reply += f" The {replies.alarm(alarm)} will not {_does(alarm)} {days}."
    return TimingResult(lamp, replace(moment.alarms, latest=found[0].serial), reply)
