"""Makes the white that follows the daylight, and keeps it in step with the sun.

It is an ordinary program of one plain white, so whatever shows, stores or reports a program works
with it. The id of its step marks it, and holds the colour that the sun last gave it.
"""

from datetime import datetime

import numpy as np

from lampd.lamp.moment import Moment
from lampd.lamp.revision import revised
from lampd.lamp.state import Lamp
from lampd.lamp.timing.sun import height_at, known_place
from lampd.light.commands import Pattern
from lampd.light.named_colors import white
from lampd.light.program import Program, read_program
from lampd.light.scheduler import CompiledProgram
from lampd.place import place_at

_NAME = "Natural daylight"
_MARK = "daylight "
_KELVINS_BY_HEIGHT = {-6: 2200, 0: 2700, 10: 4200, 30: 5500}
_KELVIN_STEP = 50


def daylight_kelvin(wall: datetime) -> int:
    """Raises `BadInput` if the place is not known."""
    height = height_at(known_place(wall), wall.timestamp())
    kelvin = float(np.interp(height, [*_KELVINS_BY_HEIGHT], [*_KELVINS_BY_HEIGHT.values()]))
    return round(kelvin / _KELVIN_STEP) * _KELVIN_STEP


def daylight_program(wall: datetime) -> Program:
    color = white(daylight_kelvin(wall))
    command = {"type": "pattern", "name": "solid", "params": {"color": color}}
    step = {"id": _MARK + color, "command": command, "duration": None}
    return read_program({"name": _NAME, "steps": [step]})


def follows_daylight(program: Program) -> bool:
    """An edit that gives it another colour ends it, and a layer over it does not."""
    step = program.steps[0]
    if not (step.id.startswith(_MARK) and isinstance(step.command, Pattern)) or program.steps[1:]:
        return False
    return step.command.name == "solid" and step.id == f"{_MARK}{step.command.params.color}"


def in_daylight(moment: Moment) -> Lamp:
    """Returns the lamp with the white of this hour, or the same lamp if that needs no change."""
    lamp, wall, program = moment.lamp, moment.wall, moment.lamp.program
    is_left_alone = lamp.frozen_ms is not None or lamp.is_marked or not lamp.on
    if is_left_alone or not (follows_daylight(program) and place_at(wall)):
        return lamp
    if program.steps[0].id == _MARK + white(daylight_kelvin(wall)):
        return lamp
    program = program.model_copy(update={"steps": daylight_program(wall).steps})
    return revised(lamp, CompiledProgram(program), moment.now_ms)
