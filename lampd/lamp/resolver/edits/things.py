"""More or less, some or none, of a colour, a decoration, a movement or a thing that shows."""

import re
from collections.abc import Mapping
from typing import TypeVar

from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.colors import colors_named
from lampd.lamp.resolver.edits.earlier import resolve_again, resolve_overshot
from lampd.lamp.resolver.edits.motion import is_moving
from lampd.lamp.resolver.edits.parts import Part, is_absent, nouns_of, part_named
from lampd.lamp.resolver.edits.revising import MOST_STEPS, revision, steps_of
from lampd.lamp.resolver.levels import resolve_level
from lampd.light.commands import Move
from lampd.light.edits import Edit, UnsupportedEdit, kinds
from lampd.light.named_colors import NamedColor
from lampd.looks.describe import LookReader
from lampd.understand.meaning import MeaningFrame
from lampd.words import plain_words

_Name = TypeVar("_Name")

# These are stems, which may take any of the endings.
_ENDINGS = r"(?:.?(?:ing|er|ed|y|ier)|e)?"
_LIGHT = r"light|lighting|brightness|bright|glare|illumination|intensity"
_AXES: dict[kinds.Axis, str] = {
    "speed": "speed|pace|tempo",
    "warmth": "warm|warmth",
    "saturation": "colou?r|colou?rful|saturation|saturat|vibran[ct]|vivid",
    "energy": "energy|movement|motion|mov|action|animation|life|drama",
}
_DECORATIONS: dict[kinds.Decoration, str] = {
    "sparkle": "sparkl|glitter|twinkl|shimmer|glimmer|glint",
    "pulse": "puls|pulsat|breath|throb|fad|fad\\w+ in and out",
    "flash": "flash|blink|strob|flicker|(?:(?:flash|blink|go)\\w* )?on and off",
}
_MOVES: dict[Move, str] = {
    "beat": "beat|pound|pump|thump",
    "bounce": "bounc|jump|hop|(?:(?:bounc|jump|hop|go|mov)\\w* )?up and down",
    "spin": "spin|twirl|rotat|revolv|turn|(?:turn|go)\\w* a?round",
    "shake": "shak|wiggl|vibrat|shiver|jiggl",
    "sway": "sway|danc|rock|swing|wobbl",
    "rise": "ris|float|launch|(?:tak|blast|lift)\\w* off",
    "fall": "fall|sink",
    "left": "swim|fly|driv|walk|run|sail|crawl|slid",
}
_GENTLY = {"gentle", "gently", "soft", "softly", "subtle", "slow", "slowly", "slight", "few"}
_BLACK = NamedColor("Black", "#000000")


