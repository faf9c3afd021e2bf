"""Answers about the light, and the lamp's own question when it is only nearly sure."""

from lampd.lamp.reading import Reading, Situation
from lampd.understand.meaning import MeaningFrame


def resolve_question(frame: MeaningFrame, situation: Situation) -> Reading:
    """ask.light, ask.color, ask.saved and ask.help."""
    raise NotImplementedError


def confirming(frames: tuple[MeaningFrame, ...]) -> str:
    """A question that says what the lamp would do, such as "Shall I switch off?"."""
    return "Shall I?"
