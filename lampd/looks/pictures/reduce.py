"""Shrinks a picture to a few cells, each in one of the picture's own colours.

Averaging makes mud at this size. Instead the colours under a cell vote for it, and one that is
scarce nearby counts for more, which keeps lines and gaps.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lampd.light.oklab import to_oklab
from lampd.looks.pictures.bitmap import CLEAR, Bitmap, Floats, Ints, around

_WIDTH, _HEIGHT = 10, 14
# The grid is tall and most emoji are square or wide, so some stretch buys rows of detail.
_MAX_STRETCH = 1.15
# How far a vote reaches, and how far "nearby" does: standard deviations, in cells.
_VOTE_REACH = 0.3
_NEARBY_REACH = 1.0
# Below 1, so that thin legs and handles win over the space around them.
_CLEAR_WEIGHT = 0.9
# What may be added to each end of an axis, in cells, to bring the edges into line with the grid.
_MARGINS = (0.0, -0.15, 0.2)
_SYMMETRIC_SHARE = 0.93
_PIXELS_PER_CELL = 5
# A spot is kept if it fills this share of a cell and is this far from the cell's colour in Oklab.
_SPOT_SHARE = 0.14
_SPOT_CONTRAST = 0.33


def reduced(artwork: Bitmap, scale: float) -> Bitmap:
    """Shrinks cropped artwork to `scale` times the largest size that fits the grid."""
    height, width = (max(1, round(side * scale)) for side in _size(artwork.cells))
    return _voted(artwork, height, width, _SYMMETRIC_SHARE)


def resized(versions: Sequence[Bitmap], scale: float) -> Bitmap:
    """Returns a drawing at `scale` times its full size.

    `versions` holds the drawing at full size, and then at any smaller sizes.
    """
    wanted = max(versions[0].cells.shape) * scale
    drawing = min(versions, key=lambda version: abs(max(version.cells.shape) - wanted))
    # A cell more or less is not worth spoiling a small version for.
    slack = 0.5 if drawing is versions[0] else 1
    if abs(max(drawing.cells.shape) - wanted) <= slack:
        return drawing
    factor = wanted / max(drawing.cells.shape)
    height, width = (max(1, round(side * factor)) for side in drawing.cells.shape)
    if drawing.cells.shape[1] % 2 and not width % 2:
        width += 1  # keeps a tip or a stem in the middle one cell wide
    fine = drawing.cells.repeat(_PIXELS_PER_CELL, axis=0).repeat(_PIXELS_PER_CELL, axis=1)
    # In a drawing even one odd cell is meant: it may be a wink.
    return _voted(Bitmap(fine, drawing.palette), height, width, symmetric_share=1)


def _voted(artwork: Bitmap, height: int, width: int, symmetric_share: float) -> Bitmap:
    """Resizes artwork by letting its colours vote for each cell.

    If it matches its mirror image in `symmetric_share` of its area, the result is symmetric.
    """
    layers = _layers(artwork)
    symmetric = _mirrored_share(artwork.cells) >= symmetric_share
    down = _best_margins(layers, height, even=_mirrored_share(artwork.cells.T) >= symmetric_share)
    across = _best_margins(layers.swapaxes(1, 2), width, even=symmetric)

    def shares(reach: float) -> Floats:
        rows = _weights(layers.shape[1], height, down, reach)
        share = rows @ layers @ _weights(layers.shape[2], width, across, reach).T
        return (share + share[..., ::-1]) / 2 if symmetric else share

    under = shares(_VOTE_REACH)
    votes = under / np.sqrt(shares(_NEARBY_REACH) + 0.05)
    votes[CLEAR] *= _CLEAR_WEIGHT
    ink = 1 - under[CLEAR]
    if np.count_nonzero(votes.argmax(axis=0)) < ink.sum() / 2:
        # Lines too thin to win anywhere would leave nothing to see.
        votes[CLEAR, ink >= ink.mean()] = 0
    return Bitmap(_with_spots(votes.argmax(axis=0), under, artwork.palette), artwork.palette)


def _layers(bitmap: Bitmap) -> Floats:
    """Returns a layer for each colour, with 1 where that colour is and 0 elsewhere."""
    layers: Floats = (bitmap.cells == np.arange(len(bitmap.palette))[:, None, None]).astype(float)
    return layers


def _mirrored_share(cells: Ints) -> float:
    return float((cells == cells[:, ::-1]).mean())


def _size(cells: Ints) -> tuple[int, int]:
    height, width = cells.shape
    fit = min(_WIDTH / width, _HEIGHT / height)
    stretch = 1 if _is_disc_or_square(cells) else _MAX_STRETCH
    rows, columns = round(height * fit * stretch), round(width * fit * stretch)
    return min(_HEIGHT, rows), min(_WIDTH, columns)


def _is_disc_or_square(cells: Ints) -> bool:
    """Whether the shape is a disc or a square.

    These are not stretched, or a ball would be an egg.
    """
    height, width = cells.shape
    if abs(height - width) > 0.06 * width:
        return False
    down, across = np.linspace(-1, 1, height)[:, None], np.linspace(-1, 1, width)
    solid = cells != CLEAR
    return bool((solid == (down**2 + across**2 <= 1)).mean() > 0.9 or solid.mean() > 0.95)


def _best_margins(layers: Floats, count: int, *, even: bool) -> tuple[float, float]:
    """Finds the top and bottom margins with which `count` rows each come nearest to one colour."""
    tried = [(a, b) for a in _MARGINS for b in _MARGINS if a == b or not even]
    weights = np.vstack([_weights(layers.shape[1], count, pair, _VOTE_REACH) for pair in tried])
    purity = ((weights @ layers) ** 2).sum(axis=(0, 2)).reshape(len(tried), count).sum(axis=1)
    return tried[int(purity.argmax())]


@lru_cache(256)
def _weights(pixels: int, count: int, margins: tuple[float, float], reach: float) -> Floats:
    """Returns how much each of the `pixels` along an axis counts towards each of `count` cells."""
    before, after = margins
    at = before + (np.arange(pixels) + 0.5) / pixels * (count - before - after)
    weights: Floats = np.exp(-0.5 * ((at - np.arange(count)[:, None] - 0.5) / reach) ** 2)
    weights /= weights.sum(axis=1, keepdims=True)
    return weights


def _with_spots(cells: Ints, under: Floats, palette: Floats) -> Ints:
    """Give a cell to each eye, pip or button that was too small to win one."""
    lab = to_oklab(palette)
    contrast = np.linalg.norm(lab[:, None, None] - lab[cells], axis=3)
    won = cells == np.arange(len(palette))[:, None, None]
    near_a_win = around(won).any(axis=0)
    peak = under >= around(under).max(axis=0) - 1e-9
    spots = peak & ~near_a_win & (under > _SPOT_SHARE) & (contrast > _SPOT_CONTRAST)
    spots[CLEAR] = False
    spots &= cells != CLEAR
    return np.where(spots.any(axis=0), (spots * contrast).argmax(axis=0), cells)
