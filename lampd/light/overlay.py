"""Lays sparkles and pulsing over whatever a program shows."""

import math

import numpy as np

from lampd.light.color import rgb
from lampd.light.frame import LED_COUNT, Frame
from lampd.light.program import Overlay

_GLINT_MS = 700
_ROLLS = np.random.RandomState(32).random_sample((251, LED_COUNT))
_LEDS = np.arange(LED_COUNT)


def overlaid(frame: Frame, overlay: Overlay, elapsed_ms: float) -> Frame:
    if overlay.pulse:
        frame = frame * (0.68 + 0.32 * math.cos(math.tau * elapsed_ms / max(1, abs(overlay.pulse))))
    if overlay.sparkle:
        # Each LED has its own beat, and on some beats it glints.
        beat, into = np.divmod(elapsed_ms / _GLINT_MS + _ROLLS[0], 1)
        glints = _ROLLS[(beat % 250).astype(int) + 1, _LEDS] < overlay.density
        frame = frame + (rgb(overlay.sparkle) - frame) * (glints * np.sin(np.pi * into))[:, None]
    return frame
