"""Defines the typed edits that can be made to any program."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from lampd.light.commands import Move
from lampd.light.named_colors import NamedColor

Axis = Literal["speed", "warmth", "saturation", "energy", "size", "density", "level"]
Zone = Literal["ring", "panel", "top", "bottom", "left", "right"]
Decoration = Literal["sparkle", "pulse", "flash"]


@dataclass(frozen=True)
class GradedEdit:
    """An edit that comes in amounts, so that it can be continued or partly taken back."""

    steps: float
    """The amount, where 1 is the usual step. A negative amount asks for less."""
    zone: Zone | None = field(default=None, kw_only=True)
    """The one zone whose colour it changes, if it is not for all of the light."""

    def scaled(self, share: float) -> Self:
        return replace(self, steps=self.steps * share)


@dataclass(frozen=True)
class Adjust(GradedEdit):
    axis: Axis
    kelvin_a_step: float | None = None
    """The size of a step when the request gives one, as in "warmer by 500 kelvin"."""


@dataclass(frozen=True)
class ShiftColor(GradedEdit):
    """Adds or reduces a colour."""

    named: NamedColor


@dataclass(frozen=True)
class Decorate(GradedEdit):
    """Adds a decoration, or makes it stronger or weaker."""

    decoration: Decoration
    color: str | None = None


@dataclass(frozen=True)
class Nudge(GradedEdit):
    """Moves a drawing by two LEDs for each step."""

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
class Paint:
    zone: Zone
    named: NamedColor


@dataclass(frozen=True)
class Figure:
    """Puts a picture before a pattern. With no name, it takes the picture away."""

    name: str | None


@dataclass(frozen=True)
class Backdrop:
    """Brings in a pattern, such as snow, and keeps any drawing before it."""

    pattern: str


@dataclass(frozen=True)
class ReplaceColor:
    old: NamedColor
    new: NamedColor
    both_ways: bool = False


@dataclass(frozen=True)
class SwapColors:
    """Swaps the program's own colours, whichever they are."""


@dataclass(frozen=True)
class Reverse:
    """Plays the program in the other direction."""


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
    | Paint
    | Figure
    | Backdrop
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
    "level": 1.4,
}
"""The factor of one step, for each axis on which "twice" and "half" have a meaning."""


class UnsupportedEdit(Exception):
    """The edit cannot be made to this program here, though the model may manage it."""


class NothingToChange(Exception):
    """The edit would change nothing. The message says why."""
