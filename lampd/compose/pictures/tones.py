"""Fits colours that were chosen for a white page to LEDs, where dark is simply unlit."""

import numpy as np

from lampd.compose.pictures.art import CLEAR, Bitmap, Floats, Mask, around

# Levels are those of a colour's strongest channel, 0 to 255.
_DARK = 105
_FLOOR = 120
_SATURATION_POWER = 1.45
# Black is shown as slate blue, which still reads as dark beside white.
_SLATE = np.array([0.72, 0.78, 1.0])
_GREY_SPREAD = 0.3


def for_leds(bitmap: Bitmap) -> Bitmap:
    """Vivid colours, with dark parts lifted where they make the outline and unlit within it."""
    cells, palette = bitmap.cells, bitmap.palette
    levels = palette.max(axis=1)
    solid = cells != CLEAR
    dark = solid & (levels[cells] < _DARK)
    details = dark & ~_outline(dark, solid)
    shown = _tints(palette) * _lifted(levels, levels[cells[solid & ~details]])[:, None]
    return Bitmap(np.where(details, len(palette), cells), np.vstack([shown, np.zeros(3)]))


def _outline(dark: Mask, solid: Mask) -> Mask:
    """The dark cells without which the shape would change. A lone one is an eye, even there."""
    reached: Mask = dark & ~around(solid)[:4].all(axis=0)
    reached &= around(dark).any(axis=0) | (around(solid)[:4].sum(axis=0) < 3)
    while (more := dark & ~reached & around(reached)[:4].any(axis=0)).any():
        reached |= more
    return reached


def _tints(palette: Floats) -> Floats:
    """Each colour at full level, 0 to 1, and more saturated: an LED washes pale colours out."""
    levels = palette.max(axis=1, keepdims=True)
    tints = (palette + 1) / (levels + 1)
    grey = tints.min(axis=1, keepdims=True) > 1 - _GREY_SPREAD
    return np.where(grey & (levels < _DARK), _SLATE, tints**_SATURATION_POWER)


def _lifted(levels: Floats, in_use: Floats) -> Floats:
    """Levels in the same order, from a floor that shows up to full for the picture's brightest."""
    darkest, brightest = in_use.min(), np.percentile(in_use, 85)
    top = min(255, 130 + brightest)
    if brightest - darkest < 1:
        return np.interp(levels, [0, brightest, 256], [_FLOOR, top, 255])
    bottom = max(_FLOOR, darkest * top / brightest) if brightest >= _DARK else _FLOOR + 20
    return np.interp(levels, [darkest, brightest, 256], [bottom, top, 255])
