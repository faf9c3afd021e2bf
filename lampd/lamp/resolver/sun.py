"""Resolves questions about the sun, and requests to follow the daylight or to stop."""

import math
import re
from datetime import date, datetime, timedelta

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.daylight import daylight_kelvin, daylight_program, follows_daylight
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.looks import is_for_a_part, light_in
from lampd.lamp.resolver.timing.dates import days_named
from lampd.lamp.timing import replies
from lampd.lamp.timing.sun import SunTime, known_place
from lampd.lamp.timing.times import MINUTE_MS, TimeOfDay
from lampd.light.named_colors import named_white
from lampd.light.scheduler import CompiledProgram
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Days, SunEvent, event_named

_BOTH: tuple[SunEvent, ...] = ("sunrise", "sunset")
_MOST_DAYS_TOLD = 2
_DAYLIGHT = re.compile(r"day ?light|\bsun\b|circadian|time of day|following", re.IGNORECASE)
_FOLLOWING = re.compile(r"circadian|follow\w* the (?:day|sun)", re.IGNORECASE)


def tell_sun(frame: MeaningFrame, moment: Moment) -> Reading:
    wall, days = moment.wall, (frame.time and frame.time.days) or Days()
    known_place(wall)
    names = frame.which.names if frame.which else ()
    suns = [SunTime(event) for event in [*filter(None, map(event_named, names))] or _BOTH]
    if days.part in ("am", "night") and days.ahead == 0 and not names:  # "the sun tonight"
        suns = [sun for sun in suns if sun.is_morning == (days.part == "am")]
    named = days_named(days, wall)
    is_over = all(sun.nearest_s(wall.date(), wall) <= wall.timestamp() for sun in suns)
    if named == [wall.date()] and days.weekdays and days.ahead is None and is_over:
        named = [wall.date() + timedelta(weeks=1)]  # "on Monday", said on a Monday
    told = named if len(named) <= _MOST_DAYS_TOLD else [named[0], named[-1]]
    is_alone = len(suns) == 1 and named == [wall.date()]
    said = [_said(sun, day, wall, is_alone=is_alone) for day in told for sun in suns]
    return Reading((do.Tell(" ".join(map(replies.sentence, said))),), is_answer=True)


def _said(sun: SunTime, day: date, wall: datetime, *, is_alone: bool) -> str:
    """An event that is asked for alone is told with the wait for it, or with its next time."""
    time, now_s = TimeOfDay(0, 0, sun=sun), wall.timestamp()
    if (due_s := time.instant_on(day, wall)) is None:
        return replies.no_sun(sun, day, wall)
    said = f"{sun.event} {'was' if due_s <= now_s else 'is'} at {replies.instant(due_s, wall)}"
    if not is_alone:
        return said
    if due_s <= now_s:
        return f"{said}, and the next is at {replies.instant(next(time.times_after(wall)), wall)}"
    return f"{said}, in {replies.duration(math.ceil((due_s - now_s) / 60) * MINUTE_MS)}"


def is_about_daylight(frame: MeaningFrame, situation: Situation) -> bool:
    """Whether it asks to follow the daylight, or to stop doing so."""
    if frame.operation == "daylight":
        return True
    if frame.operation == "remove" and _FOLLOWING.search(frame.look or ""):
        return True
    is_stop = frame.operation == "freeze"
    is_stop |= frame.operation == "remove" and bool(_DAYLIGHT.search(frame.look or ""))
    program = situation.moment.lamp.program
    return (
        is_stop
        and follows_daylight(program)
        and not (frame.operation == "freeze" and program.layers)
    )


def resolve_daylight(frame: MeaningFrame, moment: Moment) -> Reading:
    kelvin = daylight_kelvin(moment.wall)
    if frame.operation != "daylight" and not follows_daylight(moment.lamp.program):
        raise BadInput("The light is not following the daylight.")
    if frame.operation != "daylight":  # the white of this hour stays
        return Reading((do.Play(CompiledProgram(light_in([named_white(kelvin)]))),), adjusts=True)
    if is_for_a_part(frame):
        raise BadInput("Only the whole lamp can follow the daylight.")
    plan = "" if frame.time else f"{kelvin} K now"
    return Reading((do.Play(CompiledProgram(daylight_program(moment.wall)), plan),))
