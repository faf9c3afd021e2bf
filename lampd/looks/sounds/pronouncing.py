"""How English words sound: from a dictionary, or else by the rules of spelling."""

import gzip
import re
from collections.abc import Sequence
from pathlib import Path

_DOUBLED = re.compile(r"(.)\1+")


class Pronouncer:
    def __init__(self, dictionary: Path, spelling: Sequence[Sequence[str]]) -> None:
        """`spelling` pairs regular expressions with their sounds."""
        # Searched as it is: as a dict it would take ten times the memory.
        self._lines = b"\n" + gzip.decompress(dictionary.read_bytes())
        self._spelling = re.compile("|".join(f"({letters})" for letters, _ in spelling))
        self._spelt = [sounds for _, sounds in spelling]

    def is_word(self, word: str) -> bool:
        return self._listed(word) is not None

    def sounds(self, word: str) -> str:
        """A letter for each sound."""
        return self._listed(word) or run_together(
            [self._spelling.sub(lambda match: self._spelt[(match.lastindex or 1) - 1], word)]
        )

    def _listed(self, word: str) -> str | None:
        lines, key = self._lines, word.encode() + b" "
        low, high = 1, len(lines)
        while low < high:
            start = lines.rfind(b"\n", 0, (low + high) // 2) + 1
            end = lines.index(b"\n", start)
            line = lines[start:end]
            if line.startswith(key):
                return line[len(key) :].decode()
            low, high = (end + 1, high) if line < key else (low, start)
        return None


def run_together(sounds: Sequence[str]) -> str:
    """In "lights seem", one s is heard."""
    return _DOUBLED.sub(r"\1", "".join(sounds))
