"""Resolves requests that set, lift, remove or ask about a limit on the brightness."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.limit_listing import described, limits_in, stretch_words, what_is_limited
from lampd.lamp.limits import EVERY_DAY, MAX_LIMITS, Daily, Limit, Stretch
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, asking
from lampd.lamp.resolver.timing.clocks import at_of, clock_in, is_dated, length_ms, weekdays_of
from lampd.lamp.resolver.timing.dates import days_named
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS
from lampd.lamp.timing.alarm_actions import alarm_at
from lampd.lamp.timing.sun import SunTime, known_place
from lampd.lamp.timing.timer_actions import checked
from lampd.lamp.timing.times import SECOND_MS, TimeOfDay
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Clock, Days, Selector, Time

_NIGHT = TimeOfDay(22, 0)
_MORNING = TimeOfDay(7, 0)
_MIDNIGHT = TimeOfDay(0, 0)
_DAY_HOURS = range(5, 12)
_LAST_SMALL_HOUR = 4
_NO_LIMIT = "No limit is set on the brightness."
_EXAMPLE = '"never above 20% after ten at night"'
_CALLED = re.compile(r"\b(?:limit|cap|ceiling|max|maximum|restriction)s?\b")


def is_about_limits(frame: MeaningFrame) -> bool:
    names = " ".join(frame.which.names) if frame.which else ""
    is_named = _CALLED.search(names) and "time limit" not in names
    is_of_schedule = frame.operation in ("ask.schedule", "schedule.cancel")
    return frame.operation in ("limit", "limit.cancel") or bool(is_of_schedule and is_named)


def resolve_limit(frame: MeaningFrame, moment: Moment) -> Reading:
    if frame.operation == "ask.schedule":
        return Reading(remark=what_is_limited(moment).strip() or _NO_LIMIT, is_answer=True)
    time = frame.time or Time()
    if time.is_vague or time.past_hour is not None or time.shift_s or time.is_slow:
        return asking('When? Say a stretch of time, such as "from 10 pm to 7 am".', "time")
    if time.also_at or time.every_s is not None or time.over_s is not None:
        raise BadInput(f"A limit has one stretch of time, as in {_EXAMPLE}.")
    return (_set if frame.operation == "limit" else _cancel)(frame, time, moment)


def _keeping(limits: Sequence[Limit], reply: str) -> Reading:
    return Reading((do.Prefer({"limits": tuple(limits)}, reply),))


def _percent(percent: float | None) -> int:
    if percent is None:
        raise BadInput(f"Say how bright it may be, as in {_EXAMPLE}.")
    if not MIN_BRIGHTNESS <= round(percent) < MAX_BRIGHTNESS:
        raise BadInput(f"A limit goes from 1% to 99%, not {percent:g}%.")
    return round(percent)


def _change(frame: MeaningFrame, which: Selector, moment: Moment) -> Reading:
    """Gives a limit that stands another level, or another start or end."""
    wall, limits, time = moment.wall, limits_in(moment), frame.time
    found = limits[-1:] if which.rank == "latest" else _picked(limits, which, wall)
    if not found:
        raise BadInput(f"There is no such limit, only {described(limits, wall)}.")
    if found[1:]:
        return asking(f"Which limit: {described(found, wall, 'or')}?", "choice")
    old = found[0]
    if time is None:
        new = replace(old, percent=_percent(frame.percent), lifted=None)
    else:
        new = _limit_at(old.percent, time, wall)
        if old.daily and (clock_in(time) or time.until) and not (time.days or time.length_s):
            start = new.daily.start if new.daily and clock_in(time) else old.daily.start
            end = _end(start, time.until) if time.until else old.daily.end
            new = Limit(old.percent, replace(old.daily, start=start, end=end))
    kept = [one for one in limits if one is not old and _slot(one, wall) != _slot(new, wall)]
    return _keeping([*kept, new], f"Limit changed to {described([new], wall)}.")


def _set(frame: MeaningFrame, time: Time, moment: Moment) -> Reading:
    wall, limits = moment.wall, limits_in(moment)
    if limits and frame.which is not None and (frame.percent is None or frame.time is None):
        return _change(frame, frame.which, moment)
    new = _limit_at(_percent(frame.percent), time, wall)
    same = [old for old in limits if _slot(old, wall) == _slot(new, wall)]
    kept = [old for old in limits if old not in same]
    if len(kept) >= MAX_LIMITS:
        raise BadInput(f"The lamp keeps at most {MAX_LIMITS} limits; remove one first.")
    reply = f"Limit set: {described([new], wall)}"
    if same and same[0].percent != new.percent:
        reply += f", in place of {same[0].percent}%"
    if lower := [old for old in kept if old.percent < new.percent and _overlap(old, new, wall)]:
        reply += f"; it is still {described(lower, wall)}"
    return _keeping([*kept, new], f"{reply}.")


def _slot(limit: Limit, wall: datetime) -> object:
    once = limit.once
    return limit.daily, once and (max(once.from_s, wall.timestamp()), once.until_s)


def _limit_at(percent: int, time: Time, wall: datetime) -> Limit:
    """A limit stands, unless it is for a length, until a time, or for one day."""
    if once := _from_now(time, wall):
        return Limit(percent, once=once)
    days = time.days or Days()
    if not (clock_in(time) or time.until or time.days):
        return Limit(percent)
    daily = _daily(time, wall)
    if not _is_once(days):
        return Limit(percent, daily)
    stretches = [daily.on(day, wall) for day in _days_meant(days, daily, wall)]
    if days.ahead == 0 and days.part == "night" and not clock_in(time):  # "tonight" has begun
        stretches = [Stretch(wall.timestamp(), stretches[0].until_s)]
    is_unbroken = daily.start == daily.end and not days.weekdays
    if stretches[1:] and not is_unbroken:
        raise BadInput("A limit holds once, or on days of the week; say one day, or which days.")
    once = Stretch(stretches[0].from_s, stretches[-1].until_s)
    if once.until_s <= max(once.from_s, wall.timestamp()):
        raise BadInput("That time has already passed today.")
    return Limit(percent, once=once)


def _is_once(days: Days) -> bool:
    is_named = days.ahead is not None or days.weekdays or days.is_once
    return is_dated(days) or bool(is_named and not days.repeats)


def _days_meant(days: Days, daily: Daily, wall: datetime) -> Sequence[date]:
    """In the small hours, "tonight" is the night that began yesterday."""
    yesterday = wall.date() - timedelta(days=1)
    if not (days.ahead or days.weekdays or is_dated(days)):
        if days.part == "night" and daily.on(yesterday, wall).has(wall.timestamp()):
            return [yesterday]
        is_over = daily.on(wall.date(), wall).until_s <= wall.timestamp()
        return [wall.date() + timedelta(days=is_over and days.part == "night")]
    days_on = timedelta(days=_begins_after_midnight(daily, days))
    return [day + days_on for day in days_named(days, wall)]


def _begins_after_midnight(daily: Daily, days: Days) -> bool:
    """Whether it begins on the day after the one named, as "after midnight on Fridays" does."""
    is_night = days.part == "night" or (daily.start, daily.end) == (_MIDNIGHT, _MORNING)
    return daily.start.hour <= _LAST_SMALL_HOUR and is_night and days.part != "am"


def _from_now(time: Time, wall: datetime) -> Stretch | None:
    """Returns the stretch of "for an hour", "until seven" or "in an hour, for ten minutes"."""
    if time.at or (time.bare and not time.is_limit) or (time.days and time.days.repeats):
        return None
    from_s = wall.timestamp() + checked((time.after_s or 0) * SECOND_MS, 0) / SECOND_MS
    begins = datetime.fromtimestamp(from_s, wall.tzinfo)
    if time.until:
        return Stretch(from_s, alarm_at(at_of(time.until, time.days), begins).due_s)
    if (ms := length_ms(time.model_copy(update={"after_s": None}))) is not None:
        if time.days and time.days.ahead != 0:
            raise BadInput(f"Say when it begins too, as in {_EXAMPLE}.")
        return Stretch(from_s, from_s + checked(ms) / SECOND_MS)
    return Stretch(from_s, next(_MORNING.times_after(begins))) if time.after_s else None


def _daily(time: Time, wall: datetime) -> Daily:
    days, clock = time.days or Days(), clock_in(time)
    if (time.bare and not clock) or time.after_s or (time.length_s and (time.until or not clock)):
        raise BadInput(f"I could not tell when that is; try {_EXAMPLE}.")
    if clock:
        start = _start(clock, time.until, days)
    else:
        start = _NIGHT if days.part in ("night", "pm") else _MIDNIGHT
    if time.until:
        end = _end(start, time.until)
    elif time.length_s:
        end = _after(start, checked(time.length_s * SECOND_MS, 60 * SECOND_MS) / SECOND_MS)
    else:
        end = _usual_end(start) if clock or days.part else _MIDNIGHT
    if start.sun or end.sun:
        known_place(wall)
    daily = Daily(start, end)
    days_on = _begins_after_midnight(daily, days) and (days.part == "night" or not time.until)
    weekdays = weekdays_of(days) if days.repeats else EVERY_DAY
    return replace(daily, days=tuple(sorted((day + days_on) % 7 for day in weekdays)))


def _plain(clock: Clock, hour: int) -> TimeOfDay:
    return TimeOfDay(hour, clock.minute, sun=at_of(clock, None).sun)


def _start(clock: Clock, until: Clock | None, days: Days) -> TimeOfDay:
    """With no am or pm it is the last such hour before its end, or else it is at night."""
    hours = at_of(clock, Days(part=days.part) if not until or days.part != "am" else None).hours
    if until and not until.is_twelve_hour:
        end = until.hour * 60 + until.minute
        return _plain(clock, min(hours, key=lambda h: (end - h * 60 - clock.minute - 1) % 1440))
    return _plain(clock, hours[0] if hours[0] <= 2 else hours[-1])


def _end(start: TimeOfDay, until: Clock) -> TimeOfDay:
    """With no am or pm it is the first such hour after the start, and morning after the sun's."""
    begins = start.usual_minutes + (60 if start.sun and not start.sun.is_morning else 0)
    hours = at_of(until, None).hours
    return _plain(until, min(hours, key=lambda h: (h * 60 + until.minute - begins - 1) % 1440))


