"""Holds what the LEDs show between two commands, and works out what a command does to it."""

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
from lampd.light.drawing import Drawing, Stencil
from lampd.light.frame import BLACK, GRID, LED_COUNT, Frame, frame_of
from lampd.light.motion import Motion
from lampd.light.moving_drawing import MovingDrawing
from lampd.light.patterns import PATTERNS, look_of
from lampd.light.sound import SILENCE, Sound
from lampd.light.values import keyword


class Origin(NamedTuple):
    """The command and the canvas from which a motion can be made again."""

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

    def frame(self, now_ms: float, sound: Sound = SILENCE) -> Frame:
        if self.motion is None:
            return self.canvas
        return self.motion.paint(self.canvas, self.canvas_age_ms, now_ms - self.started_ms, sound)

    def next_change_ms(self, now_ms: float) -> float:
        if self.motion is None:
            return math.inf
        return self.started_ms + self.motion.next_change_ms(now_ms - self.started_ms)

    def active_pattern(self, now_ms: float) -> str | None:
        ended = self.motion is not None and self.next_change_ms(now_ms) == math.inf
        return None if ended else self.pattern


CommandEffect = Callable[[Picture, float], Picture]
"""A command that is ready to run. It takes a picture and the time, and gives the next picture."""


def effect_of(command: Command) -> CommandEffect:
    """Flatten a command's elements now, so that running it is quick however many it has."""
    match command:
        case Pattern() if (name := str(keyword(command.name))) in PATTERNS:
            return _pattern_effect(command, name, command.params)
        case Pattern():
            return _freeze_effect(command.name or None)
        case Stop():
            return _freeze_effect(None)
        case Render(backdrop=None, movement=None):
            return _drawing_effect(command, Drawing(command.elements))
        case Render():
            return _drawing_effect(command, MovingDrawing(command))
        case Led():
            return _mark_effect((command,))
        case Bulk():
            return _mark_effect(command.leds)
        case Gradient(colors=(centre, edge, *_), direction="radial"):
            return _pattern_effect(command, "gradient", PatternParams(color=centre, color2=edge))
        case Gradient(colors=(color, *_)):
            return _pattern_effect(command, "solid", PatternParams(color=color))
        case Gradient() | UnknownCommand():
            return lambda picture, now_ms: picture
        case _:
            assert_never(command)


def is_opaque(command: Command) -> bool:
    """Whether the command is sure to hide all of the picture before it."""
    match command:
        case Pattern():
            return keyword(command.name) in PATTERNS and keyword(command.name) != "sparkle"
        case Render(backdrop=Pattern(name=name)):
            return keyword(name) in PATTERNS
    return isinstance(command, Gradient) and bool(command.colors)


def is_mark(command: Command) -> bool:
    """Whether the command only sets single LEDs or does nothing, so that a motion goes on."""
    is_empty = isinstance(command, Gradient) and not command.colors
    return is_empty or isinstance(command, Led | Bulk | UnknownCommand)


def _frame_under(command: Command, picture: Picture, now_ms: float) -> Frame:
    return BLACK if is_opaque(command) else picture.frame(now_ms)


def _pattern_effect(command: Command, name: str, params: PatternParams) -> CommandEffect:
    def start(picture: Picture, now_ms: float) -> Picture:
        look, pattern = look_of(name, params), name if isinstance(command, Pattern) else None
        if isinstance(look, np.ndarray):
            return Picture(look, pattern)
        before = _frame_under(command, picture, now_ms)
        return Picture(before, pattern, look, now_ms, origin=Origin(command, before))

    return start


def _freeze_effect(pattern: str | None) -> CommandEffect:
    return lambda picture, now_ms: Picture(picture.frame(now_ms), pattern)


def _drawing_effect(command: Render, drawing: Drawing | MovingDrawing) -> CommandEffect:
    halo = command.halo

    def draw(picture: Picture, now_ms: float) -> Picture:
        before = _frame_under(command, picture, now_ms)
        canvas, motion = drawing.start(frame_of(before[GRID], rgb(halo)) if halo else before)
        origin = Origin(command, before) if motion else None
        return Picture(canvas, None, motion, now_ms, origin=origin)

    return draw


def _mark_effect(leds: tuple[LedColor, ...]) -> CommandEffect:
    """Sets single LEDs without ending the motion. Each stays until the motion paints over it."""
    stencil = Stencil()
    for led in leds:
        if isinstance(led.id, int) and 0 <= led.id < LED_COUNT:
            stencil.put(led.id, led.color)

    def mark(picture: Picture, now_ms: float) -> Picture:
        can_show = picture.motion is None or picture.motion.uses_canvas
        canvas = stencil.over(picture.frame(now_ms)) if can_show else picture.canvas
        return replace(picture, canvas=canvas, canvas_age_ms=now_ms - picture.started_ms)

    return mark
