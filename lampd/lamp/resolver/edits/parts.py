"""Finds which part of a program some words name, such as "the flames" or "the background"."""

from enum import Enum, auto

from lampd.light.commands import Command, Pattern, Render
from lampd.light.edits import Edit, kinds
from lampd.light.program import Program
from lampd.light.values import keyword
from lampd.looks.describe import LookReader
from lampd.words import plain_words

_POINTING = {
    "the", "a", "an", "some", "any", "all", "that", "this", "those", "these", "my", "your", "his",
    "her", "its", "of", "whole", "little", "one", "bit", "effect",
}  # fmt: skip
_WHOLE = {
    "it", "them", "him", "everything", "thing", "light", "lighting", "lamp", "led", "color",
    "colour", "animation", "pattern", "scene", "look", "movement", "motion", "transition",
}  # fmt: skip
_FIGURE = {"picture", "image", "drawing", "shape", "figure", "emoji", "foreground"}
_TEXT = {"text", "word", "letter", "message", "writing", "scroll", "scrolling", "number", "digit"}
_BACKGROUND = {"background", "backdrop", "back ground", "back", "behind"}
_RING = {"ring", "halo", "outer ring", "ambient ring", "ring light", "rim"}
# The things that each pattern is made of, beside its own name.
_MADE_OF = {
    "fire candle embers": "flame fire ember spark coal",
    "wave surf water ripples": "wave crest water ripple sea ocean",
    "rain lightning code": "rain drop raindrop",
    "lightning": "storm bolt thunder",
    "snow": "flake snowflake",
    "stars meteors": "star starfield meteor comet",
    "clouds fog": "cloud fog mist haze",
    "leaves forest": "leave leaf petal",
    "lava plasma": "blob",
    "fireworks": "burst",
    "fireflies": "firefly",
    "aurora": "curtain",
    "rainbow spectrum": "rainbow",
    "breathing": "pulse pulsing",
    "sparkle twinkle": "sparkle twinkle glitter",
    "sparkle twinkle stars snow confetti bubbles fireflies": "dot particle",
}


class Part(Enum):
    WHOLE = auto()
    FIGURE = auto()
    """The drawing in front of an animated backdrop."""
    BACKDROP = auto()
    """The pattern behind a drawing."""
    BACKGROUND = auto()
    RING = auto()

    def is_reached_by(self, edit: Edit) -> bool:
        """Whether the edit changes this part and leaves the others alone."""
        axis = edit.axis if isinstance(edit, kinds.Adjust) else None
        if self is Part.FIGURE:
            of_figures = kinds.Recolor | kinds.Animate | kinds.Nudge | kinds.Place | kinds.Flip
            return axis == "size" or isinstance(edit, of_figures)
        return self is Part.WHOLE or (self is Part.BACKDROP and axis == "density")


def nouns_of(words: str) -> list[str]:
    """The words that name a thing, in the singular."""
    singular = (w.removesuffix("s") if w[-2:] != "ss" else w for w in plain_words(words))
    return [word for word in singular if word and not {word, word + "s"} & _POINTING]


def part_named(words: str | None, program: Program, looks: LookReader) -> Part | None:
    """None if the words name nothing that can be told apart in every step of the program."""
    thing = " ".join(noun for noun in nouns_of(words or "") if noun not in _WHOLE)
    if not thing:
        return Part.WHOLE
    if thing in _BACKGROUND:
        return Part.BACKGROUND
    if thing in _RING:
        return Part.RING
    picture = looks.pictures.find(thing.split()) if looks.pictures else None
    commands = {id(step.command): step.command for step in program.steps}.values()
    parts = {_part_of(command, thing, picture) for command in commands}
    if parts == {None} and nouns_of(program.name or "") == thing.split():
        return Part.WHOLE
    return parts.pop() if len(parts) == 1 else None


def is_absent(words: str, program: Program, looks: LookReader) -> bool:
    """Whether the words name a known thing that surely does not show. A drawing may hold any."""
    nouns = nouns_of(words)
    thing, commands = " ".join(nouns), [step.command for step in program.steps]
    is_known = (
        any(thing in things.split() for things in _MADE_OF.values())
        or looks.scenes.find(plain_words(words))
        or (looks.pictures and looks.pictures.find(nouns))
    )
    may_show = {*nouns} & {*nouns_of(program.name or "")} or any(
        not isinstance(command, Pattern) or _is_made_of(command, thing) for command in commands
    )
    return bool(is_known) and not may_show


def _part_of(command: Command, thing: str, picture: str | None) -> Part | None:
    if isinstance(command, Pattern):
        return Part.WHOLE if thing in _FIGURE or _is_made_of(command, thing) else None
    if not isinstance(command, Render):
        return None
    names = {getattr(e, "name", None) or e.type for e in command.elements if e.type != "fill"}
    is_figure = thing in _FIGURE or names in ({thing}, {picture}, thing in _TEXT and {"text"})
    if is_figure:
        return Part.FIGURE if command.backdrop else Part.WHOLE
    return Part.BACKDROP if command.backdrop and _is_made_of(command.backdrop, thing) else None


def _is_made_of(pattern: Pattern, thing: str) -> bool:
    name = str(keyword(pattern.name))
    return thing == name.removesuffix("s") or any(
        name in names.split() and thing in things.split() for names, things in _MADE_OF.items()
    )
