"""Where the LEDs are, and soft shapes to light them with.

Distances are in LEDs, with y growing downward. The ambient LEDs lie just outside the grid, so
a field that is worked out for all 172 carries on over the wall.
"""

import numpy as np

from lampd.light.frame import AMBIENT, AMBIENT_LEDS, GRID, HEIGHT, LED_COUNT, WIDTH, X, Y
from lampd.light.oklab import Floats

MIDDLE_X = (WIDTH - 1) / 2
MIDDLE_Y = (HEIGHT - 1) / 2
FLOOR = HEIGHT - 1

_SIDE = AMBIENT_LEDS // 4
_ALONG = (np.arange(_SIDE) + 0.5) / _SIDE
_ACROSS, _DOWN = _ALONG * WIDTH - 0.5, _ALONG * HEIGHT - 0.5
_EDGE = np.ones(_SIDE)

LED_X: Floats = np.concatenate([X, _ACROSS, _EDGE * WIDTH, _ACROSS[::-1], -_EDGE])
LED_Y: Floats = np.concatenate([Y, -_EDGE, _DOWN, _EDGE * HEIGHT, _DOWN[::-1]])

DEPTH: Floats = (LED_Y / FLOOR).clip(0, 1)
"""Each LED's depth, from 0 on the top row to 1 on the bottom row."""
RADIUS: Floats = np.hypot(LED_X - MIDDLE_X, LED_Y - MIDDLE_Y)
ANGLE: Floats = np.arctan2(LED_X - MIDDLE_X, MIDDLE_Y - LED_Y)
"""Each LED's angle about the middle, in radians clockwise from straight up."""
ON_WALL = np.arange(LED_COUNT) >= AMBIENT.start

COLUMNS: Floats = np.arange(WIDTH, dtype=np.float64)
ROWS: Floats = np.arange(HEIGHT, dtype=np.float64)
_NEAREST_COLUMN = LED_X.round().clip(0, WIDTH - 1).astype(np.intp)
_NEAREST_ROW = LED_Y.round().clip(0, FLOOR).astype(np.intp)

# The share that each grid LED has in the light of each ambient LED.
_SPILL = np.exp(-((X - LED_X[AMBIENT, None]) ** 2 + (Y - LED_Y[AMBIENT, None]) ** 2) / 14)
_SPILL /= _SPILL.sum(axis=1, keepdims=True)

# With so few LEDs, numpy's time goes on each call and hardly on the arithmetic. A call takes a
# third less if its constant is already an array.
ZERO, ONE, _TWO, _THREE = (np.array(float(number)) for number in range(4))
_LEAST_EXPONENT = np.array(-30.0)


def cast_on_wall(field: Floats, gain: float = 1, base: float = 0) -> Floats:
    """Replace the ambient part of a field, in place, with a blur of the grid beside it."""
    blur = _SPILL.dot(field[GRID])
    field[AMBIENT] = blur if gain == 1 and base == 0 else base + gain * blur
    return field


def unit(value: Floats) -> Floats:
    """Clips to the range from 0 to 1, in less time than `clip` takes."""
    return np.asarray(np.minimum(np.maximum(value, ZERO), ONE))


def ease(value: Floats, start: float, end: float) -> Floats:
    """Rises smoothly from 0 at `start` to 1 at `end`. `end` may be the lower of the two."""
    part = unit((value - start) / (end - start))
    eased: Floats = part * part * (_THREE - _TWO * part)
    return eased


def bell(offset: Floats, width: Floats | float) -> Floats:
    """Gives 1 at no offset, about a third at `width`, and next to nothing at twice that."""
    # Capped, because exp is many times slower when it underflows.
    return np.asarray(np.exp(np.maximum(-np.square(offset / width), _LEAST_EXPONENT)))


def crossed(by_column: Floats, by_row: Floats) -> Floats:
    """Multiplies profiles by column and by row into shapes over all the LEDs.

    This leaves 24 values to work out for each shape, instead of 172.
    """
    return by_column.take(_NEAREST_COLUMN, -1) * by_row.take(_NEAREST_ROW, -1)


def spots(x: Floats, y: Floats, width: Floats | float, height: Floats | float) -> Floats:
    """Returns soft ovals, each as a row of 172 levels. The arguments are column vectors."""
    return crossed(bell(COLUMNS - x, width), bell(ROWS - y, height))


def distances(x: Floats | float, y: Floats | float) -> Floats:
    """Returns the distance to every LED from a point, or from each of a column of points."""
    apart: Floats = np.sqrt(np.square(LED_X - x) + np.square(LED_Y - y))
    return apart


def streak(behind: Floats, tail: Floats | float, nose: float = 1) -> Floats:
    """Returns the brightness at a distance behind a moving head.

    It rises over a short nose and falls to zero along the tail.
    """
    rise = unit(ONE + behind / nose)
    fall = unit(ONE - behind / tail)
    lit: Floats = rise * fall * fall
    return lit
