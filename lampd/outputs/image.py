"""Draws frames as images of the lamp: its grid and the glow behind it, or another shape."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from lampd.light.frame import AMBIENT, GRID, HEIGHT, WIDTH, Frame, to_bytes
from lampd.outputs.view import Colors

_CELL = 22
_MARGIN = 64
_BEZEL = 8
_SIZE = (WIDTH * _CELL + 2 * _MARGIN, HEIGHT * _CELL + 2 * _MARGIN)
_PANEL = (_MARGIN, _MARGIN, _SIZE[0] - _MARGIN, _SIZE[1] - _MARGIN)
_WALL = np.array([12, 12, 16])
_GLOW_SCALE = 4
_LEAK = 0.35
_UNLIT = 14
"""The grey of a dark LED, which tells it from a gap."""
_WIDEST_SHAPE = 1320
_LEDS_TO_A_ROW = 120


class LampImage:
    def __init__(self) -> None:
        left, top, right, bottom = _PANEL
        self._leds = Image.new("L", (right - left, bottom - top))
        for y in range(0, self._leds.height, _CELL):
            for x in range(0, self._leds.width, _CELL):
                box = (x + 1, y + 1, x + _CELL - 2, y + _CELL - 2)
                ImageDraw.Draw(self._leds).rounded_rectangle(box, 5, fill=255)

        # Clockwise from the top left corner, eight to a side.
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        along = ((np.arange(8) + 0.5) / 8)[:, None]
        sides = zip(corners, np.roll(corners, -1, axis=0), strict=True)
        places = np.concatenate([start + (end - start) * along for start, end in sides])
        ys, xs = np.mgrid[2 : _SIZE[1] : _GLOW_SCALE, 2 : _SIZE[0] : _GLOW_SCALE]
        distance = np.hypot(xs[..., None] - places[:, 0], ys[..., None] - places[:, 1])
        self._reach = 0.36 * np.exp(-((distance / 36) ** 2))

    def draw(self, frame: Frame) -> Image.Image:
        glow = Image.fromarray(to_bytes(_WALL + self._reach @ frame[AMBIENT]))
        image = glow.resize(_SIZE, Image.Resampling.BILINEAR)
        left, top, right, bottom = _PANEL
        bezel = (left - _BEZEL, top - _BEZEL, right + _BEZEL - 1, bottom + _BEZEL - 1)
        ImageDraw.Draw(image).rounded_rectangle(bezel, 12, fill=(8, 8, 10))

        grid = frame[GRID].reshape(HEIGHT, WIDTH, 3)
        for level, smoothing, mask in (
            (_LEAK, Image.Resampling.BILINEAR, None),  # what leaks between the LEDs
            (1, Image.Resampling.NEAREST, self._leds),
        ):
            layer = Image.fromarray(to_bytes(grid * level)).resize(self._leds.size, smoothing)
            image.paste(layer, (left, top), mask)
        return image


class ShapeImage:
    """Draws a matrix or a strip. A long strip goes on in further rows, as text does."""

    def __init__(self, has_led: NDArray[np.bool_]) -> None:
        self._has_led = self._folded(has_led)
        self._cell = cell = min(_CELL, max(3, _WIDEST_SHAPE // max(self._has_led.shape)))
        led = Image.new("L", (cell, cell))
        ImageDraw.Draw(led).rounded_rectangle((1, 1, cell - 2, cell - 2), cell // 4, fill=255)
        self._leds = Image.fromarray(np.kron(self._has_led, np.asarray(led)))

    def draw(self, cells: Colors) -> Image.Image:
        lit = self._folded(cells) * self._has_led[..., None]
        width, height = self._leds.size
        image = Image.new("RGB", (width + 2 * _BEZEL, height + 2 * _BEZEL), tuple(_WALL.tolist()))
        for colors, smoothing, mask in (
            (lit * _LEAK, Image.Resampling.BILINEAR, None),
            (lit + _UNLIT * ~lit.any(axis=2, keepdims=True), Image.Resampling.NEAREST, self._leds),
        ):
            layer = Image.fromarray(to_bytes(colors)).resize(self._leds.size, smoothing)
            image.paste(layer, (_BEZEL, _BEZEL), mask)
        return image

    @staticmethod
    def _folded(cells: NDArray[Any]) -> NDArray[Any]:
        height, width, *channels = cells.shape
        if height > 1 or width <= _LEDS_TO_A_ROW:
            return cells
        folded = np.zeros(
            (2 * -(-width // _LEDS_TO_A_ROW) - 1, _LEDS_TO_A_ROW, *channels), cells.dtype
        )
        rows, columns = np.divmod(np.arange(width), _LEDS_TO_A_ROW)
        folded[2 * rows, columns] = cells[0]
        return folded


def save_images(images: Iterator[Image.Image], frame_ms: int, path: Path) -> None:
    """Writes all the images as a GIF, or the first as a PNG, by the path's ending."""
    first = next(images)
    if path.suffix.lower() == ".gif":
        first.save(path, "GIF", save_all=True, append_images=images, duration=frame_ms, loop=0)
    else:
        first.save(path, "PNG")
