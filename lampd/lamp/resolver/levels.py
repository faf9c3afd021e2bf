"""Power and brightness."""

import math

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS, Lamp
from lampd.understand.meaning import MeaningFrame

_DIMMER_BY_STEPS = {0.5: 0.85, 2: 0.45}
LOW = 30
_VERY_LOW = 10
_MEDIUM = 50
_HIGH = 80
_DIAL_TOP = 10


def resolve_level(frame: MeaningFrame, situation: Situation) -> Reading:
    """Every `LevelOperation` but fade_out, as for now: the frame's time is added afterwards."""
    action = _action(frame, situation.moment.lamp)
    return Reading((action,), adjusts=not isinstance(action, do.Switch))


def _action(frame: MeaningFrame, lamp: Lamp) -> do.Switch | do.Brightness:
    operation = frame.operation
    if frame.from_percent is not None:
        _check(frame.from_percent)
    if frame.percent is not None and operation != "off":
        # Nobody turns a lamp "up to eight" to make it dimmer, so that is eight out of ten.
        is_on_dial = frame.where == "up" and frame.percent <= min(_DIAL_TOP, lamp.brightness)
        return _set(frame.percent * _DIAL_TOP if is_on_dial else frame.percent)
    match operation:
        case "on" | "off":
            return do.Switch(on=operation == "on")
        case "toggle":
            return do.Switch(on=not lamp.on)
        case "brighter" | "dimmer":
            return _stepped(frame, 1 if operation == "brighter" else -1)
        case "lowest":
            return do.SetBrightness(MIN_BRIGHTNESS)
        case "low":
            return do.SetBrightness(min(_VERY_LOW if frame.steps > 1 else LOW, lamp.brightness))
        case "medium":
            return do.SetBrightness(_MEDIUM)
        case "high":
            return do.SetBrightness(_HIGH if lamp.brightness < _HIGH else MAX_BRIGHTNESS)
        case "highest":
            return do.SetBrightness(MAX_BRIGHTNESS)
    if frame.by and frame.by.unit == "percent":
        raise BadInput(f'Say "up by {frame.by.number:g}%" or "down by {frame.by.number:g}%".')
    raise BadInput('Say how bright, as in "40 percent".')


def _check(percent: float) -> None:
    if not 0 <= percent <= MAX_BRIGHTNESS:
        raise BadInput(f"Brightness goes from 0 up to 100%, not {percent:g}%.")


def _set(percent: float) -> do.Switch | do.SetBrightness:
    _check(percent)
    level = max(1, math.floor(percent + 0.5))
    return do.SetBrightness(level, is_explicit=True) if percent else do.Switch(on=False)


def _stepped(frame: MeaningFrame, way: int) -> do.Brightness:
    by = frame.by
    if by is None:
        return do.ScaleBrightness(_DIMMER_BY_STEPS.get(frame.steps, do.DIMMER**frame.steps) ** -way)
    if by.number <= 0 or by.unit == "kelvin":
        raise BadInput('Say by how much, as in "down by 10%".')
    if by.unit == "times":  # "twice as dim" and "half as bright" are the same
        raised = by.number if by.number >= 1 else 1 + by.number  # "up by half"
        return do.ScaleBrightness(raised if way > 0 else min(by.number, 1 / by.number))
    if by.unit == "steps":
        return do.ScaleBrightness(do.DIMMER ** (-way * min(by.number, MAX_BRIGHTNESS)))
    _check(by.number)
    return do.ShiftBrightness(way * math.ceil(by.number))
