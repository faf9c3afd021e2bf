"""Muting the microphone, erasing the history, and choosing the 12-hour or the 24-hour clock."""

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.reading import OpenQuestion, Reading, Situation, asking
from lampd.lamp.resolver.timing.lasting import HOW_LONG, end_of
from lampd.understand.meaning import Meaning, MeaningFrame

HOUSEHOLD_OPERATIONS = ("mute", "erase", "hours.12", "hours.24")

_ERASE = 'Shall I erase the whole history for good? Say "yes" to erase it.'
_CLEAR_FROM = 0.85


def resolve_household(frame: MeaningFrame, situation: Situation) -> Reading:
    wall = situation.moment.wall
    if frame.operation == "mute":
        if frame.time is None:
            return Reading((do.Mute(),))
        end = end_of(frame.time, wall, "I can stop listening")
        return Reading((do.Mute(*end),)) if end else asking(HOW_LONG, "time")
    if frame.time:
        raise BadInput("That cannot be given a time; say it when you want it done.")
    if frame.operation == "erase":
        question = OpenQuestion("confirmation", is_strict=True)
        asks = Reading(remark=_ERASE, question=question)
        return Reading((do.Erase(),)) if situation.has_clear_yes else asks
    hours = frame.operation.removeprefix("hours.")
    reply = f"Now using the {hours}-hour clock: it is {wall:%H:%M}."
    return Reading((do.Prefer({"twelve_hour": hours == "12"}, reply),))


def is_clear_yes(answer: Meaning, situation: Situation) -> bool:
    """Whether a yes is enough for what cannot be undone. One during a ring may be for the ring."""
    is_strict = situation.question is not None and situation.question.is_strict
    is_sure = min(answer.confidence, answer.for_lamp, answer.heard) >= _CLEAR_FROM
    return is_strict and is_sure and not situation.moment.lamp.timers.is_ringing
