"""Defines named colours, and converts between whites and their colour temperatures."""

import functools
from typing import NamedTuple

import numpy as np
from coloraide import Color as Converter

from lampd.light.color import rgb

MIN_KELVIN = 1000
MAX_KELVIN = 12_000
_KELVIN_STEP = 50
# Other tables of whites differ from ours by about this many sRGB levels.
_NEAR_A_WHITE = 10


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
    gaps = np.abs(np.array([rgb(white(kelvin)) for kelvin in kelvins]) - rgb(color))
    nearest = int(gaps.sum(axis=1).argmin())
    return kelvins[nearest] if gaps[nearest].max() <= _NEAR_A_WHITE else None
