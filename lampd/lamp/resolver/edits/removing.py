"""Takes things away from a look, or keeps only some."""

from collections.abc import Mapping, Sequence

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation, joined
from lampd.lamp.resolver.edits.parts import (
    WHOLE,
    absence,
    background_patterns,
    confined,
    in_focus,
    is_pronoun,
    is_scenery,
    listed,
    part_called,
    part_named,
)
from lampd.lamp.resolver.edits.revising import leaves_nothing, lit, revision
from lampd.lamp.resolver.edits.zones import resolve_zone_off
from lampd.lamp.resolver.looks import ordinary_light, resolve_look
from lampd.light.edits import Edit, UnsupportedEdit, kinds, layers_of
from lampd.light.edits.kinds import BACKGROUND, Part
from lampd.light.named_colors import NamedColor
from lampd.light.program import Program
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame

_BLACK = NamedColor("Black", "#000000")
_SAY_WHICH = Reading(remark="Say which thing should go.", adjusts=True)


def resolve_removal(
    words: str | None, kept: Sequence[str], situation: Situation, looks: LookReader
) -> Reading:
    """What is `kept` is never taken, whatever else the words may mean."""
    program = situation.moment.lamp.program
    named = {item: part_called(item, program, looks) for said in kept for item in listed(said)}
    staying = {index for part in named.values() if part for index in part.layers}
    if words is None or is_pronoun(words) or " ".join(nouns_of(words)) in looks.layer_words.latest:
        focus = in_focus(situation) or _latest_layer(program)
        if focus is None:
            raise UnsupportedEdit
        others = {*range(len(layers_of(program)))} - staying
        if staying and others != {*focus.layers}:
            return _SAY_WHICH
        return _without([focus], situation, looks)
    found = {item: part_named(item, program, looks) for item in listed(words) or [words]}
    absent = [absence(item, program, looks) for item, part in found.items() if part is None]
    going = {item: part for item, part in found.items() if part}
    if not going:
        return absent[0]
    read = _without_named(going, staying, situation, looks)
    # Whoever expects a thing to be left does not want the plain light in its place.
    expected = [item for item, part in named.items() if part is None and looks.things(item)]
    if expected and any(isinstance(action, do.Play) for action in read.actions):
        return absence(expected[0], program, looks)
    return joined([*absent, read]) if absent and read.actions else read


def _without_named(
    going: Mapping[str, Part], staying: set[int], situation: Situation, looks: LookReader
) -> Reading:
    program, parts = situation.moment.lamp.program, []
    for item, part in going.items():
        is_all = {*nouns_of(item)} <= looks.layer_words.whole
        if is_all and staying:
            return revision([kinds.Only(part=_part_of(staying, program))], situation, looks)
        if part.layers and staying & {*part.layers}:  # "lose the pictures, but keep the cat"
            if {*part.layers} <= staying:
                return _SAY_WHICH
            part = _part_of({*part.layers} - staying, program)
        is_scene = (part is WHOLE or is_scenery(part)) and part is not BACKGROUND
        if is_scene and not (len(going) > 1 and _is_all_the_scene(item, program, looks)):
            return _without_scene(item, part, situation, looks)
        parts.append(part)
    return _without(parts, situation, looks)


def _part_of(layers: set[int], program: Program) -> Part:
    names = dict.fromkeys(layers_of(program)[index].name or "layer" for index in sorted(layers))
    return Part(" and the ".join(names), tuple(sorted(layers)))


def _latest_layer(program: Program) -> Part | None:
    named = [
        Part(x.name, (i,)) for i, x in enumerate(layers_of(program)) if x.name and not x.opaque
    ]
    return named[-1] if named else None


