"""More or less, some or none, of a colour, a decoration, a movement or a thing that shows."""

import re
from collections.abc import Mapping
from typing import TypeVar

from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.adding import more_of, resolve_addition
from lampd.lamp.resolver.edits.colors import colors_named
from lampd.lamp.resolver.edits.earlier import resolve_again, resolve_overshot
from lampd.lamp.resolver.edits.motion import is_moving
from lampd.lamp.resolver.edits.parts import (
    WHOLE,
    absence,
    confined,
    in_focus,
    is_pronoun,
    layers_in,
    listed,
    part_named,
)
from lampd.lamp.resolver.edits.removing import resolve_removal
from lampd.lamp.resolver.edits.revising import MOST_STEPS, revision, steps_of
from lampd.lamp.resolver.levels import resolve_level
from lampd.light.commands import Move
from lampd.light.edits import Edit, UnsupportedEdit, kinds
from lampd.light.named_colors import NamedColor
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.understand.meaning import MeaningFrame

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
    "sparkle": "sparkl|glitter|twinkl|shimmer|glimmer|glint|glisten|scintillat",
    "pulse": "puls|pulsat|breath|throb|fad|swell|inhal|heartbeat",
    "flash": "flash|blink|strob|flicker|wink|(?:go\\w* )?on and off",
}
_MOVES: dict[Move, str] = {
    "beat": "beat|pound|pump|thump",
    "bounce": "bounc|jump|hop|bob|nod|flap|(?:\\w+ )?up and down",
    "spin": "spin|twirl|rotat|revolv|turn|(?:turn|go)\\w* a?round",
    "shake": "shak|wiggl|vibrat|shiver|jiggl|flutter|quiver",
    "sway": "sway|danc|rock|swing|wobbl|waddl|waving|drift|rippling|flow|undulat",
    "rise": "ris|float|launch|(?:tak|blast|lift)\\w* off",
    "fall": "fall|sink",
    "left": "swim|fly|driv|walk|run|sail|crawl|slid|gallop|scroll"
    "|(?:go|mov)\\w* (?:across|along|past|sideway)",
}
_GENTLY = {"gentle", "gently", "soft", "softly", "subtle", "slow", "slowly", "slight", "few"}
# What follows one of these only says how: "flicker like a candle", "breathe in and out".
_HOW = re.compile(r" (?:like|in|on|and|with|from|along|across|sideway|about|ever|very)\b.*")


