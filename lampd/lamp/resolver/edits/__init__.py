"""Changes to what is showing, and going on or back from the last one."""

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.adding import more_of, resolve_meeting, spot_of
from lampd.lamp.resolver.edits.colors import resolve_paint
from lampd.lamp.resolver.edits.earlier import resolve_again, resolve_back, resolve_overshot
from lampd.lamp.resolver.edits.motion import is_moving, resolve_hold
from lampd.lamp.resolver.edits.parts import (
    WHOLE,
    absence,
    confined,
    figures_of,
    in_focus,
    is_pronoun,
    layers_in,
    part_named,
    zone_at,
)
from lampd.lamp.resolver.edits.placed import resolve_placed
from lampd.lamp.resolver.edits.removing import resolve_only
from lampd.lamp.resolver.edits.revising import QUALITIES, revision, steps_of
from lampd.lamp.resolver.edits.subjects import with_its_subject, with_picture_apart
from lampd.lamp.resolver.edits.swapping import pair_to_swap, resolve_replace, resolve_swap
from lampd.lamp.resolver.edits.things import resolve_thing
from lampd.lamp.resolver.edits.zones import resolve_level_of
from lampd.lamp.resolver.levels import resolve_level
from lampd.lamp.resolver.looks import light_in
from lampd.light.edits import Edit, UnsupportedEdit, is_plain, kinds
from lampd.light.edits.kinds import Part
from lampd.light.layering import layers_move
from lampd.light.scheduler import CompiledProgram
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.understand.meaning import MeaningFrame

__all__ = [
    "is_moving",
    "resolve_back",
    "resolve_edit",
    "resolve_hold",
    "resolve_part_level",
    "resolve_placed",
]

_COLOR_WAYS = {"brighter": 1, "richer": 1, "dimmer": -1, "paler": -1}
_AMOUNTS = {"denser": 1, "sparser": -1}
_OF_A_PATTERN = ("speed", "energy", "size", "density")
_OF_A_PLACE = ("move", "flip", "mirror", "bigger", "smaller")
_OF_A_MOTION = ("faster", "slower", "livelier", "calmer", "reverse")


