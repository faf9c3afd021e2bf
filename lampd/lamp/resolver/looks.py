"""New looks, and saved scenes."""

from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.looks.describe import LookReader
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame


def resolve_look(
    frame: MeaningFrame, situation: Situation, looks: LookReader, wish: Wish
) -> Reading | NeedsModel:
    """Every `LookOperation` but paint, and save and forget. `wish` holds the request's words."""
    raise NotImplementedError


def is_name(words: str, situation: Situation, looks: LookReader) -> bool:
    """Whether a whole utterance is just the name of a saved scene or of a built-in one."""
    return False
