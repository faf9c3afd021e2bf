"""Finds which part of a look some words name: a layer, a zone, the background or all of it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from lampd.lamp.reading import Reading, Situation, edits_in
from lampd.light.commands import Command, Pattern, Render
from lampd.light.edits import Edit, UnsupportedEdit, kinds, layers_of
from lampd.light.edits.kinds import BACKGROUND, Part
from lampd.light.elements import Text
from lampd.light.layers import OPPOSITES, Layer, Zone
from lampd.light.patterns import has_backdrop
from lampd.light.program import Program
from lampd.light.values import keyword
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.words import plain_words, request_words

WHOLE = Part("light")

_PRONOUNS = ("it", "him", "her", "that", "this", "them", "those", "these", "one", "there")
_ZONES: dict[str | None, Zone] = {
    "top": "top", "bottom": "bottom", "left": "left", "right": "right", "centre": "middle",
}  # fmt: skip
_SHORTEST_ENDING = 3
_LIST = re.compile(r",| and | with | for | or | & ", re.IGNORECASE)


def zone_at(where: str | None) -> Zone | None:
    """The zone that a direction stands for, where a colour is wanted "at the top"."""
    return _ZONES.get(where)


def is_scenery(part: Part) -> bool:
    """Whether it is the background, by that name or by what it shows."""
    return part is not WHOLE and not (part.layers or part.zone)


def layers_in(part: Part | None, program: Program) -> list[Layer]:
    return [layers_of(program)[index] for index in part.layers] if part else []


def figures_of(program: Program) -> Part | None:
    figures = tuple(i for i, layer in enumerate(layers_of(program)) if layer.is_figure)
    return Part("pictures", figures) if figures else None


def confined(edit: Edit, part: Part, program: Program) -> Edit:
    """The edit, for this part alone. A picture with nothing round it is the whole look."""
    is_alone = not (program.layers or getattr(program.steps[0].command, "backdrop", None))
    is_alone &= program.steps[0].command.type == "render"
    return edit if part is WHOLE or (part.layers and is_alone) else replace(edit, part=part)


def text_of(program: Program) -> Part | None:
    texts = tuple(i for i, layer in enumerate(layers_of(program)) if layer.name == "text")
    return Part("text", texts) if len(texts) == 1 else None


def listed(words: str) -> list[str]:
    return [item.strip() for item in _LIST.split(words) if nouns_of(item)]


def is_pronoun(words: str | None) -> bool:
    return all(word in _PRONOUNS for word in plain_words(words or ""))


def in_focus(situation: Situation) -> Part | None:
    """The part that the last request added or changed, which "it" may mean for a while."""
    actions = situation.change.actions if situation.change and situation.is_last_fresh else ()
    edits = edits_in(actions)
    layers = layers_of(situation.moment.lamp.program)

    def latest(name: str | None, count: int = 1) -> Part | None:
        named = [index for index, layer in enumerate(layers) if layer.name == name]
        return Part(name, tuple(named[-count:])) if name and named else None

    match edits[-1] if edits else None:
        case kinds.AddLayer(layer, count=count):
            return latest(layer.name, count)
        case kinds.Decorate(_, "sparkle"):
            return latest("sparkles")
        case kinds.Fill(zone) if zone:  # after two zones at once, "it" is the whole light
            is_alone = sum(isinstance(edit, kinds.Fill) for edit in edits) == 1
            return Part(zone, zone=zone) if is_alone else None
        case kinds.Only(part=part) if part and part.zone:
            return part
        case kinds.Remove() | kinds.Only() | kinds.Exchange() | kinds.SetLevel(0) | None:
            return None
        case edit:
            # An edit that adds or drops a layer moves the others, so its places are no longer true.
            is_stale = isinstance(edit, kinds.Decorate | kinds.Undecorate) and len(layers) > 1
            is_there = edit.part and all(index < len(layers) for index in edit.part.layers)
            return edit.part if is_there and not is_stale else None


def part_named(words: str | None, program: Program, looks: LookReader) -> Part | None:
    """None if the words name nothing that can be told apart."""
    return part_called(words, program, looks) or _layer_like(words or "", program, looks)


def _layer_like(words: str, program: Program, looks: LookReader) -> Part | None:
    """A word that names nothing else may be a pet name for a layer, a synonym or a mishearing."""
    layers, said = layers_of(program), _as_said(words)
    names = [layer.name for layer in layers if layer.name and layer.name != "text"]
    is_taken = _is_known(words, looks) or looks.layer_words.is_feature(words)
    if is_taken or not names or len(said.split()) > 2 or looks.has_color(said):
        return None
    pet = (name for name in names if re.fullmatch(rf"{re.escape(name)}.?(?:y|ie|ey)s?", said))
    name = next(pet, None) or looks.sounds.closest(said, names) or looks.picture_like(said)
    return _layers_called(name, " ".join(nouns_of(name)), layers, looks) if name else None


def part_called(words: str | None, program: Program, looks: LookReader) -> Part | None:
    """Goes only by the words that are known for a part."""
    known, nouns = looks.layer_words, nouns_of(words or "")
    thing = " ".join(noun for noun in nouns if noun not in known.whole)
    if not thing:
        return WHOLE
    layers = layers_of(program)
    if place := known.place_named(words or ""):
        # Where nothing stands in front of the scene, what is behind it is the ring.
        is_bare = not any(layer.name and not layer.zone for layer in layers)
        is_ring = place == "background" and "behind" in nouns and is_bare
        return _place("ring" if is_ring and not figures_of(program) else place, thing, layers)
    if part := _layers_called(words or "", thing, layers, looks):
        return part
    # The ordinary light is called Glow too, but not by someone who has set its zones apart.
    if thing == "glow" and any(layer.zone in ("ring", "panel") for layer in layers):
        return Part("ring", zone="ring")
    if _is_in_background(thing, program, looks):
        return Part(_as_said(words or "")) if layers else WHOLE
    if thing == "glow":
        return Part("ring", zone="ring")
    # In "the little red boat" the last noun is enough, but "the cat's ears" are no cat.
    is_described = len(nouns) > 1 and " of " not in f" {words} "
    return _layers_called(words or "", nouns[-1], layers, looks) if is_described else None


def _place(place: str, thing: str, layers: Sequence[Layer]) -> Part | None:
    if place == "background":
        return BACKGROUND
    if place == "rest":
        other = next((OPPOSITES.get(x.zone) for x in reversed(layers) if x.opaque and x.zone), None)
        return Part(other, zone=other) if other else BACKGROUND
    if thing == "face" and any(layer.is_figure for layer in layers):
        return None
    has_halves = any(layer.zone in ("top", "bottom", "middle") and layer.opaque for layer in layers)
    zone = cast("Zone", "panel" if place == "middle" and not has_halves else place)
    return Part(zone, zone=zone)


def _layers_called(
    words: str, thing: str, layers: Sequence[Layer], looks: LookReader
) -> Part | None:
    """A layer's own name comes before what else it may be called."""
    known, said = looks.layer_words, plain_words(words)
    bare = [word for word in said if nouns_of(word)][-len(thing.split()) :]
    picture = looks.pictures.find(bare) if looks.pictures else None
    effect = known.effect_called(bare)

    def own_name(layer: Layer) -> bool:
        is_effect = bool(effect and effect.name == layer.name and said[-1:] != [thing])
        return " ".join(nouns_of(layer.name or "")) == thing and (is_effect or layer.is_figure)

    def is_same(layer: Layer) -> bool:
        names = (layer.name or "", *_names_in(layer.command))
        is_named = any(" ".join(nouns_of(name)) == thing or name == picture for name in names)
        return is_named or bool(effect and effect.name == layer.name)

    def is_of_the_kind(layer: Layer) -> bool:
        texts = [text.lower() for text in _texts_in(layer.command)]
        if layer.pattern == "clock":
            return thing in known.clock
        if texts:
            quoted, written = (request_words(" ".join(some)) for some in (bare, texts))
            return thing in known.text - known.figure or {*quoted} <= {*written}
        if layer.is_figure:
            names = [" ".join(nouns_of(n)) for n in (layer.name or "", *_names_in(layer.command))]
            return thing in known.figure or any(_is_kind_of(name, thing) for name in names)
        is_any = thing in known.effect and not layer.opaque
        return bool(layer.pattern and (is_any or known.is_made_of(layer.pattern, thing)))

    def is_akin(layer: Layer) -> bool:
        if layer.pattern == "clock" or _texts_in(layer.command):
            return thing in known.text  # "the figures", where there is no picture
        kin = known.kin.get(picture or thing, ())
        return any(name in kin for name in _names_in(layer.command))

    for matches in (own_name, is_same, is_of_the_kind, is_akin):
        if found := [index for index, layer in enumerate(layers) if matches(layer)]:
            is_singular = said[-1:] == thing.split()[-1:] and thing not in known.effect
            return _chosen(found, said, layers, is_one=is_singular)
    return None


