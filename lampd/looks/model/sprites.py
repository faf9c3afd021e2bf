"""Hides a sprite's pixels from the lamp model, and puts them back in its answer."""

import contextlib
from typing import Any

from lampd.light.color import read_color
from lampd.light.figures import sprite_of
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
