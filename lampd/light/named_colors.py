"""Defines named colours, and converts between whites and their colour temperatures."""

import functools
from typing import NamedTuple

import numpy as np
from coloraide import Color as Converter

from lampd.light.color import rgb
from lampd.light.oklab import Floats
from lampd.light.palettes import Hsv

MIN_KELVIN = 1000
MAX_KELVIN = 12_000
_KELVIN_STEP = 50
# Other tables of whites differ from ours by about this many sRGB levels.
_NEAR_A_WHITE = 10
_HUES_UP_TO_DEGREES = {
    "red": 14, "orange": 45, "yellow": 70, "green": 160, "turquoise": 190, "blue": 255,
    "purple": 305, "pink": 345,
}  # fmt: skip


class NamedColor(NamedTuple):
    name: str
    color: str
    is_white: bool = False


@functools.lru_cache(maxsize=512)
def white(kelvin: int) -> str:
    return str(Converter.blackbody("srgb", kelvin).to_string(hex=True))


def named_white(kelvin: int) -> NamedColor:
    return NamedColor(f"White, {kelvin} K", white(kelvin), is_white=True)


def kelvin_of(color: str) -> int | None:
    """Returns a white's temperature, or None if the colour is no white.

    Anything below 1800 K counts as an orange.
    """
    kelvins = range(1800, MAX_KELVIN + 1, _KELVIN_STEP)
    gaps = np.abs(_whites(kelvins) - rgb(color))
    nearest = int(gaps.sum(axis=1).argmin())
    return kelvins[nearest] if gaps[nearest].max() <= _NEAR_A_WHITE else None


@functools.cache
def _whites(kelvins: range) -> Floats:
    return np.array([rgb(white(kelvin)) for kelvin in kelvins])


def plain_name(color: str) -> str:
    """Returns the everyday word for a colour, such as "orange" or "warm white"."""
    own = Hsv.of(color)
    if own.is_black:
        return "black"
    kelvin = kelvin_of(own._replace(value=1).color)
    if own.is_grey:
        return "white"
    if kelvin and kelvin >= 2200:
        return "warm white" if kelvin < 5000 else "cool white"
    name = next((name for name, end in _HUES_UP_TO_DEGREES.items() if 360 * own.hue < end), "red")
    return "pink" if name == "red" and own.saturation < 0.5 else name
