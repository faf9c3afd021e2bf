"""Applies typed edits to any program.

An edit makes a new program and keeps everything that it does not name.
"""

from dataclasses import replace
from typing import assert_never, get_args

from lampd.errors import BadInput
from lampd.light.edits import coloring, kinds, moving, placing, staging
from lampd.light.edits.draft import ProgramDraft
from lampd.light.edits.kinds import Edit, NothingToChange, UnsupportedEdit
from lampd.light.figures import PictureSource
from lampd.light.palettes import Hsv
from lampd.light.program import Program, holding, read_program

__all__ = [
    "Edit",
    "NothingToChange",
    "UnsupportedEdit",
    "described",
    "edited",
    "is_plain",
    "zones_of",
]

_COMPARATIVES: dict[kinds.Axis, tuple[str, str]] = {
    "speed": ("slower", "faster"),
    "warmth": ("cooler", "warmer"),
    "saturation": ("paler", "more vivid"),
    "energy": ("calmer", "livelier"),
    "size": ("smaller", "bigger"),
    "density": ("sparser", "denser"),
    "level": ("dimmer", "brighter"),
}
_DECORATIONS = {"sparkle": "sparkle", "pulse": "pulsing", "flash": "flashing"}


def edited(program: Program, edit: Edit, pictures: PictureSource | None = None) -> Program:
    """Returns the edited program, or raises `UnsupportedEdit` or `NothingToChange`."""
    draft = ProgramDraft(program)
    untouched = draft.untouched()
    _apply(draft, edit, pictures)
    if draft.closed() != untouched.closed():
        untouched.slots()
    if draft.closed() == untouched.closed():
        if isinstance(edit, kinds.Background):
            raise UnsupportedEdit
        if isinstance(edit, kinds.Flip | kinds.Reverse):
            raise NothingToChange("It looks the same either way.")
        is_graded = isinstance(edit, kinds.GradedEdit)
        raise NothingToChange(
            "That is as far as it goes." if is_graded else "It is like that already."
        )
    _rename_plain_color(draft, untouched)
    try:
        return read_program(draft.closed())
    except BadInput as error:  # the edited program is over a size limit
        raise UnsupportedEdit from error


def is_plain(program: Program) -> bool:
    """Whether it is a still light with no picture, though its zones may differ in colour."""
    elements = getattr(program.steps[0].command, "elements", ())
    if len(program.steps) > 1 or program.overlay or len(elements) > len(get_args(kinds.Zone)):
        return False
    return staging.zone_colors(ProgramDraft(program).commands[0]) is not None


def zones_of(program: Program) -> dict[kinds.Zone, str]:
    return staging.shown_colors(ProgramDraft(program).commands[0])


def _rename_plain_color(draft: ProgramDraft, untouched: ProgramDraft) -> None:
    """Renames a plain light whose colour has changed, so that it is no longer called "Red"."""
    (command, *others), name = draft.commands, draft.data.get("name")
    before = untouched.commands[0]
    zones = None if others or name != untouched.data.get("name") else staging.zone_colors(command)
    if zones and command != before and (draft.drawings or before.get("name") == "solid"):
        draft.data["name"] = staging.name_of(command)


