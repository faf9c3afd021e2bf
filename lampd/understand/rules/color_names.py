"""Colours as people name them: CSS and everyday names, tones such as "pale", and whites."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

from lampd.light.color import CSS_COLORS, read_color
from lampd.light.named_colors import NamedColor, white
from lampd.light.palettes import Hsv, mixed, saturated, shaded, warmed
from lampd.looks.wording import read_yaml, written_out

BASIC = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "white", "black")
_MOST_WORDS = 3
_REMEMBERED = 2048


def _toned(color: str, tone: str) -> str:
    own = Hsv.of(color)
    match tone:
        case "pale":
            hue = 0.58 if color == "#0000ff" else own.hue  # pure blue pales to lilac
            return Hsv(hue, own.saturation * 0.45, max(own.value, 0.95)).color
        case "deep":
            return shaded(saturated(color, 2.5), 0.75 if own.value > 0.6 else 0.9)
        case "dark":
            return shaded(saturated(color, 1.5), 0.55)
        case "vivid":
            return Hsv(own.hue, own.saturation * 2.5, 1).color
        case "muted":
            return shaded(saturated(color, 0.6), 0.8)
        case "warm" | "cool":
            return warmed(color, 0.5 if tone == "warm" else -0.5)
        case _:
            return color


class ColorNames:
    def __init__(self, path: Path) -> None:
        data = read_yaml(path)
        everyday = {name.replace(" ", ""): color for name, color in data["colors"].items()}
        self._colors = {
            name: color
            for name, color in (CSS_COLORS | everyday).items()
            if name not in data["not_colors"]
        }
        self._whites = {
            "".join(words): int(kelvin)
            for kelvin, templates in data["whites"].items()
            for words in written_out(templates, {})
        }
        self._tones = {word: tone for tone, words in data["tones"].items() for word in words}
        self._remembered = functools.lru_cache(_REMEMBERED)(self.named)
        self.misheard: dict[str, str] = data["misheard"]
        self.names = [*self._colors]
        self.things: set[str] = set(data["things"])

    def named(self, words: Sequence[str]) -> NamedColor | None:
        """The colour that exactly these words name."""
        # CSS writes "skyblue" where people say "sky blue", so spaces do not count.
        name, joined = " ".join(words), "".join(words)
        if joined in self._whites:
            return NamedColor(name.capitalize(), white(self._whites[joined]), is_white=True)
        if joined in self._colors:
            return NamedColor(name.capitalize(), self._colors[joined], joined == "white")
        if len(words) == 1 and joined.startswith("#") and len(joined) in (4, 7):
            return NamedColor(joined, read_color(joined))
        if len(words) == 2 and words[1] in ("colored", "coloured"):  # "cherry" is "cherry red"
            kinds = (self._colors.get(words[0] + basic) for basic in ("", *BASIC))
            return next((NamedColor(name.capitalize(), color) for color in kinds if color), None)
        for cut in range(1, len(words)):
            if (base := self._remembered(tuple(words[cut:]))) and (
                color := self._changed(base, words[:cut])
            ):
                return NamedColor(name.capitalize(), color, base.is_white)
        return None

    def _changed(self, base: NamedColor, words: Sequence[str]) -> str | None:
        if tone := self._tones.get(" ".join(words)):
            return base.color if base.is_white and tone == "vivid" else _toned(base.color, tone)
        if len(words) > 1 or " " in base.name or (base.is_white and words[0] in BASIC):
            return None
        if color := self._colors.get(words[0]):
            # "Ruby red" is ruby, and "blue green" lies between the two.
            is_kind = abs(Hsv.of(color).turn_to(Hsv.of(base.color))) < 0.1 or Hsv.of(color).is_grey
            return color if is_kind and words[0] not in BASIC else mixed(color, base.color, 0.5)
        tinge = next(
            (self._colors[stem] for stem in _stems(words[0]) if stem in self._colors), None
        )
        return tinge and mixed(base.color, tinge, 0.25)

    def longest_at(self, words: Sequence[str], start: int) -> tuple[NamedColor, int] | None:
        """The longest colour name that begins at `start`, and its number of words."""
        for length in range(min(_MOST_WORDS, len(words) - start), 0, -1):
            span = words[start : start + length]
            is_list = length > 2 and all(word in BASIC for word in span)  # "red white blue"
            if not is_list and (named := self._remembered(tuple(span))):
                return named, length
        return None


def _stems(word: str) -> Iterator[str]:
    """What "reddish", "bluish" or "pinky" may be made from."""
    for ending in ("ish", "y"):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            yield from (stem, stem + "e", stem[:-1])
