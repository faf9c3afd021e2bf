"""Adds layers, takes them away, and gives zones a light of their own."""

import contextlib
import copy
from typing import assert_never

from lampd.light.edits import kinds
from lampd.light.edits.arranging import arrange, by_place, middle_of
from lampd.light.edits.draft import Json
from lampd.light.edits.kinds import NothingToChange, Part, Spot, UnsupportedEdit
from lampd.light.edits.stack import (
    BLACK,
    StackDraft,
    is_effect,
    is_figure,
    is_fill,
    pattern_in,
    solid,
)
from lampd.light.edits.steps import edited_command
from lampd.light.frame import HEIGHT
from lampd.light.layers import OPPOSITES, Zone
from lampd.light.patterns import has_backdrop
from lampd.light.program import Program, holding

_SKIES = ("horizon", "clouds", "swirl", "sunrise")
# These show one thing in the middle, which a picture in that place would hide.
_CLEAR_OF: dict[str, Spot] = {"candle": "top", "heartbeat": "bottom"}
_HALVES: tuple[Zone, ...] = ("top", "bottom", "left", "right")


def restack(stack: StackDraft, edit: kinds.StackEdit) -> None:
    part = edit.part or kinds.BACKGROUND
    match edit:
        case kinds.Fill(zone, look, soft):
            _fill(stack, zone, look, soft=soft)
        case kinds.AddScene(look):
            _add_scene(stack, look)
        case kinds.AddLayer():
            _add(stack, edit)
        case kinds.Remove():
            _remove(stack, part)
        case kinds.Only():
            _keep_only(stack, part)
        case kinds.SetLevel(level):
            _set_level(stack, part, level)
        case kinds.Exchange():
            _exchange(stack, part)
        case _:
            assert_never(edit)


def layers_in(stack: StackDraft, part: Part) -> list[Json]:
    return [stack.layers[index] for index in part.layers]


def set_zone_level(stack: StackDraft, zone: Zone, level: float) -> None:
    stack.drop(stack.level_of(zone))
    if abs(level - 1) > 0.05:
        stack.add({"zone": zone, "level": round(level, 3)})


def _light_up(stack: StackDraft, zone: Zone | None) -> None:
    """Whoever puts something in a zone that is off wants to see it."""
    if (level := stack.level_of(zone)) and not level.get("level", 1):
        stack.drop(level)


def _fill(stack: StackDraft, zone: Zone | None, look: Program, *, soft: bool = False) -> None:
    written = look.to_dict()
    if zone is None:
        stack.drop(*(x for x in stack.layers if is_fill(x) and x.get("zone") != "ring"))
        stack.set_steps(written)
        _light_up(stack, "panel")
        return
    command = written["steps"][0]["command"]
    if command["type"] != "pattern":
        raise UnsupportedEdit
    if written["steps"][1:]:  # a zone has no steps, so it eases through their colours
        colors = [step["command"].get("params", {}).get("color") for step in written["steps"]]
        if None in colors:
            raise UnsupportedEdit
        params = {"palette": colors[:8], "speed": sum(s["duration"] or 0 for s in written["steps"])}
        command = {"type": "pattern", "name": "cycle", "params": params}
    neighbours = (stack.fill_of(zone), stack.fill_of(OPPOSITES.get(zone)))
    is_soft = soft or any(layer and layer.get("soft") for layer in neighbours)
    covered = (*_HALVES, "middle", "panel") if zone == "panel" else (zone,)
    stack.drop(*map(stack.fill_of, covered))
    layer: Json = {"name": look.name.lower()} if look.name else {}
    layer |= {"command": command, "zone": zone, "opaque": True}
    stack.add(layer | ({"soft": True} if is_soft and zone not in ("ring", "panel") else {}))
    _light_up(stack, zone)


def _add_scene(stack: StackDraft, look: Program) -> None:
    command = look.to_dict()["steps"][0]["command"]
    if stack.color or look.steps[1:]:
        _fill(stack, None, look)
    elif command == stack.command:
        raise NothingToChange("That is showing already.")
    elif has_backdrop(command.get("name", "")):
        stack.add({"name": (look.name or command["name"]).lower(), "command": command})
    else:
        _fill(stack, "top" if command.get("name") in _SKIES else "bottom", look, soft=True)


