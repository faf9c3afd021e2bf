"""Reads colours as people name them: CSS and everyday names, tones such as "pale", and whites."""

import difflib
import functools
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lampd.errors import BadInput
from lampd.light.color import CSS_COLORS, read_color
from lampd.light.named_colors import (
    MAX_KELVIN,
    MIN_KELVIN,
    NamedColor,
    kelvin_of,
    named_white,
    white,
)
from lampd.light.palettes import Hsv, mixed, saturated, shaded, warmed
from lampd.looks.sounds import Sounds
from lampd.looks.wording import read_yaml, written_out
from lampd.words import BREAK, bare_words, number_of, request_words

BASIC = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "white", "black")
_KINDS = (*BASIC, "brown")
_MOST_WORDS = 3
_REMEMBERED = 2048
_LIKE_SPELLING = 0.75
_HESITATION = re.compile(r"(?:, )?\b(?:um|uh|er|erm)\b(?: ,)?")
_KELVIN = ("k", "kelvin", "kelvins", "calvin", "kelven")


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
    def __init__(self, path: Path, sounds: Sounds) -> None:
        data = read_yaml(path)
        self._sounds = sounds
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
        self._misheard: dict[str, str] = data["misheard"]
        self._asides = frozenset(data["asides"])
        self.sayable = tuple(filter(sounds.is_english, {**CSS_COLORS, **data["colors"]}))
        self.things = frozenset(data["things"])
        kelvin_of("#ffffff")  # builds the table of whites, so that no request has to

    def said(
        self, text: str, like: Callable[[Sequence[str]], str | None] = lambda _: None
    ) -> NamedColor | None:
        """Reads words that are known to name one colour, so they may be garbled or too many.

        `like` gives the colour of a thing, for "the colour of a mango".
        Raises `BadInput` for a white that the lamp cannot make.
        """
        spoken = _HESITATION.sub(" ", " ".join(request_words(text)))
        words = bare_words(spoken.removeprefix(f"light {BREAK}").split())  # it calls the lamp
        if named := self.named(words) or _by_kelvin(words):
            return named
        words = [self._unbent(word) for word in words if word not in self._asides]
        while words[-1:] in (["light"], ["lights"]) and not self.named(words):
            words.pop()
        # Some put the tone last, as in "yellow pale".
        if named := self.named(words) or self.named(words[::-1]):
            return named
        if "".join([*words, "white"]) in self._whites:
            return self.named([*words, "white"])
        wholes = (self._colors.get("".join(words) + basic) for basic in _KINDS if words)
        if color := next(filter(None, wholes), None) or like(words):  # "duck egg" is a blue
            return NamedColor(" ".join(words).capitalize(), color)
        found = [self.longest_at(words, start) for start in range(len(words))]
        # An unknown word beside a colour only says what it is like, as in "darkroom red".
        if first := next(filter(None, found), None):
            start = found.index(first)
            if any(found[start + first[1] :]) or {"no", "not"} & {*words}:
                return None
            tones = [word for word in words[:start] if word in self._tones]
            return self.named([*tones[:1], *words[start : start + first[1]]]) or first[0]
        for start in range(min(len(words), 2)):
            alike = self._alike(" ".join(words[start:]))
            if alike and (named := self.named([*words[:start], *alike.split()])):
                return named
        return None

    def _alike(self, heard: str) -> str | None:
        """Finds the name that the words sound like, or that they are a misspelling of."""
        alike = self._sounds.closest(heard, self.sayable)
        if alike or " " in heard or self._sounds.is_english(heard):
            return alike
        return next(iter(difflib.get_close_matches(heard, self.sayable, 1, _LIKE_SPELLING)), None)

    def _unbent(self, word: str) -> str:
        """Gives "red" for "redder", "reddish", "reds" and "read"."""
        forms = (word, *_stems(word, ("er", "ish", "y", "s")))
        known = (form for form in forms if form in self._colors)
        return self._misheard.get(word) or next(known, word)

    def named(self, words: Sequence[str]) -> NamedColor | None:
        """Returns the colour that exactly these words name."""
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
        """Returns the longest colour name that begins at `start`, and its number of words."""
        for length in range(min(_MOST_WORDS, len(words) - start), 0, -1):
            span = words[start : start + length]
            is_list = length > 2 and all(word in BASIC for word in span)  # "red white blue"
            if not is_list and (named := self._remembered(tuple(span))):
                return named, length
        return None


def _by_kelvin(words: Sequence[str]) -> NamedColor | None:
    numbers = [number for word in words if (number := number_of(word)) is not None]
    if len(numbers) == 2 and numbers[0] < 100 and numbers[1] == 100:  # "twenty-seven hundred"
        numbers = [numbers[0] * 100]
    has_unit = any(word in _KELVIN for word in words)
    if len(numbers) != 1 or not (has_unit or numbers[0] >= MIN_KELVIN):
        return None
    kelvin = numbers[0] * (1000 if 0 < numbers[0] <= MAX_KELVIN / 1000 else 1)  # "2.7K"
    if not MIN_KELVIN <= kelvin <= MAX_KELVIN:
        raise BadInput(f"White goes from {MIN_KELVIN} to {MAX_KELVIN} K, not {kelvin:g} K.")
    return named_white(round(kelvin))


def _stems(word: str, endings: Sequence[str] = ("ish", "y")) -> Iterator[str]:
    """Yields what "reddish", "bluish" or "pinky" may be made from."""
    for ending in endings:
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            yield from (stem, stem + "e", stem[:-1])
