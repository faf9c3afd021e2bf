"""Tells whether two readings of a request would satisfy the same speaker."""

import numpy as np

from lampd.lamp import actions as do
from lampd.lamp.light_actions import lamp_after
from lampd.lamp.moment import Moment
from lampd.lamp.reading import NeedsModel, Reading
from lampd.lamp.state import Lamp
from lampd.light.edits.kinds import Adjust

_NEAR_COLORS = 0.95
"""The cosine between two mean colours."""


def agree(one: Reading | NeedsModel, other: Reading | NeedsModel, now: Moment) -> bool:
    """They move the brightness and the look the same way, and do nothing else differently."""
    first, second = one.at_once, other.at_once
    if not (first and second):
        return False
    before = now.lamp
    after, otherwise = (lamp_after(actions, before, now.now_ms) for actions in (first, second))
    if _beside_the_light(first) != _beside_the_light(second) or after.on != otherwise.on:
        return False
    if np.sign(after.brightness - before.brightness) != np.sign(
        otherwise.brightness - before.brightness
    ):
        return False
    if _sets_a_level(first) and _sets_a_level(second) and after.brightness != otherwise.brightness:
        return False
    if before.program is after.program or before.program is otherwise.program:
        return after.program is otherwise.program and after.frozen_ms == otherwise.frozen_ms
    if _adjustments(first) or _adjustments(second):
        return not _adjustments(first).isdisjoint(_adjustments(second))
    return float(_tint(after, now) @ _tint(otherwise, now)) >= _NEAR_COLORS


def _beside_the_light(actions: tuple[do.Action, ...]) -> list[do.Action]:
    return [action for action in actions if not isinstance(action, do.LightAction)]


def _sets_a_level(actions: tuple[do.Action, ...]) -> bool:
    return any(isinstance(action, do.SetBrightness | do.RampBrightness) for action in actions)


def _adjustments(actions: tuple[do.Action, ...]) -> set[tuple[str, bool]]:
    edits = (edit for action in actions if isinstance(action, do.Revise) for edit in action.edits)
    return {(edit.axis, edit.steps > 0) for edit in edits if isinstance(edit, Adjust)}


def _tint(lamp: Lamp, now: Moment) -> np.ndarray:
    mean = lamp.picture.frame(now.now_ms + 2000).mean(axis=0)  # by then it has faded in
    return np.asarray(mean / (np.linalg.norm(mean) + 1e-9))
