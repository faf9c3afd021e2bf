"""Effects of daylight and the open air."""

import numpy as np

from lampd.light.effects.effect import Painter, Palette
from lampd.light.effects.geometry import (
    DEPTH,
    LED_X,
    LED_Y,
    MIDDLE_X,
    ON_WALL,
    bell,
    cast_on_wall,
    distances,
    ease,
)
from lampd.light.effects.palette import (
    ColorRamp,
    blend,
    channels,
    mix,
    paler,
    ramp_of,
    scaled,
    shades,
)
from lampd.light.effects.randomness import Noise, Swarm, how_many, wander
from lampd.light.frame import Frame
from lampd.light.oklab import Floats, to_oklab

_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_DAWN_STEPS = 40


def clouds(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.7, 0.92)
    heaps = Swarm(20, how_many(density, 2, 8), 0.36, 0.36)
    puffs = Noise(21, (2.4, 2), churn=0.15, drift=(8.5, 0))
    clear_sky = 0.2 * DEPTH
    overcast = 0.3 * density**4

    def paint(t: float) -> Frame:
        age, (height, size, *_) = heaps.at(t)
        across, below = LED_X - (25 * age - 8), LED_Y - (2 + 11.5 * height)
        # Domed on top and flat underneath, where it is also in shade.
        tall = np.where(below < 0, 1.9 + 1.1 * size, 0.9)
        heap = bell(across, 2.9 + 1.2 * size) * bell(below, tall) * ease(abs(age - 0.5), 0.5, 0.4)
        puff = puffs.at(t)
        cloud = ease((heap.sum(axis=0) + overcast) * (1 + 0.17 * puff), 0.08, 0.75)
        shade = np.minimum((heap * ease(below, -1.5, 0.5)).sum(axis=0), 1)
        level = clear_sky + (1 - 0.33 * shade + 0.05 * puff - clear_sky) * cloud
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
        sun = ease(0.7 * high + 0.6 * low + openness, -0.1, 1.9)
        shade = 0.37 - 0.14 * DEPTH + 0.06 * low + 0.07 * shafts.at(t)
        return ramp.at(cast_on_wall(shade + (1 - shade) * sun, 1.1))

    return paint


def horizon(palette: Palette, density: float) -> Painter:
    colors = shades(channels(palette), 0.3, 0.4)
    ramp = ColorRamp(blend(colors))
    lightest = colors[to_oklab(colors)[:, 0].argmax()]
    sunlight = paler(lightest, 0.5) * min(1.5, 255 / max(lightest.max(), 1))
    wisps = Noise(27, (9, 1.8), churn=0.3, drift=(4, 0))
    size = 1 + 2.4 * density

    def paint(t: float) -> Frame:
        shimmer = wisps.at(t)
        from_sun = distances(MIDDLE_X + 1.2 * wander(t / 9, 10), 10)
        halo = bell(from_sun, 2.4 * size)
        sun = 0.68 * ease(from_sun, size + 0.5, size - 1.2) + 0.24 * halo * (
            1 + 0.3 * np.tanh(shimmer)
        )
        return mix(ramp.at(DEPTH + 0.028 * shimmer), sunlight, sun)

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
    ramp = ColorRamp(_never_dimming(scaled(table, from_night)))

    moment = np.linspace(0, 1, _DAWN_STEPS + 1)[:, None]
    size = 1.6 + 2 * density + 1.2 * moment
    from_sun = distances(MIDDLE_X, 16 - 10.5 * moment)
    first_light = 0.065 * bell(1 - DEPTH, 0.3) * bell(LED_X - MIDDLE_X, 7) * (1 + 0.6 * ON_WALL)
    sky = first_light + moment * (0.26 + 0.3 * DEPTH + 0.2 * bell(from_sun, 6))
    levels = sky + (1 - sky) * ease(from_sun - size, 1, -0.9) * np.minimum(1.15 * moment, 0.85)
    # No LED ever dims: the sun leaves a path of light below it, as it does over water.
    levels = np.maximum.accumulate(levels + (1 - levels) * moment**4)

    def paint(t: float) -> Frame:
        place = min(1, max(0, t)) * _DAWN_STEPS
        step = min(int(place), _DAWN_STEPS - 1)
        return ramp.at(levels[step] + (levels[step + 1] - levels[step]) * (place - step))

    return paint
