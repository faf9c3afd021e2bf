"""Times as they were said, and the words that pick out a timer or an alarm."""

import re
from typing import Annotated, Literal, cast

from pydantic import BaseModel, ConfigDict, Field

MAX_SELECTED = 16
TWO_TIMES = "That has two times where one is needed; ask for one at a time."

SunEvent = Literal["dawn", "sunrise", "sunset", "dusk"]
MORNING_EVENTS = ("dawn", "sunrise")
_WHEN = r"(?:(?:when|whenever|once|as soon as|as) )?"
_IT_GETS = (
    rf"{_WHEN}(?:its|it is|it (?:gets|goes|turns|grows|becomes)|(?:its|it is) getting"
    r"|it (?:starts|begins) (?:getting|to get))"
)
_THE_SUN = rf"{_WHEN}(?:the (?:real |actual )?|(?<=when ))suns?(?: is| has)?(?: about to)?"
SUN_WORDS = {
    "sunrise": rf"sun ?(?:rises?|up)|{_THE_SUN} (?:rises?|rising|risen|(?:comes? |coming )?up)",
    "sunset": rf"sun ?(?:sets?|down)|{_THE_SUN} (?:sets?|setting|(?:go |goes |going |gone )?down)",
    "dawn": rf"dawn|day ?break|first light|(?:crack|break) of (?:dawn|day)"
    rf"|{_IT_GETS} light(?: out(?:side)?)?",
    "dusk": rf"dusk|night ?fall|twilight|last light|{_WHEN}(?:night|darkness) falls"
    rf"|(?:{_IT_GETS} )?dark(?: out(?:side)?)?",
}
"""The words for each event of the sun, as regular expressions."""
_AFTER_AN_EVENT = r"(?: (?:change|schedule|rule|thing|lights?|(?:switch|turn) ?(?:on|off)))?"

