"""Applies an edit of colour, speed, size or place to the parts of a stack that it is meant for."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lampd.light.edits import kinds
from lampd.light.edits.arranging import arrange, by_place
from lampd.light.edits.draft import Json
from lampd.light.edits.kinds import STEP_FACTORS, Edit, NothingToChange, UnsupportedEdit
from lampd.light.edits.stack import StackDraft, is_effect, is_figure, is_fill, pattern_in
from lampd.light.edits.stacking import layers_in, set_zone_level
from lampd.light.edits.steps import edited_command, pointless, with_steps_edited
from lampd.light.layers import MAX_LEVEL, Zone
from lampd.light.palettes import Hsv
from lampd.light.program import read_program

_PULSE_MS = {"pulse": 3000, "flash": 800}
_PULSING_NAMES = {"pulse": "pulsing", "flash": "flashing"}
_FAINTEST = 0.05
_FROM_OFF = 0.3
_ZONE_OF_WAY: dict[str, Zone] = {"up": "top", "down": "bottom", "left": "left", "right": "right"}


def edit_layers(stack: StackDraft, edit: Edit) -> None:
    part = edit.part
    if isinstance(edit, kinds.Decorate):
        decorate = _sparkle if edit.decoration == "sparkle" else _pulse
        decorate(stack, edit, part.zone if part else None)
    elif isinstance(edit, kinds.Undecorate) and _undecorate(stack, edit):
        pass
    elif part is None:
        _edit_all(stack, edit)
    elif part.zone:
        _edit_zone(stack, part.zone, edit)
    elif part.layers:
        _any_of([partial(_edit_layer, stack, layer, edit) for layer in layers_in(stack, part)])
    else:
        _edit_background(stack, edit)


def _any_of(changes: Sequence[Callable[[], None]]) -> None:
    """Makes every change that can be made. If none can, it raises the most telling refusal."""
    refusals: list[Exception] = []
    for change in changes:
        try:
            change()
        except (NothingToChange, UnsupportedEdit) as refusal:
            refusals.append(refusal)
    if len(refusals) == len(changes):
        raise next((r for r in refusals if isinstance(r, NothingToChange)), UnsupportedEdit())


def _edit_all(stack: StackDraft, edit: Edit) -> None:
    """An edit that names no part goes to those that people would mean by it."""
    layers, with_background = [x for x in stack.layers if x.get("command")], not stack.is_black
    figures, effects = stack.figures, [x for x in layers if is_effect(x) and x.get("name")]
    match edit:
        case kinds.Adjust(_, "size") | kinds.Nudge() | kinds.Place() | kinds.Flip() if figures:
            layers, with_background = figures, False
        case kinds.Animate() if figures:
            layers, with_background = figures, False
        case kinds.Recolor() if figures and stack.is_black:
            layers, with_background = figures, False
        case kinds.Adjust(_, "size" | "density") if effects:
            layers, with_background = effects, False
        case kinds.Nudge() | kinds.Place() | kinds.Animate() | kinds.Background():
            layers, with_background = [], True
        case kinds.Recolor() | kinds.SwapColors() if with_background:
            layers = [x for x in layers if is_fill(x) and isinstance(edit, kinds.Recolor)]
    changes = [partial(_edit_layer, stack, layer, edit) for layer in layers]
    _any_of([partial(_edit_background, stack, edit)] * with_background + changes)


def _edit_background(stack: StackDraft, edit: Edit) -> None:
    background = read_program(stack.background)
    stack.background = with_steps_edited(background, edit, stack.pictures).to_dict()


def _edit_zone(stack: StackDraft, zone: Zone, edit: Edit) -> None:
    if isinstance(edit, kinds.Adjust) and edit.axis == "level":
        level = (stack.level_of(zone) or {}).get("level", 1)
        wanted = level * STEP_FACTORS["level"] ** edit.steps
        if level:
            set_zone_level(stack, zone, min(MAX_LEVEL, max(_FAINTEST, wanted)))
        elif edit.steps > 0:
            set_zone_level(stack, zone, _FROM_OFF)
        return
    within = [x for x in stack.layers if x.get("zone") == zone and x.get("command")]
    if zone == "panel" and not within and (stack.figures or stack.fill_of("ring")):
        _any_of(
            [partial(_edit_layer, stack, x, edit) for x in stack.figures]
            or [partial(_edit_background, stack, edit)]
        )
        return
    if not within:  # the zone gets a copy of the background, which can then differ from the rest
        if stack.command is None or stack.command["type"] != "pattern":
            raise UnsupportedEdit
        command = copy.deepcopy(stack.command)
        if stack.is_black and stack.figures:
            command["params"]["color"] = stack.glow
        within = [{"command": command, "zone": zone, "opaque": True}]
        stack.add(within[0])
    _any_of([partial(_edit_layer, stack, layer, edit) for layer in within])


def _edit_layer(stack: StackDraft, layer: Json, edit: Edit) -> None:
    is_drawn = layer["command"]["type"] == "render"
    match edit:
        case kinds.Place(spot) if is_figure(layer) and (stack.figures[1:] or " " in spot):
            others = [x for x in by_place(stack.figures) if x is not layer]
            if spot == "centre" or (others and spot in ("left", "right")):
                _edit_command(stack, layer, edit)
            else:
                arrange(stack, [layer, *others] if "top" in spot else [*others, layer], spot)
        case kinds.Place(spot) if not is_drawn:
            _set_zone(layer, next((z for z in _ZONE_OF_WAY.values() if z in spot), None), edit)
        case kinds.Nudge(_, "up" | "down" as way) if (
            pattern_in(layer) == "clock" and stack.figures[1:]
        ):
            _edit_layer(stack, layer, kinds.Place("top" if way == "up" else "bottom"))
        case kinds.Nudge(_, way) if not is_drawn:
            _set_zone(layer, _ZONE_OF_WAY[way], edit)
        case kinds.Adjust(steps, "size") if pattern_in(layer) == "clock":
            _resize_clock(stack, layer, edit, is_larger=steps > 0)
        case kinds.Adjust(steps, "level") if (is_effect(layer) and steps < 0) or "level" in layer:
            level = max(_FAINTEST, layer.pop("level", 1) * STEP_FACTORS["level"] ** steps)
            layer |= {"level": round(level, 3)} if level < 0.98 else {}
        case _:
            _edit_command(stack, layer, edit)


def _edit_command(stack: StackDraft, layer: Json, edit: Edit) -> None:
    layer["command"] = edited_command(layer["command"], edit, stack.pictures)
    if is_fill(layer) and pattern_in(layer) == "solid":
        layer.pop("name", None)  # it was that of the colour


def _set_zone(layer: Json, zone: Zone | None, edit: Edit) -> None:
    if is_fill(layer):
        raise UnsupportedEdit
    if is_figure(layer) and zone in ("left", "right"):
        raise NothingToChange("The clock is as wide as the lamp.")
    if layer.get("zone") == zone:
        raise pointless(edit)
    layer.pop("zone", None)
    layer.pop("soft", None)
    layer |= {"zone": zone} | ({"soft": True} if is_effect(layer) else {}) if zone else {}


def _resize_clock(stack: StackDraft, clock: Json, edit: Edit, *, is_larger: bool) -> None:
    """The clock has two sizes. At the larger it leaves no room, so other figures take turns."""
    if is_larger != ("zone" in clock):
        raise pointless(edit)
    others = [figure for figure in by_place(stack.figures) if figure is not clock]
    if not is_larger:
        arrange(stack, [clock, *others], "top")
        return
    for figure in (*others, clock):
        arrange(stack, [figure])
        figure |= {"turn": "all"} if others else {}


def _decorations(stack: StackDraft, pattern: str, zone: Zone | None) -> list[Json]:
    layers = (x for x in stack.layers if is_effect(x) and pattern_in(x) == pattern)
    return [layer for layer in layers if zone in (None, layer.get("zone"))]


def _sparkle(stack: StackDraft, edit: kinds.Decorate, zone: Zone | None) -> None:
    """Adds a layer of sparkles, or changes those that a layer or the background has."""
    denser = kinds.Adjust(edit.steps, "density")
    patterns = {step["command"].get("name") for step in stack.background["steps"]}
    twinkles = patterns & {"sparkle", "twinkle"} or ("stars" in patterns and edit.steps < 0)
    if own := _decorations(stack, "sparkle", zone):
        for layer in own:
            params = layer["command"].setdefault("params", {})
            if edit.color and edit.color != params.get("color"):
                params["color"] = edit.color
            else:
                _edit_layer(stack, layer, denser)
    elif twinkles and not (edit.color or zone):
        _edit_background(stack, denser)
    elif edit.steps < 0:
        raise NothingToChange("It has no sparkles.")
    else:
        ground = Hsv.of(stack.color or "#000000")
        is_on_white = ground.saturation < 0.3 and ground.value > 0.8
        color = edit.color or ("#ffb020" if is_on_white else "#ffffff")
        density = min(1, max(0.02, 0.12 * STEP_FACTORS["density"] ** (edit.steps - 1)))
        _lay(stack, "sparkles", "sparkle", {"color": color, "density": round(density, 3)}, zone)


def _pulse(stack: StackDraft, edit: kinds.Decorate, zone: Zone | None) -> None:
    """A picture or a text pulses by itself. Anything else gets a layer that makes it pulse."""
    named = layers_in(stack, edit.part) if edit.part else []
    drawings = [layer for layer in named if is_figure(layer) and not pattern_in(layer)]
    faster, period_ms = kinds.Adjust(edit.steps, "speed"), _PULSE_MS[edit.decoration]
    if drawings and edit.steps > 0:
        move = kinds.Animate("pulse" if edit.decoration == "pulse" else "blink")
        _any_of([partial(_edit_layer, stack, drawing, move) for drawing in drawings])
    elif own := _decorations(stack, "breathing", zone):
        for layer in own:
            _edit_layer(stack, layer, faster)
            params = layer["command"]["params"]
            params["speed"] = min(params["speed"], period_ms) if edit.steps > 0 else params["speed"]
    elif edit.steps < 0:  # fewer flashes, or less flicker
        edit_layers(stack, replace(faster, part=edit.part))
    else:
        _lay(stack, _PULSING_NAMES[edit.decoration], "breathing", {"speed": period_ms}, zone)


def _lay(stack: StackDraft, name: str, pattern: str, params: Json, zone: Zone | None) -> None:
    command = {"type": "pattern", "name": pattern, "params": params}
    stack.add({"name": name, "command": command} | ({"zone": zone} if zone else {}))


def _undecorate(stack: StackDraft, edit: kinds.Undecorate) -> bool:
    """Removes the layers that sparkle, pulse or flash. Returns False if there are none."""
    patterns = {"sparkle": ("sparkle", "twinkle"), "pulse": ("breathing",)}.get(
        edit.decoration, ("sparkle", "breathing", "lightning")
    )
    zone = edit.part.zone if edit.part else None
    found = [x for x in stack.layers if is_effect(x) and pattern_in(x) in patterns]
    found = [x for x in found if edit.part is None or (zone and zone == x.get("zone"))]
    stack.drop(*found)
    return bool(found)
