"""Answers about the light."""

from collections import Counter
from collections.abc import Iterable, Sequence

from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.state import Lamp
from lampd.lamp.timing.replies import listing
from lampd.light.frame import GRID, Frame, to_hex
from lampd.light.named_colors import plain_name
from lampd.light.palettes import Hsv
from lampd.light.preview import preview, program_frame
from lampd.light.program import Program
from lampd.understand.meaning import MeaningFrame

_HELP = 'Try "dimmer", "pale blue", "campfire", "show a rocket" or "a timer for five minutes".'
_MOST_LISTED = 20
_MOST_COLORS = 3
_LEAST_SHARE = 0.12
_MAIN_SHARE = 0.7
# One frame of a moving light may show only some of its colours.
_SAMPLED_MS = (0, 700, 1500, 2400)


def resolve_question(frame: MeaningFrame, situation: Situation) -> Reading:
    """ask.light, ask.color, ask.saved and ask.help."""
    match frame.operation:
        case "ask.light":
            return Reading(remark=_description(situation.moment.lamp))
        case "ask.color":
            return Reading(remark=_coloring(situation.moment))
        case "ask.saved":
            return Reading(remark=_saved([saved.name for saved in situation.saved.values()]))
    return Reading(remark=_HELP)


def _description(lamp: Lamp) -> str:
    what = f"{lamp.program.name or 'a program with no name'} at {lamp.brightness}%"
    if not lamp.on:
        return f"The lamp is off; it will come back to {what}."
    return f"This is {what}{'' if lamp.frozen_ms is None else ', paused'}."


def colors_of(program: Program) -> list[str]:
    """Names the colours of the panel's light, the main one first."""
    light = _light_by_color(preview(program, _SAMPLED_MS))
    return sorted(light, key=lambda name: -light[name])


def _light_by_color(frames: Iterable[Frame]) -> dict[str, float]:
    light: dict[str, float] = {}
    for color, leds in Counter(color for frame in frames for color in to_hex(frame[GRID])).items():
        name = plain_name(color)
        light[name] = light.get(name, 0) + leds * Hsv.of(color).value
    return light


def _coloring(moment: Moment) -> str:
    """Names the colours that give most of the panel's light, whatever the program is called."""
    lamp = moment.lamp
    times_ms = [moment.now_ms + ahead_ms for ahead_ms in _SAMPLED_MS]
    light = _light_by_color(
        program_frame(lamp.picture, lamp.program, at_ms, lamp.began_ms, lamp.midnight_ms)
        for at_ms in (times_ms if lamp.frozen_ms is None else [lamp.frozen_ms])
    )
    ranked, total = sorted(light, key=lambda name: -light[name]), sum(light.values())
    main = [name for name in ranked if light[name] >= _LEAST_SHARE * total]
    is_varied = len(main) > _MOST_COLORS or sum(light[name] for name in main) < _MAIN_SHARE * total
    colors = "many colours" if is_varied else listing(main)
    if not lamp.on:
        return f"The lamp is off; it will come back in {colors}."
    is_all = is_varied or {*light} - {"black"} <= {*main}
    return f"It is {colors}." if is_all else f"It is mostly {colors}."


def _saved(names: Sequence[str]) -> str:
    if not names:
        return 'No scenes are saved; say "save this as" and a name.'
    more = f", and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"Saved scenes: {', '.join(names[:_MOST_LISTED])}{more}."
