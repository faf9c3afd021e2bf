"""Converts to and from Oklab, the perceptual colour space for blending and editing colours.

The matrices are those that Björn Ottosson published with it. They are applied here in numpy
because a colour library converts one colour at a time, and a frame has 172.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
).T
_TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
).T
_FROM_LAB = np.linalg.inv(_TO_LAB)
_FROM_CONES = np.linalg.inv(_TO_CONES)


def to_oklab(srgb: Floats) -> Floats:
    """Converts sRGB from 0 to 255, given along the last axis, to Oklab."""
    level = srgb / 255
    linear = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    lab: Floats = np.cbrt(linear @ _TO_CONES) @ _TO_LAB
    return lab


def to_srgb(lab: Floats) -> Floats:
    """Converts Oklab to sRGB from 0 to 255, clipped to what an LED can show."""
    linear = ((lab @ _FROM_LAB) ** 3 @ _FROM_CONES).clip(0, 1)
    level = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.asarray(level * 255, dtype=np.float64)
