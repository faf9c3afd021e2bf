"""Lets a new choice overrule the end of an earlier "for ten minutes" or sleep fade."""

from collections.abc import Callable
from dataclasses import replace

from lampd.lamp.state import Lamp
from lampd.lamp.timing.endings import with_its_ending
from lampd.lamp.timing.timers import Kind


def overruled(
    lamp: Lamp, *, program: bool, power: bool, brightness: bool, is_dimming: bool = False
) -> Lamp:
    """Returns the lamp without the pending changes that a new choice overrules.

    `lamp` is the lamp before the choice, and the flags say what was chosen. Dimming does not
    overrule a sleep fade, since whoever says "dimmer" still wants it to end in the dark.
    """
    timers = lamp.timers
    for timer in lamp.timers.running:
        cue = timer.cue
        if cue and timer.kind is Kind.RETURN and (program or power or brightness):
            # "Dim for ten minutes" still ends in the old brightness after a change of scene.
            cue = replace(cue, on=None, program=None) if program else cue
            cue = replace(cue, brightness=None) if brightness else cue
            is_spent = power or not (cue.program or cue.brightness or cue.on is False)
            timers = timers.without(timer) if is_spent else timers.updated(replace(timer, cue=cue))
        elif cue and timer.kind is Kind.ACTION and cue.began_ms is not None and (program or power):
            timers = timers.without(timer)  # it is an edit of a look that has gone
        elif cue and timer.kind is Kind.FADE and (power or (brightness and not is_dimming)):
            timers = timers.without(timer)
            level = lamp.brightness if brightness else cue.brightness or lamp.brightness
            lamp = lamp.at_brightness(level).switched(on=lamp.on)
    return (
        lamp
        if timers is lamp.timers
        else lamp.with_timers(replace(timers, latest=lamp.timers.latest))
    )


def chosen(change: Callable[[Lamp, float], Lamp], before: Lamp, now_ms: float) -> Lamp:
    """Makes a direct change, one that came without words, and drops what it overrules."""
    before = before.unsignalled()
    after = change(before, now_ms)
    if after.program is before.program:
        after = with_its_ending(before, after, now_ms)
    left = overruled(
        before,
        program=after.program is not before.program,
        power=after.on != before.on,
        brightness=after.brightness != before.brightness,
    )
    return after if left is before else change(left, now_ms)
