"""Hides a sprite's pixels and a layer's place from the lamp model, and puts them back after."""

import contextlib
from typing import Any

from lampd.light.color import read_color
from lampd.light.edits import layers_of
from lampd.light.figures import sprite_of
from lampd.light.layers import Layer
from lampd.light.program import Program
from lampd.looks.compact_layers import with_layers
from lampd.looks.model.compact_writer import layer_lines
from lampd.looks.pictures import Pictures
from lampd.words import request_words

Json = dict[str, Any]


class Sprites:
    """Swaps sprites for named pictures and back.

    In the full form a model writes ``{"type": "picture", "name": ...}`` instead of the pixels.
    """

    def __init__(self, pictures: Pictures | None) -> None:
        self.pictures = pictures
        self._shown: dict[str, Json] = {}
        self._layers: list[tuple[str, Layer]] = []

    def leave_out_layers(self, program: Program) -> list[str]:
        """Returns the layers as lines of the compact form, for the model to see."""
        lines = layer_lines(program, self.pictures)
        self._layers = list(zip(lines, program.layers, strict=True))
        return lines

    def with_layers(self, program: Program, lines: object) -> Program:
        """Lays the answer's layers over its program. If it says nothing of them, they all stay."""
        known: dict[str, list[Layer]] = {}
        for line, layer in self._layers:
            known.setdefault(line, []).append(layer)
        if not isinstance(lines, list):
            drawn = {x.name for x in layers_of(program) if x.is_figure}  # it moved them into a step
            lines = [line for line, x in self._layers if not (x.is_figure and x.name in drawn)]
        return with_layers(program, lines, self.pictures, known)

    def leave_out(self, element: Json) -> Json:
        """Replaces a named sprite with just its name, for the model to see."""
        if element["type"] != "sprite" or not element.get("name"):
            return element
        self._shown[element["name"]] = element
        return {"type": "picture", "name": element["name"]}

    def fill_in(self, element: Json) -> None:
        if element.get("type") != "picture":
            return
        name, color = str(element.get("name")), None
        with contextlib.suppress(ValueError):
            color = read_color(element.get("color"))
        if name in self._shown and not color:
            element |= self._shown[name]
        elif self.pictures and (known := self.pictures.find(request_words(name))):
            element |= sprite_of(self.pictures, known, color=color)
