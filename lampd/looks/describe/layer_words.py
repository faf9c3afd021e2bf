"""Reads the words for the lamp's parts and for the things that can lie over a look."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from lampd.light.edits.kinds import Spot
from lampd.looks.wording import read_yaml, written_out
from lampd.words import plain_words

_POINTING = {
    "the", "a", "an", "some", "any", "all", "that", "this", "those", "these", "my", "your", "his",
    "her", "it", "its", "of", "whole", "little", "one", "bit", "half", "side", "part", "few",
    "there",
}  # fmt: skip


class KnownEffect(NamedTuple):
    name: str
    line: str
    """Its layer in the compact form."""
    leaning: Spot | None


def nouns_of(words: str) -> list[str]:
    """The words that name a thing, in the singular."""
    said = (word for word in plain_words(words) if word not in _POINTING)
    singular = (word.removesuffix("s") if word[-2:] != "ss" else word for word in said)
    return [word for word in singular if word and word not in _POINTING]


def _said(templates: Iterable[str]) -> list[str]:
    return [" ".join(words) for words in written_out(templates, {})]


def _nouns(templates: Iterable[str]) -> frozenset[str]:
    return frozenset(" ".join(nouns_of(words)) for words in _said(templates))


class LayerWords:
    """The sets of words are spelt as `nouns_of` gives them, and the mappings as they are said."""

    def __init__(self, path: Path) -> None:
        data = read_yaml(path)
        self._places: dict[str, str] = {
            n: place for place, names in data["places"].items() for n in _nouns(names)
        }
        self._beside_a_place = _nouns(data["beside_a_place"])
        self.whole, self.figure, self.text, self.clock, self.effect, self._features = (
            _nouns(data[key]) for key in ("whole", "figure", "text", "clock", "effect", "features")
        )
        self.latest = _nouns(data["latest"])
        self.settings = frozenset(data["settings"])
        self.quoting = sorted(written_out(data["quoting"], {}), key=len, reverse=True)
        self.greetings = [tuple(words) for words in written_out(data["greetings"], {})]
        self.effects = {
            words: KnownEffect(name, effect["line"], effect.get("leaning"))
            for name, effect in data["effects"].items()
            for words in (name, f"{name.removesuffix('s')} effect", *_said(effect["names"]))
        }
        self.leanings: dict[str, Spot] = {
            name: spot for spot, names in data["leaning"].items() for name in _said(names)
        }
        self.kin = {name: names for names in data["kin"] for name in names[:2]}
        self._made_of = [(names.split(), things) for names, things in data["made_of"].items()]

    def place_named(self, words: str) -> str | None:
        """Returns a zone, "background" or "rest". Whatever is said of a ring, it is the ring."""
        nouns = nouns_of(words)
        if "ring" in nouns:
            return "ring"
        if whole := self._places.get(" ".join(nouns)):
            return whole
        places = [self._places.get(noun) for noun in nouns if noun not in self._beside_a_place]
        if "behind" in nouns and ("ring" in places or {"glow", "light", "circle"} & {*nouns}):
            return "ring"
        # In "the top of the panel" the panel adds nothing, and in "the front face" nor does a face.
        named = {*places} - {"panel"} or {*places}
        return named.pop() if len(named) == 1 else None

    def is_beside_a_place(self, word: str) -> bool:
        return {*nouns_of(word)} <= self._beside_a_place

    def is_made_of(self, pattern: str, thing: str) -> bool:
        return thing == pattern.removesuffix("s") or any(
            pattern in names and thing in things for names, things in self._made_of
        )

    def is_feature(self, words: str) -> bool:
        """Whether it is a part of a picture, or is worn on one."""
        return not self._features.isdisjoint(nouns_of(words)[-1:])

    def is_only_a_feature(self, picture: str) -> bool:
        """A picture such as a smiley face or a traffic light is whole, whatever its last word."""
        return " ".join(nouns_of(picture)) in self._features

    def is_material(self, thing: str) -> bool:
        """Whether some pattern is made of it."""
        return any(thing in things for _, things in self._made_of)

    def effect_called(self, words: Sequence[str]) -> KnownEffect | None:
        """Finds an effect by a name of its own, or by the singular of one."""
        said = " ".join(words)
        spellings = (said, said + "s", said.removesuffix("y") + "ies")
        return next(filter(None, map(self.effects.get, spellings)), None)
