"""Makes a change of the light gradual."""

from dataclasses import replace

import numpy as np

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS, Lamp
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import Schedule, StartTimer
from lampd.lamp.timing.timers import Cue, Kind
from lampd.lamp.timing.times import After, At
from lampd.light.color import hex_of
from lampd.light.frame import GRID
from lampd.light.program import Program, holding, read_program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.compact import pattern_of
from lampd.looks.describe.fades import reached_over
from lampd.understand.meaning import MeaningFrame

_DIMMED_TO = 0.2


def gradual(reading: Reading, frame: MeaningFrame, over_ms: float, situation: Situation) -> Reading:
    moment, lamp, actions = situation.moment, situation.moment.lamp, list[do.Action]()
    for action in reading.actions:
        match action:
            case do.Switch(on=False):
                actions.append(StartTimer(over_ms, kind=Kind.FADE))
            case do.Switch() if len(reading.actions) == 1:
                actions.append(do.RampBrightness(MIN_BRIGHTNESS, lamp.brightness, over_ms))
            case do.Switch():
                continue
            case do.SetBrightness() | do.ShiftBrightness() | do.ScaleBrightness():
                actions.append(_ramp(action, frame, over_ms, lamp))
            case do.Play(compiled):
                actions.append(do.Play(CompiledProgram(_faded(compiled, frame, over_ms, moment))))
            case do.Revise(compiled=compiled) if not (
                situation.has_something_to_adjust or compiled.program.layers
            ):
                program = _faded(compiled, frame, over_ms, moment)
                if compiled.program.name == lamp.program.name:
                    name = f"Fade to {action.remark.rstrip('.').lower()}"
                    program = program.model_copy(update={"name": name})
                actions.append(do.Play(CompiledProgram(program)))
            case _:
                raise BadInput(
                    "Only the brightness, a plain light or a new look can change slowly."
                )
    return replace(reading, actions=tuple(actions))


def fade_at(start: After | At, reading: Reading, frame: MeaningFrame) -> do.Action:
    """Puts off what `gradual` made."""
    cue, labels = Cue(), []
    for action in reading.actions:
        match action:
            case StartTimer(duration_ms):
                cue = replace(cue, on=False, fade_ms=duration_ms)
                labels.append(f"fade out over {replies.duration(duration_ms)}")
            case do.RampBrightness(first, percent, over_ms):
                is_said = frame.from_percent is not None or frame.operation == "on"
                goal, first = (
                    min(max(n, MIN_BRIGHTNESS), MAX_BRIGHTNESS) for n in (percent, first)
                )
                cue = replace(
                    cue,
                    brightness=goal,
                    fade_ms=over_ms,
                    from_brightness=first if is_said else None,
                )
                labels.append(f"{goal}% over {replies.duration(over_ms)}")
            case do.Play(compiled):
                cue = replace(cue, program=compiled.program, compiled=compiled)
                labels.append(compiled.program.name or "a program")
    return Schedule(start, cue, " and ".join(labels))


def _ramp(change: do.Brightness, frame: MeaningFrame, over_ms: float, lamp: Lamp) -> do.Action:
    start = lamp.brightness if lamp.on else MIN_BRIGHTNESS
    start = start if frame.from_percent is None else round(frame.from_percent)
    if not 0 <= start <= MAX_BRIGHTNESS:
        raise BadInput(f"Brightness goes from 0 up to 100%, not {start}%.")
    if isinstance(change, do.SetBrightness):
        goal = change.percent
    elif isinstance(change, do.ShiftBrightness):
        goal = start + change.points
    elif frame.by or frame.steps < 1:
        goal = round(start * change.factor)
    else:  # one step would not be seen over so long
        goal = MAX_BRIGHTNESS if change.factor > 1 else round(start * _DIMMED_TO)
    if not lamp.on and goal <= start and frame.operation == "dimmer":
        raise BadInput("The lamp is already off.")
    is_explicit = isinstance(change, do.SetBrightness) and change.is_explicit
    return do.RampBrightness(start, goal, over_ms, is_explicit)


def _faded(goal: CompiledProgram, frame: MeaningFrame, over_ms: float, moment: Moment) -> Program:
    """A look that runs its course once takes that long. Any other is reached by a fade."""
    name, written = goal.program.name or "a program", goal.program.to_dict()
    steps = written["steps"]
    command = steps[0]["command"]
    params = command.get("params", {})
    lamp = moment.lamp
    showing = _mean_color(lamp, moment)
    if len(frame.colors) > 1 and (colors := command.get("colors") or params.get("palette")):
        name = f"Fade to {frame.colors[-1].lower()}"
        return holding(name, pattern_of("fade", colors, speed=over_ms))
    if reached := reached_over(goal.program, showing, over_ms):
        return reached
    route = [showing, _mean_color(lamp.playing(goal, moment.now_ms), moment)]
    fade = pattern_of("fade", route, speed=over_ms)
    if loop := written.get("loop"):
        written["loop"] = loop | {"start_step": loop.get("start_step") or steps[0]["id"]}
    first = {"id": "fade in", "command": fade, "duration": over_ms}
    return read_program(written | {"name": f"Fade to {name.lower()}", "steps": [first, *steps]})


def _mean_color(lamp: Lamp, moment: Moment) -> str:
    return hex_of(np.mean(lamp.picture.frame(moment.now_ms)[GRID] * lamp.on, axis=0))
