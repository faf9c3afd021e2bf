"""Reads a request with no time in it, word by word: a command, an edit or a look."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lampd.lamp.actions import Play
from lampd.lamp.reading import OTHER_TALK, Reading, Situation
from lampd.light.color import hex_of
from lampd.light.commands import Pattern, Render
from lampd.light.edits import UnsupportedEdit
from lampd.light.elements import Sprite
from lampd.light.frame import GRID
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.understand.rules import saved
from lampd.understand.rules.color_names import BASIC
from lampd.understand.rules.commands import pointing_at, read_clause, read_command
from lampd.understand.rules.commands.addressing import (
    is_for_a_device,
    is_for_another,
    respelt,
    with_loose_names,
    with_target_name,
)
from lampd.understand.rules.commands.orders import Act, Order, Orders, Paint
from lampd.understand.rules.looks import Look, LookReader
from lampd.understand.rules.phrasebook import UNKNOWN, Phrase
from lampd.understand.rules.resolving import Resolver, joined
from lampd.understand.rules.vocabulary import PhraseBag
from lampd.words import BREAK, request_words

_STEPS_LOOKED_AT = 16
_PASSED_OVER = (UNKNOWN, "part", "look", "create", "style", "that", "movement", "between")
_MOST_PASSED_OVER = 4
_ONE_THING = (("number", UNKNOWN), (UNKNOWN, "power"))
_REFUSING = ("no", "not", "unwanted")
_OF_THE_DRAWING = (("make", "the"), ("give", "it"), ("change", "the"), ("make", "its"))


class ExactReader:
    def __init__(self, looks: LookReader, resolver: Resolver, lamp_name: str | None) -> None:
        self.looks = looks
        self.resolver = resolver
        self.vocabulary = looks.vocabulary
        self._lamp_name = lamp_name

    def is_command(self, words: list[str]) -> bool:
        """A rarer colour's name is not: a saved scene may take its place."""
        phrases = self.vocabulary.phrases(words)
        orders = read_clause(phrases)
        return (
            bool(orders)
            and not PhraseBag(phrases).is_spent
            and (words[0] in BASIC or not all(isinstance(o, Paint) for o in orders or ()))
        )

    def read(self, words: Sequence[str], situation: Situation) -> Reading | None:
        """Raises `UnsupportedEdit` for an edit that only the model can make."""
        if recalled := saved.read_recall(words, situation, self.vocabulary):
            return recalled
        named = [word for word in words if word not in (BREAK, "please")]
        if len(named) > 1 and self.looks.scenes.find(named):  # "do not disturb", "black light"
            look = self.looks.read(named, main_color(situation))
            return None if look is None else self.shown(look, situation)
        phrases = pointing_at(
            self.vocabulary.phrases(words), *_parts_of(situation.moment.lamp.program)
        )
        if (orders := read_command(phrases)) is not None:
            return self._obeyed(orders, phrases, situation)
        if is_for_a_device(phrases):
            return OTHER_TALK
        spelt = respelt(words, self.vocabulary)
        heard = phrases if spelt == list(words) else self.vocabulary.phrases(spelt)
        if heard != phrases and (orders := read_command(heard)):
            return self._obeyed(orders, heard, situation)
        aimed = with_target_name(
            heard,
            lambda name: bool(self.looks.scenes.find(name)),
            has_parts=situation.has_something_to_adjust,
        )
        if aimed and (orders := read_command(aimed)):
            return self._obeyed(orders, aimed, situation)
        if reading := self._look(words, phrases, situation):
            return reading
        loose = with_loose_names(heard)
        if loose != phrases and (orders := read_command(loose)) and not PhraseBag(loose).is_spent:
            return self._obeyed(orders, loose, situation)
        return None

    def _look(
        self, words: Sequence[str], phrases: Sequence[Phrase], situation: Situation
    ) -> Reading | None:
        if look := self.looks.read(words, main_color(situation)):
            is_drawing = situation.moment.lamp.program.steps[0].command.type == "render"
            if is_drawing and look.source == "picture" and tuple(words[:2]) in _OF_THE_DRAWING:
                raise UnsupportedEdit
            return self.elsewhere(_places(phrases)) or self.shown(look, situation)
        if len(phrases) < 2 or not (phrases[0].meaning in _REFUSING or words[0] == "stop"):
            return None
        # "No campfire" refuses one, and "no, a campfire" asks for it.
        rest = words[len(phrases[0].words) :]
        is_asked = rest[0] in (BREAK, "a", "an", "the") or PhraseBag(phrases).has(
            "verb", "want", "show", "draw"
        )
        look = self.looks.read(rest, main_color(situation))
        if look and words[0] == "stop" and look.program.name == situation.moment.lamp.program.name:
            return self.resolver.resolve([Act("pause", of_light=True)], situation)
        if look is None:
            return None
        if is_asked and words[0] == "no":
            return self.shown(look, situation)
        if situation.is_followup and words[0] == "no":  # "no thunder", of a storm
            raise UnsupportedEdit
        return Reading()

    def roughly(self, words: Sequence[str], situation: Situation) -> list[Order]:
        """What it would say with its few unknown words left out. It may mean something else."""
        phrases = pointing_at(
            self.vocabulary.phrases(words), *_parts_of(situation.moment.lamp.program)
        )
        known = [phrase for phrase in phrases if phrase.meaning not in _PASSED_OVER]
        # "Three candles" are no level, and "the darkness outside" no command.
        is_part_of_more = any(
            (first.meaning, second.meaning) in _ONE_THING
            for first, second in itertools.pairwise(phrases)
        )
        if (
            len(phrases) - len(known) > _MOST_PASSED_OVER
            or PhraseBag(known).is_spent
            or is_part_of_more
        ):
            return []
        return read_command(known) or []

    def _obeyed(self, orders: Orders, phrases: Sequence[Phrase], situation: Situation) -> Reading:
        return (orders and self.elsewhere(phrases)) or self.resolver.resolve(
            orders or (), situation
        )

    def elsewhere(self, phrases: Sequence[Phrase]) -> Reading | None:
        if self._lamp_name and is_for_another(phrases):
            return Reading(
                remark=f"That is for another lamp; this one is called {self._lamp_name}."
            )
        return None

    def shown(self, look: Look, situation: Situation) -> Reading:
        play = Reading(
            (Play(CompiledProgram(look.program)),),
            source=look.source,
            is_either=look.source == "command",
        )
        level = [self.resolver.resolve([look.level], situation)] if look.level else []
        return replace(joined([*level, play]), is_doubtful=look.is_doubtful)