def _after(start: TimeOfDay, length_s: float) -> TimeOfDay:
    if length_s >= timedelta(days=1).total_seconds():
        raise BadInput("A limit that begins at a time of day lasts less than a day.")
    if start.sun:
        return replace(start, sun=start.sun.later_by(length_s))
    return TimeOfDay(*divmod(round(start.usual_minutes + length_s / 60) % 1440, 60))


def _usual_end(start: TimeOfDay) -> TimeOfDay:
    """With no end it holds until morning, or until midnight if it begins in the morning."""
    if start.sun and not start.sun.is_morning:
        return TimeOfDay(6, 0, sun=SunTime("dawn" if start.sun.event == "dusk" else "sunrise"))
    return _MIDNIGHT if start.hour in _DAY_HOURS else _MORNING


def _stretches(limit: Limit, wall: datetime) -> list[Stretch]:
    whole_week = Stretch(0, (wall + timedelta(weeks=1)).timestamp())
    return [*limit.daily.around(wall, 7)] if limit.daily else [limit.once or whole_week]


def _overlap(one: Limit, other: Limit, wall: datetime) -> bool:
    theirs = _stretches(other, wall)
    return any(a.has(b.from_s) or b.has(a.from_s) for a in _stretches(one, wall) for b in theirs)


def _is_much_alike(one: Limit, other: Limit, wall: datetime) -> bool:
    """Whether the middle of either is within the other, where "mornings" only touch a night."""
    theirs = _stretches(other, wall)
    return any(
        a.has(sum(b) / 2) or b.has(sum(a) / 2) for a in _stretches(one, wall) for b in theirs
    )


