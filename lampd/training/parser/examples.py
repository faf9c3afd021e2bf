"""What the parser learns from: annotated lines, and plainer corpora whose labels tell a part."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.files import MODELS
from lampd.training.corpus import read_corpus
from lampd.understand.annotation import Clause, Span, read_lines
from lampd.understand.decoding import takes
from lampd.understand.operations import Operation

REQUESTS = MODELS / "corpus" / "requests"
EXACT = MODELS / "wording" / "exact.txt"
Line = tuple[Clause, ...]

# Other talk was labelled before the lamp answered questions, so lines on its subjects are left out.
_LAMP_SUBJECT = re.compile(
    r"\b(time|date|day|month|year is|o'?clock|clock|timers?|alarms?|remind\w*|wake|snooze|lights?"
    r"|lamp|schedul\w+|count\w*|you do|help|listening|mute|never ?mind|(cancel|undo|stop) that"
    r"|volume|loud(er|ness)?|quiet(er)?|sound|voice|speak|unmute|sun ?(sets?|rises?)|gets? dark"
    r"|say (that|it) again|repeat that|routines?|stop ?watch)\b",
    re.IGNORECASE,
)
_FRAMED_WISH = re.compile(
    r"(?:(?:please|can you|could you) )?"
    r"(?:(?P<draw>draw(?: me)?|(?:show (?:me )?)?a picture of)"
    r"|show(?: me)?|display|put up|give me|i want(?! to)|i'd like(?! to)|make it (?:look|feel) like"
    r"|something for|take me to"
    r"|what (?:would|does)(?=.* look like$)|how (?:would|does)(?=.* look$))"
    r" (?P<look>.+?)(?: look like| look| please)?"
)
_REMARK = re.compile(r"\b(i|we|my|our|it's|its|he|she|they|there's|such|what a|just|today)\b")
_FEELING = re.compile(r"\b(feel|feeling|mood)\b")
_ORDER = re.compile(
    r"\b(you|me|it|us|please|what|how)\b|^(make|do|be|put|play|go|let|turn|paint|give|try|like)\b"
)


class Example(NamedTuple):
    clauses: Line
    also: tuple[Operation, ...] = ()
    """What else the one clause's operation may be, where the corpus does not tell."""
    has_roles: bool = True
    """Whether the spans are known."""


def is_manual(file: Path) -> bool:
    return file.name.startswith("manual")


def split(folder: Path, held_out: Sequence[str]) -> tuple[list[Path], list[Path]]:
    """The files to train on, and those to hold out."""
    held = [folder / f"{name.removesuffix('.txt')}.txt" for name in held_out]
    for file in held:
        if is_manual(file) or not file.is_file():
            raise BadInput(f"{file} is no writer's file.")
    return [file for file in sorted(folder.glob("*.txt")) if file not in held], held


def annotated(files: Sequence[Path]) -> list[Line]:
    """A line with a role that its operation cannot take is left out: no parse could match it."""
    return [
        line
        for file in files
        for line in read_lines(file)
        if all(takes(clause.operation, span.role) for clause in line for span in clause.spans)
    ]


def wishes() -> list[Example]:
    return [_wish(text) for text in _plain_lines("wish")]


def praise() -> list[Example]:
    return [Example((Clause("keep", text),), ("yes",)) for text in _plain_lines("praise")]


def other_talk() -> list[Example]:
    """Very short lines are left out too, since they may be a look or an answer."""
    labelled = read_corpus(MODELS / "corpus" / "talk" / "other.jsonl")
    texts = dict.fromkeys([*_plain_lines("other"), *(line.text for line in labelled)])
    return [
        Example((Clause("talk", text),), ("other", "keep"))
        for text in texts
        if len(text.split()) > 2 and not _LAMP_SUBJECT.search(text)
    ]


def _wish(text: str) -> Example:
    if framed := _FRAMED_WISH.fullmatch(text):
        spans = (Span("look", *framed.span("look")),)
        return Example((Clause("draw" if framed["draw"] else "show", text, spans),))
    if _REMARK.search(text) and not _FEELING.search(text):
        return Example((Clause("show", text),), ("talk",), has_roles=False)
    if _ORDER.search(text) or _FEELING.search(text):
        return Example((Clause("show", text),), ("draw", "color"), has_roles=False)
    return Example((Clause("show", text, (Span("look", 0, len(text)),)),))


def _plain_lines(name: str) -> Iterator[str]:
    lines = (MODELS / "corpus" / "meanings" / f"{name}.txt").read_text("utf-8").splitlines()
    return (line.strip() for line in lines if line.strip() and not line.startswith("#"))
