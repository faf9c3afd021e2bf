"""More or less, some or none, of a colour, a decoration, a movement or a thing that shows."""

import re
from collections.abc import Mapping
from typing import TypeVar

from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.colors import colors_named
from lampd.lamp.resolver.edits.earlier import resolve_again, resolve_overshot
from lampd.lamp.resolver.edits.motion import is_moving
from lampd.lamp.resolver.edits.parts import Part, is_absent, nouns_of, part_named, pattern_made_of
from lampd.lamp.resolver.edits.revising import MOST_STEPS, revision, steps_of
from lampd.lamp.resolver.levels import resolve_level
from lampd.lamp.resolver.looks import ordinary_light, resolve_look
from lampd.light.commands import Move
from lampd.light.edits import Edit, UnsupportedEdit, is_plain, kinds
from lampd.light.named_colors import NamedColor
from lampd.light.program import Program
from lampd.looks.describe import LookReader
from lampd.looks.wish import Wish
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
    "sparkle": "sparkl|glitter|twinkl|shimmer|glimmer|glint|glisten|scintillat",
    "pulse": "puls|pulsat|breath|throb|fad|swell|inhal|heartbeat",
    "flash": "flash|blink|strob|flicker|wink|(?:go\\w* )?on and off",
}
_MOVES: dict[Move, str] = {
    "beat": "beat|pound|pump|thump",
    "bounce": "bounc|jump|hop|bob|(?:(?:bounc|jump|hop|bob|go|mov)\\w* )?up and down",
    "spin": "spin|twirl|rotat|revolv|turn|(?:turn|go)\\w* a?round",
    "shake": "shak|wiggl|vibrat|shiver|jiggl|flutter|quiver",
    "sway": "sway|danc|rock|swing|wobbl|waving|drift|rippling|flow|undulat",
    "rise": "ris|float|launch|(?:tak|blast|lift)\\w* off",
    "fall": "fall|sink",
    "left": "swim|fly|driv|walk|run|sail|crawl|slid",
}
_GENTLY = {"gentle", "gently", "soft", "softly", "subtle", "slow", "slowly", "slight", "few"}
# What follows one of these only says how: "flicker like a candle", "breathe in and out".
_HOW = re.compile(r" (?:like|in|on|and|with|from|along|across|sideway|about|ever|very)\b.*")
_SPECKS = ("stars", "fireflies", "confetti", "sparkle")
_SPARKLE = kinds.Decorate(1, "sparkle")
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
    last = (words or "").rpartition(" ")[2]
    if way < 0 and isinstance(_manner(last), kinds.Decorate):
        words = last  # "the white flashes" are the only ones
    is_manner = words and (_manner(words) or _manner(last) == _SPARKLE)
    is_thing = words and not (frame.colors or is_manner or _color_in(words, looks))
    if words and is_thing and (edit := _staged(words, frame, situation, looks)):
        return revision([edit], situation, looks)
    is_new = operation == "add" and part is Part.WHOLE and not (frame.colors or is_manner)
    if words and is_new and is_plain(program):
        show = MeaningFrame(operation="show", look=words)
        shown = resolve_look(show, situation, looks, Wish(words))
        if isinstance(shown, Reading) and shown.source == "scene":
            return shown  # a plain light has nothing that a scene could be added to
    if words and is_thing and operation == "remove" and _is_all_there_is(words, program, looks):
        return ordinary_light()
    if words and is_thing and way < 0 and is_absent(words, program, looks):
        thing = " ".join(word for word in plain_words(words) if nouns_of(word))
        verb = "are" if re.search(r"[^s]s$", thing) else "is"
        return Reading(remark=f"There {verb} no {thing} in it.", adjusts=True)
    edits = _edits_of(words, frame, way, situation, looks)
    if part is None:
        raise UnsupportedEdit
    return revision([part.confined(edit) for edit in edits], situation, looks)


def _staged(
    words: str, frame: MeaningFrame, situation: Situation, looks: LookReader
) -> Edit | None:
    """Brings in a thing that does not show yet, or takes one away from before a scene."""
    program, is_more = situation.moment.lamp.program, frame.operation in ("add", "more")
    part, pattern = part_named(words, program, looks), pattern_made_of(words)
    shows = {getattr(step.command, "name", step.command.type) for step in program.steps}
    if frame.operation == "remove" and part is Part.FIGURE:
        return kinds.Figure(None)
    if frame.operation == "remove" and pattern == "lightning" and pattern in shows:
        return kinds.Undecorate("flash")
    is_one = plain_words(words)[:1] in (["a"], ["an"], ["one"]) and not words.endswith("s")
    if part and (part is not Part.WHOLE or not is_one or "render" in shows):
        return None
    has_room = "render" in shows or is_plain(program) or (pattern, shows) == ("lightning", {"rain"})
    if pattern and is_more and has_room and not is_one:
        return kinds.Backdrop(pattern)
    has_specks = program.overlay and program.overlay.sparkle
    if pattern in _SPECKS and not is_one and (is_more or has_specks):  # over a scene, they sparkle
        return _decoration("sparkles", frame, 1 if is_more else -1, looks)
    picture = looks.picture_of(words) if frame.operation == "add" else None
    return kinds.Figure(picture) if picture and (is_one or not pattern) else None


def _is_all_there_is(words: str, program: Program, looks: LookReader) -> bool:
    """Whether the words name the scene or the picture itself, and not something in it."""
    look, is_drawing = looks.read(words), program.steps[0].command.type == "render"
    is_named = look and look.source != "command" and look.program.name == program.name
    return bool(is_named) or (is_drawing and part_named(words, program, looks) is Part.WHOLE)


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
    if is_removal and part and part.zone:
        return [kinds.Paint(part.zone, _BLACK)]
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
    named = looks.colors.said(words)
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
