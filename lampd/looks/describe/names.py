"""Finds the scenes and pictures that a description names, and draws the pictures."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lampd.light.figures import drawing_of, sprite_of
from lampd.looks.compact import Json, program_of
from lampd.looks.describe.manner import Look, Manner
from lampd.looks.describe.phrases import Phrase, Vocabulary
from lampd.looks.pictures import Pictures
from lampd.looks.scenes import Scene, Scenes
from lampd.words import ARTICLES, BREAK

_LONGEST_NAME = 6


class LookName(NamedTuple):
    """The place of some words that name a scene, a picture or both."""

    start: int
    end: int
    scene: Scene | None
    picture: str | None


class LookNames:
    def __init__(self, vocabulary: Vocabulary, scenes: Scenes, pictures: Pictures | None) -> None:
        self.vocabulary = vocabulary
        self._scenes = scenes
        self._pictures = pictures

    def found_in(self, words: Sequence[str]) -> Iterator[LookName]:
        """Yields the longest first, and of equal ones the last, which is usually the noun."""
        for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
            for start in range(len(words) - length, -1, -1):
                span = words[start : start + length]
                if BREAK in span:
                    continue
                is_bare = {span[0], span[-1]}.isdisjoint(ARTICLES)
                picture = self._pictures.find(span) if self._pictures and is_bare else None
                if (scene := self._scenes.find(span)) or picture:
                    yield LookName(start, start + length, scene, picture)

    def around(self, words: Sequence[str], *names: LookName) -> list[Phrase]:
        """Returns the description's phrases, with each of the names as one."""
        phrases: list[Phrase] = []
        done = 0
        for name in names:
            phrases += self.vocabulary.phrases(words[done : name.start])
            phrases.append(Phrase("name", name, tuple(words[name.start : name.end])))
            done = name.end
        return phrases + self.vocabulary.phrases(words[done:])

    def with_emoji_named(self, text: str) -> str:
        """Gives "picture rocket" for a rocket emoji that stands alone."""
        signs = "".join(sign for sign in text if unicodedata.category(sign) == "So")
        if not signs or signs[0] == "°" or any(map(str.isalnum, text)):
            return text
        listed = self._pictures and self._pictures.of_emoji(signs)
        # Unicode named the red heart when it had no colour.
        name = listed or unicodedata.name(signs[0], "").removeprefix("HEAVY BLACK ")
        return f"picture {name}"

    def drawn(self, name: str, manner: Manner, backdrop: Scene | None = None) -> Look:
        assert self._pictures is not None
        drawing: Json = drawing_of(sprite_of(self._pictures, name))
        if backdrop:
            drawing["backdrop"] = backdrop.program.to_dict()["steps"][0]["command"]
        title = " ".join([*(named.name for named in manner.colors[:1]), name]).capitalize()
        move = "right" if manner.move == "left" and "arrow" in name else manner.move
        program = program_of(title, [(drawing, None)])
        program = replace(manner, move=move).applied(program, self._pictures)
        return Look(program, "picture", manner.level)
