"""The drawing elements of a ``render`` command."""

from typing import Annotated, Literal, get_args

from pydantic import Field, field_validator

from lampd.light.color import Color
from lampd.light.values import Number, OrIgnored, WithDefaults, keyword

MAX_TEXT_CHARS = 500
COLUMN_MS = 125
_MAX_SPRITE_SIDE = 32


class _ShapeBase(WithDefaults):
    type: str
    color: Color = "#ffffff"


class Fill(_ShapeBase):
    type: Literal["fill"]
    color: Color = "#000000"


class Pixel(_ShapeBase):
    type: Literal["pixel"]
    x: Number | None = None
    y: Number | None = None


class Rect(_ShapeBase):
    type: Literal["rect"]
    x: Number = 0
    y: Number = 0
    w: Number = 1
    h: Number = 1


class Line(_ShapeBase):
    type: Literal["line"]
    x1: Number = 0
    y1: Number = 0
    x2: Number = 0
    y2: Number = 0


class Text(_ShapeBase):
    type: Literal["text"]
    content: str = Field("", max_length=MAX_TEXT_CHARS)
    x: Number = 0
    y: Number = 0
    zoom: Annotated[Literal[1, 2], OrIgnored] = 1
    column_ms: Annotated[Number, OrIgnored] = COLUMN_MS
    """How long scrolling by one column takes."""


class Sprite(WithDefaults):
    """Pixel art. In `rows`, "a" is the palette's first colour, "b" its second; "." is clear."""

    type: Literal["sprite"]
    name: str | None = Field(None, max_length=200)
    size: Number = 1
    """With `name`, this says which picture it was drawn from, so an edit can draw it again."""
    x: Number = 0
    y: Number = 0
    palette: tuple[Color, ...] = Field((), max_length=26)
    rows: tuple[Annotated[str, Field(max_length=_MAX_SPRITE_SIDE)], ...] = Field(
        (), max_length=_MAX_SPRITE_SIDE
    )


class Circle(_ShapeBase):
    type: Literal["circle"]
    cx: Number = 5
    cy: Number = 7
    r: Number = 3
    fill: bool = True


class Diamond(_ShapeBase):
    type: Literal["diamond"]
    cx: Number = 5
    cy: Number = 5
    r: Number = 3
    fill: bool = True


class Triangle(_ShapeBase):
    type: Literal["triangle"]
    cx: Number = 5
    cy: Number = 5
    size: Number = 4
    direction: Literal["up", "down", "left", "right"] = "up"
    fill: bool = True

    @field_validator("direction", mode="before")
    @classmethod
    def _up_unless_known(cls, direction: object) -> object:
        return keyword(direction) if keyword(direction) in ("down", "left", "right") else "up"


class Heart(_ShapeBase):
    type: Literal["heart"]
    cx: Number = 5
    cy: Number = 5
    size: Number = 4


class Star(_ShapeBase):
    type: Literal["star"]
    cx: Number = 5
    cy: Number = 5
    r: Number = 3


Shape = Fill | Pixel | Rect | Line | Text | Circle | Diamond | Triangle | Heart | Star
Element = Annotated[Shape | Sprite, Field(discriminator="type")]

ELEMENT_TYPES: tuple[str, ...] = tuple(
    get_args(shape.model_fields["type"].annotation)[0] for shape in get_args(Shape | Sprite)
)
