"""Holds alarms, and changes set for a time of day, as immutable values on the wall clock."""

from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple, Self

from lampd.errors import TooLarge
from lampd.lamp.timing.timers import Cue, Timer
from lampd.lamp.timing.times import MINUTE_MS, WEEKDAYS, TimeOfDay

MAX_ALARMS = 16
SUNRISE_MS = 20 * MINUTE_MS
MAX_SUNRISE_MS = 120 * MINUTE_MS
MAX_SKIPPED_DAYS = 31
_DONE_TIMES_KEPT = 8
_MAX_MISSED = 64
_SAME_SUN_S = 12 * 3600


class MovedDay(NamedTuple):
    """One day of a repeating alarm, which that alarm skips because another rings instead."""

    serial: int
    day: date


@dataclass(frozen=True)
class Alarm(TimeOfDay):
    """If it goes by the sun, its hour and minute are those at which it is next due."""

    due_s: float
    """When it is next due, in POSIX time."""
    days: tuple[int, ...] = ()
    """The days on which it repeats, with Monday as 0. It is empty for a single alarm."""
    sunrise_ms: float = 0
    name: str | None = None
    cue: Cue | None = None
    """An alarm with a cue changes the lamp, and does not ring."""
    risen_s: float | None = None
    """The `due_s` whose sunrise has begun."""
    done_s: tuple[float, ...] = ()
    """The last times that rang or were skipped, kept in case the clock is set back past them."""
    serial: int = 0
    stands_for: MovedDay | None = None
    moved_from: tuple[int, int] | None = field(default=None, compare=False)
    """The hour and minute that a repeating alarm had before its last change. It is not stored."""

    @property
    def is_reminder(self) -> bool:
        """One that has words and no sunrise is not there to wake anybody."""
        return bool(self.name and not (self.sunrise_ms or self.cue))

    def skipped_s(self, wall: datetime) -> list[float]:
        return sorted({due_s for due_s in self.done_s if due_s > wall.timestamp()})

    def skipped_days(self, wall: datetime) -> list[date]:
        return [self.day_of(due_s, wall) for due_s in self.skipped_s(wall)]

    def aimed_after(self, wall: datetime) -> Self:
        later_s = self.times_after(wall, self.days)
        return self.due_at(next(due_s for due_s in later_s if not self._is_done(due_s)), wall)

    def _is_done(self, due_s: float) -> bool:
        # A day stays done when a new place gives it another time.
        return any(abs(due_s - done_s) <= _SAME_SUN_S * bool(self.sun) for done_s in self.done_s)

    def due_at(self, due_s: float, wall: datetime) -> Self:
        """Returns the same alarm if nothing changes."""
        due = datetime.fromtimestamp(due_s, wall.tzinfo) if self.sun else self
        if (due_s, due.hour, due.minute) == (self.due_s, self.hour, self.minute):
            return self
        return replace(self, due_s=due_s, hour=due.hour, minute=due.minute)

    def done(self, wall: datetime) -> Self:
        """Marks the time that was due as done, and aims the alarm at its next one."""
        done = replace(self, done_s=(*self.done_s, self.due_s))
        past_s = [due_s for due_s in done.done_s if due_s <= wall.timestamp()]
        kept_s = (*past_s[-_DONE_TIMES_KEPT:], *done.skipped_s(wall))
        return replace(self, done_s=kept_s).aimed_after(wall)


@dataclass(frozen=True)
class MissedTimer:
    timer: Timer
    due_s: float
    """When it was due, in POSIX time."""


