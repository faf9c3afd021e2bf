"""Reads how a look is wanted: its colours, speed, brightness and movement."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from lampd.light.commands import Move
from lampd.light.edits import Edit, NothingToChange, UnsupportedEdit, edited, kinds
from lampd.light.named_colors import NamedColor
from lampd.light.palettes import Hsv, shaded
from lampd.light.program import Program
from lampd.looks.describe.phrases import Length, Phrase, values_of
from lampd.looks.pictures import Pictures

Level = int | Literal["dim", "bright"]

MANNER = ("color", "background", "quality", "level", "decoration", "movement", "turn", "edge")
"""The meanings of the phrases that a `Manner` uses."""

# "Slow" is further from the usual than "slower" is.
_NAMED_STEPS = 1.5
_BRIGHTEST_BACKGROUND = 0.5
_MOVES: dict[str, Move] = {"pulse": "pulse", "flash": "blink"}


@dataclass(frozen=True)
class Look:
    program: Program
    source: Literal["scene", "picture", "command"]
    level: Level | None = None
    length: Length | None = None
    """How long the whole of it is wanted for, or after."""
    off_after_ms: float | None = None
    back_after_ms: float | None = None
    """When it has played to its end, and the earlier light returns."""
    plan: str = ""
    """Its timing in words, for the reply."""


@dataclass
class Manner:
    colors: list[NamedColor] = field(default_factory=list)
    background: NamedColor | None = None
    steps: dict[kinds.Axis, float] = field(default_factory=dict)
    decorations: list[kinds.Decoration] = field(default_factory=list)
    move: Move | None = None
    others: list[Edit] = field(default_factory=list)
    level: Level | None = None

    @classmethod
    def of(cls, phrases: Sequence[Phrase]) -> Self:
        manner = cls()
        size = _NAMED_STEPS * float(next(iter(values_of(phrases, "amount")), 1))
        said = [phrase for phrase in phrases if phrase.meaning not in ("filler", "a", "amount")]
        meanings = [None, *(phrase.meaning for phrase in said), None]
        for phrase, before, after in zip(said, meanings, meanings[2:], strict=False):
            is_unwanted, value = before == "not", phrase.value
            is_behind = "background" in (before, after) or (before == "on" and phrase != said[1])
            match phrase.meaning:
                case "color" if is_unwanted:
                    manner.others.append(kinds.RemoveColor(value))
                case "color" if is_behind:
                    manner.background = as_background(value)
                case "color":
                    manner.colors.append(value)
                case "quality":
                    is_more = value.endswith("+") != is_unwanted
                    manner.steps[value[:-1]] = size if is_more else -size
                case "level" if not is_behind:
                    manner.level = ("dim" if value == "bright" else None) if is_unwanted else value
                case "decoration" if not is_unwanted:
                    manner.decorations.append(value)
                case "movement" if not is_unwanted:
                    manner.move = manner.move or value
                case "turn":
                    manner.others.append(
                        kinds.Reverse() if value == "reverse" else kinds.Flip(value)
                    )
                case "edge":
                    manner.others.append(kinds.Place(value))
        return manner

    def applied(self, program: Program, pictures: Pictures | None = None) -> Program:
        """What has no meaning for this program is left out: a still picture has no speed."""
        for edit in self.edits(of_drawing=program.steps[0].command.type == "render"):
            with contextlib.suppress(UnsupportedEdit, NothingToChange):
                program = edited(program, edit, pictures)
        return program

    def edits(self, *, of_drawing: bool) -> list[Edit]:
        edits: list[Edit] = [kinds.Recolor(tuple(self.colors))] if self.colors else []
        edits += [kinds.Background(self.background)] if self.background else []
        edits += [kinds.Animate(self.move)] if self.move and of_drawing else []
        for decoration in self.decorations:
            is_move = of_drawing and decoration in _MOVES
            edits.append(
                kinds.Animate(_MOVES[decoration]) if is_move else kinds.Decorate(1, decoration)
            )
        for axis, steps in self.steps.items():
            # Beside a colour, "warm" would only muddy it. A picture is as large as fits already.
            is_muddying = axis == "warmth" and self.colors
            if not (is_muddying or (axis == "size" and steps > 0 and of_drawing)):
                edits.append(kinds.Adjust(steps / 2 if axis == "warmth" else steps, axis))
        return edits + self.others


def as_background(named: NamedColor, brightest: float = _BRIGHTEST_BACKGROUND) -> NamedColor:
    """Darkens a colour, so that what stands before it can be seen."""
    value = Hsv.of(named.color).value
    is_kept = named.is_white or value <= brightest
    return named if is_kept else named._replace(color=shaded(named.color, brightest / value))


def negates_only_manner(phrases: Sequence[Phrase]) -> bool:
    """Whether each "no" or "not" stands before something that a `Manner` can leave out."""
    said = [p.meaning for p in phrases if p.meaning not in ("filler", "a", "amount")]
    pairs = zip(said, [*said[1:], None], strict=False)
    return all(after in (*MANNER, "not") for meaning, after in pairs if meaning == "not")
