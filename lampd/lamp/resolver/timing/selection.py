"""Finds the timers, alarms and scheduled changes that a request means."""

import difflib
import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from lampd.lamp.moment import Moment
from lampd.lamp.reading import Situation
from lampd.lamp.resolver.timing.clocks import at_of, clock_in, is_dated, length_ms, weekdays_meant
from lampd.lamp.resolver.timing.dates import dates_of
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.sun import SunTime
from lampd.lamp.timing.timers import Kind, Timer
from lampd.lamp.timing.times import SECOND_MS
from lampd.understand.time_values import Days, Selector, Time, event_named
from lampd.words import plain_words

Item = Timer | Alarm
_Item = TypeVar("_Item", bound=Item)
_PLACES = dict(enumerate(("first", "second", "third", "fourth", "fifth"), 1))
_FILLER_WORDS = {"the", "a", "my", "and", "of", "to", "about"}


def selected(items: Sequence[_Item], which: Selector, moment: Moment) -> list[_Item]:
    """Those that fit. There are none if any of several names or times fits nothing."""
    found = [item for item in items if which.id in (None, item.serial)]
    if which.names:
        found = _fitting_each(found, [_called(found, name) for name in which.names])
    if which.times:
        found = _fitting_each(found, [_timed(found, time, moment) for time in which.times])
    if which.ordinal is not None:
        named = [item for item in found if item.name == _PLACES.get(which.ordinal, "")]
        place = found[-1:] if which.ordinal < 0 else found[which.ordinal - 1 : which.ordinal]
        found = named or place
    if which.rank and found:
        found = _ranked(found, which.rank, moment)
    if which.excepted:
        # An exception that fits nothing may have been misheard, so nothing is safe to take.
        spared = selected(items, which.excepted, moment)
        found = [item for item in found if item not in spared] if spared else []
    return found


def is_several(which: Selector) -> bool:
    """Whether more than one may be meant, so that the lamp need not ask which."""
    is_joined = any(" and " in name for name in which.names)
    return which.is_all or bool(which.excepted) or is_joined or len(which.names + which.times) > 1


def narrowed(which: Selector, time: Time) -> Selector:
    """Adds a time to each that the selector has: "the 7 o'clock alarm, tomorrow"."""
    said = {key: value for key, value in time if value is not None}
    times = tuple(own.model_copy(update=said) for own in which.times) or (time,)
    return which.model_copy(update={"times": times})


def latest_in(moment: Moment) -> Item | None:
    """What "it" means: the one that was last set, changed or asked about, if it is still there."""
    timers, alarms = moment.lamp.timers, moment.alarms
    items: Sequence[Item] = alarms.entries if alarms.latest else timers.running
    return next((item for item in items if item.serial == (alarms.latest or timers.latest)), None)


def just_spoken_of(situation: Situation, *, is_fresh: bool = True) -> Item | None:
    """The same, if the last request was about it."""
    is_now = situation.is_after_timing and (situation.is_last_fresh or not is_fresh)
    return latest_in(situation.moment) if is_now else None


def due_ms(item: Timer | Alarm, moment: Moment) -> float:
    if isinstance(item, Timer):
        return item.remaining_ms(moment.now_ms)
    return (item.due_s - moment.wall.timestamp()) * SECOND_MS


def is_far_off(item: Item, wall: datetime) -> bool:
    """Whether it is a single alarm that is over a week away."""
    if not isinstance(item, Alarm) or item.days:
        return False
    return datetime.fromtimestamp(item.due_s, wall.tzinfo) - wall > timedelta(weeks=1)


def _fitting_each(items: list[_Item], groups: list[list[_Item]]) -> list[_Item]:
    return [item for item in items if all(groups) and any(item in group for group in groups)]


def _called(items: list[_Item], name: str) -> list[_Item]:
    """ "The sunset one" may be at sunset, or may show the scene of that name."""
    event = event_named(name)
    by_sun = _by_sun(items, SunTime(event)) if event else []
    found = [*by_sun, *_named(items, name)]
    return [item for item in items if item in found]


def _by_sun(items: Sequence[_Item], said: SunTime) -> list[_Item]:
    """Returns those that fit best. With none at sunset, one at dusk will do."""
    tests: tuple[Callable[[SunTime], bool], ...] = (
        lambda own: own == said,
        lambda own: own.event == said.event and not said.offset_s,
        lambda own: own.is_morning == said.is_morning and not said.offset_s,
    )
    for test in tests:
        found: list[_Item] = [i for i in items if isinstance(i, Alarm) and i.sun and test(i.sun)]
        if found:
            return found
    return []


def _named(items: list[_Item], name: str) -> list[_Item]:
    best = best_matches(name, [*map(_name_of, items)])
    found = [item for item in items if _name_of(item) in best]
    return found or [item for item in items if _switches_as(item, _stems(name))]


