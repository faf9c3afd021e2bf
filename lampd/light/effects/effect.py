"""Defines `Effect` and the types of its palette and its painter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lampd.light.frame import Frame

Palette = Sequence[str]
"""One to eight colours, each as ``#rrggbb``."""

Painter = Callable[[float], Frame]
"""Gives the frame at t, the elapsed time over the period. It is pure and continuous for any t."""


@dataclass(frozen=True)
class Effect:
    """A moving scene that takes any palette, and the settings that it looks best with."""

    prepare: Callable[[Palette, float], Painter]
    """Makes the painter from a palette and a density of 0 to 1."""
    colors: tuple[str, ...]
    period_ms: float
    """A larger period is slower. Most effects never repeat, so this is only their unit of time."""
    density: float
    """Sets how much there is: the number of drops or stars, the flames' height or the cloud."""
    summary: str
    """A description of at most eight words, for the docs and for a language model's prompt."""
    once: bool = False
    """Whether it plays from t = 0 to 1 and then holds its last frame."""
    backdrop: bool = False
    """Whether the first colour is the background, and the rest are the things on it."""
