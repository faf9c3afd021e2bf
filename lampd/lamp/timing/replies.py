"""Puts timers, alarms and times into words for replies."""

import math
import re
from collections.abc import Sequence
from datetime import date, datetime

from lampd.lamp.moment import Moment
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.stopwatches import Stopwatch
from lampd.lamp.timing.sun import SunTime
from lampd.lamp.timing.timers import Kind, Timer
from lampd.lamp.timing.times import TimeOfDay

DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_UNITS_S = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
_SETS_OF_DAYS = {(0, 1, 2, 3, 4): "on weekdays", (5, 6): "at weekends", (*range(7),): "every day"}
_SETS_OF_DAYS |= {
    tuple(day for day in range(7) if day != free): f"every day but {name}"
    for free, name in enumerate(DAY_NAMES)
}
_MOST_DAYS_LISTED = 3
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def duration(ms: float, *, plural: bool = True) -> str:
    """Words a duration as "1 hour 5 minutes", or without `plural` as "1 hour 5 minute"."""
    seconds, parts = max(1, math.ceil(round(ms / 1000, 3))), []
    for unit, unit_s in _UNITS_S:
        count, seconds = divmod(seconds, unit_s)
        if count:
            parts.append(f"{count} {unit}{'s' if plural and count > 1 else ''}")
    return " ".join(parts)


def every(ms: float) -> str:
    return "every " + re.sub(r"^1 (?=\w+$)", "", duration(ms))


def reminders(listed: Sequence[Timer | Alarm], moment: Moment) -> str:
    said = []
    for one in listed:
        if isinstance(one, Alarm):
            when = f"at {alarm_time(one, moment.wall)}"
        else:
            when = f"in {duration(one.remaining_ms(moment.now_ms))}"
            when += f", and then {every(one.parts_ms[0])}" if one.parts_ms else ""
            when += " (paused)" if one.is_paused else ""
        said.append(f"{one.name or 'one'} {when}")
    return f"Reminders: {'; '.join(said)}.{skips(listed, moment.wall)}"


def timer(timer: Timer) -> str:
    """Names a timer, as in "pasta timer", "5 minute timer" or "pomodoro"."""
    if timer.kind in (Kind.POMODORO, Kind.COUNTDOWN, Kind.FADE, Kind.SNOOZE):
        return timer.name or timer.kind.value
    if timer.is_waking:
        return "alarm"
    if timer.kind is Kind.SIGNAL:
        return "flash"
    if timer.kind is Kind.ACTION:
        return _change(timer.name)
    if timer.kind is Kind.RETURN:
        return f"time limit of {timer.name}"
    noun = "reminder" if timer.is_reminder and timer.name else "timer"
    return f"{timer.name or duration(timer.duration_ms, plural=False)} {noun}"


def stopwatch(watch: Stopwatch, among: Sequence[Stopwatch]) -> str:
    """Names a stopwatch, as in "plank stopwatch", or by its place if another has no name either."""
    if watch.name or sum(not other.name for other in among) < 2:
        return f"{watch.name or ''} stopwatch".strip()
    return f"{_PLACES[among.index(watch) % len(_PLACES)]} stopwatch"


def elapsed(watch: Stopwatch, now_ms: float) -> str:
    seconds = round(watch.elapsed_ms(now_ms)) // 1000
    return duration(seconds * 1000) if seconds else "0 seconds"


def kind(alarm: Alarm) -> str:
    """Says what it is: "alarm", "reminder", or a change of the light such as "switch-off"."""
    if alarm.cue is None:
        return "reminder" if alarm.is_reminder else "alarm"
    if alarm.cue.signal:
        return "flash"
    if alarm.cue.fade_ms:
        return "fade"
    return _change(alarm.name)


def _change(label: str | None) -> str:
    return f"switch-{label}" if label in ("on", "off") else f"change to {label}"


def item(one: Timer | Alarm, wall: datetime) -> str:
    """Names one of any kind, as in "pasta timer" or "alarm for 07:00 tomorrow"."""
    if isinstance(one, Timer):
        return timer(one)
    return f"{kind(one)} for {alarm_time(one, wall) if one.cue else alarms([one], wall)}"


def timers_left(timers: Sequence[Timer], now_ms: float, joint: str = "and") -> str:
    named = [f"the {timer(t)} ({duration(t.remaining_ms(now_ms))} left)" for t in timers]
    return listing(named, joint)


def instead_of(old: Sequence[Timer], now_ms: float) -> str:
    """Ends the reply about a timer that has replaced another."""
    left = [duration(timer.remaining_ms(now_ms)) for timer in old]
    return f", in place of the one with {listing(left)} left" if old else ""


def will_not(one: Alarm, times_s: Sequence[float], wall: datetime) -> str:
    return f"will not {'happen' if one.cue else 'ring'} {days(times_s, wall, 'or')}"


def skips(listed: Sequence[Timer | Alarm], wall: datetime) -> str:
    """A sentence for each that has skipped days, to follow an answer that lists them."""
    return "".join(
        f" The {alarm(one)} {will_not(one, skipped_s, wall)}."
        for one in listed
        if isinstance(one, Alarm) and (skipped_s := one.skipped_s(wall))
    )


def what_rings(moment: Moment) -> str:
    """A sentence each for the alarms and the timers, to follow an answer about something else."""
    said = ""
    if ringing := [alarm for alarm in moment.alarms.entries if not alarm.cue]:
        said += f" {are_set(ringing, moment.wall)}{skips(ringing, moment.wall)}"
    if running := [timer for timer in moment.lamp.timers.running if not timer.cue]:
        said += f" Running: {timers_left(running, moment.now_ms)}."
    return said


