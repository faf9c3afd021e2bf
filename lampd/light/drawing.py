"""Flattens a ``render`` command's elements, and scrolls text that does not fit."""

import math
import string
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lampd.light import font
from lampd.light.color import rgb
from lampd.light.elements import Shape, Sprite, Text
from lampd.light.frame import GRID, HEIGHT, LED_COUNT, WIDTH, Frame, Mask, Y
from lampd.light.motion import Motion
from lampd.light.shapes import covered_by, stamp
from lampd.light.sound import Sound

# Text waits where it was put before it scrolls, so a program can still move it step by step.
SCROLL_HOLD_MS = 700
# Three lines fill the grid. Further texts are clipped, which bounds the cost of a frame.
_MAX_SCROLLING_TEXTS = 4


class Stencil:
    """Holds opaque colours for some of the LEDs, and leaves the others clear."""

    def __init__(self) -> None:
        self.covered = np.zeros((LED_COUNT, 1), dtype=bool)
        self.colors = np.zeros((LED_COUNT, 3), dtype=np.uint8)

    def put(self, ids: int | NDArray[np.intp], color: str) -> None:
        self.covered[ids] = True
        self.colors[ids] = rgb(color)

    def put_sprite(self, sprite: Sprite) -> None:
        colors = dict(zip(string.ascii_lowercase, sprite.palette, strict=False))
        left, top = math.floor(sprite.x), math.floor(sprite.y)
        for y, row in enumerate(sprite.rows, start=top):
            for x, letter in enumerate(row if 0 <= y < HEIGHT else "", start=left):
                if 0 <= x < WIDTH and letter in colors:
                    self.put(y * WIDTH + x, colors[letter])

    def over(self, canvas: Frame) -> Frame:
        return np.where(self.covered, self.colors, canvas)


class _ScrollingText:
    """A text that scrolls out on the left and comes back on the right."""

    def __init__(self, text: Text) -> None:
        bitmap = font.typeset(text.content, text.zoom)
        self._packed, self._height = np.packbits(bitmap, axis=0), len(bitmap)
        self._column_ms = max(1, abs(text.column_ms))
        self._left, self._top = math.floor(text.x), math.floor(text.y)
        self._color = rgb(text.color)
        self.rows: Mask = (self._top <= Y) & (self._top + self._height > Y)
        self.later_shapes = Stencil()

    def is_cut_off(self) -> bool:
        inked = np.flatnonzero(self._packed.any(axis=0)) + self._left
        return bool(self.rows.any() and ((inked < 0) | (inked >= WIDTH)).any())

    def columns_moved(self, elapsed_ms: float) -> int:
        return max(0, math.floor((elapsed_ms - SCROLL_HOLD_MS) / self._column_ms) + 1)

    def next_move_ms(self, elapsed_ms: float) -> float:
        return SCROLL_HOLD_MS + self.columns_moved(elapsed_ms) * self._column_ms

    def over(self, canvas: Frame, elapsed_ms: float) -> Frame:
        left = self._left - self.columns_moved(elapsed_ms)
        if left < 0:
            left = WIDTH - (WIDTH - left) % (self._packed.shape[1] + WIDTH)
        first = max(0, -left)
        in_view = np.unpackbits(self._packed[:, first : first + WIDTH], axis=0, count=self._height)
        frame = canvas.copy()
        frame[GRID][stamp(in_view.astype(bool), left + first, self._top)] = self._color
        return self.later_shapes.over(frame)


@dataclass(frozen=True, eq=False)
class _Marquee:
    backdrop: Frame
    texts: Sequence[_ScrollingText]
    uses_canvas = True

    def whole(self, elapsed_ms: float) -> Frame:
        frame = self.backdrop
        for text in self.texts:
            frame = text.over(frame, elapsed_ms)
        return frame

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float, sound: Sound) -> Frame:
        if all(t.columns_moved(elapsed_ms) == t.columns_moved(since_ms) for t in self.texts):
            return canvas
        rows = np.any([text.rows for text in self.texts], axis=0)
        frame = canvas.copy()
        frame[GRID][rows] = self.whole(elapsed_ms)[GRID][rows]
        return frame

    def next_change_ms(self, elapsed_ms: float) -> float:
        return min(text.next_move_ms(elapsed_ms) for text in self.texts)


class Drawing:
    """Draws its elements once, so that each frame costs the same however many there are."""

    def __init__(self, elements: Sequence[Shape | Sprite]) -> None:
        self._backdrop = stencil = Stencil()
        self._texts: list[_ScrollingText] = []
        for element in elements:
            if isinstance(element, Sprite):
                stencil.put_sprite(element)
                continue
            if isinstance(element, Text) and len(self._texts) < _MAX_SCROLLING_TEXTS:
                text = _ScrollingText(element)
                if text.is_cut_off():
                    self._texts.append(text)
                    stencil = text.later_shapes
                    continue
            stencil.put(np.flatnonzero(covered_by(element)), element.color)

    def start(self, canvas: Frame) -> tuple[Frame, Motion | None]:
        """Returns the first frame over `canvas`, and the motion that follows it, if any."""
        backdrop = self._backdrop.over(canvas)
        if not self._texts:
            return backdrop, None
        marquee = _Marquee(backdrop, self._texts)
        return marquee.whole(0), marquee
