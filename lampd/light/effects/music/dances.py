"""Effects that dance to the sound: to its beats, its bass or its treble."""

import math

import numpy as np

from lampd.light.effects.effect import Palette
from lampd.light.effects.geometry import (
    DEPTH,
    FLOOR,
    LED_X,
    LED_Y,
    MIDDLE_X,
    MIDDLE_Y,
    ON_WALL,
    RADIUS,
    bell,
    distances,
    ease,
    spots,
)
from lampd.light.effects.music.effect import MusicPainter
from lampd.light.effects.palette import (
    Backdrop,
    channels,
    lay,
    mix,
    paler,
    ramp_of,
    scaled,
    shades,
    veil,
)
from lampd.light.effects.randomness import Noise, Swarm, how_many, rolls, wander
from lampd.light.frame import HEIGHT, WIDTH, Frame
from lampd.light.oklab import Floats
from lampd.light.sound import BEATS_KEPT, Sound

_BASS, _TREBLE = slice(0, 4), slice(-5, None)
_EARLIER = np.arange(BEATS_KEPT)


def _bass(sound: Sound, fall_s: float) -> float:
    """It leaps at any beat, since a small loudspeaker has no bass."""
    rumble = 0.4 * float(sound.lately(sound.spectra)[_BASS].mean())
    return rumble + (1 - rumble) * sound.drive(fall_s)


def _treble_at_birth(sound: Sound, ages_s: Floats) -> Floats:
    """Returns how much treble there was when each of some sparks was born."""
    treble: Floats = np.interp(ages_s, sound.ages_s, sound.spectra[:, _TREBLE].max(axis=1))
    return treble


def ripples(palette: Palette, density: float) -> MusicPainter:
    scene = Backdrop(palette)
    colors = scene.in_turn(len(scene.things) * 3)
    width = 0.55 + 0.8 * density

    def paint(t: float, sound: Sound) -> Frame:
        beats, age = sound.beats - _EARLIER, sound.beat_ages_s[:, None]
        across, down, *_ = rolls(beats * 37)[..., None]
        behind = 1 + 8.5 * np.minimum(age, 9) ** 0.8 - distances(2 + 5 * across, 2.5 + 8 * down)
        # A ring begins as a full disc, so that its beat is seen at once.
        ring = bell(behind, np.where(behind > 0, width + 3 * bell(age, 0.12), width))
        cover = ring * sound.beat_strengths[:, None] * bell(age, 0.8)
        swell = 0.3 + 0.1 * np.sin(0.9 * RADIUS - 0.7 * t)
        haze = (1 - sound.presence) * swell * bell(RADIUS, 9) + 0.2 * sound.lately(sound.levels)
        frame = lay(scene.sky(haze), cover, colors[beats % len(colors)], 1.2)
        thump = 0.6 * sound.thumps(0.25)[0]
        return veil(frame, colors[sound.beats % len(colors)], thump * ON_WALL)

    return paint


def fire(palette: Palette, density: float) -> MusicPainter:
    ramp = ramp_of(palette, 0.2)
    tongues = Noise(81, (2.1, 7), churn=0.6, drift=(0, -13))
    licks = Noise(82, (1.6, 2.8), churn=0.9, drift=(0, -17))
    sparks = Swarm(83, 5, 1.1, 1.1)
    hearth = (0.7 + 0.6 * density) * (0.5 + 0.5 * bell(LED_X - MIDDLE_X, 4))

    def paint(t: float, sound: Sound) -> Frame:
        roar, burnt = _bass(sound, 0.3), 0.16 * t + 0.15 * sound.travel_s
        height = (FLOOR - LED_Y) / (hearth * (6.5 - 2 * sound.presence + 14 * roar**1.5))
        unrest = 0.06 + 0.15 * bell(height - 0.7, 0.55)
        heat = 0.7 + 0.3 * roar - 0.76 * height
        heat += unrest * (tongues.at(burnt) + 0.4 * licks.at(burnt))
        heat = np.maximum(heat, 0) * ease(heat, 0.02, 0.34)
        age, (place, lean, *_) = sparks.at(t)
        glow = ease(_treble_at_birth(sound, age / 1.1), 0.3, 0.8) * np.sin(np.pi * age)
        flying = spots(1 + 7 * place + 4 * (lean - 0.5) * age, 11 - 13 * age, 0.6, 0.8)
        heat = np.maximum(heat, 0.75 * glow[:, 0] @ flying) + 0.06
        heat = np.where(ON_WALL, 0.25 + 0.15 * DEPTH + 0.3 * roar, heat)
        return scaled(ramp.at(heat), 0.3 + 0.7 * ease(heat, 0, 0.35))

    return paint


