"""Applies typed edits to any program.

An edit makes a new program and keeps everything that it does not name.
"""

from collections.abc import Sequence

from lampd.light.edits import kinds, layer_edits, stacking
from lampd.light.edits.arranging import arrange, by_place
from lampd.light.edits.describing import described, title_of
from lampd.light.edits.kinds import Edit, NothingToChange, UnsupportedEdit
from lampd.light.edits.stack import StackDraft, layers_of
from lampd.light.edits.steps import pointless, with_steps_edited
from lampd.light.figures import PictureSource
from lampd.light.layers import Layer
from lampd.light.program import Program

__all__ = [
    "Edit",
    "NothingToChange",
    "UnsupportedEdit",
    "described",
    "edited",
    "is_bare_light",
    "is_plain",
    "layers_of",
    "title_of",
    "with_layers",
]

_PLAIN_PATTERNS = ("solid", "gradient")


def edited(program: Program, edit: Edit, pictures: PictureSource | None = None) -> Program:
    """Returns the edited program, or raises `UnsupportedEdit` or `NothingToChange`."""
    if not (program.layers or edit.part or isinstance(edit, kinds.StackEdit | kinds.Decorate)):
        return with_steps_edited(program, edit, pictures)
    stack = StackDraft(program, pictures)
    if isinstance(edit, kinds.StackEdit):
        stacking.restack(stack, edit)
    else:
        layer_edits.edit_layers(stack, edit)
    changed = stack.closed()
    if all(
        getattr(changed, key) == getattr(program, key) for key in ("steps", "layers", "overlay")
    ):
        raise pointless(edit)
    return changed


def with_layers(
    program: Program, layers: Sequence[Layer], pictures: PictureSource | None = None
) -> Program:
    """Lays another look's layers over a program. They move only to make room for its figures."""
    stack = StackDraft(program, pictures)
    is_crowded = bool(stack.figures) and any(layer.is_figure for layer in layers)
    for layer in layers:
        stack.add(layer.model_dump(mode="json", exclude_unset=True))
    if is_crowded:
        arrange(stack, by_place(stack.figures))
    return stack.closed()


def is_plain(program: Program) -> bool:
    """Whether it is a still light with no picture, though its zones may differ in colour."""
    patterns = [getattr(step.command, "name", None) for step in program.steps]
    patterns += [layer.pattern for layer in program.layers if layer.command]
    is_still = len(program.steps) == 1 and not program.overlay
    return is_still and all(pattern in _PLAIN_PATTERNS for pattern in patterns)


def is_bare_light(program: Program) -> bool:
    """Whether it is a plain light with no layers, and so with no zones either."""
    return is_plain(program) and not program.layers
