"""Changes colours and palettes while keeping their light and shade."""

import colorsys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.light.color import hex_of, rgb
from lampd.light.commands import MAX_PALETTE
from lampd.light.oklab import Floats, to_oklab, to_srgb

_GREY_BELOW = 0.16
_BLACK_BELOW = 0.04
# This is a fraction of the colour wheel, wide enough that "green" includes lime and teal.
_SAME_HUE = 0.11
_BACKDROP_VALUE = 0.16


class Hsv(NamedTuple):
    """A colour as hue, saturation and value.

    The value is how hard the LED is driven, so an edit that keeps it keeps the lamp as bright.
    """

    hue: float
    saturation: float
    value: float

    @classmethod
    def of(cls, color: str) -> "Hsv":
        return cls(*colorsys.rgb_to_hsv(*(level / 255 for level in bytes.fromhex(color[1:]))))

    @property
    def color(self) -> str:
        saturation, value = (min(1, max(0, part)) for part in self[1:])
        return hex_of(np.array(colorsys.hsv_to_rgb(self.hue % 1, saturation, value)) * 255)

    @property
    def is_black(self) -> bool:
        return self.value < _BLACK_BELOW

    @property
    def is_grey(self) -> bool:
        return self.saturation < _GREY_BELOW or self.is_black

    def turn_to(self, other: "Hsv") -> float:
        """Returns the shortest turn of the colour wheel to the other hue, from -0.5 to 0.5."""
        return (other.hue - self.hue + 0.5) % 1 - 0.5


def blended(colors: Sequence[str], steps: int) -> Floats:
    """Returns `steps` colours that pass evenly through the given ones in Oklab."""
    stops = to_oklab(np.array([rgb(color) for color in colors]))
    places = np.linspace(0, len(colors) - 1, steps)
    return to_srgb(np.stack([np.interp(places, range(len(colors)), c) for c in stops.T], axis=1))


def mixed(color: str, other: str, share: float) -> str:
    start, end = to_oklab(np.array([rgb(color), rgb(other)]))
    return hex_of(to_srgb(start + (end - start) * share))


def shaded(color: str, factor: float) -> str:
    own = Hsv.of(color)
    return own._replace(value=own.value * factor).color


def companion(color: str) -> str:
    """Returns a second shade of the colour, for a pattern that needs two."""
    return shaded(color, 0.3 if Hsv.of(color).value > 0.6 else 2)


def saturated(color: str, factor: float) -> str:
    own = Hsv.of(color)
    return own._replace(saturation=own.saturation * factor).color


def warmed(color: str, amount: float) -> str:
    """Tints a colour amber by `amount` steps, or blue if the amount is negative."""
    channels, kept = rgb(color), 0.8 ** abs(amount)
    peak = channels.max()
    rising, falling = (0, 2) if amount > 0 else (2, 0)
    channels[rising] = peak - (peak - channels[rising]) * kept
    channels[falling] *= kept
    channels[1] *= kept**0.3
    return hex_of(channels * peak / max(1, channels.max()))


def toward(color: str, target: str, share: float) -> str:
    """Moves a colour part of the way to the target's hue, and keeps its brightness."""
    own = Hsv.of(color)
    goal = Hsv.of(target)._replace(value=own.value)
    mix = Hsv.of(mixed(color, goal.color, share))
    # The straight way between two neighbouring hues is paler than either, which LEDs show plainly.
    least = min(own.saturation, goal.saturation) if abs(own.turn_to(goal)) < 0.3 else 0
    return Hsv(mix.hue, max(mix.saturation, least), own.value).color


def distance(color: str, named: str) -> float:
    """Measures how far a colour is from a named one. Under 1, people would use that name for it."""
    own, other = Hsv.of(color), Hsv.of(named)
    if own.is_black or other.is_black:
        return 0 if own.is_black and other.is_black else np.inf
    if other.is_grey:
        return own.saturation / (2 * _GREY_BELOW)
    if own.is_grey:
        return np.inf
    # Red, orange and yellow lie close together on the wheel; greens and blues spread wide.
    reach = _SAME_HUE if 0.2 < other.hue < 0.72 else _SAME_HUE / 2 if other.hue < 0.2 else 0.085
    return abs(own.turn_to(other)) / reach


def in_hue_of(color: str, target: str, *, least_saturation: float = 0.45) -> str:
    """Gives a colour the target's hue, and keeps its own light and shade."""
    own, goal = Hsv.of(color), Hsv.of(target)
    # Shades of a pale colour are richer than it, or they would be grey.
    saturation = goal.saturation ** (0.3 + 0.7 * own.value**2) * max(
        own.saturation, least_saturation
    )
    return Hsv(goal.hue, saturation, own.value * max(goal.value, 0.6)).color


def repainted(palette: Sequence[str], colors: Sequence[str], *, backdrop: bool) -> list[str]:
    """Repaints a palette in other colours, so that every one of them shows."""
    if backdrop and len(palette) > 1:
        ground = Hsv.of(in_hue_of(palette[0], colors[0]))
        ground = ground._replace(value=max(ground.value, _BACKDROP_VALUE))
        things = [in_hue_of(old, colors[0], least_saturation=0.8) for old in palette[1:]]
        return [ground.color, *(things if len(colors) == 1 else colors)][:MAX_PALETTE]
    if len(colors) == 1:
        shades = [in_hue_of(color, colors[0]) for color in palette]
        if np.ptp([rgb(shade) for shade in shades], axis=0).max() < 60:  # only hue differed
            factors = np.linspace(1, 0.45, len(shades))
            return [shaded(shade, factor) for shade, factor in zip(shades, factors, strict=True)]
        return shades
    darks = [color for color in palette[:1] if Hsv.of(color).value < 0.35]
    return [*(in_hue_of(dark, colors[0]) for dark in darks), *colors][:MAX_PALETTE]


def main_color(palette: Sequence[str], weights: Sequence[int]) -> str | None:
    """Returns the most used colour at full strength, if most of the picture has its hue."""
    main = Hsv.of(palette[int(np.argmax(weights))])._replace(value=1).color
    alike = sum(w for color, w in zip(palette, weights, strict=True) if distance(color, main) < 1)
    return main if 2 * alike > sum(weights) else None


def tinted(palette: Sequence[str], weights: Sequence[int], target: str) -> list[str]:
    """Changes the main colour of a picture's palette, and keeps details such as eyes."""
    owns = [Hsv.of(color) for color in palette]
    hues, _, values = np.array(owns).T
    greys, counts = np.array([own.is_grey for own in owns]), np.array(weights)

    def is_like(main: Hsv) -> NDArray[np.bool_]:
        if main.is_grey:
            return np.asarray(greys & (values > 0.3) & (main.value > 0.3))
        turns = main.hue - hues + 0.5
        return np.asarray(~greys & (np.abs(turns - np.floor(turns) - 0.5) < _SAME_HUE))

    main = max(owns, key=lambda own: int(counts @ is_like(own)))
    changes = is_like(main) | np.array([own == main for own in owns])
    peak = float(values[changes].max()) or 1
    goal = Hsv.of(target)
    # A black picture would not show, so it is drawn in grey.
    goal = goal._replace(value=max(goal.value, 0.4))

    def in_target(color: str) -> str:
        own = Hsv.of(color)
        pale = 1 if own.is_grey else max(0.5, own.saturation / max(main.saturation, 0.1))
        return Hsv(goal.hue, goal.saturation * min(1, pale), goal.value * own.value / peak).color

    return [in_target(c) if change else c for c, change in zip(palette, changes, strict=True)]
