"""Answers about the light."""

from collections import Counter
from collections.abc import Iterable

from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.state import Lamp
from lampd.lamp.timing import replies
from lampd.light.edits import title_of
from lampd.light.frame import AMBIENT, GRID, Frame, to_hex
from lampd.light.named_colors import plain_name
from lampd.light.palettes import Hsv
from lampd.light.preview import preview
from lampd.light.program import Program
from lampd.looks.shuffles import turn_at, turns_of
from lampd.understand.meaning import MeaningFrame

_HELP = 'Try "dimmer", "pale blue", "campfire", "show a rocket" or "a timer for five minutes".'
_SOON_S, _DAY_S = 3600, 86400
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
            return Reading(remark=saved_scenes(situation))
    return Reading(remark=_HELP)


def with_what_is_coming(stays: Reading, situation: Situation) -> Reading:
    """Tells of what is set to change the light soon, since "it stays as it is" would mislead."""
    moment = situation.moment
    until_s = moment.wall.timestamp() + (_DAY_S if situation.is_after_timing else _SOON_S)
    timers = [timer for timer in moment.lamp.timers.running if timer.cue and not timer.is_paused]
    alarms = [alarm for alarm in moment.alarms.entries if alarm.cue and alarm.due_s <= until_s]
    if not (timers or alarms):
        return stays
    first = replies.timer(timers[0]) if timers else replies.kind(alarms[0])
    plans = replies.plans([*timers, *alarms], moment)
    return Reading(remark=f'Still set: {plans}. "Cancel the {first}" calls it off.', is_answer=True)


def _description(lamp: Lamp) -> str:
    what = f"{title_of(lamp.program)} at {lamp.brightness}%"
    if lamp.playback and (turns := turns_of(lamp.program)):
        what = f"{turns[turn_at(turns, lamp.playback.index)].name}, in {what}"
    if lamp.program.follows_music:
        zone = getattr(lamp.program.overlay and lamp.program.overlay.music, "zone", None)
        what += f", {f'with the {zone} ' if zone else ''}set to follow the music"
    if not lamp.on:
        return f"The lamp is off; it will come back to {what}."
    return f"This is {what}{'' if lamp.frozen_ms is None else ', paused'}."


def colors_of(program: Program) -> list[str]:
    """Names the colours of the panel's light, the main one first."""
    light = _light_by_color(preview(program, _SAMPLED_MS))
    return sorted(light, key=lambda name: -light[name])


def _light_by_color(frames: Iterable[Frame]) -> dict[str, float]:
    """Goes by the panel, or by the ring if the panel stays dark."""
    frames = list(frames)
    lit = GRID if any(frame[GRID].any() for frame in frames) else AMBIENT
    light: dict[str, float] = {}
    for color, leds in Counter(color for frame in frames for color in to_hex(frame[lit])).items():
        name = plain_name(color)
        light[name] = light.get(name, 0) + leds * Hsv.of(color).value
    return light


def _coloring(moment: Moment) -> str:
    """Names the colours that give most of the panel's light, whatever the program is called."""
    lamp = moment.lamp
    times_ms = [moment.now_ms + ahead_ms for ahead_ms in _SAMPLED_MS]
    colors = colors_in_words(lamp.program_frame(lamp.program_ms(at_ms)) for at_ms in times_ms)
    if not lamp.on:
        return f"The lamp is off; it will come back in {colors.removeprefix('mostly ')}."
    return f"It is {colors}."


def colors_in_words(frames: Iterable[Frame]) -> str:
    light = _light_by_color(frames)
    ranked, total = sorted(light, key=lambda name: -light[name]), sum(light.values())
    main = [name for name in ranked if light[name] >= _LEAST_SHARE * total]
    if len(main) > _MOST_COLORS or sum(light[name] for name in main) < _MAIN_SHARE * total:
        return "many colours"
    return ("" if {*light} - {"black"} <= {*main} else "mostly ") + replies.listing(main)


def saved_scenes(situation: Situation) -> str:
    names = [saved.name for saved in situation.saved.values()]
    if not names:
        return 'No scenes are saved; say "save this as" and a name.'
    more = f", and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"Saved scenes: {', '.join(names[:_MOST_LISTED])}{more}."