def _is_kind_of(name: str, thing: str) -> bool:
    """A sailboat is a boat and a pine tree a tree, but an elephant is no ant."""
    return thing in name.split() or (len(thing) > _SHORTEST_ENDING and name.endswith(thing))


def _chosen(found: list[int], said: list[str], layers: Sequence[Layer], *, is_one: bool) -> Part:
    """Of two cats, "the cat" is the latest, "the first cat" the other, and "the cats" are both."""
    name = layers[found[-1]].name or layers[found[-1]].pattern or "layer"
    if is_one and not {"both", "all"} & {*said} and layers[found[-1]].is_figure:
        found = found[:1] if {"first", "other", "top"} & {*said} else found[-1:]
    return Part(" ".join(said[-1:]) if found[1:] else name, tuple(found))


def _names_in(command: Command | None) -> list[str]:
    elements = command.elements if isinstance(command, Render) else ()
    return [getattr(e, "name", None) or e.type for e in elements if e.type != "fill"]


def _texts_in(command: Command | None) -> list[str]:
    elements = command.elements if isinstance(command, Render) else ()
    return [element.content for element in elements if isinstance(element, Text)]


def background_patterns(program: Program) -> set[str]:
    commands = (getattr(step.command, "backdrop", None) or step.command for step in program.steps)
    return {str(keyword(command.name)) for command in commands if isinstance(command, Pattern)}


