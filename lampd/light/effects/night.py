"""Effects of lights in the dark. The palette's first colour is the night sky."""

import math

import numpy as np

from lampd.light.effects.effect import Painter, Palette
from lampd.light.effects.geometry import (
    ANGLE,
    COLUMNS,
    DEPTH,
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
    spots,
    streak,
)
from lampd.light.effects.palette import Backdrop, ColorRamp, blend, lay, mix, paler, veil
from lampd.light.effects.randomness import Noise, Swarm, draws, flickers, how_many
from lampd.light.frame import HEIGHT, LED_COUNT, WIDTH, Frame
from lampd.light.oklab import Floats


def _star_places(count: int) -> tuple[Floats, Floats]:
    """Returns columns of x and y for stars that sit on LEDs, spread evenly but not in rows."""
    star = np.arange(count)[:, None]
    nudge_x, nudge_y, *_ = draws(40, count)[..., None]
    x = (0.2 + 0.7549 * star + 0.15 * nudge_x) % 1
    y = (0.1 + 0.5698 * star + 0.12 * nudge_y) % 1
    return np.floor(WIDTH * x), np.floor(HEIGHT * y)


def aurora(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    ramp = ColorRamp(blend(scene.things))
    folds = Noise(41, (5.5, 30), churn=0.35, drift=(2, 0))
    rays = Noise(42, (1.5, 22), churn=0.6, drift=(-4, 0), x=LED_X + 0.15 * LED_Y)
    tall = 6 + 9 * density

    def paint(t: float) -> Frame:
        ray = np.tanh(0.8 * rays.at(t))
        above_hem = 9.8 + 2.6 * np.tanh(0.7 * folds.at(t)) - LED_Y
        up = above_hem / (tall * (1 + 0.25 * ray))
        curtain = ease(above_hem, -1.6, 0.6) * bell(up, 0.95) * (0.76 + 0.3 * ray)
        curtain += 0.12 * bell(above_hem + 2, 3) * (1 - curtain)
        return veil(scene.background, ramp.at(1.3 * up - 0.12), cast_on_wall(curtain, 1.15, 0.05))

    return paint


def stars(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    count = how_many(density, 8, 44)
    # The first few are the bright ones, so a denser sky only adds faint stars.
    magnitude = 0.34 + 0.9 * np.exp(-np.arange(count)[:, None] / 7)
    size = 0.25 + 0.42 * magnitude
    field = spots(*_star_places(count), size, size) * magnitude
    colors = scene.in_turn(count)
    twinkling = flickers(43, count, 0.8)
    dust = Noise(45, (3, 3), churn=0.08, drift=(0.3, 0))
    milky_way = bell(LED_X - MIDDLE_X + 0.6 * (LED_Y - MIDDLE_Y), 2.8)

    def paint(t: float) -> Frame:
        sky = scene.shaded(0.85 + milky_way * (0.7 + 0.25 * dust.at(t)))
        return lay(sky, field * (0.72 + 0.45 * np.tanh(twinkling.at(t)))[:, None], colors)

    return paint


def meteors(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    shower = Swarm(46, how_many(density, 1, 6), 0.8, 0.8)
    far_stars = spots(*_star_places(12), 0.3, 0.3)
    twinkling = flickers(47, 12, 0.5)
    dusk = scene.shaded(0.8 + 0.9 * DEPTH**2)
    starlight = paler(scene.things[0], 0.6)

    def paint(t: float) -> Frame:
        age, (place, slope, hue, *_) = shower.at(t)
        heading = 0.55 + 0.25 * slope
        left, down = np.sin(heading), np.cos(heading)
        across, below = LED_X - MIDDLE_X, LED_Y - (1 + 11 * place)
        behind = 32 * age - 12 - (below * down - across * left)
        cover = streak(behind, 11, 1.2) * bell(across * down + below * left, 0.68)
        cover *= 1.45 * ease(age, 0, 0.1) * ease(age, 1, 0.8)
        sky = mix(dusk, starlight, (0.22 + 0.14 * np.tanh(twinkling.at(t))) @ far_stars)
        heads = np.minimum((cover * bell(behind, 1.3)).sum(axis=0), 1) * ~ON_WALL
        return mix(lay(sky, cover, scene.pick(hue), 2.5), starlight, heads)

    return paint


def fireflies(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    flies = Swarm(49, how_many(density, 3, 13), 0.9, 0.9)
    blades = draws(50, LED_COUNT)[0][np.floor(LED_X).astype(np.intp)]
    meadow = scene.sky(0.13 * ease(LED_Y + 3 * blades, 11.5, 14.5), 0.8 + 0.6 * DEPTH)

    def paint(t: float) -> Frame:
        age, (home_x, home_y, heading, curl, hue, _) = flies.at(t)
        turn = math.tau * heading + np.copysign(3.5, curl - 0.5) * age
        x = 9 * home_x + 1.2 * np.cos(turn)
        y = 1 + 10 * flies.rank + 3 * home_y + np.sin(turn) - 2 * age
        glow = 1.3 * spots(x, y, 0.7, 0.7) + 0.17 * spots(x, y, 2.1, 2.1)
        return lay(meadow, glow * ease(abs(age - 0.5), 0.5, 0.1), scene.pick(hue))

    return paint


def fireworks(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    shells = Swarm(51, how_many(density, 1, 4), 1, 1)
    flare = paler(scene.things[0], 0.8)
    climb = 0.22

    def paint(t: float) -> Frame:
        age, (place, height, hue, size, twist, _) = shells.at(t)
        x, peak = 2 + np.floor(6 * place), 2 + np.floor(7 * height)
        rocket_y = peak + (15 - peak) * np.square(np.maximum(1 - age / climb, 0))
        rocket = crossed((x == COLUMNS) * ease(age, climb + 0.05, 0.15), streak(ROWS - rocket_y, 3))

        burst = np.maximum(age - climb, 0) / (1 - climb)
        y = peak + 2.5 * burst * burst
        from_middle = distances(x, y)
        radius = (4.2 + 2 * size) * (1 - np.exp(-4.5 * burst))
        bearing = np.arctan2(LED_X - x, LED_Y - y, dtype=np.float32)
        gaps = 0.5 - np.copysign(0.5, twist - 0.5) * np.cos(8 * bearing)
        # Spokes are finer than the grid near the middle, so they only part further out.
        spokes = 1 - gaps * ease(from_middle, 1, 3)
        sparks = streak(radius - from_middle, 6 - 3.5 * burst) * spokes
        fading = np.interp(burst, (0, 0.04, 0.5, 0.85, 1), (0, 1, 1, 0.15, 0))
        cover = (1.4 * sparks + 0.22 * (1 - burst) * bell(from_middle, 6)) * fading
        white_hot = 0.8 * rocket + bell(from_middle, 1.4) * bell(burst - 0.07, 0.06) * fading
        frame = lay(scene.background, cover, scene.pick(hue), 2.2)
        return mix(frame, flare, np.minimum(cast_on_wall(white_hot.sum(axis=0)), 1))

    return paint


def twinkle(palette: Palette, density: float) -> Painter:
    scene = Backdrop(palette)
    # Strings of bulbs hang across the grid, and one more runs round the back.
    strings = how_many(density, 2, 6)
    string, bulb = np.divmod(np.arange(5 * strings), 5)
    x = 2.0 * bulb + string % 2
    y = np.round((string + 0.5) * HEIGHT / strings - 1.6 + 2 * np.sin(math.pi * (x + 0.5) / WIDTH))
    x, y = x[:, None], y[:, None]
    bulbs = 0.9 * spots(x, y, 0.55, 0.55) + 0.16 * spots(x, y, 1.6, 1.6)
    colors = scene.in_turn(len(bulbs))
    ring_colors = scene.pick((3 * ANGLE / math.pi) % 1 * 0.999)
    on_string, on_ring = flickers(52, len(bulbs), 0.7), flickers(54, LED_COUNT, 0.7)

    def paint(t: float) -> Frame:
        lit = 0.2 + 0.9 * ease(on_string.at(t), -1.3, 0.9)
        frame = lay(scene.background, bulbs * lit[:, None], colors, 0.5)
        return mix(frame, ring_colors, ON_WALL * (0.15 + 0.7 * ease(on_ring.at(t), -1, 1.2)))

    return paint
