"""A colour with its name, and whites by their temperature."""

import functools
from typing import NamedTuple

import numpy as np
from coloraide import Color as Converter

from lampd.light.color import rgb

MIN_KELVIN = 1000
MAX_KELVIN = 12_000
_KELVIN_STEP = 50
# In sRGB levels: other tables of whites differ from ours by about this much.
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
    """The white that the colour is, if it is one. Below 1800 K it is rather an orange."""
    kelvins = range(1800, MAX_KELVIN + 1, _KELVIN_STEP)
    gaps = np.abs(np.array([rgb(white(kelvin)) for kelvin in kelvins]) - rgb(color))
    nearest = int(gaps.sum(axis=1).argmin())
    return kelvins[nearest] if gaps[nearest].max() <= _NEAR_A_WHITE else None