def noun_for(listed: Sequence[Alarm]) -> str:
    """Gives "alarm", "alarms", "reminder" or "reminders"."""
    noun = "reminder" if all(one.is_reminder for one in listed) else "alarm"
    return noun + "s" * (len(listed) > 1)


def are_set(listed: Sequence[Alarm], wall: datetime) -> str:
    noun = noun_for(listed)
    subject = f"{noun} are" if listed[1:] else f"{'an' if noun == 'alarm' else 'a'} {noun} is"
    return sentence(f"{subject} set for {alarms(listed, wall)}")


def alarm(alarm: Alarm) -> str:
    time = alarm.sun.event if alarm.sun else f"{alarm.hour:02}:{alarm.minute:02}"
    return f"{time} {kind(alarm)}"


def alarms(listed: Sequence[Alarm], wall: datetime, joint: str = "and") -> str:
    return listing(
        [alarm_time(a, wall) + (f" ({a.name})" if a.name else "") for a in listed], joint
    )


def plans(listed: Sequence[Timer | Alarm], moment: Moment, joint: str = "and") -> str:
    """Words changes that are set for later, as in "off in 20 minutes and on at 07:00 tomorrow"."""
    said = []
    for item in listed:
        if isinstance(item, Alarm):
            said.append(f"{item.name} at {alarm_time(item, moment.wall)}")
        else:
            lead = "in" if item.kind in (Kind.ACTION, Kind.SIGNAL) else "for another"
            said.append(f"{item.name} {lead} {duration(item.remaining_ms(moment.now_ms))}")
    return listing(said, joint)


def alarm_time(alarm: Alarm, wall: datetime) -> str:
    """Words an alarm's time, as in "07:30 on weekdays" or "sunset today (17:41)"."""
    when = weekdays(alarm.days) if alarm.days else day(alarm.due_s, wall)
    said = f"{time_of_day(alarm, wall)} {when}"
    if alarm.sun is None:
        return said
    if not alarm.days:
        return f"{said} ({time_of_day(TimeOfDay(alarm.hour, alarm.minute), wall)})"
    soonest = next(alarm.days_after(wall))
    why = "" if alarm.instant_on(soonest, wall) else f"{alarm.sun.why_not(soonest, wall)} now; "
    return f"{said} ({why}next at {instant(alarm.due_s, wall)})"


def time_of_day(time: TimeOfDay, wall: datetime) -> str:
    """Words it as "07:30", "sunset" or "30 minutes before sunset"."""
    if (sun := time.sun) is None:
        return f"{time.hour:02}:{time.minute:02}"
    side = "before" if sun.offset_s < 0 else "after"
    return f"{duration(abs(sun.offset_s) * 1000)} {side} {sun.event}" if sun.offset_s else sun.event


def instant(time_s: float, wall: datetime) -> str:
    """Words a POSIX time, as in "07:30 tomorrow"."""
    at = datetime.fromtimestamp(time_s, wall.tzinfo)
    return f"{time_of_day(TimeOfDay(at.hour, at.minute), wall)} {day(time_s, wall)}"


def weekdays(days: tuple[int, ...]) -> str:
    return _SETS_OF_DAYS.get(days) or f"on {listing([f'{DAY_NAMES[day]}s' for day in days])}"


def no_sun(sun: SunTime, on: date, wall: datetime) -> str:
    """Says why a polar day or night has no such event, and when the next one is."""
    noon_s = TimeOfDay(12, 0).nearest_s(on, wall)
    event = TimeOfDay(0, 0, sun=SunTime(sun.event))
    next_s = next(event.times_after(datetime.fromtimestamp(noon_s, wall.tzinfo)))
    why = f"{sun.why_not(on, wall)} {day(noon_s, wall)}"
    return f"{why}; the next {sun.event} is at {instant(next_s, wall)}"


def day(due_s: float, wall: datetime) -> str:
    due = datetime.fromtimestamp(due_s, wall.tzinfo).date()
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    ahead, name = (due - wall.date()).days, DAY_NAMES[due.weekday()]
    return near.get(ahead, f"on {name}" if ahead <= 7 else f"on {name} {due.day} {due:%B}")


def days(times_s: Sequence[float], wall: datetime, joint: str) -> str:
    named = [day(due_s, wall) for due_s in times_s]
    if len(named) <= _MOST_DAYS_LISTED:
        return listing(named, joint)
    first, last = (name.removeprefix("on ") for name in (named[0], named[-1]))
    return f"on {len(named)} days, from {first} to {last}"


def listing(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else items[0]


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def next_switch(moment: Moment, *, on: bool) -> str:
    way, wall = "on" if on else "off", moment.wall
    plans = [
        (left_ms := timer.remaining_ms(moment.now_ms), f"in {duration(left_ms)}")
        for timer in moment.lamp.timers.running
        if timer.cue and timer.cue.on is on and not timer.is_paused
    ]
    switching = [a for a in moment.alarms.entries if (a.cue.on is on if a.cue else on)]
    plans += [((a.due_s - wall.timestamp()) * 1000, f"at {alarm_time(a, wall)}") for a in switching]
    if not plans:
        return f"Nothing is set to switch it {way}."
    return f"It goes {way} {min(plans)[1]}.{skips(switching, wall)}"
