"""Effects of stage lights and screens. The palette's first colour is the background."""

import math

import numpy as np

from lampd.light.effects.effect import Painter, Palette
from lampd.light.effects.geometry import (
    COLUMNS,
    DEPTH,
    FLOOR,
    LED_X,
    LED_Y,
    MIDDLE_X,
    MIDDLE_Y,
    ON_WALL,
    ROWS,
    bell,
    cast_on_wall,
    crossed,
    distances,
    ease,
    streak,
)
from lampd.light.effects.palette import Backdrop, ColorRamp, blend, lay, mix, paler, scaled, veil
from lampd.light.effects.randomness import Noise, Swarm, draws, flickers, how_many
from lampd.light.frame import LED_COUNT, WIDTH, Frame


def code(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    count = how_many(density, 5, 22)
    trails = Swarm(70, count, 0.55, 1.15)
    glyphs = flickers(71, LED_COUNT, 2.2)
    cursor = paler(scene.things[0], 0.75)

    def paint(t: float) -> Frame:
        age, (place, length, hue, *_) = trails.at(t)
        in_column = 1.0 * (np.floor(WIDTH * place) == COLUMNS)
        behind = 29 * age - 1 - ROWS
        glyph = 0.85 + 0.35 * np.tanh(1.5 * glyphs.at(t))
        cover = crossed(in_column, streak(behind, 9 + 6 * length)) * glyph
        heads = crossed(in_column, np.maximum(1 - np.abs(behind), 0)).max(axis=0) * ~ON_WALL
        return mix(lay(scene.background, cover, scene.pick(hue)), cursor, heads)

    return paint


def equalizer(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    colors = ColorRamp(blend(scene.things)).at(1.15 * (1 - DEPTH))
    bar = LED_X.clip(0, WIDTH - 1).round()
    music = Noise(73, (1.3, 1), churn=1.6, x=bar, y=0 * bar)
    bass, treble = bell(bar, 3.5), bell(bar - 7, 2.5)
    up = FLOOR - LED_Y

    def paint(t: float) -> Frame:
        # Four beats to a bar, each a quick rise and a slow fall.
        beat = 4 * t % 1
        hit = min(beat / 0.18, ((1 - beat) / 0.82) ** 2)
        drum = treble if math.floor(4 * t) % 2 else bass
        loudness = 0.52 + 0.3 * np.tanh(0.8 * music.at(t)) + 0.26 * hit * drum - 0.012 * bar
        below_top = (7 + 12 * density) * loudness - up
        bars = scaled(colors, 0.72 + 0.28 * bell(below_top - 1, 2))
        return veil(scene.background, bars, cast_on_wall(ease(below_top, -0.1, 1.1), 1, 0.2))

    return paint


def disco(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    count = max(how_many(density, 2, 8), len(scene.things))
    pace_x, pace_y, *_ = draws(74, count)[..., None]
    start = math.tau * np.arange(count)[:, None] / count
    sense = 1 - 2 * (np.arange(count)[:, None] % 2)
    radius = 1.5 + 1.2 * density
    colors = scene.in_turn(count)
    # Each spot lies over the one before, or where they crossed they would mix to grey.
    layer = 2.5 ** np.arange(count)[:, None]

    def paint(t: float) -> Frame:
        x = MIDDLE_X + 4.2 * np.sin(math.tau * t * sense * (0.6 + 0.6 * pace_x) + start)
        y = MIDDLE_Y + 6 * np.cos(math.tau * t * (0.45 + 0.5 * pace_y) + start)
        from_spot = distances(x, y)
        cover = 0.9 * ease(from_spot, radius + 0.7, radius - 0.8) + 0.1 * bell(from_spot, 4)
        share = np.square(cover * cover) * layer + 1e-30
        return lay(scene.background, share * (cover.max(axis=0) / share.sum(axis=0)), colors, 1.7)

    return paint


def scanner(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    colors = ColorRamp(blend(scene.things)).at(DEPTH)
    # The bar swings like a pendulum, and passes each column once on the way out and once back.
    swing = 4.7
    outward = np.arccos(((MIDDLE_X - LED_X) / swing).clip(-1, 1)) / math.tau
    passes = np.stack([outward, 1 - outward])
    tail = 0.14 + 0.5 * density
    taper = 0.55 + 0.45 * bell(LED_Y - MIDDLE_Y, 6)

    def paint(t: float) -> Frame:
        bar = bell(LED_X - MIDDLE_X + swing * math.cos(math.tau * t), 1)
        trail = streak((t - passes + 0.02) % 1 - 0.02, tail, 0.02).max(axis=0)
        lit = np.maximum(bar, 0.8 * trail * taper)
        return veil(scene.background, colors, cast_on_wall(lit, 1.4, 0.05))

    return paint
