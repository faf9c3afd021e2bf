"""Paints a matrix: the ground fills it, the figure stays crisp, and the ring is its outline."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lampd.light import font
from lampd.light.dots import dotted
from lampd.light.frame import AMBIENT_LEDS, GRID, HEIGHT, WIDTH, dimmed
from lampd.light.timer_signs import SHADE
from lampd.outputs.fitting.lettering import lettered
from lampd.outputs.fitting.resampling import SCATTERED, is_all_of, stretched, to_and_fro, weights_at
from lampd.outputs.fitting.stage import Stage
from lampd.outputs.view import Bar, Colors, View, Words

_Flags = NDArray[np.bool_]

_FLAMES = {"candle", "embers", "fire", "music_fire"}
_ROUND = {"disco", "heartbeat", "lava", "music_flower"}
# These would lose their shapes if they were stretched further, so they are repeated.
_REPEATED = SCATTERED | _FLAMES | _ROUND | {"forest", "plasma"}
_MOST_STRETCH = 1.8
_CELLS_TO_A_LINE = 16
_CLOCK_COLUMNS = 17
_TURN_MS = 4000


class Matrix:
    def __init__(self, has_led: _Flags) -> None:
        self._height, self._width = height, width = has_led.shape
        self.next_change_ms = math.inf
        self._stage = Stage(width, height)
        self._icon_stage = Stage(WIDTH, height)
        stretch = (width / WIDTH) / (height / HEIGHT)
        across, down = (max(1, round(each / _MOST_STRETCH)) for each in (stretch, 1 / stretch))
        self._whole, self._repeated = (
            (
                weights_at(to_and_fro(width, WIDTH, passes[0]), WIDTH),
                weights_at(to_and_fro(height, HEIGHT, passes[1]), HEIGHT),
            )
            for passes in ((1, 1), (across, down))
        )
        self._thickness = max(1, min(width, height) // _CELLS_TO_A_LINE)
        self._outline = np.nonzero(_outline_of(has_led, self._thickness))
        turns = _turns_at(self._outline[0], self._outline[1], has_led.shape)
        self._ring_leds = (turns * AMBIENT_LEDS).astype(np.intp) % AMBIENT_LEDS
        self._clockwise = tuple(axis[np.argsort(turns)] for axis in self._outline)
        # On a round or pointed map, the lowest rows are too short for a bar.
        counts = has_led.sum(axis=1)
        rows = np.flatnonzero(2 * counts >= counts.max())[::-1]
        self._bar_rows = [(row, np.flatnonzero(has_led[row])) for row in rows]

    def paint(self, view: View, now_ms: float) -> Colors:
        self.next_change_ms = math.inf
        words = view.words if view.words and self._sets_again(view, view.words) else None
        pictures = view.without_words() if words and view.without_words else None
        if pictures and self._width <= WIDTH + _CLOCK_COLUMNS:  # they cannot stand side by side
            turn = now_ms // _TURN_MS
            self.next_change_ms = (turn + 1) * _TURN_MS
            if turn % 2:
                view, words = replace(view, look=pictures.look, figure=pictures.figure), None
            pictures = None
        if not words or view.is_scenery:
            self._stage.follow(view)
        cells = self._ground(view)
        if view.ring is not None:
            cells[self._outline] = view.ring[self._ring_leds]
        if pictures and pictures.figure:
            self._icon_stage.follow(pictures)
            self._icon_stage.draw(cells[:, :WIDTH], pictures.figure)
        if words:
            page = cells[:, WIDTH + 1 :] if pictures else cells
            words = words._replace(lowered=0.5) if view.without_words else words
            self.next_change_ms = min(self.next_change_ms, lettered(page, words, now_ms))
        elif view.figure:
            self._stage.draw(cells, view.figure)
        for place, bar in enumerate(view.bars):
            for row, columns in self._bar_rows[place * self._thickness :][: self._thickness]:
                cells[row, columns] = self._with_bar(cells[row, columns], bar)
        if view.dots:
            cells[self._clockwise] = dotted(cells[self._clockwise], view.dots)
        if view.sign is not None:
            cells[self._outline] = view.sign[self._ring_leds]
        return cells

    def _sets_again(self, view: View, words: Words) -> bool:
        """Whether the words read better when set for this shape than as the lamp has them."""
        scrolls = words.columns_moved is not None and len(words.lines) == 1
        scrolls &= view.without_words is None
        return self._height >= font.ROWS and (scrolls or not self._stage.holds_whole_grid)

    def _ground(self, view: View) -> Colors:
        if view.is_scenery:
            return self._stage.extended(view.ground)
        across, down = self._repeated if is_all_of(view, _REPEATED) else self._whole
        by_column = view.ground[GRID].reshape(HEIGHT, WIDTH, 3).swapaxes(0, 1)
        return stretched(down, stretched(across, by_column).swapaxes(0, 1))

    def _with_bar(self, row: Colors, bar: Bar) -> Colors:
        """Draws a bar with a pale tip and a shaded track. Paused, it is dashed."""
        places = np.arange(len(row))[:, None] / self._thickness
        length = bar.share_left * len(row) / self._thickness
        cover = ((length - places) * self._thickness).clip(0, 1)
        if bar.is_paused:
            cover = cover * (places % 2 < 1)
        tip = (places + 2 - length).clip(0, 1) * 0.6
        lit = dimmed(bar.tint * (1 - tip) + 255 * tip, bar.percent)
        painted: Colors = lit * cover + row * SHADE * (1 - cover)
        return painted


def _outline_of(has_led: _Flags, thickness: int) -> _Flags:
    """Marks the first and last LEDs of every row and column, so that it follows a map's gaps."""
    outline = np.zeros_like(has_led)
    for axis in (0, 1):
        before = has_led.cumsum(axis)
        after = has_led.sum(axis, keepdims=True) - before
        outline |= (before <= thickness) | (after < thickness)
    return outline & has_led


def _turns_at(
    rows: NDArray[np.intp], columns: NDArray[np.intp], size: tuple[int, ...]
) -> NDArray[np.float64]:
    """Returns how far round the ring each cell's direction from the middle is, from 0 to 1."""
    right, down = (columns + 0.5) / size[1] - 0.5, (rows + 0.5) / size[0] - 0.5
    turns = np.arctan2(right, -down) / math.tau + 1 / 8  # the ring begins at the top left
    return np.asarray(turns % 1, dtype=np.float64)
