"""Effects in which every colour of the palette has an equal part."""

import math

import numpy as np

from lampd.light.effects.effect import Painter, Palette
from lampd.light.effects.geometry import ANGLE, LED_X, LED_Y, ON_WALL, RADIUS, bell, ease
from lampd.light.effects.palette import ColorRamp, blend, channels, mix, paler, scaled
from lampd.light.effects.randomness import wander
from lampd.light.frame import HEIGHT, LED_COUNT, WIDTH, Frame
from lampd.light.oklab import Floats


def _two_or_more(palette: Palette, shade: float) -> Floats:
    colors = channels(palette)
    return colors if len(colors) > 1 else np.concatenate([colors, colors * shade])


def _banded(colors: Floats, place: Floats, edge: float) -> Frame:
    """Paints colour n from place n to n + 1, repeating, with soft edges `edge` wide."""
    nearest_edge = np.floor(place + 0.5)
    after = (nearest_edge % len(colors)).astype(np.intp)
    past_edge = ease(place - nearest_edge, -edge / 2, edge / 2)
    return mix(colors.take(after - 1, 0), colors.take(after, 0), past_edge)


def stripes(palette: Palette, density: float) -> Painter:
    colors = _two_or_more(palette, 0.3)
    width = 6 - 4 * density
    place = (LED_Y + 0.75 * LED_X) / width
    # Shaded toward the sides, like a pole.
    roundness = np.where(ON_WALL, 0.9, 0.75 + 0.25 * np.sin(math.pi * (LED_X + 0.5) / WIDTH))

    def paint(t: float) -> Frame:
        return scaled(_banded(colors, place - t, 1.5 / width), roundness)

    return paint


def flag(palette: Palette, density: float) -> Painter:
    colors = channels(palette)
    bands_per_row = len(colors) / HEIGHT
    # The cloth is held at the left, and flies more freely toward the right.
    freedom = (0.45 + 1.3 * density) * (0.3 + 0.7 * (LED_X + 1) / WIDTH)
    fold = 0.72 * LED_X + 0.16 * LED_Y

    def paint(t: float) -> Frame:
        wave = fold - math.tau * t + 0.9 * wander(t / 4, 17)
        lift = freedom * (0.85 + 0.15 * wander(t / 3, 18)) * np.sin(wave)
        place = ((LED_Y + 0.5 + lift) * bands_per_row).clip(0.5, len(colors) - 0.5)
        light = 1 - (0.1 + 0.14 * density) * (1 - np.cos(wave))
        return scaled(_banded(colors, place, 1.2 * bands_per_row), light)

    return paint


def beacon(palette: Palette, density: float) -> Painter:
    colors = channels(palette)
    beams = len(colors)
    spread = (0.5 + 1.1 * density) / math.sqrt(beams)
    # No beam is narrower than an LED, however near the middle.
    width = np.hypot(spread, 0.6 / RADIUS)
    headings = math.tau * np.arange(beams)[:, None] / beams
    bulb = 0.85 * bell(RADIUS, 1.2)
    bulb_color = paler(colors.max(axis=0), 0.75)

    def paint(t: float) -> Frame:
        off_beam = (ANGLE + headings - math.tau * t + math.pi) % math.tau - math.pi
        beam = bell(off_beam, width)
        share = beam * beam + 1e-30
        tint = (share / share.sum(axis=0)).T @ colors
        return mix(scaled(tint, 0.18 + 0.82 * beam.max(axis=0)), bulb_color, bulb)

    return paint


def _whole_lamp(ramp: ColorRamp, level: float) -> Frame:
    return ramp.at(np.array([level])).repeat(LED_COUNT, axis=0)


def cycle(palette: Palette, density: float) -> Painter:
    colors = _two_or_more(palette, 0.45)
    ramp = ColorRamp(blend(np.concatenate([colors, colors[:1]])))

    def paint(t: float) -> Frame:
        step, part = divmod(t % 1 * len(colors), 1)
        return _whole_lamp(ramp, (step + part * part * (3 - 2 * part)) / len(colors))

    return paint


def fade(palette: Palette, density: float) -> Painter:
    ramp = ColorRamp(blend(channels(palette)))
    return lambda t: _whole_lamp(ramp, t)