def _without(parts: Sequence[Part], situation: Situation, looks: LookReader) -> Reading:
    program = situation.moment.lamp.program
    if len(parts) == 1 and parts[0].zone:
        return resolve_zone_off(parts[0], situation, looks)
    if parts == [BACKGROUND] and not layers_of(program):
        return revision([kinds.Background(_BLACK)], situation, looks)
    gone = tuple(dict.fromkeys(index for part in parts for index in part.layers))
    name = " and the ".join(part.name for part in parts if part.layers)
    edits = [kinds.Remove(part=Part(name, gone))] * bool(gone)
    edits += [kinds.Remove(part=part) for part in parts if not part.layers]
    read = revision(edits, situation, looks)
    return ordinary_light() if leaves_nothing(read) else read


def _without_scene(words: str, part: Part, situation: Situation, looks: LookReader) -> Reading:
    program, nouns = situation.moment.lamp.program, nouns_of(words)
    if _is_its_lightning(words, program, looks):
        return revision([confined(kinds.Undecorate("flash"), part, program)], situation, looks)
    if {*nouns} <= looks.layer_words.whole and layers_of(program):
        read = revision([kinds.Only(part=BACKGROUND)], situation, looks)
        return ordinary_light() if leaves_nothing(read) else read
    if not _is_all_the_scene(words, program, looks):
        raise UnsupportedEdit
    return ordinary_light() if part is WHOLE else _without([part], situation, looks)


def _is_its_lightning(words: str, program: Program, looks: LookReader) -> bool:
    effect = looks.layer_words.effect_called(nouns_of(words)[-1:])
    return bool(
        effect and effect.name == "lightning" and effect.name in background_patterns(program)
    )


def _is_all_the_scene(words: str, program: Program, looks: LookReader) -> bool:
    """Whether the words name the scene itself, and not something in it, such as a fire's sparks."""
    nouns, look = nouns_of(words), looks.read(words)
    patterns, effect = background_patterns(program), looks.layer_words.effect_called(nouns[-1:])
    is_named = look and look.source != "command" and look.program.name == program.name
    is_its_effect = effect and patterns <= {*effect.line.split()}
    is_its_effect = is_its_effect or " ".join(nouns) in looks.layer_words.effect  # "the weather"
    is_all = is_named or is_its_effect or nouns == nouns_of(program.name or "")[-len(nouns) :]
    return bool(is_all) and not _is_its_lightning(words, program, looks)


def resolve_only(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    """Keeps the parts that are named. What is not there yet is added, or shown by itself."""
    lamp = situation.moment.lamp
    words = frame.part or frame.look or " and ".join(frame.colors) or None
    items = [] if words is None or is_pronoun(words) else listed(words)
    found = [part_named(item, lamp.program, looks) for item in items] or [in_focus(situation)]
    parts = [part for part in found if part]
    missing = [item for item, part in zip(items, found, strict=False) if part is None]
    added = looks.things(" and ".join(missing)) if missing and parts and lamp.on else None
    if len(parts) < len(found) and not added:
        show = frame.model_copy(update={"operation": "show", "look": words, "part": None})
        shown = resolve_look(show, situation, looks, Wish(words)) if words else None
        if not isinstance(shown, Reading):
            raise UnsupportedEdit
        return shown
    kept = tuple(index for part in parts for index in part.layers)
    if kept and any(part.zone == "ring" for part in parts):
        kept += tuple(i for i, x in enumerate(layers_of(lamp.program)) if x.zone == "ring")
    name = " and the ".join(part.name for part in parts)
    edit: Edit = kinds.Only(part=Part(name, kept, parts[0].zone if not kept else None))
    if kept and any(part is WHOLE or is_scenery(part) for part in parts):
        others = (i for i in range(len(layers_of(lamp.program))) if i not in kept)
        edit = kinds.Remove(part=Part("rest", tuple(others)))
        if not (added or (edit.part and edit.part.layers)):
            return Reading(remark="That is all there is.", adjusts=True)
    is_needed = not kept or bool(edit.part and edit.part.layers)
    return lit(revision([edit] * is_needed + [*(added or ())], situation, looks), situation)
