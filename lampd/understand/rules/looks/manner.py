"""How a scene, picture or text is asked for: its colours, speed, brightness and motion."""

import contextlib
from dataclasses import dataclass, field
from typing import Literal, cast

from lampd.lamp.actions import SetBrightness
from lampd.lamp.state import MAX_BRIGHTNESS
from lampd.light.commands import Move
from lampd.light.edits import Edit, NothingToChange, UnsupportedEdit, edited, kinds
from lampd.light.named_colors import NamedColor
from lampd.light.program import Program
from lampd.looks.pictures import Pictures
from lampd.understand.rules.commands.orders import DimTo, steps_in
from lampd.understand.rules.commands.settings import DIM_PERCENT
from lampd.understand.rules.phrasebook import Phrase
from lampd.understand.rules.vocabulary import PhraseBag

# "Slow" is further from the usual than "slower" is.
_NAMED_STEPS = 1.5
_LEAD_INS = (
    "show",
    "draw",
    "look",
    "create",
    "recall",
    "style",
    "that",
    "open",
    "on",
    "and",
    "but",
)
_NEGATING = ("no", "not", "remove", "less", "dont", "unwanted", "instead_of")
_SMALL = ("the", "a", "too", "so", "amount")
_MOVES: dict[str, Move] = {"pulse": "pulse", "flash": "blink"}


@dataclass(frozen=True)
class Look:
    program: Program
    source: Literal["scene", "picture", "command"]
    level: SetBrightness | DimTo | None = None
    is_doubtful: bool = False
    """The same words might ask a music player or a kitchen for something."""


@dataclass
class Manner:
    colors: list[NamedColor] = field(default_factory=list)
    unwanted: list[NamedColor] = field(default_factory=list)
    background: NamedColor | None = None
    steps: dict[str, float] = field(default_factory=dict)
    decorations: list[kinds.Decoration] = field(default_factory=list)
    move: Move | None = None
    turns: list[Edit] = field(default_factory=list)
    level: SetBrightness | DimTo | None = None

    @classmethod
    def taken_from(cls, bag: PhraseBag) -> "Manner":
        manner = cls()
        manner._take_colors(bag)
        manner._take_qualities(bag)
        for phrase in bag.take("decoration"):
            if bag.before(phrase, _SMALL) not in _NEGATING:
                manner.decorations.append(phrase.value)
        manner.move = next(iter(bag.values("movement")), None)
        manner.turns += [kinds.Reverse() for _ in bag.take("reverse")[:1]]
        manner.turns += [kinds.Flip(way) for way in bag.values("flip")]
        manner.turns += [kinds.Place(edge) for edge in bag.values("edge")]
        if manner.unwanted:
            bag.take(*_NEGATING)
        bag.take(*_LEAD_INS, "with")
        bag.drop(
            "effect",
            "scene",
            "pattern",
            "animation",
            "picture",
            "image",
            "drawing",
            "enable",
            "activate",
        )
        return manner

    def _take_colors(self, bag: PhraseBag) -> None:
        for phrase in bag.take("color"):
            link = bag.before(phrase, _SMALL)
            is_on = (
                link == "on"
                and bool(self.colors or bag.has("literal", "name"))
                and not bag.has("verb")
            )
            if link in _NEGATING:
                self.unwanted.append(phrase.value)
            elif bag.after(phrase) == "background" or is_on or link == "background":
                self.background = phrase.value
                bag.take("background")
            else:
                self.colors.append(phrase.value)
        if any(p.words == ("dark",) and bag.after(p) == "background" for p in bag.left):
            bag.drop("dark", "background")

    def _take_qualities(self, bag: PhraseBag) -> None:
        size = steps_in(bag) * _NAMED_STEPS
        for phrase in [p for p in bag.left if p.meaning in ("either", "is_now", "become")]:
            axis, sign = phrase.value[:-1], 1 if phrase.value[-1] == "+" else -1
            if bag.before(phrase, ("so", "too")) in _NEGATING or bag.before(phrase) == "too":
                sign = -sign
                bag.take("not", "so", "too", "less")
            if axis == "brightness" and phrase.meaning == "is_now":
                continue
            bag.drop(" ".join(phrase.words))
            if axis == "brightness":
                self.level = SetBrightness(MAX_BRIGHTNESS) if sign > 0 else DimTo(DIM_PERCENT)
            else:
                self.steps["speed" if axis == "energy" else axis] = sign * size
        for phrase in bag.left:
            if phrase.meaning in ("percentage", "level") and _is_level(bag, phrase):
                self.level = SetBrightness(round(float(phrase.value)))
                bag.drop(" ".join(phrase.words), "brightness")

    def edits(self, *, of_drawing: bool) -> list[Edit]:
        edits: list[Edit] = [kinds.Recolor(tuple(self.colors))] if self.colors else []
        edits += [kinds.RemoveColor(named) for named in self.unwanted]
        edits += [kinds.Background(self.background)] if self.background else []
        edits += [kinds.Animate(self.move)] if self.move and of_drawing else []
        for decoration in self.decorations:
            is_move = of_drawing and decoration in _MOVES
            edits.append(
                kinds.Animate(_MOVES[decoration]) if is_move else kinds.Decorate(1, decoration)
            )
        for axis, steps in self.steps.items():
            # Beside a colour, "warm" would only muddy it. A picture is as large as fits already.
            if not (
                (axis == "warmth" and self.colors) or (axis == "size" and steps > 0 and of_drawing)
            ):
                edits.append(
                    kinds.Adjust(steps / 2 if axis == "warmth" else steps, cast(kinds.Axis, axis))
                )
        return edits + self.turns

    def applied(self, program: Program, pictures: Pictures | None) -> Program:
        """What has no meaning for this program is left out: a still picture has no speed."""
        of_drawing = program.steps[0].command.type == "render"
        for edit in self.edits(of_drawing=of_drawing):
            with contextlib.suppress(UnsupportedEdit, NothingToChange):
                program = edited(program, edit, pictures)
        return program


def _is_level(bag: PhraseBag, phrase: Phrase) -> bool:
    is_said = (
        phrase.meaning == "percentage"
        or bag.after(phrase) == "noun"
        or bag.before(phrase) in ("at", "on")
    )
    return is_said and 1 <= float(phrase.value) <= MAX_BRIGHTNESS
