"""Draws timers: a bar while they run, digits for a countdown, and a signal at the end."""

import math

import numpy as np

from lampd.light.font import ROWS, typeset
from lampd.light.frame import GRID, HEIGHT, WIDTH, Frame, X, Y, dimmed, frame_of
from lampd.light.signs import light_level

Tint = tuple[int, int, int]

TIMER_COLORS: tuple[Tint, ...] = ((255, 150, 0), (0, 200, 255), (255, 60, 200), (150, 110, 255))
WORK_COLOR: Tint = (255, 50, 30)
BREAK_COLOR: Tint = (30, 255, 90)
ALARM_COLOR: Tint = (255, 215, 120)

MAX_BARS = 3
BAR_STEPS = WIDTH * 64
"""A bar shrinks in steps too small to see, and the lamp may rest between them."""
# This is far slower than the three flashes a second that can set off a seizure.
SIGNAL_PERIOD_MS = 1000
# On a dark lamp the signal begins at this level, and reaches the full one in about four doublings.
_DIMMEST_SIGNAL = 0.06
_DOUBLES_IN_MS = 10_000

SHADE = 0.12
_COLUMNS = np.arange(WIDTH)
_FROM_CENTRE = np.hypot(X - (WIDTH - 1) / 2, Y - (HEIGHT - 1) / 2)


def with_bar(
    frame: Frame, place: int, steps: int, color: Tint, *, paused: bool, brightness: float
) -> Frame:
    """Draws a timer's bar `place` rows above the bottom. A paused bar is dashed."""
    length = steps * WIDTH / BAR_STEPS
    cover = (length - _COLUMNS).clip(0, 1)[:, None]
    # The pale tip and the shaded track keep it legible on a scene of its own colour.
    tip = (_COLUMNS + 2 - length).clip(0, 1)[:, None] * 0.6
    bar = dimmed(np.array(color) * (1 - tip) + 255 * tip, brightness)
    if paused:
        cover = cover * (_COLUMNS % 2 == 0)[:, None]
    row = slice((HEIGHT - 1 - place) * WIDTH, (HEIGHT - place) * WIDTH)
    painted = frame.copy()
    painted[row] = bar * cover + frame[row] * SHADE * (1 - cover)
    return painted


def with_digits(frame: Frame, seconds: int, *, paused: bool, brightness: float) -> Frame:
    """Draws the seconds left over the shaded scene, or minutes above seconds from 100 up."""
    lines = [str(seconds)] if seconds < 100 else [str(seconds // 60), f"{seconds % 60:02}"]
    scale = 2 if seconds < 10 else 1
    lit = np.zeros((HEIGHT, WIDTH), dtype=bool)
    top = (HEIGHT - len(lines) * (ROWS * scale + 1) + 1) // 2
    for line in lines:
        dots = typeset(line)[:, :-1].repeat(scale, axis=0).repeat(scale, axis=1)
        left = (WIDTH - dots.shape[1]) // 2
        lit[top : top + len(dots), left : left + dots.shape[1]] = dots
        top += ROWS + 1
    painted = frame.copy()
    painted[GRID] *= SHADE
    ink = TIMER_COLORS[1] if paused else (255, 255, 255)
    painted[GRID][lit.ravel()] = dimmed(np.array([ink], dtype=float), brightness)
    return painted


def signal(frame: Frame, elapsed_ms: float, length_ms: float, color: Tint) -> Frame:
    """Replaces the frame with a beat of the whole lamp, and white ripples that no scene has.

    It begins with about as much light as the frame, and grows for as long as it is ignored.
    """
    # A brief signal has less time to be noticed in, and still doubles twice.
    doublings = elapsed_ms / min(_DOUBLES_IN_MS, max(1, length_ms / 2))
    peak = min(1, max(_DIMMEST_SIGNAL, light_level(frame)) * 2 ** min(doublings, 5))
    turn = math.tau * elapsed_ms / SIGNAL_PERIOD_MS
    level = peak * (0.575 + 0.425 * math.cos(turn))
    ripple = ((1 + np.cos(_FROM_CENTRE * 1.1 - turn)) / 2)[:, None] ** 3
    tint = np.array(color, dtype=float)
    return frame_of(tint * 0.8 * (1 - ripple) + 255 * ripple, tint) * level
