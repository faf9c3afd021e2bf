"""Spreads a light command over the time that its `transition` asks for."""

from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.light_actions import lamp_after
from lampd.lamp.limiting import names_a_level
from lampd.lamp.state import MIN_BRIGHTNESS, Lamp
from lampd.lamp.timing.actions import StartTimer
from lampd.lamp.timing.timers import Kind

LEAST_MS = 1000
"""A shorter transition is left to the fade that every change has."""


def gradually(
    actions: Sequence[do.Action], over_ms: float, lamp: Lamp, now_ms: float
) -> list[do.Action]:
    after = lamp_after(actions, lamp, now_ms)
    if not after.on:
        return [StartTimer(over_ms, kind=Kind.FADE)] if lamp.on else list(actions)
    # A dark lamp has no look to leave, so only its brightness rises.
    looks: list[do.Action] = [
        replace(action, blend_ms=over_ms) if lamp.on and isinstance(action, do.Play) else action
        for action in actions
        if not isinstance(action, do.Brightness)
    ]
    if lamp.on and len(looks) == len(actions):
        return looks
    start = lamp.brightness if lamp.on else MIN_BRIGHTNESS
    return [*looks, do.RampBrightness(start, after.brightness, over_ms, names_a_level(actions))]
