"""Paints a strip: the ground runs along it, a figure gives colours, and the ring is its ends."""

import math

import numpy as np
from numpy.typing import NDArray

from lampd.light.dots import dotted
from lampd.light.frame import AMBIENT_LEDS, GRID, GRID_LEDS, HEIGHT, WIDTH, dimmed
from lampd.light.timer_signs import SHADE
from lampd.outputs.fitting.resampling import (
    SCATTERED,
    Floats,
    is_all_of,
    stretched,
    to_and_fro,
    weights_at,
)
from lampd.outputs.shape import Shape
from lampd.outputs.view import Bar, Colors, View

_LEDS_TO_A_COLUMN = 20
# The bands of these slant the way that the diagonal runs, so it would see few of them.
_SLANTED = frozenset({"rainbow", "spectrum", "stripes"})
_FIGURE_STOPS = 16
# Text lights few of the lamp's LEDs, so a whole strip in its colour would be far brighter.
_TEXT_PERCENT = 50
_FIGURE_SHARE, _RING_SHARE = 0.4, 0.3
# A picture's outlines and shadows would be holes in the strip.
_DARK_SHARE = 0.3
_LEDS_TO_A_TIP = 30
_SOLID_WITHIN_MS = 5 * 60_000


class Band:
    next_change_ms = math.inf

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._length = length = max(shape.width, shape.height)
        self._places = np.arange(length)[:, None]
        # The diagonal sees what changes from bottom to top, and from left to right too.
        self._diagonal = _path(to_and_fro(length, WIDTH), to_and_fro(length, HEIGHT))
        self._other_diagonal = _path(to_and_fro(length, WIDTH)[::-1], to_and_fro(length, HEIGHT))
        # Things that fall or rise travel along the strip if it follows the columns. It shows the
        # brightest of three, or there would be too few things.
        passes = max(1, round(length / _LEDS_TO_A_COLUMN))
        turns, heights = np.arange(length) * passes // length, to_and_fro(length, HEIGHT, passes)
        self._columns = [(3 * turns + more) % WIDTH for more in range(3)]
        self._heights = weights_at(HEIGHT - 1 - heights, HEIGHT)

        self._whole_ring = weights_at(to_and_fro(length, AMBIENT_LEDS), AMBIENT_LEDS)
        end = max(1, round(length * _RING_SHARE / 2))
        self._ends = np.r_[:end, length - end : length]
        self._ring_at_ends = weights_at(to_and_fro(2 * end, AMBIENT_LEDS), AMBIENT_LEDS)
        margin = int(length * (1 - _FIGURE_SHARE) / 2)
        self._whole_figure, self._middle_figure = (
            (slice(start, length - start), weights_at(places, _FIGURE_STOPS))
            for start in (0, margin)
            for places in [to_and_fro(length - 2 * start, _FIGURE_STOPS)]
        )

    def paint(self, view: View, now_ms: float) -> Colors:
        leds = self._ground(view)
        is_dark, stops = not view.ground[GRID].any(), _colors_of(view)
        if stops is not None:
            part, weights = self._whole_figure if is_dark else self._middle_figure
            leds[part] = stretched(weights, stops)[:, 0]
        if view.ring is not None and is_dark and view.figure is None:
            leds = stretched(self._whole_ring, view.ring)[:, 0]
        elif view.ring is not None:
            leds[self._ends] = stretched(self._ring_at_ends, view.ring)[:, 0]
        leds = self._with_bars(leds, view)
        leds = dotted(leds, view.dots) if view.dots else leds
        if view.sign is not None:
            leds[self._ends] = stretched(self._ring_at_ends, view.sign)[:, 0]
        width, height = self._shape.width, self._shape.height
        cells = leds[None] if width >= height else leds[::-1, None]
        return np.broadcast_to(cells, (height, width, 3))

    def _ground(self, view: View) -> Colors:
        grid = view.ground[GRID]
        if is_all_of(view, SCATTERED):
            rows = stretched(self._heights, grid)
            leds: Colors = np.max(
                [rows[self._places[:, 0], each] for each in self._columns], axis=0
            )
            return leds
        path = self._other_diagonal if is_all_of(view, _SLANTED) else self._diagonal
        return stretched(path, grid)[:, 0]

    def _with_bars(self, leds: Colors, view: View) -> Colors:
        bars = (view.countdown,) if view.countdown else view.bars
        if view.countdown or (len(bars) == 1 and bars[0].left_ms <= _SOLID_WITHIN_MS):
            return self._with_bar(leds, bars[0], self._places >= 0)
        # Solid bars would hide each other, and the look for a long time, so they are dotted.
        turn = self._places % max(3, len(bars) + 1)
        longest_first = sorted(enumerate(bars), key=lambda pair: -pair[1].share_left)
        for place, bar in longest_first:
            leds = self._with_bar(leds, bar, turn == place)
        return leds

    def _with_bar(self, leds: Colors, bar: Bar, is_dot: NDArray[np.bool_]) -> Colors:
        """Draws dots up to a solid, pale tip. The shade after it shows on any colour."""
        tip = max(1, self._length // _LEDS_TO_A_TIP)
        behind = bar.share_left * self._length - self._places
        if bar.is_paused:
            is_dot = np.logical_and(is_dot, self._places // (3 * tip) % 2 == 0)
        cover = behind.clip(0, 1) * np.maximum(is_dot, (2 * tip + 1 - behind).clip(0, 1))
        pale = (tip + 1 - behind).clip(0, 1) * 0.6
        shade = (behind + tip + 1).clip(0, 1) * (behind < 1)
        lit = dimmed(bar.tint * (1 - pale) + 255 * pale, bar.percent)
        painted: Colors = lit * cover + leds * (1 - (1 - SHADE) * shade) * (1 - cover)
        return painted


def _path(columns: Floats, heights: Floats) -> Floats:
    """Returns the share of each grid LED in each point of a path. Height 0 is the bottom row."""
    across, down = weights_at(columns, WIDTH), weights_at(HEIGHT - 1 - heights, HEIGHT)
    return (down[:, :, None] * across[:, None, :]).reshape(-1, GRID_LEDS)


def _colors_of(view: View) -> Colors | None:
    """Returns the figure's colours side by side, each as wide as its share of the figure.

    They are in order of hue, so they keep their places while the figure moves.
    """
    if view.countdown or view.figure is None:
        return None
    if view.words and not view.without_words:
        colors = dimmed(np.array([line.ink for line in view.words.lines]), _TEXT_PERCENT)
    else:
        colors = view.figure.light[view.figure.covered]
        if not colors.any():
            return None
        peaks = colors.max(axis=1)
        colors = colors[peaks >= _DARK_SHARE * peaks.max()]
        red, green, blue = colors.T
        # The circle of hues is cut at violet, so that reds and pinks stay together.
        hues = (np.arctan2(math.sqrt(3) * (green - blue), 2 * red - green - blue) + 1.3) % math.tau
        is_grey = np.ptp(colors, axis=1) < 0.15 * colors.max(axis=1)
        colors = colors[np.argsort(np.where(is_grey, math.tau + green, hues))]
    stops: Colors = colors[(2 * np.arange(_FIGURE_STOPS) + 1) * len(colors) // (2 * _FIGURE_STOPS)]
    return stops
