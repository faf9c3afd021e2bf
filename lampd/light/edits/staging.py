"""Edits what stands where: the colour of a zone, a figure in front, and a pattern behind it."""

import itertools

from lampd.light.edits.draft import Json, ProgramDraft, slots_of
from lampd.light.edits.kinds import UnsupportedEdit, Zone
from lampd.light.figures import PictureSource, drawing_of, sprite_of
from lampd.light.frame import HEIGHT, WIDTH
from lampd.light.named_colors import plain_name
from lampd.light.palettes import Hsv, mixed
from lampd.light.patterns import PATTERNS, has_backdrop

_HALVES: dict[Zone, Json] = {
    "top": {"x": 0, "y": 0, "w": WIDTH, "h": HEIGHT // 2},
    "bottom": {"x": 0, "y": HEIGHT // 2, "w": WIDTH, "h": HEIGHT // 2},
    "left": {"x": 0, "y": 0, "w": WIDTH // 2, "h": HEIGHT},
    "right": {"x": WIDTH // 2, "y": 0, "w": WIDTH // 2, "h": HEIGHT},
}
_OPPOSITES: tuple[tuple[Zone, Zone], ...] = (
    ("top", "bottom"),
    ("left", "right"),
    ("ring", "panel"),
)
# The scene must still show round a figure that is put before it.
_FIGURE_SIZE = 0.8
_BRIGHTEST_GROUND = 0.3


def zone_colors(command: Json) -> dict[Zone, str] | None:
    """Returns the colours of a plain light's zones, the hindmost first. Any other has none."""
    if command.get("name") in ("solid", "gradient"):
        color = _main_color(command)
        return {"ring": color, "panel": color}
    if command["type"] != "render" or command.get("backdrop") or command.get("movement"):
        return None
    zones = {_zone_of(element): element.get("color") for element in command["elements"]}
    if None in zones or "panel" not in zones or not command.get("halo"):
        return None
    return {"ring": command["halo"], **{zone: color for zone, color in zones.items() if zone}}


def _zone_of(element: Json) -> Zone | None:
    if element["type"] == "fill":
        return "panel"
    halves = (zone for zone, box in _HALVES.items() if box.items() <= element.items())
    return next(halves, None) if element["type"] == "rect" else None


def _main_color(pattern: Json) -> str:
    colors = [slot.color for slot in slots_of(pattern)]
    if pattern["name"] == "gradient":
        return mixed(colors[0], colors[1], 0.5)
    return max(colors, key=lambda color: Hsv.of(color).value * Hsv.of(color).saturation)


def shown_colors(command: Json) -> dict[Zone, str]:
    """Returns a colour for each zone that has one. A picture has only its ring."""
    if zones := zone_colors(command):
        return dict.fromkeys(_HALVES, zones["panel"]) | zones
    return {"ring": command["halo"]} if command.get("halo") else {}


def name_of(command: Json) -> str:
    """Names a plain light by the colours that show, and not by those that are painted over."""
    names = {zone: plain_name(color) for zone, color in (zone_colors(command) or {}).items()}
    quarters = (
        next(names[zone] for zone in reversed(names) if zone in ("panel", *halves))
        for halves in itertools.product(("top", "bottom"), ("left", "right"))
    )
    panel = " and ".join(dict.fromkeys(name for name in quarters if name != "black"))
    ring = "off" if names["ring"] == "black" else f"in {names['ring']}"
    name = panel if panel == names["ring"] else f"{panel or 'dark'} with the ring {ring}"
    return name.capitalize()


def paint(draft: ProgramDraft, zone: Zone, color: str) -> None:
    for command in draft.commands:
        if zones := zone_colors(command):
            kept: dict[Zone, str] = {"ring": zones["ring"]} if zone == "panel" else zones
            kept.pop(zone, None)  # the latest half lies in front
            _become(command, _zoned(kept | {zone: color}))
        elif zone == "ring" and command["type"] == "render" and not command.get("backdrop"):
            command["halo"] = color
        elif zone != "ring" and len(draft.commands) == 1 and command in draft.patterns:
            # A pattern runs over all the LEDs or none, so its main colour stays in its place.
            main = _main_color(command)
            _become(command, _zoned({"ring": main, "panel": main, zone: color}))
        else:
            raise UnsupportedEdit


def _zoned(zones: dict[Zone, str]) -> Json:
    halves = [{"type": "rect", **_HALVES[z], "color": zones[z]} for z in zones if z in _HALVES]
    fill = {"type": "fill", "color": zones["panel"]}
    return {"type": "render", "elements": [fill, *halves], "halo": zones["ring"]}


def exchange(draft: ProgramDraft) -> bool:
    """Swaps the halves of a plain light, or else its ring and panel. False if it has none."""
    zones = zone_colors(draft.commands[0])
    if not (zones and draft.drawings) or len(draft.commands) > 1:
        return False
    one, other = next(pair for pair in _OPPOSITES if zones.keys() & pair)
    swapped = {one: zones.get(other, zones["panel"]), other: zones.get(one, zones["panel"])}
    _become(draft.commands[0], _zoned(zones | swapped))
    return True


def set_figure(draft: ProgramDraft, name: str | None, pictures: PictureSource | None) -> None:
    """Puts a picture before a pattern, or takes it away. There is room for only one."""
    for command in [step["command"] for step in draft.steps]:
        if name and pictures and command in draft.patterns and command["name"] != "clock":
            figure = drawing_of(sprite_of(pictures, name, _FIGURE_SIZE))
            _become(command, figure | {"backdrop": dict(command)})
        elif name is None and command.get("backdrop"):
            _become(command, command["backdrop"])
        else:
            raise UnsupportedEdit


def set_pattern(draft: ProgramDraft, name: str) -> None:
    """Puts a pattern behind a drawing, over a plain light, or in the place of another."""
    for command in [step["command"] for step in draft.steps]:
        params: Json = {}
        zones = zone_colors(command)
        if zones and has_backdrop(name):
            ground = Hsv.of(zones["panel"])
            dark = ground._replace(value=min(ground.value, _BRIGHTEST_GROUND)).color
            params["palette"] = [dark, *PATTERNS[name].defaults["palette"][1:]]
        pattern = {"type": "pattern", "name": name, "params": params}
        if zones and command["type"] == "render":  # its name tells of zones that will be gone
            draft.data["name"] = name.capitalize()
        is_drawing = command["type"] == "render" and not zones
        _become(command, command | {"backdrop": pattern} if is_drawing else pattern)


def _become(command: Json, other: Json) -> None:
    command.clear()
    command.update(other)
