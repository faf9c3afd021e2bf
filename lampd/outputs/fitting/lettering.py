"""Sets words on a matrix: on one line, one line above another, in turns, or scrolling."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lampd.light import font
from lampd.light.elements import COLUMN_MS
from lampd.outputs.view import Colors, Words

_Dots = NDArray[np.uint8]
"""A bitmap in which 0 is clear, and any other dot has the number of its line, counted from 1."""

_TURN_MS = 2000
# Scrolling text is as large as leaves four letters in view, and a free row above and below.
_COLUMNS_IN_VIEW = 16
_ROWS_WITH_MARGINS = font.ROWS + 2
_MOST_LINES = 8


def lettered(cells: Colors, words: Words, now_ms: float) -> float:
    """Draws the words on the cells. Returns when they next move by themselves, or infinity."""
    height, width, _ = cells.shape
    lines = words.lines[:_MOST_LINES]
    each, joined, stacked = _set(tuple(line.text for line in lines), words.between)
    inks = np.array([np.zeros(3), *(line.ink for line in lines)])
    scale = max(1, min(width // _COLUMNS_IN_VIEW, height // _ROWS_WITH_MARGINS))

    def largest(dots: _Dots) -> int:
        return int(min(width // max(1, dots.shape[1]), height // dots.shape[0]))

    still = max(joined, stacked, key=largest)
    if 2 * largest(still) >= scale:
        _stamp(cells, still, inks, min(largest(still), 2 * scale), words.lowered)
        return math.inf
    if len(each) > 1 and all(map(largest, each)):
        # Each line keeps its own height, which tells the hour from the minute.
        turn = int(now_ms // _TURN_MS)
        place = turn % len(each)
        _stamp(cells, each[place], inks, 1, lowered=place / (len(each) - 1))
        return (turn + 1) * _TURN_MS

    in_view, tick = math.ceil(width / scale), int(now_ms // COLUMN_MS)
    moved = tick if words.columns_moved is None else words.columns_moved
    columns = (moved + np.arange(in_view)) % (joined.shape[1] + in_view)
    dots = joined.take(columns, axis=1, mode="clip") * (columns < joined.shape[1])
    _stamp(cells, dots, inks, scale, words.lowered)
    return (tick + 1) * COLUMN_MS if words.columns_moved is None else math.inf


@functools.lru_cache(8)
def _set(texts: Sequence[str], between: str) -> tuple[list[_Dots], _Dots, _Dots]:
    """Returns each line by itself, all as one line, and all above each other."""

    def dots(text: str, number: int) -> _Dots:
        return font.typeset(text) * np.uint8(number)

    each = [dots(text, number)[:, :-1] for number, text in enumerate(texts, 1)]
    pieces = [dots(between * (number > 1) + text, number) for number, text in enumerate(texts, 1)]
    widest = max(line.shape[1] for line in each)
    stacked = np.zeros((len(each) * (font.ROWS + 1) - 1, widest), dtype=np.uint8)
    for place, line in enumerate(each):
        top, left = place * (font.ROWS + 1), (widest - line.shape[1]) // 2
        stacked[top : top + font.ROWS, left : left + line.shape[1]] = line
    return each, np.hstack(pieces)[:, :-1], stacked


def _stamp(cells: Colors, dots: _Dots, inks: Colors, scale: int, lowered: float) -> None:
    height, width, _ = cells.shape
    large = dots.repeat(scale, axis=0).repeat(scale, axis=1)[:height, :width]
    top, left = int((height - large.shape[0]) * lowered), (width - large.shape[1]) // 2
    area = cells[top : top + large.shape[0], left : left + large.shape[1]]
    area[large > 0] = inks[large[large > 0]]
