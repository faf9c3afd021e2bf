"""The one policy: act when sure, ask when nearly sure, and else leave the light alone."""

from collections.abc import Sequence
from enum import Enum, auto

from lampd.lamp.light_actions import lamp_after
from lampd.lamp.moment import Moment
from lampd.lamp.reading import NeedsModel, Reading
from lampd.lamp.state import Lamp
from lampd.understand.meaning import Meaning, MeaningFrame

_ASKS_FROM = 0.25
ACTS_FROM = 0.6
COSTLY_FROM = 0.75
BEYOND_DOUBT_FROM = 0.85
"""From here on, the runners-up are not worth the time that it takes to weigh them."""
_OVERHEARD_FROM = 0.8
_OVERHEARD_COSTLY_FROM = 0.9
FOR_LAMP_FROM = 0.5

_LEAP_POINTS = 40
_LEVEL_OF_OFF = 20
# "Forget" is not among them, since it acts only on the exact name of something that is there.
_DELETING = ("timer.cancel", "alarm.cancel", "alarm.skip", "schedule.cancel", "mute")


class Course(Enum):
    ACT = auto()
    ASK = auto()
    LEAVE = auto()


def course_for(meaning: Meaning, *, is_costly: bool) -> Course:
    chance = _chance(meaning)
    if chance >= (COSTLY_FROM if is_costly else ACTS_FROM):
        return Course.ACT
    return Course.ASK if chance >= _ASKS_FROM else Course.LEAVE


def acts_if_overheard(meaning: Meaning, read: Reading | NeedsModel, now: Moment) -> bool:
    """Words that came with no wake word need more confidence, and are never asked about."""
    is_bold = isinstance(read, NeedsModel) or is_costly(meaning.frames, read, now)
    least = _OVERHEARD_COSTLY_FROM if is_bold else _OVERHEARD_FROM
    asks_for_something = isinstance(read, NeedsModel) or bool(read.actions)
    return asks_for_something and _chance(meaning) >= least


def is_costly(frames: Sequence[MeaningFrame], read: Reading | NeedsModel, now: Moment) -> bool:
    """Whether a mistake would delete something, leave people in the dark, or dazzle them."""
    before, after = now.lamp, lamp_after(read.at_once, now.lamp, now.now_ms)
    return (
        any(frame.operation in _DELETING and not _is_borne_out(frame, now) for frame in frames)
        or (before.on and not after.on)
        or _level(after) - _level(before) > _LEAP_POINTS
    )


def _chance(meaning: Meaning) -> float:
    return min(meaning.confidence, meaning.for_lamp)


def _is_borne_out(frame: MeaningFrame, now: Moment) -> bool:
    """Words that name a timer which is really running are seldom a misreading."""
    names = {name.lower() for name in frame.which.names} if frame.which else set()
    running = {timer.name.lower() for timer in now.lamp.timers.running if timer.name}
    return bool(names) and names <= running


def _level(lamp: Lamp) -> int:
    """Off counts as dim, so that coming on at a middling level is no leap."""
    return lamp.brightness if lamp.on else min(lamp.brightness, _LEVEL_OF_OFF)
