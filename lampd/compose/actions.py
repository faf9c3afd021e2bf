"""What a request asks the lamp to do, as plain values, and what doing it comes to."""

from dataclasses import dataclass
from typing import assert_never

from lampd.light.lamp import MAX_BRIGHTNESS, MIN_BRIGHTNESS, Lamp
from lampd.light.scheduler import Score

# From a very low level a factor alone would take many requests to show.
_LEAST_RISE = 5


@dataclass(frozen=True)
class Switch:
    on: bool


@dataclass(frozen=True)
class SetBrightness:
    percent: int


@dataclass(frozen=True)
class ShiftBrightness:
    points: int


@dataclass(frozen=True)
class ScaleBrightness:
    """The eye sees ratios, so "dimmer" multiplies."""

    factor: float


@dataclass(frozen=True)
class Play:
    score: Score


Action = Switch | SetBrightness | ShiftBrightness | ScaleBrightness | Play


def perform(action: Action, lamp: Lamp, now_ms: float) -> tuple[Lamp, str]:
    """The lamp after the action, and a sentence on what was done."""
    match action:
        case Switch(on=on):
            return lamp.switched(on=on), "Switched on." if on else "Switched off."
        case SetBrightness(percent=percent):
            lamp = lamp.at_brightness(percent)
            return lamp, f"Brightness {lamp.brightness}%."
        case ShiftBrightness(points=points):
            return _shifted(lamp, points)
        case ScaleBrightness(factor=factor):
            points = round(lamp.brightness * factor) - lamp.brightness
            return _shifted(lamp, max(points, _LEAST_RISE) if factor > 1 else min(points, -1))
        case Play(score=score):
            return lamp.playing(score, now_ms), f"Showing {score.program.name}."
        case _:
            assert_never(action)


def _shifted(before: Lamp, points: int) -> tuple[Lamp, str]:
    lamp = before.at_brightness(before.brightness + points)
    if points < 0 and not before.on:  # "darker" must never light a dark room
        return lamp.switched(on=False), f"The lamp is off, and will come on at {lamp.brightness}%."
    if before.on and before.brightness == lamp.brightness == MAX_BRIGHTNESS:
        return lamp, "Already at full brightness."
    if before.on and before.brightness == lamp.brightness == MIN_BRIGHTNESS:
        return lamp, "Already as dim as it goes."
    return lamp, f"Brightness {lamp.brightness}%."
