"""Changes to what is showing, and going on or back from the last one."""

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.colors import resolve_color_edit, resolve_paint, resolve_zone_level
from lampd.lamp.resolver.edits.earlier import resolve_again, resolve_back, resolve_overshot
from lampd.lamp.resolver.edits.motion import is_moving, resolve_hold
from lampd.lamp.resolver.edits.parts import Part, part_named
from lampd.lamp.resolver.edits.revising import QUALITIES, revision, steps_of
from lampd.lamp.resolver.edits.things import resolve_thing
from lampd.lamp.resolver.levels import resolve_level
from lampd.light.edits import Edit, UnsupportedEdit, kinds
from lampd.light.scheduler import CompiledProgram
from lampd.looks.describe import LookReader
from lampd.understand.meaning import MeaningFrame

__all__ = ["is_moving", "resolve_back", "resolve_edit", "resolve_hold", "resolve_part_level"]

_COLOR_WAYS = {"brighter": 1, "richer": 1, "dimmer": -1, "paler": -1}
_AMOUNTS = {"denser": "more", "sparser": "less"}


def resolve_edit(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Every `EditOperation`, and paint, again and overshot.

    Raises `UnsupportedEdit` for a change that only the model can make.
    """
    program = situation.moment.lamp.program
    match frame.operation:
        case "change":
            raise UnsupportedEdit
        case "again":
            return resolve_again(frame, situation, looks)
        case "overshot":
            return resolve_overshot(situation, looks)
        case "freeze" | "unfreeze":
            return resolve_hold(situation, frozen=frame.operation == "freeze")
        case "replay":
            return Reading((do.Play(CompiledProgram(program)),), adjusts=True, wish=situation.wish)
        case "paint":
            return resolve_paint(frame, situation, looks)
        case "replace" | "swap":
            return resolve_color_edit(frame, situation, looks)
        case "add" | "remove" | "more" | "less":
            return resolve_thing(frame, situation, looks)
    part = part_named(frame.part, program, looks)
    if part is None and frame.operation in _AMOUNTS and program.overlay:  # "fewer stars" over rain
        of_thing = {"operation": _AMOUNTS[frame.operation], "look": frame.part, "part": None}
        return resolve_thing(frame.model_copy(update=of_thing), situation, looks)
    axis, _ = QUALITIES.get(frame.operation, (None, 0))
    is_pattern = all(step.command.type == "pattern" for step in program.steps)
    if part is None and is_pattern and axis in ("speed", "energy", "size", "density"):
        part = Part.WHOLE  # whatever people see in a pattern, it moves as one
    if part is None:
        return _of_a_color(frame, situation, looks)
    return revision([part.confined(_edit_of(frame))], situation, looks)


def resolve_part_level(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Power or brightness said of a part. "Turn off the ring" must not switch the lamp off."""
    part = part_named(frame.part, situation.moment.lamp.program, looks)
    if part is Part.WHOLE:
        return resolve_level(frame, situation)
    if part and frame.operation == "off":
        return resolve_thing(frame.model_copy(update={"operation": "remove"}), situation, looks)
    if part and part.zone and frame.operation != "toggle":
        action = resolve_level(frame, situation).actions[0]
        if isinstance(action, do.Switch | do.SetBrightness):
            return resolve_zone_level(part.zone, action, situation, looks)
    if part and (way := _COLOR_WAYS.get(frame.operation)):
        shade = kinds.Adjust(steps_of(frame, way, "level"), "level")
        return revision([part.confined(shade)], situation, looks)
    return _of_a_color(frame, situation, looks)


def _of_a_color(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """In "make the green brighter", the part is a colour, and more of it is wanted."""
    named, way = looks.colors.said(frame.part or ""), _COLOR_WAYS.get(frame.operation)
    if not (named and way and named.name.lower() in (frame.part or "").lower()):
        raise UnsupportedEdit
    return revision([kinds.ShiftColor(way * frame.steps, named)], situation, looks)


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
        case "move", "top":
            return kinds.Place("up")
        case "move", "bottom":
            return kinds.Place("down")
        case "move", "centre":
            return kinds.Place("centre")
        case "move", "up" | "down" | "left" | "right" as direction:
            return kinds.Nudge(abs(steps_of(frame, 1)), direction)
    raise UnsupportedEdit
