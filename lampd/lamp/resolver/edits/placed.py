"""Resolves a look that is wanted in one place, and so leaves the rest of the light as it is."""

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.adding import resolve_addition, resolve_exchange_of_things, spot_of
from lampd.lamp.resolver.edits.colors import resolve_paint
from lampd.lamp.resolver.edits.parts import (
    WHOLE,
    absence,
    in_focus,
    is_pronoun,
    layers_in,
    part_called,
    part_named,
    text_of,
    zone_at,
)
from lampd.lamp.resolver.edits.revising import lit, revision
from lampd.lamp.resolver.edits.subjects import with_its_subject
from lampd.lamp.resolver.edits.zones import names_the_opposite, resolve_scenery
from lampd.lamp.resolver.looks import (
    another_color,
    is_for_a_part,
    light_in,
    resolve_look,
    under_layers,
)
from lampd.light.edits import UnsupportedEdit, kinds, layers_of
from lampd.light.edits.kinds import BACKGROUND, Part
from lampd.light.layers import OPPOSITES
from lampd.light.program import Program
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame
from lampd.words import plain_words

_AFRESH = ("any_color", "reset")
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
        is_placed = is_correction or zone_at(frame.where)
        return resolve_paint(frame, situation, looks) if is_placed and frame.colors else None
    if operation in _AFRESH and frame.part:
        return _afresh(frame, situation, looks)
    is_layered = lamp.on and bool(lamp.program.layers) and not (frame.part or frame.where)
    if operation == "clock" and frame.colors and is_layered and lamp.shows_clock:
        return resolve_paint(frame.model_copy(update={"part": "clock"}), situation, looks)
    if operation not in ("show", "draw", "color", *_WRITTEN):
        return None
    if operation == "write" and not (frame.text or frame.look):
        return None
    words = (
        _WRITTEN[operation].format(frame.text or frame.look)
        if operation in _WRITTEN
        else frame.look
    )
    if operation == "write" and lamp.program.layers:  # "change the message to hello"
        meant = with_its_subject(frame, lamp.program, looks)
        was = layers_in(part_named(meant.part, lamp.program, looks), lamp.program)
        frame = meant if [layer.name for layer in was] == ["text"] else frame
        is_being_built = is_layered and situation.is_last_fresh and not frame.anchor
        if is_being_built and text_of(lamp.program):  # "make it say bye"
            frame = frame.model_copy(update={"part": "text"})
    part = part_named(frame.part, lamp.program, looks)
    if words and (grounded := _on_a_new_ground(words, frame, part, situation, looks)):
        return grounded
    is_bare = operation == "show" and part is WHOLE and lamp.on
    if words and is_bare and (paint := _as_painting(words, lamp.program, looks)):
        return resolve_paint(paint, situation, looks)
    if words and lamp.on and _is_over_what_shows(frame, situation, looks):
        addition = frame.model_copy(update={"operation": "add", "part": None})
        return resolve_addition(words, addition, situation, looks)
    if not words or part is None:
        return None
    if part is WHOLE and not frame.where:
        return _in_its_own_zone(words, situation, looks) if operation != "draw" else None
    if part.layers:
        return resolve_exchange_of_things(part, words, frame, situation, looks)
    things = looks.things(words, frame.colors)
    is_figure = things and all(map(kinds.adds_figure, things))
    is_copy = names_the_opposite(words, part, looks)
    if part.zone == "panel" and not is_copy and (is_figure or not is_for_a_part(frame)):
        return _on_the_panel(frame, situation, looks)
    if part is WHOLE or (is_figure and spot_of(part.zone)):
        return resolve_addition(
            words, frame.model_copy(update={"operation": "add"}), situation, looks
        )
    colors = " and ".join(color for color in frame.colors if color not in words)
    return resolve_scenery(f"{words} in {colors}" if colors else words, part, situation, looks)


def _afresh(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading | None:
    """Gives one part another colour, or takes back what was done to it. The rest stays."""
    program = situation.moment.lamp.program
    part = part_named(frame.part, program, looks)
    if part is None or part is WHOLE:
        return None if part else absence(frame.part or "", program, looks)
    if frame.operation == "any_color":
        colors = (another_color(layer.name for layer in program.layers),)
        return resolve_paint(frame.model_copy(update={"colors": colors}), situation, looks)
    if part.layers and part.name != "text":
        return resolve_exchange_of_things(part, f"the {part.name}", frame, situation, looks)
    own = tuple(i for i, x in enumerate(layers_of(program)) if part.zone and x.zone == part.zone)
    if not own:
        return Reading(remark=f"The {part.name} has nothing of its own to take back.", adjusts=True)
    gone = kinds.Remove(part=Part(f"changes to the {part.name}", own))
    return revision([gone], situation, looks)


def _on_a_new_ground(
    words: str, frame: MeaningFrame, part: Part | None, situation: Situation, looks: LookReader
) -> Reading | None:
    """Reads "write hello on a red background", and "over the sea" while no sea shows."""
    ground, inks = None, frame.colors
    if part is BACKGROUND and inks and (color := looks.color(inks[-1])):
        ground, inks = light_in([color]), inks[:-1]
    elif frame.anchor and not part_called(frame.anchor, situation.moment.lamp.program, looks):
        look = looks.read(frame.anchor)
        ground = look.program if look else None
    things = looks.things(words, inks) if ground else None
    if not (ground and things) or any(isinstance(thing, kinds.AddScene) for thing in things):
        return None
    read = revision(things, situation, looks, base=ground)
    plays = (do.Play(a.compiled) for a in read.actions if isinstance(a, do.Revise))
    return Reading(tuple(plays), source="picture") if read.actions else None


def _as_painting(words: str, program: Program, looks: LookReader) -> MeaningFrame | None:
    """While snow lies over a look, "pink snow" is for that snow. "A pink cat" is a new look."""
    said = words.split()
    if (
        not program.layers
        or said[0].lower() in ("a", "an")
        or looks.scenes.find(plain_words(words))
    ):
        return None
    halves = [(" ".join(said[:cut]), " ".join(said[cut:])) for cut in range(1, len(said[:5]))]
    for color, thing in (*halves, *(pair[::-1] for pair in halves)):
        is_named = len(nouns_of(thing)) == 1 and looks.is_color(color)
        if is_named and any(
            not x.opaque for x in layers_in(part_called(thing, program, looks), program)
        ):
            return MeaningFrame(operation="paint", part=thing, colors=(color,))
    return None


def _is_over_what_shows(frame: MeaningFrame, situation: Situation, looks: LookReader) -> bool:
    """Whether it is wanted "on it" or "over the sea". "On the lamp" and "on the panel" are not."""
    program, anchor = situation.moment.lamp.program, frame.anchor
    if anchor is None or looks.layer_words.place_named(anchor):
        return False
    is_lamp = not is_pronoun(anchor) and {*nouns_of(anchor)} <= looks.layer_words.whole
    part = None if is_lamp else part_called(anchor, program, looks)
    if part is None or part.layers or frame.operation != "show":
        return part is not None
    things = looks.things(frame.look or "")  # a scene that is asked for replaces a scene
    return bool(things) and not any(isinstance(thing, kinds.AddScene) for thing in things or ())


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
    ring = [layer for layer in situation.moment.lamp.program.layers if layer.zone == "ring"]
    whole = frame.model_copy(update={"part": None})
    read = resolve_look(whole, situation, looks, Wish(frame.look or ""))
    return under_layers(read, ring, looks) if isinstance(read, Reading) else None
