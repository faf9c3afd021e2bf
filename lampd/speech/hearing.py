"""What a recogniser made of an utterance: the texts that it may have been, and their chances."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self


class Transcript(NamedTuple):
    text: str
    chance: float


@dataclass(frozen=True)
class Hearing:
    transcripts: tuple[Transcript, ...]
    """They come best first. The chance that they leave over is that of some other text."""

    @classmethod
    def of(cls, text: str, chance: float = 1) -> Self:
        """A recogniser that tells nothing of its doubt is taken at its word."""
        return cls((Transcript(text, chance),))

    @classmethod
    def among(cls, transcripts: Iterable[tuple[str, float]]) -> Self:
        """Equal texts add up their chances."""
        chances: dict[str, float] = {}
        for text, chance in transcripts:
            chances[text] = min(1, chances.get(text, 0) + chance)
        return cls(tuple(sorted(map(Transcript._make, chances.items()), key=lambda t: -t.chance)))

    @property
    def text(self) -> str:
        """The likeliest words, which are "" if there were none."""
        return self.transcripts[0].text

    @property
    def confidence(self) -> float:
        return self.transcripts[0].chance

    def chance_of(self, text: str) -> float:
        return dict(self.transcripts).get(text, 0)

    def reworded(self, change: Callable[[str], str]) -> Self:
        return self.among((change(text), chance) for text, chance in self.transcripts)


NOTHING_HEARD = Hearing.of("")
