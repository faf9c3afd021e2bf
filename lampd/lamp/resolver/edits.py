"""Changes to what is showing, and going on or back from the last one."""

from lampd.lamp.reading import Reading, Situation
from lampd.looks.describe import LookReader
from lampd.understand.meaning import MeaningFrame


def resolve_edit(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Every `EditOperation`, and paint, again and overshot. Raises `UnsupportedEdit` for the model."""
    raise NotImplementedError


def resolve_back(frame: MeaningFrame, situation: Situation) -> Reading | None:
    """An earlier look from `situation.earlier_looks`. None if the look that it names is not there."""
    raise NotImplementedError


def resolve_hold(situation: Situation, *, frozen: bool) -> Reading:
    """Pauses the light or a fade, or lets it go on."""
    raise NotImplementedError


def is_moving(moment: "Moment") -> bool:
    raise NotImplementedError
