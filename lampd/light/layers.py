"""Defines the layers that lie over a program's steps, and the zones that they can fill."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field, field_validator

from lampd.light.commands import Pattern, Render
from lampd.light.effects.geometry import LED_X, LED_Y, MIDDLE_X, MIDDLE_Y, ON_WALL, bell, ease
from lampd.light.frame import HEIGHT, WIDTH
from lampd.light.oklab import Floats
from lampd.light.values import Number, Value, keyword

MAX_LAYERS = 12
MAX_LEVEL = 4

Zone = Literal["ring", "panel", "top", "bottom", "left", "right", "middle"]

OPPOSITES: dict[Zone, Zone] = {
    "ring": "panel", "panel": "ring", "top": "bottom", "bottom": "top", "left": "right",
    "right": "left",
}  # fmt: skip

# A half takes in the ring LEDs that lie beside it, so that the wall matches the panel.
_SHARP: dict[Zone, Floats] = {
    "ring": np.where(ON_WALL, 1.0, 0.0),
    "panel": np.where(~ON_WALL, 1.0, 0.0),
    "top": np.where(LED_Y < MIDDLE_Y, 1.0, 0.0),
    "bottom": np.where(LED_Y > MIDDLE_Y, 1.0, 0.0),
    "left": np.where(LED_X < MIDDLE_X, 1.0, 0.0),
    "right": np.where(LED_X > MIDDLE_X, 1.0, 0.0),
    "middle": np.where(np.abs(LED_Y - MIDDLE_Y) < 2, 1.0, 0.0),
}
_SOFT = _SHARP | {
    "top": ease(LED_Y, HEIGHT - 2, 1),
    "bottom": ease(LED_Y, 1, HEIGHT - 2),
    "left": ease(LED_X, WIDTH - 1, 0),
    "right": ease(LED_X, 0, WIDTH - 1),
    "middle": bell(LED_Y - MIDDLE_Y, 3.2),
}


class Layer(Value):
    """A picture, a text, an effect or a zone's own light."""

    name: str | None = Field(None, max_length=200)
    command: Annotated[Pattern | Render, Field(discriminator="type")] | None = None
    zone: Zone | None = None
    soft: bool = False
    """Whether its zone fades out across the lamp, instead of ending at the middle."""
    opaque: bool = False
    """Whether a pattern hides what is under it, instead of showing only its things."""
    level: Annotated[Number, Field(ge=0, le=MAX_LEVEL)] = 1
    """How strongly the command shows. With no command, it is the brightness of the zone."""
    turn: str | None = Field(None, max_length=20)
    """Figures that have the same word here take turns."""

    @field_validator("command", mode="before")
    @classmethod
    def _type_in_any_case(cls, command: object) -> object:
        if not isinstance(command, dict):
            return command
        return command | {"type": keyword(command.get("type"))}

    @property
    def pattern(self) -> str | None:
        return str(keyword(self.command.name)) if isinstance(self.command, Pattern) else None

    @property
    def is_figure(self) -> bool:
        """Whether it is a picture, a text or the clock."""
        return isinstance(self.command, Render) or self.pattern == "clock"

    def shares(self) -> Floats:
        """Returns how much of each LED lies in the layer's zone, from 0 to 1."""
        if self.zone is None:
            return np.ones(len(LED_X))
        return (_SOFT if self.soft else _SHARP)[self.zone]