def plasma(palette: Palette, density: float) -> MusicPainter:
    ramp = ramp_of(palette)
    field = Noise(84, (8, 8), churn=0.35)
    bands = 0.6 + 1.1 * density

    def paint(t: float, sound: Sound) -> Frame:
        bass, flowed = _bass(sound, 0.22), 0.03 * t + 0.25 * sound.travel_s
        x, y = 3 * wander(0.3 * flowed, 13), 4 * wander(0.23 * flowed, 14)
        # The bass pushes the bands outward, like the cone of a loudspeaker.
        eye = distances(MIDDLE_X + x, MIDDLE_Y + y) / (0.85 + 0.6 * bass)
        level = 0.5 + 0.5 * np.sin(bands * (0.8 * field.at(flowed) + 0.5 * eye) - math.tau * flowed)
        # The last colours are kept for the bass, since a pale colour is muddy when it is dim.
        light = 0.7 - 0.2 * sound.presence + 0.7 * bass * (0.6 + 0.4 * bell(eye, 6))
        return scaled(ramp.at(level * (0.5 + 0.55 * bass)), np.minimum(light, 1))

    return paint


def colors(palette: Palette, density: float) -> MusicPainter:
    choices = shades(channels(palette), 0.55, 0.5)
    edge = 0.9 - 0.7 * density

    def split(beat: int, drift: float) -> Frame:
        """Each beat has two colours, which meet along a line of its own."""
        heading = 2.4 * beat + drift
        side = math.sin(heading) * (LED_X - MIDDLE_X) + math.cos(heading) * (LED_Y - MIDDLE_Y)
        first, second = choices[beat % len(choices)], choices[(beat + 1) % len(choices)]
        return mix(first, second, ease(side / 6, 0.3 - edge, 0.3 + edge))

    def paint(t: float, sound: Sound) -> Frame:
        drift = 0.1 * t + 0.5 * sound.travel_s
        spread = ease(3.5 + 70 * sound.beat_ages_s[0] - RADIUS, 0, 3)
        glow = 0.65 - 0.25 * sound.presence + 0.2 * sound.lately(sound.levels)
        new, old = glow + (1 - glow) * sound.thumps(0.32)[:2]
        return mix(old * split(sound.beats - 1, drift), new * split(sound.beats, drift), spread)

    return paint


def sparks(palette: Palette, density: float) -> MusicPainter:
    scene = Backdrop(palette)
    life_s = 0.45
    glints = Swarm(85, how_many(density, 16, 70), 1 / life_s, 1 / life_s)
    stars = Swarm(86, 7, 0.12, 0.2)
    floor = np.maximum(DEPTH * DEPTH, 0.45 * ON_WALL)

    def paint(t: float, sound: Sound) -> Frame:
        age, (across, down, hue, shyness, *_) = glints.at(t)
        # A shy glint shows only for loud treble, so there are more of them as it grows.
        heard = ease(_treble_at_birth(sound, age * life_s) - 0.55 * shyness, 0.05, 0.25)
        glow = heard * np.minimum(25 * age, 1) * (1 - age)
        cover = glow * spots(np.floor(WIDTH * across), np.floor(HEIGHT * down), 0.62, 0.62)
        ground = scene.sky((0.3 - 0.2 * sound.presence + 0.7 * _bass(sound, 0.2)) * floor)
        frame = lay(ground, 1.6 * cover, paler(scene.pick(hue), 0.35), 0.4)
        if sound.presence == 1:  # the stars show only as the music fades
            return frame
        age, (across, down, *_) = stars.at(t)
        calm = spots(np.floor(WIDTH * across), np.floor(HEIGHT * down), 0.6, 0.6)
        twinkle = 0.6 * (1 - sound.presence) * np.sin(np.pi * age)[:, 0] @ calm
        return mix(frame, scene.things[-1], np.minimum(twinkle, 1) * ~ON_WALL)

    return paint
