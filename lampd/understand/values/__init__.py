"""Reads the values in a clause's marked words, in plain code. A model never computes a value."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lampd.errors import BadInput
from lampd.understand.annotation import Clause, Role, Span
from lampd.understand.meaning import MeaningFrame
from lampd.understand.values.amounts import amounts_in
from lampd.understand.values.nouns import nouns_in
from lampd.understand.values.sequences import with_sequences_whole
from lampd.understand.values.shuffles import staying_in, with_missed_marks
from lampd.understand.values.things import with_halves_joined, with_things_sorted
from lampd.understand.values.times import times_in
from lampd.words import BEFORE_A_NOUN

_STEPS: dict[Role, float] = {"small": 0.5, "large": 2.0}
_MOST_VALUES = 16
_EDGES = ' ,.;:!?…"“”'
_OF_THINGS = ("add", "remove", "only")
_LINK = re.compile(r"[,.;]|\b(?:and|or|plus)\b", re.IGNORECASE)
_PARTICLE = re.compile(r"(?<=ing) (?:up|down|out)(?=\W*$)", re.IGNORECASE)
_QUOTED = re.compile('["“]([^"”]+)["”]')


def frames_of(clauses: Sequence[Clause]) -> tuple[MeaningFrame, ...]:
    """Gives a frame for each clause, but only one for all the clauses of a sequence of looks."""
    whole = with_sequences_whole(with_halves_joined(clauses))
    frames = [*map(frame_of, whole)]
    for index, frame in enumerate(frames):
        if frame.meant:  # all that follows was meant too
            meant = " ".join((frame.meant, *(clause.text for clause in whole[index + 1 :])))
            frames[index] = frame.model_copy(update={"meant": meant.strip(_EDGES)})
    return tuple(frames)


def frame_of(clause: Clause) -> MeaningFrame:
    clause, things = with_things_sorted(with_missed_marks(clause))

    def joined(role: Role) -> str | None:
        return " ".join(clause.words(role)) or None

    try:
        values = amounts_in(clause) | times_in(clause) | staying_in(clause)
        values |= nouns_in(clause, values.get("which"))
    except BadInput as refusal:
        values = {"unreadable": str(refusal)}
    words = {
        "steps": next((steps for role, steps in _STEPS.items() if joined(role)), 1),
        "colors": clause.words("color")[:_MOST_VALUES],
        "old_color": joined("old"),
        "look": _whole(clause, "look"),
        "text": _whole(clause, "text"),
        "part": ", ".join(dict.fromkeys(clause.words("part"))) or None,
        "name": _name(clause),
        "meant": _meant(clause),
        "rooms": clause.words("room")[:_MOST_VALUES],
        "except_rooms": clause.words("except")[:_MOST_VALUES] if "which" not in values else (),
    }
    return MeaningFrame.model_validate({"operation": clause.operation} | words | values | things)


def _meant(clause: Clause) -> str | None:
    """Gives "aquarium" for "no, I meant aquarium", and for "aquarium, I meant"."""
    spans = [span for span in clause.spans if span.role == "meant"]
    if not spans or clause.operation.startswith("teach"):
        return None
    sides = clause.text[spans[-1].end :], clause.text[: spans[0].start], clause.text
    return next(filter(None, (side.strip(_EDGES) for side in sides)), None)


def _name(clause: Clause) -> str | None:
    """A particle after a word in -ing belongs to it, as in "a timer for washing up"."""
    ends = [span.end for span in clause.spans if span.role == "name"]
    particle = _PARTICLE.match(clause.text, ends[-1]) if ends else None
    return " ".join(clause.words("name")) + (particle[0] if particle else "") or None


def _each_once(spans: list[Span], clause: Clause) -> list[Span]:
    """If one span has all the words of the others, the thing was only said again."""
    said = [{*words.lower().split()} - {*BEFORE_A_NOUN} for words in clause.words("look")]
    if clause.operation not in _OF_THINGS and any(words != said[0] for words in said):
        return spans
    pairs = zip(spans, said, strict=True)
    return [span for span, words in pairs if all(other <= words for other in said)][-1:] or spans


def _whole(clause: Clause, role: Role) -> str | None:
    """From the first of a role's spans to its last, or all that is quoted around a text."""
    spans = [span for span in clause.spans if span.role == role]
    spans = _each_once(spans, clause) if role == "look" else spans
    if not spans:
        return None
    gaps = [clause.text[one.end : other.start] for one, other in pairwise(spans)]
    is_list = clause.operation in _OF_THINGS and gaps and all(map(_LINK.search, gaps))
    if is_list and role == "look" and not clause.words("color"):
        return " and ".join(clause.text[span.start : span.end] for span in spans)
    start, end = spans[0].start, spans[-1].end
    quotes = _QUOTED.finditer(clause.text) if role == "text" else ()
    around = (quoted[1] for quoted in quotes if quoted.start() < start and end < quoted.end())
    return next(around, clause.text[start:end])
