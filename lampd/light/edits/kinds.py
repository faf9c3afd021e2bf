"""The typed changes that can be made to any program."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from lampd.light.commands import Move
from lampd.light.named_colors import NamedColor

Axis = Literal["speed", "warmth", "saturation", "energy", "size", "density"]
Decoration = Literal["sparkle", "pulse", "flash"]


@dataclass(frozen=True)
class GradedEdit:
    """An edit that comes in amounts, so that it can be continued or partly taken back."""

    steps: float
    """1 is the usual amount. Negative is less."""

    def scaled(self, share: float) -> Self:
        return replace(self, steps=self.steps * share)


@dataclass(frozen=True)
class Adjust(GradedEdit):
    axis: Axis
    kelvin_a_step: float | None = None
    """For "warmer by 500 kelvin"."""


@dataclass(frozen=True)
class ShiftColor(GradedEdit):
    """More or less of a colour."""

    named: NamedColor


@dataclass(frozen=True)
class Decorate(GradedEdit):
    """Add a decoration, or more of it, or less."""

    decoration: Decoration
    color: str | None = None


@dataclass(frozen=True)
class Nudge(GradedEdit):
    """A step is two LEDs."""

    way: Literal["up", "down", "left", "right"]


@dataclass(frozen=True)
class Place:
    edge: Literal["up", "down", "centre"]


@dataclass(frozen=True)
class Undecorate:
    decoration: Decoration


@dataclass(frozen=True)
class RemoveColor:
    named: NamedColor


@dataclass(frozen=True)
class Recolor:
    colors: tuple[NamedColor, ...]


@dataclass(frozen=True)
class Background:
    named: NamedColor


@dataclass(frozen=True)
class ReplaceColor:
    old: NamedColor
    new: NamedColor
    both_ways: bool = False
    is_correction: bool = False
    """ "Green, not blue" wants green even where no blue shows."""


@dataclass(frozen=True)
class SwapColors:
    """Whichever colours it has."""


@dataclass(frozen=True)
class Reverse:
    """Play it the other way."""


@dataclass(frozen=True)
class Flip:
    way: Literal["down", "across"]


@dataclass(frozen=True)
class Animate:
    move: Move | None


Edit = (
    Adjust
    | ShiftColor
    | Decorate
    | Nudge
    | Place
    | Undecorate
    | RemoveColor
    | Recolor
    | Background
    | ReplaceColor
    | SwapColors
    | Reverse
    | Flip
    | Animate
)

STEP_FACTORS: dict[Axis, float] = {
    "speed": 1.6,
    "saturation": 1.4,
    "size": 1.3,
    "density": 1.45,
}
"""What one step multiplies by, where "twice" and "half" have a meaning."""


class UnsupportedEdit(Exception):
    """The edit cannot be made to this program here, though the model may manage it."""


class NothingToChange(Exception):
    """The edit would change nothing. The message says why."""
