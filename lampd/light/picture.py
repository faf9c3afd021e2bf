"""What the LEDs show between two commands, and what each command does to it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, assert_never

import numpy as np

from lampd.light.color import rgb
from lampd.light.commands import (
    Bulk,
    Command,
    Gradient,
    Led,
    LedColor,
    Pattern,
    PatternParams,
    Render,
    Stop,
    UnknownCommand,
)
from lampd.light.drawing import Drawing, Layer
from lampd.light.frame import GRID, LED_COUNT, Frame, frame_of
from lampd.light.motion import Motion
from lampd.light.patterns import PATTERNS, look_of
from lampd.light.stage import Stage
from lampd.light.values import keyword


class Origin(NamedTuple):
    """What a motion can be made again from."""

    command: Command
    canvas: Frame


@dataclass(frozen=True, eq=False)
class Picture:
    canvas: Frame
    """The LEDs as they stood `canvas_age_ms` after `started_ms`."""
    pattern: str | None = None
    motion: Motion | None = None
    started_ms: float = 0
    canvas_age_ms: float = 0
    origin: Origin | None = None

    def frame(self, now_ms: float) -> Frame:
        if self.motion is None:
            return self.canvas
        return self.motion.paint(self.canvas, self.canvas_age_ms, now_ms - self.started_ms)

    def next_change_ms(self, now_ms: float) -> float:
        if self.motion is None:
            return math.inf
        return self.started_ms + self.motion.next_change_ms(now_ms - self.started_ms)

    def active_pattern(self, now_ms: float) -> str | None:
        ended = self.motion is not None and self.next_change_ms(now_ms) == math.inf
        return None if ended else self.pattern


Effect = Callable[[Picture, float], Picture]
"""A command made ready to run: from the picture before it and the time, the picture after."""


def effect_of(command: Command) -> Effect:
    """Do a command's costly work now, so that running it is quick every time."""
    match command:
        case Pattern() if (name := str(keyword(command.name))) in PATTERNS:
            return _showing(command, look_of(name, command.params), name)
        case Pattern():
            return _freezing(command.name or None)
        case Stop():
            return _freezing(None)
        case Render(backdrop=None, movement=None):
            return _drawing(command, Drawing(command.elements))
        case Render():
            return _drawing(command, Stage(command))
        case Led():
            return _marking((command,))
        case Bulk():
            return _marking(command.leds)
        case Gradient(colors=(centre, edge, *_), direction="radial"):
            params = PatternParams(color=centre, color2=edge)
            return _showing(command, look_of("gradient", params), None)
        case Gradient(colors=(color, *_)):
            return _showing(command, look_of("solid", PatternParams(color=color)), None)
        case Gradient() | UnknownCommand():
            return lambda picture, now_ms: picture
        case _:
            assert_never(command)


def _showing(command: Command, look: Frame | Motion, pattern: str | None) -> Effect:
    if isinstance(look, np.ndarray):
        return lambda picture, now_ms: Picture(look, pattern)

    def start(picture: Picture, now_ms: float) -> Picture:
        before = picture.frame(now_ms)
        return Picture(before, pattern, look, now_ms, origin=Origin(command, before))

    return start


def _freezing(pattern: str | None) -> Effect:
    return lambda picture, now_ms: Picture(picture.frame(now_ms), pattern)


def _drawing(command: Render, drawing: Drawing | Stage) -> Effect:
    halo = command.halo

    def draw(picture: Picture, now_ms: float) -> Picture:
        before = picture.frame(now_ms)
        canvas, motion = drawing.start(frame_of(before[GRID], rgb(halo)) if halo else before)
        origin = Origin(command, before) if motion else None
        return Picture(canvas, None, motion, now_ms, origin=origin)

    return draw


def _marking(leds: tuple[LedColor, ...]) -> Effect:
    """Single LEDs do not end a motion: each stays until the motion paints over it."""
    layer = Layer()
    for led in leds:
        if isinstance(led.id, int) and 0 <= led.id < LED_COUNT:
            layer.put(led.id, led.color)
    return lambda picture, now_ms: replace(
        picture,
        canvas=layer.over(picture.frame(now_ms)),
        canvas_age_ms=now_ms - picture.started_ms,
    )
