"""Defines a wish for a look, and what the lamp model is given to answer it."""

from typing import NamedTuple, Protocol

from lampd.light.program import Program
from lampd.looks.scenes import Scene


class Wish(NamedTuple):
    """A request for a look, kept so that "try again" can give another take on it."""

    text: str
    take: int = 0
    base: Program | None = None
    """The program that it was to change, if it was a follow-up."""
    kind: str = "show"
    """What was asked for, such as "draw", "write" or "surprise"."""
    look: str | None = None
    """The description or the text, without the rest of the request."""
    colors: tuple[str, ...] = ()
    follows_music: bool = False


class LookRequest(Protocol):
    """A wish, with the nearest scenes and pictures for the model to draw on."""

    @property
    def wish(self) -> Wish: ...

    @property
    def scenes(self) -> tuple[Scene, ...]: ...

    @property
    def pictures(self) -> tuple[str, ...]: ...
