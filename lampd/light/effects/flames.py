"""Effects of things that burn. Their palettes run from the coolest colour to the hottest."""

import numpy as np

from lampd.light.effects.effect import Painter, Palette
from lampd.light.effects.geometry import (
    DEPTH,
    FLOOR,
    LED_X,
    LED_Y,
    MIDDLE_X,
    ON_WALL,
    bell,
    cast_on_wall,
    distances,
    ease,
    spots,
)
from lampd.light.effects.palette import ramp_of, scaled
from lampd.light.effects.randomness import Noise, Swarm, draws, flickers, how_many, wander
from lampd.light.frame import Frame
from lampd.light.oklab import Floats


def _sparks(swarm: Swarm, t: float) -> Floats:
    age, (place, lean, *_) = swarm.at(t)
    x = 1 + 7 * place + 4 * (lean - 0.5) * age + 0.6 * np.sin(9 * age + 20 * lean)
    heat = np.sin(np.pi * age) * (1 - 0.4 * age)
    glow: Floats = heat[:, 0] @ spots(x, 11 - 13 * age, 0.6, 0.8)
    return glow


def fire(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.2)
    tongues = Noise(1, (2.1, 7), churn=0.6, drift=(0, -13))
    licks = Noise(2, (1.6, 2.8), churn=0.9, drift=(0, -17))
    sparks = Swarm(3, 2, 0.45, 0.7)
    reach = (6.5 + 11 * density) * (0.5 + 0.5 * bell(LED_X - MIDDLE_X, 4))
    height = (FLOOR - LED_Y) / reach
    unrest = 0.06 + 0.15 * bell(height - 0.7, 0.55)

    def paint(t: float) -> Frame:
        heat = 0.9 - 0.76 * height + unrest * (tongues.at(t) + 0.4 * licks.at(t))
        # Stretching the heat near the flame's edge is what makes tongues of a gradient.
        heat = np.maximum(heat, 0) * ease(heat, 0.02, 0.34)
        heat = np.maximum(heat, 0.65 * _sparks(sparks, t)) + 0.06
        cast_on_wall(heat, 0.55, 0.22 + 0.04 * wander(t, 1))
        return scaled(ramp.at(heat), 0.3 + 0.7 * ease(heat, 0, 0.35))

    return paint


def candle(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.25, 0.75)
    wick_y = 10.8
    wax = ease(np.abs(LED_X - MIDDLE_X), 2.4, 1.6) * ease(LED_Y, 11.2, 12) * (1.56 - LED_Y / 12)

    def paint(t: float) -> Frame:
        draught = 0.65 + 0.35 * wander(t / 7, 2)
        lean = 2.2 * draught * wander(0.8 * t, 3)
        flare = draught * wander(2.1 * t, 4)
        length = (7.5 + 4.5 * density) * (1 + 0.13 * flare)
        up = (wick_y - LED_Y) / length
        aside = LED_X - MIDDLE_X - lean * up * np.abs(up)
        width = (1.7 + density) * np.maximum(1.12 - up, 0.3) * (0.6 + 0.4 * ease(up, -0.05, 0.3))
        flame = bell(aside / width, 1) * ease(up, -0.12, 0.12) * ease(up, 1.15, 0.45)
        halo = (0.36 + 0.03 * flare) * bell(distances(MIDDLE_X + 0.4 * lean, 7), 7)
        heat = np.maximum(halo + (1.12 - halo) * flame, wax)
        heat += ON_WALL * (0.25 + 0.04 * flare + 0.006 * lean * (LED_X - MIDDLE_X))
        return scaled(ramp.at(heat), 0.3 + 0.7 * ease(heat, 0, 0.55))

    return paint


def embers(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.2, 0.45)
    # Coals lie like bricks, a little out of true.
    row, column = np.divmod(np.arange(24), 4)
    nudge_x, nudge_y, *_ = draws(5, 24)
    x = 2.9 * column + 1.4 * (row % 2) - 1.2 + 1.2 * nudge_x
    y = FLOOR - 2.5 * row - nudge_y + 0.3
    crest = 7 - 12 * density
    heaped = 0.12 + 0.88 * ease(y - 0.14 * np.square(x - MIDDLE_X), crest, crest + 5.5)
    coals = spots(x[:, None], y[:, None], 1.15, 0.98) * heaped[:, None]
    breath = flickers(6, 24, 0.5)
    draught = Noise(8, (6, 6), churn=0.3, drift=(3, -2))
    sparks = Swarm(9, how_many(density, 1, 2), 0.6, 0.9)

    def paint(t: float) -> Frame:
        heat = (0.68 + 0.18 * breath.at(t)) @ coals * (1 + 0.14 * draught.at(t))
        heat = np.maximum(heat + 0.1 + 0.04 * DEPTH, 0.7 * _sparks(sparks, t))
        return scaled(ramp.at(cast_on_wall(heat, 0.8, 0.15)), 0.3 + 0.7 * ease(heat, 0, 0.5))

    return paint
