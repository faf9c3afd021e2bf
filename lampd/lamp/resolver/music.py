"""Resolves requests for light that follows music, and for an end to that."""

from collections.abc import Callable
from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.lamp.resolver.edits.parts import part_named
from lampd.lamp.resolver.edits.revising import as_edit
from lampd.lamp.resolver.looks import resolve_look, saved_called
from lampd.lamp.state import Lamp
from lampd.light.color import hex_of
from lampd.light.edits import is_bare_light
from lampd.light.edits.music import MusicZone, following_music, ignoring_music
from lampd.light.named_colors import kelvin_of
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.compact import pattern_of, program_of
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame
from lampd.words import BEFORE_A_NOUN, bare_words, request_words

_GROUP = "music"
_OTHER_ZONE: dict[MusicZone, MusicZone] = {"ring": "panel", "panel": "ring"}
_ONLY_WHOLE_ZONES = Reading(
    remark="Only the ring, the panel or the whole lamp can follow the music.", adjusts=True
)

Resolve = Callable[[MeaningFrame, Situation, Wish], Reading | NeedsModel]
"""Resolves a frame that says nothing of music."""


def is_about_music(frame: MeaningFrame, situation: Situation) -> bool:
    if frame.operation == "retry" and situation.wish:
        return situation.wish.follows_music or situation.moment.lamp.program.follows_music
    return frame.operation in ("music", "music.off")


def resolve_music(
    frame: MeaningFrame, situation: Situation, looks: LookReader, wish: Wish, resolve: Resolve
) -> Reading | NeedsModel:
    """A look or a colour that is named is resolved as usual, and then made to follow the music."""
    lamp = situation.moment.lamp

    def as_usual(**changes: str | None) -> Reading | NeedsModel:
        return resolve(frame.model_copy(update=changes), situation, wish)

    if not frame.colors and _names_what_shows(frame.look or "", lamp):
        frame = frame.model_copy(update={"look": None, "part": frame.part or frame.look})
    part = part_named(frame.part, lamp.program, looks) if frame.part else None
    zone = part.zone if part else None
    if zone is not None and zone != "ring" and zone != "panel":
        return _ONLY_WHOLE_ZONES
    if frame.operation == "music.off":
        return _stopped(lamp, zone)
    if frame.operation == "retry" and situation.wish:
        names = {scene.name for scene in looks.scenes if scene.group == _GROUP}
        if situation.wish.kind == _GROUP or lamp.program.name in names:
            return _music_scene(situation, looks, situation.wish)
        return _following(resolve_look(frame, situation, looks, wish), None)
    if frame.look:
        if zone == "ring":
            return _following(as_usual(operation="show"), zone)
        # Said with music, "bars" are the scene "music bars", and no pub.
        words = [w for w in bare_words(request_words(frame.look)) if w not in BEFORE_A_NOUN]
        scene = looks.scenes.find([_GROUP, *words])
        look = scene.name if scene and not saved_called(frame.look, situation) else frame.look
        return _following(as_usual(operation="show", look=look, part=None), None)
    colors = [named.color for name in frame.colors if (named := looks.color(name))]
    if len(colors) == len(frame.colors) > 1 and not frame.part:
        name = " and ".join(frame.colors).capitalize()
        stepping = program_of(name, [(pattern_of("music_colors", colors), None)])
        return Reading((do.Play(CompiledProgram(stepping)),))
    if frame.colors:
        return _following(as_usual(operation="color"), zone)
    if zone is None and (not lamp.on or _is_plain_white(lamp)):
        return _music_scene(situation, looks, wish._replace(kind=_GROUP))
    # No layer can pulse by itself, and the reply must not let anyone think so.
    remark = _follows(zone or ("whole lamp" if part and part.layers else None))
    revise = _revise(lamp.program, following_music(lamp.program, zone), remark)
    thaw = () if lamp.frozen_ms is None or frame.time else (do.Hold(frozen=False),)
    return replace(as_edit(revise), actions=(*thaw, revise))


def _names_what_shows(words: str, lamp: Lamp) -> bool:
    """Whether "the snow" is in a layered look, which showing it afresh would throw away."""
    if not (lamp.on and lamp.program.layers) or words.lower().startswith(("a ", "an ")):
        return False
    names = filter(None, (lamp.program.name, *(layer.name for layer in lamp.program.layers)))
    return bool(nouns_of(words)) and nouns_of(words) in map(nouns_of, names)


def _is_plain_white(lamp: Lamp) -> bool:
    """The ordinary light counts too, since nobody chose it."""
    if lamp.program == Lamp.new().program:
        return True
    color = lamp.picture.canvas.mean(axis=0)
    is_bare = is_bare_light(lamp.program)
    return is_bare and bool(kelvin_of(hex_of(color * 255 / max(1, color.max()))))


def _music_scene(situation: Situation, looks: LookReader, wish: Wish) -> Reading:
    """Shows the first music scene that has not shown lately, so asking again gives another."""
    scenes = [scene for scene in looks.scenes if scene.group == _GROUP]
    last_seen = {name: place for place, name in enumerate(situation.lately_shown)}
    scene = min(scenes, key=lambda scene: last_seen.get(scene.name, -1))
    play = do.Play(CompiledProgram(scene.program))
    return Reading((play,), source="scene", wish=wish._replace(follows_music=True), is_recall=True)


def _stopped(lamp: Lamp, zone: MusicZone | None) -> Reading:
    program = lamp.program
    pulse = program.overlay.music if program.overlay else None
    if not program.follows_music:
        return Reading(remark="The light is not following the music.", adjusts=True)
    if zone and program.has_music_effect:
        return Reading(
            remark="This scene follows the music as a whole or not at all.", adjusts=True
        )
    if zone and pulse and pulse.zone != zone:
        rest = _OTHER_ZONE[zone]
        revise = _revise(program, following_music(program, rest), _follows(rest))
    else:
        revise = _revise(program, ignoring_music(program), "No longer following the music.")
    # An edit switches the lamp on, which nobody who says this wants.
    stays_off = () if lamp.on else (do.Switch(on=False),)
    return replace(as_edit(revise), actions=(revise, *stays_off))


def _revise(base: Program, program: Program, remark: str) -> do.Revise:
    return do.Revise((), base, CompiledProgram(program), remark)


def _follows(part: str | None) -> str:
    return f"The {part} is set to follow the music." if part else "Set to follow the music."


def _following(read: Reading | NeedsModel, zone: MusicZone | None) -> Reading | NeedsModel:
    wish = read.wish and read.wish._replace(follows_music=True)
    if isinstance(read, Reading):
        return replace(_with_music(read, zone), wish=wish)
    stand_in = read.stand_in and replace(_with_music(read.stand_in, zone), wish=wish)
    return replace(read, wish=wish or read.wish, stand_in=stand_in)


def _with_music(reading: Reading, zone: MusicZone | None) -> Reading:
    def following(action: do.Action) -> do.Action:
        match action:
            case do.Play(compiled):
                return do.Play(CompiledProgram(following_music(compiled.program, zone)))
            case do.Revise(compiled=compiled, remark=remark):
                compiled = CompiledProgram(following_music(compiled.program, zone))
                remark = f"{remark.removesuffix('.')}, set to follow the music."
                return replace(action, compiled=compiled, remark=remark)
            case do.Briefly(actions=actions) | do.Later(actions=actions):
                return replace(action, actions=tuple(map(following, actions)))
        return action

    return replace(reading, actions=tuple(map(following, reading.actions)))
