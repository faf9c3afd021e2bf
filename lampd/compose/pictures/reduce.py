"""Brings a picture to a few cells, each in one of the picture's own colours.

Averaging makes mud at this size. Instead the colours under a cell vote for it, and one that is
scarce nearby counts for more, which keeps lines and gaps.
"""

from functools import lru_cache

import numpy as np

from lampd.compose.pictures.art import CLEAR, Bitmap, Floats, Ints, around
from lampd.light.oklab import to_oklab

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
# A spot is kept if it fills this share of a cell and is this far from the cell's colour in Oklab.
_SPOT_SHARE = 0.14
_SPOT_CONTRAST = 0.33


def reduced(artwork: Bitmap, scale: float) -> Bitmap:
    """Cropped artwork at `scale` times the largest size that fits the grid."""
    layers = _layers(artwork)
    symmetric = _is_symmetric(artwork.cells)
    height, width = (max(1, round(side * scale)) for side in _size(artwork.cells))
    down = _best_margins(layers, height, even=False)
    across = _best_margins(layers.swapaxes(1, 2), width, even=symmetric)

    def shares(reach: float) -> Floats:
        rows = _weights(layers.shape[1], height, down, reach)
        share = rows @ layers @ _weights(layers.shape[2], width, across, reach).T
        return (share + share[..., ::-1]) / 2 if symmetric else share

    under = shares(_VOTE_REACH)
    votes = under / np.sqrt(shares(_NEARBY_REACH) + 0.05)
    votes[CLEAR] *= _CLEAR_WEIGHT
    return Bitmap(_with_spots(votes.argmax(axis=0), under, artwork.palette), artwork.palette)


def resized(drawing: Bitmap, scale: float) -> Bitmap:
    """A drawing with whole rows and columns repeated or left out, so its lines stay sharp."""
    cells = drawing.cells
    height, width = (max(1, round(side * scale)) for side in cells.shape)
    if (height, width) == cells.shape:
        return drawing
    lab = to_oklab(drawing.palette)[cells]
    rows, columns = _lines(lab, height), _lines(lab.swapaxes(0, 1), width)
    return Bitmap(cells[np.ix_(rows, columns)], drawing.palette)


def _lines(lab: Floats, count: int) -> list[int]:
    """The `count` rows that, spread out again, look most like all the rows, in their order."""
    total = len(lab)
    even = (np.arange(count) + 0.5) * total / count - 0.5
    # Halves round towards the middle, which keeps a symmetric drawing so.
    middle = (total - 1) / 2
    if count >= total:
        return [round(at + 1e-6 * (middle - at)) for at in even.tolist()]
    unlike = np.linalg.norm(lab[:, None] - lab, axis=3).sum(axis=2)
    kept = list(range(total))
    mirrored = bool(np.allclose(lab, lab[::-1]))

    def loss(dropped: set[int]) -> float:
        rest = np.array([row for row in kept if row not in dropped])
        apart = np.abs(np.arange(total)[:, None] - rest)
        return float((unlike[:, rest] * (1 + apart) + apart).min(axis=1).sum())

    while len(kept) > count:
        choices = [{row, total - 1 - row} if mirrored else {row} for row in kept]
        dropped = min((rows for rows in choices if len(rows) < len(kept)), key=loss, default=None)
        if dropped is None:
            break
        kept = [row for row in kept if row not in dropped]
    return kept


def _layers(bitmap: Bitmap) -> Floats:
    """For each colour, 1 where it is and 0 elsewhere."""
    layers: Floats = (bitmap.cells == np.arange(len(bitmap.palette))[:, None, None]).astype(float)
    return layers


def _is_symmetric(cells: Ints) -> bool:
    return bool((cells == cells[:, ::-1]).mean() >= _SYMMETRIC_SHARE)


def _size(cells: Ints) -> tuple[int, int]:
    height, width = cells.shape
    fit = min(_WIDTH / width, _HEIGHT / height)
    stretch = 1 if _is_disc_or_square(cells) else _MAX_STRETCH
    rows, columns = round(height * fit * stretch), round(width * fit * stretch)
    return min(_HEIGHT, rows), min(_WIDTH, columns)


def _is_disc_or_square(cells: Ints) -> bool:
    """A stretched ball is an egg."""
    height, width = cells.shape
    if abs(height - width) > 0.06 * width:
        return False
    down, across = np.linspace(-1, 1, height)[:, None], np.linspace(-1, 1, width)
    solid = cells != CLEAR
    return bool((solid == (down**2 + across**2 <= 1)).mean() > 0.9 or solid.mean() > 0.95)


def _best_margins(layers: Floats, count: int, *, even: bool) -> tuple[float, float]:
    """The margins above and below with which `count` rows each come nearest to one colour."""
    tried = [(a, b) for a in _MARGINS for b in _MARGINS if a == b or not even]
    weights = np.vstack([_weights(layers.shape[1], count, pair, _VOTE_REACH) for pair in tried])
    purity = ((weights @ layers) ** 2).sum(axis=(0, 2)).reshape(len(tried), count).sum(axis=1)
    return tried[purity.argmax()]


@lru_cache(256)
def _weights(pixels: int, count: int, margins: tuple[float, float], reach: float) -> Floats:
    """How much each of the `pixels` along an axis counts towards each of `count` cells."""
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