def _cancel(frame: MeaningFrame, time: Time, moment: Moment) -> Reading:
    wall, limits, which = moment.wall, limits_in(moment), frame.which or Selector()
    if not limits:
        raise BadInput(_NO_LIMIT)
    days, has_start = time.days or Days(), clock_in(time) and not time.is_limit
    if which.rank == "latest":
        found = limits[-1:]
    elif pause := None if has_start else _from_now(time, wall) or _whole_days(days, wall):
        return _lift(limits, pause, wall)
    elif days.repeats and weekdays_of(days) != EVERY_DAY and not has_start:
        return _drop_days(limits, weekdays_of(days), wall)
    else:
        found = _picked(_fitting(limits, time, wall), which, wall)
    if not found:
        raise BadInput(f"There is no such limit, only {described(limits, wall)}.")
    if found[1:] and not which.is_all:
        return asking(f"Which limit: {described(found, wall, 'or')}?", "choice")
    if has_start and _is_once(days) and not found[0].once and which.rank != "latest":
        return _lift(limits, _limit_at(1, time, wall).once or Stretch(0, 0), wall)
    reply = f"Removed the limit{'s' * bool(found[1:])} of {described(found, wall)}."
    return _keeping([limit for limit in limits if limit not in found], reply)


def _fitting(limits: list[Limit], time: Time, wall: datetime) -> list[Limit]:
    """Returns those that begin at the time that was said, or else those that hold then."""
    if not (clock_in(time) or time.until or time.days):
        return limits
    said = Limit(1, _daily(time, wall))
    timed = [one for one in limits if (one.daily or one.once) and _is_much_alike(one, said, wall)]
    start = said.daily.start if said.daily and clock_in(time) else None
    return [one for one in timed if one.daily and one.daily.start == start] or timed


