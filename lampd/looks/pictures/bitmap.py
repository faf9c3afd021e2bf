"""Holds a picture as a grid of palette indices while it is worked on."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lampd.light.figures import PixelArt

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
_Cell = TypeVar("_Cell", bound=np.generic)

MAX_COLORS = 12
CLEAR = 0
_LETTERS = ".abcdefghijkl"


@dataclass(frozen=True, eq=False)
class Bitmap:
    cells: Ints
    """For each row and column, an index into `palette`."""
    palette: Floats
    """The colours in sRGB from 0 to 255. The entry at `CLEAR` is black and is not drawn."""

    def cropped(self) -> "Bitmap":
        rows, columns = np.nonzero(self.cells)
        box = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        return Bitmap(self.cells[box], self.palette)

    def art(self) -> PixelArt:
        cells = self.cropped().cells
        counts = np.bincount(cells[cells != CLEAR])
        used = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        letters = dict(zip([CLEAR, *used.tolist()], _LETTERS, strict=False))
        return PixelArt(
            tuple("#" + bytes(map(round, color)).hex() for color in self.palette[used].tolist()),
            tuple("".join(letters[cell] for cell in row) for row in cells.tolist()),
        )


def around(grid: NDArray[_Cell]) -> NDArray[_Cell]:
    """Stacks each cell's eight neighbours along a new first axis, the four at its sides first.

    The cells are the last two axes, and there are zeros beyond their edge.
    """
    height, width = grid.shape[-2:]
    framed = np.zeros((*grid.shape[:-2], height + 2, width + 2), grid.dtype)
    framed[..., 1:-1, 1:-1] = grid
    corners = ((0, 1), (2, 1), (1, 0), (1, 2), (0, 0), (0, 2), (2, 0), (2, 2))
    return np.stack([framed[..., y : y + height, x : x + width] for y, x in corners])
