"""Reads a time in the light of the one that was just set: "ten minutes before", "and at 6:30"."""

from dataclasses import replace
from datetime import datetime, timedelta

from lampd.errors import BadInput
from lampd.lamp.reading import Situation
from lampd.lamp.resolver.timing.clocks import clock_in, clock_of, nearest_minutes
from lampd.lamp.resolver.timing.dates import times_of
from lampd.lamp.resolver.timing.selection import due_ms, just_spoken_of
from lampd.lamp.timing.alarm_actions import alarm_at
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timers import Timer
from lampd.lamp.timing.times import SECOND_MS
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Clock, Days, Time

SHIFTS = {
    "timer.add": ("timer.add", "timer.cut"),
    "timer.cut": ("timer.cut", "timer.add"),
    "alarm.later": ("alarm.later", "alarm.earlier"),
    "alarm.earlier": ("alarm.earlier", "alarm.later"),
}
"""Each operation that moves a time, with itself and its opposite."""
_FAR_DAYS = range(8, 365)
_NEAR_MINUTES = 45
_LIT_MINUTES = 120
_HALF_DAY_MINUTES = 720


def anchored(frame: MeaningFrame, situation: Situation) -> MeaningFrame:
    """Gives a time that counts from another its own place, and settles am or pm where it can."""
    time, wall = frame.time, situation.moment.wall
    if time is None:
        return frame
    anchor = None if frame.operation == "snooze" else just_spoken_of(situation)
    pending = situation.moment.alarms.pending
    if pending and (time.past_hour is not None or time.shift_s is not None):
        anchor = pending
    days, rest_s = divmod(time.after_s or 0, timedelta(days=1).total_seconds())
    if days in _FAR_DAYS and not (rest_s or time.days) and frame.operation in ("remind", "alarm"):
        day = wall + timedelta(days)  # "in four weeks" is too long for a timer
        said: dict[str, object] = {"after_s": None, "days": Days(month=day.month, date=day.day)}
    elif time.past_hour is not None and "." not in frame.operation:
        is_unknown = time.days or (frame.operation == "alarm" and not isinstance(anchor, Alarm))
        said = {} if is_unknown else _past_an_hour(time, anchor, pending, wall)
    elif time.shift_s is None:
        said = (
            _near(anchor, frame, time, situation) if anchor and "." not in frame.operation else {}
        )
    elif time.at:
        said = _from_its_own(time.at, time, frame, wall)
    elif frame.operation.endswith(".change"):
        shift = "timer.add" if frame.operation == "timer.change" else "alarm.later"
        frame = frame.model_copy(update={"operation": SHIFTS[shift][time.shift_s < 0]})
        said = {"length_s": abs(time.shift_s)}
    elif frame.operation in (*SHIFTS, "snooze"):
        said = {"length_s": abs(time.shift_s)}
    elif isinstance(anchor, Alarm):
        said = _counted_from(anchor, time.shift_s, wall)
        said["days"] = time.days or said["days"]
    else:
        wait_s = time.shift_s + (due_ms(anchor, situation.moment) / SECOND_MS if anchor else 0)
        said = {"after_s": wait_s} if wait_s > 0 else {"is_vague": True}
    return frame.model_copy(update={"time": time.model_copy(update=said | {"shift_s": None})})


def _past_an_hour(
    time: Time, anchor: Timer | Alarm | None, pending: Alarm | None, wall: datetime
) -> dict[str, object]:
    """ "At half past" is the next one to come, or the one nearest to what was just set."""
    minute = time.past_hour or 0
    if isinstance(anchor, Alarm):
        due = datetime.fromtimestamp(anchor.due_s, wall.tzinfo)
        said = _moved(
            due, pending.days if pending else (), nearest_minutes(due.minute, minute) * 60
        )
    else:
        said = _moved(wall, (), ((minute - wall.minute - 1) % 60 + 1) * 60) | {"days": None}
    return said | {"past_hour": None}


def _from_its_own(at: Clock, time: Time, frame: MeaningFrame, wall: datetime) -> dict[str, object]:
    """The time of "the van comes at nine, so wake me an hour before"."""
    event, *others = times_of(at, time.days, wall)
    if others or time.also_at:
        raise BadInput("Ask for one day at a time.")
    alarm = alarm_at(event, wall, is_waking=frame.operation.startswith("alarm"))
    said = _counted_from(alarm, time.shift_s or 0, wall)
    return said | {"days": None} if "." in frame.operation and not time.days else said


def _counted_from(alarm: Alarm, by_s: float, wall: datetime) -> dict[str, object]:
    if alarm.sun is None:
        return _moved(datetime.fromtimestamp(alarm.due_s, wall.tzinfo), alarm.days, by_s)
    day = alarm.day_of(alarm.due_s, wall)
    once, weekly = Days(month=day.month, date=day.day), Days(weekdays=alarm.days, repeats=True)
    at = clock_of(replace(alarm, sun=alarm.sun.later_by(by_s)))
    return {"at": at, "days": weekly if alarm.days else once}


def _moved(due: datetime, weekdays: tuple[int, ...], by_s: float) -> dict[str, object]:
    if abs(by_s) > timedelta(days=7).total_seconds():
        raise BadInput("That is too long; the limit is 7 days.")
    new = datetime.fromtimestamp(due.timestamp() + by_s, due.tzinfo)
    # Midnight is said of the day that it ends.
    days_on = (new.date() - due.date()).days - (new.hour == new.minute == 0)
    days = Days(weekdays=tuple(sorted((day + days_on) % 7 for day in weekdays)), repeats=True)
    return {
        "at": Clock(hour=new.hour, minute=new.minute),
        "days": days if weekdays else Days(month=new.month, date=new.day),
    }


def _near(
    anchor: Timer | Alarm, frame: MeaningFrame, time: Time, situation: Situation
) -> dict[str, object]:
    """After "wake me at 6:10", "remind me at half six" is of that morning."""
    moment, days = situation.moment, time.days
    clock = clock_in(time) if frame.operation == "alarm" else time.at
    if not (clock and clock.is_twelve_hour) or time.also_at or (days and days.part):
        return {}
    is_waking = isinstance(anchor, Alarm) and anchor.sunrise_ms > 0
    if (frame.operation == "alarm" and not is_waking) or (days and days.ahead == 0):
        return {}
    if isinstance(anchor, Timer) and not anchor.cue:
        return {}
    due = moment.wall + timedelta(milliseconds=due_ms(anchor, moment))
    due = datetime.fromtimestamp(anchor.due_s, due.tzinfo) if isinstance(anchor, Alarm) else due
    minutes = (clock.hour - due.hour) * 60 + clock.minute - due.minute
    minutes = (minutes + _NEAR_MINUTES) % _HALF_DAY_MINUTES - _NEAR_MINUTES
    # What follows "on at seven" may well be its end.
    is_lit = isinstance(anchor, Alarm) and anchor.cue and anchor.cue.on is not False
    if minutes > (_LIT_MINUTES if is_lit else _NEAR_MINUTES):
        return {}
    if due + timedelta(minutes=minutes) <= moment.wall:
        return {}
    said = _moved(due, (), minutes * 60)
    return said | {"bare": None, "days": days or said["days"]}
