"""Reads a description of several parts: "a boat on the sea with snow", "navy on top"."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, cast

from lampd.light.edits import Edit, NothingToChange, UnsupportedEdit, edited, kinds
from lampd.light.edits.stack import BLACK, solid
from lampd.light.layers import OPPOSITES, Zone
from lampd.light.program import Program, holding
from lampd.looks.describe.layer_words import LayerWords, nouns_of
from lampd.looks.describe.manner import MANNER, Look
from lampd.looks.describe.phrases import Phrase, Vocabulary, holds_only, values_of
from lampd.looks.describe.things import Addition, ThingReader
from lampd.looks.pictures import Pictures
from lampd.words import BEFORE_A_NOUN, BREAK, bare_words

ReadOne = Callable[[Sequence[Phrase]], Look | None]

_DARK = holding("Black", solid(BLACK))
_JOINS = ("and", "with", "plus", "next", "beside", BREAK)
_SETTINGS = (
    "in", "inside", "on", "over", "under", "at", "against", "among", "above", "beneath", "through",
)  # fmt: skip
_BLENDS = ("to", "into", "through", "becomes", "becoming", "turning", "changing", "shading")
# These say which way a blend runs, where no place is named: "red fading up into black".
_WAYS: dict[str, Zone | None] = {
    "up": "top", "upwards": "top", "down": "bottom", "downwards": "bottom", "going": None,
    "from": None, "vertical": "bottom", "vertically": "bottom", "horizontal": "right",
}  # fmt: skip
_ON_IT = re.compile(
    r"(?: (?:showing|going|floating|drifting|flying|falling|rising|sitting))?"
    r" (?:(?:on|over the) top(?: of it)?|in front(?: of it|$)|in the foreground"
    r"|(?:on|in|over|across|behind|around|round) it)\b"
)
_BEFORE = re.compile(r" (?:\w+ing )?(?:in front of|by(?= (?:the|an?) )) ")
_BEHIND = re.compile(r"(.+?) (?:(?:going|playing|running) )?behind (.+)")
_AT_ONCE = re.compile(
    r",? (?:(?:both|all) )?(?:(?:at )?(?:the )?same time|at once|simultaneously)\b( as\b)?"
    r"| (?:together|along|combined)( with)\b"
    r"| (?:together|side by side|(?:next to|beside) (?:each other|one another))$",
    re.IGNORECASE,
)
_HAS_WRITING = re.compile(r'["“]|\b(?:words?|text|message|say\w*)\b', re.IGNORECASE)
_MOST_PARTS = 6


class Zoning(NamedTuple):
    """The light of some zones, and of the rest of the lamp if that was described too."""

    rest: Look | None
    fills: list[kinds.Fill]


class _Part(NamedTuple):
    link: str
    words: list[str]


def plainly_joined(text: str) -> str:
    """Drops "together" and "at the same time", since the parts of one look always show at once."""
    if _HAS_WRITING.search(text):
        return text
    return _AT_ONCE.sub(lambda match: " with" if match[1] or match[2] else "", text)


class StackReader:
    def __init__(
        self,
        words: LayerWords,
        vocabulary: Vocabulary,
        things: ThingReader,
        pictures: Pictures | None,
    ) -> None:
        self._words = words
        self._vocabulary = vocabulary
        self._things = things
        self._pictures = pictures

    def zoning(self, words: Sequence[str], read_one: ReadOne) -> Zoning | None:
        """Returns None unless the words name zones, and a light for each."""
        zones: list[tuple[int, Zone]] = []
        runs: list[tuple[int, list[str]]] = []
        clause, is_soft, is_open = 0, False, False
        for before, word in itertools.pairwise(["", *words]):
            place = None if word in _WAYS else self._words.place_named(word)
            if place == "background":  # "a glow behind" is the ring
                place = self._words.place_named(f"{before} {word}")
            blends = word in _BLENDS or self._is_blend(word)
            if place and place not in ("background", "rest"):
                is_same = bool(zones) and zones[-1] == (clause, place)  # "the outer ring"
                zones += [] if is_same else [(clause, cast("Zone", place))]
            elif blends or word in _JOINS:
                clause, is_soft = clause + 1, is_soft or blends
            elif not (word in _WAYS or self._is_glue(word)) or (is_open and word == "light"):
                runs += [] if is_open else [(clause, [])]
                runs[-1][1].append(word)
                is_open = True
                continue
            is_open = False
        # In "half red half blue, red on top", the first red adds nothing.
        if len(runs) > len(zones) + 1 and runs[-1][1] in (run for _, run in runs[:-1]):
            runs = [run for run in runs[:-1] if run[1] != runs[-1][1]] + runs[-1:]
        ways = [way for way in map(_WAYS.get, words) if way]
        if not zones and len(runs) > 1 and (is_soft or ways[1:]):
            ends = ways if ways[1:] else [end for way in ways for end in (OPPOSITES[way], way)]
            zones = list(zip((runs[0][0], runs[-1][0]), ends, strict=False))
        if not zones and len(runs) == words.count("half") == 2:
            zones = [(runs[0][0], "top"), (runs[1][0], "bottom")]
        if not 0 < len(zones) <= len(runs) <= min(len(zones) + 1, _MOST_PARTS):
            return None
        looks = [self._light(run, read_one) for _, run in runs]
        if not all(looks):
            return None
        lights = cast("list[Look]", looks)
        return _zoned(lights, [clause for clause, _ in runs], zones, is_soft=is_soft)

    def _is_blend(self, word: str) -> bool:
        (phrase,) = self._vocabulary.phrases([word])
        return phrase.meaning == "pattern" and phrase.value in ("fade", "gradient")

    def _is_glue(self, word: str) -> bool:
        is_glue = holds_only(self._vocabulary.phrases([word])) or not nouns_of(word)
        return word != "light" and (is_glue or self._words.is_beside_a_place(word))

    def _light(self, words: Sequence[str], read_one: ReadOne) -> Look | None:
        if words in (["off"], ["dark"]):
            return Look(_DARK, "command")
        look = read_one(self._vocabulary.phrases(words))
        return look if look and look.source != "picture" else None

    def zoned(self, zoning: Zoning) -> Look | None:
        """Makes a whole look of the zones. Whatever they leave out is dark."""
        return self.stacked(zoning.rest or Look(_DARK, "scene"), zoning.fills)

    def layered(self, words: Sequence[str], read_one: ReadOne) -> Look | None:
        """Returns None unless every part is a thing, or is the one scene that they stand in."""
        said = self._plainly_linked(words)
        parts = list(itertools.islice(self._parts(said), _MOST_PARTS + 1))
        if len(parts) > _MOST_PARTS:
            return None
        things = [self._thing(part, has_company=len(parts) > 1) for part in parts]
        # "Under the sea" is not the sea.
        linked = ([part.link] * (part.link == "under") + part.words for part in parts)
        lights = [self._light(words, read_one) for words in linked]
        behind = _background_among(parts, things, lights)
        others = [(p, t) for i, (p, t) in enumerate(zip(parts, things, strict=True)) if i != behind]
        added = [thing for _, thing in others if thing and not isinstance(thing, kinds.AddScene)]
        is_several = len(parts) > 1 or any(getattr(thing, "count", 1) > 1 for thing in added)
        if len(added) < len(others) or not is_several:
            return None
        pictures = [part for part, thing in others if kinds.adds_figure(thing)]
        # "A fish in a bowl" is one picture, and in "fire and ice" there is none.
        is_inside = any(part.link in ("in", "inside") for part in pictures)
        is_bare = behind is not None and any(map(_is_bare, pictures))
        if is_inside or (is_bare and parts[behind or 0].link not in _SETTINGS):
            return None
        background = None if behind is None else lights[behind]
        return self.stacked(background or Look(_DARK, "picture"), added)

    def ends_with_an_effect(self, words: Sequence[str]) -> bool:
        """In "a ghost with fog" the fog is no colour, and "with sparkles on top" names no half."""
        look, _, last = _ON_IT.sub("", " ".join(words)).rpartition(" with ")
        return bool(look) and (last in self._words.effects or last == "sparkles")

    def _plainly_linked(self, words: Sequence[str]) -> list[str]:
        """Puts the things before what they stand against, and an effect after its scene."""
        text = _BEFORE.sub(" against ", _ON_IT.sub("", " ".join(words)))
        said = _BEHIND.sub(r"\2 against \1", text).split()
        first, *rest = said[1:] if said[1:] and said[0] in BEFORE_A_NOUN else said or [""]
        is_weather = first.endswith("y") and first in self._words.effects  # "a rainy forest"
        is_of_a_scene = rest and not {*rest} & {*_JOINS, *_SETTINGS}
        return [*rest, "with", first] if is_weather and is_of_a_scene else said

    def _thing(self, part: _Part, *, has_company: bool) -> Addition | None:
        written = self._things.written(" ".join(part.words)) if has_company else None
        thing = written or self._things.one(part.words, is_strict=True)
        is_feature = part.link == "with" and self._words.is_feature(part.words[-1])
        is_lone_plural = not has_company and not part.words[0].isdigit()
        return None if (is_feature and kinds.adds_figure(thing)) or is_lone_plural else thing

    def _parts(self, words: Sequence[str]) -> Iterator[_Part]:
        """Cuts at each link, unless what follows it only says how the last thing is wanted."""
        pieces = [_Part("", [])]
        for word in words:
            if word in (*_JOINS, *_SETTINGS):
                pieces.append(_Part(word, []))
            else:
                pieces[-1].words.append(word)
        last: _Part | None = None
        for piece in (piece for piece in pieces if piece.words):
            phrases = self._vocabulary.phrases([piece.link, *piece.words])
            is_ground = piece.link in ("on", "over", "against") and values_of(phrases, "color")
            is_manner = holds_only(phrases, *(m for m in MANNER if m != "decoration"))
            is_unfinished = last and piece.link == "and" and self._is_colors(last.words)
            if last and ((is_manner and not is_ground) or is_unfinished):
                last.words.extend(bare_words([piece.link, *piece.words]))
                continue
            yield from filter(None, [last])
            last = piece
        yield from filter(None, [last])

    def _is_colors(self, words: Sequence[str]) -> bool:
        return holds_only(self._vocabulary.phrases(words), "color")

    def stacked(self, background: Look, edits: Sequence[Edit]) -> Look | None:
        program: Program = background.program
        try:
            for edit in edits:
                program = edited(program, edit, self._pictures)
        except (NothingToChange, UnsupportedEdit):
            return None
        has_figure = any(map(kinds.adds_figure, edits))
        return Look(program, "picture" if has_figure else "scene", background.level)


def _zoned(
    lights: list[Look], clauses: list[int], zones: list[tuple[int, Zone]], *, is_soft: bool
) -> Zoning | None:
    """Pairs lights with zones in order. One that is left over lies between them, or behind."""
    names, rest = [zone for _, zone in zones], None
    if len(lights) > len(zones):
        placed = {clause for clause, _ in zones}
        spare = next((i for i, clause in enumerate(clauses) if clause not in placed), None)
        if spare is None:
            return None
        if len(lights) == 3 and {*names} == {"top", "bottom"}:
            names.insert(1, "middle")
        else:
            rest = lights.pop(spare)
    if "middle" in names and not {"top", "bottom"} & {*names}:
        names[names.index("middle")] = "panel"
    if rest is None and len(names) > 1 and not any(OPPOSITES.get(zone) in names for zone in names):
        rest = lights[names.index("middle")] if "middle" in names else None
    pairs = zip(names, lights, strict=True)
    return Zoning(rest, [kinds.Fill(zone, look.program, is_soft) for zone, look in pairs])


def _background_among(
    parts: Sequence[_Part], things: Sequence[Addition | None], lights: Sequence[Look | None]
) -> int | None:
    """Prefers what can only be a scene, then what the others are in, then the first effect."""

    def rank(index: int) -> tuple[bool, bool, int]:
        is_only_a_scene = things[index] is None or isinstance(things[index], kinds.AddScene)
        return not is_only_a_scene, parts[index].link not in _SETTINGS, index

    def may_be_behind(index: int) -> bool:
        is_named_bare = parts[index].words[0] not in ("a", "an") and index == 0 and parts[1:]
        is_scenery = parts[index].link in _SETTINGS or (is_named_bare and parts[1].link == "with")
        return bool(lights[index]) and bool(is_scenery or not kinds.adds_figure(things[index]))

    return min(filter(may_be_behind, range(len(parts))), key=rank, default=None)


def _is_bare(part: _Part) -> bool:
    """Whether a noun has no article, number or plural that marks it as a thing."""
    is_marked = part.words[0] in BEFORE_A_NOUN or part.words[0].isdigit()
    return part.link == "and" and not (is_marked or part.words[-1].endswith("s"))
