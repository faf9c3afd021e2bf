"""Resolves a look that is wanted in one place, and so leaves the rest of the light as it is."""

from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.adding import resolve_addition, resolve_exchange_of_things, spot_of
from lampd.lamp.resolver.edits.colors import resolve_paint
from lampd.lamp.resolver.edits.parts import WHOLE, in_focus, part_named
from lampd.lamp.resolver.edits.revising import lit, revision
from lampd.lamp.resolver.edits.zones import resolve_scenery
from lampd.lamp.resolver.looks import is_for_a_part, resolve_look
from lampd.light.edits import UnsupportedEdit, kinds
from lampd.light.layers import OPPOSITES
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.describe import LookReader
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame

_WRITTEN = {"write": '"{}"', "clock": "the clock"}


def resolve_placed(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading | None:
    """Returns None for a look that replaces all that shows, and for one that needs the model."""
    try:
        return _placed(frame, situation, looks)
    except UnsupportedEdit:
        return None


def _placed(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading | None:
    lamp, operation = situation.moment.lamp, frame.operation
    if operation == "color" and not frame.look:
        # "No, green", just after the ring was made blue, is for the ring.
        was_painted = any(last.operation == "paint" and last.part for last in situation.last[-1:])
        is_correction = was_painted and situation.is_followup and in_focus(situation)
        return resolve_paint(frame, situation, looks) if is_correction and frame.colors else None
    if operation not in ("show", "draw", "color", *_WRITTEN):
        return None
    words = (
        _WRITTEN[operation].format(frame.text or frame.look)
        if operation in _WRITTEN
        else frame.look
    )
    part = part_named(frame.part, lamp.program, looks)
    if not words or part is None or (operation == "write" and not (frame.text or frame.look)):
        return None
    if part is WHOLE and not frame.where:
        return _in_its_own_zone(words, situation, looks) if operation != "draw" else None
    if part.layers:
        return resolve_exchange_of_things(part, words, frame, situation, looks)
    things = looks.things(words, frame.colors)
    is_figure = things and all(isinstance(t, kinds.AddLayer) and t.layer.is_figure for t in things)
    if part.zone == "panel" and (is_figure or not is_for_a_part(frame)):
        return _on_the_panel(frame, situation, looks)
    if part is WHOLE or (is_figure and spot_of(part.zone)):
        return resolve_addition(
            words, frame.model_copy(update={"operation": "add"}), situation, looks
        )
    colors = " and ".join(color for color in frame.colors if color not in words)
    return resolve_scenery(f"{words} in {colors}" if colors else words, part, situation, looks)


def _in_its_own_zone(words: str, situation: Situation, looks: LookReader) -> Reading | None:
    """Reads "an orange ring". Zones that cover the lamp between them are a new look."""
    zoning = None if looks.is_name(words) else looks.zoning(words)
    zones = [fill.zone for fill in zoning.fills] if zoning else []
    is_all = zones == ["panel"] or any(zone and OPPOSITES.get(zone) in zones for zone in zones)
    if zoning is None or zoning.rest or is_all:
        return None
    return lit(revision(zoning.fills, situation, looks), situation)


def _on_the_panel(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading | None:
    """The look is shown as usual, but a ring that was set by itself stays as it is."""
    layers = situation.moment.lamp.program.to_dict().get("layers", ())
    ring = [layer for layer in layers if layer.get("zone") == "ring"]
    whole = frame.model_copy(update={"part": None})
    read = resolve_look(whole, situation, looks, Wish(frame.look or ""))
    if not isinstance(read, Reading):
        return None

    def with_ring(action: do.Action) -> do.Action:
        if not (ring and isinstance(action, do.Play)):
            return action
        data = action.compiled.program.to_dict()
        layers = [*data.get("layers", ()), *ring]
        return replace(action, compiled=CompiledProgram(read_program(data | {"layers": layers})))

    return replace(read, actions=tuple(map(with_ring, read.actions)))
