"""Chooses the looks that a shuffle draws on: "the sea scenes", "warm colours", "rain and fog"."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lampd.errors import BadInput
from lampd.light.color import read_color
from lampd.light.effects.music import MUSIC_EFFECTS
from lampd.light.named_colors import plain_name
from lampd.light.program import Program
from lampd.looks.describe.manner import MANNER, Level, Look, Manner
from lampd.looks.describe.phrases import holds_only, values_of
from lampd.looks.scenes import Scene
from lampd.looks.wording import read_yaml, written_out
from lampd.words import BREAK, bare_words, request_words

if TYPE_CHECKING:
    from lampd.looks.describe import LookReader

# Opposites such as "calm" and "angry" come to almost 0.6, so only what is nearer counts.
_FITTING = 0.6
_NEXT_BEST = 0.5
_MOST_FOUND = 10
_MOST_NEXT_BEST = 5
_MOSTLY = 0.6
_HARSH_EFFECTS = ("lightning", "beacon", "disco", "scanner", "fireworks", "equalizer", "heartbeat")
_HARSH_WORDS = ("fast", "rapid", "+pulse", "+music")
_SAVED = re.compile(r"\b(?:saved|favou?rites?|(?:my|our) (?:own|scenes|looks))\b")
_PICTURES = re.compile(r"\b(?:pictures?|drawings?|emojis?|images?)\b")
_COLORS = re.compile(r"\bcolou?rs?\b")
_SCENES = re.compile(r"\b(?:scenes?|looks|themes|ones|effects|patterns|stuff)\b")
_ASIDES = re.compile(
    r"\b(?:the|an?|all|of|some|any|my|your|different|random|randomly|various|new|another|other"
    r"|through|between|shuffle|shades|repeat|please|lights?)\b"
)
_LEFT_OUT = re.compile(r"\b(?:but )?(?:except|without|apart from|other than|but|not|no|nothing)\b")
_BETWEEN_ITEMS = re.compile(rf"\b(?:and|or|then)\b|{BREAK}")


class Assortment(NamedTuple):
    title: str
    """What the looks have in common, or nothing if they may be any."""
    programs: list[Program]
    level: Level | None = None


class Assortments:
    def __init__(self, path: Path, looks: "LookReader") -> None:
        data = read_yaml(path)
        self._looks = looks
        self._colors: dict[str, list[str]] = data["colors"]
        self._pictures: dict[str, list[str]] = data["pictures"]
        self._themes: dict[str, tuple[list[Scene], bool]] = {}
        by_name = {scene.name: scene for scene in looks.scenes}
        for theme in data["themes"]:
            scenes = [by_name[name] for name in theme.get("scenes", ()) if name in by_name]
            scenes += [scene for scene in looks.scenes if scene.group in theme.get("groups", ())]
            for words in written_out(theme["words"], {}):
                self._themes[" ".join(words)] = (scenes, "lively" in theme)

    def described_by(self, words: Sequence[str], saved: Sequence[Program]) -> Assortment:
        """`saved` are the owner's scenes. Raises `BadInput` unless at least two looks fit."""
        wanted, *others = _LEFT_OUT.split(" ".join(words))
        items = _items_in(wanted)
        unwanted = [item for text in others for item in _items_in(text)]
        is_of_scenes = bool(_SCENES.search(wanted))
        if _SAVED.search(wanted):
            if len(saved) < 2:
                raise BadInput('A shuffle needs two saved scenes; say "save this as" and a name.')
            found: Assortment | None = Assortment("saved scene", list(saved))
        elif _PICTURES.search(wanted):
            found = self._of_pictures(items)
        elif is_of_scenes:
            found = None
        else:
            found = self._named(items, saved) or self._of_colors(wanted, items)
        found = found or self._of_scenes(items)
        if not (found.programs[1:] or is_of_scenes or items[1:]):  # "animals" are pictures
            found = max(found, self._of_pictures(items), key=lambda one: len(one.programs))
        left_out = {name.lower() for item in unwanted for name in (item, *self._names_like(item))}
        programs = [one for one in found.programs if (one.name or "").lower() not in left_out]
        if len(programs) < 2:
            only = f"Only {programs[0].name} fits" if programs else "No scenes fit"
            advice = 'try "sea", "calm", "nature" or "colours"'
            raise BadInput(
                f'{only} "{" ".join(bare_words(words))[:60]}", and a shuffle needs two; {advice}.'
            )
        return found._replace(programs=programs)

    def _named(self, items: Sequence[str], saved: Sequence[Program]) -> Assortment | None:
        """Reads a list in which each item is one look: "campfire, ocean and red"."""
        own = {" ".join(request_words(one.name or "")): Look(one, "scene") for one in saved}
        read = (own.get(item) or self._looks.read(item) for item in items if items[1:])
        looks = list(filter(None, read))
        is_all = len(looks) == len(items) > 1
        return Assortment("", [look.program for look in looks], looks[0].level) if is_all else None

    def _of_colors(self, text: str, items: Sequence[str]) -> Assortment | None:
        if not _COLORS.search(text) or items[1:]:
            return None
        tone = items[0] if items else ""
        names = self._colors.get(tone) or [f"{tone} {name}" for name in self._colors["any"]]
        looks = [self._looks.read(name) for name in names]
        if not all(look and look.source == "command" for look in looks):
            return None
        read = list(filter(None, looks))
        return Assortment(f"{tone} colour".strip(), [look.program for look in read], read[0].level)

    def _of_pictures(self, items: Sequence[str]) -> Assortment:
        search, names = self._looks.search, list[str]()
        for item in items or ["any"]:
            found = search.pictures_like(item, _MOST_FOUND) if search else []
            near = [name for name, nearness in found if nearness >= _FITTING]
            names += self._pictures.get(item.removesuffix("s"), near)
        looks = (self._looks.read(name, is_drawn=True) for name in dict.fromkeys(names))
        title = f"{' and '.join(items)} picture".strip()
        return Assortment(title, [look.program for look in looks if look])

    def _of_scenes(self, items: Sequence[str]) -> Assortment:
        programs: dict[str, Program] = {}
        level = None
        for item in items or ["any"]:
            scenes, manner = self._scenes_for(item)
            if not scenes:  # one part of a request is never dropped
                return Assortment(item, [])
            level = level or manner.level
            # A pulse to the music is for a whole program, so one turn cannot have it.
            scenes = [scene for scene in scenes if not scene.program.overlay]
            programs |= {scene.name: manner.applied(scene.program) for scene in scenes}
        return Assortment(" and ".join(items), list(programs.values()), level)

    def _scenes_for(self, item: str) -> tuple[list[Scene], Manner]:
        """Leaves out the harsh scenes, unless they are what was asked for."""
        words, vocabulary = item.split(), self._looks.vocabulary
        spans = [(start, end) for end in range(len(words), 0, -1) for start in range(end)]
        for start, end in spans:
            theme = self._themes.get(" ".join(words[start:end]))
            if theme and holds_only(
                rest := vocabulary.phrases(words[:start] + words[end:]), *MANNER
            ):
                return [s for s in theme[0] if theme[1] or not is_harsh(s)], Manner.of(rest)
        scenes = self._in_color(words) or self._near(item)
        is_asked = bool(scenes) and is_harsh(scenes[0]) and not self._in_color(words)
        return [scene for scene in scenes if is_asked or not is_harsh(scene)], Manner()

    def _in_color(self, words: Sequence[str]) -> list[Scene]:
        """The sentence search takes "blue" for a word about colours, and would give a rainbow."""
        if (named := self._looks.colors.named(words)) is None or self._looks.scenes.find(words):
            return []
        name = plain_name(named.color)

        def is_mostly(scene: Scene) -> bool:
            colors = [read_color(word) for word in scene.steps[0].split() if word[0] == "#"]
            return sum(plain_name(color) == name for color in colors) > _MOSTLY * len(colors)

        return [scene for scene in self._themes["any"][0] if is_mostly(scene)]

    def _near(self, item: str) -> list[Scene]:
        search, named = self._looks.search, self._looks.scenes.find(item.split())
        found = search.scenes_like(item, _MOST_FOUND) if search else []
        near = [scene for scene, nearness in found if nearness >= _FITTING]
        near = list(dict.fromkeys([*filter(None, [named]), *near]))
        if len(near) != 1:
            return near
        # One scene is no shuffle, so it gets its neighbours. The opposites are among the moods.
        others = [s for s, nearness in found if nearness >= _NEXT_BEST and s.group != "moods"]
        return list(dict.fromkeys([*near, *others]))[:_MOST_NEXT_BEST]

    def _names_like(self, item: str) -> list[str]:
        """Names all that "no storms" or "not green" leaves out."""
        phrases = self._looks.vocabulary.phrases(item.split())
        if values_of(phrases, "decoration") or "speed+" in values_of(phrases, "quality"):
            return [scene.name for scene in self._looks.scenes if is_harsh(scene)]
        themed = self._themes.get(item, ([], False))[0]
        scenes = [*themed, *(self._in_color(item.split()) or self._near(item))]
        colors = [named.name for named in values_of(phrases, "color")]
        return [*colors, *(scene.name for scene in scenes)]


def is_harsh(scene: Scene) -> bool:
    """Whether it flashes, sweeps or races, which nobody wants to be surprised by."""
    words = scene.steps[0].split()
    is_fast = any(word in _HARSH_WORDS for word in words)
    return len(scene.steps) > 1 or words[0] in (*_HARSH_EFFECTS, *MUSIC_EFFECTS) or is_fast


def names_some(text: str) -> bool:
    """Whether the words say which looks are meant, as "the scenes" does not."""
    return bool(_items_in(" ".join(request_words(text))))


def _items_in(text: str) -> list[str]:
    bare = _ASIDES.sub("", _SCENES.sub("", _COLORS.sub("", _PICTURES.sub("", text))))
    return [" ".join(item.split()) for item in _BETWEEN_ITEMS.split(bare) if item.split()]
