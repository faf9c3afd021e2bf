"""Text to a `Meaning`: by the exact table, or else by the parser."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lampd.understand.annotation import Clause, Parse, read_lines, text_of
from lampd.understand.context import NO_CONTEXT, Context
from lampd.understand.meaning import MAX_FRAMES, MAX_RUNNERS_UP, Meaning, MeaningFrame
from lampd.understand.operations import WHOLE_LINE
from lampd.understand.values import frames_of
from lampd.words import BEFORE_A_NOUN, bare_words, request_words

if TYPE_CHECKING:
    from lampd.understand.parser import Parser

Gist = tuple[tuple[str, frozenset[str] | bool], ...]
# For most lamps, any room means this one.
_LOOSE = {
    *("look", "name", "old_name", "steps", "rooms", "anchor", "kept", "meant", "body"),
    "says_timer",
}

# Here the look picks out one of the things that show, so another word is another request.
_PICKING = ("remove", "only", "less", "swap")


def _key(text: str) -> str:
    return " ".join(word for word in bare_words(request_words(text)) if word != "please")


class Understander:
    def __init__(self, exact_table: Path) -> None:
        self.parser: Parser | None = None
        """It is set once it has loaded. Until then, only the exact table is known."""
        self._exact: dict[str, tuple[Clause, ...]] = {
            _key(text_of(clauses)): clauses for clauses in read_lines(exact_table)
        }

    def exactly(self, text: str) -> Meaning | None:
        """The meaning of one of the commonest whole sentences. It takes microseconds."""
        clauses = self._exact.get(_key(text))
        return Meaning(frames=frames_of(clauses)) if clauses else None

    def is_command(self, words: list[str]) -> bool:
        """Whether the exact table has a use for these words, so that no scene can be named so."""
        meaning = self.exactly(" ".join(words))
        return meaning is not None and meaning.frames[0].operation not in (*WHOLE_LINE, "show")

    def understand(self, text: str, context: Context = NO_CONTEXT) -> Meaning:
        """It takes some milliseconds, so the event loop must not call it."""
        if meaning := self.exactly(text):
            return meaning
        if self.parser is None or not text.strip():
            return Meaning(confidence=0)
        return meaning_of(self.parser.parse(text, context))


def meaning_of(parse: Parse) -> Meaning:
    """Parses that ask for the same add up their chances."""
    firsts: dict[Gist, tuple[MeaningFrame, ...]] = {}
    chances = defaultdict[Gist, float](float)
    for clauses, chance in parse.candidates:
        if len(clauses) <= MAX_FRAMES:
            frames = frames_of(clauses)
            firsts.setdefault(gist := gist_of(frames), frames)
            chances[gist] += chance
    ranked = sorted(chances, key=lambda gist: -chances[gist])[: 1 + MAX_RUNNERS_UP]
    best, *others = [(firsts[gist], round(chances[gist], 4)) for gist in ranked] or [((), 0.0)]
    for_lamp = round(parse.for_lamp, 4)
    return Meaning(frames=best[0], confidence=best[1], for_lamp=for_lamp, runners_up=tuple(others))


def gist_of(frames: Iterable[MeaningFrame]) -> Gist:
    """Leaves out what does no harm if it is a little off, such as where a description ends."""
    gist: list[tuple[str, frozenset[str] | bool]] = []
    for frame in frames:
        # A taught text is read as a request of its own, and only that counts.
        loose = _LOOSE | {"text"} if frame.operation.startswith("teach") else _LOOSE
        things = frozenset((frame.look or "").lower().split()).difference(BEFORE_A_NOUN)
        look = things if frame.operation in _PICKING else bool(frame.look)
        if frame.operation == "color" and frame.part:  # a part has only one way to take a colour
            frame = frame.model_copy(update={"operation": "paint"})
        gist.append((frame.model_dump_json(exclude=loose, exclude_defaults=True), look))
        gist += gist_of(frame.body)
    return tuple(gist)
