"""Draws frames as images of the lamp: the grid, and the glow of the ambient LEDs behind it."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from lampd.light.frame import AMBIENT, GRID, HEIGHT, WIDTH, Frame, to_bytes

_CELL = 22
_MARGIN = 64
_BEZEL = 8
_SIZE = (WIDTH * _CELL + 2 * _MARGIN, HEIGHT * _CELL + 2 * _MARGIN)
_PANEL = (_MARGIN, _MARGIN, _SIZE[0] - _MARGIN, _SIZE[1] - _MARGIN)
_WALL = np.array([12, 12, 16])
_GLOW_SCALE = 4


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
            (0.35, Image.Resampling.BILINEAR, None),  # what leaks between the LEDs
            (1, Image.Resampling.NEAREST, self._leds),
        ):
            layer = Image.fromarray(to_bytes(grid * level)).resize(self._leds.size, smoothing)
            image.paste(layer, (left, top), mask)
        return image


def save_png(frame: Frame, path: Path) -> None:
    LampImage().draw(frame).save(path, "PNG")


def save_gif(frames: Iterable[Frame], frame_ms: int, path: Path) -> None:
    lamp = LampImage()
    images = (lamp.draw(frame) for frame in frames)
    next(images).save(path, "GIF", save_all=True, append_images=images, duration=frame_ms, loop=0)
