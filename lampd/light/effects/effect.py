"""What an effect is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lampd.light.frame import Frame

Palette = Sequence[str]
"""One to eight canonical colours."""

Painter = Callable[[float], Frame]
"""The frame at t, the elapsed time over the period. Pure and continuous, for any t."""


@dataclass(frozen=True)
class Effect:
    """A moving scene that takes any palette, and the settings that it looks best with."""

    prepare: Callable[[Palette, float], Painter]
    """From a palette and a density of 0 to 1."""
    colors: tuple[str, ...]
    period_ms: float
    """Larger is slower. Most effects never repeat, so this is only their unit of time."""
    density: float
    """How many drops or stars, how tall the flames, how much cloud."""
    summary: str
    """At most eight words, for the docs and for a language model's prompt."""
    once: bool = False
    """Plays from t = 0 to 1, and holds."""
    backdrop: bool = False
    """The first colour is the background, and the rest are the things on it."""
