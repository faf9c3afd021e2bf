"""What someone chooses now outranks the end of an earlier "for ten minutes" or sleep fade."""

from collections.abc import Callable
from dataclasses import replace

from lampd.lamp.state import Lamp
from lampd.lamp.timing.timers import Kind


def overruled(
    lamp: Lamp, *, program: bool, power: bool, brightness: bool, is_dimming: bool = False
) -> Lamp:
    """Given the lamp as it was before the choice, and which of the three are chosen.

    Whoever says "dimmer" during a sleep fade still wants it to end in the dark.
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
    """Make a change that came without words, and drop what it overrules."""
    after = change(before, now_ms)
    left = overruled(
        before,
        program=after.program is not before.program,
        power=after.on != before.on,
        brightness=after.brightness != before.brightness,
    )
    return after if left is before else change(left, now_ms)
