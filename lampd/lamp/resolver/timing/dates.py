"""Finds the days of the calendar in "on the 15th", "next week" and "until Monday"."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from lampd.errors import BadInput
from lampd.lamp.resolver.timing.clocks import at_of, is_dated, weekdays_meant, weekdays_of
from lampd.lamp.timing.alarms import MAX_SKIPPED_DAYS
from lampd.lamp.timing.times import At, aimed
from lampd.understand.time_values import Clock, Days

_DAY = timedelta(days=1)
MOST_DAYS_AHEAD = 366


def dates_of(days: Days | None, wall: datetime, *, is_from_today: bool = False) -> tuple[date, ...]:
    """There are none unless `is_dated`. A stretch with no start begins tomorrow."""
    if days is None or not is_dated(days):
        return ()
    today = wall.date()
    first = _first(days, today) or today + _DAY * (not is_from_today)
    if days.until:
        end = _first(days.until, first) or _next_on(weekdays_of(days.until), first)
        # "From the 3rd to the 10th" has its last day, and "until Monday" has not.
        count = (end - first).days + bool(days.date or is_from_today)
    else:
        count = days.count or (1 if days.date else 7 - first.weekday())
    if count > MAX_SKIPPED_DAYS:
        raise BadInput(f"That is too long; the limit is {MAX_SKIPPED_DAYS} days.")
    weekdays = weekdays_of(days) or range(7)
    found = tuple(day for n in range(count) if (day := first + n * _DAY).weekday() in weekdays)
    if not found:
        raise BadInput("No day that is still to come fits that.")
    return found


def days_named(days: Days, wall: datetime) -> list[date]:
    """Returns the next date of each day that was named, today's included. With none it is today."""
    if is_dated(days):
        return [*dates_of(days, wall, is_from_today=True)]
    ahead = [] if days.ahead is None else [wall.date() + days.ahead * _DAY]
    weekdays = [_next_on((day,), wall.date()) for day in days.weekdays]
    return sorted({*ahead, *weekdays}) or [wall.date()]


def times_of(clock: Clock, days: Days | None, wall: datetime) -> list[At]:
    """One time for each day that is meant, unless it repeats: "this weekend" is two."""
    if days is None or not is_dated(days):
        at = at_of(clock, days)
        if at.repeats or not (days and at.days):
            return [at]
        ahead = weekdays_meant(Days(ahead=days.ahead, part=days.part), wall, at.hour)
        return [replace(at, days=(day,)) for day in dict.fromkeys((*ahead, *at.days))]
    if days.week is not None and not (days.repeats or days.weekdays):
        raise BadInput('Say which days too, such as "every day next week".')
    at = at_of(clock, Days(part=days.part))
    is_to_come = aimed(replace(at, hour=at.hours[0], is_twelve_hour=False, days_ahead=0), wall)
    dates = dates_of(days, wall, is_from_today=bool(is_to_come or days.until))
    return [
        on_date(at, day, wall) for day in dates if day != wall.date() or is_to_come or not dates[1:]
    ]


def on_date(at: At, day: date, wall: datetime) -> At:
    ahead = (day - wall.date()).days
    # In the small hours, "tomorrow" would mean this morning.
    return replace(at, days=(day.weekday(),)) if ahead == 1 else replace(at, days_ahead=ahead)


def _first(days: Days, today: date) -> date | None:
    if days.date:
        for day in (today + n * _DAY for n in range(MOST_DAYS_AHEAD)):
            if day.day == days.date and days.month in (None, day.month):
                return day
        raise BadInput("There is no such date in the coming year.")
    if days.week is not None:
        return max(today, today + (7 * days.week - today.weekday()) * _DAY)
    return None if days.ahead is None else today + days.ahead * _DAY


def _next_on(weekdays: tuple[int, ...], first: date) -> date:
    if not weekdays:
        raise BadInput('I could not tell which day that is; try "until Friday".')
    return first + min((day - first.weekday()) % 7 for day in weekdays) * _DAY
