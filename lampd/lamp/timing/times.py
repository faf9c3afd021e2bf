"""Defines times as they were said and their limits, and works out when they fall."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

SECOND_MS = 1000
MINUTE_MS = 60 * SECOND_MS
HOUR_MS = 60 * MINUTE_MS
DAY_MS = 24 * HOUR_MS

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WAKING_HOURS = range(4, 12)
_EARLIEST_START = 3
_MORNING_HOURS = range(6, 12)

MAX_DURATION_MS = 7 * DAY_MS
_UNCLEAR_DURATION = 'I could not tell how long that is; try a time such as "ten minutes".'


@dataclass(frozen=True)
class After:
    ms: float


@dataclass(frozen=True)
class For:
    ms: float


@dataclass(frozen=True)
class At:
    hour: int
    minute: int = 0
    is_twelve_hour: bool = False
    """Neither am nor pm was said, so `hour` (0 to 11) may be twelve hours later."""
    days: tuple[int, ...] = ()
    """The days of the week that were named, with Monday as 0."""
    repeats: bool = False
    days_ahead: int | None = None
    """This is 0 for "today" and 1 for "tomorrow". A time that repeats begins on that day."""

    @property
    def hours(self) -> tuple[int, ...]:
        return (self.hour, self.hour + 12) if self.is_twelve_hour else (self.hour,)


@dataclass(frozen=True)
class Until:
    at: At


def instant_s(day: date, hour: int, minute: int, zone: tzinfo | None) -> float:
    """Converts a local time to POSIX time.

    When the clocks change, a repeated time means its first occurrence, and a skipped time means the
    end of the gap.
    """
    local = datetime.combine(day, time(hour, minute))
    while local.replace(tzinfo=zone).astimezone(UTC).astimezone(zone).replace(tzinfo=None) != local:
        local += timedelta(minutes=1)
    return local.replace(tzinfo=zone).timestamp()


def occurrences_s(hour: int, minute: int, days: tuple[int, ...], wall: datetime) -> Iterator[float]:
    """Yields each later time at which the clock shows this, on one of `days` or else any day."""
    for ahead in itertools.count():
        day = wall.date() + timedelta(days=ahead)
        if not days or day.weekday() in days:
            due_s = instant_s(day, hour, minute, wall.tzinfo)
            if due_s > wall.timestamp():
                yield due_s


def aimed(at: At, wall: datetime, *, is_waking: bool = False) -> tuple[int, float] | None:
    """Returns the hour that is meant and its next POSIX time, or None if it has passed today."""
    hours = at.hours
    if at.is_twelve_hour and at.days_ahead != 0:
        morning = _WAKING_HOURS if is_waking else _MORNING_HOURS
        is_early_start = is_waking and at.hour == _EARLIEST_START and (at.days or at.days_ahead)
        if is_early_start or (at.hour in morning and (is_waking or at.days or at.days_ahead)):
            hours = hours[:1]
        elif at.days or at.days_ahead:
            hours = hours[1:]
    found = [(due_s, hour) for hour in hours if (due_s := _next_s(at, hour, wall))]
    return min(found)[::-1] if found else None


def at_bedtime(at: At) -> At:
    """Settles the hour of a switch-off on named days: "off at eleven every day" is at night."""
    if at.is_twelve_hour and (at.days or at.days_ahead):
        return replace(at, hour=at.hour + 12 * (at.hour > 2), is_twelve_hour=False)
    return at


def _next_s(at: At, hour: int, wall: datetime) -> float | None:
    # In the small hours, "tomorrow at seven" is still the coming morning.
    before_bed = at.days_ahead == 1 and wall.hour < _WAKING_HOURS.start and wall.hour < hour < 12
    if at.days_ahead is None or at.repeats or before_bed:
        return next(occurrences_s(hour, at.minute, at.days, wall))
    due_s = instant_s(wall.date() + timedelta(days=at.days_ahead), hour, at.minute, wall.tzinfo)
    return due_s if due_s > wall.timestamp() else None


def duration_fault(duration_ms: float, least_ms: float = SECOND_MS) -> str | None:
    """Returns a reply that says why the duration cannot be used, or None if it can."""
    if math.isnan(duration_ms):
        return _UNCLEAR_DURATION
    if duration_ms < least_ms:
        return "That is too short; the time must be a second or more."
    if duration_ms > MAX_DURATION_MS:
        return f"That is too long; the limit is {MAX_DURATION_MS // DAY_MS} days."
    return None
