"""The errors that lampd raises on purpose. Each message names the cause."""

from collections.abc import Mapping, Sequence
from typing import Any


class LampError(Exception):
    """The root of every error that lampd raises on purpose."""


class BadInput(LampError, ValueError):
    """A request, program, file or setting cannot be used. Nothing was changed."""


class TooLarge(BadInput):
    """The input is past a stated size limit."""


class NotFound(BadInput):
    """What was named is not there."""


class Busy(LampError):
    """Too much work of this kind is under way; the same request may succeed later."""


class Unavailable(LampError):
    """A part is missing or broken."""

    def __init__(self, cause: str, cure: str) -> None:
        super().__init__(f"{cause} {cure}")
        self.cause = cause
        self.cure = cure


def describe_invalid(errors: Sequence[Mapping[str, Any]]) -> str:
    """Turn the first of pydantic's errors into one line: where, then what."""
    place = ".".join(str(part) for part in errors[0]["loc"])
    problem = str(errors[0]["msg"]).removeprefix("Value error, ")
    if errors[0]["type"] == "model_type":  # pydantic's own text names our class
        problem = "expected a JSON object"
    problem = (
        problem.replace("Tuple", "Array").replace("tuple", "array").replace(" after validation", "")
    )
    return f"{place}: {problem}" if place else problem