def resolve_thing(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Add, remove, more and less."""
    operation, program = frame.operation, situation.moment.lamp.program
    way = 1 if operation in ("add", "more") else -1
    words = frame.look or (None if frame.colors else frame.part)
    part = part_named(frame.part if words != frame.part else None, program, looks)
    if words is None and not frame.colors:
        if operation == "more":
            return resolve_again(frame, situation, looks)
        if operation == "less":
            return resolve_overshot(situation, looks)
        raise UnsupportedEdit
    if words and re.fullmatch(_LIGHT, " ".join(nouns_of(words))) and not frame.colors:
        if operation == "remove" and "light" not in nouns_of(words):
            operation = "less"  # "no glare" still wants some light
        level = {"remove": "off", "less": "dimmer"}.get(operation, "brighter")
        return resolve_level(frame.model_copy(update={"operation": level}), situation)
    is_thing = words and not (frame.colors or _manner(words) or _color_in(words, looks))
    if words and is_thing and way < 0 and is_absent(words, program, looks):
        thing = " ".join(word for word in plain_words(words) if nouns_of(word))
        verb = "are" if re.search(r"[^s]s$", thing) else "is"
        return Reading(remark=f"There {verb} no {thing} in it.", adjusts=True)
    edits = _edits_of(words, frame, way, situation, looks)
    if not (part and all(map(part.is_reached_by, edits))):
        raise UnsupportedEdit
    return revision(edits, situation, looks)


def _edits_of(
    words: str | None, frame: MeaningFrame, way: int, situation: Situation, looks: LookReader
) -> list[Edit]:
    is_removal = frame.operation == "remove"
    if words is None:
        return [_of_color(named, frame, way) for named in colors_named(frame.colors, looks)]
    manner = _manner(words)
    is_flicker = manner == kinds.Decorate(1, "flash")
    if is_flicker and frame.operation == "more" and is_moving(situation.moment):
        # More flicker in a fire is its own flicker, and not a flashing of the whole lamp.
        return [kinds.Adjust(steps_of(frame, way, "speed"), "speed")]
    if isinstance(manner, kinds.Decorate) or frame.colors:
        return [_decoration(words, frame, way, looks)]
    if isinstance(manner, kinds.Animate):
        slower = kinds.Adjust(steps_of(frame, way, "speed"), "speed")
        return [kinds.Animate(None) if is_removal else manner if way > 0 else slower]
    if isinstance(manner, kinds.Adjust):
        if is_removal and manner.axis == "energy":
            return [kinds.Animate(None)]
        is_grey = is_removal and manner.axis == "saturation"
        steps = -MOST_STEPS if is_grey else steps_of(frame, way, manner.axis)
        return [kinds.Adjust(steps, manner.axis)]
    part = part_named(words, situation.moment.lamp.program, looks)
    if is_removal and part in (Part.BACKDROP, Part.BACKGROUND):
        return [kinds.Background(_BLACK)]
    if is_removal and part is Part.RING:
        return [kinds.Ring(_BLACK)]
    if not is_removal and part in (Part.WHOLE, Part.BACKDROP):
        return [kinds.Adjust(steps_of(frame, way, "density"), "density")]
    if named := _color_in(words, looks):
        return [_of_color(named, frame, way)]
    return [_decoration(words, frame, way, looks)]


def _of_color(named: NamedColor, frame: MeaningFrame, way: int) -> Edit:
    if frame.operation == "remove":
        return kinds.RemoveColor(named)
    return kinds.ShiftColor(steps_of(frame, way), named)


def _color_in(words: str, looks: LookReader) -> NamedColor | None:
    """The colour, if the words are no more than its name. "A red hat" is not a colour."""
    named = looks.color(words)
    return named if named and nouns_of(named.name) == nouns_of(words) else None


def _decoration(words: str, frame: MeaningFrame, way: int, looks: LookReader) -> Edit:
    """Sparkles may have a colour, as in "gold sparkles". Raises `UnsupportedEdit` for all else."""
    manner, colors = _manner(words), [looks.color(said) for said in frame.colors]
    if manner is None:
        tone, _, last = words.rpartition(" ")
        manner, colors = _manner(last), [*colors, _color_in(tone, looks)]
    if not isinstance(manner, kinds.Decorate) or None in colors:
        raise UnsupportedEdit
    if colors and (manner.decoration != "sparkle" or colors[1:]):
        raise UnsupportedEdit
    if frame.operation == "remove":
        return kinds.Undecorate(manner.decoration)
    color = next((named.color for named in colors if named), None)
    return kinds.Decorate(steps_of(frame, way), manner.decoration, color)


def _manner(words: str) -> Edit | None:
    """One usual step of the decoration, movement or quality that all of the words name."""
    thing = " ".join(noun for noun in nouns_of(words) if noun not in _GENTLY)
    if decoration := _looked_up(thing, _DECORATIONS):
        return kinds.Decorate(1, decoration)
    if move := _looked_up(thing, _MOVES):
        return kinds.Animate(move)
    axis = _looked_up(thing, _AXES)
    return kinds.Adjust(1, axis) if axis else None


def _looked_up(thing: str, stems: Mapping[_Name, str]) -> _Name | None:
    found = (name for name in stems if re.fullmatch(f"(?:{stems[name]}){_ENDINGS}", thing))
    return next(found, None)
