"""Puts the limits on the brightness into words for replies, and into JSON."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from lampd.lamp.limits import EVERY_DAY, Limit, Stretch
from lampd.lamp.moment import Moment
from lampd.lamp.timing import replies
from lampd.lamp.timing.times import WEEKDAYS, TimeOfDay


def limits_in(moment: Moment) -> list[Limit]:
    """Returns the limits that are not yet over."""
    return [limit for limit in moment.lamp.preferences.limits if not limit.is_over(moment.wall)]


def described(limits: Sequence[Limit], wall: datetime, joint: str = "and") -> str:
    """Words limits, as in "at most 20% from 22:00 to 07:00 every day"."""
    return replies.listing([f"at most {one.percent}% {_when(one, wall)}" for one in limits], joint)


def what_is_limited(moment: Moment) -> str:
    """Returns a sentence to follow an answer about the schedule, or "" if there is no limit."""
    limits = limits_in(moment)
    return f" The brightness is {described(limits, moment.wall)}." if limits else ""


def stretch_words(stretch: Stretch, wall: datetime) -> str:
    end = f"until {replies.instant(stretch.until_s, wall)}"
    is_begun = stretch.from_s <= wall.timestamp()
    return end if is_begun else f"from {replies.instant(stretch.from_s, wall)} {end}"


def _when(limit: Limit, wall: datetime) -> str:
    said = stretch_words(limit.once, wall) if limit.once else "at all times"
    if daily := limit.daily:
        start, end = (replies.time_of_day(time, wall) for time in (daily.start, daily.end))
        is_whole_day = daily.start == daily.end == TimeOfDay(0, 0)
        hours = "" if is_whole_day else f"from {start} to {end} "
        said = hours + replies.weekdays(daily.days)
    if limit.lifted and limit.lifted.until_s > wall.timestamp():
        said += f" (lifted {stretch_words(limit.lifted, wall)})"
    return said


def limits_listed(moment: Moment) -> list[dict[str, Any]]:
    """Lists each limit with the local times of its present or next stretch."""
    wall, listed = moment.wall, []
    for limit in limits_in(moment):
        stretch = next(limit.daily.around(wall, 8), None) if limit.daily else limit.once
        start, end = (
            (f"{datetime.fromtimestamp(time_s, wall.tzinfo):%H:%M}" for time_s in stretch)
            if stretch
            else (None, None)
        )
        days = limit.daily.days if limit.daily else () if limit.once else EVERY_DAY
        listed.append(
            {
                "brightness": limit.percent,
                "from": start,
                "until": end,
                "days": [WEEKDAYS[day] for day in days],
                "active": limit.stretch_at(wall) is not None,
            }
        )
    return listed
