"""Recolours what is showing, or a part of it: "make it blue", "make the ring orange"."""

from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.parts import (
    WHOLE,
    absence,
    background_patterns,
    confined,
    figures_of,
    in_focus,
    is_pronoun,
    part_named,
    zone_at,
)
from lampd.lamp.resolver.edits.revising import MOST_STEPS, lit, revision
from lampd.lamp.resolver.edits.zones import resolve_scenery, resolve_zone_off
from lampd.lamp.resolver.looks import light_in, plain_light, saved_called
from lampd.lamp.resolver.questions import colors_of
from lampd.light.edits import Edit, UnsupportedEdit, is_bare_light, is_plain, kinds, layers_of
from lampd.light.edits.kinds import BACKGROUND, Part
from lampd.light.layers import OPPOSITES
from lampd.light.named_colors import NamedColor
from lampd.light.palettes import Hsv
from lampd.light.patterns import has_backdrop
from lampd.light.program import Program
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.understand.meaning import MeaningFrame
from lampd.words import plain_words

_MOST_COLORS = 6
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
    part = part_named(frame.part or zone_at(frame.where), lamp.program, looks)
    if part is WHOLE and is_pronoun(frame.part) and lamp.on:
        part = in_focus(situation) or WHOLE
    if part is None:
        return absence(frame.part or "", lamp.program, looks)
    if part is BACKGROUND and is_bare_light(lamp.program):
        if frame.anchor:  # "give him a green background"
            return absence("picture", lamp.program, looks)
        part = WHOLE  # it is all background
    has_dark_zone = any(layer.command is None for layer in lamp.program.layers)
    is_light = is_plain(lamp.program) and not has_dark_zone
    is_replaced = part is WHOLE and (is_light or not lamp.on)
    if {*plain_words(said)} - {"and"} in _COLORLESS and not (is_replaced or part.zone):
        grey = kinds.Adjust(-MOST_STEPS, "saturation")
        return revision([confined(grey, part, lamp.program)], situation, looks)
    if (part.zone or part is BACKGROUND) and not all(map(looks.color, frame.colors)):
        return resolve_scenery(said, part, situation, looks)  # "make the ring rainbow"
    named = [word for word in plain_words(said) if {*nouns_of(word)} - looks.layer_words.whole]
    scene = None if looks.color(said) else looks.scenes.find(named)
    if scene and (
        part.layers or (part is WHOLE and _has_figure(lamp.program))
    ):  # "make the cat rainbow"
        frame = frame.model_copy(update={"colors": colors_of(scene.program)[:_MOST_COLORS]})
    first, *others = colors = colors_named(frame.colors, looks)
    is_black = Hsv.of(first.color).is_black and not others
    # A white or black campfire is seldom meant, but a white cat or white flames are.
    is_bare = (first.is_white or is_black) and not (others or frame.part or has_dark_zone)
    if is_replaced or (is_bare and part is WHOLE and not _has_figure(lamp.program)):
        return plain_recoloring(colors)
    if part.zone and is_black:
        return resolve_zone_off(part, situation, looks)
    return lit(revision(_painting(part, colors, lamp.program), situation, looks), situation)


def _has_figure(program: Program) -> bool:
    return bool(figures_of(program)) or program.steps[0].command.type == "render"


def _painting(part: Part, colors: Sequence[NamedColor], program: Program) -> list[Edit]:
    if part.zone in ("top", "bottom", "left", "right") and len(colors) == 2:
        zones = (OPPOSITES[part.zone], part.zone)  # "red at the bottom, fading to yellow"
        pairs = zip(zones, colors[::-1], strict=True)
        return [kinds.Fill(zone, light_in([named]), soft=True) for zone, named in pairs]
    if part.zone:
        return [kinds.Fill(part.zone, light_in(colors))]
    if part is not BACKGROUND:
        return [confined(kinds.Recolor(tuple(colors)), part, program)]
    # Snow keeps falling through a sky of another colour, but a sea behind a boat is replaced.
    has_own_sky = any(map(has_backdrop, background_patterns(program)))
    if (has_own_sky or not layers_of(program)) and not colors[1:]:
        return [kinds.Background(colors[0], part=BACKGROUND if layers_of(program) else None)]
    return [kinds.Fill(None, light_in(colors))]


def plain_recoloring(colors: Sequence[NamedColor]) -> Reading:
    return replace(plain_light(colors), adjusts=True, is_either=False)
