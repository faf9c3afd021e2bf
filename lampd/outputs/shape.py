"""Describes LEDs that are not the lamp's own 172: a matrix or a strip, perhaps with gaps."""

import functools
import re
from dataclasses import dataclass, field

MAX_LEDS = 4096
GAP = -1

# A band lower than the font can show no picture, so it is lit as a strip is.
_LOWEST_MATRIX = 5


@dataclass(frozen=True)
class Shape:
    """A grid of cells as seen from the front. A strip is one cell high."""

    width: int
    height: int = 1
    ledmap: tuple[int, ...] | None = field(default=None, repr=False)
    """The number of the LED in each cell, or `GAP`. Without it, every cell has the next LED."""

    @functools.cached_property
    def led_count(self) -> int:
        return max(self.ledmap) + 1 if self.ledmap else self.width * self.height

    @property
    def is_strip(self) -> bool:
        across, along = sorted((self.width, self.height))
        return across < _LOWEST_MATRIX and along >= 3 * across

    def __str__(self) -> str:
        return f"{self.width}x{self.height}" if self.height > 1 else str(self.width)


def read_size(written: str) -> Shape:
    """Reads "16x16" or "60". The `ValueError` of anything else says what is expected."""
    if sides := re.fullmatch(r"(\d{1,9})(?:[ +]*[x×*][ +]*(\d{1,9}))?", written.strip().lower()):
        shape = Shape(int(sides[1]), int(sides[2] or 1))
        if 1 <= shape.led_count <= MAX_LEDS:
            return shape
    raise ValueError(f"a strip's length or a matrix such as 16x16, of 1 to {MAX_LEDS} LEDs")
