"""The little that the parser knows of the conversation. It shifts the odds of each operation."""

from typing import NamedTuple

from lampd.understand.operations import OPERATIONS, Operation


class Context(NamedTuple):
    last: Operation | None = None
    """Of the last request, if that came a short while ago."""
    asks: bool = False
    rings: bool = False
    has_timer: bool = False

    @property
    def cues(self) -> list[str]:
        return [name for name in _FLAGS if getattr(self, name)] + ([self.last] if self.last else [])


NO_CONTEXT = Context()
_FLAGS = Context._fields[1:]
CUES = (*_FLAGS, *OPERATIONS)
