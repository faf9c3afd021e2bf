"""Whether the light moves, and pausing it."""

import math

from lampd.lamp import actions as do
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation
from lampd.light.layering import layers_move

NOTHING_MOVES = Reading(remark="Nothing is moving.", adjusts=True)


def is_moving(moment: Moment) -> bool:
    lamp = moment.lamp
    has_steps = lamp.playback is not None and math.isfinite(lamp.playback.step_ends_ms)
    is_animated = math.isfinite(lamp.picture.next_change_ms(moment.now_ms))
    is_overlaid = bool(lamp.program.overlay) or layers_move(lamp.program.layers)
    return lamp.on and lamp.frozen_ms is None and (has_steps or is_animated or is_overlaid)


def resolve_hold(situation: Situation, *, frozen: bool) -> Reading:
    """Pauses the light or a fade, or lets it go on."""
    lamp = situation.moment.lamp
    hold = Reading((do.Hold(frozen),), adjusts=True)
    if not frozen:
        is_held = lamp.frozen_ms is not None or bool(lamp.playback and lamp.playback.paused_ms)
        return hold if is_held else Reading(remark="Nothing is paused.", adjusts=True)
    if situation.is_ramping:
        return Reading((do.SetBrightness(lamp.brightness),), adjusts=True)
    return hold if is_moving(situation.moment) else NOTHING_MOVES
