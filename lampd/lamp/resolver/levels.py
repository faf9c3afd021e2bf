"""Power and brightness."""

from lampd.lamp.reading import Reading, Situation
from lampd.understand.meaning import MeaningFrame


def resolve_level(frame: MeaningFrame, situation: Situation) -> Reading:
    """Every `LevelOperation` but fade_out, as for now: the frame's time is added afterwards."""
    raise NotImplementedError
