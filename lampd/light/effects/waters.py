"""Effects of water, seen from above and below. Palettes run from the deep to the foam."""

import math

import numpy as np

from lampd.light.effects.effect import Painter, Palette
from lampd.light.effects.geometry import (
    DEPTH,
    LED_X,
    LED_Y,
    MIDDLE_X,
    bell,
    cast_on_wall,
    distances,
    ease,
    spots,
    streak,
)
from lampd.light.effects.palette import Backdrop, lay, ramp_of
from lampd.light.effects.randomness import Noise, Swarm, how_many
from lampd.light.frame import Frame


def water(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.2)
    surface = Noise(10, (4.4, 3.6), churn=0.5, drift=(1.2, 0))
    # The shafts fan out from a sun above the lamp, so they vary only with the angle to it.
    fan = 12 * (LED_X - 3) / (LED_Y + 10)
    shafts = Noise(11, (2, 40), churn=0.4, x=fan)
    daylight = 0.5 - 0.36 * DEPTH
    caustic_strength = (0.18 + 0.5 * density) * (1 - 0.4 * DEPTH)

    def paint(t: float) -> Frame:
        # Light gathers along the contours of the surface, which join up as a net.
        net = bell(surface.at(t), 0.45)
        level = daylight * (1 + 0.2 * shafts.at(t)) + caustic_strength * net
        return ramp.at(cast_on_wall(level))

    return paint


def surf(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.2, 0.85)
    waves = Swarm(12, 2, 0.5, 0.5)
    shoreline = Noise(13, (5, 12), churn=0.45)
    lace = Noise(14, (1.7, 1.3), churn=0.7, drift=(0, 2))
    sea = 0.1 + 0.36 * DEPTH

    def paint(t: float) -> Frame:
        age, (size, slant, *_) = waves.at(t)
        # A wave slows as it runs up the shore, and slides back a little as it dies.
        front = -3 + (14.5 + 2 * size) * np.sin(1.9 * age)
        behind = front - LED_Y + 0.6 * shoreline.at(t) + (slant - 0.5) * 0.6 * (LED_X - MIDDLE_X)
        strength = ease(age, 0, 0.3) * ease(age, 1, 0.7)
        froth = lace.at(t)
        wash = streak(behind, 4 + (4 + 14 * density) * age, 1.3) * strength
        foam = wash.sum(axis=0)
        trough = (bell(behind + 2, 1.5) * strength).sum(axis=0)
        level = sea - 0.1 * trough + 0.02 * froth
        level += (1.02 - level) * foam * (1 + 0.4 * froth * np.maximum(1 - foam, 0))
        return ramp.at(cast_on_wall(level))

    return paint


def ripples(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.2)
    drops = Swarm(15, how_many(density, 1, 5), 1, 1)
    swell = Noise(16, (6, 5), churn=0.3)

    def paint(t: float) -> Frame:
        age, (x, y, *_) = drops.at(t)
        behind = 11 * age - distances(1 + 7 * x, 1 + 11 * y)
        rings = np.cos(1.8 * behind) * bell(behind - 0.6, 1.0 + 1.6 * ease(behind, 0, 1))
        height = (rings * ease(age, 0, 0.06) * (1 - age)).sum(axis=0)
        level = 0.32 + 0.035 * swell.at(t) + height * (0.52 + 0.3 * np.tanh(3 * height))
        return ramp.at(cast_on_wall(level, 1.5, -0.15))

    return paint


def bubbles(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    big = Swarm(17, how_many(density, 2, 6), 0.85, 0.85)
    fizz = Swarm(18, how_many(density, 2, 8), 1, 1.7)
    deep = scene.sky(0.12 * (1 - DEPTH) ** 2, 1.2 - 0.5 * DEPTH)

    def paint(t: float) -> Frame:
        age, (place, size, sway, hue, *_) = big.at(t)
        radius = 1.25 + 0.9 * size
        x = 0.5 + 8 * place + 0.7 * np.sin(11 * age + math.tau * sway)
        y = 17.5 - 22 * age
        from_skin = distances(x, y) - radius
        # The skin catches the light at the top left, and is clear in the middle.
        shine = 0.72 + 0.2 * (x - LED_X + y - LED_Y) / radius
        skins = bell(from_skin, 0.6) * np.maximum(shine, 0) + 0.1 * ease(from_skin, 0.3, -0.5)

        age, (place, _, sway, fizz_hue, *_) = fizz.at(t)
        x = 9 * place + 0.5 * np.sin(14 * age + math.tau * sway)
        specks = 0.55 * spots(x, 15.5 - 18 * age, 0.65, 0.7)
        colors = scene.pick(np.concatenate([hue, fizz_hue]))
        return lay(deep, np.concatenate([skins, specks]), colors, 1.6)

    return paint
