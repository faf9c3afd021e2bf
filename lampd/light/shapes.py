"""Works out which grid LEDs each drawing element covers.

Every shape is a test over the 140 LEDs rather than a walk along the shape, so its cost does not
depend on its size.
"""

import itertools
import math
from typing import assert_never

import numpy as np

from lampd.light import font
from lampd.light.elements import (
    Circle,
    Diamond,
    Fill,
    Heart,
    Line,
    Pixel,
    Rect,
    Shape,
    Star,
    Text,
    Triangle,
)
from lampd.light.frame import GRID_LEDS, Mask, X, Y

_NOTHING = np.zeros(GRID_LEDS, dtype=bool)


def covered_by(shape: Shape) -> Mask:
    match shape:
        case Fill():
            return ~_NOTHING
        case Pixel(x=x, y=y):
            return _NOTHING if x is None or y is None else _box(x, y, 1, 1)
        case Rect():
            return _box(shape.x, shape.y, shape.w, shape.h)
        case Line():
            return _line(shape.x1, shape.y1, shape.x2, shape.y2)
        case Text():
            bitmap = font.typeset(shape.content, shape.zoom)
            return stamp(bitmap, math.floor(shape.x), math.floor(shape.y))
        case Circle():
            return _circle(shape.cx, shape.cy, shape.r, fill=shape.fill)
        case Diamond():
            distance = np.abs(X - shape.cx) + np.abs(Y - shape.cy)
            inside: Mask = distance <= shape.r
            return inside if shape.fill else inside & (distance > shape.r - 1)
        case Triangle():
            return _triangle(shape.cx, shape.cy, shape.size, shape.direction, fill=shape.fill)
        case Heart():
            return _heart(math.floor(shape.cx), math.floor(shape.cy), shape.size)
        case Star():
            return _star(math.floor(shape.cx), math.floor(shape.cy), shape.r)
        case _:
            assert_never(shape)


def stamp(bitmap: font.Glyphs, left: int, top: int) -> Mask:
    """Returns the LEDs that lie under a bitmap's dots."""
    covered = _box(left, top, bitmap.shape[1], bitmap.shape[0])
    covered[covered] = bitmap[Y[covered] - top, X[covered] - left]
    return covered


def _box(x: float, y: float, width: float, height: float) -> Mask:
    across, down = X - math.floor(x), Y - math.floor(y)
    return (across >= 0) & (across < width) & (down >= 0) & (down < height)


def _line(*ends: float) -> Mask:
    """Draws Bresenham's line in closed form. Ties stay on the start's side."""
    x1, y1, x2, y2 = (math.floor(end + 0.5) for end in ends)
    along, run = (X - x1) * math.copysign(1, x2 - x1), abs(x2 - x1)
    aside, rise = (Y - y1) * math.copysign(1, y2 - y1), abs(y2 - y1)
    if rise > run:
        along, run, aside, rise = aside, rise, along, run
    on_slope: Mask = aside == np.ceil(along * rise / max(run, 1) - 0.5)
    return on_slope & (along >= 0) & (along <= run)


def _circle(cx: float, cy: float, radius: float, *, fill: bool) -> Mask:
    distance = np.hypot(X - cx, Y - cy)
    inside: Mask = distance <= radius + 0.5
    return inside if fill else inside & (distance >= radius - 0.5)


def _triangle(cx: float, cy: float, size: float, direction: str, *, fill: bool) -> Mask:
    if size <= 0:
        return _NOTHING
    half = math.floor(size / 2)
    upright = direction in ("up", "down")
    dx, dy = X - math.floor(cx), Y - math.floor(cy)
    along, aside = (dy + half, np.abs(dx)) if upright else (dx + half, np.abs(dy))
    from_tip = along if direction in ("up", "left") else math.floor(size) - along
    half_width = np.floor(from_tip * float(half) / size)
    inside: Mask = (from_tip >= 0) & (from_tip <= size) & (aside <= half_width)
    base = upright & (from_tip == math.floor(size))
    return inside if fill else inside & ((aside == half_width) | base)


def _heart(cx: int, cy: int, size: float) -> Mask:
    lobe = max(1, math.floor(size / 3))
    return (
        _circle(cx - lobe, cy - lobe // 2, lobe, fill=True)
        | _circle(cx + lobe, cy - lobe // 2, lobe, fill=True)
        | _triangle(cx, cy + lobe, size, "down", fill=True)
    )


def _star(cx: int, cy: int, radius: float) -> Mask:
    reach = math.floor(radius)
    if reach < 2:  # no room for five points
        return (np.abs(X - cx) + np.abs(Y - cy)) <= reach
    arms, feet = -round(reach / 3), round(reach * 0.7)
    # The right half, from the top point to the notch between the feet.
    outline = (
        (0, -reach),
        (0.22 * reach, arms),
        (reach, arms),
        (0.4 * reach, 0.2 * reach),
        (feet, reach),
        (0, 0.45 * reach),
    )
    across, down = np.abs(X - cx), Y - cy
    star = _NOTHING
    for (x1, y1), (x2, y2) in itertools.pairwise(outline):
        if y1 == y2:
            continue
        # Even-odd filling. The nudges keep LEDs that lie exactly on an edge.
        edge = x1 + (down - y1) * (x2 - x1) / (y2 - y1) + (0.3 if y2 > y1 else -0.3)
        star = star ^ (((down < y1) != (down < y2)) & (across < edge))
    tips: Mask = (across == feet) & (down == reach)
    return star | tips
