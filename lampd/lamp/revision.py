"""Puts an edited program in the place of the one that is showing, at the same place in time."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp.state import Lamp
from lampd.light.commands import Command, Movement, Pattern, Render
from lampd.light.effects import EFFECTS
from lampd.light.elements import Text
from lampd.light.frame import to_hex
from lampd.light.layers import Layer
from lampd.light.moving_drawing import MOVES
from lampd.light.patterns import PATTERNS, with_defaults
from lampd.light.picture import Picture
from lampd.light.program import holding
from lampd.light.scheduler import CompiledProgram, Playback
from lampd.light.values import keyword


def revised(lamp: Lamp, compiled: CompiledProgram, now_ms: float) -> Lamp:
    """Swaps in an edited program, which must have as many steps as the one that is showing."""
    index, has_ended = 0, False
    at_ms = lamp.program_ms(now_ms)
    playback = lamp.playback
    if playback and playback.compiled.program is lamp.program:
        done_ms = playback.elapsed_ms(now_ms)
        length_ms = compiled.program.steps[playback.index].length_ms
        if math.isfinite(length_ms) and math.isfinite(playback.step.length_ms):
            done_ms *= length_ms / playback.step.length_ms
        clock_ms = now_ms if playback.paused_ms is None else playback.paused_ms
        playback = replace(playback, compiled=compiled, step_started_ms=clock_ms - done_ms)
        index = playback.index
    elif compiled.program.steps[0].duration_ms is None:  # a direct command, or a cancelled scene
        playback = Playback(compiled, now_ms)
    elif lamp.last_step >= 0:
        playback, index = None, lamp.last_step
    else:
        playback, index, has_ended = None, len(compiled.program.steps) - 1, True

    started_ms = at_ms
    if lamp.picture.motion:
        stretch = _stretch(lamp.program.steps[index].command, compiled.program.steps[index].command)
        started_ms -= (at_ms - lamp.picture.started_ms) * stretch
    picture = _redrawn(compiled, index, Picture(lamp.picture.frame(at_ms)), started_ms)
    if has_ended:
        picture = compiled.on_complete(picture, started_ms)
    leads_ms = _leads_ms(lamp, compiled.program.layers, at_ms - lamp.began_ms)
    return replace(
        lamp, picture=picture, program=compiled.program, playback=playback, leads_ms=leads_ms
    )


def _leads_ms(lamp: Lamp, layers: Sequence[Layer], elapsed_ms: float) -> tuple[float, ...]:
    """Keeps each layer at its phase. A new one begins now, unless it was the background."""
    ages_ms = (elapsed_ms + lead_ms for lead_ms in lamp.layer_leads_ms or itertools.repeat(0))
    known = list(zip(lamp.program.layers, ages_ms, strict=False))
    leads_ms = []
    for layer in layers:
        alike = (i for i, (old, _) in enumerate(known) if _are_alike(old, layer))
        if (index := next(alike, None)) is not None:
            old, age_ms = known.pop(index)
            age_ms *= _stretch(old.command, layer.command)
        else:
            step = lamp.program.steps[0].command
            was_shown = _subject(step) == _subject(layer.command)
            age_ms = elapsed_ms + lamp.began_ms - lamp.picture.started_ms
            age_ms *= _stretch(step, layer.command) if was_shown else 0
        leads_ms.append(age_ms - elapsed_ms)
    return tuple(leads_ms)


def _are_alike(old: Layer, new: Layer) -> bool:
    return old.name == new.name and _subject(old.command) == _subject(new.command)


def _subject(command: Command | None) -> object:
    """Tells commands apart by what an edit of their speed, colour or place leaves as it is."""
    shown = getattr(command, "elements", ())[-1:] or [command]
    return [getattr(part, "name", None) or getattr(part, "content", None) for part in shown]


def _redrawn(compiled: CompiledProgram, last: int, picture: Picture, started_ms: float) -> Picture:
    """Draws step `last` with those before it, since a drawing with no fill lies over them."""
    steps = compiled.steps
    moving = next((index for index in range(last, 0, -1) if steps.marks[index] is None), 0)
    earlier = [index for index in range(moving) if math.isfinite(steps.lengths_ms[index])]
    due = [*steps.timed(earlier), *((index, started_ms) for index in range(moving, last + 1))]
    return steps.drawn(due, picture, 0)


def with_marks_as_program(lamp: Lamp) -> Lamp:
    """Turns LEDs that were set one by one over a still light into a program, so edits see them."""
    is_still = lamp.picture.motion is None and not (lamp.program.overlay or lamp.program.layers)
    if not (lamp.is_marked and is_still) or (
        lamp.playback and lamp.playback.step_ends_ms < math.inf
    ):
        return lamp
    leds = [{"id": led, "color": color} for led, color in enumerate(to_hex(lamp.picture.canvas))]
    program = holding(lamp.program.name or "LEDs", {"type": "bulk", "leds": leds})
    return replace(lamp, program=program, is_marked=False)


def _stretch(old: Command | None, new: Command | None) -> float:
    """Returns the factor on an animation's age that keeps it at the same phase after an edit."""
    old_ms, new_ms = _period_ms(old), _period_ms(new)
    if not (old_ms and new_ms):
        return 1
    plays_once = isinstance(new, Pattern) and new.name in EFFECTS and EFFECTS[new.name].once
    return 0 if plays_once and new_ms / old_ms < 0 else new_ms / old_ms


def _period_ms(command: Command | None) -> float | None:
    """Returns the period of what moves most in a command. It is negative when played in reverse."""
    match command:
        case Pattern() if (name := str(keyword(command.name))) in PATTERNS:
            period_ms = abs(with_defaults(name, command.params).get("speed", 0))
            return float(-period_ms if command.params.reverse else period_ms)
        case Render(movement=Movement() as movement):
            period_ms = abs(movement.period_ms or MOVES[movement.name][0])
            return float(-period_ms if movement.reverse else period_ms)
        case Render(backdrop=Pattern() as backdrop):
            return _period_ms(backdrop)
        case Render():
            return max((e.column_ms for e in command.elements if isinstance(e, Text)), default=None)
    return None
