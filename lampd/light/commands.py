"""Defines the lamp protocol's commands, which are sent directly or as a program's steps."""

from typing import Annotated, Literal

from pydantic import (
    Discriminator,
    Field,
    Tag,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from lampd.errors import BadInput, describe_invalid
from lampd.light.color import Color
from lampd.light.elements import ELEMENT_TYPES, Element
from lampd.light.values import Number, OrIgnored, Value, WithDefaults, keyword

MAX_ELEMENTS = 4000
"""The most drawing elements and single LEDs that one command, or one program, may hold."""

MAX_PALETTE = 8
_PROTOCOL_PATTERNS = ("solid", "gradient", "breathing", "wave", "rainbow", "pulse", "sparkle")

Move = Literal[
    "beat", "bounce", "spin", "blink", "pulse", "shake", "sway", "rise", "fall", "left", "right"
]

COMMAND_TYPES = ("pattern", "render", "led", "bulk", "gradient", "stop")


class PatternParams(WithDefaults):
    """Each pattern has its own defaults for what is left out."""

    color: Color | None = None
    color2: Color | None = None
    background: Color | None = Field(None, alias="bgColor")
    period_ms: Number | None = Field(None, alias="speed")
    density: Number | None = None
    palette: tuple[Color, ...] = Field((), max_length=MAX_PALETTE)
    reverse: Annotated[bool, OrIgnored] = False


class Pattern(WithDefaults):
    type: Literal["pattern"]
    name: str = Field("", max_length=200)
    params: PatternParams = PatternParams()

    @model_validator(mode="before")
    @classmethod
    def _ignore_unused_palette(cls, data: object) -> object:
        if not isinstance(data, dict) or not isinstance(params := data.get("params"), dict):
            return data
        if keyword(data.get("name")) not in _PROTOCOL_PATTERNS:
            return data
        return data | {"params": {key: params[key] for key in params if key != "palette"}}


class Movement(WithDefaults):
    name: Move
    period_ms: Number | None = Field(None, alias="speed")
    reverse: bool = False


class Render(WithDefaults):
    type: Literal["render"]
    elements: tuple[Element, ...] = Field((), max_length=MAX_ELEMENTS)
    backdrop: Annotated[Pattern | None, OrIgnored] = None
    movement: Annotated[Movement | None, OrIgnored] = None
    halo: Annotated[Color | None, OrIgnored] = None
    """The colour of the ambient LEDs. Without it they are left as they are."""

    @field_validator("elements", mode="before")
    @classmethod
    def _skip_unknown(cls, elements: object) -> object:
        if not isinstance(elements, list):
            return elements
        typed = (e | {"type": keyword(e.get("type"))} for e in elements if isinstance(e, dict))
        return [element for element in typed if element["type"] in ELEMENT_TYPES]


class LedColor(WithDefaults):
    id: Number | None = None
    color: Color = "#000000"


class Led(LedColor):
    type: Literal["led"]


class Bulk(WithDefaults):
    type: Literal["bulk"]
    leds: tuple[LedColor, ...] = Field((), max_length=MAX_ELEMENTS)

    @field_validator("leds", mode="wrap")
    @classmethod
    def _skip_invalid(cls, leds: object, read: ValidatorFunctionWrapHandler) -> object:
        """Drops the invalid entries and keeps the rest."""
        try:
            return read(leds)
        except ValidationError as error:
            bad = {problem["loc"][0] for problem in error.errors() if problem["loc"]}
            if not isinstance(leds, list) or not bad:
                raise
            return read([led for index, led in enumerate(leds) if index not in bad])


class Gradient(WithDefaults):
    type: Literal["gradient"]
    colors: tuple[Color, ...] = Field((), max_length=MAX_ELEMENTS)
    direction: str | None = None


class Stop(WithDefaults):
    type: Literal["stop"]


class UnknownCommand(Value):
    """A command of an unknown type. It is accepted and does nothing."""

    type: str = Field(min_length=1, max_length=200)


def _command_tag(command: object) -> str:
    kind = command.get("type") if isinstance(command, dict) else getattr(command, "type", None)
    return next((known for known in COMMAND_TYPES if known == keyword(kind)), "other")


Command = Annotated[
    Annotated[Pattern, Tag("pattern")]
    | Annotated[Render, Tag("render")]
    | Annotated[Led, Tag("led")]
    | Annotated[Bulk, Tag("bulk")]
    | Annotated[Gradient, Tag("gradient")]
    | Annotated[Stop, Tag("stop")]
    | Annotated[UnknownCommand, Tag("other")],
    Discriminator(_command_tag),
]

_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)


def read_command(data: object) -> Command:
    try:
        return _COMMAND.validate_python(data)
    except ValidationError as error:
        raise BadInput(describe_invalid(error.errors())) from error
