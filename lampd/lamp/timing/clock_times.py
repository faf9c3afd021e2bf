"""Combines a spoken time of day with the days that were said anywhere near it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lampd.lamp.timing.times import WEEKDAYS, At, Unreadable

_DIGITS = re.compile(r"([0-9]{1,2})(?:[:.]?([0-9]{2}))??(?::00)?")
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "overmorrow": 2}
_NIGHT_ENDS_HOUR = 6


class SpokenTime(NamedTuple):
    """A time of day as it was said, which may be impossible."""

    hour: int
    minute: int = 0
    half: str | None = None
    """Either "am" or "pm", or "24" if the hour is plainly on the 24-hour clock."""
    is_marked: bool = False
    """Whether the words can only be a time, as "7 pm" and "ten past six" can."""
    early_minutes: int = 0
    """The minutes before the hour, such as 15 for "quarter to"."""

    @property
    def is_possible(self) -> bool:
        latest = {"am": 12, "pm": 23}.get(self.half or "", 23 if self.minute else 24)
        return 0 <= self.hour <= latest and 0 <= self.minute < 60 and self.early_minutes < 60


def clock_of(word: str) -> SpokenTime:
    """Reads a time such as 7, 7:30, 7.30, 730 or 0730. Any other word gives an impossible time."""
    if not (found := _DIGITS.fullmatch(word)):
        return SpokenTime(-1)
    return SpokenTime(int(found[1]), int(found[2] or 0), "24" if word[0] == "0" else None)


def days_in(marks: Iterable[str]) -> tuple[int, ...]:
    said = set(marks)
    days = [day for day, name in enumerate(WEEKDAYS) if name in said or "all" in said]
    dropped = [day for day, name in enumerate(WEEKDAYS) if f"-{name}" in said]
    return tuple(day for day in days or (range(7) if dropped else ()) if day not in dropped)


def days_ahead_in(marks: Iterable[str]) -> int | None:
    return max((_DAYS_AHEAD[mark] for mark in marks if mark in _DAYS_AHEAD), default=None)


def at_of(clock: SpokenTime, marks: frozenset[str]) -> At | Unreadable:
    """Combines a spoken time with the days and parts of the day in `marks`.

    The marks are the values of `day` in time_quantities.yaml, and "-sun" leaves Sunday out.
    """
    if not clock.is_possible:
        return Unreadable('That is not a time of day; try one such as "7:30 am".')
    hour, half = clock.hour % 24, clock.half
    if half is None and "night" in marks:
        half = "am" if hour % 12 < _NIGHT_ENDS_HOUR else "pm"
    half = half or next((mark for mark in ("am", "pm") if mark in marks), None)
    is_twelve_hour = half is None and 1 <= hour <= 12
    if is_twelve_hour or (half in ("am", "pm") and hour <= 12):
        hour = hour % 12 + (12 if half == "pm" else 0)
    minutes = (hour * 60 + clock.minute - clock.early_minutes) % (720 if is_twelve_hour else 1440)

    days = days_in(marks)
    repeats = "every" in marks or len(days) > 1
    if repeats and not days:
        days = tuple(range(7))
    days_ahead = None if days else days_ahead_in(marks)
    if days_ahead == 0 and "night" in marks and minutes < _NIGHT_ENDS_HOUR * 60:
        days_ahead = None  # "tonight at one" is after midnight
    return At(minutes // 60, minutes % 60, is_twelve_hour, days, repeats, days_ahead)
