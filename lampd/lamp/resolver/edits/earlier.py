"""Goes on from the last change, takes half of it back, or returns to an earlier look."""

from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import LastAdjustment, Reading, Situation, joined
from lampd.lamp.resolver.edits.motion import is_moving
from lampd.lamp.resolver.edits.parts import in_focus, layers_in, part_named
from lampd.lamp.resolver.edits.revising import MOST_STEPS, as_edit, revision
from lampd.lamp.resolver.levels import resolve_level
from lampd.lamp.resolver.looks import recalled, saved_called
from lampd.lamp.resolver.questions import colors_of
from lampd.light.edits import Edit, UnsupportedEdit, is_plain, kinds, layers_of
from lampd.light.named_colors import NamedColor, plain_name
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Selector

_LARGEST_FACTOR = 100
_FASTER = kinds.Adjust(1, "speed")
_NEAREST_SCENES = 3


def resolve_again(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Goes further the same way. After "too much", that is further back."""
    change = situation.change
    if change is None and situation.wish and situation.wish.base:  # it was the model's to make
        raise UnsupportedEdit
    if change is None:
        return Reading(remark='Say of what, as in "brighter" or "more red".', adjusts=True)
    if change.is_halfway:
        return resolve_overshot(situation, looks)
    readings = []
    for action in change.actions:
        if not isinstance(action, do.Revise):
            readings.append(_further(action, change, frame, situation))
        elif graded := [edit for edit in action.edits if isinstance(edit, kinds.GradedEdit)]:
            edits: list[Edit] = [
                e.scaled(min(frame.steps, MOST_STEPS / (abs(e.steps) or 1))) for e in graded
            ]
            readings.append(revision(edits, situation, looks))
        else:  # what was set moving goes faster, and what was turned round turns again
            edits = [more for e in action.edits if (more := _once_more(e, frame, situation))]
            readings.append(revision(edits, situation, looks))
    return joined(readings)


def _once_more(edit: Edit, frame: MeaningFrame, situation: Situation) -> Edit | None:
    match edit:
        case kinds.Animate(move) if move:
            return replace(_FASTER, part=edit.part)
        case kinds.AddLayer(layer) if layer.is_figure:
            return replace(edit, part=None, count=1) if frame.steps >= 1 else None
        case kinds.AddLayer():
            return kinds.Adjust(frame.steps, "density", part=in_focus(situation))
        case kinds.Remove() | kinds.Only() | kinds.AddScene():  # their parts are no longer there
            return None
    return edit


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
    is_edit = change and any(isinstance(action, do.Revise) for action in change.actions)
    if change and not is_edit and change.brightness_before == lamp.brightness:  # no way to go back
        return as_edit(do.ScaleBrightness(do.DIMMER))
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
    added, focus = last.edits[-1:], in_focus(situation)
    if focus and any(isinstance(e, kinds.AddLayer) and not e.layer.is_figure for e in added):
        thinner = revision([kinds.Adjust(-1, "density", part=focus)], situation, looks)
        if revised := [action for action in thinner.actions if isinstance(action, do.Revise)]:
            return revised[0]
    if any(isinstance(edit, kinds.GradedEdit) for edit in last.edits):
        edits = [e.scaled(0.5) if isinstance(e, kinds.GradedEdit) else e for e in last.edits]
        for action in revision(edits, situation, looks, last.base).actions:
            if isinstance(action, do.Revise):
                return replace(action, remark="Halfway back.")
    return do.Revise((), last.base, CompiledProgram(last.base), "Taken back.")


def resolve_back(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading | None:
    """An earlier look as it was last edited. None if the look that the frame names is not there."""
    words = " ".join([frame.look or "", *frame.colors, *(frame.which.names if frame.which else ())])
    if saved := saved_called(words, situation):
        return saved
    if frame.which and frame.which.ordinal == 0 and situation.start and not words.strip():
        return replace(recalled(situation.start), adjusts=True)
    showing = situation.moment.lamp.program
    if restored := _restored(frame.look or frame.part, situation, looks):
        return restored
    if frame.colors and not frame.look:
        named = looks.color(frame.colors[0])
        found = _in_color(named, situation) if named else []
    elif nouns_of(words):
        found = _called(words, situation, looks)
    else:
        found = _in_order(frame.which or Selector(), situation)
    if earlier := next((look for look in reversed(found) if look is not showing), None):
        play, name = do.Play(CompiledProgram(earlier)), earlier.name or "an earlier look"
        return Reading((play,), source="scene", adjusts=True, wish=Wish(name), is_recall=True)
    if frame.look and not frame.which and not looks.read(words) and situation.earlier_looks[1:]:
        # "Back to the nice one" is the speaker's own name for the look before this one.
        return resolve_back(MeaningFrame(operation="back"), situation, looks)
    if frame.look or frame.colors:
        return None
    return Reading(remark="I do not have that one to go back to.", adjusts=True)


def _restored(words: str | None, situation: Situation, looks: LookReader) -> Reading | None:
    """Switches a zone on again, or brings back a layer that this look has lost."""
    showing = situation.moment.lamp.program
    part = part_named(words, showing, looks)
    if part:
        return revision([kinds.SetLevel(1, part=part)], situation, looks) if part.zone else None
    for version in reversed([*situation.earlier_looks[-2:-1], *situation.versions]):
        lost = layers_in(part_named(words, version, looks), version) if version.layers else []
        is_same_look = {x.name for x in layers_of(version)} & {x.name for x in layers_of(showing)}
        if lost and (is_same_look or version.name == showing.name):
            return revision([kinds.AddLayer(layer) for layer in lost], situation, looks)
    return None


def _in_color(named: NamedColor, situation: Situation) -> list[Program]:
    """A plain light of that name, or else what is showing as it was in that colour.

    No other scene counts, since "back to red" does not mean Red alert.
    """
    word = plain_name(named.color)
    versions = [look for look in situation.versions if colors_of(look)[:1] == [word]]
    plain = [look for look in situation.earlier_looks if is_plain(look)]
    alike = [look for look in plain if {*nouns_of(named.name)} <= {*nouns_of(look.name or "")}]
    same = [look for look in alike if look.name == named.name]
    return same or alike if is_plain(situation.moment.lamp.program) else versions or same or alike


def _called(words: str, situation: Situation, looks: LookReader) -> list[Program]:
    """The looks that have the words in their name, or else that the words would bring up."""
    earlier, nouns = situation.earlier_looks, {*nouns_of(words)}
    if named := [look for look in earlier if nouns <= {*nouns_of(look.name or "")}]:
        return named
    near, exact = looks.nearest(words, situation.main_color), looks.read(words)
    names = {look.program.name for look in (exact, near.look) if look}
    names |= {scene.name for scene in near.scenes[:_NEAREST_SCENES] if near.look}
    return [look for look in earlier if look.name in names]


def _in_order(which: Selector, situation: Situation) -> list[Program]:
    """Where only one look was asked for, "the first" is that one before its edits."""
    looks = [*situation.earlier_looks]
    if which.ordinal and which.ordinal > 0:
        choices = (situation.run, looks[1:], situation.versions)
        asked = next(([*several] for several in choices if several[1:]), looks)
        return asked[which.ordinal - 1 : which.ordinal]
    return [*situation.versions] if situation.versions[1:] and not looks[2:] else looks
