"""Lays sparkles and pulsing over whatever a program shows."""

import math

import numpy as np

from lampd.light.color import rgb
from lampd.light.frame import AMBIENT, GRID, LED_COUNT, Frame
from lampd.light.program import MusicPulse, Overlay
from lampd.light.sound import Sound

_GLINT_MS = 700
_ROLLS = np.random.RandomState(32).random_sample((251, LED_COUNT))
_LEDS = np.arange(LED_COUNT)
_ZONES = {"ring": AMBIENT, "panel": GRID, None: slice(None)}
# However deep the pulse, the look stays visible between two beats.
_DEEPEST = 0.88


def overlay_moves(overlay: Overlay | None, sound: Sound) -> bool:
    return bool(
        overlay and (overlay.sparkle or overlay.pulse or (overlay.music and sound.presence))
    )


def overlaid(frame: Frame, overlay: Overlay, elapsed_ms: float, sound: Sound) -> Frame:
    if overlay.music and sound.presence:
        frame = _pulsed(frame, overlay.music, sound)
    if overlay.pulse:
        frame = frame * (0.68 + 0.32 * math.cos(math.tau * elapsed_ms / max(1, abs(overlay.pulse))))
    if overlay.sparkle:
        # Each LED has its own beat, and on some beats it glints.
        beat, into = np.divmod(elapsed_ms / _GLINT_MS + _ROLLS[0], 1)
        glints = _ROLLS[(beat % 250).astype(int) + 1, _LEDS] < overlay.density
        frame = frame + (rgb(overlay.sparkle) - frame) * (glints * np.sin(np.pi * into))[:, None]
    return frame


def _pulsed(frame: Frame, pulse: MusicPulse, sound: Sound) -> Frame:
    """Shows the look as it is at a beat and in silence, and dimmer between beats."""
    drive = sound.drive(max(1, abs(pulse.fall_ms)) / 1000)
    pulsed = frame.copy()
    pulsed[_ZONES[pulse.zone]] *= 1 - sound.presence * min(abs(pulse.depth), _DEEPEST) * (1 - drive)
    return pulsed
