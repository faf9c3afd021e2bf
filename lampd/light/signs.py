"""Draws the lamp's own signs over the program: short notices, and signals on its ring."""

import functools
import math
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.light import font
from lampd.light.color import rgb
from lampd.light.elements import COLUMN_MS
from lampd.light.frame import AMBIENT, AMBIENT_LEDS, GRID, HEIGHT, LED_COUNT, WIDTH, Frame
from lampd.light.shapes import stamp

_INK = rgb("#ffe4c4")
_NOTICE_MS = 4000
_TWO_LINES = re.compile(r"(\d{1,2}):(\d\d)")

# A model that fails at once should not make the ring flicker.
_THINKING_DELAY_MS = 150
_THINKING_ROUND_MS = 2400

NOT_UNDERSTOOD_MS = 1200
_LISTENING = rgb("#40a0ff")
_NOT_UNDERSTOOD = rgb("#ff7000")
_BREATH_MS = 2000
_APPEARS_MS = 120
# A sign is as bright as the frame under it, and never dimmer than these levels.
_BY_DAY, _AT_NIGHT = 0.3, 0.06
_DAY_HOURS = range(7, 22)
# Text and bars are never dimmer than this, so that they can be read by day too.
_LEGIBLE = 0.15
# How much brighter than the light as a whole a sign may be.
_STANDS_OUT = 2
_GAMMA = 2.2

SignKind = Literal["listening", "not_understood"]


class Sign(NamedTuple):
    kind: SignKind
    started_ms: float


def two_lines(upper: str, lower: str, color: NDArray[np.float64]) -> Frame:
    """Draws two glyphs above two others, staggered so that the four are centred."""
    frame = np.zeros((LED_COUNT, 3))
    frame[GRID][stamp(font.typeset(upper), 8 - font.width_of(upper), 1)] = color
    frame[GRID][stamp(font.typeset(lower), 2, 8)] = color
    frame[AMBIENT] = color * 0.25
    return frame


@dataclass(frozen=True)
class Notice:
    """An answer, or the name of what rings, shown as a few characters."""

    text: str
    started_ms: float

    @functools.cached_property
    def ends_ms(self) -> float:
        columns = 0 if _TWO_LINES.fullmatch(self.text) else font.width_of(self.text)
        return self.started_ms + max(_NOTICE_MS, (columns + WIDTH) * COLUMN_MS)

    def frame(self, now_ms: float) -> Frame:
        if lines := _TWO_LINES.fullmatch(self.text):
            return two_lines(lines[1], lines[2], _INK)
        width = font.width_of(self.text)
        moved = int((now_ms - self.started_ms) // COLUMN_MS)
        left = (WIDTH - width) // 2 if width <= WIDTH else WIDTH // 2 - moved
        frame = np.zeros((LED_COUNT, 3))
        frame[GRID][stamp(font.typeset(self.text), left, (HEIGHT - font.ROWS) // 2)] = _INK
        frame[AMBIENT] = _INK * 0.25
        return frame

    def within_ring(self, ringing: Frame, now_ms: float) -> Frame:
        """Takes the panel from a timer's signal, which beats on around it."""
        frame = self.frame(now_ms) * max(_LEGIBLE, float(ringing.max()) / 255)
        frame[AMBIENT] = ringing[AMBIENT]
        return frame


def light_level(frame: Frame) -> float:
    """Returns the level, from 0 to 1, of a plain white that gives as much light as the frame."""
    return float(np.mean((frame.clip(0, 255) / 255) ** _GAMMA) ** (1 / _GAMMA))


def sign_brightness(frame: Frame, brightness: float) -> float:
    """Returns the brightness in percent for text or a bar on this frame.

    A dark frame gets a dim sign, whatever the lamp's brightness.
    """
    return min(brightness, 100 * max(_LEGIBLE, _STANDS_OUT * light_level(frame)))


def level_on(frame: Frame) -> float:
    """Returns the level of the frame's brightest LED, or less if only a few LEDs are bright."""
    return min(float(frame.max()) / 255, _STANDS_OUT * light_level(frame))


def is_day(since_midnight_ms: float) -> bool:
    return since_midnight_ms // 3_600_000 % 24 in _DAY_HOURS


def least_level(since_midnight_ms: float) -> float:
    """Returns the level of a sign on a dark lamp at this time of day."""
    return _BY_DAY if is_day(since_midnight_ms) else _AT_NIGHT


def with_sign(frame: Frame, sign: Sign, now_ms: float, least: float) -> Frame:
    """Shows a sign on the ring.

    Listening breathes in blue; not understood swells twice in amber.
    """
    elapsed_ms = now_ms - sign.started_ms
    level = max(least, level_on(frame[AMBIENT]))
    if sign.kind == "listening":
        breath = 0.8 + 0.2 * math.cos(math.tau * elapsed_ms / _BREATH_MS)
        return _with_ring(frame, _LISTENING * level * breath, elapsed_ms / _APPEARS_MS)
    swell = math.sin(math.tau * min(1, elapsed_ms / NOT_UNDERSTOOD_MS)) ** 2
    # It stays below the ring's own level, so that it shows on amber too.
    return _with_ring(frame, _NOT_UNDERSTOOD * max(least, level / 2), swell)


def with_thinking(frame: Frame, elapsed_ms: float, least: float) -> Frame:
    """Sends a soft light round the ring, to show that the lamp is thinking."""
    angle = math.tau * (np.arange(AMBIENT_LEDS) / AMBIENT_LEDS - elapsed_ms / _THINKING_ROUND_MS)
    near = (((1 + np.cos(angle)) / 2) ** 8)[:, None]
    # The rest of the ring sinks a little, so that it shows on white too.
    ring = frame[AMBIENT] * (1 - near) * 0.75 + _INK * near * max(least, level_on(frame))
    return _with_ring(frame, ring, (elapsed_ms - _THINKING_DELAY_MS) / 400)


def _with_ring(frame: Frame, ring: NDArray[np.float64], strength: float) -> Frame:
    """Blends new colours into the ring, and leaves the grid as it is."""
    signed = frame.copy()
    signed[AMBIENT] += (ring - frame[AMBIENT]) * min(1, max(0, strength))
    return signed
