"""The one policy: act when sure, ask when nearly sure, and else leave the light alone."""

from collections.abc import Sequence
from enum import Enum, auto

from lampd.lamp import actions as do
from lampd.lamp.light_actions import lamp_after
from lampd.lamp.moment import Moment
from lampd.lamp.state import Lamp
from lampd.understand.meaning import Meaning, MeaningFrame

# The parser's confidence is calibrated, so each of these is a chance of being right.
_ASKS_FROM = 0.3
_ACTS_FROM = 0.5
_COSTLY_FROM = 0.7
_OVERHEARD_FROM = 0.8
_OVERHEARD_COSTLY_FROM = 0.9
FOR_LAMP_FROM = 0.5

_LEAP_POINTS = 40
_DELETING = ("forget", "timer.cancel", "alarm.cancel", "alarm.skip", "schedule.cancel", "mute")


class Course(Enum):
    ACT = auto()
    ASK = auto()
    LEAVE = auto()


def course_for(meaning: Meaning, *, is_costly: bool, is_overheard: bool) -> Course:
    """`is_overheard` is for words with no wake word. The lamp never asks about those."""
    chance = min(meaning.confidence, meaning.for_lamp)
    if is_overheard:
        least = _OVERHEARD_COSTLY_FROM if is_costly else _OVERHEARD_FROM
        return Course.ACT if chance >= least else Course.LEAVE
    if chance >= (_COSTLY_FROM if is_costly else _ACTS_FROM):
        return Course.ACT
    return Course.ASK if chance >= _ASKS_FROM else Course.LEAVE


def is_costly(frames: Sequence[MeaningFrame], actions: Sequence[do.Action], now: Moment) -> bool:
    """Whether a mistake would delete something, leave people in the dark, or dazzle them."""
    before, after = now.lamp, lamp_after(actions, now.lamp, now.now_ms)
    return (
        any(frame.operation in _DELETING for frame in frames)
        or (before.on and not after.on)
        or _level(after) - _level(before) > _LEAP_POINTS
    )


def _level(lamp: Lamp) -> int:
    return lamp.brightness if lamp.on else 0
