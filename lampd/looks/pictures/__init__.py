"""Draws pictures by name at the size of the grid, from our own drawings or else Twemoji."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from lampd.errors import BadInput
from lampd.light.figures import MAX_SCALE, MIN_SCALE, PixelArt
from lampd.looks.pictures.catalogue import Emoji, PixelDrawing, read_catalogue
from lampd.looks.pictures.names import PictureNames
from lampd.looks.pictures.reduce import reduced, resized
from lampd.looks.pictures.tones import for_leds
from lampd.looks.pictures.twemoji import Twemoji

_CACHED = 64


class Pictures:
    """Draws the pictures listed in `folder`. Raises `Unavailable` if the artwork is missing."""

    def __init__(self, folder: Path) -> None:
        self._twemoji = Twemoji()
        entries = read_catalogue(folder)
        self._names = PictureNames(entry.wordings for entry in entries)
        self._sources = {
            name: entry.source for name, entry in zip(self._names.canonical, entries, strict=True)
        }
        self._cached = lru_cache(_CACHED)(self._draw)
        self.names: Sequence[str] = self._names.canonical
        self.wordings: Mapping[str, str] = self._names.wordings
        """Maps every name and alias to the one of `names` that it stands for."""

    def find(self, words: Sequence[str]) -> str | None:
        """Returns the name of the picture that exactly these `request_words` ask for, if any."""
        return self._names.find(words)

    def of_emoji(self, signs: str) -> str | None:
        """Returns the name of the picture that is made from the emoji that the signs begin with."""
        listed = {
            source.characters.replace("\ufe0f", "").replace("\u200d", ""): name
            for name, source in reversed(self._sources.items())
            if isinstance(source, Emoji)
        }
        return listed.get(signs) or listed.get(signs[:2]) or listed.get(signs[:1])

    def draw(self, name: str, scale: float = 1) -> PixelArt:
        """Draws one of `names`. Scale 1 fits the grid, and a scale out of range is clamped.

        Raises `BadInput` for any other name, and `Unavailable` if its file cannot be read.
        """
        if name not in self._sources:
            raise BadInput(f"There is no picture named {name!r}.")
        return self._cached(name, min(MAX_SCALE, max(MIN_SCALE, scale)))

    def _draw(self, name: str, scale: float) -> PixelArt:
        source = self._sources[name]
        if isinstance(source, PixelDrawing):
            return resized(source.bitmaps(), scale).art()
        return for_leds(reduced(self._twemoji.bitmap(source), scale)).art()
