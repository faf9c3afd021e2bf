"""The lamp's own voice and chimes: how loud they are, whether they sound, and saying it again."""

import math
from collections.abc import Mapping

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.moment import Moment
from lampd.lamp.preferences import MAX_VOLUME
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing.lasting import HOW_LONG, end_of
from lampd.lamp.timing import replies
from lampd.understand.meaning import MeaningFrame
from lampd.understand.operations import Operation
from lampd.understand.time_values import Time

SOUND_OPERATIONS = ("louder", "quieter", "volume", "sound.off", "sound.on", "ask.repeat")

_STEP = 15
# "Quieter" stops here, since whoever says it still wants to hear.
_QUIETEST_BY_STEPS = 10
_OPPOSITE: dict[str, Operation] = {"louder": "quieter", "quieter": "louder"}
_AUDIBLE = {"is_silent": False, "spares_alarms": False, "silent_until_s": None}


def resolve_sound(frame: MeaningFrame, situation: Situation) -> Reading:
    if frame.operation == "ask.repeat":
        return _said_again(situation)
    if frame.operation == "sound.off":
        return _silenced(frame.time, situation.moment, spares_alarms=bool(frame.kept))
    if frame.time:
        raise BadInput('That cannot be given a time, but "no sounds for an hour" can.')
    preferences = situation.moment.lamp.preferences
    if frame.operation == "sound.on":
        return _doing(_AUDIBLE, f"Sounds are on, at volume {preferences.volume}%.")
    if frame.operation == "volume" and frame.percent is None:
        return Reading(remark=_how_loud(situation.moment), is_answer=True)
    volume = _volume(frame, preferences.volume)
    if volume == 0:
        return _silenced(None, situation.moment)
    if frame.operation == "quieter":  # it must not switch the sounds back on
        is_silent = preferences.is_silent_at(situation.moment.wall.timestamp())
        return _doing({"volume": volume}, f"Volume {volume}%{', with sounds off' * is_silent}.")
    return _doing({"volume": volume} | _AUDIBLE, f"Volume {volume}%.")


def about_the_volume(frame: MeaningFrame, situation: Situation) -> tuple[MeaningFrame, ...]:
    """Just after the volume was changed, "a bit more", "too much" and a bare number mean it."""
    last = situation.last[-1] if situation.last and situation.is_last_fresh else None
    if last is None or last.operation not in ("louder", "quieter", "volume") or frame.part:
        return ()
    bare = frame.time and frame.time.bare
    if bare and bare.is_level and frame.operation in ("level", "value"):
        return (MeaningFrame(operation="volume", percent=bare.number),)
    if frame.operation == "again":
        operation: Operation = "louder" if last.operation == "volume" else last.operation
        return (frame.model_copy(update={"operation": operation}),)
    if frame.operation == "overshot":
        operation = _OPPOSITE.get(last.operation, "quieter")
        return (MeaningFrame(operation=operation, steps=last.steps / 2),)
    return ()


def _doing(changes: Mapping[str, object], reply: str) -> Reading:
    return Reading((do.Prefer(changes, reply),))


def _how_loud(moment: Moment) -> str:
    preferences, wall = moment.lamp.preferences, moment.wall
    if not preferences.is_silent_at(wall.timestamp()):
        return f"The volume is {preferences.volume}%."
    end_s = None if preferences.is_silent else preferences.silent_until_s
    until = f" until {replies.instant(end_s, wall)}" if end_s else ""
    alarms = "for alarms too" if preferences.silences_alarms else "except for alarms"
    return f"Sounds are off{until}, {alarms}. The volume is {preferences.volume}%."


def _volume(frame: MeaningFrame, now: int) -> int:
    if frame.percent is not None:
        if not 0 <= frame.percent <= MAX_VOLUME:
            raise BadInput(f"The volume goes from 0 up to 100%, not {frame.percent:g}%.")
        return math.ceil(frame.percent)
    way, by = 1 if frame.operation == "louder" else -1, frame.by
    if by is None:
        wanted = now + way * math.ceil(_STEP * frame.steps)
    elif by.number <= 0 or by.unit == "kelvin":
        raise BadInput('Say by how much, as in "volume down by 10%".')
    elif by.unit == "times":  # "twice as quiet" and "half as loud" are the same
        raised = by.number if by.number >= 1 else 1 + by.number
        factor = raised if way > 0 else min(by.number, 1 / by.number)
        wanted = round(min(MAX_VOLUME, now * factor))
    else:
        points = by.number * (_STEP if by.unit == "steps" else 1)
        wanted = now + way * math.ceil(min(MAX_VOLUME, points))
    return min(MAX_VOLUME, max(min(now, _QUIETEST_BY_STEPS), wanted))


def _silenced(time: Time | None, moment: Moment, *, spares_alarms: bool = False) -> Reading:
    """A silence with an end lets alarms through, since its owner still means to be woken."""
    if time is None:
        alarms = "except for alarms" if spares_alarms else "for alarms too"
        reply = f'Sounds are off, {alarms}. "Sounds on" brings them back.'
        return _doing(_AUDIBLE | {"is_silent": True, "spares_alarms": spares_alarms}, reply)
    end = end_of(time, moment.wall, "Sounds can be off")
    if end is None:
        return asking(HOW_LONG, "time")
    reply = f"Sounds are off {end.said}, except for alarms."
    return _doing(_AUDIBLE | {"silent_until_s": end.until_s}, reply)


def _said_again(situation: Situation) -> Reading:
    said = situation.performer.said if situation.performer else ""
    question = situation.question if "?" in said else None
    return Reading(remark=said or "I have said nothing yet.", is_answer=True, question=question)
