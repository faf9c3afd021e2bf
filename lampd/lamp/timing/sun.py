"""Works out the sun's height, and when it rises and sets, for a place."""

import functools
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Self

import astral
import astral.sun

from lampd.errors import BadInput
from lampd.lamp.timing.leaps import DAY_S
from lampd.place import SET_PLACE, Place, place_at
from lampd.understand.time_values import MORNING_EVENTS, SunEvent

NO_PLACE = f"I do not know where I am, so I cannot follow the sun. {SET_PLACE}"

# At sunset the sun's centre is this far down, given its size and the bending of its light.
_HEIGHTS = {"dawn": -6.0, "sunrise": -0.833, "sunset": -0.833, "dusk": -6.0}
# Any nearer to a pole, the sun may cross the horizon on no Monday, say, for years.
_MOST_LATITUDE = 88


@dataclass(frozen=True)
class SunTime:
    """A time of day that goes by the sun."""

    event: SunEvent
    offset_s: float = 0
    """It is negative for a time before the event."""

    @property
    def is_morning(self) -> bool:
        return self.event in MORNING_EVENTS

    @property
    def usual_minutes(self) -> float:
        """Roughly when it is, in minutes after midnight, in no particular season."""
        return (6 if self.is_morning else 18) * 60 + self.offset_s / 60

    def later_by(self, by_s: float) -> Self:
        if abs(self.offset_s + by_s) > DAY_S:
            raise BadInput(f"That is too long; it must be within a day of {self.event}.")
        return replace(self, offset_s=self.offset_s + by_s)

    def nearest_s(self, day: date, wall: datetime) -> float:
        """Returns its POSIX time on a day, which may be after that day's midnight.

        If the sun does not cross that height, it is the time at which the sun comes nearest.
        """
        return self._crossing(day, wall)[0] + self.offset_s

    def happens(self, day: date, wall: datetime) -> bool:
        return self._crossing(day, wall)[1]

    def day_of(self, due_s: float, wall: datetime) -> date:
        """Returns the day for which `nearest_s` gives about that time."""
        near = datetime.fromtimestamp(due_s - self.offset_s, wall.tzinfo).date()
        days = (near + timedelta(days=ahead) for ahead in (-1, 0, 1))
        return min(days, key=lambda day: abs(self.nearest_s(day, wall) - due_s))

    def why_not(self, day: date, wall: datetime) -> str:
        """Says why it does not happen on that day, as in "the sun does not set here"."""
        is_above = height_at(known_place(wall), self._crossing(day, wall)[0]) > _HEIGHTS[self.event]
        if self.event in ("dawn", "dusk"):
            return f"it does not get {'dark' if is_above else 'light'} here"
        return f"the sun does not {'set' if is_above else 'rise'} here"

    def _crossing(self, day: date, wall: datetime) -> tuple[float, bool]:
        place = known_place(wall)
        # Near the date line, a zone's date may be a day ahead of that of its longitude.
        ahead_s = (wall.utcoffset() or timedelta()).total_seconds() - place.longitude / 360 * DAY_S
        return _crossing(place, self.event, day - timedelta(days=round(ahead_s / DAY_S)))


def known_place(wall: datetime) -> Place:
    if (place := place_at(wall)) is None:
        raise BadInput(NO_PLACE)
    return place


def height_at(place: Place, time_s: float) -> float:
    """Returns how many degrees the sun's centre is above the horizon."""
    latitude = min(max(place.latitude, -_MOST_LATITUDE), _MOST_LATITUDE)
    observer, at = astral.Observer(latitude, place.longitude), datetime.fromtimestamp(time_s, UTC)
    return astral.sun.elevation(observer, at, with_refraction=False)


@functools.lru_cache(maxsize=1024)
def _crossing(place: Place, event: SunEvent, day: date) -> tuple[float, bool]:
    """Returns the minute at which the sun is nearest to the event's height, and if it gets there.

    It searches between noon and the midnight on the event's side. astral's own sunrise and sunset
    go by the calendar's day, which has two sunsets or none when they fall near midnight.
    """
    high_s = astral.sun.noon(astral.Observer(0, place.longitude), day).timestamp()
    mean_s = datetime.combine(day, time(12), UTC).timestamp() - place.longitude / 360 * DAY_S
    high_s += round((mean_s - high_s) / DAY_S) * DAY_S
    low_s = high_s + DAY_S / 2 * (-1 if event in MORNING_EVENTS else 1)
    height = _HEIGHTS[event]
    if height_at(place, high_s) < height:
        return _to_minute(high_s), False
    if height_at(place, low_s) > height:
        return _to_minute(low_s), False
    while abs(high_s - low_s) > 1:
        middle_s = (high_s + low_s) / 2
        high_s, low_s = (
            (middle_s, low_s) if height_at(place, middle_s) > height else (high_s, middle_s)
        )
    return _to_minute(high_s), True


def _to_minute(time_s: float) -> float:
    return round(time_s / 60) * 60.0
