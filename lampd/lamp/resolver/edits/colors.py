"""Recolours what is showing: "make it blue", "change the red to gold", "swap them"."""

from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.parts import Part, part_named
from lampd.lamp.resolver.edits.revising import MOST_STEPS, revision
from lampd.lamp.resolver.looks import plain_light, saved_called
from lampd.light.commands import Pattern
from lampd.light.edits import UnsupportedEdit, is_plain, kinds, zones_of
from lampd.light.named_colors import NamedColor, plain_name
from lampd.light.palettes import Hsv
from lampd.looks.describe import LookReader
from lampd.understand.meaning import MeaningFrame
from lampd.words import plain_words

_DIMMEST_ZONE = 5
_COLORLESS = ({"black", "white"}, {"greyscale"}, {"grayscale"}, {"monochrome"})


def colors_named(said: Sequence[str], looks: LookReader) -> tuple[NamedColor, ...]:
    """Raises `UnsupportedEdit` if there are none, or if one is not a colour that we know."""
    colors = [looks.color(words) for words in said]
    if not colors or None in colors:
        raise UnsupportedEdit
    return tuple(dict.fromkeys(filter(None, colors)))


def resolve_paint(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Recolours a scene, a picture or a part of one, and replaces a plain light."""
    lamp, said = situation.moment.lamp, " ".join(frame.colors)
    if not (frame.part or looks.color(said)) and (saved := saved_called(said, situation)):
        return saved
    part = part_named(frame.part, lamp.program, looks)
    if part is Part.BACKGROUND and is_plain(lamp.program):  # it is all background
        part = Part.WHOLE
    is_replaced = part is Part.WHOLE and (is_plain(lamp.program) or not lamp.on)
    if {*plain_words(said)} - {"and"} in _COLORLESS and not is_replaced:
        return revision([kinds.Adjust(-MOST_STEPS, "saturation")], situation, looks)
    first, *others = colors = colors_named(frame.colors, looks)
    # A white or black campfire is seldom meant, but a white cat or white flames are.
    is_light = (first.is_white or Hsv.of(first.color).is_black) and not (others or frame.part)
    command = lamp.program.steps[0].command
    has_figure = getattr(command, "name", command.type) in ("render", "clock")
    if is_replaced or (is_light and not has_figure):
        return _plain_light(colors)
    if part in (Part.WHOLE, Part.FIGURE):
        return revision([kinds.Recolor(colors)], situation, looks)
    if others or not (part and (part.zone or part is Part.BACKGROUND)):
        raise UnsupportedEdit
    edit = kinds.Paint(part.zone, first) if part.zone else kinds.Background(first)
    return revision([edit], situation, looks)


def resolve_color_edit(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Replaces one colour with another, or swaps two."""
    program = situation.moment.lamp.program
    said = (*filter(None, [frame.old_color]), *frame.colors)
    is_of_all = not frame.look and part_named(frame.part, program, looks) is Part.WHOLE
    if frame.operation == "swap" and not said and (is_of_all or is_plain(program)):
        return revision([kinds.SwapColors()], situation, looks)
    if not is_of_all:
        raise UnsupportedEdit
    if frame.operation == "replace" and frame.old_color is None and len(said) == 1:
        return resolve_paint(frame, situation, looks)
    colors = colors_named(said, looks)
    if len(colors) != 2:
        raise UnsupportedEdit
    command = program.steps[0].command
    is_solid = is_plain(program) and isinstance(command, Pattern) and not command.params.color2
    if is_solid and frame.operation == "replace":
        return _plain_light(colors[1:])
    edit = kinds.ReplaceColor(colors[0], colors[1], both_ways=frame.operation == "swap")
    return revision([edit], situation, looks)


def resolve_zone_level(
    zone: kinds.Zone, action: do.Switch | do.SetBrightness, situation: Situation, looks: LookReader
) -> Reading:
    """A zone comes on in the colour that it last had. Its level is a share of the lamp's."""
    lamp = situation.moment.lamp
    if zone not in zones_of(lamp.program):
        raise UnsupportedEdit
    shown = (*situation.earlier_looks, *situation.versions, lamp.program)
    had = (Hsv.of(zones_of(look).get(zone, "#000000")) for look in reversed(shown))
    main = Hsv.of(situation.main_color)._replace(value=1)
    tone = next((tone for tone in had if not tone.is_black), main)
    name = plain_name(tone.color)
    if isinstance(action, do.SetBrightness):
        percent = max(action.percent, _DIMMEST_ZONE)
        tone, name = tone._replace(value=percent / 100), f"{name} at {percent}%"
    elif not action.on:
        tone = tone._replace(value=0)
    read = revision([kinds.Paint(zone, NamedColor(name, tone.color))], situation, looks)
    return read if read.actions or lamp.on or tone.is_black else Reading((do.Switch(on=True),))


def _plain_light(colors: Sequence[NamedColor]) -> Reading:
    return replace(plain_light(colors), adjusts=True, is_either=False)
