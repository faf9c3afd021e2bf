"""Fits colours that were chosen for a white page to LEDs, where dark is simply unlit."""

import colorsys
from collections.abc import Sequence

import numpy as np

from lampd.looks.pictures.bitmap import CLEAR, Bitmap, Mask, around

# A level is that of a colour's strongest channel, 0 to 255. Hues and saturations are 0 to 1.
_DARK = 105
_LEVEL_CURVE = ((0, _DARK, 190, 240), (115, 140, 195, 255))
# A picture that is dark all over is raised until its brightest parts have this level.
_MIN_TOP_LEVEL = 180
_GREY = 0.3
_SATURATION_POWER = 1.5
# Black is shown as slate blue, which still reads as dark beside white.
_SLATE_HUE = 0.63
# Twemoji's browns are so red that they would glow salmon pink.
_REDDISH_BROWN = (0.02, 0.06)
_BROWN_LEVEL = 220
_BROWN_HUE = 0.07


def for_leds(bitmap: Bitmap) -> Bitmap:
    """Makes colours vivid, lifts dark parts that form the outline, and leaves inner ones unlit."""
    cells, palette = bitmap.cells, bitmap.palette
    levels = palette.max(axis=1)
    solid = cells != CLEAR
    dark = solid & (levels[cells] < _DARK)
    details = dark & ~_outline(dark, solid)
    top = float(np.percentile(levels[cells[solid & ~details]], 85))
    gain = max(1, _MIN_TOP_LEVEL / max(1, top))
    shown = np.array([_vivid(color, gain) for color in palette.tolist()])
    return Bitmap(np.where(details, len(palette), cells), np.vstack([shown, np.zeros(3)]))


def _outline(dark: Mask, solid: Mask) -> Mask:
    """Finds the dark cells without which the shape would change.

    A lone dark cell counts as an eye, even at the edge.
    """
    reached: Mask = dark & ~around(solid)[:4].all(axis=0)
    reached &= around(dark).any(axis=0) | (around(solid)[:4].sum(axis=0) < 3)
    while (more := dark & ~reached & around(reached)[:4].any(axis=0)).any():
        reached |= more
    return reached


def _vivid(color: Sequence[float], gain: float) -> tuple[float, float, float]:
    hue, saturation, level = colorsys.rgb_to_hsv(*color)
    if saturation < _GREY and level < _DARK:
        hue, saturation = _SLATE_HUE, _GREY
    elif saturation >= _GREY:
        if _REDDISH_BROWN[0] < hue < _REDDISH_BROWN[1] and level < _BROWN_LEVEL:
            hue = _BROWN_HUE
        # An LED washes pale colours out.
        saturation = 1 - (1 - saturation) ** _SATURATION_POWER
    lifted = float(np.interp(level * gain, *_LEVEL_CURVE))
    return colorsys.hsv_to_rgb(hue, saturation, lifted)
