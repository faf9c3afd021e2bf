"""Daylight and open air."""

import numpy as np

from lampd.light.effects.chance import Noise, wander
from lampd.light.effects.effect import Painter, Palette
from lampd.light.effects.palette import Ramp, blend, channels, mix, paler, ramp_of, scaled, shades
from lampd.light.effects.space import (
    DEPTH,
    LED_X,
    LED_Y,
    MIDDLE_X,
    bell,
    cast_on_wall,
    distances,
    ease,
)
from lampd.light.frame import Frame
from lampd.light.oklab import Floats, to_oklab

_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def clouds(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.7, 0.92)
    heaps = Noise(20, (6, 3.4), churn=0.1, drift=(6, 0))
    puffs = Noise(21, (2.4, 1.8), churn=0.2, drift=(7, 0))
    clear_sky = 0.22 * DEPTH
    cover = 2.6 * (density - 0.5)

    def paint(t: float) -> Frame:
        heap = heaps.at(t)
        cloud = ease(heap + 0.3 * puffs.at(t) + cover, -0.25, 1.0)
        # Where there is more cloud just above, this is an underside, and in shade.
        shade = ease(heaps.shifted(t, 0, 1) - heap, 0, 1.2)
        level = clear_sky + (1 - 0.22 * shade - clear_sky) * cloud
        return ramp.at(cast_on_wall(level))

    return paint


def fog(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.3)
    near = Noise(22, (11, 3), churn=0.15, drift=(7, -0.5))
    far = Noise(23, (7, 2.2), churn=0.2, drift=(-4, 0))
    bank = 0.05 + 0.4 * density + 0.36 * DEPTH
    veiled_sun = bell(distances(6.5, 3), 2.6)

    def paint(t: float) -> Frame:
        mist = 0.12 * near.at(t) + 0.06 * far.at(t)
        return ramp.at(cast_on_wall(bank + mist + veiled_sun * (0.45 - 1.5 * mist)))

    return paint


def forest(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.15, 0.65)
    boughs = Noise(24, (3.4, 3.2), churn=0.05)
    foliage = Noise(25, (1.8, 1.8), churn=0.12)
    shafts = Noise(26, (2.6, 40), churn=0.12, x=LED_X - 0.55 * LED_Y)
    openness = 0.9 - 1.4 * density - 0.8 * DEPTH

    def paint(t: float) -> Frame:
        breeze = 0.7 + 0.3 * wander(t / 5, 5)
        high = boughs.shifted(t, 1.3 * breeze * wander(0.7 * t, 6), 0.4 * wander(0.6 * t, 7))
        low = foliage.shifted(t, breeze * wander(1.2 * t, 8), 0.5 * breeze * wander(t, 9))
        sun = ease(0.7 * high + 0.6 * low + openness, 0.1, 1.6)
        shade = 0.34 - 0.14 * DEPTH + 0.06 * low + 0.07 * shafts.at(t)
        return ramp.at(cast_on_wall(shade + (1 - shade) * sun, 1.1))

    return paint


def horizon(palette: Palette, density: float) -> Painter:
    colors = shades(channels(palette), 0.3, 0.4)
    ramp = Ramp(blend(colors))
    lightest = colors[to_oklab(colors)[:, 0].argmax()]
    sunlight = paler(lightest, 0.4) * min(1.5, 255 / max(lightest.max(), 1))
    wisps = Noise(27, (9, 1.8), churn=0.3, drift=(4, 0))
    size = 1 + 2.4 * density

    def paint(t: float) -> Frame:
        shimmer = wisps.at(t)
        from_sun = distances(MIDDLE_X + 1.2 * wander(t / 9, 10), 10)
        halo = bell(from_sun, 2.4 * size)
        sun = 0.7 * bell(from_sun, 0.8 * size) + 0.22 * halo * (1 + 0.3 * np.tanh(shimmer))
        return mix(ramp.at(DEPTH + 0.028 * shimmer), np.minimum(sunlight, 255), sun)

    return paint


def _never_dimming(table: Floats) -> Floats:
    """Dim each colour just enough that no later one is darker, to the eye or in power."""
    brightness = np.stack([table.sum(axis=1), (table**2.2 @ _LUMINANCE) ** (1 / 2.2)])
    least_gain = np.diff(np.log(brightness + 1e-9), prepend=0).min(axis=0).cumsum()
    allowed = np.minimum.accumulate(least_gain[::-1])[::-1]
    return scaled(table, np.exp(allowed - least_gain))


def sunrise(palette: Palette, density: float) -> Painter:
    colors = channels(palette)
    if len(colors) == 1:
        colors = colors * np.array([[0.2], [0.6], [1]])
    table = blend(colors[np.argsort(to_oklab(colors)[:, 0], kind="stable")])
    from_night = np.minimum(1, 0.04 + np.linspace(0, 6, len(table)))
    ramp = Ramp(_never_dimming(scaled(table, from_night)))
    size = 1.4 + 2 * density
    afar = np.abs(LED_X - MIDDLE_X)
    low_glow = bell(1 - DEPTH, 0.3) * bell(afar, 7)

    def paint(t: float) -> Frame:
        t = min(1, max(0, t))
        # The sun leaves the sky below it as bright as it found it, so no LED ever dims.
        above_sun = 15.5 - 12 * t - LED_Y
        from_sun = np.hypot(afar, np.maximum(above_sun, 0))
        disc = ease(np.hypot(afar, above_sun), size + 1, size - 0.8)
        sky = 0.07 * low_glow + t * (0.3 + 0.2 * DEPTH + 0.25 * bell(from_sun, 6))
        level = sky + (1 - sky) * disc * min(1.5 * t, 0.85)
        return ramp.at(level + (1 - level) * t**4)

    return paint
