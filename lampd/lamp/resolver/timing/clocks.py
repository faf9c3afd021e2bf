"""Turns the times that were said into the lamp's own."""

from datetime import datetime

from lampd.errors import BadInput
from lampd.lamp.timing.sun import SunTime
from lampd.lamp.timing.times import DAY_MS, MINUTE_MS, SECOND_MS, At, TimeOfDay
from lampd.understand.time_values import Clock, Days, Time

_EVERY_DAY = tuple(range(7))
_NIGHT_ENDS_HOUR = 5
_MIDNIGHT = Clock(hour=0)
_SMALL_HOURS = range(4)


def clock_in(time: Time) -> Clock | None:
    """The time of day, with a bare number taken for one."""
    return time.bare.clock if time.bare else time.at


def clock_of(time: TimeOfDay) -> Clock:
    """The time as it would be said, so that one by the sun stays by the sun."""
    if time.sun:
        return Clock.by_sun(time.sun.event, time.sun.offset_s)
    return Clock(hour=time.hour, minute=time.minute)


def in_days(time: Time) -> Time:
    """For an alarm, "the next three days" are days to ring on, and not a length."""
    count, rest_s = divmod(time.length_s or 0, DAY_MS / SECOND_MS)
    if rest_s or not count:
        return time
    days = (time.days or Days()).model_copy(update={"count": round(count)})
    return time.model_copy(update={"length_s": None, "days": days})


def length_ms(time: Time | None, unit_ms: float = MINUTE_MS) -> float | None:
    """The one length that was said, whatever word led it. A bare number is in `unit_ms`."""
    if time is None:
        return None
    lengths_s = [s for s in (time.length_s, time.after_s, time.over_s) if s is not None]
    if time.bare and not lengths_s:
        is_whole = time.bare.number.is_integer()
        return round(time.bare.number * (unit_ms if is_whole else max(unit_ms, MINUTE_MS)))
    return round(lengths_s[0] * SECOND_MS) if len(lengths_s) == 1 else None


def names_a_day(days: Days | None) -> bool:
    """Whether they are more than today, or a part of it."""
    return days is not None and bool(days.weekdays or days.repeats or days.ahead or is_dated(days))


def is_dated(days: Days | None) -> bool:
    """Whether they are days of the calendar, and not just of the week."""
    return days is not None and (days.week is not None or any((days.date, days.count, days.until)))


def weekdays_of(days: Days) -> tuple[int, ...]:
    named = days.weekdays or (_EVERY_DAY if days.repeats or days.excepted else ())
    return tuple(day for day in named if day not in days.excepted)


def weekdays_meant(days: Days | None, wall: datetime, hour: int) -> tuple[int, ...]:
    """The same with "tomorrow" as a day of the week, for something that is due at that hour."""
    if days is None or days.ahead is None or weekdays_of(days):
        return weekdays_of(days) if days else ()
    ahead = days.ahead
    if ahead == 1 and wall.hour in _SMALL_HOURS and wall.hour < hour < 12:
        ahead = 0  # before bed, "tomorrow" is the coming morning
    elif ahead == 0 and days.part == "night" and hour < 12 <= wall.hour:
        ahead = 1
    return ((wall.weekday() + ahead) % 7,)


def at_of(clock: Clock, days: Days | None) -> At:
    days = days or Days()
    if is_dated(days):
        raise BadInput("That takes a day of the week, and not a date.")
    hour, part = clock.hour, days.part
    if clock.is_twelve_hour and (part == "pm" or (part == "night" and hour >= _NIGHT_ENDS_HOUR)):
        hour += 12
    weekdays = weekdays_of(days)
    ahead = None if weekdays and not days.repeats else days.ahead
    sun = SunTime(clock.sun.event, clock.sun.offset_s) if clock.sun else None
    is_after_midnight = part == "night" and (sun.is_morning if sun else hour < _NIGHT_ENDS_HOUR)
    if days.weekdays and (is_after_midnight or clock == _MIDNIGHT):
        weekdays = tuple(sorted((day + 1) % 7 for day in weekdays))  # it ends those days
    if ahead is not None and is_after_midnight:
        ahead = ahead + 1 if ahead else None  # "tonight at one" is after midnight
    repeats = days.repeats or bool(days.excepted)
    is_twelve_hour = clock.is_twelve_hour and not part
    return At(hour, clock.minute, is_twelve_hour, weekdays, repeats, ahead, sun=sun)


def nearest_minutes(minute: int, past_hour: int) -> int:
    """How far it is from that minute to the nearest "quarter past" or "ten to"."""
    return (past_hour - minute + 29) % 60 - 29


def past_the_hour(near: Clock, minutes: int) -> Clock:
    """ "Quarter past" keeps the hour of `near`, and "ten to" is before the hour nearest to it."""
    hour = near.hour + (minutes < 0 and near.minute >= 15)
    hour, minute = divmod((hour * 60 + minutes) % (720 if near.is_twelve_hour else 1440), 60)
    return Clock(hour=hour, minute=minute, is_twelve_hour=near.is_twelve_hour)
