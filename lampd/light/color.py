"""Reads colours as clients write them, and gives each as ``#rrggbb`` in lower case."""

import math
import re
import reprlib
from typing import Annotated

import numpy as np
import webcolors
from numpy.typing import NDArray
from pydantic import BeforeValidator

_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")
_RGB = re.compile(r"rgb\((-?[0-9]{1,9}),(-?[0-9]{1,9}),(-?[0-9]{1,9})\)")

CSS_COLORS: dict[str, str] = {name: webcolors.name_to_hex(name) for name in webcolors.names()}


def read_color(value: object) -> str:
    """Read ``#rrggbb``, ``rrggbb``, ``#rgb``, ``rgb(r, g, b)``, ``{r, g, b}`` or a CSS name."""
    if isinstance(value, dict) and value.keys() & set("rgb"):
        channels = [value.get(channel) or 0 for channel in "rgb"]
        if all(isinstance(level, int | float) for level in channels):
            return from_channels(channels)
    elif isinstance(value, str):
        text = "".join(value.lower().split())
        if match := _HEX.fullmatch(text):
            return "#" + (match[1] or "".join(digit * 2 for digit in match[2]))
        if match := _RGB.fullmatch(text):
            return from_channels([int(level) for level in match.groups()])
        if text in CSS_COLORS:
            return CSS_COLORS[text]
        if text in ("off", "none", "transparent"):
            return "#000000"
    raise ValueError(f"{reprlib.repr(value)} is not a colour; use #rrggbb or a CSS name")


def from_channels(channels: list[float]) -> str:
    return "#" + bytes(math.floor(min(255, max(0, level)) + 0.5) for level in channels).hex()


Color = Annotated[str, BeforeValidator(read_color)]


def hex_of(channels: NDArray[np.float64]) -> str:
    return from_channels(channels.tolist())


def rgb(color: str) -> NDArray[np.float64]:
    """Returns the red, green and blue levels of a ``#rrggbb`` colour."""
    return np.array(list(bytes.fromhex(color[1:])), dtype=np.float64)