def best_matches(name: str, names: Sequence[str]) -> list[str]:
    """Returns those of the names that match best.

    "Egg" finds "eggs", "tea" finds "green tea", and "tea and eggs" finds both.
    """
    asked = _stems(name)
    tests: tuple[Callable[[set[str]], bool], ...] = (
        lambda own: own == asked,
        lambda own: own > asked,
        lambda own: own < asked and " and " in name,
        # Whisper may spell a name another way the second time.
        lambda own: any(word[0] == name for word in own),  # "T" for "tea"
        lambda own: difflib.SequenceMatcher(None, _joined(own), _joined(asked)).ratio() >= 0.8,
        lambda own: own < asked and len(asked) > 2,  # "take my evening pill" for "pill"
    )
    for test in tests if asked else ():
        if found := [own for own in names if test(_stems(own))]:
            return found
    return []


def _name_of(item: Timer | Alarm) -> str:
    is_plain = isinstance(item, Alarm) or item.kind is Kind.TIMER
    return item.name or ("untitled unnamed" if is_plain else "countdown")


def _switches_as(item: Timer | Alarm, asked: set[str]) -> bool:
    """Whether "the switch-off" or "the dimming" describes a change, whatever it is listed as."""
    if item.cue is None or item.cue.signal:
        return False
    is_off = item.cue.on is False
    if any(word.startswith(("dim", "bright")) for word in asked):
        return item.cue.brightness is not None
    return is_off if asked & {"off", "shutoff", "out", "sleep"} else "on" in asked and not is_off


def _timed(items: list[_Item], time: Time, moment: Moment) -> list[_Item]:
    if time.at and (sun := at_of(time.at, None).sun):
        on_its_days = _timed(items, Time(days=time.days), moment) if time.days else items
        return _by_sun(on_its_days, sun)
    found = [item for item in items if _is_at(item, time, moment)]
    if time.days and not is_dated(time.days):
        # "Tomorrow" is never a date that is weeks away, and "Friday" only if nothing is nearer.
        near = [item for item in found if not is_far_off(item, moment.wall)]
        found = near if near or time.days.ahead is not None else found
    timers = [item for item in items if isinstance(item, Timer)]
    if time.bare and time.bare.number.is_integer():  # "timer 2"
        number = int(time.bare.number)
        by_name: list[_Item] = [item for item in timers if str(number) in (item.name or "").split()]
        return by_name or found or [*timers[number - 1 : number]]
    return found


def _is_at(item: Timer | Alarm, time: Time, moment: Moment) -> bool:
    days, clock, wall = time.days, clock_in(time), moment.wall
    if isinstance(item, Timer):
        end = wall + timedelta(milliseconds=round(due_ms(item, moment), -3))
        if (
            item.cue
            and clock
            and end.hour in at_of(clock, None).hours
            and end.minute == clock.minute
        ):
            return True  # "until half past one"
        if (ms := length_ms(time)) is not None:
            return item.duration_ms == ms
        return bool(item.cue and not clock and days and days.ahead == 0)  # "tonight"
    if clock:
        at = at_of(clock, days and Days(part=days.part))
        if item.hour not in at.hours or item.minute != at.minute:
            return False
    elif time.past_hour is not None:
        return item.minute == time.past_hour % 60
    elif days is None:
        return False
    if days and not clock and days.part and not _is_in_part(item.hour, days.part):
        return False
    if dates := dates_of(days, wall):
        due = datetime.fromtimestamp(item.due_s, wall.tzinfo).date()
        return due in dates or any(day.weekday() in item.days for day in dates)
    meant = weekdays_meant(days, wall, item.hour)
    own = item.days or (datetime.fromtimestamp(item.due_s, wall.tzinfo).weekday(),)
    return not meant or not set(meant).isdisjoint(own)


def _is_in_part(hour: int, part: str) -> bool:
    return hour < 12 if part == "am" else hour >= 12 or (part == "night" and hour < 4)


def _ranked(items: list[_Item], rank: str, moment: Moment) -> list[_Item]:
    def size(item: Timer | Alarm) -> float:
        return item.duration_ms if isinstance(item, Timer) else item.hour * 60 + item.minute

    if rank in ("latest", "other"):
        return [item for item in items if (item == latest_in(moment)) == (rank == "latest")]
    if rank == "usual":
        return [item for item in items if isinstance(item, Alarm) and item.days] or items
    if rank == "middle":
        return sorted(items, key=size)[1:-1]
    if rank == "next":
        return [min(items, key=lambda item: due_ms(item, moment))]
    return [(min if rank == "shortest" else max)(items, key=size)]


def _stems(name: str) -> set[str]:
    return {
        re.sub(r"(?<=\w{3})ings?$|e?s$|e$", "", word)
        for word in plain_words(name)
        if word not in _FILLER_WORDS
    }


def _joined(stems: set[str]) -> str:
    return "".join(sorted(stems))
