"""Makes typed edits of the program that is showing, or says why there is nothing to change."""

import math
from collections.abc import Sequence

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.reading import STAYS, Reading, Situation
from lampd.lamp.resolver.edits.motion import NOTHING_MOVES, is_moving
from lampd.lamp.timing.replies import listing
from lampd.light.edits import (
    Edit,
    NothingToChange,
    UnsupportedEdit,
    described,
    edited,
    is_plain,
    kinds,
    layers_of,
)
from lampd.light.edits.kinds import NoRoom, Part
from lampd.light.preview import preview
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.describe import LookReader
from lampd.understand.meaning import MeaningFrame

QUALITIES: dict[str, tuple[kinds.Axis, int]] = {
    "faster": ("speed", 1), "slower": ("speed", -1),
    "warmer": ("warmth", 1), "cooler": ("warmth", -1),
    "richer": ("saturation", 1), "paler": ("saturation", -1),
    "livelier": ("energy", 1), "calmer": ("energy", -1),
    "bigger": ("size", 1), "smaller": ("size", -1),
    "denser": ("density", 1), "sparser": ("density", -1),
}  # fmt: skip
MOST_STEPS = 12
_LEAST_FACTOR = 0.001
_SAMPLED_MS = (100, 900, 2300, 4700)
_USUAL_STEP_FACTOR = 1.4


def steps_of(frame: MeaningFrame, way: int, axis: kinds.Axis | None = None) -> float:
    """The frame's amount in usual steps. It is negative for less."""
    by = frame.by
    if by is None:
        return way * frame.steps
    if by.number <= 0 or by.unit == "kelvin":
        raise BadInput('Say by how much, as in "a bit", "twice" or "by 20%".')
    if by.unit == "steps":
        return way * min(by.number, MOST_STEPS)
    if by.unit == "percent":
        factor = 1 + way * by.number / 100
    else:  # "twice as slow" and "half as fast" are the same
        factor = by.number if way > 0 else min(by.number, 1 / by.number)
    step_factor = kinds.STEP_FACTORS.get(axis, _USUAL_STEP_FACTOR) if axis else _USUAL_STEP_FACTOR
    steps = math.log(max(factor, _LEAST_FACTOR), step_factor)
    return max(-MOST_STEPS, min(MOST_STEPS, steps))


def revision(
    edits: Sequence[Edit], situation: Situation, looks: LookReader, base: Program | None = None
) -> Reading:
    """Edits `base`, or else what is showing. Raises `UnsupportedEdit` for the model."""
    base = base or situation.moment.lamp.program
    program, made, remark = base, [], STAYS
    for edit in edits:
        try:
            program = edited(program, edit, looks.pictures)
            made.append(edit)
        except NoRoom as refusal:
            return Reading(remark=str(refusal))
        except NothingToChange as pointless:
            remark = str(pointless)
        except UnsupportedEdit:
            if len(edits) == 1 and (instead := _instead(edit, situation, looks)):
                return instead
            raise
    if not made:
        return Reading(remark=remark, adjusts=True)
    told = [described(edit) for edit in made]
    if all(words.startswith("with ") for words in told):
        told = ["with " + listing([words.removeprefix("with ") for words in told])]
    remark = ", ".join(told) + "."
    remark = remark[0].upper() + remark[1:]
    return as_edit(do.Revise(tuple(made), base, CompiledProgram(program), remark))


def leaves_nothing(read: Reading) -> bool:
    """Whether an edit leaves every LED dark, or nothing but a look's own sparkle."""
    for program in (a.compiled.program for a in read.actions if isinstance(a, do.Revise)):
        named = tuple(x for x in program.layers if x.name or x.opaque or not x.command)
        frames = preview(program.model_copy(update={"layers": named}), _SAMPLED_MS)
        return not any(frame.any() for frame in frames)
    return False


def lit(read: Reading, situation: Situation) -> Reading:
    """What is like that already in a lamp that is off needs only switching on."""
    return read if read.actions or situation.moment.lamp.on else Reading((do.Switch(on=True),))


def as_edit(action: do.Action, *, is_halfway: bool = False) -> Reading:
    return Reading((action,), source="edit", adjusts=True, is_halfway=is_halfway)


def _instead(edit: Edit, situation: Situation, looks: LookReader) -> Reading | None:
    """What serves the same wish, or what to say, where an edit has nothing to work on."""
    lamp, moves = situation.moment.lamp, is_moving(situation.moment)
    is_light, changed = is_plain(lamp.program), situation.change.actions if situation.change else ()
    is_picture = lamp.program.steps[0].command.type == "render" and not is_light
    if edit.part:
        return _instead_for_part(edit, edit.part, situation, looks)
    is_picture |= any(layer.is_figure and not layer.pattern for layer in lamp.program.layers)
    match edit:
        case kinds.Undecorate("sparkle"):
            return Reading(remark="It has no sparkles.", adjusts=True)
        case kinds.Adjust(steps, "speed" | "energy") if steps > 0 and is_picture and not moves:
            return revision([kinds.Animate("bounce")], situation, looks)
        case kinds.Adjust(steps, "size" | "density") if is_light and any(
            isinstance(action, do.Brightness) for action in changed
        ):
            return as_edit(do.ScaleBrightness(do.DIMMER**-steps))
        case kinds.Undecorate("flash") | kinds.Animate(None) if moves:
            return as_edit(do.Hold(frozen=True))
        case kinds.Undecorate() if not moves:
            return Reading(remark="It is steady already.", adjusts=True)
        case kinds.Adjust(steps, "energy") if steps > 0 and not moves:
            return revision([kinds.Decorate(steps, "sparkle")], situation, looks)
        case kinds.Adjust(steps, "energy") if not moves:
            return as_edit(do.ScaleBrightness(do.DIMMER**-steps))
        case kinds.Adjust(_, "speed") | kinds.Reverse() | kinds.Animate(None) | kinds.Decorate():
            return None if moves else NOTHING_MOVES
        case kinds.Adjust() | kinds.Flip() | kinds.Nudge() | kinds.Place():
            no_picture = Reading(remark="This is a plain light, with no picture.", adjusts=True)
            return no_picture if is_light else None
    return None


def _instead_for_part(
    edit: Edit, part: Part, situation: Situation, looks: LookReader
) -> Reading | None:
    layers = [layers_of(situation.moment.lamp.program)[index] for index in part.layers]
    is_picture = bool(layers) and all(layer.is_figure and not layer.pattern for layer in layers)
    match edit:
        case kinds.Adjust(steps, "speed" | "energy" as axis) if steps > 0 and is_picture:
            move = kinds.Animate("left" if axis == "speed" else "bounce", part=part)
            return revision([move], situation, looks)
        case kinds.Adjust(_, "speed" | "energy") | kinds.Reverse() | kinds.Undecorate():
            return Reading(remark=f"Nothing is moving in the {part.name}.", adjusts=True)
        case kinds.Animate(None) if is_moving(situation.moment):
            return as_edit(do.Hold(frozen=True))
    return None
