"""Draws a contact sheet: many programs in one image, each shown as the lamp and labelled."""

import math
from collections.abc import Mapping

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from lampd.light.frame import GRID, HEIGHT, WIDTH, Frame
from lampd.light.preview import preview
from lampd.light.program import Program
from lampd.outputs.image import LampImage

_TILE_WIDTH = 140
_TILE_HEIGHT = 175
_LABEL_HEIGHT = 28
_ROW_HEIGHT = _TILE_HEIGHT + _LABEL_HEIGHT
_HEADING_HEIGHT = 52
_MARGIN = 16
_PAPER = (12, 12, 16)
_INK = (225, 225, 230)
# Unevenly spaced, so that no period falls in step with them. The last is half way into a sunrise.
_MOMENTS_MS = (1_100, 2_300, 4_900, 8_700, 13_300, 31_000)


def _detail(frame: Frame) -> float:
    """Scores how much neighbouring LEDs differ. Among plain frames, the brightest scores most."""
    grid = frame[GRID].reshape(HEIGHT, WIDTH, 3)
    edges = sum(np.abs(np.diff(grid, axis=axis)).mean() for axis in (0, 1))
    return float(edges + frame.mean() / 100)


def contact_sheet(groups: Mapping[str, Mapping[str, Program]]) -> Image.Image:
    """Draws each group under its heading, and each program above its label."""
    # Somewhat wider than tall, like the screen that it is read on.
    columns = max(1, math.ceil(1.4 * math.sqrt(sum(map(len, groups.values())))))
    heights = [
        _HEADING_HEIGHT + math.ceil(len(programs) / columns) * _ROW_HEIGHT
        for programs in groups.values()
    ]
    size = (columns * _TILE_WIDTH + 2 * _MARGIN, sum(heights) + _MARGIN)
    sheet = Image.new("RGB", size, _PAPER)
    pen, lamp = ImageDraw.Draw(sheet), LampImage()
    heading_font, label_font = ImageFont.load_default(24), ImageFont.load_default(14)

    top = 0
    for (heading, programs), height in zip(groups.items(), heights, strict=True):
        pen.text((_MARGIN, top + _MARGIN), heading, _INK, heading_font)
        for place, (label, program) in enumerate(programs.items()):
            row, column = divmod(place, columns)
            x, y = _MARGIN + column * _TILE_WIDTH, top + _HEADING_HEIGHT + row * _ROW_HEIGHT
            # The busiest moment, so that fireworks are not caught between two bursts.
            tile = lamp.draw(max(preview(program, _MOMENTS_MS), key=_detail))
            sheet.paste(tile.resize((_TILE_WIDTH, _TILE_HEIGHT), Image.Resampling.BOX), (x, y))
            pen.text((x + _TILE_WIDTH / 2, y + _TILE_HEIGHT), label, _INK, label_font, anchor="ma")
        top += height
    return sheet
