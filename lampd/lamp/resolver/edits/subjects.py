"""Settles which thing a request is for, where the marked words alone do not tell."""

from dataclasses import replace

from lampd.lamp.reading import Situation
from lampd.lamp.resolver import timing
from lampd.lamp.resolver.edits.parts import WHOLE, part_called
from lampd.lamp.resolver.edits.revising import revision
from lampd.light.edits import kinds, layers_of
from lampd.light.edits.kinds import Part
from lampd.light.program import Program
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.understand.meaning import MeaningFrame


def with_its_subject(frame: MeaningFrame, program: Program, looks: LookReader) -> MeaningFrame:
    """In "the boat is in the way, take it off", the subject is the boat."""
    if frame.part or frame.look or (frame.colors and frame.operation not in ("paint", "write")):
        return frame
    named = dict(filter(None, (_shown_in(words, program, looks) for words in frame.mentioned)))
    names = [words for part, words in named.items() if part.layers] or [*named.values()]
    if frame.operation == "remove" and names[1:]:
        return frame.model_copy(update={"unreadable": f"Say which: the {' or the '.join(names)}."})
    return frame.model_copy(update={"part": names[0]}) if len(names) == 1 else frame


def _shown_in(words: str, program: Program, looks: LookReader) -> tuple[Part, str] | None:
    """Few words count without "the": "time" and "back" are seldom the clock and the ring."""
    said = words.lower().split()
    names = [program.name, "ring", "panel", *(layer.name for layer in layers_of(program))]
    own = {*nouns_of(" ".join(filter(None, names)))}
    for word in filter(nouns_of, said):
        part, (noun, *_) = part_called(word, program, looks), nouns_of(word)
        if part is None or part is WHOLE:
            continue
        is_pointed_at = bool(part.layers) and not nouns_of(said[0])
        if is_pointed_at or noun in own or looks.layer_words.is_material(noun):
            return part, word
    return None


def with_picture_apart(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Situation:
    """One picture of two things, such as a moon and stars, becomes two layers if one is named."""
    program = situation.moment.lamp.program
    is_look = frame.operation in ("remove", "only", "more", "less")
    named = nouns_of(frame.old_color or frame.part or (frame.look if is_look else None) or "")
    for index, layer in enumerate(layers_of(program)):
        pieces = (layer.name or "").replace(" with ", " and ").split(" and ")
        if not (layer.is_figure and pieces[1:] and named in map(nouns_of, pieces)):
            continue
        things = looks.things(" and ".join(pieces)) or []
        if things[1:] and isinstance(first := things[0], kinds.AddLayer):
            edits = [replace(first, part=Part("picture", (index,))), *things[1:]]
            apart = timing.moment_after(revision(edits, situation, looks), situation.moment)
            return replace(situation, moment=apart, change=None)
    return situation
