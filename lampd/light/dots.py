"""Draws the small, lasting signs on the ring: that the microphone is muted, and stopwatches."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.light.frame import AMBIENT, AMBIENT_LEDS, Frame
from lampd.light.signs import level_on
from lampd.light.timer_signs import SHADE, Tint

_MUTED: Tint = (255, 0, 0)
# The ring begins at the top left, and goes clockwise.
_TOP = AMBIENT_LEDS // 8
_DIMMEST = 0.06
_BRIGHTEST_MUTED = 0.4


class Dot(NamedTuple):
    turn: float
    """How far round the ring it is, from 0 to 1."""
    color: NDArray[np.float64]


def muted_dots(frame: Frame) -> list[Dot]:
    """Returns two dim red dots at the top. They stand still, so the render loop can rest."""
    color = np.array(_MUTED) * max(_DIMMEST, _BRIGHTEST_MUTED * level_on(frame[AMBIENT]))
    return [Dot(led / AMBIENT_LEDS, color) for led in (_TOP - 1, _TOP)]


def hand_dot(frame: Frame, steps: int, tint: Tint, *, paused: bool) -> Dot:
    """Returns a stopwatch's second hand, that many LEDs on from the top."""
    level = max(_DIMMEST, level_on(frame[AMBIENT]) * (0.5 if paused else 1))
    return Dot((_TOP + steps) % AMBIENT_LEDS / AMBIENT_LEDS, np.array(tint) * level)


def dotted(leds: NDArray[np.float64], dots: Sequence[Dot]) -> NDArray[np.float64]:
    """Draws dots on a loop of LEDs. Their neighbours are shaded, so they show on any colour."""
    places = np.array([int(dot.turn * len(leds)) for dot in dots])
    drawn = leds.copy()
    drawn[np.r_[places - 1, places + 1] % len(leds)] *= SHADE
    drawn[places] = [dot.color for dot in dots]
    return drawn


def with_dots(frame: Frame, dots: Sequence[Dot]) -> Frame:
    drawn = frame.copy()
    drawn[AMBIENT] = dotted(frame[AMBIENT], dots)
    return drawn
