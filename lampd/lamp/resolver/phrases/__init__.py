"""Resolves the requests that teach, run, list, rename and forget the owner's phrases."""

from typing import TYPE_CHECKING

from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.lamp.resolver.phrases import managing, routines, teaching
from lampd.understand.meaning import MeaningFrame

if TYPE_CHECKING:
    from lampd.lamp.resolver import Resolver


def resolve_phrase(
    frame: MeaningFrame, situation: Situation, resolver: "Resolver"
) -> Reading | NeedsModel | None:
    """Returns None for a frame that is not about a phrase."""
    if frame.operation in ("teach", "teach.add"):
        return teaching.teach(frame, situation, resolver)
    if frame.operation == "routine":
        return routines.at_a_time(frame, situation, resolver)
    return managing.resolve(frame, situation, resolver)
