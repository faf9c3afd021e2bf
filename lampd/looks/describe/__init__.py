"""Turns a description, such as "a slow campfire in blue", into a program."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from lampd.light.edits import kinds
from lampd.light.figures import dot_counts
from lampd.light.named_colors import NamedColor
from lampd.light.palettes import main_color
from lampd.light.program import Program
from lampd.looks.describe import writing
from lampd.looks.describe.assortments import Assortments
from lampd.looks.describe.breathing import read_breathing
from lampd.looks.describe.colors import ColorNames
from lampd.looks.describe.fades import reached_over
from lampd.looks.describe.layer_words import LayerWords, nouns_of
from lampd.looks.describe.manner import MANNER, Look, Manner, negates_only_manner
from lampd.looks.describe.names import LookName, LookNames
from lampd.looks.describe.nearest import NEAR_SCENE, Nearest, NearestFinder
from lampd.looks.describe.patterns import read_pattern
from lampd.looks.describe.phrases import (
    UNKNOWN,
    Phrase,
    Vocabulary,
    holds_only,
    values_of,
    without_reason,
    words_of,
)
from lampd.looks.describe.sequences import plan_of, read_sequence
from lampd.looks.describe.stacks import StackReader, Zoning, plainly_joined
from lampd.looks.describe.things import Addition, ThingReader, picture_like
from lampd.looks.pictures import Pictures
from lampd.looks.scenes import Scenes
from lampd.looks.search import LookSearch
from lampd.looks.sounds import AMONG_MANY, HOMOPHONE, sounds_of
from lampd.words import BREAK, bare_words, request_words

__all__ = ["Look", "LookReader", "Nearest"]

_MOST_WORDS = 120
_MOST_GARBLED_WORDS = 3
_FEW_WORDS = 4
_NEAR_A_NON_WORD = 0.5
_SETTINGS = ("in", "at", "on", "with", "under", "over", "against", "among", "by")


class LookReader:
    def __init__(self, wording: Path, scenes: Scenes, pictures: Pictures | None) -> None:
        self.scenes = scenes
        self.pictures = pictures
        self.search: LookSearch | None = None
        """It is set once the embeddings have loaded. Until then, only names are known."""
        self.is_command: Callable[[list[str]], bool] = lambda _: False
        """Whether some `request_words` are a command, which no saved scene may be named."""
        self.sounds = sounds_of(wording)
        self.colors = ColorNames(wording / "colors.yaml", self.sounds)
        self.vocabulary = Vocabulary(wording / "looks.yaml", self.colors)
        self.names = LookNames(self.vocabulary, scenes, pictures)
        self.assortments = Assortments(wording / "shuffles.yaml", self)
        self.layer_words = LayerWords(wording / "layers.yaml")
        self._things = ThingReader(self.layer_words, self.names, pictures)
        self._stacks = StackReader(self.layer_words, self.vocabulary, self._things, pictures)
        self._scene_names = tuple(name for s in scenes for name in (s.name.lower(), *s.names))
        self._sayable = (
            *self._scene_names,
            *(pictures.wordings if pictures else ()),
            *self.colors.sayable,
        )
        self.sounds.prepare(self._sayable)
        self.sounds.prepare(self._scene_names)

    def color(self, words: str) -> NamedColor | None:
        """Reads one colour with its tone, such as "pale teal", "2700K", "#ff8800" or "redder"."""
        return self.colors.said(words, like=self._color_like)

    def _color_like(self, words: Sequence[str]) -> str | None:
        """A thing has the colour of its picture, if that is mostly of one."""
        name = self.pictures.find(words) if self.pictures else None
        if not (self.pictures and name) or self.scenes.find(words):
            return None
        art = self.pictures.draw(name)
        return main_color(art.colors, dot_counts(art.rows, art.colors))

    def picture_of(self, text: str) -> str | None:
        """The picture that the words name, if they say no more than what it is like."""
        words = bare_words(self._words(text))
        named = (name for name in self.names.found_in(words) if name.picture)
        is_all = (
            n for n in named if holds_only(self.names.around(words, n), "quality", "movement")
        )
        return next((name.picture for name in is_all), None)

    def picture_like(self, text: str) -> str | None:
        """The picture that some unknown words are another name for."""
        return picture_like(text, self.search) if self.search else None

    def things(self, text: str, colors: Sequence[str] = ()) -> list[Addition] | None:
        """Reads words that name things to add to a look. `colors` were said beside them."""
        inks = [named for words in colors if words not in text and (named := self.color(words))]
        return self._things.added(text, self._words(text), self.search, inks)

    def with_things(self, text: str) -> tuple[str, list[Addition]]:
        """Splits "cabin with snow" into the words for a look, and the things that lie over it."""
        look, _, tail = text.rpartition(" with ")
        things = self._things.added(tail, self._words(tail), None, ()) if look else None
        if not things or any(isinstance(thing, kinds.AddScene) for thing in things):
            return text, []
        return look, things

    def laid_over(self, program: Program, things: Sequence[Addition]) -> Program | None:
        """Returns None if the things cannot be added."""
        look = self._stacks.stacked(Look(program, "scene"), things)
        return look.program if look else None

    def as_writing(self, text: str) -> str:
        """Quotes words that are to be written, unless they ask for the time or are quoted."""
        is_clock = " ".join(nouns_of(text)) in self.layer_words.clock and text.startswith("the ")
        return text if is_clock or self._things.written(text) else f'"{text}"'

    def zoning(self, text: str, showing: str = "#000000") -> Zoning | None:
        """Reads lights for parts of the lamp, such as "an orange ring" or "navy on top"."""
        return self._stacks.zoning(
            self._words(text), lambda part: self._single(part, showing, False)
        )

    def scene_in(self, text: str) -> Look | None:
        """The scene that the last words name, as in "a snowy mountain range"."""
        words = bare_words(self._words(text))
        endings = (words[start:] for start in range(len(words)) if len(words) <= _FEW_WORDS)
        ending = (self.scenes.find(e) or self.scenes.find([*e, "s"]) for e in endings)
        return next((Look(scene.program, "scene") for scene in ending if scene), None)

    def is_color(self, text: str) -> bool:
        """Whether the words are no more than a colour's name, in the singular or the plural."""
        nouns, named = nouns_of(text), self.colors.said(text)
        # "Sea" and "grass" are colours only where one is expected.
        is_thing = not self.colors.named(nouns) and self.is_name(" ".join(nouns))
        return bool(named and nouns_of(named.name) == nouns and not is_thing)

    def has_color(self, text: str) -> bool:
        return bool(values_of(self.vocabulary.phrases(self._words(text)), "color"))

    def is_name(self, text: str) -> bool:
        """Whether the words are just the name of a scene, a picture or a colour."""
        words = bare_words(self._words(text))
        words = words[1:] if words[:1] in (["a"], ["an"], ["the"]) else words
        names = self.names.found_in(words)
        return bool(self.colors.named(words)) or any(n.end - n.start == len(words) for n in names)

    def is_open(self, text: str) -> bool:
        """Whether the words leave the choice to the lamp, as "something pretty" does."""
        phrases = self.vocabulary.phrases(self._words(text))
        return "open" in values_of(phrases, "filler") and holds_only(without_reason(phrases))

    def read(
        self,
        text: str,
        showing: str = "#000000",
        *,
        is_drawn: bool = False,
        saved: Callable[[str], Program | None] = lambda name: None,
    ) -> Look | None:
        """Returns None unless every word is accounted for.

        `showing` is the lamp's main colour now. With `is_drawn`, a picture comes before a scene.
        `saved` gives the owner's scene of some name, which a part of a sequence may be.
        """

        def read_part(part: Sequence[Phrase]) -> Look | None:
            own = saved(" ".join(bare_words(words_of(part))))
            return Look(own, "scene") if own else self._timed(part, showing, is_drawn)

        words = self._words(text)
        if not is_drawn and (scene := self.scenes.find(bare_words(words))):
            return Look(scene.program, "scene")
        # After the timing, as in "five seconds each, with snow", things are for every part.
        is_after_a_list = self._ends_a_list(text.rpartition(" with ")[0])
        timed, things = self.with_things(text) if is_after_a_list else (text, [])
        if things and (look := self.read(timed, showing, saved=saved)):
            program = self.laid_over(look.program, things)
            return replace(look, program=program) if program else None
        if breathing := read_breathing(words, self.vocabulary, showing):
            return breathing
        if plan := plan_of(words, self.vocabulary):
            return read_sequence(plan, read_part)
        if ringed := self._with_its_ring(text, showing, is_drawn):
            return ringed
        return self._stacked(self.vocabulary.phrases(words), showing, is_drawn)

    def _with_its_ring(self, text: str, showing: str, is_drawn: bool) -> Look | None:
        """Reads a picture with a light behind it: "a pumpkin with an orange ring"."""
        head, _, tail = text.rpartition(" with ")
        zoning = self.zoning(tail, showing) if head else None
        if not zoning or zoning.rest or [fill.zone for fill in zoning.fills] != ["ring"]:
            return None
        look = self.read(head, showing, is_drawn=is_drawn)
        is_picture = look and look.source == "picture"
        return self._stacks.stacked(look, zoning.fills) if look and is_picture else None

    def _ends_a_list(self, text: str) -> bool:
        words = self._words(text)
        is_closed = text.endswith(",") or words[-1:] in ([BREAK], ["each"], ["times"])
        return is_closed and plan_of(words, self.vocabulary) is not None

    def _stacked(self, phrases: Sequence[Phrase], showing: str, is_drawn: bool) -> Look | None:
        """Layers lie over every step, so they are read only in a look that is no sequence."""
        lengths = values_of(phrases, "length")
        words = words_of(phrase for phrase in phrases if phrase.meaning != "length")
        single = self._timed(phrases, showing, is_drawn)

        def read_one(part: Sequence[Phrase]) -> Look | None:
            scene = self.scenes.find(bare_words(words_of(part)))
            return Look(scene.program, "scene") if scene else self._single(part, showing, False)

        is_drawing = bool(single and single.source == "picture")
        zoning = None if is_drawn or is_drawing else self._stacks.zoning(words, read_one)
        is_zoned = zoning and (zoning.rest or any(fill.zone != "panel" for fill in zoning.fills))
        has_effect = (is_zoned or is_drawing) and self._stacks.ends_with_an_effect(words)
        look = self._stacks.layered(words, read_one) if has_effect else None
        look = look or (self._stacks.zoned(zoning) if zoning and is_zoned else None)
        has_backdrop = single and getattr(single.program.steps[0].command, "backdrop", None)
        if look is None and (single is None or has_backdrop):
            look = self._stacks.layered(words, read_one)
        if look is None or lengths[1:] or any(length.link == "over" for length in lengths):
            return single
        return replace(look, length=lengths[0] if lengths else None)

    def read_by_sound(self, text: str, showing: str, *, is_drawn: bool = False) -> Look | None:
        """Reads a description in which the recogniser garbled a name, as in "sunrides"."""
        looks = (self.read(w, showing, is_drawn=is_drawn) for w in self._alike(self._words(text)))
        return next(filter(None, looks), None)

    def nearest(
        self,
        text: str,
        showing: str,
        *,
        is_drawn: bool = False,
        take: int = 0,
        least: float = NEAR_SCENE,
    ) -> Nearest:
        """`take` counts the retries, each of which gives the next best."""
        finder = NearestFinder(self.names, self.colors, self.search)
        words = self._words(text)
        garbled = {w for w in bare_words(words) if w.isalpha() and not self.sounds.is_english(w)}
        if len(bare_words(words)) <= _MOST_GARBLED_WORDS:
            alike = {w: self.sounds.closest(w, self._scene_names, AMONG_MANY) for w in garbled}
            words = [part for word in words for part in (alike.get(word) or word).split()]
        if 2 * sum(word in garbled for word in words) >= len(
            bare_words(words)
        ):  # probably misheard
            least = max(least, _NEAR_A_NON_WORD)

        def find(phrases: Sequence[Phrase]) -> Nearest:
            is_picture = is_drawn or any(p.meaning == "drawn" for p in phrases[:2])
            return finder.find(phrases, take, least, is_drawn=is_picture)

        def read_part(part: list[Phrase]) -> Look | None:
            return (None if take else self._timed(part, showing, is_drawn)) or find(part).look

        phrases = self.vocabulary.phrases(words)
        if (asked := without_reason(phrases)) != phrases and (found := find(asked)).look:
            return found._replace(is_whole=False)
        found, plan = find(phrases), plan_of(words, self.vocabulary)
        if plan and plan.parts[1:] and (sequence := read_sequence(plan, read_part)):
            # Its timing is a guess too, which must not cut the model's program short.
            found = found._replace(look=replace(sequence, plan="", back_after_ms=None))
        return found._replace(is_whole=False) if plan else found

    def _words(self, text: str) -> list[str]:
        return request_words(self.names.with_emoji_named(plainly_joined(text)))[:_MOST_WORDS]

    def _timed(self, phrases: Sequence[Phrase], showing: str, is_drawn: bool) -> Look | None:
        """Reads one look, with the length of time that it may have."""
        lengths = values_of(phrases, "length")
        look = self._single([p for p in phrases if p.meaning != "length"], showing, is_drawn)
        if look is None or not lengths:
            return look
        if len(lengths) > 1 or not lengths[0].ms:
            return None
        is_fade = getattr(look.program.steps[0].command, "name", None) == "fade"
        if lengths[0].link != "over" and not is_fade:
            return replace(look, length=lengths[0])
        program = reached_over(look.program, showing, lengths[0].ms)
        return replace(look, program=program) if program else None

    def _single(self, phrases: Sequence[Phrase], showing: str, is_drawn: bool) -> Look | None:
        words = bare_words(words_of(phrases))
        is_drawn |= bool(values_of(phrases, "drawn"))
        if values_of(phrases, "clock") and holds_only(phrases, "clock", *MANNER) and not is_drawn:
            return writing.clock(Manner.of(phrases))
        names = list(self.names.found_in(words))
        # "An orange" names a thing and "red alert" a scene, but "blue pulse" is a pattern.
        whole = [name for name in names if is_drawn or self._is_all(words, name)]
        return (
            self._first_named(words, whole, is_drawn)
            or (read_pattern(phrases, showing) if negates_only_manner(phrases) else None)
            or self._first_named(words, names, is_drawn)
            or self._picture_in_scene(words, names)
        )

    def _is_all(self, words: Sequence[str], name: LookName) -> bool:
        is_color = self.colors.named(words[name.start : name.end]) is not None
        is_thing = words[name.start - 1 : name.start] in (["a"], ["an"]) and name.end == len(words)
        return (is_thing or not is_color) and holds_only(self.names.around(words, name))

    def _first_named(
        self, words: Sequence[str], names: Sequence[LookName], is_drawn: bool
    ) -> Look | None:
        for name in names:
            manner = _manner_of(self.names.around(words, name))
            is_filler = holds_only(self.vocabulary.phrases(words[name.start : name.end]))
            # In "slow light" the light is no picture, but "a light" and "draw the lamp" are.
            if manner is None or (is_filler and not is_drawn and not self._is_all(words, name)):
                continue
            is_a_light = words[name.end : name.end + 1] in (["light"], ["lights"])  # "a book light"
            if name.picture and (is_drawn or not (name.scene or is_a_light)):
                return self.names.drawn(name.picture, manner)
            if name.scene:
                return Look(manner.applied(name.scene.program), "scene", manner.level)
        return None

    def _picture_in_scene(self, words: Sequence[str], names: Sequence[LookName]) -> Look | None:
        """Reads a description such as "a rocket in space"."""
        for thing in (name for name in names if name.picture and not name.scene):
            link = words[thing.end] if thing.end < len(words) else None
            for place in names if link in _SETTINGS else ():
                if place.scene and place.start > thing.end and len(place.scene.steps) == 1:
                    manner = _manner_of(self.names.around(words, thing, place))
                    if manner and thing.picture:
                        return self.names.drawn(thing.picture, manner, place.scene)
        return None

    def _alike(self, words: Sequence[str]) -> Iterator[str]:
        """Yields the description with a name that sounds like its unknown words in their place."""
        phrases = self.vocabulary.phrases(bare_words(words))
        unknown = [index for index, phrase in enumerate(phrases) if phrase.meaning == UNKNOWN]
        if not unknown:
            return
        first, last = unknown[0], unknown[-1] + 1
        for start, end in dict.fromkeys([(0, len(phrases)), (0, last), (first, last)]):
            heard = words_of(phrases[start:end])
            if len(heard) > _MOST_GARBLED_WORDS:
                continue
            text = " ".join(heard)
            # Real words were probably said: "a moat" is no boat, but "this co-lights" is a disco.
            name = self.sounds.closest(text, self._sayable, AMONG_MANY)
            if name and len(name.split()) == len(heard) and self.sounds.is_english(text):
                name = self.sounds.closest(text, self._sayable, HOMOPHONE)
            if name:
                yield " ".join([*words_of(phrases[:start]), name, *words_of(phrases[end:])])


def _manner_of(phrases: Sequence[Phrase]) -> Manner | None:
    """Returns None if the phrases around a name say more than how it is wanted."""
    is_manner = holds_only(phrases, *MANNER, "glow", "not") and negates_only_manner(phrases)
    return Manner.of(phrases) if is_manner else None
