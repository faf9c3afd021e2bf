"""Defines the typed edits that can be made to any program."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from lampd.light.commands import Move
from lampd.light.layers import Layer, Zone
from lampd.light.named_colors import NamedColor
from lampd.light.program import Program

Axis = Literal["speed", "warmth", "saturation", "energy", "size", "density", "level"]
Decoration = Literal["sparkle", "pulse", "flash"]
Spot = Literal[
    "top", "bottom", "left", "right", "centre", "top left", "top right", "bottom left",
    "bottom right",
]  # fmt: skip


class Part(NamedTuple):
    """Some of a look's layers or one of its zones. With neither, it is the background."""

    name: str
    layers: tuple[int, ...] = ()
    """Their places in `layers_of` the program."""
    zone: Zone | None = None


BACKGROUND = Part("background")


@dataclass(frozen=True)
class _OfAPart:
    part: Part | None = field(default=None, kw_only=True)
    """What it changes, if it is not for all of the light."""


@dataclass(frozen=True)
class GradedEdit(_OfAPart):
    """An edit that comes in amounts, so that it can be continued or partly taken back."""

    steps: float
    """The amount, where 1 is the usual step. A negative amount asks for less."""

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
class Place(_OfAPart):
    spot: Spot


@dataclass(frozen=True)
class Undecorate(_OfAPart):
    decoration: Decoration


@dataclass(frozen=True)
class RemoveColor(_OfAPart):
    named: NamedColor


@dataclass(frozen=True)
class Recolor(_OfAPart):
    colors: tuple[NamedColor, ...]


@dataclass(frozen=True)
class Background(_OfAPart):
    named: NamedColor


@dataclass(frozen=True)
class Fill(_OfAPart):
    """Gives a zone a light of its own. With no zone, that light becomes the background."""

    zone: Zone | None
    look: Program
    soft: bool = False


@dataclass(frozen=True)
class AddScene(_OfAPart):
    """Puts a scene behind a picture, in the place of a plain light, or beside another scene."""

    look: Program


@dataclass(frozen=True)
class AddLayer(_OfAPart):
    """Adds a picture, a text, the clock or an effect. With a part, it takes that part's place."""

    layer: Layer
    spot: Spot | None = None
    """Where it was asked for."""
    leaning: Spot | None = None
    """Where such a thing belongs, as the moon does at the top."""
    count: int = 1
    size_steps: float = 0


@dataclass(frozen=True)
class Remove(_OfAPart):
    """Takes its part away. A zone goes dark."""


@dataclass(frozen=True)
class Only(_OfAPart):
    """Keeps its part, and takes the rest away."""


@dataclass(frozen=True)
class SetLevel(_OfAPart):
    """Sets its part to a share of its usual brightness."""

    level: float


@dataclass(frozen=True)
class Exchange(_OfAPart):
    """Makes two figures change places, or a zone and the rest of the lamp change their light."""


@dataclass(frozen=True)
class ReplaceColor(_OfAPart):
    old: NamedColor
    new: NamedColor
    both_ways: bool = False


@dataclass(frozen=True)
class SwapColors(_OfAPart):
    """Swaps the program's own colours, whichever they are."""


@dataclass(frozen=True)
class Reverse(_OfAPart):
    """Plays the program in the other direction."""


@dataclass(frozen=True)
class Flip(_OfAPart):
    way: Literal["down", "across"]


@dataclass(frozen=True)
class Animate(_OfAPart):
    move: Move | None


StackEdit = Fill | AddScene | AddLayer | Remove | Only | SetLevel | Exchange
"""These change which layers there are, or where they lie."""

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
    | StackEdit
    | ReplaceColor
    | SwapColors
    | Reverse
    | Flip
    | Animate
)


def adds_figure(edit: Edit | None) -> bool:
    return isinstance(edit, AddLayer) and edit.layer.is_figure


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


class NoRoom(NothingToChange):
    """The look has as many layers as it can hold."""
