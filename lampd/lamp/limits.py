"""Defines the standing limits on the brightness, and works out which one is in force."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeVar

from pydantic import Field

from lampd.lamp.timing.times import TimeOfDay

if TYPE_CHECKING:
    from lampd.lamp.state import Lamp

MAX_LIMITS = 8
DIMMING_MS = 20_000
EVERY_DAY = tuple(range(7))

_Lamp = TypeVar("_Lamp", bound="Lamp")
_Percent = Annotated[int, Field(ge=1, le=100)]


class Stretch(NamedTuple):
    """The time between two POSIX times."""

    from_s: float
    until_s: float

    def has(self, time_s: float) -> bool:
        return self.from_s <= time_s < self.until_s


@dataclass(frozen=True)
class Daily:
    """A stretch that comes again on days of the week, which are those of its start."""

    start: TimeOfDay
    end: TimeOfDay
    days: tuple[int, ...] = EVERY_DAY

    def on(self, day: date, wall: datetime) -> Stretch:
        """Returns that day's stretch. It is empty if the sun puts its end before its start."""
        last_day = day + timedelta(days=self.start.days_until(self.end))
        return Stretch(self.start.nearest_s(day, wall), self.end.nearest_s(last_day, wall))

    def around(self, wall: datetime, days_ahead: int = 1) -> Iterator[Stretch]:
        """Yields the stretches that have not ended, as far as that many days ahead."""
        for ahead in range(-2, days_ahead + 1):
            day = wall.date() + timedelta(days=ahead)
            if day.weekday() in self.days:
                stretch = self.on(day, wall)
                if stretch.until_s > max(stretch.from_s, wall.timestamp()):
                    yield stretch


@dataclass(frozen=True)
class Limit:
    """With neither `daily` nor `once`, it holds at all times. Its fields are a stored format."""

    percent: _Percent
    daily: Daily | None = None
    once: Stretch | None = None
    lifted: Stretch | None = None
    """A stretch in which it does not hold after all."""

    def is_over(self, wall: datetime) -> bool:
        return self.once is not None and self.once.until_s <= wall.timestamp()

    def stretch_at(self, wall: datetime) -> Stretch | None:
        """Returns the stretch in which it holds at that time, if it does."""
        now_s = wall.timestamp()
        if self.lifted and self.lifted.has(now_s):
            return None
        stretches = self.daily.around(wall) if self.daily else [self.once or Stretch(0, math.inf)]
        return next((stretch for stretch in stretches if stretch.has(now_s)), None)


class Ceiling(NamedTuple):
    """The limit that is in force. The lamp is dimmed once each time that this changes."""

    percent: _Percent
    since_s: float


class HeldBack(NamedTuple):
    """The brightness that a limit took away, and the one that it left."""

    wanted: _Percent
    left: _Percent


def ceiling_at(limits: Iterable[Limit], wall: datetime) -> Ceiling | None:
    found = ((limit.percent, limit.stretch_at(wall)) for limit in limits)
    return min((Ceiling(percent, at.from_s) for percent, at in found if at), default=None)


def goal_of(lamp: "Lamp") -> int:
    return lamp.ramp.end if lamp.ramp else lamp.brightness


def held_down(before: _Lamp, after: _Lamp, now_ms: float) -> _Lamp:
    """Keeps a change within the limit. A lit lamp that was put above the limit may stay there."""
    if after.ceiling is None:
        return after
    most = present = after.ceiling.percent
    if before.on and after.on:
        most, present = max(most, goal_of(before)), max(most, before.brightness)
    return lowered(after, most, max(most, present), now_ms)


def lowered(lamp: _Lamp, most: int, present: int, now_ms: float) -> _Lamp:
    """Brings the brightness down to `present` at once, and from there gently to `most`."""
    wanted, start = goal_of(lamp), min(lamp.brightness, present)
    if wanted <= most and start == lamp.brightness:
        return lamp
    earlier = lamp.held_back
    if wanted > most:
        wanted = max(wanted, earlier.wanted) if earlier and earlier.left == most else wanted
        lamp = replace(lamp, held_back=HeldBack(wanted, most))
    goal, ramp = min(goal_of(lamp), most), lamp.ramp
    lamp = replace(lamp, brightness=start if lamp.on else goal, ramp=None)
    if not lamp.on or start == goal:
        return lamp
    # A fade that is under way keeps its time, unless it has already gone too far.
    is_kept = ramp is not None and start <= most
    over_ms = ramp.started_ms + ramp.over_ms - now_ms if ramp and is_kept else DIMMING_MS
    return lamp.ramping(goal, over_ms, now_ms)
