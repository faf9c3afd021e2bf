"""The one policy: act when sure, ask when nearly sure, and else leave the light alone."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from lampd.lamp import actions as do
from lampd.lamp.light_actions import lamp_after
from lampd.lamp.moment import Moment
from lampd.lamp.performer import rehearsed
from lampd.lamp.reading import NeedsModel, Reading, Situation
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
# Words that were heard less surely than this never delete, switch off or leap.
_WELL_HEARD_FROM = 0.85
_DELETING = (
    "timer.cancel",
    "alarm.cancel",
    "alarm.skip",
    "schedule.cancel",
    "forget",
    "mute",
    "limit.cancel",
)
# One ends in the dark, and a misheard name would replace another scene or lose this one.
_ALSO_IF_MISHEARD = ("fade_out", "save", "teach", "teach.add", "unlearn")


class Course(Enum):
    ACT = auto()
    ASK = auto()
    LEAVE = auto()


def course_for(meaning: Meaning, *, is_costly: bool) -> Course:
    chance = _chance(meaning)
    is_sure_enough = chance >= COSTLY_FROM and meaning.heard >= _WELL_HEARD_FROM
    if is_sure_enough if is_costly else chance >= ACTS_FROM:
        return Course.ACT
    return Course.ASK if chance >= _ASKS_FROM else Course.LEAVE


def acts_if_overheard(meaning: Meaning, read: Reading | NeedsModel, now: Situation) -> bool:
    """Words that came with no wake word need more confidence, and are never asked about."""
    is_bold = isinstance(read, NeedsModel) or is_costly(meaning, read, now)
    least = _OVERHEARD_COSTLY_FROM if is_bold else _OVERHEARD_FROM
    asks_for_something = isinstance(read, NeedsModel) or bool(read.actions)
    return asks_for_something and _chance(meaning) >= least


def is_costly(meaning: Meaning, read: Reading | NeedsModel, now: Situation) -> bool:
    """Whether a mistake would delete something, leave people in the dark, or dazzle them."""
    moment = now.moment
    if meaning.heard >= _WELL_HEARD_FROM:
        frames = [frame for frame in meaning.frames if not _is_borne_out(frame, moment)]
        after = lamp_after(read.at_once, moment.lamp, moment.now_ms)
    else:  # then it counts too if it comes later, slowly, for a while or by an undo
        frames = [*meaning.frames]
        if any(frame.operation in _ALSO_IF_MISHEARD for frame in frames):
            return True
        actions = tuple(_without_times(read.at_once))
        after = (rehearsed(actions, now).moment if actions else moment).lamp
    return (
        any(frame.operation in _DELETING for frame in frames)
        or (moment.lamp.on and not after.on)
        or _level(after) - _level(moment.lamp) > _LEAP_POINTS
    )


def _without_times(actions: Iterable[do.Action]) -> Iterator[do.Action]:
    for action in actions:
        if isinstance(action, do.Later | do.Briefly):
            yield from _without_times(action.actions)
        elif isinstance(action, do.RampBrightness):
            yield do.SetBrightness(action.percent)
        else:
            yield action


def _chance(meaning: Meaning) -> float:
    return min(meaning.confidence, meaning.for_lamp) * meaning.heard


def _is_borne_out(frame: MeaningFrame, now: Moment) -> bool:
    """Words that name a timer which is really running, or a saved scene, are seldom misread."""
    names = {name.lower() for name in frame.which.names} if frame.which else set()
    running = {timer.name.lower() for timer in now.lamp.timers.running if timer.name}
    return frame.operation == "forget" or (bool(names) and names <= running)


def _level(lamp: Lamp) -> int:
    """Off counts as dim, so that coming on at a middling level is no leap."""
    return lamp.brightness if lamp.on else min(lamp.brightness, _LEVEL_OF_OFF)
