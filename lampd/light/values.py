"""Defines what all models of the program format share: lenient numbers, and defaults."""

import reprlib
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainValidator,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import PydanticUseDefault

# Over 30 years in milliseconds, and small enough that float arithmetic stays exact to 1 ms.
MAX_NUMBER = 10**12

# For these keys, zero is a position and does not mean "use the default".
_POSITIONS = frozenset({"x", "y", "x1", "y1", "x2", "y2", "id"})


def number_or_none(value: object) -> float | None:
    """Read a number or a numeric string, keeping whole numbers whole; None for anything else."""
    if isinstance(value, str):
        try:
            value = float(value)
        except ValueError:
            return None
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if not abs(value) <= MAX_NUMBER:
        raise ValueError(f"numbers must be finite and within {MAX_NUMBER:.0e} of zero")
    return int(value) if value == int(value) else value


def _number(value: object) -> float:
    number = number_or_none(value)
    if number is None:
        raise ValueError(f"{reprlib.repr(value)} is not a number")
    return number


Number = Annotated[int | float, PlainValidator(_number, json_schema_input_type=float)]


def _or_default(value: object, read: ValidatorFunctionWrapHandler) -> object:
    try:
        return read(value)
    except ValidationError as error:
        raise PydanticUseDefault from error


OrIgnored = WrapValidator(_or_default)
"""Makes an invalid value fall back to the field's default.

It is for keys that we added to the lamp protocol, which ignores unknown keys whatever they hold.
"""


class Value(BaseModel):
    """A frozen piece of a program. Unknown keys are ignored."""

    model_config = ConfigDict(frozen=True, serialize_by_alias=True, coerce_numbers_to_str=True)


class WithDefaults(Value):
    """A piece in which ``null``, ``""`` and ``0`` all stand for the field's default."""

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        kept = {key: value for key, value in data.items() if not _is_blank(key, value)}
        return kept | {"type": keyword(kept["type"])} if "type" in kept else kept


def keyword(value: object) -> object:
    """Brings a type, pattern name or direction to lower case, and strips its spaces."""
    return value.strip().lower() if isinstance(value, str) else value


def _is_blank(key: str, value: object) -> bool:
    if value is None or value == "":
        return True
    return value == 0 and value is not False and key not in _POSITIONS
