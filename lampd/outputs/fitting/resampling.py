"""Works out the weights that stretch the lamp's grid smoothly over other LEDs."""

import numpy as np
from numpy.typing import NDArray

from lampd.outputs.view import View

Floats = NDArray[np.float64]

# These patterns are many small things, and have no shape as a whole.
SCATTERED = frozenset(
    {"bubbles", "code", "confetti", "fireflies", "fireworks", "leaves", "meteors", "rain"}
    | {"music_ripples", "music_sparks", "ripples", "snow", "sparkle", "stars", "twinkle"}
)
_PLAIN = frozenset({"breathing", "cycle", "fade", "solid"})


def is_all_of(view: View, patterns: frozenset[str]) -> bool:
    """Whether only these patterns paint the ground, apart from a plain colour behind them."""
    return bool(view.patterns & patterns) and view.patterns <= patterns | _PLAIN


def weights_at(places: Floats, length: int) -> Floats:
    """Returns, for each place along a line of `length` LEDs, the share that each has in it.

    The curve is Catmull-Rom's. It widens where the places are far apart, so no LED is missed.
    """
    step = float(np.median(np.abs(np.diff(places)))) if len(places) > 1 else length
    apart = np.abs(places[:, None] - np.arange(length)) / max(1, step)
    near = (1.5 * apart - 2.5) * apart**2 + 1
    far = ((2.5 - 0.5 * apart) * apart - 4) * apart + 2
    weights = np.where(apart < 1, near, far * (apart < 2))
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares


def to_and_fro(count: int, length: int, passes: int = 1) -> Floats:
    """Returns `count` even places along a line of LEDs, which turn back at each of its ends."""
    along = np.linspace(0, passes, count) if count > 1 else np.array([0.5])
    places: Floats = (1 - np.abs(along % 2 - 1)) * (length - 1)
    return places


def stretched(weights: Floats, colors: Floats) -> Floats:
    """Applies weights to colours. The curve overshoots, so each channel is held to its range."""
    channels = colors.reshape(-1, 3)
    mixed = (weights @ colors.reshape(weights.shape[1], -1)).reshape(-1, 3)
    held: Floats = np.minimum(np.maximum(mixed, channels.min(axis=0)), channels.max(axis=0))
    return held.reshape(len(weights), -1, 3)