def _is_in_background(thing: str, program: Program, looks: LookReader) -> bool:
    known, patterns = looks.layer_words, background_patterns(program)
    if patterns and all(known.is_made_of(pattern, thing) for pattern in patterns):
        return True
    if program.steps[1:] and all(_names_in(step.command) for step in program.steps):
        shown = {name for step in program.steps for name in _names_in(step.command)}
        if thing in known.figure or shown == {"text" if thing in known.text else thing}:
            return True
    name = program.name or ""
    if nouns_of(name) == thing.split() or (thing in known.figure and not program.layers):
        return True
    scene = None if looks.colors.named([thing]) else looks.scenes.find(plain_words(name))
    if scene is None or not patterns:
        return False
    if thing in nouns_of(scene.name) or looks.scenes.find(thing.split()) is scene:
        return True
    # A scene's cues tell what it stands for. An aquarium's specks are fish, but the sea is no boat.
    if thing not in nouns_of(" ".join([*scene.names, *scene.cues])):
        return False
    if looks.pictures and looks.pictures.find(thing.split()):
        return any(map(has_backdrop, patterns))
    return not known.effect_called([thing])


def _as_said(words: str) -> str:
    return " ".join(word for word in plain_words(words) if nouns_of(word))


def _is_known(words: str, looks: LookReader) -> bool:
    known, thing, said = looks.layer_words, " ".join(nouns_of(words)), _as_said(words)
    return bool(
        thing in known.clock | known.text | known.figure | known.effect
        or known.is_material(thing)
        or known.effect_called(said.split())
        or looks.scenes.find(said.split())
        or (looks.pictures and any(map(looks.pictures.find, (said.split(), said.split()[-1:]))))
    )


def absence(words: str, program: Program, looks: LookReader) -> Reading:
    """Says that a thing is not there. Raises `UnsupportedEdit` if it may be a part of a drawing."""
    known, said = looks.layer_words, _as_said(words)
    thing, commands = " ".join(nouns_of(words)), program.commands
    drawn = {name for command in commands for name in _names_in(command)} - {"text"}
    is_free = drawn & {"pixel", "rect", "line", "sprite"} or any(
        command.type not in ("pattern", "render") for command in commands
    )
    is_in_steps = program.steps[1:] and any(
        _names_in(step.command) or known.is_made_of(getattr(step.command, "name", ""), thing)
        for step in program.steps
    )
    is_feature = drawn and known.is_feature(words)
    if not _is_known(words, looks) or is_free or is_feature or is_in_steps:
        raise UnsupportedEdit
    verb = "are" if re.search(r"[^su]s$", said) else "is"
    return Reading(remark=f"There {verb} no {said} in it.", adjusts=True, is_answer=True)
