"""Defines what the lamp remembers of the last request, in case the next one corrects it."""

from typing import NamedTuple

from lampd.lamp.undo import UndoEntry
from lampd.understand.meaning import Meaning
from lampd.understand.operations import Operation

_CORRECTABLE_MS = 120_000


class LastRequest(NamedTuple):
    words: str
    at_ms: float
    operations: tuple[Operation, ...]
    is_sure: bool
    """The parser was sure of it."""
    is_learnable: bool
    """Nothing is known yet against giving its words a meaning by a correction."""
    change_before: UndoEntry | None
    """The latest change when it came. If there is exactly one more, that one is its own."""
    meaning: Meaning
    is_corrected: bool = False

    def if_fresh(self, now_ms: float) -> "LastRequest | None":
        return self if now_ms - self.at_ms < _CORRECTABLE_MS else None
