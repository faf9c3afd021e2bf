"""Defines the layout of the 172 LEDs, and the frame that holds one colour for each."""

import numpy as np
from numpy.typing import NDArray

WIDTH = 10
HEIGHT = 14
GRID_LEDS = WIDTH * HEIGHT
AMBIENT_LEDS = 32
LED_COUNT = GRID_LEDS + AMBIENT_LEDS

GRID = slice(0, GRID_LEDS)
AMBIENT = slice(GRID_LEDS, LED_COUNT)

Frame = NDArray[np.float64]
"""Unrounded sRGB from 0 to 255, of shape (172, 3). Frames are shared, so never change one."""

Mask = NDArray[np.bool_]
"""The grid LEDs that something covers, as booleans of shape (140,)."""

# The column and row of each grid LED, by id.
X = np.arange(GRID_LEDS) % WIDTH
Y = np.arange(GRID_LEDS) // WIDTH

BLACK: Frame = np.zeros((LED_COUNT, 3))


def frame_of(grid: NDArray[np.float64], ambient: NDArray[np.float64]) -> Frame:
    frame = np.empty((LED_COUNT, 3))
    frame[GRID] = grid
    frame[AMBIENT] = ambient
    return frame


def dimmed(frame: Frame, percent: float) -> Frame:
    """Scale a frame, keeping every lit LED lit however low the brightness."""
    if percent == 100:
        return frame
    # This is several times as fast as `max(axis=1)`, because the axis is so short.
    peak = np.maximum(np.maximum(frame[:, :1], frame[:, 1:2]), frame[:, 2:])
    scaled: Frame = frame * np.maximum(percent / 100, 1 / np.maximum(peak, 1))
    return scaled


def to_bytes(frame: Frame) -> NDArray[np.uint8]:
    """Clamp and round half up, as the lamp protocol does."""
    return (np.minimum(np.maximum(frame, 0.0), 255.0) + 0.5).astype(np.uint8)


def to_hex(frame: Frame) -> list[str]:
    return ["#" + digits for digits in to_bytes(frame).tobytes().hex(" ", 3).split()]
