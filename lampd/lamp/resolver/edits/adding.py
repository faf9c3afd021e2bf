"""Adds things to a look, or puts one in the place of another."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation, edits_in
from lampd.lamp.resolver.edits.motion import is_moving
from lampd.lamp.resolver.edits.parts import (
    WHOLE,
    background_patterns,
    figures_of,
    in_focus,
    is_pronoun,
    layers_in,
    listed,
    part_named,
)
from lampd.lamp.resolver.edits.revising import revision, steps_of
from lampd.lamp.resolver.edits.zones import resolve_scenery
from lampd.lamp.resolver.looks import resolve_look
from lampd.lamp.state import Lamp
from lampd.light.edits import Edit, UnsupportedEdit, is_bare_light, kinds, layers_of
from lampd.light.edits.kinds import BACKGROUND, Part
from lampd.light.layers import Layer
from lampd.light.named_colors import NamedColor
from lampd.light.program import Program
from lampd.looks.describe import LookReader, writing
from lampd.looks.describe.layer_words import nouns_of
from lampd.looks.describe.things import Addition, figure_in, placed
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame
from lampd.words import BEFORE_A_NOUN, plain_words

_BACKGROUNDS = ("background", "backdrop")
_GLOW = re.compile(
    r"(?:an? |some )?(.+?) (?:glow|light|halo|aura)( (?:behind|a?round)\b.*)?", re.IGNORECASE
)
_OTHER_END: dict[str | None, kinds.Spot] = {"top": "bottom", "bottom": "top"}
_ONE_MORE = {"another", "more", "second", "friend"}
_SPOTS: dict[str | None, kinds.Spot] = {
    "up": "top", "down": "bottom", "top": "top", "bottom": "bottom", "left": "left",
    "right": "right", "centre": "centre", "middle": "centre", "top left": "top left",
    "top right": "top right", "bottom left": "bottom left", "bottom right": "bottom right",
}  # fmt: skip


def spot_of(where: str | None) -> kinds.Spot | None:
    return _SPOTS.get(where)


def resolve_addition(
    words: str, frame: MeaningFrame, situation: Situation, looks: LookReader
) -> Reading:
    """Adds what the words name. Where it shows already, there is more of it."""
    program = situation.moment.lamp.program
    within = part_named(frame.part, program, looks) if frame.part != words else None
    if words.istitle() and len(words.split()) == 1 and _shows_only_text(program):
        words = looks.as_writing(words) if looks.picture_of(words) else words  # "add Dad"
    if glow := _glow_in(words, within, program, looks):
        return resolve_scenery(glow, Part("ring", zone="ring"), situation, looks)
    if within and within.zone and nouns_of(frame.part or "")[:1] == ["behind"]:
        within = None  # only a plain light that is wanted behind goes on the ring
    things = _scene_for_figures(words, program, looks) or looks.things(words, frame.colors)
    is_text = things and kinds.adds_figure(things[0]) and not _is_picture(things[0])
    if not is_text and (read := _of_what_shows(words, things or (), frame, situation, looks)):
        return read
    if things is None:
        return _shown_instead(words, situation, looks)
    pictures = [
        t.layer.name or "" for t in things if isinstance(t, kinds.AddLayer) and _is_picture(t)
    ]
    if figures_of(program) and any(map(looks.layer_words.is_only_a_feature, pictures)):
        raise UnsupportedEdit
    edits = [_within(thing, within, spot_of(frame.where)) for thing in things]
    if is_bare_light(program) and isinstance(edits[-1], kinds.AddScene):
        return _shown_instead(words, situation, looks)
    if _is_weather_alone(edits, words, program, looks):
        return _shown_instead(words, situation, looks)
    # "A cat in front of the fire" wants the fire too, unless some scene may stand for it.
    has_scene = bool(background_patterns(program) - {"solid", "glow", "gradient"})
    setting = [] if has_scene else _missing_anchor(frame, program, looks)
    return revision([*(x for x in setting if not kinds.adds_figure(x)), *edits], situation, looks)


def _scene_for_figures(words: str, program: Program, looks: LookReader) -> list[Addition]:
    """For a clock or a cat with nothing behind it, "the campfire" is the scene and no picture."""
    is_bare = figures_of(program) and background_patterns(program) <= {"solid", "clock"}
    scene = looks.scenes.find(nouns_of(words)) if is_bare else None
    if scene is None or plain_words(words)[0] in ("a", "an") or layers_of(scene.program):
        return []
    is_drawn = looks.picture_of(words) and not looks.layer_words.effect_called(nouns_of(words))
    is_its_name = nouns_of(scene.name) == nouns_of(words)
    return [kinds.AddScene(scene.program)] if is_drawn and is_its_name else []


def _is_weather_alone(
    edits: Sequence[Edit], words: str, program: Program, looks: LookReader
) -> bool:
    """Snow hardly shows on the ordinary light, which nobody chose, so there it is a scene."""
    if program != Lamp.new().program or edits[1:] or not isinstance(edits[0], kinds.AddLayer):
        return False
    is_effect = not (edits[0].layer.is_figure or edits[0].layer.zone or edits[0].spot)
    look = looks.read(words) if is_effect else None
    return bool(look and look.source == "scene")


def _glow_in(words: str, within: Part | None, program: Program, looks: LookReader) -> str | None:
    """The colour of "a green glow", if it is wanted behind the light or round a picture."""
    glow = _GLOW.fullmatch(words)
    is_behind = within is BACKGROUND or (within and within.zone == "ring")
    is_round = figures_of(program) and not (within and within.zone)
    return glow[1] if glow and (is_behind or is_round or glow[2]) and looks.color(glow[1]) else None


def _missing_anchor(frame: MeaningFrame, program: Program, looks: LookReader) -> list[Addition]:
    is_missing = frame.anchor and part_named(frame.anchor, program, looks) is None
    return (looks.things(frame.anchor or "") or []) if is_missing else []


def resolve_meeting(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading | None:
    """Adds whichever is missing of "put the dog under the stars". None if both are there."""
    program = situation.moment.lamp.program
    if not frame.anchor or looks.layer_words.place_named(frame.anchor):
        return None
    words = frame.part or frame.look
    if words and part_named(words, program, looks) is None:
        addition = frame.model_copy(update={"operation": "add", "part": None})
        return resolve_addition(words, addition, situation, looks)
    spot = _OTHER_END.get(frame.where)
    things = [
        _within(x, None, spot if kinds.adds_figure(x) else None)
        for x in _missing_anchor(frame, program, looks)
    ]
    return revision(things, situation, looks) if things else None


def _shows_only_text(program: Program) -> bool:
    return [layer.name for layer in layers_of(program) if layer.is_figure] == ["text"]


def _of_what_shows(
    words: str,
    things: Sequence[Addition],
    frame: MeaningFrame,
    situation: Situation,
    looks: LookReader,
) -> Reading | None:
    """Returns None unless the words are about a zone, the background or a thing that is there."""
    program, nouns = situation.moment.lamp.program, nouns_of(words)
    if is_pronoun(words) or {*nouns} <= _ONE_MORE:
        return _another(frame, situation, looks)
    if zoning := looks.zoning(words):
        return revision(zoning.fills, situation, looks)
    described, _, last = words.rpartition(" ")
    if nouns[1:] and last.lower() in _BACKGROUNDS:  # "a starry background"
        return resolve_scenery(described, BACKGROUND, situation, looks)
    part = part_named(words, program, looks)
    if part and part.zone:
        return revision([kinds.SetLevel(1, part=part)], situation, looks)
    is_elsewhere = frame.where or frame.part not in (None, words)
    if not part or is_elsewhere or frame.colors or looks.has_color(words) or listed(words)[1:]:
        return None
    is_new = things and not _is_the_same(things[0], part, program, frame.operation)
    return None if is_new else _more_of(part, frame, situation, looks)


def _is_the_same(thing: Addition, part: Part, program: Program, operation: str) -> bool:
    """Petals may be what someone calls the leaves, but to add them is to add another layer."""
    if isinstance(thing, kinds.AddScene):
        return bool(part.layers) or thing.look.name == program.name
    if isinstance(thing, kinds.Decorate) or thing.layer.is_figure:
        return operation == "more"
    if part.layers:
        return any(layer.name == thing.layer.name for layer in layers_in(part, program))
    return thing.layer.pattern in background_patterns(program)


def _is_picture(edit: Edit) -> bool:
    return isinstance(edit, kinds.AddLayer) and edit.layer.is_figure and edit.layer.name != "text"


def _within(thing: Addition, part: Part | None, spot: kinds.Spot | None) -> Edit:
    zone = part.zone if part else None
    if isinstance(thing, kinds.Decorate):
        return replace(thing, part=part if zone else None)
    if isinstance(thing, kinds.AddScene):
        half = zone or (spot if spot in ("top", "bottom") else None)
        is_filled = half or part is BACKGROUND
        return kinds.Fill(half, thing.look, soft=not zone) if is_filled else thing
    if zone in ("ring", "panel") and not thing.layer.is_figure:
        return replace(thing, layer=thing.layer.model_copy(update={"zone": zone}))
    return placed(thing, spot_of(zone) or spot)


def _shown_instead(words: str, situation: Situation, looks: LookReader) -> Reading:
    """A plain light has nothing that a scene could be added to, so the scene takes its place."""
    program = situation.moment.lamp.program
    if is_bare_light(program):
        show = MeaningFrame(operation="show", look=words)
        shown = resolve_look(show, situation, looks, Wish(words))
        if isinstance(shown, Reading) and shown.source == "scene":
            return shown
    raise UnsupportedEdit


def _another(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    last = edits_in(situation.change.actions) if situation.change else []
    if last and isinstance(last[-1], kinds.Remove) and is_pronoun(frame.look):  # "put it back"
        return Reading((do.UndoOrRedo("undo"),), adjusts=True)
    part = in_focus(situation) or figures_of(situation.moment.lamp.program)
    if part is None and frame.operation == "more" and is_moving(situation.moment):
        part = WHOLE  # "more of them", said of fireflies
    elif part is None or not part.layers:
        raise UnsupportedEdit
    return _more_of(part, frame, situation, looks)


def _more_of(part: Part, frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    return revision([more_of(part, steps_of(frame, 1, "density"), situation)], situation, looks)


def more_of(part: Part, steps: float, situation: Situation) -> Edit:
    """More of an effect is denser, and more of a picture is another one. Less is the reverse."""
    layers = layers_in(part, situation.moment.lamp.program)
    if not (layers and layers[-1].is_figure):
        return kinds.Adjust(steps, "density", part=None if part is WHOLE else part)
    if steps > 0:
        return kinds.AddLayer(layers[-1])
    if layers[1:]:
        return kinds.Remove(part=Part(f"last {layers[-1].name}", part.layers[-1:]))
    return kinds.Adjust(steps, "size", part=part)


def resolve_exchange_of_things(
    old: Part, words: str, frame: MeaningFrame, situation: Situation, looks: LookReader
) -> Reading:
    """Puts what the words name in a part's place."""
    program = situation.moment.lamp.program
    if old is WHOLE:
        shown = resolve_look(
            MeaningFrame(operation="show", look=words), situation, looks, Wish(words)
        )
        if not isinstance(shown, Reading):
            raise UnsupportedEdit
        return shown
    was = layers_in(old, program)
    things = looks.things(words, frame.colors)
    text = frame.text or (None if things and _is_article_or_clock(words, things) else words)
    if was and was[0].name == "text" and text and not frame.colors:
        return revision([kinds.AddLayer(_rewritten(was[0], text), part=old)], situation, looks)
    if was and was[0].name == "text" and text:
        things = looks.things(looks.as_writing(text), frame.colors)
    if old.zone or not (was or (things and kinds.adds_figure(things[0]))):
        return resolve_scenery(words, old, situation, looks)
    if not things:
        raise UnsupportedEdit
    first, *others = things
    if isinstance(first, kinds.AddLayer):
        return revision([replace(first, part=old), *others], situation, looks)
    return revision([kinds.Remove(part=old), *things], situation, looks)


def _is_article_or_clock(words: str, things: Sequence[Addition]) -> bool:
    """In the place of a text, bare words are another text, and "a heart" is a picture."""
    is_written = isinstance(things[0], kinds.AddLayer) and things[0].layer.name == "text"
    return is_written or words.lower().split()[0] in BEFORE_A_NOUN


def _rewritten(text: Layer, words: str) -> Layer:
    inks = [NamedColor("", e.color) for e in getattr(text.command, "elements", ())[:1]]
    return figure_in(writing.written(words, inks).program)