def _places(phrases: Sequence[Phrase]) -> list[Phrase]:
    """In "the kitchen lights" a room is a place. In "a rose garden" it is part of the scene."""
    bag = PhraseBag(phrases)
    return [
        phrase
        for phrase in phrases
        if phrase.meaning != "room"
        or bag.after(phrase) == "lamp"
        or (bag.before(phrase, ("the",)) in ("in", "verb", None) and len(phrases) > 2)
    ]


def main_color(situation: Situation) -> str:
    moment = situation.moment
    shown = moment.lamp.picture.frame(moment.now_ms)[GRID] * moment.lamp.on
    return hex_of(np.mean(shown, axis=0))


def _parts_of(program: Program) -> tuple[set[str], set[str]]:
    """The kinds of thing that it shows, and the words that it goes by."""
    parts: set[str] = set()
    names = set(request_words(program.name or ""))
    for command in (step.command for step in program.steps[:_STEPS_LOOKED_AT]):
        parts.add(command.name if isinstance(command, Pattern) else command.type)
        if isinstance(command, Render):
            parts |= {element.type for element in command.elements}
            parts |= {command.backdrop.name} if command.backdrop else set()
            names |= {element.type for element in command.elements}
            sprites = (e.name for e in command.elements if isinstance(e, Sprite) and e.name)
            names |= {word for name in sprites for word in name.split()}
    return parts, names
