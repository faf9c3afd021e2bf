"""Prepares a layer's picture, text or clock, with the shadow that sets it off from a scene."""

import functools
import itertools
import math
from typing import NamedTuple, Protocol

import numpy as np

from lampd.light import font
from lampd.light.color import rgb
from lampd.light.commands import Pattern, Render
from lampd.light.drawing import Drawing
from lampd.light.elements import Fill
from lampd.light.figures import halo_color
from lampd.light.frame import GRID, GRID_LEDS, HEIGHT, LED_COUNT, WIDTH, X, Y
from lampd.light.layers import Layer
from lampd.light.moving_drawing import CLEAR, Cutting, Pose, cut_out, pose_at
from lampd.light.oklab import Floats
from lampd.light.patterns import with_defaults
from lampd.light.shapes import stamp
from lampd.light.signs import two_lines
from lampd.light.sound import SILENCE
from lampd.light.time_of_day import TimeOfDay

# The share of the light that a figure's LED takes from one at its side, and from one at its corner.
_AT_A_SIDE, _AT_A_CORNER = 0.45, 0.15
# So the shadow is a blur down and then across. What it gives the figure's own LED is taken off.
_MIDDLE = _AT_A_SIDE / _AT_A_CORNER
_BLUR_DOWN, _BLUR_ACROSS = (
    _MIDDLE * np.eye(count) + np.eye(count, k=1) + np.eye(count, k=-1) for count in (HEIGHT, WIDTH)
)
_DEEPEST_SHADOW = 0.65
# Most movements go through only a few poses, and each is worked out once.
_POSES_KEPT = 24
_SECOND_DOTS = (64, 75)
# The time is too wide for one line, so it slides from the hours to the minutes and back.
_SLIDE_MS = (0, 1500, 2000, 3500, 4000)
_SLIDE_COLUMNS = (1, 1, -8, -8, 1)
_LINE_ROWS = {"top": 1, "bottom": HEIGHT - font.ROWS - 1, "middle": (HEIGHT - font.ROWS) // 2}


class Cutout(NamedTuple):
    """A figure at one moment. It is laid over a frame as ``frame * kept + light``."""

    kept: Floats
    light: Floats


class Figure(Protocol):
    glow: Floats
    """The colour that it gives a ring which would otherwise be dark."""

    def at(self, elapsed_ms: float, day: TimeOfDay) -> Cutout: ...


def figure_of(layer: Layer) -> Figure:
    if isinstance(layer.command, Render):
        return _DrawnFigure(layer.command, min(1, layer.level))
    assert layer.command is not None
    return _Clock(layer.command, _LINE_ROWS.get(layer.zone or ""), min(1, layer.level))


def _cutout(figure: Floats, level: float) -> Cutout:
    """`figure` has the colour and opacity of each grid LED."""
    kept, light = np.ones((LED_COUNT, 1)), np.zeros((LED_COUNT, 3))
    opacity = figure[:, 3].reshape(HEIGHT, WIDTH)
    shadow = _AT_A_CORNER * (_BLUR_DOWN.dot(opacity).dot(_BLUR_ACROSS) - _MIDDLE**2 * opacity)
    kept[GRID, 0] = ((1 - opacity) * (1 - np.minimum(shadow, _DEEPEST_SHADOW))).ravel()
    light[GRID] = figure[:, :3] if level == 1 else figure[:, :3] * level
    return Cutout(kept, light)


class _DrawnFigure:
    def __init__(self, command: Render, level: float) -> None:
        elements = list(itertools.dropwhile(lambda e: isinstance(e, Fill), command.elements))
        self._drawn, self._scrolling = Drawing(elements).start(CLEAR)
        self._movement, self._level = command.movement, level
        self._cutting = Cutting(self._drawn)
        covered = cut_out(self._drawn)[:, 3] > 0
        is_seen = bool(covered.any())
        xs, ys = (places[covered] if is_seen else places for places in (X, Y))
        self._pivot = ((xs.min() + xs.max()) / 2, (ys.min() + ys.max()) / 2)
        self.glow = rgb(halo_color(elements[0].model_dump())) * level if is_seen else np.zeros(3)
        self._remembered = functools.lru_cache(_POSES_KEPT)(self._cutout)

    def at(self, elapsed_ms: float, day: TimeOfDay) -> Cutout:
        # A text stands still until its next move, so the moment before that stands for all of them.
        scrolled_ms = self._scrolling.next_change_ms(elapsed_ms) - 0.5 if self._scrolling else 0
        return self._remembered(scrolled_ms, self._movement and pose_at(self._movement, elapsed_ms))

    def _cutout(self, scrolled_ms: float, pose: Pose | None) -> Cutout:
        cutting = self._cutting
        if self._scrolling:
            cutting = Cutting(self._scrolling.paint(self._drawn, 0, scrolled_ms, SILENCE))
        return _cutout(cutting.posed(pose, self._pivot), self._level)


class _Clock:
    def __init__(self, command: Pattern, row: int | None, level: float) -> None:
        """With a `row`, the time takes one line there. Otherwise it fills the panel."""
        self._color = rgb(with_defaults("clock", command.params)["color"])
        self._row, self._level = row, level
        self.glow = self._color * 0.25 * level
        self._remembered = functools.lru_cache(_POSES_KEPT)(self._cutout)

    def at(self, elapsed_ms: float, day: TimeOfDay) -> Cutout:
        hour, minute = day.digits
        if self._row is None:
            return self._remembered(hour, minute, day.tick)
        column = np.interp(elapsed_ms % _SLIDE_MS[-1], _SLIDE_MS, _SLIDE_COLUMNS)
        return self._remembered(hour, minute, math.floor(column + 0.5))

    def _cutout(self, hour: str, minute: str, phase: int) -> Cutout:
        if self._row is None:
            lit = two_lines(hour, minute, np.ones(3))[GRID, 0]
            lit[_SECOND_DOTS[phase]] = 0.4
        else:
            lit = stamp(font.typeset(f"{hour}:{minute}"), phase, self._row).astype(float)
        return _cutout(lit.reshape(GRID_LEDS, 1) * [*self._color, 1], self._level)