_Seconds = Annotated[float, Field(ge=0, le=1e12)]
_Weekdays = Annotated[tuple[Annotated[int, Field(ge=0, le=6)], ...], Field(max_length=7)]
_Name = Annotated[str, Field(min_length=1, max_length=200)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Sun(Value):
    event: SunEvent
    offset_s: float = Field(0, ge=-86_400, le=86_400)
    """It is negative for a time before the event."""


class Clock(Value):
    """A time of day."""

    hour: int = Field(ge=0, le=23)
    minute: int = Field(0, ge=0, le=59)
    is_twelve_hour: bool = False
    """Nothing told am from pm, so `hour` (0 to 11) may be twelve hours later."""
    sun: Sun | None = None
    """It goes by the sun. `hour` is then 6 or 18, and tells only the half of the day."""

    @classmethod
    def by_sun(cls, event: str, offset_s: float = 0) -> "Clock":
        sun = Sun.model_validate({"event": event, "offset_s": offset_s})
        return cls(hour=6 if event in MORNING_EVENTS else 18, sun=sun)


class BareNumber(Value):
    """A number with no unit. "Seven" is a length for a timer, and a time of day for an alarm."""

    number: float = Field(ge=0, le=1e9)
    """1:30 is 1.5."""
    clock: Clock | None = None
    """The time of day that it would be, if it can be one."""
    is_level: bool = False
    """It was said alone, so it is a brightness unless the lamp has asked for a time."""


class Days(Value):
    """The days, and the part of the day, that were named. Monday is 0."""

    weekdays: _Weekdays = ()
    excepted: _Weekdays = ()
    ahead: int | None = Field(None, ge=0, le=7)
    """This is 0 for "today" and 1 for "tomorrow"."""
    repeats: bool = False
    is_once: bool = False
    """The usual days are to stay as they are: "tomorrow only", "just this once"."""
    is_extra: bool = False
    """They come on top of the usual days: "Saturdays too"."""
    part: Literal["am", "pm", "night"] | None = None
    month: int | None = Field(None, ge=1, le=12)
    date: int | None = Field(None, ge=1, le=31)
    week: int | None = Field(None, ge=0, le=1)
    """This is 0 for "this week" and 1 for "next week"."""
    count: int | None = Field(None, ge=1)
    """As in "for the next four days"."""
    until: "Days | None" = None


class Time(Value):
    """All that one clause says about time. "At 7 for an hour" has both `at` and `length_s`."""

    after_s: _Seconds | None = None
    """As in "in ten minutes"."""
    length_s: _Seconds | None = None
    """As in "for ten minutes", or "ten minutes" alone."""
    over_s: _Seconds | None = None
    """As in "over ten minutes": the change is gradual."""
    shift_s: float | None = Field(None, ge=-1e12, le=1e12)
    """As in "ten minutes later": it counts from a time that the clause does not give."""
    every_s: _Seconds | None = None
    at: Clock | None = None
    also_at: Annotated[tuple[Clock, ...], Field(max_length=MAX_SELECTED)] = ()
    until: Clock | None = None
    bare: BareNumber | None = None
    past_hour: int | None = Field(None, ge=-59, le=59)
    """The minutes of "quarter past" or "ten to", whose hour is left unsaid."""
    days: Days | None = None
    is_at_end: bool = False
    """As in "when it's done": it is the end of the timer that the frame's `which` picks."""
    is_slow: bool = False
    """As in "slowly"."""
    is_vague: bool = False
    """As in "later" or "in a few minutes". The lamp has to ask."""
    is_limit: bool = False
    """The length came with "for", so it says how long something lasts and not when it begins."""
    is_alone: bool = False
    """The clause holds nothing else. "Five minutes" is a new timer, and "no, five" is not."""
    is_shared: bool = False
    """Its clause goes on from the one before, and so is its time too: "red, at 20% at eight"."""
    is_extra: bool = False
    """A fragment adds to the last request, and does not correct it: "and nine on Sundays"."""
    is_doubtful: bool = False
    """What it is for is a guess, so the lamp asks first."""


class Selector(Value):
    """Which timers, alarms or changes are meant. Each field that is set narrows them down."""

    id: int | None = None
    """The id of exactly one, as the status gives it."""
    names: Annotated[tuple[_Name, ...], Field(max_length=MAX_SELECTED)] = ()
    """Each of these is meant."""
    times: Annotated[tuple[Time, ...], Field(max_length=MAX_SELECTED)] = ()
    """Each of these is the length, the time of day or the days of one that is meant."""
    ordinal: int | None = Field(None, ge=-1, le=1000)
    """The place in the order in which they were set, counted from 1. The last is -1.

    Of looks, 0 is the light as it was at the start.
    """
    rank: Literal["next", "shortest", "longest", "middle", "usual", "other", "latest"] | None = None
    """The latest is the one that was last spoken of, and the other is any but that.

    Of alarms, the shortest is the earliest in the day and the longest is the last.
    """
    is_all: bool = False
    excepted: "Selector | None" = None
    is_reminder: bool = False
    """It was called a reminder, which the lamp may hold as a timer or as an alarm."""
    is_stopwatch: bool = False
    is_extra: bool = False
    """A fragment adds to the last request, and does not correct it: "and the rice"."""
    is_confirmed: bool = False


class Sunrise(Value):
    """The light that leads up to an alarm. With no field set, it has the usual length."""

    length_s: _Seconds | None = None
    """It is 0 for "no sunrise"."""
    by_s: float | None = Field(None, ge=-1e12, le=1e12)
    """How much longer it is to be. It is negative for "five minutes shorter"."""


def event_named(name: str) -> SunEvent | None:
    """Returns the event of the sun that a selector's name may mean, as in "the sundown one"."""
    for event, words in SUN_WORDS.items():
        if re.fullmatch(rf"(?:{words}){_AFTER_AN_EVENT}", name):
            return cast("SunEvent", event)
    return None
