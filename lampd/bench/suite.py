"""What a suite is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from lampd.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Options:
    settings: Settings
    clips: int | None
    """How many of the spoken clips to play. None is all."""
    models: tuple[str, ...] = ()
    """The Ollama models that were named."""
    quick: bool = False
    """A small sample, to see that a suite runs."""


@dataclass(kw_only=True)
class Findings:
    figures: dict[str, float] = field(default_factory=dict)
    """By name, such as "speech.ours_ms". A name ends in its unit, unless it is a count or ratio."""
    models: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """The reason, for each suite or part of one that could not run."""

    def add(self, other: "Findings") -> None:
        self.figures |= other.figures
        self.models |= other.models
        self.skipped |= other.skipped


Suite = Callable[[Options], Findings]
"""Raises `Unavailable` to be skipped."""
