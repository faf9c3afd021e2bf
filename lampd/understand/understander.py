"""Text to a `Meaning`: by the exact table, or else by the parser."""

from pathlib import Path
from typing import TYPE_CHECKING

from lampd.understand.annotation import Clause, read_lines, text_of
from lampd.understand.meaning import MAX_FRAMES, Meaning
from lampd.understand.operations import WHOLE_LINE
from lampd.understand.values import frame_of
from lampd.words import bare_words, request_words

if TYPE_CHECKING:
    from lampd.understand.parser import Parser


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
        return Meaning(frames=tuple(map(frame_of, clauses))) if clauses else None

    def is_command(self, words: list[str]) -> bool:
        """Whether the exact table has a use for these words, so that no scene can be named so."""
        meaning = self.exactly(" ".join(words))
        return meaning is not None and meaning.frames[0].operation not in (*WHOLE_LINE, "show")

    def understand(self, text: str) -> Meaning:
        """It takes some milliseconds, so the event loop must not call it."""
        if meaning := self.exactly(text):
            return meaning
        if self.parser is None or not text.strip():
            return Meaning(confidence=0)
        clauses, confidence, for_lamp = self.parser.parse(text)
        if len(clauses) > MAX_FRAMES:
            clauses, confidence = (), 0
        frames = tuple(map(frame_of, clauses))
        return Meaning(frames=frames, for_lamp=round(for_lamp, 4), confidence=round(confidence, 4))
