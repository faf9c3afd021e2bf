"""Reads a light command in Home Assistant's JSON schema."""

from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from lampd.errors import BadInput, describe_invalid
from lampd.light.named_colors import MAX_KELVIN, MIN_KELVIN
from lampd.light.program import MAX_NAME_CHARS

FULL_LEVEL = 255
_LONGEST_TRANSITION_S = 6553  # Home Assistant's own limit
_LONGEST_FLASH_S = 20

_ChannelLevel = Annotated[float, Field(ge=0, le=FULL_LEVEL)]
_UpperCase = BeforeValidator(
    lambda value: value.strip().upper() if isinstance(value, str) else value
)


class _Rgb(BaseModel, strict=True, allow_inf_nan=False):
    r: _ChannelLevel
    g: _ChannelLevel
    b: _ChannelLevel


class LightCommand(BaseModel, strict=True, allow_inf_nan=False):
    """A command to the light. Other keys are ignored."""

    state: Annotated[Literal["ON", "OFF"] | None, _UpperCase] = None
    brightness: _ChannelLevel | None = None
    color: _Rgb | None = None
    kelvin: float | None = Field(None, alias="color_temp", gt=0)
    effect: str | None = Field(None, max_length=MAX_NAME_CHARS)
    transition_s: float = Field(0, alias="transition", ge=0, le=_LONGEST_TRANSITION_S)
    flash_s: float = Field(0, alias="flash", ge=0, le=_LONGEST_FLASH_S)

    @field_validator("kelvin")
    @classmethod
    def _in_kelvin(cls, given: float | None) -> float | None:
        if given is None:
            return None
        # A Home Assistant that does not know `color_temp_kelvin` sends mireds.
        kelvin = given if given >= MIN_KELVIN else 1e6 / given
        if kelvin > MAX_KELVIN * 1.01:  # a whole mired is over 1% there
            raise ValueError(f"white goes from {MIN_KELVIN} to {MAX_KELVIN} K")
        return min(kelvin, MAX_KELVIN)

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if not self.model_dump(exclude_defaults=True, exclude={"transition_s"}):
            raise ValueError("expected state, brightness, color, color_temp, effect or flash")
        return self

    @property
    def is_off(self) -> bool:
        is_black = self.color is not None and max(self.color.model_dump().values()) < 0.5
        return self.state == "OFF" or self.brightness == 0 or (is_black and not self.scene_name)

    @property
    def ends_effect(self) -> bool:
        """Whether the command asks for no effect, which Home Assistant calls "off"."""
        return self.effect is not None and self.effect.strip().lower() in ("off", "none", "")

    @property
    def scene_name(self) -> str | None:
        return None if self.ends_effect else self.effect


def read_light_command(text: str) -> LightCommand:
    try:
        return LightCommand.model_validate_json(text)
    except ValidationError as error:
        raise BadInput(f"Not a valid light command: {describe_invalid(error.errors())}.") from error
