"""Effects of things that fall from the sky. The palette's first colour is the sky."""

import math

import numpy as np

from lampd.light.effects.effect import Painter, Palette
from lampd.light.effects.geometry import (
    COLUMNS,
    DEPTH,
    FLOOR,
    LED_X,
    LED_Y,
    ROWS,
    bell,
    cast_on_wall,
    crossed,
    distances,
    ease,
    spots,
    streak,
)
from lampd.light.effects.palette import Backdrop, lay, mix, paler
from lampd.light.effects.randomness import Noise, Swarm, how_many, rolls, wander
from lampd.light.frame import HEIGHT, WIDTH, Frame
from lampd.light.oklab import Floats

_BOTTOM_ROW = slice(FLOOR * WIDTH, HEIGHT * WIDTH)
_BOLT_JOINTS = np.linspace(-1, HEIGHT, 6)
_BOLT_ZIGZAG = np.array([0, 0.6, -0.6, 0.6, -0.6, 0.3])


def _raindrops(drops: Swarm, t: float) -> tuple[Floats, Floats]:
    """Returns the LEDs that each drop and its splash cover, and a random number for its colour."""
    age, (place, hue, *_) = drops.at(t)
    # A drop keeps to one column, where it stays sharp.
    aside = np.abs(COLUMNS - np.floor(WIDTH * place))
    head = 22 * age - 1
    nearness = 0.65 + 0.6 * drops.rank
    cover = crossed(nearness * (aside == 0), streak(head - ROWS, 4.5 + 2.5 * drops.rank))
    landed = (head - FLOOR) / 8
    splash = 0.5 * nearness * np.interp(landed, (0, 0.2, 1), (0, 1, 0))
    cover[:, _BOTTOM_ROW] += splash * bell(aside - 2.5 * landed, 0.8)
    return cover, hue


def rain(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    drops = Swarm(30, how_many(density, 4, 24), 0.65, 1.2)
    overcast = Noise(31, (6, 4), churn=0.05, drift=(0.8, 0))
    haze = 0.14 * bell(DEPTH, 0.3) + 0.1 * bell(1 - DEPTH, 0.08)

    def paint(t: float) -> Frame:
        cover, hue = _raindrops(drops, t)
        return lay(scene.sky(haze * (1 + 0.6 * np.tanh(overcast.at(t)))), cover, scene.pick(hue))

    return paint


def snow(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    flakes = Swarm(32, how_many(density, 5, 28), 0.55, 1.2)
    nearness = 0.45 + 0.8 * flakes.rank
    size = 0.58 + 0.17 * flakes.rank
    bank = ease(LED_Y + 0.55 * np.sin(0.65 * LED_X + 0.6), 11.7, 13.3)
    sky = scene.sky(0.06 * DEPTH + 0.72 * bank)

    def paint(t: float) -> Frame:
        age, (place, sway, hue, *_) = flakes.at(t)
        wind = 4 * wander(0.3 * t, 11) * (age - 0.5)
        x = 11 * place - 1 + wind + 0.7 * np.sin(11 * age + math.tau * sway)
        cover = spots(x, 17.5 * age - 2.3, size, size) * nearness
        return lay(sky, cover, scene.pick(hue))

    return paint


def leaves(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    falling = Swarm(33, how_many(density, 3, 13), 0.9, 0.9)
    litter = scene.pick(rolls(np.arange(len(LED_X)))[0])
    sky = mix(scene.background, litter, 0.55 * ease(LED_Y + 0.4 * np.sin(LED_X), 11.7, 13.3))

    def paint(t: float) -> Frame:
        age, (place, sway, hue, spin, *_) = falling.at(t)
        swing = 13 * age + math.tau * sway
        # A leaf swings like a pendulum: it tilts and hangs at each end of its arc.
        across = LED_X - (9 * place + 1.6 * np.sin(swing))
        down = LED_Y - (20 * age - 3.5 + 0.35 * np.cos(2 * swing))
        tilt = -0.8 * np.sin(swing)
        cos, sin = np.cos(tilt), np.sin(tilt)
        face = 0.5 + 0.5 * np.cos((9 + 9 * spin) * age)
        along, athwart = across * cos + down * sin, down * cos - across * sin
        outline = np.square(along / 1.75) + np.square(athwart / (0.9 + 0.35 * face))
        return lay(sky, ease(outline, 1.3, 0) * (0.8 + 0.2 * face), scene.pick(hue), 1.9)

    return paint


def _bolt(strike: int, x: float) -> Floats:
    kinks = rolls(strike * 3 + 1) - 0.5
    trunk = np.interp(LED_Y, _BOLT_JOINTS, x + 2.6 * kinks + _BOLT_ZIGZAG)
    below_fork = LED_Y - 4 - 5 * abs(kinks[0])
    branch = trunk + math.copysign(0.85, 4.5 - x) * below_fork
    fork = 0.85 * bell(LED_X - branch, 0.65) * ease(below_fork, 0, 1) * ease(below_fork, 7, 3)
    return np.maximum(1.3 * bell(LED_X - trunk, 0.7), fork)


def lightning(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    drops = Swarm(34, how_many(density, 5, 12), 2.4, 3.8)
    billows = Noise(35, (3.6, 2.4), churn=0.25, drift=(3, 0))
    ceiling = ease(LED_Y, 7, 1.5)

    def paint(t: float) -> Frame:
        cloud = ceiling * (0.55 + 0.45 * np.tanh(1.3 * billows.at(t)))
        rainfall = np.minimum(_raindrops(drops, t)[0].sum(axis=0), 1) * (1 - ceiling)
        sky = scene.sky(cast_on_wall(0.42 * cloud + 0.42 * rainfall, 1, 0.08))

        # One chance of a strike in each unit of t keeps strikes well apart.
        strike = math.floor(t)
        luck, delay, place, kind, hue, _ = rolls(strike)
        since = t - strike - 0.1 - 0.45 * delay
        if luck > 0.2 + 0.8 * density or not 0 < since < 0.4:
            return sky
        # A stroke, a weaker return stroke, and an afterglow.
        flash = np.interp(since, (0, 0.015, 0.07, 0.1, 0.2, 0.4), (0, 1, 0.7, 0.95, 0.25, 0))
        x = 2.5 + 4 * place
        lit = bell(distances(x, 1), 8) * (0.2 + 0.75 * cloud)
        if kind < 0.6:
            lit = np.maximum(0.45 * lit, _bolt(strike, x))
        color = paler(scene.pick(np.array([hue])), 0.55)
        return mix(sky, color, np.minimum(cast_on_wall(lit, 1.2, 0.15), 1) * flash)

    return paint


def confetti(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    scraps = Swarm(36, how_many(density, 8, 36), 0.7, 1.3)
    sky = scene.shaded(1.1 - 0.2 * DEPTH)

    def paint(t: float) -> Frame:
        age, (place, lean, hue, spin, *_) = scraps.at(t)
        turn = (14 + 14 * spin) * age + 20 * lean
        x = 10 * place - 0.5 + 5 * (lean - 0.5) * (age - 0.5) + 0.3 * np.sin(turn)
        cover = spots(x, 17.5 * age - 2.25, 0.68, 0.68) * (1.15 + 0.45 * np.cos(turn))
        return lay(sky, cover, scene.pick(hue))

    return paint
