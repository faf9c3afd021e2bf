"""Describes the order in which a strip runs through the LEDs, and its order of colours."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lampd.light.frame import AMBIENT_LEDS, GRID_LEDS, HEIGHT, WIDTH
from lampd.outputs.shape import GAP, Shape

CORNERS = ("top-left", "top-right", "bottom-left", "bottom-right")
COLOR_ORDERS = ("rgb", "rbg", "grb", "gbr", "brg", "bgr")
WHITE_ORDERS = tuple(map("".join, itertools.permutations("rgbw")))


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

    @property
    def has_white(self) -> bool:
        return "w" in self.order

    def led_ids(self) -> NDArray[np.intp]:
        """Returns the id of each LED along the strip of the lamp's own 172."""
        steps = np.arange(AMBIENT_LEDS) * (-1 if self.ring_reversed else 1)
        ring = GRID_LEDS + (self.ring_start + steps) % AMBIENT_LEDS
        grid = self._way_through(WIDTH, HEIGHT)
        return np.concatenate([ring, grid] if self.ring_first else [grid, ring])

    def cell_ids(self, shape: Shape) -> NDArray[np.intp]:
        """Returns the cell of each LED along the strip, or `GAP` for one that a map leaves out."""
        cells = self._way_through(shape.width, shape.height)
        if shape.ledmap is None:
            return cells
        leds, ids = np.array(shape.ledmap), np.full(shape.led_count, GAP, dtype=np.intp)
        ids[leds[leds != GAP]] = cells[leds != GAP]
        return ids

    def cells_with_leds(self, shape: Shape) -> NDArray[np.bool_]:
        """Returns whether each cell has an LED, by row and column."""
        cells = np.arange(shape.height * shape.width).reshape(shape.height, shape.width)
        return np.isin(cells, self.cell_ids(shape))

    def byte_sources(self, ids: NDArray[np.intp] | None = None) -> NDArray[np.intp]:
        """Returns, for each byte on the wire, its index in the flattened LEDs.

        `ids` are the LEDs along the strip, if they are not the lamp's own.
        """
        channels = np.array(["rgbw".index(letter) for letter in self.order])
        along = self.led_ids() if ids is None else ids
        return np.ravel(len(channels) * along[:, None] + channels)

    def _way_through(self, width: int, height: int) -> NDArray[np.intp]:
        ids = np.arange(width * height).reshape(height, width)
        ids = ids[:: -1 if "bottom" in self.origin else 1, :: -1 if "right" in self.origin else 1]
        lines = (ids.T if self.columns else ids).copy()
        if self.serpentine:
            lines[1::2] = lines[1::2, ::-1]
        return lines.ravel()
