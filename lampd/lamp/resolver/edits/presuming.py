"""Tells when a request goes on as if the lamp had done what it only asked about."""

from collections.abc import Sequence

from lampd.lamp import actions as do
from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.lamp.resolver import timing
from lampd.lamp.resolver.edits.parts import figures_of, is_pronoun, part_called
from lampd.light.program import Program
from lampd.looks.describe import LookReader
from lampd.understand.meaning import MeaningFrame


def presumes(
    frames: Sequence[MeaningFrame],
    offered: Reading | NeedsModel,
    situation: Situation,
    looks: LookReader,
) -> bool:
    """After "Shall I show Dog?", "make the dog brown" speaks of what only a yes would bring."""
    if isinstance(offered, NeedsModel) or not offered.actions:
        return False
    if not all(isinstance(action, do.Play | do.Revise) for action in offered.actions):
        return False
    now = situation.moment.lamp.program
    then = timing.moment_after(offered, situation.moment).lamp.program
    named = (
        words
        for frame in frames
        if frame.operation not in ("remove", "off", "replace")  # these turn the offer down
        for words in (frame.part, frame.anchor)
    )
    return any(
        _is_in(words, then, looks) and not _is_in(words, now, looks)
        for words in named
        if words and words.lower() not in ("it", "that", "this", "there")
    )


def _is_in(words: str, program: Program, looks: LookReader) -> bool:
    return bool(figures_of(program) if is_pronoun(words) else part_called(words, program, looks))
