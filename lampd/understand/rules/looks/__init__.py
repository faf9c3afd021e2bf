"""Requests for a scene, a picture, a text or a pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lampd.light.effects import EFFECTS
from lampd.light.figures import drawing_of, sprite_of
from lampd.light.program import Program
from lampd.looks.compact import Json, program_of
from lampd.looks.pictures import Pictures
from lampd.looks.scenes import Scene, Scenes
from lampd.understand.rules.looks.manner import Look, Manner
from lampd.understand.rules.looks.patterns import read_pattern
from lampd.understand.rules.looks.writing import read_writing
from lampd.understand.rules.phrasebook import UNKNOWN, Phrase
from lampd.understand.rules.vocabulary import GLUE, PhraseBag, Vocabulary
from lampd.words import BREAK, bare_words

__all__ = ["Look", "LookName", "LookReader"]

_LONGEST_NAME = 5
_NAME = Phrase("name", None, ("",))
_SETTINGS = ("in", "at", "on", "with", "under", "over", "against", "among", "by")
_FOR_THE_LAMP = ("draw", "lamp", "look", "on_lamp", "color", "color_noun", "movement", "decoration")


class LookName(NamedTuple):
    """Words that name a scene, a picture or both."""

    start: int
    end: int
    scene: Scene | None
    picture: str | None


class LookReader:
    def __init__(self, vocabulary: Vocabulary, scenes: Scenes, pictures: Pictures | None) -> None:
        self.vocabulary = vocabulary
        self.scenes = scenes
        self.pictures = pictures

    def read(self, words: Sequence[str], showing: str, over_ms: float | None = None) -> Look | None:
        """None unless every word is accounted for. `showing` is the lamp's main colour now."""
        phrases = self.vocabulary.phrases(words)
        if PhraseBag(phrases).has("literal"):
            return None if over_ms else read_writing(PhraseBag(phrases))
        words = bare_words(words)
        names = list(self.names_in(words))
        # "Draw an orange" names a thing, and "red alert" a scene; "blue pulse" is a pattern.
        is_drawn = PhraseBag(phrases).has("draw")
        whole = [name for name in names if is_drawn or self._is_all(words, name)]
        return (
            (None if over_ms else read_writing(PhraseBag(phrases)))
            or self._first_named(words, whole, over_ms)
            or read_pattern(PhraseBag(phrases), showing, over_ms)
            or self._first_named(words, names, over_ms)
            or (None if over_ms else self._picture_in_scene(words, names))
        )

    def names_in(self, words: Sequence[str]) -> Iterator[LookName]:
        """The longest first, and of equal ones the last: in "a winter night", that is the noun."""
        for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
            for start in range(len(words) - length, -1, -1):
                span = words[start : start + length]
                if BREAK in span:
                    continue
                is_bare = not {span[0], span[-1]} & {"a", "an", "the"}
                picture = self.pictures.find(span) if self.pictures and is_bare else None
                if (scene := self.scenes.find(span)) or picture:
                    yield LookName(start, start + length, scene, picture)

    def around(self, words: Sequence[str], *names: LookName) -> PhraseBag:
        """The rest of the request, with a mark in the place of each name."""
        phrases: list[Phrase] = []
        done = 0
        for name in names:
            phrases += [*self.vocabulary.phrases(words[done : name.start]), _NAME]
            done = name.end
        bag = PhraseBag([*phrases, *self.vocabulary.phrases(words[done:])])
        bag.take("name")
        # In "a house with a tree", the house is no place for the lamp.
        bag.left = [
            p._replace(meaning=UNKNOWN)
            if p.meaning in ("anywhere", "room") and bag.before(p) == "a"
            else p
            for p in bag.left
        ]
        return bag

    def _is_all(self, words: Sequence[str], name: LookName) -> bool:
        bag = self.around(words, name)
        is_color = self.vocabulary.colors.named(words[name.start : name.end]) is not None
        if is_color and words[name.start - 1 : name.start] not in (["a"], ["an"]):
            return False
        return all(p.meaning in GLUE or p.meaning in ("show", "draw", "look") for p in bag.left)

    def _first_named(
        self, words: Sequence[str], names: Sequence[LookName], over_ms: float | None
    ) -> Look | None:
        for name in names:
            bag = self.around(words, name)
            is_drawn = bag.has("draw") or any(p.words[0] in ("picture", "image") for p in bag.all)
            is_bare = all(phrase.meaning in ("name", "polite", "a") for phrase in bag.all)
            manner = Manner.taken_from(bag)
            bag.drop("shape")
            # "It's raining" may ask for rain. "The rain is too fast" does not.
            is_remark = bag.has("is") and not bag.has("draw", "show", "want")
            is_complaint = bag.has("too", "become") or (is_remark and bag.has("either", "is_now"))
            if not bag.is_spent or (is_complaint and bag.has("is", "the", "it")):
                continue
            if "play" in words[: name.start] and bag.has("and") and bag.has("verb", "lamp"):
                continue  # "play some jazz and turn the lights blue"
            is_lamp = bag.after(_NAME) == "lamp"  # "the pumpkin lights" are no picture
            if (not name.scene and (is_remark or is_lamp)) or bag.after(_NAME) == "is":
                continue
            is_doubtful = not (is_bare or bag.has(*_FOR_THE_LAMP)) or "play" in words[: name.start]
            if name.picture and (is_drawn or not name.scene) and not over_ms:
                is_one = bag.has("a") and bag.has("show", "style")
                is_wanted = bag.has("a") and bag.has("want") and not self._is_errand(words, name)
                is_doubtful &= not (is_one or is_wanted)
                return Look(
                    self.picture(name.picture, manner), "picture", manner.level, is_doubtful
                )
            is_doubtful &= not (
                name.scene and name.scene.group == "activities" and bag.before(_NAME) == "to"
            )
            if name.scene and (program := _spread(name.scene.program, over_ms)):
                return Look(manner.applied(program, None), "scene", manner.level, is_doubtful)
        return None

    def _is_errand(self, words: Sequence[str], name: LookName) -> bool:
        """ "Can I have a pizza" may be meant for someone else, and "a unicorn" is not."""
        phrases = self.vocabulary.phrases(words[name.start : name.end])
        return any(p.value in ("cooked", "errand") or p.meaning == "device" for p in phrases)

    def _picture_in_scene(self, words: Sequence[str], names: Sequence[LookName]) -> Look | None:
        """ "A rocket in space"."""
        for thing in (name for name in names if name.picture and not name.scene):
            link = words[thing.end] if thing.end < len(words) else None
            for place in names if link in _SETTINGS else ():
                if place.scene and place.start > thing.end and len(place.scene.steps) == 1:
                    bag = self.around(words, thing, place)
                    manner = Manner.taken_from(bag)
                    bag.drop(*_SETTINGS)
                    if bag.is_spent and thing.picture:
                        program = self.picture(thing.picture, manner, place.scene)
                        return Look(program, "picture", manner.level, not bag.has(*_FOR_THE_LAMP))
        return None

    def picture(self, name: str, manner: Manner, backdrop: Scene | None = None) -> Program:
        assert self.pictures is not None
        drawing: Json = drawing_of(sprite_of(self.pictures, name))
        if backdrop:
            drawing["backdrop"] = backdrop.program.to_dict()["steps"][0]["command"]
        title = " ".join([*(named.name for named in manner.colors[:1]), name]).capitalize()
        move = "right" if manner.move == "left" and "arrow" in name else manner.move
        return replace(manner, move=move).applied(
            program_of(title, [(drawing, None)]), self.pictures
        )


def _spread(program: Program, over_ms: float | None) -> Program | None:
    """ "A sunset over twenty minutes": a dawn that brightens, or a dusk that darkens."""
    if not over_ms:
        return program
    command = program.to_dict()["steps"][0]["command"]
    name = program.name or ""
    if command["name"] in EFFECTS and EFFECTS[command["name"]].once:
        return program_of(
            name, [(command | {"params": command["params"] | {"speed": over_ms}}, None)]
        )
    if name not in ("Sunrise", "Sunset"):
        return None
    params = {"speed": over_ms, "reverse": name == "Sunset"}
    return program_of(name, [({"type": "pattern", "name": "sunrise", "params": params}, None)])
