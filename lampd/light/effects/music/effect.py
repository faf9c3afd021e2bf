"""Defines `MusicEffect`, and plays one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lampd.light.commands import PatternParams
from lampd.light.effects.effect import Palette
from lampd.light.effects.geometry import FLOOR, LED_X, LED_Y, distances
from lampd.light.frame import Frame
from lampd.light.sound import Sound

MusicPainter = Callable[[float, Sound], Frame]
"""Gives the frame for a sound at t, which is in seconds at the usual speed. It is pure.

In silence every level of the sound is 0, and the frame must be calm but not dark.
"""

USUAL_PERIOD_MS = 1000
USUAL_DENSITY = 0.5
# Any slower, and things would still be in sight when they drop out of the sound's history.
_SLOWEST, _FASTEST = 0.4, 4
_UPSIDE_DOWN = np.argmin(distances(LED_X[:, None], FLOOR - LED_Y[:, None]), axis=1)


@dataclass(frozen=True)
class MusicEffect:
    prepare: Callable[[Palette, float], MusicPainter]
    """Makes the painter from a palette and a density of 0 to 1."""
    colors: tuple[str, ...]
    summary: str
    backdrop: bool = False
    """Whether the first colour is the background, and the rest are the things on it."""


class Dancing:
    """The motion of a music effect. Sound cannot run backwards, so in reverse it is upside down."""

    uses_canvas = False

    def __init__(self, effect: MusicEffect, params: PatternParams) -> None:
        self._at = effect.prepare(params.palette, min(1, max(0, params.density or 0)))
        self._period_ms = max(1, abs(params.period_ms or 1))
        self._pace = min(_FASTEST, max(_SLOWEST, USUAL_PERIOD_MS / self._period_ms))
        self._is_upside_down = params.reverse

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float, sound: Sound) -> Frame:
        paced = sound if self._pace == 1 else sound.paced(self._pace)
        frame = self._at(elapsed_ms / self._period_ms, paced)
        return frame[_UPSIDE_DOWN] if self._is_upside_down else frame

    def next_change_ms(self, elapsed_ms: float) -> float:
        return elapsed_ms
