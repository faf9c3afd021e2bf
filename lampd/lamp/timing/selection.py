"""Finds the timers or alarms that a request means."""

import difflib
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TypeVar

from lampd.lamp.moment import Moment
from lampd.lamp.timing.actions import TimerSelector
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.clock_times import days_ahead_in, days_in
from lampd.lamp.timing.timers import Timer

_Item = TypeVar("_Item", Timer, Alarm)
_FILLER_WORDS = {"the", "a", "my", "and", "of"}


def named(items: Sequence[_Item], name: str) -> list[_Item]:
    """Returns the items whose names match best.

    "Egg" finds "eggs", "tea" finds "green tea", and "tea and eggs" finds both.
    """
    asked = _stems(name)
    tests: tuple[Callable[[set[str]], bool], ...] = (
        lambda own: own == asked,
        lambda own: own > asked,
        lambda own: own < asked and " and " in name,
        # Whisper may spell a name another way the second time.
        lambda own: difflib.SequenceMatcher(None, _joined(own), _joined(asked)).ratio() >= 0.8,
    )
    for test in tests if asked else ():
        if found := [item for item in items if item.name and test(_stems(item.name))]:
            return found
    return []


def timers_meant(target: TimerSelector, moment: Moment) -> list[Timer]:
    timers = moment.lamp.timers
    found = [timer for timer in timers.running if target.kind in (None, timer.kind)]
    found = [timer for timer in found if target.serial in (None, timer.serial)]
    if target.duration_ms is not None:
        found = [timer for timer in found if timer.duration_ms == target.duration_ms]
    if not (target.name or target.is_all or target.is_latest):
        # "The timer" is one that shows, where there is one.
        found = [timer for timer in found if not timer.cue] or found
    found = _narrowed(found, target, timers.latest, lambda t: t.remaining_ms(moment.now_ms))
    return [t for t in timers.running if t not in found] if target.is_inverse and found else found


def alarms_meant(target: TimerSelector, moment: Moment) -> list[Alarm]:
    alarms = moment.alarms
    found = [alarm for alarm in alarms.entries if _falls_on(alarm, target.marks, moment.wall)]
    found = [alarm for alarm in found if target.serial in (None, alarm.serial)]
    if at := target.at:
        found = [alarm for alarm in found if alarm.hour in at.hours and alarm.minute == at.minute]
    if not (target.name or target.is_all or target.is_latest):
        found = [alarm for alarm in found if not alarm.cue] or found
    found = _narrowed(found, target, alarms.latest, lambda alarm: alarm.due_s)
    return [a for a in alarms.entries if a not in found] if target.is_inverse and found else found


def _narrowed(
    items: list[_Item], target: TimerSelector, latest: int, due: Callable[[_Item], float]
) -> list[_Item]:
    ordinal = target.ordinal
    if target.name:
        by_name = named(items, target.name)
        if by_name or not target.name.isdecimal():
            items = by_name
        else:  # "timer 2"
            ordinal = int(target.name)
    if ordinal is not None:
        return items[-1:] if ordinal < 0 else items[ordinal - 1 : ordinal]
    if target.rank and items:
        return [(min if target.rank == "next" else max)(items, key=due)]
    if target.is_latest:
        return [item for item in items if item.serial == latest]
    return items


def _falls_on(alarm: Alarm, marks: frozenset[str], wall: datetime) -> bool:
    due = datetime.fromtimestamp(alarm.due_s, wall.tzinfo)
    if ("am" in marks and alarm.hour >= 12) or ("pm" in marks and alarm.hour < 12):
        return False
    if days := days_in(marks):
        return not set(days).isdisjoint(alarm.days or (due.weekday(),))
    ahead = days_ahead_in(marks)
    if ahead is None or (ahead == 1 and wall.hour < 4 and due.date() == wall.date()):
        return True
    if alarm.days:
        return (wall.weekday() + ahead) % 7 in alarm.days
    return (due.date() - wall.date()).days == ahead


def _stems(name: str) -> set[str]:
    return {
        word.removesuffix("s").removesuffix("e")
        for word in name.split()
        if word not in _FILLER_WORDS
    }


def _joined(stems: set[str]) -> str:
    return "".join(sorted(stems))
