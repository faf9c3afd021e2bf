"""Swaps two things, zones or colours, or puts one in the place of another."""

from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.adding import resolve_exchange_of_things
from lampd.lamp.resolver.edits.colors import colors_named, plain_recoloring, resolve_paint
from lampd.lamp.resolver.edits.parts import (
    WHOLE,
    absence,
    figures_of,
    in_focus,
    is_pronoun,
    layers_in,
    listed,
    part_named,
    text_of,
)
from lampd.lamp.resolver.edits.revising import revision
from lampd.light.commands import Pattern
from lampd.light.edits import UnsupportedEdit, is_bare_light, kinds
from lampd.light.edits.kinds import Part
from lampd.light.layers import OPPOSITES
from lampd.looks.describe import LookReader
from lampd.understand.meaning import MeaningFrame
from lampd.words import plain_words


def resolve_replace(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    program, old = situation.moment.lamp.program, frame.old_color
    is_color = bool(old and looks.is_color(old)) or (old is None and len(frame.colors) == 2)
    if frame.text and not frame.look:
        named = part_named(old or frame.part, program, looks)
        part = named if named and named.layers else text_of(program)
        if part is None:
            return absence("text", program, looks)
        words = looks.as_writing(frame.text)
        return resolve_exchange_of_things(part, words, frame, situation, looks)
    if is_color and not frame.look:
        return _colors_exchanged(frame, situation, looks)
    old = frame.part if is_color or old is None else old
    if not frame.look:
        return resolve_paint(frame.model_copy(update={"part": old}), situation, looks)
    part = part_named(old, program, looks)
    if part is WHOLE and is_pronoun(old):
        if is_color:
            raise UnsupportedEdit
        focus = in_focus(situation) or (figures_of(program) if program.layers else None)
        # "A duck instead" is for the boat that was just added, but "campfire instead" is not.
        is_figure = any(layer.is_figure for layer in layers_in(focus, program))
        is_scene = looks.scenes.find(plain_words(frame.look))
        part = WHOLE if focus is None or (is_figure and is_scene) else focus
    if part is None:
        return absence(old or "", program, looks)
    return resolve_exchange_of_things(part, frame.look, frame, situation, looks)


def resolve_swap(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    program = situation.moment.lamp.program
    if frame.colors and not frame.look:
        return _colors_exchanged(frame, situation, looks)
    items = listed(", ".join(filter(None, [frame.old_color, frame.part, frame.look])))
    found = [(item, part_named(item, program, looks)) for item in items]
    parts = [part for _, part in found if part and part is not WHOLE]
    if len(found) == 2 and found[0][1] and not found[1][1] and items[1].split()[0] != "the":
        return resolve_exchange_of_things(found[0][1], items[1], frame, situation, looks)
    if missing := [item for item, part in found if part is None]:
        return absence(missing[0], program, looks)
    figures = [i for part in parts for i in part.layers]
    if len(figures) == 2 and all(x.is_figure for x in layers_in(Part("", tuple(figures)), program)):
        return revision([kinds.Exchange(part=Part("pictures", tuple(figures)))], situation, looks)
    if zoned := [part for part in parts if part.zone]:
        return revision([kinds.Exchange(part=zoned[0])], situation, looks)
    if pair := pair_to_swap(situation):
        return revision([kinds.Exchange(part=pair)], situation, looks)
    if parts:
        raise UnsupportedEdit
    return revision([kinds.SwapColors()], situation, looks)


def pair_to_swap(situation: Situation) -> Part | None:
    """What "them" means: the zones that were just set, or two figures, or zones that differ."""
    program, focus = situation.moment.lamp.program, in_focus(situation)
    zones = [x.zone for x in program.layers if x.zone in OPPOSITES and (x.opaque or not x.command)]
    figures = figures_of(program)
    if focus and focus.zone and {focus.zone, OPPOSITES.get(focus.zone)} & {*zones}:
        return focus
    if figures and figures.layers[1:]:
        return figures._replace(layers=figures.layers[-2:])
    return Part(zones[0], zone=zones[0]) if zones and zones[0] else None


def _colors_exchanged(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    program = situation.moment.lamp.program
    colors = colors_named((*filter(None, [frame.old_color]), *frame.colors), looks)
    part = part_named(frame.part, program, looks)
    if len(colors) != 2 or part is None:
        raise UnsupportedEdit
    command = program.steps[0].command
    is_solid = isinstance(command, Pattern) and not command.params.color2
    if is_bare_light(program) and is_solid and frame.operation == "replace":
        return plain_recoloring(colors[1:])
    within = None if part is WHOLE else part
    edit = kinds.ReplaceColor(*colors, both_ways=frame.operation == "swap", part=within)
    return revision([edit], situation, looks)
