"""Performs the actions that change the light: its power, brightness and program."""

from collections.abc import Iterable
from typing import assert_never

from lampd.lamp import actions as do
from lampd.lamp.revision import revised
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS, Lamp
from lampd.lamp.timing import replies
from lampd.lamp.timing.endings import with_its_ending
from lampd.lamp.timing.timer_actions import following
from lampd.lamp.timing.timers import Cue

# From a very low level a factor alone would take many requests to show.
_LEAST_RISE = 5


def perform(action: do.LightAction, lamp: Lamp, now_ms: float) -> tuple[Lamp, str]:
    """Returns the lamp after the action, and a sentence that says what was done."""
    match action:
        case do.Switch(on=True):
            return lamp.switched(on=True), "Switched on."
        case do.Switch():
            return lamp.with_timers(lamp.timers.dismissed()).switched(on=False), "Switched off."
        case do.SetBrightness(percent):
            lamp = lamp.at_brightness(percent)
            return lamp, f"Brightness {lamp.brightness}%."
        case do.ShiftBrightness(points):
            return _shifted(lamp, points, now_ms)
        case do.ScaleBrightness(factor):
            points = round(lamp.brightness * factor) - lamp.brightness
            points = max(points, _LEAST_RISE) if factor > 1 else min(points, -1)
            return _shifted(lamp, points, now_ms)
        case do.RampBrightness(start, percent, over_ms):
            goal = lamp.at_brightness(percent).brightness
            lamp = lamp.at_brightness(start).ramping(goal, over_ms, now_ms)
            return lamp, f"Going to {goal}% over {replies.duration(over_ms)}."
        case do.Play(compiled):
            program = compiled.program
            pulses = (
                ", set to follow the music" if program.overlay and program.overlay.music else ""
            )
            after = lamp.playing(compiled, now_ms)
            if action.blend_ms:
                after = after.blending_from(lamp, action.blend_ms, now_ms)
            return after, f"Showing {action.title}{pulses}."
        case do.Seek(compiled, into_ms, remark):
            cue = Cue(program=compiled.program, began_ms=now_ms - into_ms, compiled=compiled)
            return lamp.cued(cue, now_ms), remark
        case do.Revise(compiled=compiled, remark=remark):
            if len(compiled.program.steps) != len(lamp.program.steps):  # a timer has changed it
                return lamp.playing(compiled, now_ms), remark
            after = revised(lamp, compiled, now_ms).switched(on=True)
            return with_its_ending(lamp, after, now_ms), remark
        case do.Hold(frozen=True):
            return with_its_ending(lamp, lamp.frozen(now_ms), now_ms), "Paused."
        case do.Hold():
            return with_its_ending(lamp, lamp.thawed(now_ms).switched(on=True), now_ms), "Going on."
        case _:
            assert_never(action)


def lamp_after(actions: Iterable[do.Action], lamp: Lamp, now_ms: float) -> Lamp:
    """Returns the lamp after the actions that change the light. Other actions are skipped."""
    for action in actions:
        if isinstance(action, do.LightAction):
            lamp, _ = perform(action, lamp, now_ms)
    return lamp


def _shifted(before: Lamp, points: int, now_ms: float) -> tuple[Lamp, str]:
    lamp = before.at_brightness(before.brightness + points)
    for timer in lamp.timers.running if before.on else ():
        lamp = following(lamp, timer, now_ms)
    if points < 0 and not before.on:  # "darker" must never light a dark room
        return lamp.switched(on=False), f"The lamp is off, and will come on at {lamp.brightness}%."
    if before.on and before.brightness == lamp.brightness == MAX_BRIGHTNESS:
        return lamp, "Already at full brightness."
    if before.on and before.brightness == lamp.brightness == MIN_BRIGHTNESS:
        return lamp, "Already as dim as it goes."
    return lamp, f"Brightness {lamp.brightness}%."