def resolve_thing(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Add, remove, more and less."""
    operation = frame.operation
    words = frame.look or (None if frame.colors else frame.part)
    if frame.text and operation == "add":
        return resolve_addition(looks.as_writing(frame.text), frame, situation, looks)
    words = words or frame.text
    if words is None and not frame.colors:
        if operation == "more":
            return resolve_again(frame, situation, looks)
        if operation == "less":
            return resolve_overshot(situation, looks)
    is_of_the_lamp = not frame.colors and frame.part in (None, words)
    if words and re.fullmatch(_LIGHT, " ".join(nouns_of(words))) and is_of_the_lamp:
        if operation == "remove" and "light" not in nouns_of(words):
            operation = "less"  # "no glare" still wants some light
        level = {"remove": "off", "less": "dimmer"}.get(operation, "brighter")
        return resolve_level(frame.model_copy(update={"operation": level}), situation)
    if edits := _qualities(words, frame, situation, looks):
        return _of_a_part(edits, frame.part if words != frame.part else None, situation, looks)
    try:
        return _of_things(words, frame, situation, looks)
    except UnsupportedEdit:
        # What follows a verb that is no thing only says how: "float up and down", "flash yellow".
        verb, _, rest = (words or "").partition(" ")
        if not (
            operation == "add"
            and isinstance(manner := _manner(verb), kinds.Animate | kinds.Decorate)
        ):
            raise
        if looks.things(rest):
            raise
        tint = [kinds.Recolor((named,)) for named in _colors_in(rest, looks)[:1]]
        return _of_a_part([*tint, manner], frame.part, situation, looks)


def _of_things(
    words: str | None, frame: MeaningFrame, situation: Situation, looks: LookReader
) -> Reading:
    program = situation.moment.lamp.program
    if frame.operation == "remove":
        return resolve_removal(words, frame.kept, situation, looks)
    if frame.operation != "less":
        return resolve_addition(words or "it", frame, situation, looks)
    part = part_named(words, program, looks)
    if part is None:
        return absence(words or "", program, looks)
    steps = steps_of(frame, -1, "density")
    less = kinds.Adjust(steps, "level", part=part) if part.zone else more_of(part, steps, situation)
    return revision([less], situation, looks)


def _of_a_part(
    edits: list[Edit], words: str | None, situation: Situation, looks: LookReader
) -> Reading:
    """After a picture is added, "make it spin" is for that picture."""
    program = situation.moment.lamp.program
    part, focus = part_named(words, program, looks), in_focus(situation)
    if part is None:
        return absence(words or "", program, looks)
    is_moved = isinstance(edits[-1], kinds.Animate) and edits[-1].move
    is_pulsed = isinstance(edits[-1], kinds.Decorate) and edits[-1].decoration != "sparkle"
    if focus and is_pronoun(words) and (is_moved or is_pulsed):
        is_figure = any(layer.is_figure for layer in layers_in(focus, program))
        part = focus if is_figure or focus.zone == "ring" else WHOLE
    return revision([confined(edit, part, program) for edit in edits], situation, looks)


def _qualities(
    words: str | None, frame: MeaningFrame, situation: Situation, looks: LookReader
) -> list[Edit]:
    """Returns the edits for a colour, a decoration or a movement, and none for a thing."""
    way, is_removal = 1 if frame.operation in ("add", "more") else -1, frame.operation == "remove"
    if words is None:
        colors = colors_named(frame.colors, looks) if frame.colors else ()
        return [_of_color(named, frame, way) for named in colors]
    program = situation.moment.lamp.program
    tone, _, last = words.rpartition(" ")
    manner, colors = _manner(words), colors_named(frame.colors, looks) if frame.colors else ()
    if (
        manner is None
        and isinstance(_manner(last), kinds.Decorate)
        and (way < 0 or _colors_in(tone, looks))
    ):
        manner, colors = _manner(last), (*colors, *_colors_in(tone, looks))
    first, *_ = listed(words) or [words]
    named = (part_named(said, program, looks) for said in (words, first))
    is_shown = any(layer.is_figure for part in named for layer in layers_in(part, program))
    # "A flower" and "some rocks" are things, though to flow and to rock are movements.
    is_noun = first.lower().startswith(("a ", "an ", "the ", "some "))
    is_noun |= first.endswith(("s", "er"))
    is_picture = is_noun and looks.picture_of(first if manner else words)
    if is_shown or (is_picture and not isinstance(manner, kinds.Decorate)):
        return []
    if (
        manner == kinds.Decorate(1, "flash")
        and frame.operation == "more"
        and is_moving(situation.moment)
    ):
        # More flicker in a fire is its own flicker, and not a flashing of the whole lamp.
        return [kinds.Adjust(steps_of(frame, way, "speed"), "speed")]
    match manner:
        case kinds.Decorate(_, decoration) if is_removal:
            return [kinds.Undecorate(decoration)]
        case kinds.Decorate(_, "sparkle"):
            color = colors[0].color if colors and way > 0 else None
            return [kinds.Decorate(steps_of(frame, way), "sparkle", color)]
        case kinds.Decorate(_, decoration):
            tint: list[Edit] = [kinds.Recolor(colors)] if colors and way > 0 else []
            return [*tint, kinds.Decorate(steps_of(frame, way), decoration)]
        case kinds.Animate():
            slower = kinds.Adjust(steps_of(frame, way, "speed"), "speed")
            return [kinds.Animate(None) if is_removal else manner if way > 0 else slower]
        case kinds.Adjust(_, "energy") if is_removal:
            return [kinds.Animate(None)]
        case kinds.Adjust(_, axis):
            is_grey = is_removal and axis == "saturation"
            return [kinds.Adjust(-MOST_STEPS if is_grey else steps_of(frame, way, axis), axis)]
    is_one = words.lower().startswith(("a ", "an "))  # "an orange" is a fruit
    return [] if is_one else [_of_color(named, frame, way) for named in _colors_in(words, looks)]


def _of_color(named: NamedColor, frame: MeaningFrame, way: int) -> Edit:
    if frame.operation == "remove":
        return kinds.RemoveColor(named)
    return kinds.ShiftColor(steps_of(frame, way), named)


def _colors_in(words: str, looks: LookReader) -> list[NamedColor]:
    """The colours, if the words are no more than their names. "A red hat" is not a colour."""
    items = listed(words)
    colors = [looks.colors.said(item) for item in items if looks.is_color(item)]
    return [named for named in colors if named] if len(colors) == len(items) else []


def _manner(words: str) -> Edit | None:
    """One usual step of the decoration, movement or quality that all of the words name."""
    thing = " ".join(noun for noun in nouns_of(words) if noun not in _GENTLY)
    return _manner_called(thing) or _manner_called(_HOW.sub("", thing))


def _manner_called(thing: str) -> Edit | None:
    if decoration := _looked_up(thing, _DECORATIONS):
        return kinds.Decorate(1, decoration)
    if move := _looked_up(thing, _MOVES):
        return kinds.Animate(move)
    axis = _looked_up(thing, _AXES)
    return kinds.Adjust(1, axis) if axis else None


def _looked_up(thing: str, stems: Mapping[_Name, str]) -> _Name | None:
    found = (name for name in stems if re.fullmatch(f"(?:{stems[name]}){_ENDINGS}", thing))
    return next(found, None)
