"""Timers, alarms, and the times of changes to the light."""

from lampd.lamp.reading import Reading, Situation
from lampd.understand.meaning import MeaningFrame


def resolve_timing(frame: MeaningFrame, situation: Situation) -> Reading:
    """Every `TimeOperation`, fade_out, rename, and the questions about time."""
    raise NotImplementedError


def timed(reading: Reading, frame: MeaningFrame, situation: Situation) -> Reading:
    """A change of the light, put off, limited or made gradual as the frame's time says."""
    raise NotImplementedError


def completed(asked: MeaningFrame, answer: MeaningFrame) -> MeaningFrame | None:
    """The frame that the lamp asked about, with the time or choice in the answer. None if it has none."""
    raise NotImplementedError


def in_context(frame: MeaningFrame, situation: Situation) -> tuple[MeaningFrame, ...] | None:
    """What `value`, `another` or a bare number stands for after `situation.last`. None if nothing."""
    raise NotImplementedError


def in_turn(readings: list[Reading]) -> list[Reading]:
    """In "dim for ten minutes, then off", what follows a length waits for its end."""
    return readings
