"""Turns a palette into what effects use: a colour ramp, or things on a background."""

import math

import numpy as np

from lampd.light.color import rgb
from lampd.light.effects.effect import Palette
from lampd.light.effects.geometry import ONE, ZERO, cast_on_wall, ease, unit
from lampd.light.frame import AMBIENT, LED_COUNT, Frame
from lampd.light.oklab import Floats, to_oklab, to_srgb

_STEPS = 24
_GREEN_HUE = math.radians(150)
_NEARLY_OPPOSITE = math.radians(140)
_FULL = np.array(255.0)


def _in_range(colors: Floats) -> Floats:
    """Clips to 0 to 255, since rounding can leave a blend just outside that range."""
    return np.asarray(np.minimum(np.maximum(colors, ZERO), _FULL, order="C"))


def channels(palette: Palette) -> Floats:
    return np.array([rgb(color) for color in palette])


def paler(colors: Floats, amount: float) -> Floats:
    """Moves colours toward the white of the same strength, so that black stays black."""
    pale: Floats = colors + (colors.max(axis=-1, keepdims=True) - colors) * amount
    return pale


def blend(stops: Floats) -> Floats:
    """Returns a table of colours that passes through every stop in even Oklab steps.

    A straight line between opposite colours runs through grey, so the path bows out round the
    hue circle. Given the choice it goes by way of red, as a sky does from blue to gold.
    """
    lab = to_oklab(stops)
    lightness, tone = lab[:, :1], lab[:, 1:2] + 1j * lab[:, 2:]
    chroma, hue = np.abs(tone), np.angle(tone)
    turn = (hue[1:] - hue[:-1] + math.pi) % math.tau - math.pi
    meets_green = ((_GREEN_HUE - hue[:-1]) * np.sign(turn)) % math.tau < np.abs(turn)
    turn -= math.tau * np.sign(turn) * (meets_green & (np.abs(turn) > _NEARLY_OPPOSITE))

    part = np.arange(_STEPS) / _STEPS

    def between(values: Floats) -> Floats:
        return values[:-1] + (values[1:] - values[:-1]) * part

    straight = between(tone)
    round_about = between(chroma) * np.exp(1j * (hue[:-1] + turn * part))
    # A colour near grey has no hue worth following.
    bow = 0.8 * ease(np.minimum(chroma[:-1], chroma[1:]), 0.03, 0.11)
    path = straight + (round_about - straight) * bow
    table = np.empty((path.size + 1, 3))
    table[:-1] = to_srgb(np.stack([between(lightness), path.real, path.imag], -1).reshape(-1, 3))
    table[::_STEPS] = stops
    return table


class ColorRamp:
    """Gives a colour for each level from 0 to 1. Levels outside that take the end colours."""

    def __init__(self, table: Floats) -> None:
        self._table = table
        self._slope = np.zeros_like(table)
        self._slope[:-1] = table[1:] - table[:-1]

    def at(self, level: Floats) -> Floats:
        place = unit(level) * (len(self._table) - 1.0)
        row = place.astype(np.intp)
        past_row = (place - row)[:, None]
        return _in_range(self._table.take(row, 0) + self._slope.take(row, 0) * past_row)


def shades(colors: Floats, darkest: float, palest: float) -> Floats:
    """Turns a single colour into a dark, a true and a pale shade. Several are left as they are."""
    if len(colors) > 1:
        return colors
    return np.concatenate([colors * darkest, colors, paler(colors, palest)])


def ramp_of(palette: Palette, darkest: float = 0.15, palest: float = 0.6) -> ColorRamp:
    return ColorRamp(blend(shades(channels(palette), darkest, palest)))


def mix(under: Floats, over: Floats, amount: Floats) -> Frame:
    """Lay colours over others by an amount for each LED, from 0 to 1."""
    return _in_range(under + (over - under) * amount[:, None])


def _planes(colors: Floats) -> Floats:
    """Returns a row for each channel, since numpy is slow along rows of only three numbers."""
    return np.ascontiguousarray(colors.reshape(-1, 3).T)


def veil(under: Floats, over: Floats, amount: Floats) -> Frame:
    """Mixes like `mix`, but darkens instead of going grey where opposite colours meet."""
    under, over, amount = _planes(under), _planes(over), np.minimum(amount, ONE)
    mixed = under + (over - under) * amount
    white_under, white_over = np.minimum.reduce(under), np.minimum.reduce(over)
    grey = np.minimum.reduce(mixed) - white_under * (ONE - amount) - white_over * amount
    return _in_range((mixed - 0.6 * grey).T)


def scaled(colors: Floats, amount: Floats) -> Frame:
    """Dim by an amount for each LED, from 0 to 1."""
    return _in_range(colors * amount[:, None])


class Backdrop:
    """A background, and the colours of the things on it."""

    def __init__(self, palette: Palette) -> None:
        colors = channels(palette)
        self.background: Floats = colors[0] if len(colors) > 1 else colors[0] * 0.16
        self.things: Floats = colors[1:] if len(colors) > 1 else colors
        self._choices = shades(self.things, 0.8, 0.3)

    def pick(self, roll: Floats) -> Floats:
        """Picks a colour for each random number from 0 up to 1."""
        return self._choices.take((roll.ravel() * len(self._choices)).astype(np.intp), 0)

    def in_turn(self, count: int) -> Floats:
        """Gives each of `count` things a colour, and uses them all before it repeats any."""
        return self._choices[np.arange(count) % len(self._choices)]

    def shaded(self, gain: Floats) -> Frame:
        """Scales the background by each LED's gain, but never so far that its hue changes."""
        return scaled(self.background, np.minimum(gain, 255 / max(self.background.max(), 1)))

    def sky(self, haze: Floats, gain: Floats | None = None) -> Frame:
        """Returns the background with a haze of the first thing's colour over it."""
        return veil(self.background if gain is None else self.shaded(gain), self.things[0], haze)


def lay(under: Floats, cover: Floats, colors: Floats, wall_gain: float = 2) -> Frame:
    """Lay things over a background, given a row of cover and a colour for each.

    Small things would only blink as they passed an ambient LED, so the wall gets their blur.
    """
    # Squared, so that where things overlap the stronger keeps its colour.
    share = cover * cover + 1e-12
    sums = np.empty((5, LED_COUNT))
    colors.T.dot(share, out=sums[:3])
    np.add.reduce(share, out=sums[3])
    np.add.reduce(cover, out=sums[4])
    cast_on_wall(sums.T)
    sums[4, AMBIENT] *= wall_gain
    return veil(under, (sums[:3] / sums[3]).T, sums[4])
