"""Applies an edit to a program's steps, or to the one command of a layer."""

from lampd.errors import BadInput
from lampd.light.edits import coloring, kinds, moving, placing
from lampd.light.edits.draft import Json, ProgramDraft
from lampd.light.edits.kinds import Edit, NothingToChange, UnsupportedEdit
from lampd.light.figures import PictureSource
from lampd.light.named_colors import plain_name
from lampd.light.program import Program, holding, read_program


def with_steps_edited(program: Program, edit: Edit, pictures: PictureSource | None) -> Program:
    """Raises `UnsupportedEdit` or `NothingToChange`."""
    draft = ProgramDraft(program)
    untouched = draft.untouched()
    _apply(draft, edit, pictures)
    if draft.data != untouched.data:
        untouched.slots()
    if draft.data == untouched.data:
        raise UnsupportedEdit if isinstance(edit, kinds.Background) else pointless(edit)
    _rename_plain_color(draft, untouched)
    try:
        return read_program(draft.data)
    except BadInput as error:  # the edited program is over a size limit
        raise UnsupportedEdit from error


def edited_command(command: Json, edit: Edit, pictures: PictureSource | None) -> Json:
    edited: Json = with_steps_edited(holding("", command), edit, pictures).to_dict()["steps"][0]
    return dict(edited["command"])


def pointless(edit: Edit) -> NothingToChange:
    if isinstance(edit, kinds.Flip | kinds.Reverse):
        return NothingToChange("It looks the same either way.")
    is_graded = isinstance(edit, kinds.GradedEdit)
    return NothingToChange(
        "That is as far as it goes." if is_graded else "It is like that already."
    )


def _rename_plain_color(draft: ProgramDraft, untouched: ProgramDraft) -> None:
    """Renames a plain light whose colour has changed, so that it is no longer called "Red"."""
    (command, *others), before = draft.commands, untouched.commands[0]
    is_solid = not others and command.get("name") == before.get("name") == "solid"
    if is_solid and draft.data.get("name") == untouched.data.get("name"):
        draft.data["name"] = plain_name(command["params"]["color"]).capitalize()


def _apply(draft: ProgramDraft, edit: Edit, pictures: PictureSource | None) -> None:
    match edit:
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
        case kinds.ReplaceColor(old, new, both_ways):
            coloring.replace_color(draft, old, new, both_ways=both_ways)
        case kinds.SwapColors():
            coloring.swap_colors(draft)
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
        case kinds.Place(spot):
            placing.place(draft, spot)
        case kinds.Flip(way) if draft.drawings:
            placing.flip(draft, way)
        case kinds.Flip():  # rain that is upside down goes up
            moving.reverse(draft)
        case _:
            raise UnsupportedEdit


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