def resolve_edit(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Every `EditOperation`, and paint, again and overshot.

    Raises `UnsupportedEdit` for a change that only the model can make.
    """
    frame = with_its_subject(frame, situation.moment.lamp.program, looks)
    if frame.unreadable:
        return Reading(remark=frame.unreadable)
    situation = with_picture_apart(frame, situation, looks)
    program = situation.moment.lamp.program
    match frame.operation:
        case "change":
            raise UnsupportedEdit
        case "again":
            return resolve_again(frame, situation, looks)
        case "overshot":
            return resolve_overshot(situation, looks)
        case "freeze" if program.layers and (part := _layer_named(frame.part, situation, looks)):
            return revision([kinds.Animate(None, part=part)], situation, looks)
        case "freeze" | "unfreeze":
            return resolve_hold(situation, frozen=frame.operation == "freeze")
        case "replay":
            return Reading((do.Play(CompiledProgram(program)),), adjusts=True, wish=situation.wish)
        case "paint":
            return resolve_paint(frame, situation, looks)
        case "add" if frame.colors and not (frame.look or frame.text) and _is_place(frame, looks):
            return resolve_paint(frame, situation, looks)
        case "add" | "more" if half := _half_in_a_color(frame, looks):
            return revision([half], situation, looks)
        case "move" if met := resolve_meeting(frame, situation, looks):
            return met
        case "replace":
            return resolve_replace(frame, situation, looks)
        case "swap":
            return resolve_swap(frame, situation, looks)
        case "only":
            return resolve_only(frame, situation, looks)
        case "add" | "remove" | "more" | "less":
            return resolve_thing(frame, situation, looks)
    return _resolve_quality(frame, situation, looks)


def _is_place(frame: MeaningFrame, looks: LookReader) -> bool:
    return bool(frame.part and looks.layer_words.place_named(frame.part))


def _half_in_a_color(frame: MeaningFrame, looks: LookReader) -> Edit | None:
    """Reads "add some green at the bottom", which fades in over that half."""
    zone, words = zone_at(frame.where), frame.look or " ".join(frame.colors)
    is_color = zone and looks.is_color(words) and not looks.picture_of(words)
    named = looks.color(" ".join(nouns_of(words))) if is_color else None
    return kinds.Fill(zone, light_in([named]), soft=True) if named else None


def _layer_named(words: str | None, situation: Situation, looks: LookReader) -> Part | None:
    part = part_named(words, situation.moment.lamp.program, looks)
    return part if part and part.layers else None


def _resolve_quality(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    program, operation = situation.moment.lamp.program, frame.operation
    words = frame.part or frame.look
    part = part_named(words, program, looks)
    if part is WHOLE and is_pronoun(words):
        is_turned = operation in ("flip", "mirror") and is_plain(program)
        is_still = operation == "reverse" and not is_moving(situation.moment)
        if (is_turned or is_still) and (pair := pair_to_swap(situation)):
            return revision([kinds.Exchange(part=pair)], situation, looks)
        part = _meant_by_it(operation, words, situation)
    if part is None:
        return _of_what_is_not_there(frame, situation, looks)
    if operation in _AMOUNTS and any(layer.is_figure for layer in layers_in(part, program)):
        return revision([more_of(part, _AMOUNTS[operation], situation)], situation, looks)
    return revision([confined(_edit_of(frame), part, program)], situation, looks)


def _meant_by_it(operation: str, words: str | None, situation: Situation) -> Part:
    """The part that was just added or changed, if the edit suits it. Warmth suits all of a look."""
    program, focus = situation.moment.lamp.program, in_focus(situation)
    figures = figures_of(program)
    if focus is None or (figures and figures.layers[1:] and (words or "").lower() == "them"):
        return WHOLE
    in_zone = [layer for layer in program.layers if focus.zone and layer.zone == focus.zone]
    layers = tuple(layers_in(focus, program) or in_zone)
    is_figure = any(layer.is_figure for layer in layers)
    if operation in _OF_A_MOTION:
        is_moved = layers_move(layers) and not any(x.pattern == "clock" for x in layers)
        return focus if is_moved else WHOLE
    if operation in _AMOUNTS:
        return focus if focus.layers and not is_figure else WHOLE
    is_for_figures = operation == "move" and figures and not is_figure
    return focus if operation in _OF_A_PLACE and focus.layers and not is_for_figures else WHOLE


def resolve_part_level(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Power or brightness said of a part. "Turn off the ring" must not switch the lamp off."""
    program = situation.moment.lamp.program
    parts = [part_named(words, program, looks) for words in (frame.part or "").split(", ")]
    zones = {part.zone for part in parts if part}
    part = WHOLE if {"ring", "panel"} <= zones else part_named(frame.part, program, looks)
    fills = [layer.zone for layer in layers_in(part, program) if layer.opaque]
    if fills and fills[0] and not fills[1:]:  # "turn off the orange" is for the zone that has it
        part = Part(fills[0], zone=fills[0])
        frame = frame.model_copy(update={"part": part.name})
    is_lone = part and part.layers and not program.layers and frame.operation != "off"
    dark = [x.zone for x in program.layers if x.zone and not (x.command or x.level)]
    if part is WHOLE and frame.operation == "on" and dark:  # "both on"
        lighting = [kinds.SetLevel(1, part=Part(zone, zone=zone)) for zone in dark]
        return revision(lighting, situation, looks)
    if part is WHOLE or is_lone:
        return resolve_level(frame, situation)
    if frame.operation == "off" or (frame.operation == "on" and part is None):
        operation = "remove" if frame.operation == "off" else "add"
        return resolve_edit(frame.model_copy(update={"operation": operation}), situation, looks)
    if part is None:
        return _of_what_is_not_there(frame, situation, looks)
    return resolve_level_of(part, frame, situation, looks)


def _of_what_is_not_there(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """In "make the green brighter", the part is a colour, and more of it is wanted."""
    program, words = situation.moment.lamp.program, frame.part or frame.look or ""
    named, way = looks.colors.said(words), _COLOR_WAYS.get(frame.operation)
    if named and way and named.name.lower() in words.lower():
        return revision([kinds.ShiftColor(way * frame.steps, named)], situation, looks)
    try:
        return absence(words, program, looks)
    except UnsupportedEdit:
        # Whatever people see in a pattern, it moves as one.
        axis, _ = QUALITIES.get(frame.operation, (None, 0))
        is_pattern = all(step.command.type == "pattern" for step in program.steps)
        if figures_of(program) or not is_pattern or axis not in _OF_A_PATTERN:
            raise
        return revision([_edit_of(frame)], situation, looks)


def _edit_of(frame: MeaningFrame) -> Edit:
    if frame.operation in QUALITIES:
        axis, way = QUALITIES[frame.operation]
        if frame.by and frame.by.unit == "kelvin" and axis == "warmth":
            return kinds.Adjust(way, axis, frame.by.number)
        return kinds.Adjust(steps_of(frame, way, axis), axis)
    match frame.operation, frame.where:
        case "reverse", _:
            return kinds.Reverse()
        case "flip", _:
            return kinds.Flip("down")
        case "mirror", _:
            return kinds.Flip("across")
        case "move", "up" | "down" | "left" | "right" as direction:
            return kinds.Nudge(abs(steps_of(frame, 1)), direction)
        case "move", where if spot := spot_of(where):
            return kinds.Place(spot)
    raise UnsupportedEdit
