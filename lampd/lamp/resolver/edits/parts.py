"""Finds which part of a program some words name, such as "the flames" or "the background"."""

from dataclasses import replace
from enum import Enum
from typing import cast, get_args

from lampd.light.commands import Command, Pattern, Render
from lampd.light.edits import Edit, UnsupportedEdit, kinds
from lampd.light.patterns import PATTERNS, has_backdrop
from lampd.light.program import Program
from lampd.light.values import keyword
from lampd.looks.describe import LookReader
from lampd.words import plain_words

_POINTING = {
    "the", "a", "an", "some", "any", "all", "that", "this", "those", "these", "my", "your", "his",
    "her", "its", "of", "whole", "little", "one", "bit", "effect", "half", "side", "part", "few",
}  # fmt: skip
_WHOLE = {
    "it", "them", "him", "everything", "thing", "light", "lighting", "lamp", "led", "color",
    "colour", "animation", "pattern", "scene", "look", "movement", "motion", "transition",
}  # fmt: skip
_FIGURE = {"picture", "image", "drawing", "shape", "figure", "emoji", "foreground"}
_TEXT = {
    "text", "word", "letter", "lettering", "message", "name", "writing", "scroll", "scrolling",
    "number", "numeral", "digit", "clock", "clock digit",
}  # fmt: skip
_PLACES = {
    "background": ("background", "backdrop", "back ground", "behind", "sky"),
    "ring": ("ring", "halo", "rim", "edge", "border", "back", "circle behind", "back circle"),
    "panel": ("panel", "screen", "display", "grid", "front", "middle"),
    "top": ("top", "upper", "up"),
    "bottom": ("bottom", "lower", "down", "underneath"),
    "left": ("left",),
    "right": ("right",),
}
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
    WHOLE = "whole"
    FIGURE = "figure"
    """The drawing in front of an animated backdrop."""
    BACKDROP = "backdrop"
    """The pattern behind a drawing."""
    BACKGROUND = "background"
    RING = "ring"
    PANEL = "panel"
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"

    @property
    def zone(self) -> kinds.Zone | None:
        return cast("kinds.Zone", self.value) if self.value in get_args(kinds.Zone) else None

    def confined(self, edit: Edit) -> Edit:
        """The edit, for this part alone. Raises `UnsupportedEdit` if it would change others too."""
        axis = edit.axis if isinstance(edit, kinds.Adjust) else None
        is_of_color = axis in ("warmth", "saturation", "level")
        of_figures = kinds.Recolor | kinds.Animate | kinds.Nudge | kinds.Place | kinds.Flip
        match self, edit:
            case Part.WHOLE, _:
                return edit
            case _, kinds.Adjust() | kinds.ShiftColor() if self.zone and (is_of_color or not axis):
                return replace(edit, zone=self.zone)
            case Part.FIGURE, _ if axis in ("size", "speed") or isinstance(edit, of_figures):
                return edit
            case Part.BACKDROP, _ if axis in ("density", "speed"):
                return edit
        raise UnsupportedEdit


def nouns_of(words: str) -> list[str]:
    """The words that name a thing, in the singular."""
    singular = (w.removesuffix("s") if w[-2:] != "ss" else w for w in plain_words(words))
    return [word for word in singular if word and not {word, word + "s"} & _POINTING]


def _thing(words: str) -> str:
    return " ".join(noun for noun in nouns_of(words) if noun not in _WHOLE)


def place_named(words: str) -> Part | None:
    """The lamp has one ring, so whatever else is said of it names the same place."""
    thing = "ring" if "ring" in nouns_of(words) else _thing(words)
    return next((Part(place) for place, names in _PLACES.items() if thing in names), None)


def part_named(words: str | None, program: Program, looks: LookReader) -> Part | None:
    """None if the words name nothing that can be told apart in every step of the program."""
    thing = _thing(words or "")
    if not thing:
        return Part.WHOLE
    if place := place_named(thing):
        has_picture = any(_figure_names(step.command) - {"rect"} for step in program.steps)
        return Part.WHOLE if has_picture and place is Part.PANEL else place
    picture = looks.pictures.find(thing.split()) if looks.pictures else None
    commands = {id(step.command): step.command for step in program.steps}.values()
    parts = {_part_of(command, thing, picture) for command in commands}
    is_pattern = all(isinstance(command, Pattern) for command in commands)
    is_its_name = nouns_of(program.name or "") == thing.split()
    if parts == {None} and (is_its_name or (is_pattern and _is_in_scene(thing, program, looks))):
        return Part.WHOLE
    return parts.pop() if len(parts) == 1 else None


def _is_in_scene(thing: str, program: Program, looks: LookReader) -> bool:
    """A scene's names and cues tell what it stands for: an aquarium has fish."""
    scene = (
        None if looks.colors.named([thing]) else looks.scenes.find(plain_words(program.name or ""))
    )
    return scene is not None and thing in nouns_of(
        " ".join([scene.name, *scene.names, *scene.cues])
    )


def pattern_made_of(words: str) -> str | None:
    """The pattern that draws these things, as "snow" does "some snowflakes"."""
    thing = "".join(nouns_of(words)[-1:])
    own = (name for name in PATTERNS if has_backdrop(name) and name.removesuffix("s") == thing)
    made = (names.split()[0] for names, things in _MADE_OF.items() if thing in things.split())
    return next(own, None) or next(made, None)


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
    return bool(is_known) and not (may_show or place_named(words))


def _part_of(command: Command, thing: str, picture: str | None) -> Part | None:
    if isinstance(command, Pattern):
        is_face = command.name == "clock" and thing in _TEXT
        return Part.WHOLE if is_face or thing in _FIGURE or _is_made_of(command, thing) else None
    if not isinstance(command, Render):
        return None
    names = _figure_names(command)
    is_kind = len(names) == 1 and min(names).endswith(thing)  # a sailboat is "the boat"
    is_figure = is_kind or thing in _FIGURE or names in ({picture}, thing in _TEXT and {"text"})
    if is_figure:
        return Part.FIGURE if command.backdrop else Part.WHOLE
    return Part.BACKDROP if command.backdrop and _is_made_of(command.backdrop, thing) else None


def _figure_names(command: Command) -> set[str]:
    elements = command.elements if isinstance(command, Render) else ()
    return {getattr(e, "name", None) or e.type for e in elements if e.type != "fill"}


def _is_made_of(pattern: Pattern, thing: str) -> bool:
    name = str(keyword(pattern.name))
    return thing == name.removesuffix("s") or any(
        name in names.split() and thing in things.split() for names, things in _MADE_OF.items()
    )
