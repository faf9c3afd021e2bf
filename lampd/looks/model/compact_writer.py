"""Writes a program in the compact form, for a model that is to change it."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from lampd.errors import BadInput
from lampd.light.edits.draft import ProgramDraft
from lampd.light.figures import dot_counts, sprite_of
from lampd.light.layers import Layer
from lampd.light.patterns import PATTERNS
from lampd.light.program import Program, holding
from lampd.looks.compact import DENSITIES, SPEEDS, UNITS_MS, expand
from lampd.looks.pictures import Pictures

Json = dict[str, Any]


def compact_form_of(program: Program, pictures: Pictures | None = None) -> Json | None:
    """Returns the program in the compact form.

    Returns None if the program would not read back the same, as a free drawing would not.
    """
    draft = ProgramDraft(program)
    is_looped = bool(program.loop)
    with contextlib.suppress(BadInput, LookupError, ValueError):
        lines = [" ".join(_line(step, pictures)) for step in draft.steps]
        lines[0] += " +music" if program.overlay and program.overlay.music else ""
        again = expand("", lines, loop=is_looped, pictures=pictures)
        if _visible_parts(again) == _visible_parts(program):
            form = {"name": program.name or "Light", "steps": lines}
            form |= {"layers": layer_lines(program, pictures)} if program.layers else {}
            return form | {"loop": True} if is_looped else form
    return None


def layer_lines(program: Program, pictures: Pictures | None) -> list[str]:
    """Returns a line for each layer. It tells what the layer is, and not its size or place."""
    return [" ".join(_layer(layer, pictures)) for layer in program.layers]


def _layer(layer: Layer, pictures: Pictures | None) -> Iterator[str]:
    if layer.zone and not layer.is_figure:
        yield (
            layer.zone + " soft" * layer.soft + " clear" * bool(layer.command and not layer.opaque)
        )
    if layer.command:
        command = ProgramDraft(holding("", layer.command)).commands[0]
        try:
            yield from list(
                _figure(command, pictures) if "elements" in command else _pattern(command)
            )
        except (BadInput, LookupError):  # a free drawing, or a pattern that we do not know
            yield "picture " + " ".join(re.findall("[a-z]{2,14}", layer.name or "drawing")[:3])
    if layer.level != 1 or not layer.command:
        yield f"level {layer.level:.3g}" if layer.level else "off"


def _figure(drawing: Json, pictures: Pictures | None) -> Iterator[str]:
    fill = {"type": "fill", "color": "#000000"}
    return _drawing(drawing | {"elements": [fill, *drawing["elements"]]}, pictures)


def _visible_parts(program: Program) -> object:
    """Returns what two programs must share to look the same.

    A picture's shades are left out, since a tint only comes near them.
    """
    draft = ProgramDraft(program)
    for drawing in draft.drawings:
        drawing.pop("halo", None)
        for element in drawing["elements"]:
            element.pop("palette", None)
    loop, ids = program.loop, [step.id for step in program.steps]
    looping = loop and (
        loop.passes,
        ids.index(loop.start_step or ids[0]),
        ids.index(loop.end_step or ids[-1]),
    )
    return draft.commands, [step.duration_ms for step in program.steps], looping


def _line(step: Json, pictures: Pictures | None) -> Iterator[str]:
    command = step["command"]
    yield from _drawing(command, pictures) if command["type"] == "render" else _pattern(command)
    if step.get("duration"):
        yield f"for {_time(step['duration'])}"


def _time(length_ms: float) -> str:
    unit = next((u for u in reversed(UNITS_MS) if length_ms % UNITS_MS[u] == 0), "ms")
    return f"{length_ms / UNITS_MS[unit]:.0f}{unit}"


def _short_hex(color: str) -> str:
    return "#" + color[1::2] if color[1::2] == color[2::2] else color


def _pattern(command: Json) -> Iterator[str]:
    params, defaults = command["params"], PATTERNS[command["name"]].defaults
    yield command["name"]
    listed = (params[key] for key in ("color", "color2", "bgColor") if key in params)
    yield from map(_short_hex, params["palette"]) if "palette" in params else listed
    if (period_ms := params.get("speed")) != defaults.get("speed"):
        words = (
            word for word, ratio in SPEEDS.items() if round(defaults["speed"] * ratio) == period_ms
        )
        yield next(words, f"period {_time(period_ms)}")
    if (density := params.get("density")) != defaults.get("density"):
        usual = defaults["density"]
        words = (w for w, ratio in DENSITIES.items() if round(min(1, usual * ratio), 3) == density)
        yield next(words, f"density {density}")
    if params.get("reverse"):
        yield "reverse"


def _drawing(command: Json, pictures: Pictures | None) -> Iterator[str]:
    fill, figure = command["elements"][0], command["elements"][-1]
    has_ground = fill["color"] != "#000000"
    if figure["type"] == "text":
        yield f"text '{figure['content']}' {_short_hex(figure['color'])}"
    else:
        yield f"picture {figure['name']}"
        usual = pictures and sprite_of(pictures, figure["name"], figure.get("size", 1))
        is_tinted = usual and figure["palette"] != usual["palette"]
        if is_tinted or has_ground:
            counts = dot_counts(figure["rows"], figure["palette"])
            yield _short_hex(figure["palette"][counts.index(max(counts))])
    if has_ground:
        yield _short_hex(fill["color"])
    if command.get("movement"):
        yield command["movement"]["name"]
        if command["movement"].get("speed") and not command.get("backdrop"):
            yield f"period {_time(command['movement']['speed'])}"
    if command.get("backdrop"):
        yield "over"
        yield from _pattern(command["backdrop"])
