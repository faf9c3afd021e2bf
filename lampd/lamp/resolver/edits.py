"""Changes to what is showing, and going on or back from the last one."""

from lampd.lamp.reading import Reading, Situation
from lampd.looks.describe import LookReader
from lampd.understand.meaning import MeaningFrame


def resolve_edit(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Every `EditOperation`, and paint, again and overshot. Raises `UnsupportedEdit` for the model."""
    raise NotImplementedError
