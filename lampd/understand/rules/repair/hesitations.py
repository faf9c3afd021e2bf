"""Takes "um" and trailing dots out of a request, with the pauses written around them."""

import re
from collections.abc import Sequence

_PAUSE = r"(?:[\s,.…]|\s[-–—]+\s|—)"
_QUOTES = '"“„‘'


class Hesitations:
    def __init__(self, fillers: Sequence[str], fresh_starts: Sequence[str]) -> None:
        # In capitals it is a text to show, and "uh oh" is a word of its own.
        spellings = "|".join(f"{word}|{word.capitalize()}" for word in fillers)
        filler = rf"(?<![\w'’-])(?:{spellings})(?![\w'’-]| (?:huh|oh)\b)"
        self._pause = re.compile(rf"[ ,]?(?:{filler}|\.\.\.|…)(?:{_PAUSE}|{filler})*")
        self._fresh_start = re.compile(rf"(?:{'|'.join(fresh_starts)})\b", re.I)

    def removed(self, text: str) -> str:
        """Unchanged if it has nothing else, or has quotes."""
        if any(quote in text for quote in _QUOTES):
            return text
        pieces = [piece.strip(" ,") for piece in self._pause.split(text)]
        if len(pieces) == 1 or not any(pieces):
            return text
        fluent, *others = filter(None, pieces)
        for piece in others:
            is_apart = self._fresh_start.match(piece) or (fluent[-1] + piece[0]).isdigit()
            fluent = fluent.rstrip(".") + (", " if is_apart else " ") + piece
        return fluent
