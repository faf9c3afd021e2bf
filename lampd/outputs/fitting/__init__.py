"""Fits the lamp's light to a matrix or a strip."""

import math

import numpy as np

from lampd.outputs.fitting.band import Band
from lampd.outputs.fitting.matrix import Matrix
from lampd.outputs.shape import Shape
from lampd.outputs.view import Colors, View
from lampd.outputs.wiring import Wiring


class Fitter:
    """Draws each view in turn on one shape."""

    def __init__(self, shape: Shape, wiring: Wiring) -> None:
        self.has_led = wiring.cells_with_leds(shape)
        self._painter = Band(shape) if shape.is_strip else Matrix(self.has_led)
        self._shown = self._fade_origin = np.zeros((shape.height, shape.width, 3))
        self._fade_started_ms = -math.inf

    @property
    def next_change_ms(self) -> float:
        """When the cells change though the lamp does not, as when only they need to scroll."""
        return self._painter.next_change_ms

    def cells(self, view: View, now_ms: float) -> Colors:
        """Returns the colour of every cell, by row and column."""
        cells = self._painter.paint(view, now_ms)
        # The lamp's own fade begins with a frame that can no longer be taken apart.
        if view.fade:
            if view.fade.started_ms != self._fade_started_ms:
                self._fade_started_ms, self._fade_origin = view.fade.started_ms, self._shown
            cells = cells + (self._fade_origin - cells) * view.fade.share_left
        self._shown = cells
        return cells