def _apply(draft: ProgramDraft, edit: Edit, pictures: PictureSource | None) -> None:
    match edit:
        case kinds.Adjust(zone=str(zone)) | kinds.ShiftColor(zone=str(zone)):
            params = {"color": staging.shown_colors(draft.commands[0]).get(zone)}
            if not params["color"]:
                raise UnsupportedEdit
            alone = ProgramDraft(
                holding(zone, {"type": "pattern", "name": "solid", "params": params})
            )
            _apply(alone, replace(edit, zone=None), pictures)
            staging.paint(draft, zone, alone.slots()[0].color)
        case kinds.SwapColors() | kinds.Reverse() | kinds.Flip() if staging.exchange(draft):
            pass
        case kinds.Adjust():
            _adjust(draft, edit, pictures)
        case kinds.ShiftColor(steps, named) if way := coloring.warmth_direction(
            draft, named, steps
        ):
            coloring.warm(draft, way * abs(steps))
        case kinds.ShiftColor(steps, named) if steps > 0:
            coloring.add_color(draft, named, steps)
        case kinds.ShiftColor(steps, named):
            coloring.reduce_color(draft, named, -steps)
        case kinds.RemoveColor(named):
            coloring.reduce_color(draft, named, None)
        case kinds.Recolor(colors):
            coloring.recolor(draft, [named.color for named in colors])
        case kinds.Background(named):
            coloring.set_background(draft, named.color)
        case kinds.Paint(zone, named):
            staging.paint(draft, zone, named.color)
        case kinds.Figure(name):
            staging.set_figure(draft, name, pictures)
        case kinds.Backdrop(pattern):
            staging.set_pattern(draft, pattern)
        case kinds.ReplaceColor(old, new, both_ways):
            coloring.replace_color(draft, old, new, both_ways=both_ways)
        case kinds.SwapColors():
            coloring.swap_colors(draft)
        case kinds.Decorate():
            moving.decorate(draft, edit)
        case kinds.Undecorate(decoration):
            moving.undecorate(draft, decoration)
        case kinds.Reverse():
            try:
                moving.reverse(draft)
            except UnsupportedEdit:  # a still picture can face the other way
                placing.flip(draft, "across")
        case kinds.Animate(move):
            moving.animate(draft, move)
        case kinds.Nudge(steps, way):
            placing.nudge(draft, way, steps)
        case kinds.Place(edge):
            placing.place(draft, edge)
        case kinds.Flip(way) if draft.drawings:
            placing.flip(draft, way)
        case kinds.Flip():  # rain that is upside down goes up
            moving.reverse(draft)
        case _:
            assert_never(edit)


def _adjust(draft: ProgramDraft, edit: kinds.Adjust, pictures: PictureSource | None) -> None:
    match edit.axis:
        case "speed" | "energy":
            moving.hasten(draft, edit.steps)
            if edit.axis == "energy":
                coloring.saturate(draft, edit.steps / 4)
        case "warmth":
            coloring.warm(draft, edit.steps, edit.kelvin_a_step)
        case "saturation":
            coloring.saturate(draft, edit.steps)
        case "level":
            coloring.shade(draft, edit.steps)
        case "size" if draft.drawings:
            placing.resize(draft, edit.steps, pictures)
        case "size" | "density":  # bigger flames are more fire
            moving.thicken(draft, edit.steps)


def described(edit: Edit) -> str:
    """Describes the edit in a few words, for the reply."""
    match edit:
        case kinds.Adjust(zone=str(zone)) | kinds.ShiftColor(zone=str(zone)):
            return f"{zone} {described(replace(edit, zone=None))}"
        case kinds.Adjust(steps, axis):
            return _COMPARATIVES[axis][steps > 0]
        case kinds.ShiftColor(steps, named):
            return f"{'more' if steps > 0 else 'less'} {named.name.lower()}"
        case kinds.RemoveColor(named):
            return f"without the {named.name.lower()}"
        case kinds.Recolor(colors):
            return "in " + " and ".join(named.name.lower() for named in colors)
        case kinds.Background(named):
            return f"on {named.name.lower()}"
        case kinds.Paint(zone, named):
            is_off = Hsv.of(named.color).is_black
            return f"{zone} {'off' if is_off else 'in ' + named.name.lower()}"
        case kinds.Figure(name):
            return f"with the {name}" if name else "without the picture"
        case kinds.Backdrop(pattern):
            return f"with {pattern}"
        case kinds.ReplaceColor(old, new, both_ways):
            return f"{new.name} {'and' if both_ways else 'for'} {old.name}".lower() + (
                " swapped" if both_ways else ""
            )
        case kinds.SwapColors():
            return "colours swapped"
        case kinds.Decorate(steps, decoration):
            return f"with {'added' if steps > 0 else 'less'} {_DECORATIONS[decoration]}"
        case kinds.Undecorate(decoration):
            return f"no {_DECORATIONS[decoration]}"
        case kinds.Reverse():
            return "the other way"
        case kinds.Animate(move):
            return "moving" if move else "still"
        case kinds.Nudge(_, way):
            return f"further {way}"
        case kinds.Place(edge):
            return {"up": "at the top", "down": "at the bottom", "centre": "centred"}[edge]
        case kinds.Flip(way):
            return "upside down" if way == "down" else "mirrored"
        case _:
            assert_never(edit)