@dataclass(frozen=True)
class Alarms:
    entries: tuple[Alarm, ...] = ()
    latest: int = 0
    """The serial of the alarm that "it" means; 0 when a timer was spoken of since."""
    missed: tuple[Alarm | MissedTimer, ...] = ()
    """Those that the clock says are long past. They come back if the clock proves wrong."""
    pending: Alarm | None = field(default=None, compare=False)
    """While a request is being resolved, the one that an earlier part of it will set."""

    def __len__(self) -> int:
        return len(self.entries)

    def added(self, alarm: Alarm, serial: int | None = None) -> Self:
        """Adds an alarm. It replaces one of the same kind, name and time, and that one's end.

        An alarm that was only changed is given back its `serial`.
        """
        same = [other for other in self.entries if _slot(other) == _slot(alarm)]
        others = self.without(*same, *self.ends_of(*same)).entries
        if len(others) >= MAX_ALARMS:
            raise TooLarge(f"The lamp keeps at most {MAX_ALARMS} alarms; cancel one first.")
        usual = (other.stands_for.serial for other in self.entries if other.stands_for)
        serial = serial or max([self.latest, *usual, *(other.serial for other in self.entries)]) + 1
        return replace(self, entries=(*others, replace(alarm, serial=serial)), latest=serial)

    def ends_of(self, *starts: Alarm) -> list[Alarm]:
        serials = {start.serial for start in starts}
        return [alarm for alarm in self.entries if alarm.cue and alarm.cue.ends in serials]

    def is_left_out(self, alarm: Alarm, wall: datetime) -> bool:
        """Whether it starts or ends a stretch that the sun leaves no room for on its day.

        "From sunset until nine" is such a stretch in summer. Done as it stands, it would switch
        the lamp off at nine, and then on until the next evening.
        """
        serial = (alarm.cue and alarm.cue.ends) or alarm.serial
        start = next((other for other in self.entries if other.serial == serial), None)
        end = next(iter(self.ends_of(start)), None) if start and start.days else None
        if not (start and end and end.cue and end.cue.is_until and (start.sun or end.sun)):
            return False
        apart, is_start = timedelta(days=start.days_until(end)), serial == alarm.serial
        day = alarm.day_of(alarm.due_s, wall) - apart * (not is_start)
        begins_s, ends_s = start.instant_on(day, wall), end.instant_on(day + apart, wall)
        if begins_s and ends_s:
            return ends_s <= begins_s
        return not alarm.sun  # the clock's half of it has lost the sun's half

    def moved_days(self, usual: Alarm, wall: datetime) -> dict[date, Alarm]:
        """Returns the days of a repeating alarm that were moved, with the alarm that each has."""
        return {
            link.day: alarm
            for alarm in self.entries
            if (link := alarm.stands_for) and link.serial == usual.serial and not alarm.days
            if link.day in usual.skipped_days(wall)
        }

    def usual_of(self, moved: Alarm, wall: datetime) -> Alarm | None:
        """Returns the repeating alarm of which this one is a moved day, if it is one."""
        return next((a for a in self.entries if moved in self.moved_days(a, wall).values()), None)

    def has_time_of(self, alarm: Alarm) -> bool:
        return any(_slot(other) == _slot(alarm) for other in self.entries)

    def updated(self, alarm: Alarm) -> Self:
        entries = tuple(alarm if old.serial == alarm.serial else old for old in self.entries)
        return replace(self, entries=entries)

    def without(self, *alarms: Alarm) -> Self:
        serials = {alarm.serial for alarm in alarms}
        return replace(self, entries=tuple(a for a in self.entries if a.serial not in serials))

    def missing(self, *items: Alarm | MissedTimer) -> Self:
        return replace(self, missed=(*self.missed, *items)[-_MAX_MISSED:]) if items else self

    def listed(self) -> list[dict[str, Any]]:
        return [
            {"at": _at(alarm), "days": [WEEKDAYS[day] for day in alarm.days]}
            | ({"sun": asdict(alarm.sun)} if alarm.sun else {})
            for alarm in self.entries
        ]

    def listed_with_exceptions(self, wall: datetime) -> list[dict[str, Any]]:
        pairs = zip(self.entries, self.listed(), strict=True)
        return [brief | self._exceptions(alarm, wall) for alarm, brief in pairs]

    def _exceptions(self, alarm: Alarm, wall: datetime) -> dict[str, object]:
        """Lists the days that are not as usual. A key that has nothing to tell is left out."""
        moved = self.moved_days(alarm, wall)
        link = alarm.stands_for if self.usual_of(alarm, wall) else None
        told = {
            "skipped": [str(day) for day in alarm.skipped_days(wall) if day not in moved],
            "moved": [{"date": str(day), "at": _at(moved[day])} for day in sorted(moved)],
            "instead_of": link and str(link.day),
        }
        return {key: value for key, value in told.items() if value}


def _at(alarm: Alarm) -> str:
    return f"{alarm.hour:02}:{alarm.minute:02}"


def _slot(alarm: Alarm) -> object:
    time = alarm.sun or (alarm.hour, alarm.minute)
    return time, alarm.days or alarm.due_s, alarm.name, bool(alarm.cue)