def _add(stack: StackDraft, edit: kinds.AddLayer) -> None:
    layer = edit.layer.model_dump(mode="json", exclude_unset=True)
    old = layers_in(stack, edit.part) if edit.part else []
    figures = by_place(stack.figures)
    if edit.part and not (old or edit.part.zone):
        stack.set_background(solid(BLACK))
    twins = [x for x in stack.layers if _is_twin(x, layer)]
    places = [i for i, figure in enumerate(figures) if any(figure is x for x in (*old, *twins))]
    stack.drop(*old, *twins)
    _light_up(stack, edit.layer.zone or "panel")
    if not edit.layer.is_figure:
        stack.add(layer | _zone_for(edit.spot))
        if places:
            _close_ranks(stack)
        return

    added = [copy.deepcopy(layer) for _ in range(max(edit.count, len(old) * bool(places)))]
    for figure in added:
        stack.add(figure)
    others = [figure for figure in figures if any(figure is x for x in stack.layers)]
    leaning = edit.leaning or _CLEAR_OF.get((stack.command or {}).get("name", ""))
    spot = edit.spot or (None if stack.color else leaning)
    if places and not edit.spot:
        at, spot = places[0], _spot_of(figures[places[0]])
    else:
        at = 0 if _goes_first(edit.spot or edit.leaning, others) else len(others)
    arrange(stack, [*others[:at], *added, *others[at:]], spot)
    for figure in added if edit.size_steps else ():
        with contextlib.suppress(NothingToChange, UnsupportedEdit):
            resize = kinds.Adjust(edit.size_steps, "size")
            figure["command"] = edited_command(figure["command"], resize, stack.pictures)


def _is_twin(old: Json, new: Json) -> bool:
    """A look has one clock, and one of each effect in a zone. It may have two cats."""
    if pattern_in(new) == "clock":
        return pattern_in(old) == "clock"
    is_alike = all(old.get(key) == new.get(key) for key in ("name", "zone"))
    return is_effect(new) and is_effect(old) and is_alike


def _zone_for(spot: Spot | None) -> Json:
    zone = next((half for half in _HALVES if half in (spot or "")), None)
    return {"zone": zone, "soft": True} if zone else {}


def _spot_of(figure: Json) -> Spot | None:
    down = middle_of(figure)[1] - HEIGHT / 2
    return "top" if down < -1.5 else "bottom" if down > 1.5 else None


def _goes_first(spot: Spot | None, others: list[Json]) -> bool:
    if spot and spot != "centre":
        return "top" in spot or spot == "left"
    return len(others) == 1 and _spot_of(others[0]) == "bottom"


def _close_ranks(stack: StackDraft) -> None:
    """Gives the figures that are left the room that has come free."""
    figures = by_place(stack.figures)
    keeps_its_place = len(figures) == 1 and not stack.color and pattern_in(figures[0]) != "clock"
    arrange(stack, figures, _spot_of(figures[0]) if keeps_its_place else None)


def _remove(stack: StackDraft, part: Part) -> None:
    gone = layers_in(stack, part)
    if part.zone:
        set_zone_level(stack, part.zone, 0)
    elif not gone:
        _fill(stack, None, holding("Black", solid(BLACK)))
    stack.drop(*gone)
    if any(map(is_figure, gone)):
        _close_ranks(stack)


def _keep_only(stack: StackDraft, part: Part) -> None:
    if part.zone:
        if part.zone not in OPPOSITES:
            raise UnsupportedEdit
        _light_up(stack, part.zone)
        set_zone_level(stack, OPPOSITES[part.zone], 0)
        return
    kept = layers_in(stack, part)
    if not kept:
        stack.layers = [x for x in stack.layers if is_effect(x) and not x.get("name")]
    elif is_fill(kept[0]):
        stack.layers = []
        stack.set_background(kept[0]["command"], kept[0].get("name"))
    else:
        stack.layers = []
        stack.set_background(solid(BLACK))
        stack.layers = kept
        arrange(stack, by_place(stack.figures))


def _set_level(stack: StackDraft, part: Part, level: float) -> None:
    if part.zone:
        set_zone_level(stack, part.zone, level)
        return
    if not part.layers:
        raise UnsupportedEdit
    for layer in layers_in(stack, part):
        layer.pop("level", None)
        layer |= {"level": level} if level < 1 else {}


def _exchange(stack: StackDraft, part: Part) -> None:
    if part.zone:
        _exchange_zones(stack, part.zone)
        return
    one, other = layers_in(stack, part)
    swapped = [other if x is one else one if x is other else x for x in by_place(stack.figures)]
    arrange(stack, swapped)


def _exchange_zones(stack: StackDraft, zone: Zone) -> None:
    """Of two opposite zones only one has a light of its own, and the other shows the background."""
    pair = (zone, OPPOSITES.get(zone))
    fill = stack.fill_of(pair[0]) or stack.fill_of(pair[1])
    for level in [*filter(None, map(stack.level_of, pair))]:
        level["zone"] = OPPOSITES.get(level["zone"], level["zone"])
    if fill is None:
        return
    if (command := stack.command) is None or command["type"] != "pattern":
        raise UnsupportedEdit
    name = stack.background_name if stack.color else stack.background.get("name") or "light"
    stack.set_background(fill["command"], fill.get("name"))
    fill |= {"command": command, "name": name.lower()}
