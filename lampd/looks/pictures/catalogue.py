"""Reads the lists of pictures. The head of each file describes its format."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lampd.errors import Unavailable
from lampd.looks.pictures.bitmap import Bitmap


@dataclass(frozen=True, slots=True)
class Emoji:
    characters: str
    turn_degrees: int = 0
    """How far it is turned anticlockwise."""
    bare: bool = False
    """Whether it is drawn without the tile that it is printed on."""


@dataclass(frozen=True, slots=True)
class PixelDrawing:
    versions: tuple[str, ...]
    """The lines of the drawing, then of any smaller ones of the same thing."""
    inks: Mapping[str, bytes]
    """The red, green and blue that each letter stands for."""

    def bitmaps(self) -> list[Bitmap]:
        return [self._bitmap(version.split()) for version in self.versions]

    def _bitmap(self, rows: list[str]) -> Bitmap:
        letters = [".", *sorted(set("".join(rows)) - {"."})]
        return Bitmap(
            np.array([[letters.index(letter) for letter in row] for row in rows]),
            np.array([(0, 0, 0), *(tuple(self.inks[letter]) for letter in letters[1:])], float),
        )


@dataclass(frozen=True, slots=True)
class PictureEntry:
    wordings: list[str]
    """The name, then its aliases."""
    source: Emoji | PixelDrawing


def read_catalogue(folder: Path) -> list[PictureEntry]:
    try:
        inks = {
            letter: bytes.fromhex(color)
            for letter, color, *_ in map(str.split, _lines(folder / "inks.txt"))
        }
        drawings = sorted((folder / "drawings").glob("*.txt"))
        return [
            *(entry for path in drawings for entry in _drawings(path, inks)),
            *map(_emoji, _lines(folder / "emoji.txt")),
            *map(_flag, _lines(folder / "flags.txt")),
        ]
    except (OSError, ValueError) as exc:
        raise Unavailable(
            f"The pictures in {folder} cannot be read: {exc}.", "Install lampd again."
        ) from exc


def _lines(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _drawings(path: Path, inks: Mapping[str, bytes]) -> Iterator[PictureEntry]:
    for block in "\n".join(_lines(path)).split("= ")[1:]:
        wordings, lines = block.split("\n", 1)
        yield PictureEntry(wordings.split(", "), PixelDrawing(tuple(lines.split("-")), inks))


def _emoji(line: str) -> PictureEntry:
    listed, _, option = line.partition(" | ")
    turn = int(option.removeprefix("turn ")) if option not in ("", "bare") else 0
    characters, wordings = listed.split(" ", 1)
    return PictureEntry(wordings.split(", "), Emoji(characters, turn, bare=option == "bare"))


def _flag(line: str) -> PictureEntry:
    characters, listed = line.split(" ", 1)
    places, _, adjectives = listed.partition(" | ")
    wordings = [f"flag of {place}" for place in places.split(", ")]
    before = f"{places}, {adjectives}".split(", ")
    wordings += [f"{word.removeprefix('the ')} flag" for word in before if word]
    return PictureEntry(wordings, Emoji(characters))
