"""Chooses one colour to stand for whatever the lamp shows."""

import math
import re

import numpy as np

from lampd.lamp.state import Lamp
from lampd.light.color import hex_of
from lampd.light.frame import Frame
from lampd.light.named_colors import MAX_KELVIN, MIN_KELVIN, kelvin_of, white
from lampd.light.preview import preview
from lampd.light.program import Program

# Late times are sampled too, since a sunrise begins in the dark.
_SAMPLES_MS = (300, 1100, 2900, 7300, 31_000, 170_000)
_KELVIN_IN_NAME = re.compile(r"\b([0-9]{4,5}) K\b")


def is_still(lamp: Lamp, now_ms: float) -> bool:
    is_last_step = lamp.playback is None or lamp.playback.step.length_ms == math.inf
    return is_last_step and lamp.picture.next_change_ms(now_ms) == math.inf


def is_as_its_picture(lamp: Lamp) -> bool:
    """Whether the step's picture has the look's colour. Snow or sparkles over it change little."""
    layers = lamp.program.layers
    is_covered = any(layer.is_figure or layer.opaque or layer.zone for layer in layers)
    return not layers or (not is_covered and bool(lamp.picture.canvas.any()))


def color_of_frame(frame: Frame) -> str:
    """Returns a plain frame's own colour, or else the mean of what is lit, at full strength."""
    if (frame == frame[0]).all():
        return hex_of(frame[0])
    mean = np.average(frame, axis=0, weights=frame.max(axis=1))
    return hex_of(mean * 255 / mean.max())


def color_of_program(program: Program) -> str:
    """Returns one colour for the whole program, so that a moving scene is reported only once.

    This may take a while.
    """
    return color_of_frame(np.concatenate([*preview(program, _SAMPLES_MS)]))


def kelvin_shown(color: str, name: str) -> int | None:
    """Returns the colour temperature if the colour is one of the lamp's own whites.

    An RGB colour that is only near such a white stays RGB.
    """
    if name == color:  # it was asked for as RGB
        return None
    # Neighbouring kelvins share a colour, so only the name has the very one that was asked for.
    named = _KELVIN_IN_NAME.search(name)
    kelvin = int(named[1]) if named else kelvin_of(color)
    is_white = kelvin is not None and MIN_KELVIN <= kelvin <= MAX_KELVIN and white(kelvin) == color
    return kelvin if is_white else None
