"""Reads a layer in the compact form, which has one short line for each.

snow #000 #fff slow
top picture moon
ring solid #f80
bottom soft solid #f00
ring level 0.3
"""

import contextlib
import re
from collections.abc import Mapping, Sequence
from typing import cast, get_args

from lampd.errors import BadInput
from lampd.light.edits import Edit, NothingToChange, UnsupportedEdit, edited, kinds
from lampd.light.layers import MAX_LAYERS, MAX_LEVEL, Layer, Zone
from lampd.light.program import Program, read_program
from lampd.looks.compact import Json, expand
from lampd.looks.pictures import Pictures

ZONES: tuple[Zone, ...] = get_args(Zone)
_LINE = re.compile(
    rf"(?:(?P<zone>{'|'.join(ZONES)})(?P<soft> soft)?(?P<clear> clear)?(?: |$))?"
    r"(?P<step>.*?) ?(?:\blevel (?P<level>\d(?:\.\d{1,4})?)|(?P<off>^off|(?<= )off))?",
    re.IGNORECASE | re.DOTALL,
)


def layer_edit(line: str, pictures: Pictures | None, name: str | None = None) -> Edit:
    """Returns the edit that adds a line's layer. Raises `BadInput` if it cannot be read."""
    parts = _LINE.fullmatch(" ".join(line.split()))
    assert parts is not None
    zone = cast("Zone | None", parts["zone"] and parts["zone"].lower())
    level = 0 if parts["off"] else min(MAX_LEVEL, float(parts["level"] or 1))
    if zone and not parts["step"]:
        return kinds.SetLevel(level, part=kinds.Part(zone, zone=zone))
    look = expand("", [parts["step"]], pictures=pictures)
    command = look.to_dict()["steps"][0]["command"]
    layer: Json = {"level": level} if level < 1 else {}
    if command["type"] == "render":
        figure = command["elements"][-1]
        drawing = {key: command[key] for key in command.keys() & {"type", "movement"}}
        layer |= {"name": figure.get("name", "text"), "command": drawing | {"elements": [figure]}}
    elif zone and command["name"] != "clock" and not parts["clear"]:
        return kinds.Fill(zone, look, soft=bool(parts["soft"]))
    else:
        layer |= {"name": command["name"], "command": _without_sky(command)}
    read = Layer.model_validate(layer | ({"name": name} if name else {}))
    if read.is_figure:
        is_spot = zone in get_args(kinds.Spot)
        return kinds.AddLayer(read, cast("kinds.Spot", zone) if is_spot else None)
    layer |= {"zone": zone, "soft": bool(parts["soft"])} if zone else {}
    return kinds.AddLayer(Layer.model_validate(layer | {"name": read.name}))


def _without_sky(pattern: Json) -> Json:
    """A layer's first colour is clear, so two bright ones must not lose the first."""
    palette = pattern["params"].get("palette", [])
    if len(palette) > 1 and max(bytes.fromhex(palette[0][1:])) > 127:
        pattern["params"]["palette"] = ["#000000", *palette[:7]]
    return pattern


def with_layers(
    program: Program,
    lines: Sequence[object],
    pictures: Pictures | None,
    known: Mapping[str, Sequence[Layer]],
) -> Program:
    """Lays layers over a program. A line that cannot be read is left out, as a step is.

    `known` holds the layers that some lines were written from. Those come back as they were, with
    their size and place, which a line does not hold.
    """
    left = {line: list(layers) for line, layers in known.items()}
    kept, new = [], []
    for line in (line for line in lines[:MAX_LAYERS] if isinstance(line, str)):
        if left.get(line):
            kept.append(left[line].pop(0).model_dump(mode="json", exclude_unset=True))
        else:
            new.append(line)
    if kept:
        data = program.to_dict()
        own = [layer for layer in data.get("layers", ()) if layer not in kept]
        program = read_program(data | {"layers": [*kept, *own][:MAX_LAYERS]})
    for line in new:
        with contextlib.suppress(BadInput, NothingToChange, UnsupportedEdit):
            program = edited(program, layer_edit(line, pictures), pictures)
    return program
