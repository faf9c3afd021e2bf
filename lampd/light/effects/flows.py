"""Abstract effects of flowing colour. Their palettes run from low to high."""

import math

import numpy as np

from lampd.light.effects.effect import Painter, Palette
from lampd.light.effects.geometry import (
    ANGLE,
    DEPTH,
    LED_X,
    LED_Y,
    MIDDLE_X,
    MIDDLE_Y,
    ON_WALL,
    RADIUS,
    bell,
    cast_on_wall,
    distances,
    ease,
    spots,
)
from lampd.light.effects.palette import Backdrop, ColorRamp, blend, ramp_of, scaled, shades, veil
from lampd.light.effects.randomness import Noise, draws, how_many, scatter, wander
from lampd.light.frame import Frame

# How far a heart's outline lies from its middle, in LEDs, by degrees from straight up.
_HEART_ANGLES = np.radians([0, 12, 28, 45, 65, 90, 120, 150, 168, 180])
_HEART_REACH = (2.0, 3.1, 4.1, 4.7, 4.7, 4.1, 3.5, 3.7, 4.3, 4.9)


def glow(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.8, 0.18)
    size = 17 - 11 * density
    blend_of = Noise(60, (size, size), churn=0.4)

    def paint(t: float) -> Frame:
        # A slope that turns slowly keeps the whole palette on the lamp at once.
        heading = 0.9 * t + 0.6 * wander(0.3 * t, 12)
        slope = math.sin(heading) * (LED_X - MIDDLE_X) + math.cos(heading) * (LED_Y - MIDDLE_Y)
        return ramp.at(0.5 + 0.55 * np.tanh(0.13 * slope + 0.35 * blend_of.at(t)))

    return paint


def plasma(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette)
    field = Noise(61, (8, 8), churn=0.35)
    bands = 0.6 + 1.1 * density

    def paint(t: float) -> Frame:
        eye = distances(MIDDLE_X + 5 * wander(0.3 * t, 13), MIDDLE_Y + 7 * wander(0.23 * t, 14))
        return ramp.at(0.5 + 0.5 * np.sin(bands * (field.at(t) + 0.42 * eye) - math.tau * t))

    return paint


def lava(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    wax = ColorRamp(blend(shades(scene.things, 0.75, 0.35)))
    count = how_many(density, 2, 6)
    pace, size, *_ = draws(62, count)[..., None]
    lane = 1 + 7 * scatter(count)[:, None]
    head_start = math.tau * (np.arange(count)[:, None] + 0.3) / count
    radius = 1.45 + 0.7 * size
    pool = bell(LED_Y - 14.5, 2.1) * (0.5 + 0.7 * bell(LED_X - MIDDLE_X, 4))
    liquid = scene.shaded(0.8 + 0.6 * DEPTH)

    def paint(t: float) -> Frame:
        turn = math.tau * t * (0.35 + 0.3 * pace) + head_start
        # Wax draws out while it travels, and flattens where it turns.
        stretch = 1.08 - 0.16 * np.cos(2 * turn)
        x, y = lane + 0.9 * np.sin(0.73 * turn + 9 * size), 6.8 + 6 * np.cos(turn)
        mass = spots(x, y, radius / stretch, radius * stretch).sum(axis=0) + pool
        body = ease(mass, 0.28, 0.55) * 0.88 + 0.12 * ease(mass, 0, 0.35)
        heat = 0.7 * np.tanh(1.6 * (mass - 0.5)) + 0.3 * DEPTH
        return veil(liquid, wax.at(heat), cast_on_wall(body, 1.1, 0.1))

    return paint


def swirl(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette)
    winding = 2 * ANGLE + (1.6 + 3.4 * density) * RADIUS**0.6
    core = bell(RADIUS, 1.7)
    arm_strength = 0.78 - 0.045 * RADIUS
    dust = Noise(63, (2, 2), churn=0.7)

    def paint(t: float) -> Frame:
        arms = (0.5 + 0.5 * np.cos(winding - 2 * math.tau * t)) ** 1.5
        level = 0.08 + arms * arm_strength * (1 + 0.1 * dust.at(t)) + 0.14 * ON_WALL
        return ramp.at(level + (1 - level) * core)

    return paint


def heartbeat(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette, 0.15, 0.4)
    across, up = np.abs(LED_X - MIDDLE_X), 6 - LED_Y
    outline = np.interp(np.arctan2(across, up), _HEART_ANGLES, _HEART_REACH)
    outward = np.hypot(across, up) / outline / (0.7 + 0.45 * density)
    delay = 0.085 * np.minimum(outward, 3)

    def paint(t: float) -> Frame:
        since = (t - delay + 0.25) % 1 - 0.25
        beat = bell(since, 0.075) + 0.7 * bell(since - 0.26, 0.09)
        heart = ease(outward - 0.16 * beat, 1.12, 0.82)
        around = 0.07 + 0.24 * beat * bell(outward, 3.5) + 0.18 * ON_WALL
        return ramp.at(around + heart * (0.64 - 0.12 * outward + 0.36 * beat - around))

    return paint


def tunnel(palette: Palette, density: float) -> Painter:
    ramp = ramp_of(palette)
    rings = 0.9 + 1.3 * density

    def paint(t: float) -> Frame:
        radius = distances(MIDDLE_X + 1.3 * wander(t / 9, 15), MIDDLE_Y + 2 * wander(t / 11, 16))
        # Rings widen and speed up as they come near.
        along = rings * np.log(radius + 2.5) - t
        ring = 0.5 + 0.5 * np.cos(math.tau * along)
        level = (0.12 + ring * (0.7 + 0.18 * np.sin(1.7 * along))) * ease(radius, -1.5, 4)
        return scaled(ramp.at(level), 0.3 + 0.7 * ease(radius, 0, 3))

    return paint
