"""Defines times as they were said and their limits, and works out when they fall."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from lampd.lamp.timing.sun import SunTime
from lampd.place import place_at

SECOND_MS = 1000
MINUTE_MS = 60 * SECOND_MS
HOUR_MS = 60 * MINUTE_MS
DAY_MS = 24 * HOUR_MS

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WAKING_HOURS = range(4, 12)
_EARLIEST_START = 3
_MORNING_HOURS = range(6, 12)
_DAY_MINUTES = 24 * 60
# "From sunset until five" ends on the same day, though sunset is usually later.
_MOST_MINUTES_INVERTED = 4 * 60

MAX_DURATION_MS = 7 * DAY_MS
_UNCLEAR_DURATION = 'I could not tell how long that is; try a time such as "ten minutes".'


@dataclass(frozen=True)
class After:
    ms: float


@dataclass(frozen=True)
class For:
    ms: float


@dataclass(frozen=True)
class TimeOfDay:
    """A time that comes once a day, by the clock or by the sun."""

    hour: int
    minute: int
    sun: SunTime | None = field(default=None, kw_only=True)
    """If this is set, `hour` and `minute` stand in for it only while the place is unknown."""

    @property
    def usual_minutes(self) -> float:
        return self.sun.usual_minutes if self.sun else self.hour * 60 + self.minute

    def nearest_s(self, day: date, wall: datetime) -> float:
        """Returns its POSIX time on a day, or on a polar day the nearest that the sun comes."""
        if self.sun and place_at(wall):
            return self.sun.nearest_s(day, wall)
        return _instant_s(day, self.hour, self.minute, wall.tzinfo)

    def instant_on(self, day: date, wall: datetime) -> float | None:
        """Returns its POSIX time on a day, or None if the sun does not rise or set that day."""
        is_absent = self.sun and place_at(wall) and not self.sun.happens(day, wall)
        return None if is_absent else self.nearest_s(day, wall)

    def day_of(self, due_s: float, wall: datetime) -> date:
        """Returns the day that one of its times is for. Friday's sunset may be after midnight."""
        if self.sun and place_at(wall):
            return self.sun.day_of(due_s, wall)
        return datetime.fromtimestamp(due_s, wall.tzinfo).date()

    def days_after(self, wall: datetime, weekdays: tuple[int, ...] = ()) -> Iterator[date]:
        """Yields each day on which it is still to come, of those weekdays or else of any."""
        for ahead in itertools.count(-2 if self.sun else 0):
            day = wall.date() + timedelta(days=ahead)
            is_named = not weekdays or day.weekday() in weekdays
            if is_named and self.nearest_s(day, wall) > wall.timestamp():
                yield day

    def times_after(self, wall: datetime, weekdays: tuple[int, ...] = ()) -> Iterator[float]:
        return filter(None, (self.instant_on(day, wall) for day in self.days_after(wall, weekdays)))

    def days_until(self, end: "TimeOfDay") -> int:
        """Returns how many days after its own day a stretch from this time has its end."""
        least = -_MOST_MINUTES_INVERTED if bool(self.sun) != bool(end.sun) else 1
        return math.ceil((least - end.usual_minutes + self.usual_minutes) / _DAY_MINUTES)


@dataclass(frozen=True)
class At(TimeOfDay):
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


def _instant_s(day: date, hour: int, minute: int, zone: tzinfo | None) -> float:
    """Converts a local time to POSIX time.

    When the clocks change, a repeated time means its first occurrence, and a skipped time means the
    end of the gap.
    """
    local = datetime.combine(day, time(hour, minute))
    while local.replace(tzinfo=zone).astimezone(UTC).astimezone(zone).replace(tzinfo=None) != local:
        local += timedelta(minutes=1)
    return local.replace(tzinfo=zone).timestamp()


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
    time = replace(at, hour=hour)
    if at.repeats:
        return next(time.times_after(wall, at.days))
    if at.days_ahead is None or before_bed:
        return time.nearest_s(next(time.days_after(wall, at.days)), wall)
    due_s = time.nearest_s(wall.date() + timedelta(days=at.days_ahead), wall)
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
