"""Describes the order in which a strip runs through the lamp, and its order of colours."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lampd.light.frame import AMBIENT_LEDS, GRID_LEDS, HEIGHT, WIDTH

CORNERS = ("top-left", "top-right", "bottom-left", "bottom-right")
COLOR_ORDERS = ("rgb", "rbg", "grb", "gbr", "brg", "bgr")


@dataclass(frozen=True, kw_only=True)
class Wiring:
    """How the strip is wired, seen from the front. The defaults are the lamp protocol's order."""

    origin: str = "top-left"
    """The corner at which the strip enters the grid."""
    columns: bool = False
    """Whether it runs along columns, and not rows."""
    serpentine: bool = False
    """Whether every second line runs back."""
    ring_first: bool = False
    ring_start: int = 0
    """Where it enters the ring, in LEDs clockwise from the top left corner."""
    ring_reversed: bool = False
    order: str = "rgb"

    def led_ids(self) -> NDArray[np.intp]:
        """Returns the id of each LED along the strip."""
        ids = np.arange(GRID_LEDS).reshape(HEIGHT, WIDTH)
        ids = ids[:: -1 if "bottom" in self.origin else 1, :: -1 if "right" in self.origin else 1]
        lines = (ids.T if self.columns else ids).copy()
        if self.serpentine:
            lines[1::2] = lines[1::2, ::-1]
        steps = np.arange(AMBIENT_LEDS) * (-1 if self.ring_reversed else 1)
        grid, ring = lines.ravel(), GRID_LEDS + (self.ring_start + steps) % AMBIENT_LEDS
        return np.concatenate([ring, grid] if self.ring_first else [grid, ring])

    def byte_sources(self) -> NDArray[np.intp]:
        """Returns, for each byte on the wire, its index in a flattened frame."""
        channels = np.array(["rgb".index(letter) for letter in self.order])
        return np.ravel(3 * self.led_ids()[:, None] + channels)
