"""Reads the things that can be added to a look: "a red boat", "some snow", "the word hello"."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from lampd.light.edits import Edit, NothingToChange, UnsupportedEdit, kinds, layers_of
from lampd.light.edits.steps import edited_command
from lampd.light.layers import Layer
from lampd.light.named_colors import NamedColor
from lampd.light.program import Program
from lampd.looks.compact_layers import layer_edit
from lampd.looks.describe import writing
from lampd.looks.describe.layer_words import KnownEffect, LayerWords, nouns_of
from lampd.looks.describe.manner import MANNER, Manner
from lampd.looks.describe.names import LookNames
from lampd.looks.describe.phrases import GLUE, UNKNOWN, Phrase, holds_only, values_of, words_of
from lampd.looks.pictures import Pictures
from lampd.looks.scenes import Scene
from lampd.looks.search import LookSearch
from lampd.words import BEFORE_A_NOUN, BREAK, bare_words, number_of, request_words

Addition = kinds.AddLayer | kinds.AddScene | kinds.Decorate

_LONGEST_NAME = 4
_MOST_UNKNOWN_ADJECTIVES = 2
_MOST_ALIKE = 4
# These are similarities of embeddings. Further than this, "a seagull" might become a ship.
_LIKE_PICTURE = 0.66
_QUOTED = re.compile(r"""(?:^|\s)["“'‘](.+)["”'’]""")
_LETTER = re.compile(r"(?:an?|the) (?:big |capital )?([A-Z])")
_COUNTS = {"couple": 2, "pair": 2, "few": 3, "several": 3, "lots": 3, "loads": 3, "many": 3}
_SPOTS: dict[str, kinds.Spot] = {"corner": "top right", "sky": "top"}
_BEFORE_A_THING = (*BEFORE_A_NOUN, "another")
# After one of these, the rest only says where or how a thing is: "a moon behind the trees".
_AFTER_A_THING = (
    "off", "out", "up", "down", "behind", "beside", "next", "near", "above", "below", "round",
    "around", "about", "across", "along", "too", "also", "as", "every", "somewhere", "there",
    "here", "back", "everywhere", "overhead", "asleep", "together",
)  # fmt: skip


class _Head(NamedTuple):
    """The words that name a thing, and what they name."""

    start: int
    end: int
    named: KnownEffect | Scene | str | None
    """A string is the name of a picture, and None is the clock."""


class ThingReader:
    def __init__(self, words: LayerWords, names: LookNames, pictures: Pictures | None) -> None:
        self._words = words
        self._names = names
        self._pictures = pictures

    def added(
        self,
        text: str,
        words: Sequence[str],
        search: LookSearch | None,
        colors: Sequence[NamedColor],
    ) -> list[Addition] | None:
        """Reads words that are known to name things, so that not every word need be understood."""
        is_greeting = any(tuple(bare_words(words)[: len(g)]) == g for g in self._words.greetings)
        if written := self.written(text, colors) or (
            self.written(f"saying {text}", colors) if is_greeting else None
        ):
            return [written]
        things = [self.one(item, colors=colors, search=search) for item in self._items(words)]
        return None if None in things or not things else cast("list[Addition]", things)

    def written(self, text: str, colors: Sequence[NamedColor] = ()) -> kinds.AddLayer | None:
        """Reads "the word hello", a quotation or a number. Raises `BadInput` if it cannot show."""
        said = text.split()
        lower = tuple(word.lower().strip(",:") for word in said)
        opening = next((q for q in self._words.quoting if lower[: len(q)] == q), ())
        content = " ".join(said[len(opening) :])
        if quoted := _QUOTED.search(text) or _LETTER.fullmatch(text):
            content = quoted[1]
        elif not (content and (opening or content.isdigit())):
            return None
        elif (link := content.lower().rfind(" in ")) > 0:
            phrases = self._names.vocabulary.phrases(request_words(content[link:]))
            if holds_only(phrases, "color") and values_of(phrases, "color"):
                content, colors = content[:link], values_of(phrases, "color")
        return kinds.AddLayer(figure_in(writing.written(content, colors[:1]).program))

    def _items(self, words: Sequence[str]) -> Iterator[list[str]]:
        """Cuts a list of things apart, but not "red and gold stars" or "thunder and lightning"."""
        whole = self._head(bare_words(words))
        item: list[str] = []
        for index, word in enumerate(words):
            is_in_name = (
                whole and whole.start < index < whole.end and isinstance(whole.named, KnownEffect)
            )
            is_link = word in ("and", "with", "plus", BREAK) and not is_in_name
            if is_link and self._is_thing(item) and self._is_thing(words[index + 1 :]):
                yield item
                item = []
            elif word != BREAK:
                item.append(word)
        if item:
            yield item

    def _is_thing(self, words: Sequence[str]) -> bool:
        phrases = self._names.vocabulary.phrases(bare_words(words))
        return not holds_only(phrases, *(m for m in MANNER if m != "decoration"), "then")

    def one(
        self,
        words: Sequence[str],
        *,
        colors: Sequence[NamedColor] = (),
        search: LookSearch | None = None,
        is_strict: bool = False,
    ) -> Addition | None:
        """With `is_strict`, every word must be accounted for."""
        head = self._head(words) or self._nearest(words, search)
        before, after = (
            self._names.vocabulary.phrases(part)
            for part in ((words[: head.start], words[head.end :]) if head else (words, ()))
        )
        if any(p.meaning == "not" and p.words != ("too",) for p in (*before, *after)):
            return None
        manner = Manner.of([*before, Phrase("name"), *after])
        manner.colors += [*colors, *filter(None, [manner.background])]
        if head is None:
            is_sparkle = manner.decorations == ["sparkle"] and not manner.colors[1:]
            is_all = holds_only(before, *MANNER) or not is_strict
            color = next((named.color for named in manner.colors), None)
            return kinds.Decorate(1, "sparkle", color) if is_sparkle and is_all else None
        count = _count_in(words[: head.start])
        unknown = [p for p in before if p.meaning == UNKNOWN and not _count_in(p.words)]
        unknown = [p for p in unknown if p.words != ("another",)]
        # A word such as "colours" after a noun makes it a theme, and no thing.
        is_theme = any(p.meaning == "filler" and p.words[0] not in _BEFORE_A_THING for p in after)
        is_read = holds_only(before, *MANNER, UNKNOWN) and holds_only(after, *MANNER)
        if is_strict and (unknown or is_theme or not is_read):
            return None
        if unknown[_MOST_UNKNOWN_ADJECTIVES:]:
            return None
        if isinstance(head.named, Scene):
            return kinds.AddScene(manner.applied(head.named.program))
        edit = self._layer(head, words[head.start : head.end], count)
        layer = self._in_manner(edit.layer, manner)
        is_figure, spot = layer.is_figure, self._spot_in(words_of(after), manner)
        size_steps = manner.steps.get("size", 0) / 1.5 if is_figure else 0
        return placed(replace(edit, layer=layer, size_steps=size_steps), spot)

    def _head(self, words: Sequence[str]) -> _Head | None:
        """Finds the first noun. It ends "a toy boat", and "mouse ears" have none that we know."""
        for start in range(len(words)):
            for end in range(min(len(words), start + _LONGEST_NAME), start, -1):
                if self._ends_a_noun(words[end:]) and (head := self._named(words, start, end)):
                    return head
            if start and words[start] in (*_AFTER_A_THING, "on", "in"):
                break
        return None

    def _ends_a_noun(self, rest: Sequence[str]) -> bool:
        if not rest or rest[0] in _AFTER_A_THING:
            return True
        following = self._names.vocabulary.phrases(rest)[0]
        if self._named(rest, 0, 1) or rest[0] == "of":
            return False
        return following.meaning != UNKNOWN or rest[0].endswith("ing")

    def _named(self, words: Sequence[str], start: int, end: int) -> _Head | None:
        span = words[start:end]
        said = " ".join(span)
        if effect := self._words.effects.get(said):
            return _Head(start, end, effect)
        phrases = self._names.vocabulary.phrases(span)
        if span[0] in _BEFORE_A_THING or span[-1] in _BEFORE_A_THING:
            return None
        is_clock = span[-1] in ("clock", "time") or [*words[start - 1 : end]] == ["the", "hour"]
        if is_clock and " ".join(nouns_of(said)) in self._words.clock:
            return _Head(start, end, None)
        # "An orange" is a fruit, but "orange" is a colour and "a light" is the lamp.
        is_one = end == len(words) and words[start - 1 : start] in (["a"], ["an"])
        is_fruit = is_one and [p.meaning for p in phrases] == ["color"]
        if all(p.meaning in (*GLUE, *MANNER, "glow", "off") for p in phrases) and not is_fruit:
            return None
        if phrases[0].meaning in MANNER and " ".join(words_of(phrases[1:])) in self._words.effects:
            return None  # "gold stars" are stars in gold
        name = next((n for n in self._names.found_in(span) if n.end - n.start == len(span)), None)
        if name and name.picture and not (name.scene and said in self._words.settings):
            return _Head(start, end, name.picture)
        named = self._words.effect_called(span) or (name and name.scene)
        is_dressed = phrases[0].meaning in MANNER and end - start > 1  # "blue fire" is fire in blue
        return _Head(start, end, named) if named and not is_dressed else None

    def _nearest(self, words: Sequence[str], search: LookSearch | None) -> _Head | None:
        """Finds the picture that some unknown words are another name for."""
        phrases = self._names.vocabulary.phrases(words)
        first = next((i for i, p in enumerate(phrases) if p.meaning == UNKNOWN), None)
        if search is None or first is None or values_of(phrases, "decoration"):
            return None
        start = end = len(words_of(phrases[:first]))
        start = end = start + (_count_in(words[start : start + 1]) > 0)
        while end == start or not self._ends_a_noun(words[end:]):
            end += 1
        noun = " ".join(words[start:end]).removeprefix("of ")
        if not noun or noun.count(" ") > 1 or self._words.is_feature(noun):
            return None
        picture = picture_like(noun, search)
        return _Head(start, end, picture) if picture else None

    def _layer(self, head: _Head, said: Sequence[str], count: int) -> kinds.AddLayer:
        if isinstance(head.named, KnownEffect):
            edit = layer_edit(head.named.line, None, head.named.name)
            assert isinstance(edit, kinds.AddLayer)
            return replace(edit, leaning=head.named.leaning)
        if not isinstance(head.named, str):
            return kinds.AddLayer(figure_in(writing.clock(Manner()).program), leaning=None)
        assert self._pictures is not None
        layer = figure_in(self._names.drawn(head.named, Manner()).program)
        # It goes by the speaker's word for it, unless that was only near to its name.
        is_own_word = " ".join(said) in self._pictures.wordings
        is_plural = not is_own_word and said[-1].endswith("s")
        name = " ".join(said) if is_own_word else head.named
        return kinds.AddLayer(
            layer.model_copy(update={"name": name}),
            leaning=self._words.leanings.get(head.named),
            count=min(_MOST_ALIKE, count or 1 + is_plural),
        )

    def _in_manner(self, layer: Layer, manner: Manner) -> Layer:
        data = layer.model_dump(mode="json", exclude_unset=True)
        steps = {
            axis: n for axis, n in manner.steps.items() if axis != "size" or not layer.is_figure
        }
        others: list[Edit] = [edit for edit in manner.others if not isinstance(edit, kinds.Place)]
        manner = replace(manner, background=None, steps=steps, others=others)
        for edit in manner.edits(of_drawing=data["command"]["type"] == "render"):
            with contextlib.suppress(UnsupportedEdit, NothingToChange):
                data["command"] = edited_command(data["command"], edit, self._pictures)
        return Layer.model_validate(data)

    def _spot_in(self, words: Sequence[str], manner: Manner) -> kinds.Spot | None:
        places = {self._words.place_named(word) for word in words if word not in ("up", "down")}
        down = next((place for place in ("top", "bottom") if place in places), None)
        across = next((place for place in ("left", "right") if place in places), None)
        spot = " ".join(filter(None, [down, across])) or ("centre" if "middle" in places else None)
        return cast("kinds.Spot | None", spot or next(filter(None, map(_SPOTS.get, words)), None))


def picture_like(noun: str, search: LookSearch) -> str | None:
    ((picture, nearness),) = search.pictures_like(noun, 1)
    return picture if nearness >= _LIKE_PICTURE else None


def placed(edit: kinds.AddLayer, spot: kinds.Spot | None) -> kinds.AddLayer:
    """Snow "on top" lies over all of a look, while stars there keep to its upper half."""
    is_over_all = spot == "top" and not edit.layer.is_figure and edit.leaning != "top"
    return replace(edit, spot=spot) if spot and not is_over_all else edit


def figure_in(program: Program) -> Layer:
    return next(layer for layer in layers_of(program) if layer.is_figure)


def _count_in(words: Sequence[str]) -> int:
    """Returns 0 if the words give no number."""
    counts = (_COUNTS.get(word) or round(number_of(word) or 0) for word in words)
    return max(0, next(filter(None, counts), 0))
