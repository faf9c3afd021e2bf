"""Goes on from the last change, takes half of it back, or returns to an earlier look."""

from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import LastAdjustment, Reading, Situation, joined
from lampd.lamp.resolver.edits.motion import is_moving
from lampd.lamp.resolver.edits.parts import nouns_of
from lampd.lamp.resolver.edits.revising import MOST_STEPS, as_edit, revision
from lampd.lamp.resolver.levels import resolve_level
from lampd.light.edits import UnsupportedEdit, kinds
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.describe import LookReader
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame

_LARGEST_FACTOR = 100


def resolve_again(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Goes further the same way. After "too much", that is further back."""
    change = situation.change
    if change is None:
        return Reading(remark='Say of what, as in "brighter" or "more red".', adjusts=True)
    if change.is_halfway:
        return resolve_overshot(situation, looks)
    readings = []
    for action in change.actions:
        if not isinstance(action, do.Revise):
            readings.append(_further(action, change, frame, situation))
        elif graded := [edit for edit in action.edits if isinstance(edit, kinds.GradedEdit)]:
            edits = [e.scaled(min(frame.steps, MOST_STEPS / (abs(e.steps) or 1))) for e in graded]
            readings.append(revision(edits, situation, looks))
        else:
            raise UnsupportedEdit
    return joined(readings)


def _further(
    last: do.Action, change: LastAdjustment, frame: MeaningFrame, situation: Situation
) -> Reading:
    # A level that changed nothing, such as "low" on a lamp that was low, goes on downwards.
    has_risen = situation.moment.lamp.brightness > change.brightness_before
    factor = 1 / do.DIMMER if has_risen else do.DIMMER
    factor = last.factor if isinstance(last, do.ScaleBrightness) else factor
    if frame.by:
        rises = last.points > 0 if isinstance(last, do.ShiftBrightness) else factor > 1
        stepped = frame.model_copy(update={"operation": "brighter" if rises else "dimmer"})
        return replace(resolve_level(stepped, situation), source="edit")
    if isinstance(last, do.ShiftBrightness):
        return as_edit(do.ShiftBrightness(round(last.points * frame.steps) or last.points))
    return as_edit(do.ScaleBrightness(min(factor, _LARGEST_FACTOR) ** frame.steps))


def resolve_overshot(situation: Situation, looks: LookReader) -> Reading:
    """Goes half as far from where the last change began. With none, the light is too much."""
    lamp, change = situation.moment.lamp, situation.change
    if change is None or not lamp.on:
        if is_moving(situation.moment):
            return revision([kinds.Adjust(-1, "energy")], situation, looks)
        return as_edit(do.ScaleBrightness(do.DIMMER))
    halfway = do.SetBrightness(round((change.brightness_before + lamp.brightness) / 2))
    actions = [
        _halved(action, situation, looks) if isinstance(action, do.Revise) else halfway
        for action in change.actions
    ]
    return joined([as_edit(action, is_halfway=True) for action in actions])


def _halved(last: do.Revise, situation: Situation, looks: LookReader) -> do.Revise:
    """An edit that comes in no amounts, such as "reverse", is taken back whole."""
    if any(isinstance(edit, kinds.GradedEdit) for edit in last.edits):
        edits = [e.scaled(0.5) if isinstance(e, kinds.GradedEdit) else e for e in last.edits]
        for action in revision(edits, situation, looks, last.base).actions:
            if isinstance(action, do.Revise):
                return replace(action, remark="Halfway back.")
    return do.Revise((), last.base, CompiledProgram(last.base), "Taken back.")


def resolve_back(frame: MeaningFrame, situation: Situation) -> Reading | None:
    """An earlier look as it was last edited. None if the look that the frame names is not there."""
    named = {*nouns_of(" ".join([frame.look or "", *frame.colors]))}
    named |= {*nouns_of(" ".join(frame.which.names))} if frame.which else set()
    ordinal = frame.which.ordinal if frame.which else None
    looks = [look for look in situation.earlier_looks if _is_called(look, named, frame.colors)]
    earlier = [look for look in looks if look is not situation.earlier_looks[-1]]
    if ordinal and ordinal > 0:
        earlier = looks[ordinal - 1 : ordinal]
    if earlier:
        play, name = do.Play(CompiledProgram(earlier[-1])), earlier[-1].name or "an earlier look"
        return Reading((play,), source="scene", adjusts=True, wish=Wish(name), is_recall=True)
    if frame.look or frame.colors:
        return None
    return Reading(remark="I do not have that one to go back to.", adjusts=True)


def _is_called(look: Program, named: set[str], colors: Sequence[str]) -> bool:
    """A colour must be the whole name, since "back to red" does not mean Red alert."""
    own = {*nouns_of(look.name or "")}
    return named == own if colors else named - {"previou", "earlier", "before"} <= own
