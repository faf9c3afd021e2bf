"""Weighs the things that a request may mean by what each would do to the lamp as it stands.

Doubt between "again" and "dimmer" is no doubt if both would dim the lamp. A reading that would do
nothing, such as "on" in a lit room, is less likely than its words alone suggest.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from lampd.lamp import actions as do
from lampd.lamp.moment import Moment
from lampd.lamp.performer import rehearsed
from lampd.lamp.reading import NeedsModel, Reading, Situation, edits_in
from lampd.lamp.resolver.conversation import Frames
from lampd.lamp.state import Lamp
from lampd.light.edits import is_bare_light, layers_of
from lampd.light.edits.kinds import AddLayer, Adjust, GradedEdit, StackEdit
from lampd.understand.meaning import MeaningFrame
from lampd.understand.operations import WHOLE_LINE, QuestionOperation

_POINTLESS_SHARE = 0.3
_UNSUPPORTED_SHARE = 0.5
_THINGS = ("look", "part", "colors", "text")
_NEEDING_NO_ACTION = (*WHOLE_LINE, *get_args(QuestionOperation), "yes", "no")
# These are cosines: between two mean colours, and between two changes of the mean colour.
_NEAR_COLORS = 0.95
_LIKE_SHIFTS = 0.6
_LEAST_SHIFT = 0.02


class Candidate(NamedTuple):
    frames: Frames
    read: Reading | NeedsModel
    chance: float


class _Outcome(NamedTuple):
    actions: tuple[do.Action, ...]
    after: Moment
    is_wish: bool
    """It shows something that was described, so the wording may differ and do no harm."""


def likeliest(candidates: Sequence[Candidate], situation: Situation) -> Candidate:
    """The first of those that agree and together are likeliest, with their whole chance."""
    first, now = candidates[0], situation.moment
    # If the lamp cannot do a request at the time that was named, it must not do it without.
    has_time = any(frame.time or frame.unreadable for frame in first.frames)
    if len(candidates) == 1 or (has_time and not first.read.at_once):
        return first
    weights = [one.chance * _share(one, now, is_first=one is first) for one in candidates]
    whole = 1 - sum(one.chance for one in candidates) + sum(weights)
    outcomes = [_outcome_of(one, situation) for one in candidates]
    agreeing = np.eye(len(candidates), dtype=np.bool_)
    for (row, one), (column, other) in combinations(enumerate(outcomes), 2):
        agreeing[row, column] = agreeing[column, row] = _agree(one, other, now)
    backing = agreeing.copy()
    for row, column in combinations(range(len(candidates)), 2):
        is_less_marked = _misses_a_thing(candidates[column].frames, candidates[row].frames)
        backing[row, column] |= is_less_marked and outcomes[row] is not None
    supports = backing @ weights / whole
    best = int(supports.argmax())
    return candidates[int(agreeing[best].argmax())]._replace(chance=min(1, float(supports[best])))


def _outcome_of(candidate: Candidate, situation: Situation) -> _Outcome | None:
    actions = candidate.read.at_once
    is_wish = any(frame.operation in ("show", "draw", "write") for frame in candidate.frames)
    is_wish |= any(frame.operation in ("only", "add") for frame in candidate.frames) and any(
        isinstance(action, do.Play) for action in actions
    )
    # On a plain light, to add a thing is much the same as to show it.
    showing, edits = situation.moment.lamp.program, edits_in(actions)
    is_bare = is_bare_light(showing)
    is_wish |= is_bare and bool(edits) and all(isinstance(edit, AddLayer) for edit in edits)
    result = rehearsed(actions, situation) if actions else None
    return _Outcome(actions, result.moment, is_wish) if result and result.changed else None


def _misses_a_thing(frames: Frames, fuller: Frames) -> bool:
    """A bare "only" is no rival of "only the heart". It is the same parse with a mark missed."""
    unsaid = {name: MeaningFrame.model_fields[name].default for name in (*_THINGS, "mentioned")}
    return len(frames) == len(fuller) and all(
        frame.model_copy(update=unsaid) == full.model_copy(update=unsaid)
        and all(getattr(frame, name) in (None, (), getattr(full, name)) for name in _THINGS)
        for frame, full in zip(frames, fuller, strict=True)
    )


def _share(candidate: Candidate, now: Moment, *, is_first: bool) -> float:
    """An edit that does not fit what shows is often a misreading of one that does."""
    if isinstance(read := candidate.read, NeedsModel):
        is_misfit = read.adjusts and not (read.stand_in or read.needs_no_history)
        return _UNSUPPORTED_SHARE if is_misfit else 1
    return _POINTLESS_SHARE if _is_pointless(candidate.frames, read, now, is_first=is_first) else 1


def _is_pointless(frames: Frames, read: Reading, now: Moment, *, is_first: bool) -> bool:
    """People do say "off" in the dark or leave a time out, so that only counts against a rival."""
    if read.question and is_first:
        return False
    if all(frame.operation in _NEEDING_NO_ACTION for frame in frames):
        return False
    return not read.actions or (read.actions == (do.Switch(on=now.lamp.on),) and not is_first)


def _agree(one: _Outcome | None, other: _Outcome | None, now: Moment) -> bool:
    """They move the brightness and the look the same way, and do nothing else differently."""
    if not (one and other) or _beside_the_light(one) != _beside_the_light(other):
        return False
    both = one.actions, other.actions
    before, first, second = now.lamp, one.after.lamp, other.after.lamp
    levels = [lamp.brightness - before.brightness for lamp in (first, second)]
    is_like_level = len(set(levels if all(map(_sets_a_level, both)) else np.sign(levels))) == 1
    is_like_level |= not before.on and 0 in levels  # from the dark, "on" is brighter too
    if first.on != second.on or not is_like_level:
        return False
    if before.program is first.program or before.program is second.program:
        return first.program is second.program and first.frozen_ms == second.frozen_ms
    if (one.is_wish and other.is_wish) or _drawn(first) == _drawn(second):
        return True
    if any(map(_restacks, both)) and _things(first) != _things(second):
        return False
    graded = [*map(_graded_edits, both)]
    if any(graded) and [*map(_unit, graded[0])] == [*map(_unit, graded[1])]:
        return True
    if all(ways := [*map(_ways, graded)]):
        return not ways[0].isdisjoint(ways[1])
    start, *tints = (_tint(lamp, now) for lamp in (before, first, second))
    if not any(graded):
        return float(tints[0] @ tints[1]) >= _NEAR_COLORS
    shifts = [tint - start for tint in tints]
    sizes = np.linalg.norm(shifts, axis=1)
    return bool(sizes.min() > _LEAST_SHIFT and shifts[0] @ shifts[1] >= _LIKE_SHIFTS * sizes.prod())


def _beside_the_light(outcome: _Outcome) -> object:
    actions, after, _ = outcome
    return (
        [(timer.due_ms, timer.is_paused, timer.cue) for timer in after.lamp.timers.running],
        [(alarm.due_s, alarm.days, alarm.cue) for alarm in after.alarms.entries],
        after.lamp.preferences,
        after.lamp.timers.stopwatches,
        [
            action
            for action in actions
            if isinstance(action, do.Save | do.ChangePhrases | do.Forget | do.Mute | do.Flash)
        ],
    )


def _drawn(lamp: Lamp) -> object:
    return lamp.program.steps, lamp.program.layers, lamp.program.overlay


def _things(lamp: Lamp) -> list[str]:
    """Two looks of one colour may still hold different things."""
    return sorted(layer.name or "" for layer in layers_of(lamp.program) if not layer.opaque)


def _restacks(actions: Sequence[do.Action]) -> bool:
    return any(isinstance(edit, StackEdit) for edit in edits_in(actions))


def _sets_a_level(actions: Sequence[do.Action]) -> bool:
    return any(isinstance(action, do.SetBrightness | do.RampBrightness) for action in actions)


def _graded_edits(actions: Sequence[do.Action]) -> list[GradedEdit]:
    return [edit for edit in edits_in(actions) if isinstance(edit, GradedEdit)]


def _unit(edit: GradedEdit) -> GradedEdit:
    """The edit without its amount, so that "left" and "a bit left" are the same."""
    return replace(edit, steps=float(np.sign(edit.steps)))


def _ways(edits: Sequence[GradedEdit]) -> set[tuple[str, bool]]:
    """A calmer light is a slower one too."""
    adjusting = (edit for edit in edits if isinstance(edit, Adjust))
    return {("speed" if e.axis == "energy" else e.axis, e.steps > 0) for e in adjusting}


def _tint(lamp: Lamp, now: Moment) -> NDArray[np.float64]:
    mean = lamp.picture.frame(now.now_ms + 2000).mean(axis=0)  # by then it has faded in
    return np.asarray(mean / (np.linalg.norm(mean) + 1e-9), dtype=np.float64)
