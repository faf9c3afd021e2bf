"""Places the lamp's grid on a matrix, upright and in proportion, with no colours blended."""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from lampd.light.frame import GRID, GRID_LEDS, HEIGHT, WIDTH, Frame, X, Y
from lampd.outputs.view import Colors, Figure, View

_Ids = NDArray[np.intp]

# What a shrunk picture pays for a line that is out of place, and for a column with no mirror image.
# An LED that is lost altogether costs 1.
_UNEVEN_COST, _LOPSIDED_COST = 0.5, 2


class Stage:
    """Enlarges the grid by a whole number, about the middle of the matrix.

    A matrix that is too small shows the part of the grid in which the figure has been seen, and
    shrinks it only if that does not fit either. The part never narrows, so a figure can move in it.
    """

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        scale = min(width // WIDTH, height // HEIGHT)
        self.holds_whole_grid = scale > 0
        self._look: object = None
        self._seen = np.zeros(GRID_LEDS, dtype=bool)
        self._show(_centred(height, HEIGHT, scale or 1), _centred(width, WIDTH, scale or 1))

    def follow(self, view: View) -> None:
        """Frames the view's figure and scenery, if the matrix cannot hold the whole grid."""
        figure = view.figure
        if self.holds_whole_grid or not (figure or view.is_scenery):
            return
        if view.look is not self._look:
            self._look, self._seen = view.look, np.zeros(GRID_LEDS, dtype=bool)
        covered = (figure.covered if figure else np.False_) | np.full(GRID_LEDS, view.is_scenery)
        if not (covered & ~self._seen).any():
            return
        self._seen |= covered
        colors = view.ground[GRID] * view.is_scenery
        colors = colors * figure.kept + figure.light if figure else colors
        image = np.column_stack([colors / max(1, colors.max()), covered]).reshape(HEIGHT, WIDTH, 4)

        rows, columns = (np.arange(at.min(), at.max() + 1) for at in (Y[self._seen], X[self._seen]))
        scale = min(1, self._width / len(columns), self._height / len(rows))
        high, wide = (max(1, round(len(lines) * scale)) for lines in (rows, columns))
        if wide % 2 and not len(columns) % 2:  # it could not stay symmetrical
            wide += 1 if wide < self._width else -(wide > 1)
        rows = _most_telling(image, rows, high, 0)
        columns = _most_telling(image.swapaxes(0, 1), columns, wide, _LOPSIDED_COST)
        self._show(_padded(rows, self._height, HEIGHT), _padded(columns, self._width, WIDTH))

    def draw(self, cells: Colors, figure: Figure) -> None:
        ids = self._ids[self._on_grid]
        cells[self._on_grid] = cells[self._on_grid] * figure.kept[ids] + figure.light[ids]

    def extended(self, frame: Frame) -> Colors:
        """Returns the frame on every cell. Beyond the grid, its edges go on."""
        cells: Colors = frame[self._ids]
        return cells

    def _show(self, rows: _Ids, columns: _Ids) -> None:
        """Takes the grid's row and column for each of the matrix's. Some may lie beyond it."""
        self._ids = WIDTH * rows.clip(0, HEIGHT - 1)[:, None] + columns.clip(0, WIDTH - 1)
        self._on_grid = (
            slice(*np.searchsorted(rows, [0, HEIGHT])),
            slice(*np.searchsorted(columns, [0, WIDTH])),
        )


def _centred(cells: int, length: int, scale: int) -> _Ids:
    return (np.arange(cells) - (cells - length * scale) // 2) // scale


def _padded(lines: _Ids, cells: int, length: int) -> _Ids:
    """Adds the lines before and after, so that a figure at the grid's edge stays at the edge."""
    spare, before, after = cells - len(lines), lines[0], length - 1 - lines[-1]
    if spare >= before + after:
        before += (spare - before - after) // 2
    else:
        before = min(before, max(spare // 2, spare - after))
    return np.concatenate(
        [lines[0] - before + np.arange(before), lines, lines[-1] + 1 + np.arange(spare - before)]
    )


def _most_telling(image: Colors, lines: _Ids, count: int, lopsided_cost: float) -> _Ids:
    """Picks `count` of the image's rows. It drops those that are most like a row that it keeps.

    Dropping every so many would cost a face an eye, and an outline a side.
    """
    rows, every = image[lines], np.arange(len(lines))
    unlike = np.abs(rows[:, None] - rows).max(axis=3).sum(axis=2)
    choices, is_kept, before, after = _choices(len(lines), count)
    lost = np.minimum(unlike[every, before], unlike[every, after]).sum(axis=1)
    even = (np.arange(count) + 0.5) * len(lines) / count - 0.5
    uneven = np.square(choices - even).sum(axis=1)
    lopsided = (is_kept != is_kept[:, ::-1]).sum(axis=1)
    kept: _Ids = lines[choices[np.argmin(lost + _UNEVEN_COST * uneven + lopsided_cost * lopsided)]]
    return kept


@functools.lru_cache(8)
def _choices(length: int, count: int) -> tuple[_Ids, NDArray[np.bool_], _Ids, _Ids]:
    """Returns every choice of lines, whether each line is kept, and the kept ones beside it."""
    choices = np.array(list(itertools.combinations(range(length), count)))
    is_kept = (choices[:, :, None] == np.arange(length)).any(axis=1)
    kept_so_far = is_kept.cumsum(axis=1)
    before, after = (
        np.take_along_axis(choices, places.clip(0, count - 1), axis=1)
        for places in (kept_so_far - 1, kept_so_far - is_kept)
    )
    return choices, is_kept, before, after
