"""What the lamp shows of itself over the program: a short notice, and the sign of thinking."""

import math
import re
from dataclasses import dataclass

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


def two_lines(upper: str, lower: str, color: NDArray[np.float64]) -> Frame:
    """Two glyphs above two others, staggered so that the four are centred."""
    frame = np.zeros((LED_COUNT, 3))
    frame[GRID][stamp(font.typeset(upper), 8 - font.width_of(upper), 1)] = color
    frame[GRID][stamp(font.typeset(lower), 2, 8)] = color
    frame[AMBIENT] = color * 0.25
    return frame


@dataclass(frozen=True)
class Notice:
    """An answer in a few characters, since the lamp has no voice."""

    text: str
    started_ms: float

    @property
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


def with_thinking(frame: Frame, elapsed_ms: float) -> Frame:
    """A soft light goes round the ambient ring. The grid is left as it is."""
    strength = min(1, (elapsed_ms - _THINKING_DELAY_MS) / 400)
    if strength <= 0:
        return frame
    angle = math.tau * (np.arange(AMBIENT_LEDS) / AMBIENT_LEDS - elapsed_ms / _THINKING_ROUND_MS)
    near = (((1 + np.cos(angle)) / 2) ** 8)[:, None]
    # The rest of the ring sinks a little, so that it shows on white too.
    ring = frame[AMBIENT] * (1 - near) * 0.75 + _INK * near * max(0.35, frame.max() / 255)
    signed = frame.copy()
    signed[AMBIENT] += (ring - frame[AMBIENT]) * strength
    return signed
