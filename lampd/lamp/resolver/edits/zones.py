"""Gives the ring, the panel, a half or the background a light, a level or the other's light."""

from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation, joined
from lampd.lamp.resolver.edits.revising import as_edit, leaves_nothing, lit, revision, steps_of
from lampd.lamp.resolver.levels import resolve_level
from lampd.lamp.state import MAX_BRIGHTNESS
from lampd.light.edits import UnsupportedEdit, kinds
from lampd.light.edits.kinds import Part
from lampd.light.layers import OPPOSITES, Layer
from lampd.light.preview import preview
from lampd.light.program import Program, holding
from lampd.looks.describe import LookReader
from lampd.looks.describe.layer_words import nouns_of
from lampd.understand.meaning import MeaningFrame
from lampd.words import plain_words

_DIMMEST_PERCENT = 5
_BRIGHTER = 1.1
_SAMPLED_MS = (500, 1700)


def resolve_scenery(words: str, part: Part, situation: Situation, looks: LookReader) -> Reading:
    """Shows a scene in a zone, or behind all the layers."""
    if part.zone and names_the_opposite(words, part, looks):
        light = _light_of(OPPOSITES[part.zone], situation)
        return revision([kinds.Fill(part.zone, light)], situation, looks)
    look = looks.read(words, situation.main_color)
    if (look is None or look.source == "picture") and (
        effect := looks.layer_words.effect_called(plain_words(words))
    ):
        look = looks.scene_in(effect.name)
    if look is None or look.source == "picture":
        near = looks.nearest(words, situation.main_color)
        look = near.look if near.is_whole else looks.scene_in(words)
    if look is None or look.source == "picture":
        raise UnsupportedEdit
    return lit(revision([kinds.Fill(part.zone, look.program)], situation, looks), situation)


def names_the_opposite(words: str, part: Part, looks: LookReader) -> bool:
    other = looks.layer_words.place_named(words) if len(nouns_of(words)) == 1 else None
    return bool(part.zone and other and OPPOSITES.get(part.zone) == other)


def _light_of(zone: str, situation: Situation) -> Program:
    """A zone's own light, or else the background, for "match the ring to the panel"."""
    program = situation.moment.lamp.program
    for layer in reversed(program.layers):
        if layer.zone == zone and layer.opaque and layer.command:
            command = layer.command.model_dump(mode="json", exclude_unset=True)
            return holding(layer.name or zone, command)
    return program.model_copy(update={"layers": ()})


def resolve_zone_off(part: Part, situation: Situation, looks: LookReader) -> Reading:
    """With the last zone, the lamp goes off and keeps its look. A lamp that is off stays off."""
    read, off = revision([kinds.Remove(part=part)], situation, looks), do.Switch(on=False)
    if leaves_nothing(read):
        return Reading((off,))
    stays_off = read.actions and not situation.moment.lamp.on
    return replace(read, actions=(*read.actions, off)) if stays_off else read


def resolve_level_of(
    part: Part, frame: MeaningFrame, situation: Situation, looks: LookReader
) -> Reading:
    """A part's level is a share of the lamp's."""
    program = situation.moment.lamp.program
    if frame.operation == "toggle":
        is_off = any(x.zone == part.zone and not (x.command or x.level) for x in program.layers)
        frame = frame.model_copy(update={"operation": "on" if is_off else "off"})
    if frame.operation in ("brighter", "dimmer") and frame.percent is None:
        steps = steps_of(frame, 1 if frame.operation == "brighter" else -1, "level")
        return _shaded(part, steps, situation, looks)
    read = resolve_level(frame, situation)
    match read.actions[:1]:
        case (do.Switch(on=False),) if part.zone:
            return resolve_zone_off(part, situation, looks)
        case (do.Switch(on=True),):
            level = 1.0
        case (do.SetBrightness(percent),):
            level = max(percent, _DIMMEST_PERCENT) / 100
        case _:
            raise UnsupportedEdit
    if not (part.zone or part.layers):
        return _shaded(part, 1 if level > 0.5 else -2, situation, looks) if level < 1 else read
    return lit(revision([kinds.SetLevel(level, part=part)], situation, looks), situation)


def _shaded(part: Part, steps: float, situation: Situation, looks: LookReader) -> Reading:
    """A zone that is at its fullest gets brighter with the lamp, while the other is held back."""
    lamp = situation.moment.lamp
    read = revision([kinds.Adjust(steps, "level", part=part)], situation, looks)
    after = next((a.compiled.program for a in read.actions if isinstance(a, do.Revise)), None)
    other = OPPOSITES.get(part.zone) if part.zone else None
    if steps > 0 and part.layers and after is None:  # it stands out more from a dimmer ground
        return revision([kinds.Adjust(-steps, "level", part=kinds.BACKGROUND)], situation, looks)
    if steps < 0 or other is None or (after and _has_gained(lamp.program, after, part)):
        return read
    held_back = kinds.Adjust(-steps, "level", part=Part(other, zone=other))
    rise = as_edit(do.ScaleBrightness(kinds.STEP_FACTORS["level"] ** steps))
    if lamp.brightness == MAX_BRIGHTNESS:
        return Reading(remark="That is as far as it goes.", adjusts=True)
    return joined([rise, revision([held_back], situation, looks)])


def _has_gained(before: Program, after: Program, part: Part) -> bool:
    shares = Layer(zone=part.zone).shares()
    old, new = (sum((shares @ f).sum() for f in preview(p, _SAMPLED_MS)) for p in (before, after))
    return bool(new > _BRIGHTER * old)