def _picked(limits: list[Limit], which: Selector, wall: datetime) -> list[Limit]:
    """Narrows them down by the answer to "Which limit?"."""
    numbers = {int(digits) for name in which.names for digits in re.findall(r"\d{1,3}", name)}
    for time in which.times:
        by_level = [one for one in limits if time.bare and time.bare.number == one.percent]
        limits = by_level or _fitting(limits, time, wall)
    limits = [limit for limit in limits if not numbers or limit.percent in numbers]
    if which.ordinal is not None:
        return limits[-1:] if which.ordinal < 0 else limits[which.ordinal - 1 : which.ordinal]
    return limits


def _whole_days(days: Days, wall: datetime) -> Stretch | None:
    """Returns the named days from morning to morning, so that each has its night."""
    if not _is_once(days):
        return None
    named = days_named(days, wall)
    if named == [wall.date()]:
        return Stretch(wall.timestamp(), next(_MORNING.times_after(wall)))
    if (named[-1] - named[0]).days >= len(named):
        raise BadInput("A limit can be lifted for one stretch of days at a time.")
    ends = named[-1] + timedelta(days=1)
    return Stretch(_MORNING.nearest_s(named[0], wall), _MORNING.nearest_s(ends, wall))


def _lift(limits: list[Limit], pause: Stretch, wall: datetime) -> Reading:
    """Lifts every limit for a stretch. They hold again afterwards."""
    if not any(_overlap(limit, Limit(1, once=pause), wall) for limit in limits):
        raise BadInput(f"No limit holds then; the brightness is {described(limits, wall)}.")
    if datetime.fromtimestamp(pause.until_s, wall.tzinfo).timetuple()[3:6] == (_MORNING.hour, 0, 0):
        # A night's limit that ends at eight must not come back for its last hour.
        last = datetime.fromtimestamp(pause.until_s - 1, wall.tzinfo)
        nightly = [one for one in limits if one.daily and one.daily.start != one.daily.end]
        ends_s = [own.until_s for one in nightly if (own := one.stretch_at(last))]
        pause = pause._replace(until_s=max([pause.until_s, *ends_s]))
    lifted = [replace(limit, lifted=pause) for limit in limits]
    return _keeping(lifted, f"There is no limit {stretch_words(pause, wall)}.")


def _drop_days(limits: list[Limit], weekdays: tuple[int, ...], wall: datetime) -> Reading:
    kept: list[Limit] = []
    for limit in limits:
        daily = limit.daily or Daily(_MIDNIGHT, _MIDNIGHT)
        if limit.once:
            kept.append(limit)
        elif left := tuple(day for day in daily.days if day not in weekdays):
            kept.append(replace(limit, daily=replace(daily, days=left)))
    if kept == limits:
        raise BadInput(f"No limit holds then; the brightness is {described(limits, wall)}.")
    if not kept:
        return _keeping(kept, f"Removed the limit of {described(limits, wall)}.")
    return _keeping(kept, f"The brightness is now {described(kept, wall)}.")
